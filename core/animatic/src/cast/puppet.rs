//! What a member of the cast looks like. It comes from who they are, so no take changes it.

use glam::{Vec2, vec2};
use retablo_canvas::Color;
use retablo_mesa::ir::random::seed;
use retablo_mesa::ir::{Piece, PieceKind, Script, Word};
use retablo_mesa::text::normalize;

use crate::canon::{CANON, named};
use crate::geometry::{Area, area};
use crate::material::Dice;

/// The box of a whole puppet at rest. It stands on its origin.
pub const BODY: Area = area(-92.0, -424.0, 184.0, 424.0);

/// Past this many members, haircuts are bound to repeat.
const DISTINCT_MEMBERS: usize = 16;

/// Common given names of women that do not end in `a`, and of men that do.
const WOMEN: &str = "amparo asuncion beatriz belen carmen charo concepcion consuelo dolores ester esther ines irene \
    isabel leonor lourdes luz madre maite mar mercedes mujer nieves paz pilar raquel remedios rocio rosario rut sol \
    soledad actriz";
const MEN: &str = "bautista borja cura guardia luca papa poeta policia";

#[derive(Clone, Debug, Hash)]
pub struct Puppet {
    pub(super) name: String,
    pub(super) coat: Color,
    pub(super) trousers: Color,
    pub(super) shoes: Color,
    pub(super) skin: Color,
    pub(super) hair: Color,
    pub(super) haircut: Haircut,
    pub(super) outfit: Outfit,
    pub(super) whiskers: Whiskers,
    /// Its width, as a percentage of the usual.
    pub(super) build: u8,
    pub(super) is_woman: bool,
    pub(super) wears_glasses: bool,
    /// Off in a close shot, where the badge would lie under the subtitles.
    pub shows_name: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Haircut {
    Bob,
    Bun,
    Curls,
    Ponytail,
    Quiff,
    Beret,
    Hat,
    Bald,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outfit {
    Dress,
    Spotted,
    Apron,
    Jacket,
    Stripes,
    Waistcoat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Whiskers {
    None,
    Moustache,
    Beard,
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
        let description = figure.drawing.as_ref().and_then(|drawing| drawing.description.as_deref());
        let coat = piece.colour.or(member.map(|member| member.colour)).map_or(CANON.blue, named);
        let mut puppet = Self::named(&figure.name, voice, coat);
        // Only those declared before it count, so that adding to the cast changes no one.
        let mut taken = Vec::new();
        for elder in script.cast.iter().take(figure.member.unwrap_or(0).min(DISTINCT_MEMBERS)) {
            taken.push(Self::named(&elder.name, elder.voice, coat).haircut_unlike(&taken));
        }
        puppet.haircut = puppet.haircut_unlike(&taken);
        puppet.resemble(&normalize(&format!("{} {}", figure.name, description.unwrap_or_default())));
        Some(puppet)
    }

    fn named(name: &str, voice: Option<Word>, coat: Color) -> Self {
        let plain = normalize(name);
        let is_listed = |list: &str| list.split(' ').any(|known| known == plain);
        let by_name = is_listed(WOMEN) || plain.ends_with('a') && !is_listed(MEN);
        let is_woman = voice.map_or(by_name, |voice| voice.replace('_', " ").starts_with("cita f"));
        let mut dice = Dice::new(seed(&plain));
        let outfits = if is_woman {
            [Outfit::Dress, Outfit::Spotted, Outfit::Apron, Outfit::Stripes]
        } else {
            [Outfit::Jacket, Outfit::Stripes, Outfit::Waistcoat, Outfit::Jacket]
        };
        let whiskers = dice.pick(&[Whiskers::None, Whiskers::None, Whiskers::Moustache, Whiskers::Beard]);
        Self {
            name: name.replace('_', " ").to_uppercase(),
            coat,
            trousers: Color::hex(dice.pick(&[0x2f3a56, 0x4b4038, 0x55595c, 0x34483f])),
            shoes: dice.pick(&[CANON.ink, Color::hex(0x6b3523), CANON.ink, CANON.red.darker(0.25)]),
            skin: Color::hex(dice.pick(&[0xf3cfae, 0xe8b68c, 0xd9a377, 0xb9815a])),
            hair: Color::hex(dice.pick(&[0x241d1b, 0x4a2e20, 0x9a4322, 0x33303a, 0x7a5230])),
            haircut: dice.pick(&haircuts(is_woman)),
            outfit: dice.pick(&outfits),
            whiskers: if is_woman { Whiskers::None } else { whiskers },
            build: dice.pick(&[90, 100, 100, 116]),
            is_woman,
            wears_glasses: dice.below(5) == 0,
            shows_name: true,
        }
    }

    /// Its own, unless that is taken and another is free.
    fn haircut_unlike(&self, taken: &[Haircut]) -> Haircut {
        let mut choices = std::iter::once(self.haircut).chain(haircuts(self.is_woman));
        choices.find(|haircut| !taken.contains(haircut)).unwrap_or(self.haircut)
    }

    /// Takes on what its name and its card's description say of it.
    fn resemble(&mut self, description: &str) {
        let mut before = "";
        for word in description.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()) {
            match word {
                _ if before == "sin" => {}
                "abuela" | "abuelo" | "anciana" | "anciano" | "canas" => self.hair = Color::hex(0xb9b6b0),
                "rubia" | "rubio" => self.hair = Color::hex(0xd4a23c),
                "pelirroja" | "pelirrojo" => self.hair = Color::hex(0xb5481f),
                "mono" => self.haircut = Haircut::Bun,
                "coleta" => self.haircut = Haircut::Ponytail,
                "rizos" => self.haircut = Haircut::Curls,
                "boina" | "gorra" => self.haircut = Haircut::Beret,
                "sombrero" => self.haircut = Haircut::Hat,
                "calvo" => self.haircut = Haircut::Bald,
                "gafas" => self.wears_glasses = true,
                "bigote" => self.whiskers = Whiskers::Moustache,
                "barba" => self.whiskers = Whiskers::Beard,
                "delantal" => self.outfit = Outfit::Apron,
                "chaleco" => self.outfit = Outfit::Waistcoat,
                "menuda" | "menudo" | "delgada" | "delgado" => self.build = 90,
                "gorda" | "gordo" | "corpulenta" | "corpulento" => self.build = 116,
                _ => {}
            }
            before = word;
        }
    }

    pub(super) fn girth(&self) -> f32 {
        f32::from(self.build) / 100.0
    }

    pub(super) fn wears_skirt(&self) -> bool {
        self.is_woman && matches!(self.outfit, Outfit::Dress | Outfit::Spotted | Outfit::Apron)
    }
}

fn haircuts(is_woman: bool) -> [Haircut; 4] {
    if is_woman {
        [Haircut::Bob, Haircut::Bun, Haircut::Ponytail, Haircut::Curls]
    } else {
        [Haircut::Quiff, Haircut::Hat, Haircut::Beret, Haircut::Bald]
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
