//! One card under check: how its keys are found, and how its faults are worded.

use retablo_base::{Diagnostic, Fix, Locale, Severity, TextRange, TextSize, suggest};
use rustc_hash::FxHashSet;

use super::rules::{RULES, strs};
use super::{Format, Piece, Unchecked, Verdict, essentials, identity, repertoire};
use crate::meaning::report::{MOST_GUESSED, Name, guessing, listing};
use crate::project::literal::{Form, Literal, Pair};
use crate::text::{normalize, say};

/// In the order of `words.levels`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Drawing,
    Parts,
    Puppet,
    Character,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Drawing, Self::Parts, Self::Puppet, Self::Character];

    pub fn name(self) -> &'static str {
        &RULES.words.levels[self as usize]
    }
}

pub struct Card<'a> {
    pub locale: Locale,
    pub format: Format,
    pub name: String,
    pub level: Option<Level>,
    /// Where a fault of the whole card is shown.
    pub head: TextRange,
    /// Code may add to it, so what it seems to lack is no fault.
    pub is_open: bool,
    source: &'a str,
    pairs: &'a [Pair],
    /// The keys that were taken for misspellings of others.
    misspelt: Vec<&'a str>,
    diagnostics: Vec<Diagnostic>,
    unchecked: Vec<Unchecked>,
}

impl<'a> Card<'a> {
    pub fn new(
        locale: Locale,
        format: Format,
        source: &'a str,
        name: String,
        head: TextRange,
        pairs: &'a [Pair],
    ) -> Self {
        let (misspelt, diagnostics, unchecked) = Default::default();
        Self {
            locale,
            format,
            name,
            level: None,
            head,
            is_open: false,
            source,
            pairs,
            misspelt,
            diagnostics,
            unchecked,
        }
    }

    /// All that §15.3, §15.4 and §15.6 ask of what a card says.
    pub fn check(&mut self) {
        identity::check(self);
        essentials::check(self);
        repertoire::check(self);
    }

    /// `range` is where the piece is named.
    pub fn finish(mut self, range: TextRange, verdict: &mut Verdict) {
        for key in RULES
            .keys
            .keys()
            .filter(|key| self.is_toml() || !matches!(key.as_str(), "foto" | "canto"))
            .collect::<Vec<_>>()
        {
            self.mend_spelling(key, Severity::Warning);
        }
        let level = self.level;
        let from = |least| level.is_some_and(|level| level >= least);
        let has_essentials = from(Level::Parts) || self.get("esenciales").is_some();
        let is_photo_puppet = self.is_toml() && level == Some(Level::Puppet);
        let checks = [
            ("draws", true),
            ("boils", true),
            ("parts", has_essentials),
            ("outline", has_essentials),
            ("pivots", from(Level::Parts)),
            ("poses", from(Level::Puppet)),
            ("character", from(Level::Character)),
            ("limbs", is_photo_puppet),
            ("card", self.is_open),
        ];
        self.unchecked
            .extend(checks.into_iter().filter(|(_, applies)| *applies).map(|(check, _)| Unchecked::new(check)));
        self.leave("computed", |pair| pair.value.has_gap());
        let (misspelt, is_toml) = (self.misspelt.clone(), self.is_toml());
        self.leave(if is_toml { "vocabulary" } else { "keys" }, |pair| {
            let key = normalize(&pair.key);
            (is_toml && key == "poses") || !(RULES.keys.contains_key(&key) || misspelt.contains(&pair.key.as_str()))
        });
        verdict.diagnostics.append(&mut self.diagnostics);
        verdict.pieces.push(Piece { name: self.name, level: level.map(Level::name), range, unchecked: self.unchecked });
    }

    fn leave(&mut self, check: &'static str, picks: impl Fn(&Pair) -> bool) {
        let keys: Vec<_> = self.pairs.iter().filter(|pair| picks(pair)).map(|pair| pair.key.clone()).collect();
        self.unchecked.extend((!keys.is_empty()).then_some(Unchecked { check, keys }));
    }

    /// Its provider makes the drawing, and so its parts, its inks and its common poses.
    pub fn is_toml(&self) -> bool {
        self.format == Format::Toml
    }

    /// Of a key that is there twice, the later counts.
    pub fn get(&self, key: &str) -> Option<&'a Pair> {
        self.pairs.iter().rfind(|pair| normalize(&pair.key) == key)
    }

    /// Whether it is certain that the card has no such key, even misspelt.
    pub fn lacks(&mut self, key: &str, if_misspelt: Severity) -> bool {
        self.get(key).is_none() && !self.mend_spelling(key, if_misspelt) && !self.is_open
    }

    pub fn require(&mut self, key: &str) {
        if self.lacks(key, Severity::Error) {
            let name = &self.name;
            let message =
                say!(self.locale, "a la ficha de «{name}» le falta `{key}`", "the card of «{name}» lacks `{key}`");
            self.error("PZA-003", self.head, message, self.rule(key));
        }
    }

    /// Whether a key that the card lacks is there under a wrong spelling, which is told once.
    fn mend_spelling(&mut self, key: &str, severity: Severity) -> bool {
        let is_near = |pair: &&Pair| {
            let edits = if key.len() > 6 { 2 } else { 1 };
            !RULES.keys.contains_key(&normalize(&pair.key)) && !suggest::nearest(&pair.key, [key], edits).is_empty()
        };
        let Some(pair) = self.pairs.iter().find(is_near).filter(|_| self.get(key).is_none()) else { return false };
        // A provider's own key may be one letter from a key that nothing asks for: `boca`, `bocas`.
        if self.is_toml() && severity != Severity::Error && matches!(key, "bocas" | "vistas" | "tintas" | "partes") {
            return false;
        }
        if !self.misspelt.contains(&pair.key.as_str()) {
            self.misspelt.push(&pair.key);
            let (written, range) = (&pair.key, self.unquoted(pair.key_range));
            let message =
                say!(self.locale, "`{written}` no es una clave de la ficha", "`{written}` is no key of a card");
            let rule = self.rule(key);
            let help = say!(self.locale, "¿Quisiste decir «{key}»? {rule}", "Did you mean «{key}»? {rule}");
            let fix = self.change(range, key);
            self.add(Diagnostic::new(severity, "PZA-017", range, message).with_help(help).with_fix(fix));
        }
        true
    }

    /// What a key holds, with an example as this card's file would write it.
    pub fn rule(&self, key: &str) -> String {
        let (about, example) = (RULES.keys[key].about.get(self.locale), &RULES.keys[key].example);
        let line = match (self.is_toml(), key) {
            (true, "poses") => "[poses.saludo]".to_owned(),
            (true, _) => format!("{key} = {}", example.replace("\": ", "\" = ")),
            (false, _) => format!("\"{key}\": {example}"),
        };
        say!(self.locale, "`{key}` es {about}. Por ejemplo: `{line}`.", "`{key}` is {about}. For example: `{line}`.")
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    pub fn error(&mut self, code: &'static str, range: TextRange, message: String, help: String) {
        self.add(Diagnostic::error(code, self.unquoted(range), message).with_help(help));
    }

    pub fn warn(&mut self, code: &'static str, range: TextRange, message: String, help: String) {
        self.add(Diagnostic::warning(code, self.unquoted(range), message).with_help(help));
    }

    pub fn change(&self, range: TextRange, word: &str) -> Fix {
        Fix::replace(say!(self.locale, "Cambiar por «{word}»", "Change to «{word}»"), range, word)
    }

    /// Tells that a value, or a part of it, is not what its key takes, unless it is computed.
    pub fn misshapen(&mut self, key: &str, value: &Literal) {
        if !value.is_computed() {
            let message = say!(self.locale, "este valor no vale en `{key}`", "`{key}` cannot take this value");
            self.add(Diagnostic::error("PZA-004", self.first_line(value.range), message).with_help(self.rule(key)));
        }
    }

    pub fn text(&mut self, key: &str) -> Option<Name> {
        let value = &self.get(key)?.value;
        self.word(key, value)
    }

    /// A value of `key` that has to be a text.
    pub fn word(&mut self, key: &str, value: &Literal) -> Option<Name> {
        if value.text().is_none() {
            self.misshapen(key, value);
        }
        Some(self.named(value.text()?, value.range))
    }

    pub fn named(&self, text: &str, range: TextRange) -> Name {
        Name { text: text.to_owned(), key: normalize(text), range: self.unquoted(range), quoted: false }
    }

    /// The items of a list or the keys of a table. `None` unless all can be read.
    pub fn names(&mut self, key: &str) -> Option<Vec<Name>> {
        let value = &self.get(key)?.value;
        let names: Vec<Option<Name>> = match &value.form {
            Form::List(items) => items.iter().map(|item| self.word(key, item)).collect(),
            Form::Table(pairs) => pairs.iter().map(|pair| Some(self.named(&pair.key, pair.key_range))).collect(),
            _ => {
                self.misshapen(key, value);
                return None;
            }
        };
        self.find_repeats(names.iter().flatten().cloned());
        names.into_iter().collect()
    }

    pub fn table(&mut self, key: &str) -> Option<&'a [Pair]> {
        let value = &self.get(key)?.value;
        let Form::Table(pairs) = &value.form else {
            self.misshapen(key, value);
            return None;
        };
        self.find_repeated_keys(pairs);
        Some(pairs)
    }

    pub fn find_repeated_keys(&mut self, pairs: &[Pair]) {
        let keys: Vec<_> = pairs.iter().map(|pair| self.named(&pair.key, pair.key_range)).collect();
        self.find_repeats(keys);
    }

    fn find_repeats(&mut self, names: impl IntoIterator<Item = Name>) {
        let mut seen = FxHashSet::default();
        for Name { text, range, .. } in names.into_iter().filter(|name| !seen.insert(name.key.clone())) {
            let message = say!(self.locale, "«{text}» está dos veces", "«{text}» is there twice");
            let help = say!(self.locale, "Solo cuenta una. Quita la otra.", "Only one counts. Remove the other.");
            self.warn("PZA-013", range, message, help);
        }
    }

    /// Where a word is in its closed list.
    pub fn choose(&mut self, key: &str, word: &Name, list: &[String]) -> Option<usize> {
        let found = list.iter().position(|known| normalize(known) == word.key);
        if found.is_none() {
            let (text, listed) = (&word.text, listing(strs(list)));
            let message = say!(self.locale, "«{text}» no vale en `{key}`", "«{text}» is no word for `{key}`");
            let help = say!(self.locale, "Valen: {listed}.", "The words are: {listed}.");
            self.guess(Diagnostic::error("PZA-005", word.range, message).with_help(help), word, strs(list));
        }
        found
    }

    /// Adds a diagnostic, with the nearest of `candidates`.
    pub fn guess<'c>(&mut self, diagnostic: Diagnostic, word: &Name, candidates: impl IntoIterator<Item = &'c str>) {
        let has_time = self.diagnostics.len() < MOST_GUESSED && !word.text.is_empty();
        self.add(if has_time { guessing(diagnostic, self.locale, word, candidates) } else { diagnostic });
    }

    /// What is between a plain string's quotes, so that a fix keeps them.
    fn unquoted(&self, range: TextRange) -> TextRange {
        let written = &self.source[range];
        let is_plain = ['"', '\''].into_iter().any(|quote| {
            let inside = written.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote));
            inside.is_some_and(|inside| !inside.is_empty() && !inside.contains(quote))
        });
        if is_plain { TextRange::new(range.start() + TextSize::new(1), range.end() - TextSize::new(1)) } else { range }
    }

    fn first_line(&self, range: TextRange) -> TextRange {
        TextRange::at(range.start(), TextSize::of(self.source[range].lines().next().unwrap_or_default()))
    }
}

/// `` `a`, `b` ``.
pub fn ticked<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}
