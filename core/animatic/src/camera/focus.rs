//! Focus (§7.9): which planes keep all their ink.

use retablo_mesa::ir::{PieceId, Verb};

use super::orders::sharp;
use super::plan::Plan;
use super::subject;
use crate::easing::ease;
use crate::moment::Moment;
use crate::plane::Plane;

/// How soft a piece is beside the one in focus.
const ASIDE: f32 = 0.8;

/// The focus at one moment, which may be on its way from one thing to another.
pub struct Focus<'a> {
    moment: &'a Moment<'a>,
    from: Option<Vec<PieceId>>,
    to: Option<Vec<PieceId>>,
    progress: f32,
    /// What a shallow lens is on when no line says.
    subject: Option<PieceId>,
}

impl<'a> Focus<'a> {
    pub fn new(moment: &'a Moment<'a>, plan: &Plan) -> Self {
        let subject = plan.setup_at(moment.at).aim.subject.or(moment.direction().subject());
        let mut focus = Self { moment, from: None, to: plan.orders.opening.focus.clone(), progress: 1.0, subject };
        for cue in moment.beat.cues.iter().filter(|cue| cue.span.start <= moment.at) {
            if let Verb::Focus { targets } = &cue.verb {
                focus.from = std::mem::replace(&mut focus.to, sharp(targets));
                focus.progress = ease(cue.span.progress(moment.at) as f32);
            }
        }
        focus
    }

    pub fn apply(&self, plane: Plane) -> Plane {
        let [from, to] = [&self.from, &self.to].map(|sharp| self.softness(sharp.as_deref(), &plane));
        match from + (to - from) * self.progress {
            ..0.05 => plane,
            amount if self.moment.direction().has_event("sin leer") => plane.defocused_with_text(self.moment, amount),
            amount => plane.defocused(self.moment, amount),
        }
    }

    fn softness(&self, sharp: Option<&[PieceId]>, plane: &Plane) -> f32 {
        let (layout, lens) = (&self.moment.layout, self.moment.look().words("camara"));
        let (sharp, aside) = match sharp {
            Some([]) => return 0.0,
            Some(sharp) => (sharp, ASIDE),
            None if lens.contains(&"poca profundidad") => (self.subject.as_slice(), ASIDE / 2.0),
            None => return 0.0,
        };
        let actor = |piece: &PieceId| layout.actor(*piece);
        let depths = sharp.iter().filter_map(actor).map(|actor| (subject::remoteness(actor) - plane.remoteness).abs());
        let steepness = match lens {
            _ if lens.contains(&"profundidad total") => 0.0,
            _ if lens.contains(&"poca profundidad") => 3.0,
            _ => 1.6,
        };
        let by_depth = (depths.reduce(f32::min).unwrap_or(plane.remoteness.abs()) * steepness).min(0.9);
        let Some(its) = plane.piece.as_ref().and_then(actor) else { return by_depth };
        let carrier = its.carrier.map(|carrier| layout.actors[carrier].presence.piece.id);
        match [plane.piece, carrier].iter().flatten().any(|piece| sharp.contains(piece)) {
            true => 0.0,
            false if sharp.is_empty() => by_depth,
            false => by_depth.max(aside),
        }
    }
}
