//! Text edits: applying them, and finding the least that turn one text into another.

use std::ops::Range;
use std::time::Duration;

use similar::{DiffOp, DiffTag, TextDiff};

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

/// Past this, a diff settles for larger edits. They are as correct as the small ones.
const DIFF_PATIENCE: Duration = Duration::from_millis(250);

/// Small edits that turn `old` into `new`, so that the cursor and the undo history stay put.
///
/// Lines are compared first, then the words within each changed run of lines.
pub fn minimal_edits(old: &str, new: &str) -> Vec<TextEdit> {
    let deadline = std::time::Instant::now() + DIFF_PATIENCE;
    let mut config = TextDiff::configure();
    config.deadline(deadline);
    let mut edits = Vec::new();
    for (old_lines, new_lines) in changed_bytes(&config.diff_lines(old, new)) {
        let (before, after) = (&old[old_lines.clone()], &new[new_lines]);
        for (old_words, new_words) in changed_bytes(&config.diff_words(before, after)) {
            let at = range(old_words.start, old_words.end) + offset(old_lines.start);
            edits.push(trimmed(at, &before[old_words], &after[new_words]));
        }
    }
    edits
}

/// The byte ranges, old and new, of each run that differs.
fn changed_bytes(diff: &TextDiff<'_, '_, str>) -> Vec<(Range<usize>, Range<usize>)> {
    fn starts<'a>(tokens: impl Iterator<Item = &'a str>) -> Vec<usize> {
        let ends = tokens.scan(0, |end, token| {
            *end += token.len();
            Some(*end)
        });
        std::iter::once(0).chain(ends).collect()
    }
    let (old, new) = (starts(diff.iter_old_slices()), starts(diff.iter_new_slices()));
    let (mut old_at, mut new_at) = (0, 0);
    let mut changed = Vec::new();
    for (tag, old_tokens, new_tokens) in diff.ops().iter().map(DiffOp::as_tag_tuple) {
        let (old_end, new_end) = (old_at + old_tokens.len(), new_at + new_tokens.len());
        if tag != DiffTag::Equal {
            changed.push((old[old_at]..old[old_end], new[new_at]..new[new_end]));
        }
        (old_at, new_at) = (old_end, new_end);
    }
    changed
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
        assert_eq!(edits, [TextEdit::delete(range(4, 5)), TextEdit::replace(range(18, 19), " = ")]);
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
