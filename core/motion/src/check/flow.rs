//! Statements that can never play, as far as that shows without running.

use retablo_base::{Diagnostic, Related, TextSize};

use crate::program::{Stmt, StmtKind};

/// Looks at statements that play in order. Each comes with the offset of its ranges, and whether it is
/// whole: a line with an error is left out, and may have been the `break`.
pub fn unreachable<'a>(mut statements: impl Iterator<Item = (TextSize, &'a Stmt, bool)>) -> Option<Diagnostic> {
    let (start, barrier, _) = statements.find(|&(_, statement, whole)| match &statement.kind {
        StmtKind::Break => true,
        StmtKind::Forever(body) => whole && !breaks(body),
        _ => false,
    })?;
    // Tracks and `when` start with their block, wherever they are written.
    let (offset, first, _) = statements
        .find(|(_, statement, _)| !matches!(statement.kind, StmtKind::Track { .. } | StmtKind::When { .. }))?;
    let (cause, help) = match barrier.kind {
        StmtKind::Break => {
            ("`break` leaves the loop before it", "move it above the `break`, or put the `break` under an `if`")
        }
        _ => ("the `forever:` before it never ends", "move it above the loop, or end the loop with a `break`"),
    };
    let related = Related { path: None, range: barrier.range + start, message: "nothing after this plays".to_owned() };
    let warning = Diagnostic::warning("MOT-106", first.range + offset, format!("this never plays: {cause}"));
    Some(warning.with_help(help).with_related(related))
}

/// Whether a loop with this body has a `break` of its own.
fn breaks(body: &[Stmt]) -> bool {
    body.iter().any(|statement| match &statement.kind {
        StmtKind::Break => true,
        StmtKind::If(branches) => branches.iter().any(|branch| breaks(&branch.body)),
        StmtKind::Together(body) | StmtKind::Floor { body, .. } => breaks(body),
        _ => false,
    })
}
