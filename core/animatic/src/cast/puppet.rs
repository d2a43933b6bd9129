//! The cast, as paper dolls jointed with split pins. A doll stands on its origin and faces right.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, Font, TextStyle, Transform, shapes};
use retablo_mesa::ir::random::seed;
use retablo_mesa::ir::{Piece, PieceKind, Script, Word};

use crate::canon::{CANON, ink_on, named};
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Dice, disc, svg};

/// The box of a whole doll at rest.
pub const BODY: Area = area(-92.0, -424.0, 184.0, 424.0);

/// What lies behind the head, and what over it.
const LONG_HAIR: [(&str, &str); 3] = [
    (
        "M-70 48C-82-30-52-72 0-72S78-34 68 48Q0 62-70 48z",
        "M-60 2C-66-48-30-68 4-68S64-44 60-8C34-14 10-28 0-40C-14-20-36-4-60 2z",
    ),
    (
        "M-62-58a28 28 0 1 1 56 0a28 28 0 1 1-56 0z",
        "M-58 14C-70-44-32-66 2-66S62-44 58-14C34-18 22-28 14-38C-4-18-34-18-44 16z",
    ),
    (
        "M-56 40a26 26 0 0 1-16-42a28 28 0 0 1 16-48a30 30 0 0 1 50-18a30 30 0 0 1 52 12a28 28 0 0 1 22 48a26 26 0 0 1-12 48z",
        "M-58-6C-60-50-24-64 2-64S58-48 58-14a18 18 0 0 1-28-14a22 22 0 0 1-36-2a24 24 0 0 1-32 12z",
    ),
];
const SHORT_HAIR: [(&str, &str); 3] = [
    ("", "M-57 8C-70-40-40-66-4-68C20-80 58-70 62-44C50-26 10-26-30-32L-42 8z"),
    ("", "M-57 6L-60-24C-76-52-36-76 6-74S74-52 62-34Q10-26-38-26L-44 6zM0-72l3-12h7l-1 12z"),
    ("", "M-57 8L-56-28H-82Q-80-42-52-44L-44-82Q0-72 44-82L52-44Q80-42 84-28H-38L-44 8z"),
];

/// What a member of the cast looks like. It comes from the name alone, so no take changes it.
#[derive(Clone, Debug)]
pub struct Puppet {
    name: String,
    coat: Color,
    skin: Color,
    hair: Color,
    haircut: (&'static str, &'static str),
    wears_dress: bool,
    wears_glasses: bool,
    /// Off in a close shot, where the badge would lie under the subtitles.
    pub shows_name: bool,
}

/// What a puppet does at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Acting {
    pub faces_left: bool,
    pub view: View,
    pub mood: Mood,
    /// From 0, shut, to 1.
    pub mouth: f32,
    pub blinks: bool,
    /// Degrees that each arm is raised outwards, the one on the side it faces first.
    pub arms: [f32; 2],
    /// Degrees that the legs are apart.
    pub stride: f32,
    /// Degrees that the head tips forwards.
    pub nod: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    Front,
    #[default]
    Turned,
    Back,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mood {
    #[default]
    Calm,
    Glad,
    Serious,
    Sad,
    Angry,
    Amazed,
}

impl Puppet {
    /// `None` unless the piece is someone: a member of the cast with no drawing, or a drawing of a person.
    pub fn of(piece: &Piece, script: &Script) -> Option<Self> {
        let PieceKind::Figure(figure) = &piece.kind else { return None };
        let member = figure.member.map(|index| &script.cast[index]);
        let voice = member.and_then(|member| member.voice);
        let is_broadcast = member.is_some_and(|member| member.radio);
        let is_someone = figure.drawing.as_ref().map_or(member.is_some(), |drawing| {
            let has_head = drawing.parts.iter().any(|part| part == "cabeza" || part == "cara");
            (has_head || drawing.parts.is_empty() && !is_broadcast) && voice.is_some()
                || drawing.level.as_deref() == Some("personaje")
        });
        let has_file = figure.drawing.as_ref().is_some_and(|drawing| drawing.photo.is_some() || drawing.prop.is_some());
        if !is_someone || has_file {
            return None;
        }
        let name = figure.name.to_uppercase();
        let mut dice = Dice::new(seed(&name));
        let wears_dress = voice.map_or(name.ends_with('A'), |voice| voice.replace('_', " ").starts_with("cita f"));
        Some(Self {
            coat: piece.colour.or(member.map(|member| member.colour)).map_or(CANON.blue, named),
            skin: Color::hex(dice.pick(&[0xf3cfae, 0xe8b68c, 0xd19a6e, 0xb57c55])),
            hair: dice.pick(&[CANON.ink, CANON.soft_ink, CANON.red.darker(0.35), named("humo")]),
            haircut: dice.pick(if wears_dress { &LONG_HAIR } else { &SHORT_HAIR }),
            wears_glasses: dice.below(4) == 0,
            wears_dress,
            shows_name: true,
            name,
        })
    }

    pub fn draw(&self, art: &mut Art, acting: &Acting) {
        art.with(Transform::from_scale(if acting.faces_left { -1.0 } else { 1.0 }, 1.0), |art| {
            self.leg(art, -1.0, acting.stride);
            self.leg(art, 1.0, -acting.stride);
            let head = placed((0.0, -284.0), acting.nod).pre_translate(0.0, -56.0);
            art.with(head, |art| art.paper(svg(self.haircut.0), self.hair, 0.6));
            self.trunk(art, acting.view);
            art.with(head, |art| self.head(art, acting));
            self.arm(art, -1.0, acting.arms[1]);
            self.arm(art, 1.0, acting.arms[0]);
        });
        if self.shows_name && acting.view != View::Back {
            let badge = Area::around((0.0, -222.0), 78.0, 30.0);
            art.card(badge, CANON.leaf, 0.2);
            art.aligned(
                &self.name,
                TextStyle::new(Font::Gothic).tracking(0.04),
                25.0,
                badge.grown(-5.0, -1.0),
                CANON.ink,
            );
        }
        art.crop(BODY);
    }

    fn leg(&self, art: &mut Art, side: f32, degrees: f32) {
        let (cloth, shape) = if self.wears_dress {
            (CANON.soft_ink, "M-12 0H12L8 126H-8z")
        } else {
            (CANON.blue.mix(CANON.ink, 0.6).lighter(0.08), "M-21 0H21L13 126H-13z")
        };
        art.with(placed((side * 23.0, -140.0), degrees), |art| {
            art.paper(svg(shape), cloth, 0.6);
            art.paper(svg("M-14 120H10Q34 124 36 140H-14z"), CANON.ink, 0.6);
        });
    }

    fn trunk(&self, art: &mut Art, view: View) {
        art.paper(svg("M-13-296h26v34h-26z"), self.skin.darker(0.1), 0.0);
        let coat = if self.wears_dress {
            "M-20-276H20L50-264L46-196L76-92Q0-78-76-92L-46-196L-50-264z"
        } else {
            "M-20-276H20L54-264L56-122Q0-114-56-122L-54-264z"
        };
        art.paper(svg(coat), self.coat, 0.8);
        if self.wears_dress {
            art.ink(svg("M-46-198H46L50-184H-50z"), self.coat.darker(0.3));
        }
        if view == View::Back {
            return;
        }
        art.paper(svg("M0-266L-15-280L-30-270L-16-248zM0-266L15-280L30-270L16-248z"), CANON.leaf, 0.15);
        if !self.wears_dress {
            for y in [-186.0, -156.0] {
                art.ink(disc((4.0, y), 4.5), ink_on(self.coat).with_alpha(0.75));
            }
        }
    }

    fn arm(&self, art: &mut Art, side: f32, raised: f32) {
        art.with(placed((side * 50.0, -254.0), -side * (9.0 + raised)), |art| {
            art.paper(disc((0.0, 112.0), 14.0), self.skin, 0.4);
            art.paper(svg("M-15 0a15 15 0 0 1 30 0L12 102H-12z"), self.coat.darker(0.16), 0.4);
            art.ink(disc(Vec2::ZERO, 4.6), CANON.gold);
        });
    }

    fn head(&self, art: &mut Art, acting: &Acting) {
        let is_back = acting.view == View::Back;
        art.counter(Vec2::ZERO, 57.0, if is_back { self.hair } else { self.skin }, 0.5);
        art.paper(svg(self.haircut.1), self.hair, 0.0);
        if !is_back {
            art.with(placed((if acting.view == View::Front { 0.0 } else { 11.0 }, 4.0), 0.0), |art| {
                self.face(art, acting)
            });
        }
    }

    fn face(&self, art: &mut Art, acting: &Acting) {
        let (inner_brow, outer_brow, smile) = match acting.mood {
            Mood::Calm => (-17.0, -17.5, 8.0),
            Mood::Glad => (-20.0, -19.0, 17.0),
            Mood::Serious => (-14.0, -14.0, 0.0),
            Mood::Sad => (-20.0, -13.0, -8.0),
            Mood::Angry => (-10.0, -19.0, -5.0),
            Mood::Amazed => (-24.0, -21.0, 0.0),
        };
        for side in [-1.0, 1.0] {
            let eye = vec2(side * 19.0, -2.0);
            art.ink(disc((side * 30.0, 18.0), 9.0), CANON.red.with_alpha(0.28));
            art.ink(shapes::ellipse(eye.x, eye.y, 5.0, if acting.blinks { 1.2 } else { 6.2 }), CANON.ink);
            art.line(shapes::polyline([(side * 12.0, inner_brow), (side * 26.0, outer_brow)]), self.hair, 3.2);
            if self.wears_glasses {
                art.line(disc(eye, 15.0), CANON.ink, 2.2);
            }
        }
        art.line(svg("M2 4L8 15L0 17"), self.skin.darker(0.35), 2.6);
        let (corner, throat) = (30.0 - smile * 0.3, CANON.red.darker(0.55));
        if acting.mood == Mood::Amazed {
            art.ink(shapes::ellipse(1.0, 32.0, 8.0, 8.0 + 3.0 * acting.mouth), throat);
        } else if acting.mouth > 0.15 {
            let drop = 6.0 + 13.0 * acting.mouth;
            art.ink(svg(&format!("M-11 {corner}q12 {} 24 0c-2 {drop} -22 {drop} -24 0z", smile * 0.4 - 2.0)), throat);
        } else {
            art.line(svg(&format!("M-11 {corner}q12 {smile} 24 0")), CANON.ink, 3.0);
        }
    }
}

/// Where a `PARTE_CUERPO` is, as fractions of a figure's box, for a figure that faces right.
pub fn body_part(part: Word) -> Vec2 {
    match part {
        "la cabeza" => vec2(0.5, -0.03),
        "el hombro" => vec2(0.95, 0.36),
        "el pecho" => vec2(0.5, 0.5),
        "la espalda" => vec2(0.0, 0.5),
        "el regazo" => vec2(0.5, 0.7),
        "los pies" => vec2(0.9, 0.94),
        _ => vec2(1.0, 0.66),
    }
}
