//! Where to look in a shot, for the steps that show a part of it or must keep clear of it.

use glam::Vec2;
use retablo_canvas::Transform;
use retablo_mesa::ir::PieceId;

use crate::camera::{self, subject};
use crate::geometry::{Area, carried, mapped};
use crate::moment::Moment;

/// The share of a puppet that is its head and chest.
pub const BUST: f32 = 0.66;
pub const FACE: f32 = 0.44;

/// How far past the sheet's sides a part may go, to centre someone who stands at its edge.
const WINGS: f32 = 220.0;

/// The beat with everything in place. What is framed by it holds still while the beat plays.
pub fn posed<'a>(moment: &Moment<'a>) -> Moment<'a> {
    moment.when(moment.beat.poster)
}

/// The box of a piece on the sheet. Of a puppet, only its upper `share`.
pub fn upper(moment: &Moment, piece: PieceId, share: f32) -> Option<Area> {
    let (actor, sheet) = (moment.layout.actor(piece)?, moment.layout.page.sheet);
    let area = camera::piece_on_screen(moment, piece).filter(|area| area.overlaps(sheet))?.intersection(sheet);
    Some(if actor.puppet.is_some() { Area { height: area.height * share, ..area } } else { area })
}

/// Every piece that is in view, from left to right.
pub fn all(moment: &Moment, share: f32) -> Vec<(PieceId, Area)> {
    let pieces = moment.beat.pieces.iter().filter(|it| subject::can_be_framed(it) && subject::is_there(it, moment.at));
    let mut all: Vec<_> = pieces.filter_map(|it| Some((it.piece.id, upper(moment, it.piece.id, share)?))).collect();
    all.sort_by(|one, other| one.1.center().x.total_cmp(&other.1.center().x));
    all
}

/// Who or what the beat is about at a time.
pub fn main(moment: &Moment, at: f64, share: f32) -> Option<Area> {
    upper(moment, moment.direction().subject().or_else(|| subject::evident(moment.beat, at))?, share)
}

/// The point that the eye is on, or will be once the beat has opened.
pub fn eye(moment: &Moment, view: Transform) -> Vec2 {
    let at = if moment.at < moment.beat.poster { 0.0 } else { moment.at };
    let seen = moment.when(moment.at.max(moment.beat.poster));
    let area = main(&seen, at, FACE).or_else(|| main(&seen, seen.at, FACE));
    mapped(view, area.unwrap_or(moment.layout.page.sheet).center())
}

/// Brings `part` of a sheet to the middle of `panel`, no larger than `most`.
pub fn framing(part: Area, sheet: Area, panel: Area, most: f32) -> Transform {
    let scale = panel.scale_for(part.size() * 1.14).min(most);
    let (half, limits) = (panel.size() / scale / 2.0, sheet.grown(WINGS, 0.0));
    let slack = (limits.size() / 2.0 - half).max(Vec2::ZERO);
    carried(part.center().clamp(limits.center() - slack, limits.center() + slack), panel.center(), scale, 0.0)
}

/// The first of `places` that hides least of the pieces.
pub fn emptiest(moment: &Moment, places: impl IntoIterator<Item = Area>) -> Area {
    let pieces = all(&posed(moment), 1.0);
    let hidden = |place: Area| {
        let covered = pieces.iter().filter(|(_, area)| area.overlaps(place)).map(|(_, area)| area.intersection(place));
        (covered.map(|area| area.width * area.height).sum::<f32>() / 2000.0) as u32
    };
    places.into_iter().min_by_key(|place| hidden(*place)).unwrap_or(moment.layout.page.sheet)
}
