//! The parameter that each value with no label goes to, since `walk 4` sets `pace` and not `steps`.

use retablo_base::{Inlay, InlayKind, TextRange};

use crate::grammar::{Argument, Role};
use crate::program::Kind;
use crate::survey::{Row, Survey};

pub fn parameter_names(survey: &Survey<'_>, range: TextRange) -> Vec<Inlay> {
    let rows = survey.rows.iter().filter(|row| row.code().intersect(range).is_some());
    let inlays = rows.flat_map(|row| {
        row.reading.iter().flat_map(|reading| &reading.arguments).filter_map(|argument| inlay(row, argument))
    });
    inlays.filter(|inlay| range.contains_inclusive(inlay.at)).collect()
}

fn inlay(row: &Row<'_>, argument: &Argument) -> Option<Inlay> {
    let Role::Function(called) = row.role(argument.call)? else { return None };
    let slot = &called.parameters[argument.slot];
    let is_only_side =
        slot.kind == Kind::Side && called.parameters.iter().filter(|other| other.kind == Kind::Side).count() == 1;
    let says_itself = argument.tokens.clone().any(|token| row.line.word(token) == &*slot.name);
    (!argument.is_labelled && !is_only_side && !says_itself).then(|| Inlay {
        at: row.range(argument.tokens.clone()).start(),
        label: format!("{}:", slot.name),
        kind: InlayKind::ParameterName,
        tooltip: Some(format!("The first parameter of {} that takes a {} and has none.", called.name, slot.kind)),
    })
}
