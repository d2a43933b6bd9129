//! Hover, and `explain` of a word, a code or a line.

use retablo_base::{Block, Db, Explanation, File, Hover, Locale, TextRange, TextSize};

use super::beats;
use super::line::understood;
use super::words::{self, EVENT_FAMILIES};
use crate::spec::{self, Meaning, vocabularies, vocabulary};
use crate::syntax::classify::Classifier;
use crate::syntax::grammar::{Op, grammar};
use crate::syntax::item::parse_item;
use crate::syntax::names::{Known, Names, Speakers, name_key};
use crate::syntax::rows::rows;
use crate::syntax::suggest::listed;
use crate::syntax::{ItemKind, Kind, Parsed, Part, Place, Role, outline, parse};
use crate::text::{is_capitals, normalize, say, trim};
use crate::tools::why;

/// An English name is explained by no more words than this; the others are only named.
const MOST_MEANINGS: usize = 3;

pub(crate) fn hover(db: &dyn Db, file: File, cursor: TextSize) -> Option<Hover> {
    let (outline, locale) = (outline(db, file), db.locale());
    let placed = outline.items[outline.index_at(cursor)];
    let (parsed, at) = (parse(db, placed.item), cursor - placed.start);
    let line = parsed.lines.iter().find(|line| line.range.contains_inclusive(at) && line.kind() != Kind::Comment)?;
    // The editor shows the diagnostics itself.
    let mut whole = understood(line, placed.item.text(db), &[], locale);
    let parts = line.phrases().flat_map(|phrase| phrase.parts.iter().map(|part| (part, phrase.kind)));
    let mut touched = parts.filter(|(part, _)| part.range.contains_inclusive(at));
    let word = touched.find_map(|(part, kind)| Some((part, kind, of_part(part, kind, locale)?)));
    let range = word.as_ref().map_or(line.range, |(part, ..)| part.range);
    let mut explanations = Vec::new();
    if let Some((part, kind, mut word)) = word {
        // A keyword that its line explains would say the same thing twice.
        let has_its_own = part.spelling.is_some_and(|spelling| spec::keywords().contains_key(spelling));
        if part.role == Role::Keyword && !has_its_own && kind == line.kind() {
            whole.blocks.retain(|block| !matches!(block, Block::Prose(_)));
            word.blocks.retain(|block| !matches!(block, Block::Facts(_)));
        }
        explanations.push(word);
    }
    explanations.extend(Some(whole).filter(|whole| !whole.blocks.is_empty()));
    let is_head = line.kind() == Kind::ClipHead;
    let decided = is_head.then(|| why::at_head(db, file, line.range.start() + placed.start)).flatten();
    explanations.extend(beats::timing(db, file, cursor, decided.as_ref()).or(decided));
    (!explanations.is_empty()).then(|| Hover { range: range + placed.start, explanations })
}

fn of_part(part: &Part, kind: Kind, locale: Locale) -> Option<Explanation> {
    let (list, word) = match part.role {
        Role::Keyword => return words::keyword(part.spelling?, kind, locale),
        Role::Word(name) => (vocabulary(name), vocabulary(name).find(&part.value)?),
        role => words::in_slot(role, kind, &part.value).filter(|_| !part.quoted)?,
    };
    Some(words::word(list, word, locale))
}

pub(crate) fn explain_line(db: &dyn Db, file: File, row: TextRange) -> Vec<Explanation> {
    let mut explanations = Vec::new();
    for placed in outline(db, file).items.iter().filter(|placed| placed.range(db).intersect(row).is_some()) {
        let parsed = parse(db, placed.item);
        let lines = parsed.lines.iter().filter(|line| row.contains_range(line.range + placed.start));
        explanations.extend(lines.map(|line| understood(line, placed.item.text(db), &parsed.diagnostics, db.locale())));
    }
    explanations
}

pub(crate) fn explain(subject: &str, locale: Locale) -> Vec<Explanation> {
    let subject = trim(subject);
    let mut explanations = Vec::from_iter(words::code(subject, locale));
    let key = normalize(subject.trim_end_matches(':'));
    let mut kinds = Vec::new();
    let mut uses: Vec<_> = keywords().filter(|(spelling, _)| normalize(spelling) == key).collect();
    if uses.iter().any(|(_, kind)| *kind != Kind::Draft) {
        uses.retain(|(_, kind)| *kind != Kind::Draft);
    }
    for (spelling, kind) in uses {
        // One that has an explanation of its own needs it once, and so does a mere connective.
        let is_said =
            kinds.contains(&kind) || (!kinds.is_empty() && (spec::keywords().contains_key(spelling) || key.len() < 4));
        if !is_said {
            kinds.push(kind);
            explanations.extend(words::keyword(spelling, kind, locale));
        }
    }
    let lists =
        vocabularies().iter().filter(|list| !EVENT_FAMILIES.contains(&list.name.as_str()) && list.name != "PLANO_DE");
    let mut meanings: Vec<_> = lists.filter_map(|list| Some((list, list.find(&key)?))).collect();
    // A list that no pliego writes from only speaks of a word that nothing else explains.
    let named = vocabularies().iter().find(|list| normalize(&list.name) == key.replace('-', " "));
    explanations.extend(named.map(|list| words::whole_vocabulary(list, locale)));
    if !explanations.is_empty() || meanings.iter().any(|(list, _)| list.example.is_some()) {
        meanings.retain(|(list, _)| list.example.is_some());
    }
    explanations.extend(meanings.into_iter().map(|(list, word)| words::word(list, word, locale)));
    if explanations.is_empty() {
        explanations = translated(subject, locale);
    }
    if explanations.is_empty() {
        explanations = lone_line(subject, locale);
    }
    explanations.extend(explanations.is_empty().then(|| synonym(subject, locale)).flatten());
    explanations
}

/// The words that have that English name.
fn translated(english: &str, locale: Locale) -> Vec<Explanation> {
    let mut meanings: Vec<Meaning> = Vec::new();
    for meaning in spec::meanings(english.trim_end_matches(':')) {
        let meaning = match *meaning {
            Meaning::Word(list, word) if EVENT_FAMILIES.contains(&list.name.as_str()) => {
                let events = vocabulary("EVENTO");
                events.find(&word.key).map_or(*meaning, |event| Meaning::Word(events, event))
            }
            other => other,
        };
        meanings.push(meaning);
    }
    // As for a Spanish word, a list that no pliego writes from speaks only if nothing else does.
    let is_written = |meaning: &Meaning| !matches!(meaning, Meaning::Word(list, _) if list.example.is_none());
    if meanings.iter().any(is_written) {
        meanings.retain(is_written);
    }
    let explain = |meaning| match meaning {
        Meaning::Word(list, word) => Some(words::word(list, word, locale)),
        Meaning::Keyword(spelling) => {
            let uses = keywords().filter(|(other, _)| *other == spelling).map(|(_, kind)| kind);
            words::keyword(spelling, uses.min_by_key(|kind| *kind == Kind::Draft)?, locale)
        }
    };
    let (mut spellings, mut explanations) = (Vec::new(), Vec::new());
    for meaning in meanings {
        if !spellings.contains(&meaning.spelling()) {
            spellings.push(meaning.spelling());
            explanations.extend(explain(meaning).filter(|_| spellings.len() <= MOST_MEANINGS));
        }
    }
    advice(english, &spellings, locale).into_iter().chain(explanations).collect()
}

/// A word that the language lacks, and has its own for.
fn synonym(written: &str, locale: Locale) -> Option<Explanation> {
    let words: Vec<&str> = spec::synonyms(&normalize(written)).collect();
    advice(written, &words, locale)
}

fn advice(written: &str, words: &[&str], locale: Locale) -> Option<Explanation> {
    let own = listed(words, locale.pick("o", "or"));
    let advice = say!(locale, "No es una palabra de Tórculo. Se dice {own}.", "It is no word of Tórculo. Write {own}.");
    (!words.is_empty()).then(|| Explanation::new(written).prose(advice))
}

pub(crate) fn subjects() -> Vec<String> {
    let words = vocabularies().iter().flat_map(|list| list.spellings().chain([list.name.as_str()]));
    let all = spec::codes().keys().map(String::as_str).chain(keywords().map(|(spelling, _)| spelling)).chain(words);
    let mut all: Vec<String> = all.map(str::to_owned).collect();
    all.sort();
    all.dedup();
    all
}

/// Each keyword, and each mark that opens a line, with a kind of line that has it.
fn keywords() -> impl Iterator<Item = (&'static str, Kind)> {
    let of_form = |form: &'static crate::syntax::grammar::Form| {
        let spellings = form.program.iter().enumerate().filter_map(|(index, instruction)| match &instruction.op {
            Op::Keyword(literal) => Some(literal.spelling),
            Op::Mark(mark) if index == 1 => Some(*mark),
            _ => None,
        });
        spellings.map(|spelling| (spelling, form.kind))
    };
    grammar().forms().flat_map(of_form).chain([("//", Kind::Comment)])
}

/// Outside any pliego, whoever speaks or acts in capitals is taken to be in the cast.
fn lone_line(text: &str, locale: Locale) -> Vec<Explanation> {
    let speakers: Speakers = match text.split_once(':').filter(|(_, speech)| trim(speech).starts_with('—')) {
        Some((heads, _)) => heads.split('/').map(|name| (normalize(name), trim(name).to_owned())).collect(),
        None => Speakers::new(),
    };
    let actors: Vec<String> = text.split_whitespace().filter(|word| is_capitals(word)).map(name_key).collect();
    let placed = |key: &str| actors.iter().any(|actor| actor == key).then_some(Known::Actor);
    let names = Names { speakers: &speakers, placed: &placed };
    let read = |kind| {
        let in_preamble = kind == ItemKind::Preamble;
        parse_item(text, kind, Classifier { names: &names, locale, servilleta: false, in_preamble, on_trial: false })
    };
    let mut parsed: Parsed = read(rows(text)[0].head().unwrap_or(ItemKind::Unit));
    if parsed.lines.iter().any(|line| line.place == Place::Preamble) {
        parsed = read(ItemKind::Preamble);
    }
    // A few words that are no instruction are more likely a misspelt word than prose.
    let is_a_word =
        text.split_whitespace().count() <= 3 && !crate::text::is_sentence(text) && !text.contains([':', '·', '«']);
    parsed.lines.retain(|line| !is_a_word || !matches!(line.kind(), Kind::Prose | Kind::Unknown));
    parsed.lines.iter().map(|line| understood(line, text, &parsed.diagnostics, locale)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_keywords_with_an_english_name_are_those_of_the_grammar() {
        let table: toml::Table = toml::from_str(include_str!("../../../../spec/mesa/keyword-names.toml")).unwrap();
        let named: BTreeSet<&str> =
            table.keys().map(String::as_str).filter(|word| !spec::keyword_names(word).is_empty()).collect();
        let all: BTreeSet<&str> =
            keywords().map(|(spelling, _)| spelling).filter(|word| word.starts_with(char::is_alphabetic)).collect();
        assert_eq!(all.symmetric_difference(&named).collect::<Vec<_>>(), [&""; 0]);
    }
}
