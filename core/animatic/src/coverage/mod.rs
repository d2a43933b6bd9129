//! What the animatic does not realize, told once (§8).

#[cfg(test)]
mod reference;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use retablo_base::{Db, Diagnostic, File, Locale, Severity, TextRange};
use retablo_mesa::ir::Script;
use retablo_mesa::spec::vocabulary;
use retablo_mesa::syntax::{Item, Kind, outline, parse};

use self::table::{ENTRIES, Entry};

/// A line's request for a capability that is skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Request {
    /// Its place in [`ENTRIES`].
    capability: usize,
    words: String,
    range: TextRange,
}

/// A hint for each skipped capability, where the pliego first asks for it.
pub fn notices(db: &dyn Db, file: File, script: &Script) -> Vec<Diagnostic> {
    let written = outline(db, file).items.iter().flat_map(|placed| {
        let in_file = |request: &Request| Request { range: request.range + placed.start, ..request.clone() };
        requests(db, placed.item).iter().map(in_file)
    });
    let mut first: BTreeMap<usize, Request> = BTreeMap::new();
    for request in written.chain(imported(script)) {
        if first.get(&request.capability).is_none_or(|known| request.range.start() < known.range.start()) {
            first.insert(request.capability, request);
        }
    }
    let mut notices: Vec<Diagnostic> = first.values().map(|request| notice(request, db.locale())).collect();
    notices.sort_by_key(|notice| notice.range.start());
    notices
}

fn told() -> impl Iterator<Item = (usize, &'static Entry)> {
    ENTRIES.iter().enumerate().filter(|(_, entry)| entry.is_told())
}

/// With ranges relative to the item. A faulty line and a draft already have a diagnostic.
#[salsa::tracked]
fn requests<'db>(db: &'db dyn Db, item: Item<'db>) -> Vec<Request> {
    let lines = parse(db, item).lines.iter().filter(|line| !line.faulty);
    let phrases = lines.flat_map(|line| line.phrases()).filter(|phrase| phrase.kind != Kind::Draft);
    let of_phrase = |phrase| {
        told().filter_map(move |(capability, entry)| {
            let range = entry.asked_in(phrase)?;
            Some(Request { capability, words: item.text(db)[range].to_owned(), range })
        })
    };
    phrases.flat_map(of_phrase).collect()
}

/// The lines of a section that is in a file of its own are told at its import.
fn imported(script: &Script) -> impl Iterator<Item = Request> {
    let looks = script.units.iter().map(|unit| &unit.look).chain(script.scenes.iter().map(|scene| &scene.look));
    let sources = [&script.look].into_iter().chain(looks).flat_map(|look| look.section_sources.iter());
    sources.filter(|(_, source)| source.value).flat_map(|(key, source)| {
        let asks = |entry: &Entry| {
            let has = |list| vocabulary(list).contains(key) && entry.has_word(list, key);
            has("FAMILIA_TALLER") || has("CLAVE_MANO")
        };
        let request = |(capability, _)| Request { capability, words: key.clone(), range: source.range };
        told().filter(move |(_, entry)| asks(entry)).map(request)
    })
}

fn notice(Request { capability, words, range }: &Request, locale: Locale) -> Diagnostic {
    let instead = ENTRIES[*capability].instead(locale);
    let message = locale.pick(
        format!("La animática se salta `{words}`. {instead}"),
        format!("The animatic skips `{words}`. {instead}"),
    );
    Diagnostic::new(Severity::Hint, "W199", *range, message).with_help(locale.pick(
        "La línea es válida, y otro intérprete puede realizarla. Solo se avisa la primera vez.",
        "The line is valid, and another interpreter may realize it. Only its first use is told.",
    ))
}
