//! `mesa indice`: the census of names and ambiguities.

use retablo_base::wording::abridged;
use retablo_base::{Db, File, Locale, TextSize};

use crate::meaning::census::{Census, Counted, census};
use crate::meaning::findings;
use crate::syntax::suggest::joined;
use crate::text::say;

const LONGEST_NAME: usize = 60;

pub fn report(db: &dyn Db, file: File) -> String {
    let (index, census) = (Index { db, file, locale: db.locale() }, census(db, file));
    let locale = index.locale;
    let (declared, placed) = (locale.pick("se declara en", "declared on"), locale.pick("se pone en", "placed on"));
    let opens = locale.pick("empieza en", "starts on");
    let named = |counted: &Counted, verb| index.entry(counted, verb);
    let lists = [
        (locale.pick("Reparto", "Cast"), &census.cast, declared),
        (locale.pick("Piezas", "Pieces"), &census.pieces, placed),
        (locale.pick("Decorados", "Sets"), &census.sets, placed),
        (locale.pick("Capítulos y escenas", "Chapters and scenes"), &census.scenes, opens),
        (locale.pick("Clips con nombre", "Named clips"), &census.beats, opens),
        (locale.pick("Motivos", "Motifs"), &census.motifs, declared),
        (locale.pick("Música", "Music"), &census.cues, declared),
        (locale.pick("Efectos y ambientes", "Effects and ambiences"), &census.effects, declared),
    ];
    let mut sections: Vec<(&str, Vec<String>)> = (lists.into_iter())
        .map(|(title, list, verb)| (title, list.iter().map(|counted| named(counted, verb)).collect()))
        .collect();
    let lost = index.told(&["E022", "E040", "E041", "E042", "E050"]);
    sections.push((locale.pick("Nombres que no encuentran nada", "Names that find nothing"), lost));
    let ambiguities = index.ambiguities(&census);
    let is_plain = ambiguities.is_empty();
    sections.push((locale.pick("Ambigüedades", "Ambiguities"), ambiguities));
    let mut paragraphs: Vec<String> = (sections.into_iter().filter(|(_, entries)| !entries.is_empty()))
        .map(|(title, entries)| format!("{title} ({})\n  {}\n", entries.len(), entries.join("\n  ")))
        .collect();
    if paragraphs.is_empty() {
        return say!(locale, "Este pliego no nombra nada todavía.\n", "This pliego names nothing yet.\n");
    }
    paragraphs.extend(is_plain.then(|| say!(locale, "No hay ambigüedades.\n", "There are no ambiguities.\n")));
    paragraphs.join("\n")
}

struct Index<'db> {
    db: &'db dyn Db,
    file: File,
    locale: Locale,
}

impl Index<'_> {
    fn entry(&self, counted: &Counted, verb: &str) -> String {
        let locale = self.locale;
        let mut notes: Vec<String> = counted.kind.iter().cloned().collect();
        if !counted.other_names.is_empty() {
            let names = joined(&counted.other_names, locale.pick("y", "and"));
            notes.push(say!(locale, "responde también a {names}", "also answers to {names}"));
        }
        notes.extend(counted.drawing.iter().map(|piece| say!(locale, "es la pieza {piece}", "is the piece {piece}")));
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
        let places = [(verb, &counted.declared), (locale.pick("se usa en", "used on"), &counted.used)];
        let places = places.into_iter().filter(|(_, offsets)| !offsets.is_empty());
        let places: Vec<String> = places.map(|(verb, offsets)| format!("{verb} {}", self.lines(offsets))).collect();
        format!("«{}»{notes}: {}", abridged(&counted.name, LONGEST_NAME), places.join("; "))
    }

    fn ambiguities(&self, census: &Census) -> Vec<String> {
        let (locale, mut all) = (self.locale, self.told(&["E020"]));
        for clash in &census.clashes {
            let (name, [first, second]) = (abridged(&clash.name, LONGEST_NAME), clash.at.map(|at| self.line(at)));
            all.push(if clash.is_cast {
                say!(
                    locale,
                    "«{name}» es alguien del reparto (línea {first}) y un texto (línea {second}): sin comillas, gana el reparto",
                    "«{name}» is in the cast (line {first}) and is a text (line {second}): without quotes, the cast wins"
                )
            } else {
                say!(
                    locale,
                    "«{name}» son dos piezas de un mismo clip (líneas {first} y {second}): un `id` las distingue",
                    "«{name}» is two pieces of one clip (lines {first} and {second}): an `id` tells them apart"
                )
            });
        }
        all
    }

    /// The diagnostics of those codes, in the order of the text.
    fn told(&self, codes: &[&str]) -> Vec<String> {
        let all = findings(self.db, self.file).diagnostics.iter();
        let mut told: Vec<_> = all.filter(|diagnostic| codes.contains(&diagnostic.code)).collect();
        told.sort_by_key(|diagnostic| diagnostic.range.start());
        let tell = |diagnostic: &retablo_base::Diagnostic| {
            let (line, message, code) = (self.line(diagnostic.range.start()), &diagnostic.message, diagnostic.code);
            say!(self.locale, "línea {line}: {message} ({code})", "line {line}: {message} ({code})")
        };
        told.into_iter().map(tell).collect()
    }

    fn line(&self, at: TextSize) -> u32 {
        self.file.line_number(self.db, at)
    }

    fn lines(&self, offsets: &[TextSize]) -> String {
        let mut lines: Vec<u32> = offsets.iter().map(|&at| self.line(at)).collect();
        lines.sort_unstable();
        lines.dedup();
        let numbers = joined(&lines.iter().map(u32::to_string).collect::<Vec<_>>(), self.locale.pick("y", "and"));
        match lines.len() {
            1 => say!(self.locale, "la línea {numbers}", "line {numbers}"),
            _ => say!(self.locale, "las líneas {numbers}", "lines {numbers}"),
        }
    }
}
