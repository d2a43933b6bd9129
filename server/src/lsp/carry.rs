//! Moves the results of an old run along with the edits, until a new run replaces them.

use retablo_base::{Diagnostic, TextRange, TextSize, offset};

/// The edits between two texts count as one, from their first difference to their last. A range
/// that it cuts into grows to hold it. Fixes are dropped, since they might no longer be right.
pub fn carry(diagnostics: &mut [Diagnostic], old: &str, new: &str) {
    if diagnostics.is_empty() {
        return;
    }
    let shared = |pairs: &mut dyn Iterator<Item = (u8, u8)>| pairs.take_while(|(a, b)| a == b).count();
    let prefix = shared(&mut old.bytes().zip(new.bytes()));
    let suffix = shared(&mut old.bytes().skip(prefix).rev().zip(new.bytes().skip(prefix).rev()));
    let (start, old_end, new_end) = (offset(prefix), offset(old.len() - suffix), offset(new.len() - suffix));
    let shifted = |at: TextSize| at - old_end + new_end;
    let moved = |range: TextRange| {
        let first = if range.start() >= old_end { shifted(range.start()) } else { range.start().min(start) };
        let last = if range.end() <= start { range.end() } else { shifted(range.end().max(old_end)) };
        TextRange::new(first, last.max(first))
    };
    for diagnostic in diagnostics {
        diagnostic.range = moved(diagnostic.range);
        diagnostic.fixes.clear();
        for related in diagnostic.related.iter_mut().filter(|related| related.path.is_none()) {
            related.range = moved(related.range);
        }
    }
}

#[cfg(test)]
mod tests {
    use retablo_base::range;

    use super::*;

    fn underlined(new: &str) -> &str {
        let mut diagnostics = [Diagnostic::warning("W", range(4, 8), "")];
        carry(&mut diagnostics, "nod\nlift\nwait", new);
        &new[diagnostics[0].range]
    }

    #[test]
    fn an_underline_stays_on_its_words() {
        assert_eq!(underlined("bow\nnod\nlift\nwait"), "lift");
        assert_eq!(underlined("lift\nwait"), "lift");
        assert_eq!(underlined("nod\nlift\nwait 2"), "lift");
        assert_eq!(underlined("nod\nliXft\nwait"), "liXft");
        assert_eq!(underlined(""), "");
    }
}
