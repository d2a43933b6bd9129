//! What a completion writes after its word: the marks and quotes that most keyboards lack.

use super::values::takes_a_name;
use crate::syntax::grammar::{Form, Op};
use crate::syntax::matcher::Expected;
use crate::syntax::shape::Shape;
use crate::syntax::wording::spaced;
use crate::syntax::{Kind, Role};

/// What the grammar leaves no choice about after an instruction, and whether a choice comes next.
pub(super) fn sequel(expected: &Expected, word: &str) -> (String, bool) {
    let (program, kind) = (&expected.form.program, expected.form.kind);
    let mut text = match expected.op() {
        Op::Slot(Role::Speaker, _) if kind == Kind::Dialogue => return (": —".to_owned(), false),
        Op::Slot(Role::Subject, _) if expected.steps.is_empty() => return (" ".to_owned(), true),
        Op::Slot(Role::Parameter, _) => return ("=".to_owned(), true),
        Op::Mark("—") => return (String::new(), false),
        Op::Mark("#") if kind == Kind::SectionEnd => return ("FIN".to_owned(), false),
        Op::Mark("#") => return (String::new(), true),
        Op::Mark("*") => return (" ".to_owned(), true),
        _ if kind == Kind::Title && expected.steps.is_empty() => return (" «»".to_owned(), false),
        Op::Words(choice) if choice.class.is_some() && expected.instruction().code == Some("E013") => {
            let next =
                program[expected.instruction + 1..].iter().find(|next| !matches!(next.op, Op::Jump(_) | Op::Split(_)));
            match next.map(|next| &next.op) {
                Some(Op::Slot(_, Shape::Breach)) => return (" porque «»".to_owned(), false),
                Some(Op::Slot(Role::Cue, _)) => return (" «»".to_owned(), true),
                _ if takes_a_name(word) => return (" ".to_owned(), true),
                _ => String::new(),
            }
        }
        _ => String::new(),
    };
    let mut at = expected.instruction + 1;
    let space = |text: &str| if text.ends_with([' ', '(', '—']) { "" } else { " " };
    // The cursor is left in the first quote, so that decides whether the list opens again.
    let mut in_quote = None;
    loop {
        match &program[at].op {
            Op::Jump(target) => at = target - 1,
            Op::Commit | Op::ColonAhead | Op::Unless(_) => {}
            Op::Mark(mark) => text = text.trim_end().to_owned() + &spaced(&[mark]),
            Op::Keyword(literal) => text = format!("{text}{}{}", space(&text), literal.spelling),
            Op::Slot(role, Shape::Quote) if in_quote.is_none() => {
                text = format!("{text}{}«»", space(&text));
                in_quote = Some(*role != Role::Quote);
            }
            Op::End => return (text.trim_end().to_owned(), in_quote.unwrap_or(false)),
            Op::Split(_) if may_end(expected.form, at) => {
                return (text.trim_end().to_owned(), in_quote.unwrap_or(false));
            }
            Op::Slot(_, Shape::Rest | Shape::Number | Shape::Chapter | Shape::Scene) => {
                return (text.clone() + space(&text), in_quote.unwrap_or(false));
            }
            _ => return (text.clone() + space(&text), in_quote.unwrap_or(true)),
        }
        at += 1;
    }
}

/// Whether the line may end without another token.
fn may_end(form: &Form, at: usize) -> bool {
    match form.program[at].op {
        Op::End => true,
        Op::Split(other) => may_end(form, other) || may_end(form, at + 1),
        Op::Jump(target) => may_end(form, target),
        Op::Commit => may_end(form, at + 1),
        _ => false,
    }
}
