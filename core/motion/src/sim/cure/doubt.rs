//! A line with an error plays nothing, so from the moment that it would have played, the body may not be where
//! its author meant it to be. What depends on that is not reported.

use retablo_base::{Diagnostic, TextRange};

use crate::program::{Program, StmtKind};
use crate::sim::Simulation;
use crate::sim::curve::INSTANT;
use crate::sim::ledger::Ailment;
use crate::sim::outline::{Node, Outline, Place};
use crate::syntax::{self, indent_width};

/// With more lines left out than this, the whole run is in doubt.
const MOST_GAPS: usize = 32;

/// A line of the text that holds code.
struct Line<'a, 'p> {
    indent: usize,
    /// The first on it, if the program has it.
    place: Option<&'a Place<'p>>,
    is_left_out: bool,
}

/// From when, and of whom. With no character, of all.
#[derive(Clone, Copy)]
struct Doubt(f64, Option<usize>);

const FROM_THE_START: Doubt = Doubt(0.0, None);

/// The diagnostics of `run` that would be there whatever the lines with errors were meant to say.
pub fn standing(run: &Simulation, program: &Program, text: &str) -> Vec<Diagnostic> {
    if !program.has_errors || run.diagnostics.is_empty() {
        return run.diagnostics.clone();
    }
    let outline = Outline::of(program);
    let lines = lines(program, &outline, text);
    let gaps: Vec<_> = (0..lines.len()).filter(|&index| lines[index].is_left_out).collect();
    let doubts: Vec<_> = match gaps.len() {
        1..=MOST_GAPS => gaps.iter().filter_map(|&gap| doubt(run, &outline, &lines, gap)).collect(),
        _ => vec![FROM_THE_START],
    };
    let stands = |found: &&Diagnostic| {
        let Some(case) = run.ledger.cases.get(&(found.code, found.range)) else {
            // What was left out of a block may be the `break` that ends it.
            return found.code != "MOT-106" || gaps.iter().all(|&gap| lines[gap].indent == 0);
        };
        let is_its_own = matches!(case.ailment, Ailment::Range { is_relative: false, .. } | Ailment::LowStep { .. });
        let covers =
            |&Doubt(from, whom): &Doubt| from <= case.at + INSTANT && whom.is_none_or(|whom| whom == case.character);
        is_its_own || !doubts.iter().any(covers)
    };
    run.diagnostics.iter().filter(stands).cloned().collect()
}

fn lines<'a, 'p>(program: &Program, outline: &'a Outline<'p>, text: &str) -> Vec<Line<'a, 'p>> {
    let mut places: Vec<_> = outline.places.iter().collect();
    places.sort_by_key(|place| place.range.start());
    let written = program.actors.iter().filter(|actor| !actor.range.is_empty());
    let mut cast: Vec<_> = written.map(|actor| actor.range.start()).collect();
    cast.sort_unstable();
    let line = |(whole, line): (TextRange, &str)| {
        let code = line[..syntax::code_length(line)].trim();
        let next = places.get(places.partition_point(|place| place.range.start() < whole.start()));
        let place = next.copied().filter(|place| whole.contains(place.range.start()));
        let casts = || {
            cast.get(cast.partition_point(|&start| start < whole.start())).is_some_and(|&start| whole.contains(start))
        };
        let is_layout = ["end", "cast"].iter().any(|word| code.trim_end_matches([':', ' ']).eq_ignore_ascii_case(word));
        let is_left_out = place.is_none() && !is_layout && !casts();
        (!code.is_empty()).then(|| Line { indent: indent_width(line), place, is_left_out })
    };
    syntax::lines(text).filter_map(line).collect()
}

/// When the line `gap` would first have played, at the earliest. `None` if its block never does.
fn doubt(run: &Simulation, outline: &Outline<'_>, lines: &[Line<'_, '_>], gap: usize) -> Option<Doubt> {
    let indent = lines[gap].indent;
    let first = |place: &Place<'_>| run.playings(place.range).first().copied();
    // A header may be a track's, which starts with its block.
    let is_header = lines.get(gap + 1).is_some_and(|next| next.indent > indent);
    for line in lines[..gap].iter().rev().filter(|line| line.indent <= indent) {
        if line.indent < indent {
            return first(line.place?).map(|header| Doubt(header.start, header.character));
        }
        let Some(place) = line.place.filter(|_| !is_header) else { continue };
        let header = place.inside.map(|header| &outline.places[header]);
        let in_function = outline.outwards(place).any(|place| matches!(place.node, Node::Function(_)));
        if place.statement().is_some_and(StmtKind::is_alongside) || (in_function && indent == 0) {
            continue;
        }
        if let Some(before) = first(place) {
            let is_line = matches!(place.statement(), Some(StmtKind::Line(_)));
            let at_once = header.is_some_and(|header| matches!(header.statement(), Some(StmtKind::Together(_))));
            let whom = before.character.filter(|_| !matches!(place.node, Node::Beat(_)));
            return Some(Doubt(if is_line && !at_once { before.end } else { before.start }, whom));
        }
    }
    Some(FROM_THE_START)
}
