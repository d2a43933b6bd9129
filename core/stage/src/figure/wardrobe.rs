//! How a person looks. The same name always gives the same looks.

use crate::color::Rgb;
use crate::dice::Dice;

#[derive(Clone, Copy)]
pub struct Looks {
    pub skin: Rgb,
    pub iris: Rgb,
    pub hair: Rgb,
    pub haircut: Haircut,
    pub top: Rgb,
    pub pattern: Pattern,
    pub long_sleeves: bool,
    pub bottom: Rgb,
    pub legwear: Legwear,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Haircut {
    Quiff,
    Curls,
    Bob,
    Ponytail,
    Bun,
    Bunches,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Stripes,
    Band,
    Heart,
    Jacket,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Legwear {
    Trousers,
    Shorts,
    Skirt,
}

const SKINS: [u32; 6] = [0xffd9bd, 0xf7c6a0, 0xe8ad80, 0xcf9063, 0xb0744c, 0x936040];
const IRISES: [u32; 4] = [0x6b4226, 0x3f7f5f, 0x3e73b0, 0x4a3328];
const HAIRS: [u32; 6] = [0x3a2f3f, 0x5a3828, 0x8a4f2c, 0xc4552b, 0xe8b64c, 0x463030];
/// Tops, each with a bottom that suits it.
const OUTFITS: [[u32; 2]; 9] = [
    [0xffc53d, 0x3f5f9e],
    [0xf27fa5, 0x4a4f86],
    [0x36b39a, 0x414c6e],
    [0x9a7be0, 0x3d4666],
    [0xf58a3c, 0x3f6675],
    [0x7dbb4c, 0x6b5444],
    [0xd9475a, 0x45506b],
    [0x62b8ea, 0xb88a58],
    [0x4a6fd0, 0xd8b878],
];

impl Looks {
    /// The body is that of `person`. Playing a part of another `name`, they change their clothes.
    pub fn of(person: &str, name: &str) -> Self {
        let own = Self::known(person).unwrap_or_else(|| Self::rolled(person));
        if name == person {
            return own;
        }
        let Self { top, pattern, long_sleeves, bottom, .. } = Self::rolled(name);
        Self { top, pattern, long_sleeves, bottom, ..own }
    }

    /// The people that the guide names, and the one who plays when a file names nobody.
    fn known(person: &str) -> Option<Self> {
        let (skin, iris, hair, outfit, haircut, pattern, legwear) = match person {
            "sunny" => (2, 0, 2, 0, Haircut::Bunches, Pattern::Heart, Legwear::Shorts),
            "rose" => (0, 1, 3, 1, Haircut::Ponytail, Pattern::Stripes, Legwear::Trousers),
            "sam" => (4, 3, 0, 4, Haircut::Curls, Pattern::Jacket, Legwear::Trousers),
            "person" => (1, 0, 1, 2, Haircut::Quiff, Pattern::Band, Legwear::Trousers),
            _ => return None,
        };
        let [skin, iris, hair] = [SKINS[skin], IRISES[iris], HAIRS[hair]].map(Rgb::hex);
        let [top, bottom] = OUTFITS[outfit].map(Rgb::hex);
        Some(Self {
            skin,
            iris,
            hair,
            haircut,
            top,
            pattern,
            long_sleeves: pattern == Pattern::Jacket,
            bottom,
            legwear,
        })
    }

    fn rolled(name: &str) -> Self {
        use Haircut::{Bob, Bun, Curls, Ponytail, Quiff};
        let mut dice = Dice::named(name);
        let [top, bottom] = dice.pick(&OUTFITS).map(Rgb::hex);
        let pattern = dice.pick(&[Pattern::Stripes, Pattern::Band, Pattern::Heart, Pattern::Jacket]);
        let haircut = dice.pick(&[Quiff, Quiff, Curls, Curls, Bob, Ponytail, Bun]);
        let third = if matches!(haircut, Bob | Bun) { Legwear::Skirt } else { Legwear::Trousers };
        let [skin, iris, hair] = [dice.pick(&SKINS), dice.pick(&IRISES), dice.pick(&HAIRS)].map(Rgb::hex);
        Self {
            skin,
            iris,
            // Hair must stand out from the face.
            hair: if hair.0.distance(skin.0) < 0.3 { Rgb::hex(HAIRS[0]) } else { hair },
            haircut,
            top,
            pattern,
            long_sleeves: pattern == Pattern::Jacket || dice.roll() < 0.4,
            bottom,
            legwear: dice.pick(&[Legwear::Trousers, Legwear::Shorts, third]),
        }
    }
}
