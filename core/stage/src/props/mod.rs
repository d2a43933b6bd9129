//! What characters hold, sit on and ride.

mod belongings;
mod bicycle;
mod food;
mod seat;
mod thing;
mod tools;

use retablo_motion::sim::Character;

pub use self::thing::closure;
use crate::color::Rgb;
use crate::figure;
use crate::solid::{Model, Place};

const WOOD: Rgb = Rgb::hex(0xd09a5e);
const DARK_WOOD: Rgb = Rgb::hex(0x96613d);
const STEEL: Rgb = Rgb::hex(0xd3dce6);
const IRON: Rgb = Rgb::hex(0x565468);
const STONE: Rgb = Rgb::hex(0xa8a5ad);
const RED: Rgb = Rgb::hex(0xe0483f);
const GOLD: Rgb = Rgb::hex(0xffc53d);
const GREEN: Rgb = Rgb::hex(0x4fa857);
const BLUE: Rgb = Rgb::hex(0x4c86d6);

pub fn add(model: &mut Model, character: &Character) {
    let unit = figure::unit(character);
    for held in &character.things {
        thing::add(model, character, held, unit);
    }
    let first = model.solids.len();
    if let Some(sat_on) = &character.seat {
        seat::add(model, sat_on, unit);
    }
    if let Some(ridden) = &character.bicycle {
        bicycle::add(model, ridden);
    }
    for solid in &mut model.solids[first..] {
        solid.span = character.skeleton.pelvis.moved_by;
    }
}

/// A taper between two distances along the Z of `grip`.
fn along(model: &mut Model, grip: Place, [from, to]: [f32; 2], radii: [f32; 2], color: Rgb) {
    model.taper(grip.at(0.0, 0.0, from), grip.at(0.0, 0.0, to), radii, color);
}
