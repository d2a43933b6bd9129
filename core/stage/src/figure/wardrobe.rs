//! How a person looks. The same name always gives the same looks.

use crate::color::Rgb;
use crate::dice::Dice;

#[derive(Clone, Copy)]
pub struct Looks {
    pub skin: Rgb,
    pub iris: Rgb,
    pub hair: Rgb,
    pub haircut: Haircut,
    pub lashes: bool,
    pub extra: Option<Extra>,
    /// From slight at 0 to broad at 1.
    pub breadth: f32,
    pub clothes: Clothes,
}

#[derive(Clone, Copy)]
pub struct Clothes {
    pub top: Rgb,
    pub garment: Garment,
    pub long_sleeves: bool,
    pub bottom: Rgb,
    pub legwear: Legwear,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Haircut {
    Quiff,
    Crop,
    Curls,
    Cap,
    Bald,
    Bob,
    Long,
    Ponytail,
    Bun,
    Bunches,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extra {
    Freckles,
    Glasses,
    Beard,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Garment {
    Stripes,
    Band,
    Sun,
    Jacket,
    Hoodie,
    Dungarees,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Legwear {
    Trousers,
    Shorts,
    Skirt,
}

/// What a name suggests. Most suggest nothing, and get looks that suit anyone.
#[derive(Clone, Copy, PartialEq)]
enum Casting {
    Woman,
    Man,
    Anyone,
}

const WOMEN: &str = "mum mom mother mama girl woman lady queen princess aunt sister witch granny alice amy ann anne beth \
    carmen chloe claire emily eve grace isabel jane jill kate lily liz lucy mary mei molly ruth sally sarah sophie sue zoe";
const MEN: &str = "dad father papa boy man king prince uncle brother wizard grandpa grandad abuelo ben bill bob carlos \
    dan david diego george jack james jim joe john jose joshua juan ken leo luca luis mark max mike omar pablo paul pedro peter rob tom";
const ELDERS: &str = "grandma granny abuela grandpa grandad abuelo wizard";

const SKINS: [u32; 6] = [0xffd9bd, 0xf7c6a0, 0xe8ad80, 0xd49768, 0xb87c52, 0x9c6745];
const IRISES: [u32; 4] = [0x7a4a28, 0x3f8a62, 0x3e78bd, 0x5a3c2c];
/// From dark to fair.
const HAIRS: [u32; 6] = [0x40344a, 0x452e2e, 0x623d2a, 0x8a4f2c, 0xc4552b, 0xe8b64c];
const GREY: Rgb = Rgb::hex(0xdcdae3);
/// Tops, each with a bottom that suits it.
const OUTFITS: [[u32; 2]; 10] = [
    [0xffc53d, 0x4570b8],
    [0xf27fa5, 0x555b9c],
    [0x36b39a, 0x4a587f],
    [0x9a7be0, 0x475277],
    [0xf58a3c, 0x437384],
    [0x7dbb4c, 0x77604e],
    [0xc9455f, 0x505d7c],
    [0x7cc4ea, 0x8a6a55],
    [0x5470c4, 0x9aa3b5],
    [0xf3e3c3, 0x4f8564],
];

impl Looks {
    /// The body is that of `person`. Playing a part of another `name`, they change their clothes.
    pub fn of(person: &str, name: &str) -> Self {
        let own = Self::known(person).unwrap_or_else(|| Self::rolled(person));
        if name == person {
            return own;
        }
        Self { clothes: Clothes::rolled(name, Casting::of(person)), ..own }
    }

    /// The people that the guide names, and the one who plays when a file names nobody.
    fn known(person: &str) -> Option<Self> {
        use {Extra::*, Garment::*, Haircut::*, Legwear::*};
        let ([skin, iris, hair, outfit], haircut, extra, breadth, garment, legwear) = match person {
            "sunny" => ([2, 0, 3, 0], Bunches, None, 0.15, Dungarees, Shorts),
            "rose" => ([0, 1, 4, 1], Ponytail, Some(Freckles), 0.0, Stripes, Trousers),
            "sam" => ([4, 3, 0, 4], Curls, None, 0.8, Jacket, Trousers),
            "person" => ([1, 0, 2, 2], Quiff, None, 0.55, Band, Trousers),
            _ => return None,
        };
        let [skin, iris, hair] = [SKINS[skin], IRISES[iris], HAIRS[hair]].map(Rgb::hex);
        let [top, bottom] = OUTFITS[outfit].map(Rgb::hex);
        let clothes = Clothes { top, garment, long_sleeves: garment == Jacket, bottom, legwear };
        Some(Self { skin, iris, hair, haircut, lashes: matches!(haircut, Bunches | Ponytail), extra, breadth, clothes })
    }

    fn rolled(name: &str) -> Self {
        use Haircut::*;
        let (mut dice, casting) = (Dice::named(name), Casting::of(name));
        let (haircuts, extra, breadth): (&[Haircut], _, _) = match casting {
            Casting::Woman => (&[Bob, Long, Long, Ponytail, Bun, Curls], Extra::Freckles, 0.0),
            Casting::Man => (&[Quiff, Crop, Crop, Curls, Cap], Extra::Beard, 0.6),
            Casting::Anyone => (&[Quiff, Crop, Curls, Cap, Bob], Extra::Freckles, 0.25),
        };
        let skin = dice.pick(&SKINS);
        // Fair hair and eyes would not stand out from a darker face.
        let (hairs, irises) =
            if SKINS[..2].contains(&skin) { (&HAIRS[..], &IRISES[..]) } else { (&HAIRS[..2], &IRISES[..1]) };
        let looks = Self {
            skin: Rgb::hex(skin),
            iris: Rgb::hex(dice.pick(irises)),
            hair: Rgb::hex(dice.pick(hairs)),
            haircut: dice.pick(haircuts),
            lashes: casting == Casting::Woman,
            extra: dice.pick(&[Some(Extra::Glasses), None, None, None, None, None, Some(extra)]),
            breadth: breadth + 0.4 * dice.roll(),
            clothes: Clothes::rolled(name, casting),
        };
        match (is_among(name, ELDERS), casting) {
            (true, Casting::Man) => Self { hair: GREY, haircut: Bald, extra: Some(Extra::Beard), ..looks },
            (true, _) => Self { hair: GREY, haircut: Bun, extra: Some(Extra::Glasses), ..looks },
            (false, _) => looks,
        }
    }
}

impl Clothes {
    fn rolled(name: &str, casting: Casting) -> Self {
        use {Garment::*, Legwear::*};
        let mut dice = Dice::named(&format!("{name}'s clothes"));
        let [top, bottom] = dice.pick(&OUTFITS).map(Rgb::hex);
        let garment = dice.pick(&[Stripes, Band, Sun, Jacket, Hoodie, Dungarees]);
        let third = if casting == Casting::Woman { Skirt } else { Trousers };
        let legwear =
            if is_among(name, ELDERS) { third } else { dice.pick(&[Trousers, Trousers, Shorts, third, third]) };
        Self { top, garment, long_sleeves: matches!(garment, Jacket | Hoodie) || dice.roll() < 0.3, bottom, legwear }
    }
}

impl Casting {
    fn of(name: &str) -> Self {
        if is_among(name, MEN) {
            Self::Man
        } else if is_among(name, WOMEN) || name.ends_with('a') || name == "rose" {
            Self::Woman
        } else {
            Self::Anyone
        }
    }
}

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|other| other == name)
}
