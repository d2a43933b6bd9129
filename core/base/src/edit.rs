//! Text edits: applying them, and finding the least that turn one text into another.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

use crate::{TextRange, TextSize, offset, range};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextEdit {
    pub range: TextRange,
    pub text: String,
}

impl TextEdit {
    pub fn replace(range: TextRange, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: TextSize, text: impl Into<String>) -> Self {
        Self::replace(TextRange::empty(at), text)
    }

    pub fn delete(range: TextRange) -> Self {
        Self::replace(range, "")
    }
}

/// Applies edits that do not overlap. Insertions at one offset keep their order.
pub fn apply_edits(text: &str, edits: &[TextEdit]) -> String {
    let mut ordered: Vec<&TextEdit> = edits.iter().collect();
    ordered.sort_by_key(|edit| (edit.range.start(), edit.range.end()));
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in ordered {
        result.push_str(&text[copied..edit.range.start().into()]);
        result.push_str(&edit.text);
        copied = edit.range.end().into();
    }
    result + &text[copied..]
}

/// Small edits that turn `old` into `new`, so that the cursor and the undo history stay put.
///
/// Lines are compared first, then the words within each changed run of lines.
pub fn minimal_edits(old: &str, new: &str) -> Vec<TextEdit> {
    let mut edits = Vec::new();
    for (old_lines, new_lines) in changed_bytes(old, new, |text| text.split_inclusive('\n').collect()) {
        let (before, after) = (&old[old_lines.clone()], &new[new_lines]);
        for (old_words, new_words) in changed_bytes(before, after, words) {
            let at = range(old_words.start, old_words.end) + offset(old_lines.start);
            edits.push(trimmed(at, &before[old_words], &after[new_words]));
        }
    }
    edits
}

/// Each run of letters and digits, and each other character alone.
fn words(text: &str) -> Vec<&str> {
    let pieces = text.split_inclusive(|c: char| !c.is_alphanumeric());
    pieces
        .flat_map(|piece| {
            <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(|c: char| !c.is_alphanumeric()).len()))
        })
        .filter(|word| !word.is_empty())
        .collect()
}

/// The byte ranges, old and new, of each run of tokens that differs.
fn changed_bytes(old: &str, new: &str, split: fn(&str) -> Vec<&str>) -> Vec<(Range<usize>, Range<usize>)> {
    let (old, new) = (split(old), split(new));
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let [old, new] = [old, new].map(|tokens| {
        let ends = tokens.iter().scan(0, |end, token| {
            *end += token.len();
            Some(*end)
        });
        std::iter::once(0).chain(ends).collect::<Vec<usize>>()
    });
    let bytes = |starts: &[usize], tokens: Range<u32>| starts[tokens.start as usize]..starts[tokens.end as usize];
    let diff = Diff::compute(Algorithm::Myers, &input);
    diff.hunks().map(|hunk| (bytes(&old, hunk.before), bytes(&new, hunk.after))).collect()
}

/// One replacement, less what its two sides share at either end.
fn trimmed(at: TextRange, old: &str, new: &str) -> TextEdit {
    fn shared(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
        old.zip(new).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    }
    let prefix = shared(old.chars(), new.chars());
    let suffix = shared(old[prefix..].chars().rev(), new[prefix..].chars().rev());
    let at = TextRange::new(at.start() + offset(prefix), at.end() - offset(suffix));
    TextEdit::replace(at, &new[prefix..new.len() - suffix])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_the_changed_spaces_are_edited() {
        let edits = minimal_edits("nod  head\nwait 1\nx=1\n", "nod head\nwait 1\nx = 1\n");
        let spaces = [18, 19].map(|at| TextEdit::insert(offset(at), " "));
        assert_eq!(edits, [&[TextEdit::delete(range(4, 5))], &spaces[..]].concat());
    }

    #[test]
    fn equal_texts_need_no_edit() {
        assert_eq!(minimal_edits("a\nb\n", "a\nb\n"), []);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_edits_give_the_new_text(old in "[abñ \n]{0,30}", new in "[abñ \n]{0,30}") {
            prop_assert_eq!(apply_edits(&old, &minimal_edits(&old, &new)), new);
        }
    }
}
