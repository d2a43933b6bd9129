//! What the messages of meaning have in common: two languages, a rule with its example, and guesses.

use retablo_base::suggest::{self, Near};
use retablo_base::{Diagnostic, Fix, Locale, Related, TextEdit, TextRange, TextSize};

use crate::syntax::Part;
use crate::text::{normalize, say};

const MOST_GUESSES: usize = 3;
/// Guessing is slow, so only this many unknown names of a clip, or of the film, get guesses.
pub const MOST_GUESSED: usize = 25;
const MOST_LISTED: usize = 12;

/// Something that the author names, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    /// Normalized.
    pub key: String,
    /// With its `«»`, if it has them.
    pub range: TextRange,
    pub quoted: bool,
}

impl From<&Part> for Name {
    fn from(part: &Part) -> Self {
        Self { text: part.value.clone(), key: part.key(), range: part.range, quoted: part.quoted }
    }
}

impl Name {
    /// Keeps its `«»`, if it has them.
    pub fn changed_to(&self, locale: Locale, word: &str) -> Fix {
        let written = if self.quoted { format!("«{word}»") } else { word.to_owned() };
        change_written(locale, self.range, word, written)
    }
}

pub fn change_to(locale: Locale, range: TextRange, word: &str) -> Fix {
    change_written(locale, range, word, word.to_owned())
}

/// As [`change_to`], where the text spells the word otherwise than the title does.
pub fn change_written(locale: Locale, range: TextRange, word: &str, written: String) -> Fix {
    Fix::replace(say!(locale, "Cambiar por «{word}»", "Change to «{word}»"), range, written)
}

/// The code's letter gives its severity.
pub fn fault(code: &'static str, range: TextRange, message: String, help: String) -> Diagnostic {
    let new = if code.starts_with('E') { Diagnostic::error } else { Diagnostic::warning };
    new(code, range, message).with_help(help)
}

/// Adds "did you mean" to the help, with a fix for each guess.
pub fn guessing<'a>(
    mut diagnostic: Diagnostic,
    locale: Locale,
    name: &Name,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    let candidates: Vec<&str> = candidates.into_iter().filter(|&candidate| candidate != name.text).collect();
    let most_edits = (name.key.chars().count() / 3).clamp(1, 3);
    let mut found = suggest::nearest(&name.text, candidates.iter().copied(), most_edits);
    let certain = suggest::is_certain(&found);
    if found.is_empty() && name.key.len() >= 3 {
        let overlaps = |candidate: &&str| {
            let key = normalize(candidate);
            key.len() >= 3 && (key.contains(&name.key) || name.key.starts_with(&key))
        };
        found.extend(candidates.into_iter().filter(overlaps).map(|word| Near { word, distance: usize::MAX }));
        found.dedup();
    }
    for (index, near) in found.iter().take(MOST_GUESSES).enumerate() {
        diagnostic.fixes.push(name.changed_to(locale, near.word).certain_if(certain && index == 0));
    }
    if let Some(Near { word, .. }) = found.first() {
        let rule = diagnostic.help.unwrap_or_default();
        diagnostic.help = Some(say!(locale, "¿Quisiste decir «{word}»? {rule}", "Did you mean «{word}»? {rule}"));
    }
    diagnostic
}

/// The first few words of a list, for a help text.
pub fn listing<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut words = words.into_iter();
    let listed = words.by_ref().take(MOST_LISTED).collect::<Vec<_>>().join(" · ");
    if words.next().is_some() { listed + " …" } else { listed }
}

/// Adds a line under the one that ends at `end`.
pub fn add_line(locale: Locale, end: TextSize, line: &str) -> Fix {
    let title = say!(locale, "Añadir `{line}`", "Add `{line}`");
    Fix::new(title, vec![TextEdit::replace(TextRange::empty(end), format!("\n{line}"))])
}

/// Collects the diagnostics of a pass over the items of a file.
pub struct Report {
    pub locale: Locale,
    /// Where the item at hand starts.
    pub start: TextSize,
    pub diagnostics: Vec<Diagnostic>,
    /// The end of the preamble's last line, under which a fix can declare something.
    pub preamble_end: Option<TextSize>,
}

impl Report {
    pub fn new(locale: Locale) -> Self {
        Self { locale, start: TextSize::default(), diagnostics: Vec::new(), preamble_end: None }
    }

    /// Adds a line to the preamble. Its edit is in the file.
    pub fn declare(&self, line: &str) -> Fix {
        let fix = add_line(self.locale, self.preamble_end.unwrap_or_default(), line);
        match self.preamble_end {
            Some(_) => fix,
            None => Fix { edits: vec![TextEdit::insert(TextSize::default(), format!("{line}\n\n"))], ..fix },
        }
    }

    /// Takes a diagnostic whose ranges are relative to the item at hand.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic.shifted(self.start));
    }

    /// As [`Self::add`], pointing also at a range of the file.
    pub fn add_with(&mut self, diagnostic: Diagnostic, elsewhere: TextRange, message: String) {
        self.diagnostics.push(diagnostic.shifted(self.start).with_related(Related::here(elsewhere, message)));
    }
}
