//! Rehearses a rename: no new error, every name bound as before, and the same IR but for the name and
//! what it seeds.

use std::path::Path;
use std::sync::Arc;

use retablo_base::{Access, Change, Db, File, apply_edits};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::index::{Occurrence, Sort, Thing, occurrences, section_lines};
use super::rename::place;
use crate::meaning::words::words;
use crate::rehearsal::{Outcome, rehearse};
use crate::text::{normalize, say};

pub(super) struct Proof<'a> {
    db: &'a dyn Db,
    change: &'a Change,
    things: &'a [Arc<Thing>],
    new: &'a str,
    texts: Vec<(&'a Path, String)>,
}

/// An occurrence, with nothing that depends on how it is spelt.
#[derive(PartialEq)]
struct Binding {
    sort: Sort,
    access: Access,
    /// The index of the first occurrence of its thing.
    thing: usize,
    place: String,
}

impl<'a> Proof<'a> {
    pub fn new(db: &'a dyn Db, change: &'a Change, things: &'a [Arc<Thing>], new: &'a str) -> Self {
        let texts =
            change.edits.iter().map(|(path, edits)| (path.as_path(), apply_edits(db.file(path).text(db), edits)));
        Self { db, change, things, new, texts: texts.collect() }
    }

    /// The error is the end of a sentence.
    pub fn holds_for(&self, file: File, is_at_hand: bool) -> Result<(), String> {
        self.compare(file).map_err(|why| {
            let name = file.path(self.db).file_name().unwrap_or_default().display();
            if is_at_hand { why } else { say!(self.db.locale(), "en «{name}», {why}", "in «{name}», {why}") }
        })
    }

    fn compare(&self, file: File) -> Result<(), String> {
        let (db, locale, path) = (self.db, self.db.locale(), file.path(self.db));
        let is_pliego = section_lines(db, file).is_none();
        let texts = self.texts.iter().map(|(path, text)| (*path, text.as_str()));
        let (mut after, rebound, names) = rehearse(db, texts, &self.change.moves, |trial| {
            let file = trial.file(path);
            let outcome = if is_pliego { Some(Outcome::once_supplied(trial, file)?) } else { None };
            let all = occurrences(trial, file);
            Some((
                outcome,
                bindings(trial, all),
                all.iter().map(|found| normalize(&found.thing.text)).collect::<Vec<_>>(),
            ))
        });
        let mut difference = None;
        if let Some(after) = &mut after {
            let before = Outcome::of(db, file);
            self.overlook(&self.old_words(), &before.ir, &mut after.ir);
            difference = before.difference(db, after);
            if after.errors.len() > before.errors.len() {
                return difference.map_or(Ok(()), Err);
            }
        }
        let all = occurrences(db, file);
        let bound = bindings(db, all);
        let first = (0..bound.len().max(rebound.len())).find(|&index| bound.get(index) != rebound.get(index));
        if let Some(index) = first {
            let by_line = |binding: &&Binding| (binding.place.len(), binding.place.clone());
            let place =
                bound.get(index).into_iter().chain(rebound.get(index)).min_by_key(by_line).map_or("", |one| &one.place);
            return Err(say!(
                locale,
                "{place} ya no nombraría lo mismo",
                "{place} would no longer name the same thing"
            ));
        }
        let key = normalize(self.new);
        if all.iter().zip(&names).any(|(found, name)| self.things.contains(&found.thing) && *name != key) {
            return Err(say!(locale, "no se leería como un solo nombre", "it would not be read as one name"));
        }
        difference.map_or(Ok(()), Err)
    }

    fn old_words(&self) -> FxHashSet<String> {
        self.things.iter().flat_map(|thing| words(&thing.text)).collect()
    }

    /// Takes back from `after` each difference that a name accounts for. Identities may all differ,
    /// since the bindings prove what they would.
    fn overlook(&self, old: &FxHashSet<String>, before: &Value, after: &mut Value) {
        match (before, after) {
            (Value::Object(before), Value::Object(after)) => {
                for (field, value) in after.iter_mut() {
                    let Some(was) = before.get(field) else { continue };
                    let is_drum =
                        self.things[0].sort == Sort::Chapter && matches!(field.as_str(), "tambor" | "tambor_cap");
                    if is_drum || matches!(field.as_str(), "identidad" | "semilla") {
                        value.clone_from(was);
                    } else {
                        self.overlook(old, was, value);
                    }
                }
            }
            (Value::Array(before), Value::Array(after)) => {
                before.iter().zip(after).for_each(|(before, after)| self.overlook(old, before, after));
            }
            (Value::String(before), Value::String(after)) if before != after => {
                let own = words(before);
                if own.is_empty() || own.iter().any(|word| old.contains(word)) {
                    after.clone_from(before);
                }
            }
            _ => {}
        }
    }
}

fn bindings(db: &dyn Db, all: &[Occurrence]) -> Vec<Binding> {
    let mut first: FxHashMap<_, usize> = FxHashMap::default();
    let binding = |(index, found): (usize, &Occurrence)| {
        let thing = *first.entry((found.thing.sort, found.thing.home.clone(), found.thing.name)).or_insert(index);
        Binding { sort: found.thing.sort, access: found.access, thing, place: place(db, found) }
    };
    all.iter().enumerate().map(binding).collect()
}
