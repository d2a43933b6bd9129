//! What characters hold, sit on and ride.

mod bicycle;
mod seat;
mod thing;

use retablo_motion::sim::Character;

use crate::color::Rgb;
use crate::solid::Model;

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
    for held in &character.things {
        thing::add(model, held, character.size);
    }
    if let Some(sat_on) = &character.seat {
        seat::add(model, sat_on, crate::figure::stature(character) / 1.85);
    }
    if let Some(ridden) = &character.bicycle {
        bicycle::add(model, ridden);
    }
}
