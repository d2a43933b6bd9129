//! Why a line never played.

use retablo_base::{Source, TextRange};

use crate::program::{BeatKind, StmtKind};
use crate::sim::Simulation;
use crate::sim::outline::{Node, Outline, Place};
use crate::sim::report::numeral;

pub fn why(run: &Simulation, outline: &Outline<'_>, place: &Place<'_>, source: &Source) -> Option<String> {
    let line = |range: TextRange| source.line_and_column(range.start()).0;
    // The outermost block that never played explains all that is in it.
    let outermost = outline.outwards(place).take_while(|place| run.playings(place.range).is_empty()).last()?;
    let (range, is_own) = (outermost.range, outermost.range == place.range);
    let its_test = if is_own { "its test".to_owned() } else { format!("the test on line {}", line(range)) };
    let failed = run.diagnostics.iter().find(|found| found.is_error() && found.range == range);
    match outermost.node {
        _ if failed.is_some() && is_own => return failed.map(|failed| failed.message.clone()),
        _ if failed.is_some() => return Some(format!("line {} fails", line(range))),
        Node::Function(function) => return Some(format!("no line that plays calls `{}`", function.name)),
        _ if run.ledger.tested.contains(&range) && matches!(outermost.node, Node::Stmt(_)) => {
            return Some(format!("{its_test} never turns true"));
        }
        _ if run.ledger.tested.contains(&range) => return Some(format!("{its_test} never holds")),
        Node::Branch(branches, 1..) if run.ledger.tested.contains(&branches[0].range) => {
            return Some("an earlier branch is always taken".to_owned());
        }
        _ => {}
    }

    let (siblings, index) = outermost.siblings;
    let header = outermost.inside.map(|header| &outline.places[header]);
    let at_once = header.is_some_and(|header| matches!(header.statement(), Some(StmtKind::Together(_))));
    let before = siblings[..index].iter().filter(|statement| !at_once && !statement.kind.is_alongside());
    for statement in before {
        if run.ledger.endless.contains(&statement.range) {
            return Some(format!("line {} never ends", line(statement.range)));
        }
        if crate::program::breaks(std::slice::from_ref(statement)) {
            return Some(format!("the loop is left before it, from line {}", line(statement.range)));
        }
    }
    if let Some(header) = header {
        if run.playings(header.range).iter().all(|playing| playing.rounds == Some(0)) {
            return Some(format!("the loop on line {} has no rounds", line(header.range)));
        }
        let is_turn = matches!(header.node, Node::Beat(beat) if matches!(beat.kind, BeatKind::Actor { .. }));
        let beside = outline.outwards(header).find(|place| place.statement().is_some_and(StmtKind::is_alongside));
        if let Some(beside) = beside.filter(|_| !is_turn && !run.ledger.cut) {
            return Some(format!("the block of line {} is stopped before it", line(beside.range)));
        }
    }
    let length = numeral(run.length);
    match run.duration {
        _ if run.ledger.cut => Some(format!("the run is cut at {length} s")),
        None => Some(format!("the first {length} s do not reach it")),
        Some(_) => None,
    }
}
