//! A value as a card's file writes it, in Python or in TOML, with the place of each of its parts.

use retablo_base::{TextRange, range};
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::text::nfc;

#[derive(Clone, Debug)]
pub struct Literal {
    pub range: TextRange,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Text(String),
    Number(f64),
    List(Vec<Literal>),
    Table(Vec<Pair>),
    /// A truth value, a date or `None`, which no key of a card takes.
    Other,
    /// Only running the code would tell.
    Computed,
}

#[derive(Clone, Debug)]
pub struct Pair {
    pub key: String,
    pub key_range: TextRange,
    pub value: Literal,
}

impl Literal {
    pub fn text(&self) -> Option<&str> {
        if let Form::Text(text) = &self.form { Some(text) } else { None }
    }

    pub fn is_computed(&self) -> bool {
        matches!(self.form, Form::Computed)
    }

    /// Whether it, or anything in it, is computed.
    pub fn has_gap(&self) -> bool {
        match &self.form {
            Form::List(items) => items.iter().any(Self::has_gap),
            Form::Table(pairs) => pairs.iter().any(|pair| pair.value.has_gap()),
            _ => self.is_computed(),
        }
    }

    /// What is computed reads as null.
    pub fn json(&self) -> Value {
        match &self.form {
            Form::Text(text) => text.as_str().into(),
            Form::Number(number) => (*number).into(),
            Form::List(items) => items.iter().map(Self::json).collect(),
            Form::Table(pairs) => pairs.iter().map(|pair| (pair.key.clone(), pair.value.json())).collect(),
            Form::Other | Form::Computed => Value::Null,
        }
    }

    fn from_toml(value: &Spanned<DeValue<'_>>) -> Self {
        let form = match value.get_ref() {
            DeValue::String(text) => Form::Text(nfc(text)),
            DeValue::Integer(number) => {
                i64::from_str_radix(number.as_str(), number.radix()).map_or(Form::Other, |n| Form::Number(n as f64))
            }
            DeValue::Float(number) => number.as_str().parse().map_or(Form::Other, Form::Number),
            DeValue::Array(items) => Form::List(items.iter().map(Self::from_toml).collect()),
            DeValue::Table(table) => Form::Table(toml_pairs(table)),
            DeValue::Boolean(_) | DeValue::Datetime(_) => Form::Other,
        };
        Self { range: range(value.span().start, value.span().end), form }
    }
}

pub fn toml_pairs(table: &DeTable<'_>) -> Vec<Pair> {
    let pairs = table.iter().map(|(key, value)| Pair {
        key: nfc(key.get_ref()),
        key_range: range(key.span().start, key.span().end),
        value: Literal::from_toml(value),
    });
    pairs.collect()
}
