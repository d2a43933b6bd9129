//! `docs/reference/animatic.md`. `UPDATE_EXPECT=1 cargo test` refreshes it.

use std::collections::{BTreeMap, BTreeSet};

use expect_test::expect_file;
use retablo_base::Locale;
use retablo_mesa::spec::vocabulary;
use retablo_mesa::syntax::Kind;
use retablo_mesa::text::normalize;

use super::table::{ENTRIES, Entry, State};
use super::tests::{ROOT, catalogue};

const OPENING: &str = "# What the animatic draws

Generated from `spec/mesa/drawn/`; do not edit. [The manual](../mesa-animatic.md) says how a pliego
plays, and [the reference](mesa.md) what each word means.
";

#[test]
fn the_reference_page_is_fresh() {
    expect_file![format!("{ROOT}/docs/reference/animatic.md")].assert_eq(&page());
}

fn page() -> String {
    let keywords = Keywords::new();
    let table = |chosen: &dyn Fn(&Entry) -> bool| -> String {
        let row = |alike: &[&Entry]| {
            let forms = alike.iter().flat_map(|entry| keywords.forms(entry));
            let forms: Vec<String> = forms.map(|(title, words)| format!("{title}: {}", words.join(", "))).collect();
            format!("| {} | {} |\n", forms.join("<br>"), alike[0].instead(Locale::English))
        };
        let entries: Vec<&Entry> = ENTRIES.iter().filter(|entry| chosen(entry)).collect();
        let is_alike = |one: &&Entry, next: &&Entry| one.instead(Locale::English) == next.instead(Locale::English);
        let rows: String = entries.chunk_by(is_alike).map(row).collect();
        format!("| In the pliego | What you get |\n|---|---|\n{rows}")
    };
    let mut drawn: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (title, words) in
        ENTRIES.iter().filter(|entry| entry.state == State::Drawn).flat_map(|entry| keywords.forms(entry))
    {
        drawn.entry(title).or_default().extend(words);
    }
    let row =
        |(title, words): (String, BTreeSet<String>)| format!("| {title} | {} |\n", Vec::from_iter(words).join(", "));
    let drawn: String = drawn.into_iter().map(row).collect();
    format!(
        "{OPENING}
## Skipped, with a hint

The film plays as if these were not written. Each row is told once, as a W199 hint on its first use.

{}
## Not in the picture

These get no hint. [The soundtrack](../mesa-sound.md) has its own page and its own limits.

{}
## Approximated

{}
## Drawn

| What | Words |
|---|---|
{drawn}",
        table(&Entry::is_told),
        table(&|entry| entry.quiet),
        table(&|entry| entry.state == State::Approximated),
    )
}

struct Keywords {
    /// The words and marks of the grammar's patterns, in order.
    patterns: Vec<&'static str>,
    examples: BTreeMap<Kind, String>,
}

impl Keywords {
    fn new() -> Self {
        let lines = include_str!("../../../../spec/mesa/grammar.toml")
            .lines()
            .filter(|line| !line.starts_with('#') && !line.contains("\"draft\""));
        let patterns = lines.flat_map(|line| line.split([' ', '"'])).filter(|word| !word.is_empty()).collect();
        let example = |(kind, example): (String, String)| {
            (toml::Value::String(kind).try_into().unwrap(), example.lines().next().unwrap().to_owned())
        };
        Self { patterns, examples: catalogue("lines").into_iter().map(example).collect() }
    }

    /// As the grammar spells it where it opens a line, or else anywhere.
    fn spelling(&self, key: &str) -> String {
        let length = key.split(' ').count();
        let is_it = |words: &&[&str]| {
            words
                .iter()
                .zip(key.split(' '))
                .all(|(word, key)| word.chars().all(char::is_alphanumeric) && normalize(word) == key)
        };
        let found =
            self.patterns.windows(length + 1).filter(is_it).min_by_key(|words| !matches!(words[length], "!" | ":"));
        found.map_or(key.to_owned(), |words| words[..length].join(" ") + if words[length] == ":" { ":" } else { "" })
    }

    /// The ways to ask for an entry, under their headings.
    fn forms(&self, entry: &Entry) -> impl Iterator<Item = (String, Vec<String>)> {
        let spelled = |key: &String| format!("`{}`", self.spelling(key));
        let event = |key: &String| format!("`> {}`", vocabulary("EVENTO").find(key).map_or(key, |word| &word.spelling));
        let listed = entry.vocabulary.as_deref().map(vocabulary).map(|list| {
            let words = list.words.iter().filter(|word| entry.has_word(&list.name, &word.key));
            let title = list.title.get(Locale::English);
            (title[..1].to_uppercase() + &title[1..], words.map(|word| format!("`{}`", word.spelling)).collect())
        });
        let others = [
            ("Lines", entry.line.iter().chain(&entry.phrase).map(spelled).collect::<Vec<_>>()),
            ("Lines such as", entry.kind.iter().map(|kind| format!("`{}`", self.examples[kind])).collect()),
            ("Modifiers", entry.modifier.iter().map(spelled).collect()),
            ("Events", entry.event.iter().map(event).collect()),
        ];
        let others = others.into_iter().filter(|(_, words)| !words.is_empty());
        others.map(|(title, words)| (title.to_owned(), words)).chain(listed)
    }
}
