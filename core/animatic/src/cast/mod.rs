//! The cast, as jointed paper puppets, and the stand-ins of a bestiary.
//!
//! [`acting`] makes a [`posture`] of a moment, [`rig`] pins the [`parts`] together in it, and [`show`]
//! lays their kept pixels there. Only the [`face`] is drawn anew.

mod acting;
mod bearing;
mod face;
mod gait;
mod gestures;
mod head;
mod parts;
mod posture;
pub mod puppet;
mod rig;
mod speech;
mod stand_in;

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use retablo_canvas::{DisplayList, Font, Group, TextStyle, Transform, digest};
use retablo_mesa::ir::{Figure, Piece, Script, Verb};

use self::bearing::{Bearing, Openings};
use self::posture::Posture;
use self::puppet::{BODY, Puppet};
use self::rig::Cutout;
use crate::canon::CANON;
use crate::compose::{Actor, Spot};
use crate::film::Film;
use crate::geometry::{Area, placed};
use crate::material::{Art, Dice, Finish, Writing};
use crate::moment::Moment;
use crate::pieces::{self, Brief};

/// How long the note of an action that is not drawn stays up, at least.
const NOTE_SECONDS: f64 = 1.0;

/// A part's shadow keeps to the light as the part turns, by this many steps of a circle.
const SHADOW_STEPS: f32 = 10.0;

/// A figure at rest.
pub fn draw(art: &mut Art, brief: &Brief, piece: &Piece, figure: &Figure, script: &Script) {
    let Some(puppet) = Puppet::of(piece, script) else { return stand_in::drawing(art, brief, figure) };
    for (cutout, transform) in rig::pin(&puppet, &Posture::default()) {
        art.with(transform, |art| cutout.draw(art, &puppet));
    }
    art.crop(BODY);
}

/// A puppet as it is now, in the coordinates of its art, which `transform` takes to the sheet.
pub fn show(moment: &Moment, actor: &Actor, transform: Transform, finish: Finish) -> Option<DisplayList> {
    let (puppet, piece) = (actor.puppet.as_ref()?, &actor.presence.piece);
    let Finish { shadow, shade, tint, light, lettering, .. } = finish;
    let numbers = [shadow.x, shadow.y, tint.1].map(f32::to_bits);
    let looks = digest((puppet, piece.seed, shade, tint.0, light, lettering, numbers));
    let mut list = DisplayList::new();
    list.set_source(Some(piece.range));
    for (cutout, pinned) in rig::pin(puppet, &acting::posture(moment, actor, transform)) {
        let is_mirrored = pinned.sx * pinned.sy < pinned.kx * pinned.ky;
        let step = ((-pinned.kx).atan2(pinned.sy) / TAU * SHADOW_STEPS).round() as i8;
        let cut = || {
            let unturned = Vec2::from_angle(-f32::from(step) / SHADOW_STEPS * TAU).rotate(shadow);
            let shadow = unturned * vec2(if is_mirrored { -1.0 } else { 1.0 }, 1.0);
            let (mut art, mut list) = (pieces::blank(piece, moment.take), DisplayList::new());
            cutout.draw(&mut art, puppet);
            art.show(Finish { shadow, ..finish }, &mut list);
            list
        };
        let drawn = match cutout {
            Cutout::Part(part) => moment.film.keep_list(("puppet", looks, part, step, is_mirrored), cut),
            Cutout::Features(..) => cut().into(),
        };
        list.group(Group::new(drawn).transform(pinned));
    }
    Some(list)
}

/// What earlier beats have left its figures doing, for a beat's fingerprint.
pub fn inherited(film: &Film, beat: usize) -> Vec<Bearing> {
    film.index(|| Openings::new(&film.timeline)).of(beat).to_vec()
}

/// Whether the picture shows `action` well enough to need no note.
fn is_drawn(actor: &Actor, action: &str) -> bool {
    match actor.puppet {
        Some(_) => acting::knows(action),
        None => actor.sign.is_some() || action.starts_with("se estampa"),
    }
}

/// Pencils in the name of an action that nothing here can draw, as a storyboard would, and the voice
/// of a figure that has no mouth.
pub fn note(moment: &Moment, actor: &Actor, spot: Spot, list: &mut DisplayList) {
    let (piece, page) = (&actor.presence.piece, &moment.layout.page);
    if let Some(mouth) = speech::mouth(moment.beat, piece.member(), moment.at).filter(|_| actor.puppet.is_none()) {
        let mut art = pieces::blank(piece, moment.take);
        stand_in::sound(&mut art, actor.area(spot), (mouth.gap / 16.0).min(1.0), page.ink());
        art.show(page.finish(), list);
    }
    let current = actor.presence.cues.iter().rev().find_map(|cue| match &cue.verb {
        Verb::Act { action, .. }
            if (cue.span.start..cue.span.end.max(cue.span.start + NOTE_SECONDS)).contains(&moment.at) =>
        {
            Some((cue, action))
        }
        _ => None,
    });
    let Some((cue, action)) = current.filter(|(_, action)| !is_drawn(actor, action)) else {
        return;
    };
    let writing = Writing::fit(action, TextStyle::new(Font::Hand), 36.0, 300.0, 44.0);
    let slip = writing.area().grown(14.0, 3.0);
    let above = Area::around(actor.area(spot).at(0.8, 0.0) - vec2(0.0, 18.0), slip.width, slip.height);
    let mut art = Art::new(Dice::of(action, moment.take));
    art.with(placed(above.kept_in(page.stage().grown(20.0, 10.0)).center() - slip.center(), -3.0), |art| {
        art.card(slip, CANON.yellow.lighter(0.5), 0.5);
        art.print(&writing, Vec2::ZERO, CANON.ink);
    });
    list.set_source(Some(cue.range));
    art.show(page.finish(), list);
}
