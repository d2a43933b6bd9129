//! `GOLPES` and the frames that flash: what a collision does to the picture.

use glam::Vec2;
use retablo_canvas::{DisplayList, Surface};
use retablo_mesa::ir::{Destination, PieceId, PieceKind, Verb};
use retablo_mesa::timeline::{Cue, Span};

use crate::canon::CANON;
use crate::compose::{Actor, Layout};
use crate::geometry::{clock, placed};
use crate::material::{Art, Dice, outline};
use crate::moment::{Moment, events};
use crate::plane::Plane;
use crate::play::motion;

/// Two frames, so that no export at 12 or more a second misses it.
const FLASH: f64 = 2.0 / 24.0;

const BURST: f64 = 4.0 / 24.0;
const SMEAR: f64 = 4.0 / 24.0;

/// A piece hits something.
pub struct Blow {
    pub piece: PieceId,
    pub at: f64,
    /// Where its middle is, which way it was going, and where it touches.
    center: Vec2,
    heading: Vec2,
    contact: Vec2,
    remoteness: f32,
}

/// Every landing, arrival at another piece and stamp of a beat under `GOLPES`.
pub fn find(moment: &Moment) -> Vec<Blow> {
    let layout = &*moment.layout;
    let of_actor = |actor: &Actor| {
        let is_stamp =
            matches!(actor.presence.piece.kind, PieceKind::Shout { .. } | PieceKind::Card { kind: "sello", .. });
        let stamped = actor.presence.enters.filter(|_| is_stamp);
        let spans = actor.presence.cues.iter().filter(|cue| strikes(cue)).map(|cue| cue.span).chain(stamped);
        spans.map(|span| Blow::new(layout, actor, span)).collect::<Vec<_>>()
    };
    if moment.look().words("golpes").is_empty() {
        Vec::new()
    } else {
        layout.actors.iter().flat_map(of_actor).collect()
    }
}

fn strikes(cue: &Cue) -> bool {
    match &cue.verb {
        Verb::Move(movement) if movement.exits() => false,
        Verb::Move(movement) => {
            let has_mark =
                matches!(movement.destination, Some(Destination::Target(_) | Destination::Place("suelo" | "borde")));
            let is_sudden = matches!(movement.manner, Some("de golpe" | "de un tiron"));
            matches!(movement.verb, "cae" | "rebota" | "salta" | "tropieza" | "se encaja" | "alcanza")
                || has_mark && (is_sudden || matches!(movement.verb, "corre" | "vuela" | "rueda" | "resbala"))
        }
        Verb::Act { action, .. } => {
            action.starts_with("se estampa") || action.starts_with("se rompe") || action == "caen"
        }
        _ => false,
    }
}

impl Blow {
    fn new(layout: &Layout, actor: &Actor, span: Span) -> Self {
        let time = |step: u32| span.start + span.length() * f64::from(step) / 32.0;
        let place = |step: u32| motion::course(layout, actor, time(step));
        let (from, to) = (place(0).center, place(32).center);
        let travels = from.distance(to) > 12.0;
        let arrival = (1..32).find(|step| travels && place(*step).center.distance(to) < 6.0).unwrap_or(24);
        let heading =
            (to - place(arrival.saturating_sub(4)).center).try_normalize().filter(|_| travels).unwrap_or(Vec2::Y);
        let half = actor.area(place(32)).size() / 2.0;
        let contact = to + heading * (half / heading.abs().max(Vec2::splat(0.01))).min_element();
        let (piece, remoteness) = (actor.presence.piece.id, super::subject::remoteness(actor));
        Self { piece, at: time(arrival), center: to, heading, contact, remoteness }
    }

    /// Draws out what strikes into a stroke, just before it lands.
    pub fn smear(&self, plane: &mut Plane, at: f64) {
        if plane.piece == Some(self.piece) && (self.at - SMEAR..self.at).contains(&at) {
            let along = placed(self.contact.lerp(self.center, 0.5), self.heading.to_angle().to_degrees());
            let Some(back) = along.invert() else { return };
            plane.transform = along.pre_scale(1.7, 0.74).pre_concat(back).pre_concat(plane.transform);
        }
    }

    /// A star of cut paper at the point of contact.
    pub fn burst(&self, moment: &Moment, at: f64) -> Option<Plane> {
        let age = Some((at - self.at) / BURST).filter(|age| (0.0..1.0).contains(age))? as f32;
        let (page, mut art) = (&moment.layout.page, Art::new(Dice::of("golpe", moment.take)));
        for (reach, color) in [(130.0, CANON.red), (96.0, CANON.yellow), (52.0, CANON.leaf)] {
            let spike = |index: usize| {
                let length = if index.is_multiple_of(2) { art.dice.between(0.7, 1.15) } else { 0.4 };
                self.contact + clock(index as f32 / 22.0) * length * reach * (0.75 + 0.6 * age)
            };
            let star = outline((0..22).map(spike).collect::<Vec<_>>());
            art.paper(star, color, 0.5);
        }
        let mut list = DisplayList::new();
        art.show(page.finish(), &mut list);
        Some(Plane { remoteness: self.remoteness, opacity: (2.6 - 2.4 * age).min(1.0), ..Plane::new(list) })
    }
}

fn is_flashing(moment: &Moment, name: &str) -> bool {
    events(moment.beat).any(|(event, span)| event.name == name && (span.start..span.start + FLASH).contains(&moment.at))
}

/// What takes the set's place in an impact frame: lines that rush at what acted last.
pub fn rays(moment: &Moment) -> Option<Plane> {
    const RAYS: usize = 44;
    if !is_flashing(moment, "fotograma de impacto") {
        return None;
    }
    let (sheet, mut dice, mut list) = (moment.layout.page.sheet, Dice::of("impacto", moment.take), DisplayList::new());
    let struck = super::subject::evident(moment.beat, moment.at).and_then(|piece| super::piece_on_sheet(moment, piece));
    let middle = struck.map_or(sheet.center(), |(area, _)| area.center());
    list.fill(super::reach(sheet).path(), CANON.leaf);
    for ray in 0..RAYS {
        let (turn, spread) = ((ray as f32 + dice.jitter(0.4)) / RAYS as f32, dice.between(0.001, 0.005));
        let [left, right] = [-spread, spread].map(|side| middle + clock(turn + side) * 2400.0);
        list.fill(outline([middle + clock(turn) * dice.between(200.0, 380.0), left, right]), CANON.pencil);
    }
    Some(Plane::new(list))
}

/// `fotograma en blanco`, and `fotograma de impacto` as a negative in three inks.
pub fn flash(moment: &Moment, surface: &mut Surface) {
    if is_flashing(moment, "fotograma en blanco") {
        surface.tint(CANON.leaf, 1.0);
    } else if is_flashing(moment, "fotograma de impacto") {
        let inks = [CANON.red, CANON.leaf, CANON.night].map(|ink| [ink.red, ink.green, ink.blue, 255]);
        for pixel in surface.pixels_mut() {
            let level = (2 * u16::from(pixel[0]) + 5 * u16::from(pixel[1]) + u16::from(pixel[2])) / 8;
            *pixel = inks[usize::from(level > 64) + usize::from(level > 205)];
        }
    }
}
