//! How the language compares words (§4.5), and what it takes for a sentence.

pub(crate) use retablo_base::say;
use retablo_base::suggest::push_folded;
use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// What ends a sentence.
pub(crate) const STOPS: [char; 4] = ['.', '!', '?', '…'];

/// The form in which words and names are compared: lower case, no accents, and one space for each
/// run of spaces or `_`. The name `él` keeps its accent, because it is never the article.
pub fn normalize(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    for word in text.split(|c: char| c == '_' || is_space(c)).filter(|word| !word.is_empty()) {
        if !key.is_empty() {
            key.push(' ');
        }
        push_word(&mut key, word);
    }
    key
}

/// [`normalize`] for a single word.
pub(crate) fn fold_word(word: &str) -> String {
    let mut key = String::with_capacity(word.len());
    push_word(&mut key, word);
    key
}

fn push_word(key: &mut String, word: &str) {
    let start = key.len();
    push_folded(key, word);
    if &key[start..] == "el" && !word.is_ascii() {
        key.replace_range(start.., "él");
    }
}

/// `text` with its accents composed.
pub fn nfc(text: &str) -> String {
    if is_nfc(text) { text.to_owned() } else { text.nfc().collect() }
}

/// White space, and the invisible characters that come along when text is pasted.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

pub(crate) fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The word of `text` that holds or touches an offset.
pub(crate) fn word_at(text: &str, at: usize) -> std::ops::Range<usize> {
    text[..at].trim_end_matches(is_letter).len()..text.len() - text[at..].trim_start_matches(is_letter).len()
}

/// The last part of a path as an author writes it, with either slash.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// [`file_name`] without its extension.
pub(crate) fn file_stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether a word has letters, all of them capitals.
pub(crate) fn is_capitals(word: &str) -> bool {
    word.chars().any(char::is_uppercase) && !word.chars().any(char::is_lowercase)
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A sentence opens and closes as Spanish prose does and has no `·`. It is never taken for a
/// movement, whatever its verb.
pub(crate) fn is_sentence(text: &str) -> bool {
    text.starts_with(opens_sentence) && closes_sentence(text) && !text.contains('·')
}

pub(crate) fn opens_sentence(c: char) -> bool {
    c.is_uppercase() || c.is_ascii_digit() || "¿¡«—".contains(c)
}

pub(crate) fn closes_sentence(text: &str) -> bool {
    text.trim_end_matches('»').ends_with(STOPS)
}

/// Whether a point after this word ends no sentence: it is a title, such as `Dr`, or an initial.
pub(crate) fn is_abbreviation(word: &str) -> bool {
    const TITLES: [&str; 12] = ["sr", "sra", "srta", "sres", "dr", "dra", "dna", "ud", "uds", "sta", "sto", "prof"];
    let key = normalize(word);
    TITLES.contains(&key.as_str()) || (key.len() == 1 && word.starts_with(char::is_uppercase))
}
