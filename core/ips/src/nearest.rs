//! "Did you mean", drawn from what is valid in one place.

use retablo_base::{Diagnostic, Fix, suggest};

use crate::spec;

const MOST_FIXES: usize = 3;

/// Adds a fix for each of the `valid` words that the underlined `word` may stand for.
pub fn suggest<'a>(mut diagnostic: Diagnostic, word: &str, valid: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    let valid: Vec<&str> = valid.into_iter().filter(|&other| other != word).collect();
    let near = suggest::nearest(word, valid.iter().copied(), if word.len() > 4 { 2 } else { 1 });
    let meant: Vec<&str> = spec::synonyms(word).filter(|synonym| valid.contains(synonym)).collect();
    // `rim2` may as well be a new name as a slip for `rim1`.
    let is_certain = meant.is_empty() && suggest::is_certain(&near) && !word.ends_with(|c: char| c.is_ascii_digit());
    let closest = near.iter().take_while(|other| other.distance == near[0].distance).map(|near| near.word);
    let choices: Vec<&str> = if meant.is_empty() { closest.take(MOST_FIXES).collect() } else { meant };
    if !choices.is_empty() {
        diagnostic.help = Some(format!("did you mean {}?", one_of(choices.iter().copied())));
    }
    let range = diagnostic.range;
    diagnostic.with_fixes(
        choices.iter().map(|&choice| Fix::replace(format!("Write `{choice}`"), range, choice).certain_if(is_certain)),
    )
}

/// "`a`, `b` or `c`"
pub fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let words: Vec<String> = words.into_iter().map(|word| format!("`{word}`")).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
