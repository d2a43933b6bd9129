//! The comments in which a materia names its parameters and sizes its state.
//!
//! The standard gives sixteen slots and no names. A comment counts only in these exact shapes, so
//! that prose never does.

use std::ops::RangeInclusive;

use retablo_base::{Diagnostic, Size, offset, range, suggest};

use crate::canon;
use crate::check::codes;

pub const SLOTS: usize = 16;
const STATE_SIDES: RangeInclusive<u32> = 1..=4096;
const STEPS: RangeInclusive<u32> = 1..=64;

#[derive(Clone, Debug, Default)]
pub struct Header {
    /// The first comment.
    pub about: String,
    pub parameters: Vec<Parameter>,
    /// `None` is the frame's.
    pub state: Option<Size>,
    /// In each sixtieth of a second, if not one.
    pub steps: Option<u32>,
    pub faults: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub kind: ParameterKind,
    pub default: f32,
    pub about: String,
}

#[derive(Clone, Debug)]
pub enum ParameterKind {
    Number(Option<RangeInclusive<f32>>),
    /// Its slot holds the index.
    Choice(Vec<String>),
    /// Its slot holds the number `0xRRGGBB`.
    Color,
}

impl Header {
    pub fn new(text: &str) -> Self {
        let mut header = Self::default();
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            if let Some(Err(message)) = line.trim().strip_prefix("//").map(|comment| header.read(comment.trim())) {
                let place = range(line.len() - line.trim_start().len(), line.trim_end().len()) + offset(start);
                header.faults.push(Diagnostic::warning(codes::HEADER, place, message));
            }
            start += line.len();
        }
        header
    }

    fn read(&mut self, comment: &str) -> Result<(), String> {
        let (statement, about) = comment.split_once(" -- ").unwrap_or((comment, ""));
        let (word, rest) = statement.trim().split_once(char::is_whitespace).unwrap_or_default();
        let whole = |text: &str| text.trim().parse::<u32>().ok();
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let assignment = rest.split_once('=').filter(|(name, _)| is_name(name.trim()));
        let sides = rest.split_once(['x', '×']).and_then(|(width, height)| whole(width).zip(whole(height)));
        match (word, assignment, sides, whole(rest)) {
            ("param", Some((name, value)), ..) => return self.add(name.trim(), value.trim(), about.trim()),
            ("state", _, Some((width, height)), _) if STATE_SIDES.contains(&width) && STATE_SIDES.contains(&height) => {
                self.state = Some(Size { width, height });
            }
            ("state", _, Some(_), _) => return Err(format!("a state is from 1 to {} a side", STATE_SIDES.end())),
            ("steps", .., Some(steps)) if STEPS.contains(&steps) => self.steps = Some(steps),
            ("steps", .., Some(_)) => return Err(format!("there are from 1 to {} steps to a tick", STEPS.end())),
            _ if self.about.is_empty() => comment.clone_into(&mut self.about),
            _ => {}
        }
        Ok(())
    }

    /// A faulty one keeps its slot, so that the rest keep theirs.
    fn add(&mut self, name: &str, value: &str, about: &str) -> Result<(), String> {
        if self.parameters.len() == SLOTS {
            return Err(format!("`{name}` has no slot: a materia has {SLOTS} parameters at most"));
        }
        let is_repeated = self.parameters.iter().any(|earlier| key(&earlier.name) == key(name));
        let declared = declaration(value);
        let (kind, default) = declared.clone().unwrap_or((ParameterKind::Number(None), 0.0));
        self.parameters.push(Parameter { name: name.to_owned(), kind, default, about: about.to_owned() });
        match declared {
            _ if is_repeated => Err(format!("there is already a parameter `{name}`")),
            None => Err(format!("`{name}` needs a default: `0.5`, `0.5 in 0..1`, `#RRGGBB` or `one | another`")),
            Some(_) => Ok(()),
        }
    }
}

fn declaration(value: &str) -> Option<(ParameterKind, f32)> {
    if value.contains('|') {
        let default = value.split('|').position(|choice| choice.trim().starts_with('*')).unwrap_or(0);
        let choices = value.split('|').map(|choice| choice.trim().trim_start_matches('*').to_owned());
        return Some((ParameterKind::Choice(choices.collect()), default as f32));
    }
    if value.starts_with('#') {
        return Some((ParameterKind::Color, canon::color(value)? as f32));
    }
    let Some((default, bounds)) = value.split_once(" in ") else {
        return Some((ParameterKind::Number(None), number(value)?));
    };
    let (least, most) = bounds.split_once("..")?;
    let (default, bounds) = (number(default)?, number(least)?..=number(most)?);
    bounds.contains(&default).then_some((ParameterKind::Number(Some(bounds)), default))
}

fn number(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

/// What names are compared by: no case, no accents, and `_` for any spaces.
pub fn key(name: &str) -> String {
    suggest::fold(name).split_whitespace().collect::<Vec<_>>().join("_")
}

impl Parameter {
    /// What goes in the slot for a value as it was typed.
    pub fn read(&self, text: &str) -> Option<f32> {
        match &self.kind {
            ParameterKind::Number(bounds) => {
                number(text).filter(|value| value.is_finite() && bounds.as_ref().is_none_or(|all| all.contains(value)))
            }
            ParameterKind::Color => canon::color(&key(text)).map(|rgb| rgb as f32),
            ParameterKind::Choice(choices) => {
                choices.iter().position(|choice| key(choice) == key(text)).map(|index| index as f32)
            }
        }
    }

    /// The inverse of [`Self::read`].
    pub fn spell(&self, value: f32) -> String {
        match &self.kind {
            ParameterKind::Number(_) => value.to_string(),
            ParameterKind::Choice(choices) => choices[value as usize].clone(),
            ParameterKind::Color => format!("#{:06X}", value as u32),
        }
    }

    /// The values that it takes, as a phrase.
    pub fn takes(&self) -> String {
        match &self.kind {
            ParameterKind::Number(None) => "a number".to_owned(),
            ParameterKind::Number(Some(bounds)) => format!("a number from {} to {}", bounds.start(), bounds.end()),
            ParameterKind::Choice(choices) => format!("one of {}", choices.join(", ")),
            ParameterKind::Color => {
                format!("#RRGGBB or a colour of the canon: {}…", canon::drums().collect::<Vec<_>>().join(", "))
            }
        }
    }
}
