//! The camera: a multiplane rostrum with a true perspective (§5.8, §7.9, §8.5).
//!
//! [`orders`] reads a beat's lines into steps between [`setup`]s, which are words and so carry from
//! beat to beat without any layout. [`framing`] turns a setup into a [`rig`], which is numbers, and
//! [`plan`] blends those in time. Parallax is never declared: it follows from each plane's remoteness.

mod blows;
pub mod clock;
mod cuts;
mod edges;
mod focus;
mod foreground;
mod framing;
mod hand;
mod lens;
mod orders;
mod plan;
mod rig;
mod setup;
pub mod subject;

use glam::{FloatExt, Vec2};
use retablo_base::Size;
use retablo_canvas::{BlendMode, DisplayList, Group, Surface, Transform};
use retablo_mesa::ir::{self, Event, PieceId};

use self::focus::Focus;
use self::plan::{Plan, SETTLING};
use self::rig::Rig;
use crate::canon::named;
use crate::easing::ease;
use crate::geometry::{Area, carried};
use crate::materias;
use crate::moment::{Moment, events};
use crate::plane::Plane;
use crate::play::motion;

#[derive(Default)]
pub struct Photograph {
    pub list: DisplayList,
    /// Opaque where a piece with a materia of its own shows.
    pub matte: DisplayList,
}

impl Photograph {
    fn lay(&mut self, moment: &Moment, plane: Plane, view: Transform, next: Option<Transform>) {
        let presence = plane.piece.and_then(|piece| moment.beat.presence(piece));
        let is_spared = presence.is_some_and(|presence| materias::piece::is_spared(moment, presence));
        let group = laid(plane, view, next);
        if is_spared {
            self.matte.group(group.clone());
        } else if !self.matte.items().is_empty() {
            self.matte.group(group.clone().blend(BlendMode::DestinationOut));
        }
        self.list.group(group);
    }
}

/// Stacks `sets` and then `planes`, from back to front, as the camera sees them. The result is in the
/// units of the sheet, and [`develop`] has yet to distort it.
pub fn photograph(moment: &Moment, sets: Vec<Plane>, planes: Vec<Plane>) -> Photograph {
    let (plan, sheet) = (Plan::of(moment), moment.layout.page.sheet);
    let (rig, focus) = (plan.rig(moment, moment.at), Focus::new(moment, &plan));
    // Two drawings of the slowest cadence ahead, so that a camera on fours is not taken for a still one.
    let soon = plan.rig(moment, moment.at + 0.17);
    let (lifted, action) = (foreground::lifted(moment, &plan, &rig), clock::action_time(&plan.holds, moment.at));
    let has = |blow| moment.look().words("golpes").contains(&blow);
    let bursts = plan.blows.iter().filter(|_| has("con impacto")).filter_map(|blow| blow.burst(moment, action));
    let sets = blows::rays(moment).map_or(sets, |rays| vec![rays]);
    let (set_count, frame) = (sets.len(), overscanned(sheet, &rig));
    let (mut stack, mut nearest, mut captions) = (Photograph::default(), Vec::new(), Vec::new());
    for (index, plane) in sets.into_iter().chain(planes).chain(bursts).enumerate() {
        let mut plane = focus.apply(foreground::in_depth(moment, plane));
        plan.blows.iter().filter(|_| has("con borron")).for_each(|blow| blow.smear(&mut plane, action));
        let presence = plane.piece.and_then(|piece| moment.beat.presence(piece));
        if let Some(lifted) = lifted.iter().find(|lifted| plane.piece == Some(lifted.piece)) {
            let (transform, opacity) = (lifted.view.pre_concat(plane.transform), plane.opacity * lifted.opacity);
            nearest.push(Plane { transform, opacity, ..plane });
        } else if presence.is_some_and(subject::is_on_the_film) {
            // Its marks come later, and must not cover it again.
            if !captions.contains(&plane.piece)
                && let Some(backing) = foreground::backing(moment, &rig, &plane)
            {
                captions.push(plane.piece);
                stack.lay(moment, backing, Transform::identity(), None);
            }
            stack.lay(moment, plane, Transform::identity(), None);
        } else {
            let view = |rig: &Rig, at: f64| {
                let closer =
                    if index < set_count { closer(moment, at, plane.remoteness) } else { Transform::identity() };
                let view = rig.view(sheet, plane.remoteness).pre_concat(closer);
                if presence.is_some_and(subject::can_be_framed) {
                    view
                } else {
                    edges::covering(view, &plane, sheet, frame)
                }
            };
            let (now, next) = (view(&rig, moment.at), view(&soon, moment.at + 0.17));
            plane.opacity *= rig.opacity(plane.remoteness);
            stack.lay(moment, plane, now, Some(next));
        }
    }
    for plane in nearest.into_iter().chain(foreground::masks(moment, &plan, &rig)) {
        stack.lay(moment, plane, Transform::identity(), None);
    }
    stack
}

/// Under a camera that is holding its size, a kept plane is kept again at that size: it is then
/// copied, not resampled, and stays crisp.
fn laid(plane: Plane, view: Transform, next: Option<Transform>) -> Group {
    let unshifted = |view: Transform| Transform { tx: 0.0, ty: 0.0, ..view };
    let steady = match next {
        Some(next) if next == view => Some(view),
        Some(next) if unshifted(next) == unshifted(view) => Some(unshifted(view)),
        _ => None,
    };
    let sheet = match plane.list.rest().zip(steady.filter(|steady| !steady.is_identity())) {
        Some((rest, steady)) => {
            let mut again = DisplayList::new();
            again.group(Group::new(plane.list));
            again.kept_at(steady.pre_concat(rest))
        }
        None => plane.list,
    };
    Group::new(sheet).transform(view.pre_concat(plane.transform)).opacity(plane.opacity)
}

/// The composer enlarges the figures for a close shot. This brings a set as much nearer as its distance allows.
fn closer(moment: &Moment, at: f64, remoteness: f32) -> Transform {
    let distance = |direction: &ir::Beat| match direction.shot.as_ref().and_then(|shot| shot.size) {
        _ if direction.look.backdrop.is_empty() => 1.0,
        Some("americano") => 0.8,
        Some("medio") => 0.7,
        Some("corto") => 0.6,
        Some("primer") => 0.52,
        Some("detalle") => 0.45,
        _ => 1.0_f32,
    };
    let before =
        if moment.before.is_some() { moment.film.timeline.direction(moment.index - 1) } else { moment.direction() };
    let distance = distance(before).lerp(distance(moment.direction()), ease((at / SETTLING) as f32));
    if distance == 1.0 {
        return Transform::identity();
    }
    let (scale, eyes) = (Rig { distance, ..Rig::REST }.scale(remoteness), moment.layout.page.stage().at(0.5, 0.45));
    carried(eyes, eyes, scale, 0.0)
}

/// The moment of another scene that `MONTAJE mezcla` cuts to, if it does now.
pub fn intercut<'a>(moment: &Moment<'a>) -> Option<Moment<'a>> {
    let (scene, timeline) = (Plan::of(moment).cut_at(moment.at)?.elsewhere?, &moment.film.timeline);
    let at = timeline.scenes[scene].start + moment.scene_time() % timeline.scenes[scene].length();
    let beat = timeline.beat_at(at)?;
    let other = Moment::new(moment.film, beat, at - timeline.beats[beat].span.start);
    (other.layout.page.sheet == moment.layout.page.sheet).then_some(other)
}

/// The size to draw at, with the sheet in the middle, for [`develop`] to fill a picture of `size`.
pub fn negative(moment: &Moment, size: Size) -> Size {
    let extra = Plan::of(moment).rig(moment, moment.at).distortion.overscan(moment.layout.page.sheet) - 1.0;
    let grown = |side: u32, extra: f32| side + 2 * (side as f32 * extra / 2.0).ceil() as u32;
    Size { width: grown(size.width, extra.x), height: grown(size.height, extra.y) }
}

fn overscanned(sheet: Area, rig: &Rig) -> Area {
    let size = sheet.size() * rig.distortion.overscan(sheet);
    Area::around(sheet.center(), size.x, size.y)
}

/// What the lens and the shutter do to a [`negative`]. The sheet lies at `frame` in the picture.
pub fn through_the_lens(moment: &Moment, flat: Surface, size: Size, frame: Area) -> Surface {
    let plan = Plan::of(moment);
    let mut surface = plan.rig(moment, moment.at).distortion.apply(flat, size, frame);
    let at = clock::camera_time(moment, &plan.holds, moment.at);
    for (event, span) in events(moment.beat) {
        if let Some((_, streak)) = hand::whip(event.name, moment.take, span.progress(at) as f32) {
            surface.smear(streak.x * frame.width, streak.y * frame.height);
        }
    }
    surface
}

/// The same, and then what changes its colours.
pub fn develop(moment: &Moment, flat: Surface, size: Size, frame: Area) -> Surface {
    let (plan, mut surface) = (Plan::of(moment), through_the_lens(moment, flat, size, frame));
    // A still is told from a pause by its faded print.
    if clock::hold_at(&plan.holds, moment.at)
        .is_some_and(|hold| hold.event == "congela la imagen" && moment.at <= hold.span.end)
    {
        surface.saturate(0.6);
        surface.tint(named("arena"), 0.08);
    }
    blows::flash(moment, &mut surface);
    surface
}

/// How far the paper, the sets and a poster's fields must reach for the camera never to see their edge.
pub fn reach(sheet: Area) -> Area {
    let margin = sheet.size().max_element() / 2.0;
    sheet.grown(margin, margin)
}

/// The part of a plane that is in view.
pub fn seen(moment: &Moment, remoteness: f32) -> Area {
    let (sheet, rig) = (moment.layout.page.sheet, Plan::of(moment).rig(moment, moment.at));
    rig.view(sheet, remoteness).invert().map_or(sheet, |back| overscanned(sheet, &rig).transformed(back))
}

/// Where a point of a plane is in the picture, in the units of the sheet.
pub fn to_screen(moment: &Moment, point: Vec2, remoteness: f32) -> Vec2 {
    Plan::of(moment).rig(moment, moment.at).project(moment.layout.page.sheet, point, remoteness)
}

/// The box around a piece in the picture, in the units of the sheet.
pub fn piece_on_screen(moment: &Moment, piece: PieceId) -> Option<Area> {
    let (area, remoteness) = piece_on_sheet(moment, piece)?;
    if moment.beat.presence(piece).is_some_and(subject::is_on_the_film) {
        return Some(area);
    }
    let corners = area.corners().map(|corner| Area::around(to_screen(moment, corner, remoteness), 0.0, 0.0));
    corners.into_iter().reduce(Area::union)
}

/// Its box as a camera at rest would see it, and its remoteness.
fn piece_on_sheet(moment: &Moment, piece: PieceId) -> Option<(Area, f32)> {
    let actor = moment.layout.actor(piece)?;
    let at = clock::piece_time(moment, &Plan::of(moment).holds, actor);
    Some((actor.area(motion::course(&moment.layout, actor, at)), subject::remoteness(actor)))
}

/// An event whose window is open, and how far through it is.
fn playing<'a>(moment: &Moment<'a>, name: &str) -> Option<(&'a Event, f32)> {
    let found =
        events(moment.beat).find(|(event, span)| event.name == name && (span.start..span.end).contains(&moment.at));
    found.map(|(event, span)| (event, span.progress(moment.at) as f32))
}
