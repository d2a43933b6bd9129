//! The coats of the animals. The same name always gives the same coat.

use retablo_motion::sim::Species;

use super::Actor;
use crate::color::Rgb;
use crate::dice::Dice;

#[derive(Clone, Copy)]
pub struct Coat {
    pub main: Rgb,
    /// The belly, the muzzle and the socks.
    pub pale: Rgb,
    /// Ears, stripes or a mane.
    pub dark: Rgb,
}

const DOGS: [[u32; 3]; 4] = [
    [0xdd9f56, 0xfff3dd, 0x8a5330],
    [0xb06f42, 0xfbebd3, 0x5c3a2c],
    [0xf3ead9, 0xfffdf7, 0x9a6038],
    [0x9499a8, 0xf7f4ee, 0x555869],
];
const CATS: [[u32; 3]; 4] = [
    [0x9ba1b5, 0xfbf8f2, 0x646a83],
    [0xf3a24e, 0xfff3dd, 0xcc6a2a],
    [0x686279, 0xfbf8f2, 0x474255],
    [0xe9d7b9, 0xfffdf7, 0xa98562],
];
const HORSES: [[u32; 3]; 4] = [
    [0xc47a45, 0xfff3dd, 0x4a3030],
    [0xe3b268, 0xfffdf7, 0xfbeccb],
    [0xdcdce4, 0xfffdf7, 0x77768a],
    [0x7d5240, 0xfbebd3, 0x352a33],
];
const FOXES: [[u32; 3]; 2] = [[0xf07f2e, 0xfff5e4, 0x54383c], [0xdc6230, 0xfff0dc, 0x48333c]];

impl Coat {
    /// An animal with no name of its own has the first coat of its kind.
    pub(super) fn of(actor: &Actor) -> Self {
        let coats: &[[u32; 3]] = match actor.character.species {
            Species::Cat => &CATS,
            Species::Horse => &HORSES,
            Species::Fox => &FOXES,
            _ => &DOGS,
        };
        let name = actor.name();
        let coat = if *name == *actor.character.model { coats[0] } else { Dice::named(name).pick(coats) };
        let [main, pale, dark] = coat.map(Rgb::hex);
        Self { main, pale, dark }
    }
}
