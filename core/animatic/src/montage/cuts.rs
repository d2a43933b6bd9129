//! How the incoming shot behaves just after a join, and above all after the two that draw nothing.

use std::sync::Arc;

use retablo_mesa::ir::Verb;
use retablo_mesa::timeline::Span;

use super::lab::View;
use super::{Bench, subjects};
use crate::compose::Layout;
use crate::geometry::carried;
use crate::moment::Moment;

/// The share of the first gesture that a cut on action leaves in the shot before.
const ALREADY_DONE: f64 = 0.4;

/// A gesture that starts later than this is not the one that the cut is made on.
const PROMPT: f64 = 0.6;

/// How much closer the new shot starts, and how long it takes to settle.
const PUSH: f32 = 0.16;
const SETTLING: f64 = 0.7;

fn is_on_action(moment: &Moment) -> bool {
    moment.beat.opens_with.is_some_and(|opening| opening.name == "corta en la accion")
}

/// After a plain cut or a transition nothing slides in from the last layout. After a cut on action
/// it does, and the first gesture is under way, and ends on time.
pub fn enter<'a>(moment: &Moment<'a>) -> Moment<'a> {
    if !is_on_action(moment) {
        let is_same_sheet = |before: &Arc<Layout>| before.page.sheet == moment.layout.page.sheet;
        let before = moment.before.clone().filter(|before| moment.beat.opens_with.is_none() && is_same_sheet(before));
        return Moment { before, ..moment.clone() };
    }
    let at = gesture(moment).filter(|span| moment.at < span.end).map_or(moment.at, |span| {
        let lead = span.start + span.length() * ALREADY_DONE;
        lead + (span.end - lead) * moment.at / span.end
    });
    moment.when(at)
}

/// The first movement or act, else the first entrance.
fn gesture(moment: &Moment) -> Option<Span> {
    let pieces = || moment.beat.pieces.iter();
    let acts = pieces().flat_map(|it| &it.cues).filter(|cue| matches!(cue.verb, Verb::Move(_) | Verb::Act { .. }));
    let first = |spans: Vec<Span>| {
        spans.into_iter().filter(|span| span.start <= PROMPT).min_by(|one, other| one.start.total_cmp(&other.start))
    };
    first(acts.map(|cue| cue.span).collect()).or_else(|| first(pieces().filter_map(|it| it.enters).collect()))
}

/// A cut on action changes the size of the shot, and the camera is still moving when it lands.
pub fn follow_through(bench: &Bench) -> View {
    let (view, left) = (bench.view(), 1.0 - (bench.at / SETTLING) as f32);
    if !is_on_action(&bench.moment) || left <= 0.0 {
        return view;
    }
    let eye = subjects::eye(&bench.moment, view.now);
    View { now: view.now.post_concat(carried(eye, eye, 1.0 + PUSH * left * left, 0.0)), ..view }
}
