//! The IR as JSON (§10), which `docs/mesa-ir.md` describes field by field.
//!
//! Whatever says who decided or where goes under one of the names that closure drops (§11.1), and no
//! key of an object is ever an author's free word, so that dropping them drops nothing else.

mod action;
mod beat;
mod look;
mod script;

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_base::{Db, File, TextRange};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value, json};

use super::{Authority, Decision, Piece, PieceId, Rule, Script, Side, Verb};
use crate::project::files::way;
use crate::text::nfc;

pub struct Writer<'db> {
    db: &'db dyn Db,
    file: File,
    pub script: Arc<Script>,
    /// The pieces that some action describes. Any other is described wherever it is named.
    placed: FxHashSet<PieceId>,
    identities: OnceCell<FxHashMap<String, PieceId>>,
}

impl<'db> Writer<'db> {
    pub fn new(db: &'db dyn Db, file: File) -> Self {
        let script = super::script(db, file);
        let placed = script.beats.iter().flat_map(|beat| &beat.actions).filter_map(|action| match action.verb {
            Verb::Place { piece, .. } | Verb::Present { piece, .. } => Some(piece),
            _ => None,
        });
        Self { db, file, placed: placed.collect(), identities: OnceCell::new(), script }
    }

    /// From 1. What no text says has none.
    pub fn line(&self, range: TextRange) -> Option<u32> {
        Some(*self.lines(range)?.start())
    }

    pub fn lines(&self, range: TextRange) -> Option<RangeInclusive<u32>> {
        let source = self.file.source(self.db).as_ref().ok().filter(|_| !range.is_empty())?;
        let line = |at| source.position(at, None).0 + 1;
        Some(line(range.start())..=line(range.end()))
    }

    /// A piece that has that `identidad`.
    pub fn piece_called(&self, identity: &str) -> Option<&Piece> {
        let index = self
            .identities
            .get_or_init(|| self.script.pieces.iter().map(|piece| (piece.identity.clone(), piece.id)).collect());
        Some(self.script.piece(*index.get(identity)?))
    }

    fn origin(&self, authority: Authority, range: TextRange) -> Value {
        sparse(json!({ "autoridad": authority_name(authority), "linea": self.line(range) }))
    }

    fn origin_of<T>(&self, decision: &Decision<T>) -> Value {
        self.origin(decision.authority, decision.range)
    }

    fn ruled<T>(&self, decision: &Decision<T>, rule: Option<Rule>) -> Value {
        let rule = json!({ "regla": rule.map(|rule| rule.name), "indicio": rule.and_then(|rule| rule.clue) });
        with(self.origin_of(decision), rule)
    }

    /// From the pliego's folder, with `/` and composed accents, however the disk spells it.
    fn path(&self, path: &Path) -> String {
        let pliego = self.file.path(self.db);
        nfc(&way(pliego.parent().unwrap_or(pliego), path))
    }

    fn optional_path(&self, path: Option<&PathBuf>) -> Option<String> {
        path.map(|path| self.path(path))
    }
}

/// A word of `AUTORIDAD`.
fn authority_name(authority: Authority) -> &'static str {
    match authority {
        Authority::Hand => "mano",
        Authority::Scene => "escena",
        Authority::Chapter => "capitulo",
        Authority::Declared => "declarado",
        Authority::Composer => "compositor",
    }
}

fn side_name(side: Side) -> &'static str {
    match side {
        Side::Left => "izquierda",
        Side::Right => "derecha",
        Side::Top => "arriba",
        Side::Bottom => "abajo",
        Side::Centre => "centro",
    }
}

/// Normalized words as the name of a field or a verb.
fn identifier(words: &str) -> String {
    words.replace(' ', "_")
}

/// `3`, not `3.0`, so that the indented form and the canonical one read back the same.
fn number(value: f64) -> Value {
    const LARGEST_EXACT: f64 = 9e15;
    if value.fract() == 0.0 && value.abs() < LARGEST_EXACT { json!(value as i64) } else { json!(value) }
}

fn numbers(values: &[f64]) -> Value {
    values.iter().copied().map(number).collect()
}

fn pair((first, second): (f64, f64)) -> Value {
    numbers(&[first, second])
}

fn arguments(arguments: &[(Option<String>, String)]) -> Value {
    arguments.iter().map(|(name, value)| sparse(json!({ "nombre": name, "valor": value }))).collect()
}

/// An object without the fields that say nothing: presence is the signal (§10.5).
fn sparse(optional: Value) -> Value {
    with(Value::Object(Map::new()), optional)
}

/// The fields of `required`, then those of `optional` that say something.
fn with(mut required: Value, optional: Value) -> Value {
    let says_something = |(_, value): &(String, Value)| match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        _ => true,
    };
    if let (Value::Object(fields), Value::Object(optional)) = (&mut required, optional) {
        fields.extend(optional.into_iter().filter(says_something));
    }
    required
}
