//! Statements that can never play, as far as that shows without running.

use retablo_base::{Diagnostic, Related, TextSize};

use crate::program::{Stmt, StmtKind};

/// Looks at statements that play in order. Each comes with the offset of its ranges, and whether it is
/// whole: a line with an error is left out, and may have been the `break`.
pub fn unreachable<'a>(mut statements: impl Iterator<Item = (TextSize, &'a Stmt, bool)>) -> Option<Diagnostic> {
    let (start, barrier, _) = statements.find(|&(_, statement, whole)| is_barrier(statement, whole))?;
    let (offset, first, _) = statements.find(|(_, statement, _)| !statement.kind.is_alongside())?;
    let (cause, help) = match barrier.kind {
        StmtKind::Break => {
            ("`break` leaves the loop before it", "move it above the `break`, or put the `break` under an `if`")
        }
        _ => ("the `forever:` before it never ends", "move it above the loop, or end the loop with a `break`"),
    };
    let related = Related::here(barrier.range + start, "nothing after this plays");
    let warning = Diagnostic::warning("MOT-106", first.range + offset, format!("this never plays: {cause}"));
    Some(warning.with_help(help).with_related(related))
}

/// Whether nothing after it plays.
pub fn is_barrier(statement: &Stmt, is_whole: bool) -> bool {
    matches!(statement.kind, StmtKind::Break) || (is_whole && statement.kind.is_plainly_endless())
}
