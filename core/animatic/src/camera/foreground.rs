//! What is right against the lens: a passer-by, a piece that is gone through, and the rim of a peephole.

use glam::{Vec2, vec2};
use retablo_canvas::{DisplayList, Transform};
use retablo_mesa::ir::PieceId;

use super::framing::FISH_EYE;
use super::plan::Plan;
use super::rig::Rig;
use super::setup::Framing;
use super::{events, piece_on_sheet, playing, subject};
use crate::canon::CANON;
use crate::easing::ease;
use crate::geometry::{Area, carried, clock, placed};
use crate::material::{Art, Dice, outline, svg};
use crate::moment::Moment;
use crate::plane::Plane;

/// A head and shoulders in a hat, 1000 units tall around its chest.
const PASSER_BY: &str = "M-330 600L-310 60Q-300-70-170-100L-90-130L-84-190Q-140-240-134-330L-250-322Q-230-372-136-384\
    L-116-500Q0-540 116-496L136-384Q240-380 262-340L130-330L160-262L124-250Q124-186 70-176L76-126L170-96Q290-60 304 70L330 600z";

/// A piece that has left its place in the perspective.
pub struct Lifted {
    pub piece: PieceId,
    /// Takes it from the sheet to the screen.
    pub view: Transform,
    pub opacity: f32,
}

pub fn lifted(moment: &Moment, plan: &Plan, rig: &Rig) -> Vec<Lifted> {
    let sheet = moment.layout.page.sheet;
    let gone = |piece: PieceId| Lifted { piece, view: Transform::identity(), opacity: 0.0 };
    let mut lifted: Vec<_> = plan.orders.opening.passed.iter().copied().map(gone).collect();
    let aim = &plan.setup_at(moment.at).aim;
    lifted.extend(aim.subject.filter(|_| aim.framing == Framing::LookingOut).map(gone));
    let around = |middle, to, scale| carried(middle, to, scale, 0.0);
    let crossings = events(moment.beat).filter(|(event, _)| event.name == "la camara atraviesa");
    for ((_, span), &piece) in crossings.zip(&plan.orders.closing.passed[plan.orders.opening.passed.len()..]) {
        let Some((area, far)) = piece_on_sheet(moment, piece).filter(|_| span.start < moment.at) else { continue };
        let (progress, seen) = (span.progress(moment.at) as f32, rig.project(sheet, area.center(), far));
        let filling = ((sheet.size() / area.size()).max_element() * 1.3).max(2.0);
        let scale = rig.scale(far) * filling.powf((progress / 0.8).powi(2));
        let view = around(area.center(), seen.lerp(sheet.center(), ease(progress / 0.7)), scale);
        lifted.push(Lifted { piece, view, opacity: 1.0 - ease((progress - 0.8) / 0.2) });
    }
    if let Some((event, progress)) = playing(moment, "pasa por delante")
        && let Some((piece, (area, _))) = event.piece.and_then(|piece| Some((piece, piece_on_sheet(moment, piece)?)))
    {
        let scale = (sheet.height * 1.5 / area.height).min(sheet.width * 1.2 / area.width);
        let view = around(area.center(), crossing(sheet, area.width * scale, progress), scale);
        lifted.push(Lifted { piece, view, opacity: 1.0 });
    }
    lifted
}

/// The middle of something that walks across the frame from side to side.
fn crossing(sheet: Area, width: f32, progress: f32) -> Vec2 {
    let bob = (progress * std::f32::consts::TAU).sin().abs() * 16.0;
    vec2((sheet.width + width) * progress - width / 2.0, sheet.height * 0.62 - bob)
}

/// What lies over all the planes, in units of the screen.
pub fn masks(moment: &Moment, plan: &Plan, rig: &Rig) -> Vec<Plane> {
    let (page, sheet, mut masks) = (&moment.layout.page, moment.layout.page.sheet, Vec::new());
    let dark = CANON.night.mix(page.accent, 0.1);
    let cut = |name: &str, draw: &dyn Fn(&mut Art)| {
        moment.film.keep_list((name, moment.index), || {
            let mut art = Art::new(Dice::of(name, moment.take));
            draw(&mut art);
            art.shown(page.finish(), None)
        })
    };
    if let Some((event, progress)) = playing(moment, "pasa por delante")
        && event.piece.and_then(|piece| moment.layout.index_of(piece)).is_none()
    {
        let (list, scale) = (cut("transeunte", &|art| art.paper(svg(PASSER_BY), dark, 2.0)), sheet.height / 800.0);
        let transform = placed(crossing(sheet, 700.0 * scale, progress), 0.0).pre_scale(scale, scale);
        masks.push(Plane { transform, ..Plane::new(list) });
    }
    if plan.setup_at(moment.at).aim.framing == Framing::LookingOut {
        masks.push(Plane::new(cut("desde dentro", &|art| rim(art, sheet, 0.97, 3.4, dark))));
    }
    if rig.distortion.bulge > 0.0 {
        let list = cut("mirilla", &|art| rim(art, sheet, 1.17, 2.2, dark));
        masks.push(Plane { opacity: (rig.distortion.bulge / FISH_EYE).min(1.0), ..Plane::new(list) });
    }
    masks
}

/// Paper with a hole cut in it, from an oval at a `squareness` of 2 towards the sheet's own shape.
fn rim(art: &mut Art, sheet: Area, size: f32, squareness: f32, color: retablo_canvas::Color) {
    const SNIPS: usize = 56;
    let snip = |index: usize| {
        let way = clock(-(index as f32) / SNIPS as f32);
        let radius = size / way.abs().powf(squareness).element_sum().powf(1.0 / squareness);
        sheet.center() + way * radius * sheet.size() / 2.0 + art.dice.nudge(2.5)
    };
    let hole: Vec<Vec2> = (0..SNIPS).map(snip).collect();
    let outer = super::reach(sheet).corners();
    // The hole runs the other way round, and so is left empty.
    art.paper(
        outline(outer.into_iter().chain([outer[0]]).chain(hole.iter().copied()).chain([hole[0], outer[0]])),
        color,
        1.5,
    );
}

/// Paper under a caption on a bare page, since a camera that has moved may bring anything behind it.
pub fn backing(moment: &Moment, rig: &Rig, caption: &Plane) -> Option<Plane> {
    let page = &moment.layout.page;
    let (area, _) = piece_on_sheet(moment, caption.piece?).filter(|_| !page.is_busy && *rig != Rig::REST)?;
    let shift = |corner: Vec2| rig.project(page.sheet, corner, 0.0).distance(corner);
    let astray = area.corners().map(shift).into_iter().fold(0.0, f32::max);
    let (mut art, mut list) = (Art::new(Dice::of("respaldo", moment.take)), DisplayList::new());
    art.card(area.grown(10.0, 5.0), page.ground, 0.0);
    art.show(page.finish(), &mut list);
    Some(Plane { opacity: caption.opacity * ease((astray - 20.0) / 30.0), ..Plane::new(list) })
}

/// A piece that is `delante` is nearer than the action, wherever it was laid out.
pub fn in_depth(moment: &Moment, plane: Plane) -> Plane {
    let actor = plane.piece.and_then(|piece| moment.layout.actor(piece));
    match actor {
        Some(actor) if subject::remoteness(actor) < 0.0 => {
            Plane { remoteness: plane.remoteness.min(subject::IN_FRONT), ..plane }
        }
        _ => plane,
    }
}
