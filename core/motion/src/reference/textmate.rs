//! Writes the TextMate grammar.

use serde_json::{Value, json};

use crate::body::{Body, Part};
use crate::library;
use crate::report::distinct;
use crate::spec::{Class, SPEC};

const NAME: &str = r"[\p{L}_][\p{L}\p{M}\p{N}_]*";

/// Where a clause can begin: at the start of a line, after `and`, or after a character's colon.
const CLAUSE: &str = r"(?:^|(?<=\band )|(?<=: ))\s*";

pub fn grammar() -> String {
    let of_class = |class| SPEC.words.iter().filter(move |word| word.class == class).map(|word| word.word.as_str());
    let is_value = |word: &&str| of_class(Class::Side).chain(of_class(Class::Value)).any(|value| value == *word);
    let control = SPEC.reserved.iter().map(String::as_str).filter(|word| !is_value(word));
    let heads = SPEC.forms.iter().filter_map(|form| form.word.as_deref());
    let functions =
        Body::ALL.iter().flat_map(|&body| library::signatures(body).keys()).map(|name| name.replace('_', "[_ ]"));
    let functions: Vec<String> = functions.collect();
    let verbs = heads.filter(|word| !crate::spec::is_reserved(word)).chain(of_class(Class::Action));
    let parts = Part::ALL.iter().flat_map(|part| part.words());
    let constants = [Class::Value, Class::Feeling, Class::Floor, Class::Species].into_iter().flat_map(of_class);
    let places = [Class::Side, Class::End, Class::Way].into_iter().flat_map(of_class);
    let uncaptured = |group: String| group.replacen('(', "(?:", 1);
    let closed = uncaptured(any_of(crate::spec::VOCABULARY.iter().map(|&(word, _)| word)));
    let (parts_ahead, control_ahead) = (uncaptured(any_of(parts.clone())), uncaptured(any_of(control.clone())));
    let number = r"(?<![\p{L}\p{N}_])(\d+(?:\.\d+)?|\.\d+)";
    let patterns = json!([
        { "name": "comment.line.number-sign.motion", "match": "#.*$" },
        { "name": "string.quoted.double.motion", "match": "\"[^\"]*\"?" },
        captured(&format!(r"^\s*(define)\s+({NAME})"), &["storage.type.function", "entity.name.function"]),
        captured(r"^\s*(cast)\s*(?=:)", &["keyword.control"]),
        captured(&format!(r"(?:^\s*|\b)({NAME})\s*(=)"), &["variable.other", "keyword.operator.assignment"]),
        captured(&format!(r"\b(for|as)\s+({NAME})"), &["keyword.control", "variable.other"]),
        captured(&format!(r"{number}\s*{}?", any_of(of_class(Class::Unit))), &["constant.numeric", "keyword.other.unit"]),
        captured(&format!(r"{CLAUSE}(hold|sit\s+on)\s+(an?)\s+({NAME})"), &["support.function", "keyword.other", "string.unquoted"]),
        captured(&format!(r"{CLAUSE}(throw|point)\s+(the)\s+({NAME})"), &["support.function", "keyword.other", "string.unquoted"]),
        captured(&format!(r"^\s*(?!{control_ahead})({NAME})\s*(?=:)"), &["entity.name.type"]),
        captured(&format!(r"{CLAUSE}{}", any_of(functions.iter().map(String::as_str).chain(verbs))), &["support.function"]),
        words(control, "keyword.control"),
        words(places, "support.constant"),
        words(parts, "support.type"),
        words(constants, "constant.language"),
        words(of_class(Class::Keyword), "keyword.other"),
        words(of_class(Class::Unit), "keyword.other.unit"),
        captured(&format!(r"^\s*(?!{closed})({NAME})(?!\s+{parts_ahead})\b"), &["entity.name.function"]),
        { "name": "keyword.operator.arithmetic.motion", "match": "[-+*/]" },
    ]);
    let grammar = json!({
        "comment": "Generated from spec/motion by `UPDATE_EXPECT=1 cargo test -p retablo-motion`.",
        "name": "motion",
        "scopeName": "source.motion",
        "patterns": patterns,
    });
    format!("{grammar:#}\n")
}

/// One group that matches any of the words, the longest first.
fn any_of<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut words = distinct(words);
    words.sort_by_key(|word| (std::cmp::Reverse(word.len()), *word));
    format!(r"((?:{})\b)", words.join("|"))
}

fn words<'a>(words: impl Iterator<Item = &'a str>, scope: &str) -> Value {
    captured(&format!(r"\b{}", any_of(words)), &[scope])
}

/// Each scope names the group of the same rank.
fn captured(pattern: &str, scopes: &[&str]) -> Value {
    let captures = (1..)
        .zip(scopes)
        .map(|(group, scope): (u8, _)| (group.to_string(), json!({ "name": format!("{scope}.motion") })));
    json!({ "match": format!("(?i){pattern}"), "captures": captures.collect::<serde_json::Map<_, _>>() })
}
