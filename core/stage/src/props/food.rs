//! Things to eat and drink, each modelled about its middle with its top along Z.

use std::rc::Rc;

use super::{BLUE, DARK_WOOD, GOLD, GREEN, RED, STEEL, WOOD, along};
use crate::color::{INK, Rgb, WHITE};
use crate::decal::{Decal, Region};
use crate::solid::{Model, Place};

pub fn apple(model: &mut Model, grip: Place) {
    model.egg(grip, [0.06, 0.06, 0.055], RED);
    along(model, grip, [0.05, 0.08], [0.005; 2], DARK_WOOD);
    model.egg(grip.at(0.0, 0.022, 0.07), [0.012, 0.022, 0.008], GREEN);
}

pub fn cup(model: &mut Model, middle: Place) {
    let base = middle.pitched(90.0).at(0.0, -0.045, 0.0);
    let paint = Decal::new(base.at(0.0, 0.095, 0.0))
        .with(BLUE, &[Region::stripes([0.0, 1.0, 0.0], 1.0, 0.022)])
        .with(DARK_WOOD, &[Region::blob([0.0, 0.043, 0.0], [0.046, 0.014, 0.046])]);
    model.drum(base, 0.13, [0.04, 0.054], WHITE).painted(&Rc::from([paint]));
}

pub fn bottle(model: &mut Model, middle: Place) {
    let label = Decal::new(middle).with(WHITE, &[Region::stripes([0.0, 0.0, 1.0], 1.0, 0.07)]);
    model.drum(middle.pitched(90.0).at(0.0, -0.08, 0.0), 0.16, [0.04; 2], GREEN).painted(&Rc::from([label]));
    along(model, middle, [0.08, 0.19], [0.038, 0.014], GREEN);
    model.ball(middle.at(0.0, 0.0, 0.2), 0.018, GOLD);
}

pub fn sandwich(model: &mut Model, middle: Place) {
    // It stays level, in the hand and on the floor.
    let middle = middle.upright();
    model.egg(middle.at(0.0, -0.026, 0.0), [0.078, 0.024, 0.078], WOOD);
    model.egg(middle.at(0.0, -0.005, 0.0), [0.084, 0.016, 0.084], RED);
    model.egg(middle.at(0.0, 0.008, 0.0), [0.092, 0.014, 0.092], GREEN);
    model.egg(middle.at(0.0, 0.028, 0.0), [0.078, 0.034, 0.078], WOOD);
}

pub fn ice_cream(model: &mut Model, middle: Place) {
    model.drum(middle.pitched(90.0).at(0.0, -0.08, 0.0), 0.17, [0.006, 0.042], WOOD);
    model.ball(middle.at(0.0, 0.0, 0.12), 0.047, Rgb::hex(0xf8a9c4));
    model.ball(middle.at(0.0, 0.0, 0.175), 0.039, WHITE);
}

pub fn banana(model: &mut Model, middle: Place) {
    let bend = middle.at(0.0, 0.0, 0.06);
    model.taper(middle.at(0.0, -0.012, -0.07), bend, [0.016, 0.025], GOLD);
    model.taper(bend, middle.at(0.0, -0.055, 0.16), [0.025, 0.01], GOLD);
    model.ball(middle.at(0.0, -0.06, 0.168), 0.009, DARK_WOOD);
}

pub fn fish(model: &mut Model, tail: Place) {
    let body = tail.at(0.0, 0.0, 0.17);
    let paint = Decal::new(body)
        .with(STEEL, &[Region::beyond([0.0, -1.0, 0.0], 0.008)])
        .with(INK, &[Region::blob([0.0, 0.014, 0.1], [1.0, 0.011, 0.011])]);
    model.egg(body, [0.03, 0.062, 0.16], BLUE).painted(&Rc::from([paint]));
    for sign in [1.0, -1.0] {
        model.taper(tail, tail.at(0.0, sign * 0.05, -0.1), [0.018, 0.026], BLUE).squashed([0.3, 1.0, 1.0]);
    }
}
