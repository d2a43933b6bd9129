//! Moves the results of an old run along with the edits, until a new run replaces them.

use std::sync::Arc;

use retablo_base::{Diagnostic, Inlay, Source, TextRange, TextSize, minimal_edits, offset};

use crate::live::Findings;

/// The same findings, in a newer text.
pub fn carried(mut findings: Findings, source: &Arc<Source>) -> Findings {
    let is_empty = findings.on_show.is_empty() && findings.seeds.is_empty() && findings.sounds.is_empty();
    if !is_empty && !Arc::ptr_eq(&findings.source, source) {
        let change = Change::between(findings.source.text(), source.text());
        let traps = findings.seeds.iter_mut().map(|group| &mut group.trap);
        findings
            .on_show
            .iter_mut()
            .chain(&mut findings.sounds)
            .chain(traps)
            .for_each(|diagnostic| change.carry(diagnostic));
    }
    Findings { source: source.clone(), ..findings }
}

/// The same hints, in a newer text. One follows what is typed at its place, as far as the end of
/// that line, and goes with the words that it stood among.
pub fn carried_inlays(inlays: &[Inlay], old: &str, new: &str) -> Vec<Inlay> {
    let edits = if inlays.is_empty() { Vec::new() } else { minimal_edits(old, new) };
    let moved = |inlay: &Inlay| {
        let (mut added, mut removed) = (TextSize::default(), TextSize::default());
        for edit in edits.iter().take_while(|edit| edit.range.start() <= inlay.at) {
            let is_at_end = edit.range.end() == inlay.at;
            if edit.range.end() < inlay.at {
                added += TextSize::of(&edit.text);
            } else if is_at_end && !old[edit.range].contains('\n') {
                added += TextSize::of(edit.text.split('\n').next()?);
            } else if edit.range.start() == inlay.at {
                break;
            } else {
                return None;
            }
            removed += edit.range.len();
        }
        Some(Inlay { at: inlay.at + added - removed, ..inlay.clone() })
    };
    inlays.iter().filter_map(moved).collect()
}

/// The edits between two texts, as one: from their first difference to their last.
#[derive(Clone, Copy)]
struct Change {
    start: TextSize,
    old_end: TextSize,
    new_end: TextSize,
}

impl Change {
    fn between(old: &str, new: &str) -> Self {
        let prefix = old.floor_char_boundary(shared(old.as_bytes(), new.as_bytes(), <[u8]>::chunks));
        let suffix = shared(&old.as_bytes()[prefix..], &new.as_bytes()[prefix..], <[u8]>::rchunks);
        let old_end = old.ceil_char_boundary(old.len() - suffix);
        Self { start: offset(prefix), old_end: offset(old_end), new_end: offset(new.len() - (old.len() - old_end)) }
    }

    /// A fix is dropped if the change cuts into the fault or touches what the fix would edit, since
    /// it might no longer be right.
    fn carry(self, diagnostic: &mut Diagnostic) {
        let is_cut = self.start < diagnostic.range.end() && diagnostic.range.start() < self.old_end;
        let is_touched = |range: TextRange| self.start <= range.end() && range.start() <= self.old_end;
        diagnostic.fixes.retain(|fix| !is_cut && !fix.edits.iter().any(|edit| is_touched(edit.range)));
        diagnostic.range = self.moved(diagnostic.range);
        for edit in diagnostic.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
            edit.range = self.moved(edit.range);
        }
        for related in diagnostic.related.iter_mut().filter(|related| related.path.is_none()) {
            related.range = self.moved(related.range);
        }
    }

    /// A range that the change cuts into grows to hold it.
    fn moved(self, range: TextRange) -> TextRange {
        let Self { start, old_end, new_end } = self;
        let shifted = |at: TextSize| at - old_end + new_end;
        let first = if range.start() >= old_end { shifted(range.start()) } else { range.start().min(start) };
        let last = if range.end() <= start { range.end() } else { shifted(range.end().max(old_end)) };
        TextRange::new(first, last.max(first))
    }
}

/// How many bytes agree, from the end at which `cut` begins. Whole blocks are compared first, which is far quicker.
fn shared<'a, Cut: Iterator<Item = &'a [u8]>>(old: &'a [u8], new: &'a [u8], cut: fn(&'a [u8], usize) -> Cut) -> usize {
    const BLOCK: usize = 256;
    let mut count = 0;
    for (old, new) in cut(old, BLOCK).zip(cut(new, BLOCK)) {
        if old != new {
            return count + cut(old, 1).zip(cut(new, 1)).take_while(|(a, b)| a == b).count();
        }
        count += old.len();
    }
    count
}

#[cfg(test)]
mod tests {
    use retablo_base::{Fix, apply_edits, range};

    use super::*;

    fn warning_in(new: &str) -> Diagnostic {
        let mut warning = Diagnostic::warning("W", range(4, 8), "").with_fix(Fix::replace("", range(4, 8), "rise"));
        Change::between("nod\nlift\nwait", new).carry(&mut warning);
        warning
    }

    #[test]
    fn an_underline_stays_on_its_words() {
        let underlined = |new: &'static str| &new[warning_in(new).range];
        assert_eq!(underlined("bow\nnod\nlift\nwait"), "lift");
        assert_eq!(underlined("lift\nwait"), "lift");
        assert_eq!(underlined("nod\nlift\nwait 2"), "lift");
        assert_eq!(underlined("nod\nliXft\nwait"), "liXft");
        assert_eq!(underlined(""), "");
    }

    #[test]
    fn a_fix_moves_along_unless_its_words_are_edited() {
        let mended = |new| warning_in(new).fixes.first().map(|fix| apply_edits(new, &fix.edits));
        assert_eq!(mended("bow\nnod\nlift\nwait").unwrap(), "bow\nnod\nrise\nwait");
        assert_eq!(mended("nod\nlift\nwait 2").unwrap(), "nod\nrise\nwait 2");
        assert_eq!([mended("nod\nliXft\nwait"), mended("nod\nlifts\nwait")], [None, None]);
    }

    #[test]
    fn a_hint_stays_at_the_end_of_its_line_and_goes_with_it() {
        let hint = Inlay { at: offset(10), label: "|".into(), kind: retablo_base::InlayKind::LineEnd, tooltip: None };
        let shown = |new: &str| {
            let hints = carried_inlays(std::slice::from_ref(&hint), "nod\nwait 1\nbow\n", new);
            let marks: Vec<_> = hints.iter().map(|hint| retablo_base::TextEdit::insert(hint.at, "|")).collect();
            apply_edits(new, &marks)
        };
        for expected in [
            "añ\nnod\nwait 1|\nbow 2\n",
            "nod\nwait 1.5|\nbow\n",
            "nod\nwait |\nbow\n",
            "nod\nwait 1|\n\nbow\n",
            "nod\nbow\n",
        ] {
            assert_eq!(shown(&expected.replace('|', "")), expected);
        }
    }

    #[test]
    fn a_change_is_found_wherever_it_lies_in_a_long_text() {
        let old = "a".repeat(700);
        for at in 0..old.len() {
            let change = Change::between(&old, &format!("{}bb{}", &old[..at], &old[at + 1..]));
            assert_eq!([change.start, change.old_end, change.new_end], [at, at + 1, at + 2].map(offset));
        }
    }

    #[test]
    fn a_range_never_ends_inside_a_character() {
        for new in ["ña", "éa", "©a"] {
            assert_eq!(&new[Change::between("éa", new).moved(range(0, 2))], &new[..2]);
        }
    }
}
