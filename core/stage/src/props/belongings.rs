//! Things with no handle, each modelled about its middle, and things that hang or float from the hand.

use std::rc::Rc;

use super::{BLUE, DARK_WOOD, GOLD, IRON, RED, STEEL, STONE, WOOD};
use crate::color::{Rgb, WHITE};
use crate::decal::{Decal, Region};
use crate::solid::{Model, Place};

pub fn parcel(model: &mut Model, grip: Place, color: Rgb) {
    let ribbon = |across| [Region::stripes(across, 1.0, 0.024)];
    let ribbons = Decal::new(grip).with(GOLD, &ribbon([1.0, 0.0, 0.0])).with(GOLD, &ribbon([0.0, 1.0, 0.0]));
    model.block(grip.at(0.0, 0.0, 0.02), [0.06, 0.06, 0.075], color).painted(&Rc::from([ribbons]));
    for sign in [1.0, -1.0] {
        model.taper(grip.at(0.0, 0.0, 0.098), grip.at(0.0, sign * 0.032, 0.115), [0.008, 0.018], GOLD);
    }
}

pub fn ball(model: &mut Model, grip: Place) {
    let band = |width| [Region::stripes([0.6, 0.3, 1.0], 1.0, width)];
    let paint = Decal::new(grip).with(WHITE, &band(0.06)).with(BLUE, &band(0.026));
    model.ball(grip, 0.075, RED).painted(&Rc::from([paint]));
}

pub fn book(model: &mut Model, grip: Place) {
    let middle = grip.at(0.0, -0.06, 0.04);
    let pages = [Region::stripes([1.0, 0.0, 0.0], 1.0, 0.026), Region::beyond([0.0, -1.0, 0.0], -0.072)];
    let title = [
        Region::oval([0.0, 0.0], [1.0, 0.05]),
        Region::beyond([0.0, 0.0, 1.0], 0.03),
        Region::beyond([0.0, 0.0, -1.0], -0.07),
    ];
    let paint = Decal::new(middle).with(GOLD, &title).with(WHITE, &pages);
    model.block(middle, [0.021, 0.08, 0.11], BLUE).painted(&Rc::from([paint]));
}

pub fn stone(model: &mut Model, grip: Place) {
    model.taper(grip.at(0.0, 0.0, -0.01), grip.at(0.005, -0.01, 0.04), [0.06, 0.042], STONE).squashed([0.9, 1.0, 0.9]);
}

pub fn basketball(model: &mut Model, middle: Place) {
    let seams = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
        .into_iter()
        .fold(Decal::new(middle), |seams, across| seams.with(IRON, &[Region::stripes(across, 1.0, 0.009)]));
    model.ball(middle, 0.12, Rgb::hex(0xee8434)).painted(&Rc::from([seams]));
}

pub fn football(model: &mut Model, middle: Place) {
    // A patch at each corner of an icosahedron.
    let corners = [[0.058, 0.094], [-0.058, 0.094], [0.058, -0.094], [-0.058, -0.094]];
    let corners = corners.into_iter().flat_map(|[a, b]| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]]);
    let patches = corners.fold(Decal::new(middle), |patches, at| patches.with(IRON, &[Region::blob(at, [0.034; 3])]));
    model.ball(middle, 0.11, WHITE).painted(&Rc::from([patches]));
}

pub fn snowball(model: &mut Model, middle: Place) {
    model.ball(middle, 0.06, WHITE);
}

pub fn phone(model: &mut Model, grip: Place) {
    let middle = grip.at(0.0, -0.02, 0.08);
    let within = |across, width| Region::stripes(across, 1.0, width);
    let screen = [within([0.0, 1.0, 0.0], 0.068), within([0.0, 0.0, 1.0], 0.145)];
    let paint = Decal::new(middle).with(Rgb::hex(0x9fe0f5), &screen);
    model.block(middle, [0.006, 0.043, 0.088], IRON).painted(&Rc::from([paint]));
}

pub fn paper(model: &mut Model, grip: Place) {
    let middle = grip.at(0.0, -0.085, 0.07);
    let within = |across, width| Region::stripes(across, 1.0, width);
    let lines =
        [Region::stripes([0.0, 0.0, 1.0], 0.03, 0.007), within([0.0, 1.0, 0.0], 0.14), within([0.0, 0.0, 1.0], 0.2)];
    model.block(middle, [0.003, 0.095, 0.13], WHITE).painted(&Rc::from([Decal::new(middle).with(STONE, &lines)]));
}

pub fn shield(model: &mut Model, grip: Place) {
    let disc = |radius: f32| [Region::blob([0.0; 3], [1.0, radius, radius])];
    let paint = Decal::new(grip).with(RED, &disc(0.225)).with(GOLD, &disc(0.06));
    model.egg(grip, [0.03, 0.26, 0.26], STEEL).painted(&Rc::from([paint]));
}

pub fn balloon(model: &mut Model, grip: Place) {
    let knot = grip.upright().at(0.0, 0.75, 0.1);
    model.rod(grip, knot, 0.003, IRON).unlined();
    let shine = Decal::new(knot).with(RED.mix(WHITE, 0.3), &[Region::beyond([0.0, 1.0, 0.0], 0.33)]);
    model.taper(knot.at(0.0, 0.04, 0.0), knot.at(0.0, 0.22, 0.0), [0.04, 0.15], RED).painted(&Rc::from([shine]));
}

pub fn bag(model: &mut Model, grip: Place) {
    let top = hang(model, grip, DARK_WOOD);
    let straps = Decal::new(top.at(0.0, 0.0, 0.11)).with(DARK_WOOD, &[Region::stripes([0.0, 0.0, 1.0], 0.22, 0.026)]);
    model.block(top.at(0.0, -0.14, 0.0), [0.05, 0.14, 0.2], WOOD).painted(&Rc::from([straps]));
}

pub fn bucket(model: &mut Model, grip: Place) {
    let top = hang(model, grip, IRON);
    let inside = Decal::new(top).with(IRON, &[Region::blob([0.0, 0.012, 0.0], [0.095, 0.02, 0.095])]);
    model.drum(top.at(0.0, -0.19, 0.0), 0.19, [0.08, 0.105], BLUE).painted(&Rc::from([inside]));
}

pub fn lantern(model: &mut Model, grip: Place) {
    let top = hang(model, grip, IRON);
    model.drum(top.at(0.0, -0.03, 0.0), 0.03, [0.085, 0.06], IRON);
    model.drum(top.at(0.0, -0.17, 0.0), 0.14, [0.055, 0.068], Rgb::hex(0xffe58a));
    model.drum(top.at(0.0, -0.19, 0.0), 0.015, [0.07; 2], IRON);
}

/// Adds a handle, and returns the place that hangs from it.
fn hang(model: &mut Model, grip: Place, color: Rgb) -> Place {
    let top = grip.upright().at(0.0, -0.09, 0.0);
    for sign in [1.0, -1.0] {
        model.rod(grip, top.at(0.0, 0.0, sign * 0.065), 0.008, color);
    }
    top
}
