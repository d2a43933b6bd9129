//! The edits that fixes share.

use retablo_base::{Fix, TextEdit, TextRange, offset};

use super::view::View;
use crate::syntax::Kind;

/// A fix after which a seed may look different. A title that gives no such warning promises
/// every pixel and output.
pub fn changing(title: impl AsRef<str>, edits: Vec<TextEdit>) -> Fix {
    Fix::new(format!("{} (may change the picture)", title.as_ref()), edits)
}

pub fn changing_outputs(title: impl AsRef<str>, edits: Vec<TextEdit>) -> Fix {
    Fix::new(format!("{} (may change the outputs)", title.as_ref()), edits)
}

/// Deletes a statement or a declaration with its `;`, and its lines if nothing else is on them.
pub fn removal(text: &str, range: TextRange) -> TextEdit {
    const BLANK: [char; 2] = [' ', '\t'];
    let start = range.end() - offset(text[range].trim_start_matches(BLANK).len());
    let (before, after) = (&text[..start.into()], text[range.end().into()..].trim_start_matches(BLANK));
    let after = after.strip_prefix(';').unwrap_or(after).trim_start_matches(BLANK);
    let line_start = before.trim_end_matches(BLANK);
    let (before, after) = match after.strip_prefix('\n') {
        Some(next) if line_start.is_empty() || line_start.ends_with('\n') => {
            let leaves_two_blank_lines = line_start.is_empty() || line_start.ends_with("\n\n");
            (line_start, next.strip_prefix('\n').filter(|_| leaves_two_blank_lines).unwrap_or(next))
        }
        Some(_) => (line_start, after),
        None => (before, after),
    };
    TextEdit::delete(TextRange::new(offset(before.len()), offset(text.len() - after.len())))
}

/// Whether a rewrite of this range would lose a comment.
pub fn has_comment(view: &View<'_>, range: TextRange) -> bool {
    ["//", "/*"].iter().any(|opener| view.text(range).contains(opener))
}

/// Puts a `to` where `range` is, in parentheses if an operator beside it could take one of its ends.
pub fn range_in_place(view: &View<'_>, range: TextRange, draw: &str) -> TextEdit {
    let beside = [view.token_before(range.start()), view.tokens_from(range.end()).next()];
    let is_operand = beside.into_iter().flatten().any(|token| {
        matches!(token.kind, Kind::Operator | Kind::Dot | Kind::DotDot)
            || matches!(view.text(token.range), "to" | "with")
    });
    TextEdit::replace(range, if is_operand { format!("({draw})") } else { draw.to_owned() })
}

/// An f32 literal, without the noise that arithmetic leaves in the last digits.
pub fn float(value: f64) -> String {
    format!("{:?}", format!("{value:.5e}").parse::<f32>().unwrap_or_default())
}
