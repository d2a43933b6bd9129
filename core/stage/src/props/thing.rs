//! Things in the hand. A word that names none of these shapes is drawn as a parcel.

use std::rc::Rc;

use glam::Quat;
use retablo_motion::sim::Thing;

use super::{BLUE, DARK_WOOD, GOLD, GREEN, IRON, RED, STEEL, STONE, WOOD};
use crate::color::{Rgb, WHITE};
use crate::decal::{Decal, Region};
use crate::dice::Dice;
use crate::solid::{Model, Place};

/// Each shape is modelled from the grip, pointing along Z.
pub fn add(model: &mut Model, thing: &Thing, size: f32) {
    let grip = Place::new(thing.position, thing.rotation, size);
    match &*thing.name {
        "ball" | "baseball" | "football" | "basketball" => ball(model, grip),
        "bat" | "club" | "baton" => bat(model, grip),
        "sword" | "sabre" | "saber" | "blade" => sword(model, grip),
        "knife" | "dagger" => sword(model, grip.scaled(0.45)),
        "axe" | "ax" | "hatchet" => axe(model, grip),
        "hammer" | "mallet" => hammer(model, grip),
        "stick" | "staff" | "cane" | "pole" | "rod" | "branch" => stick(model, grip),
        "wand" => wand(model, grip),
        "umbrella" | "parasol" => umbrella(model, grip.scaled(1.35)),
        "flower" | "rose" | "daisy" => flower(model, grip),
        "cup" | "mug" | "glass" | "coffee" | "tea" => cup(model, grip),
        "book" | "notebook" | "diary" => book(model, grip),
        "stone" | "rock" | "pebble" => stone(model, grip),
        "apple" | "tomato" => apple(model, grip),
        "bone" => bone(model, grip),
        "sandwich" | "burger" | "bun" => sandwich(model, grip),
        name => parcel(model, grip, Dice::named(name).pick(&[RED, GREEN, BLUE, WOOD])),
    }
}

fn along(model: &mut Model, grip: Place, [from, to]: [f32; 2], radii: [f32; 2], color: Rgb) {
    model.taper(grip.at(0.0, 0.0, from), grip.at(0.0, 0.0, to), radii, color);
}

fn parcel(model: &mut Model, grip: Place, color: Rgb) {
    let ribbon = |across| [Region::stripes(across, 1.0, 0.024)];
    let ribbons = Decal::new(grip).with(GOLD, &ribbon([1.0, 0.0, 0.0])).with(GOLD, &ribbon([0.0, 1.0, 0.0]));
    model.block(grip.at(0.0, 0.0, 0.02), [0.06, 0.06, 0.075], color).painted(&Rc::from([ribbons]));
    for sign in [1.0, -1.0] {
        model.taper(grip.at(0.0, 0.0, 0.098), grip.at(0.0, sign * 0.032, 0.115), [0.008, 0.018], GOLD);
    }
}

fn ball(model: &mut Model, grip: Place) {
    let band = |width| [Region::stripes([0.6, 0.3, 1.0], 1.0, width)];
    let paint = Decal::new(grip).with(WHITE, &band(0.06)).with(BLUE, &band(0.026));
    model.ball(grip, 0.07, RED).painted(&Rc::from([paint]));
}

fn bat(model: &mut Model, grip: Place) {
    model.egg(grip.at(0.0, 0.0, -0.13), [0.028, 0.028, 0.014], DARK_WOOD);
    along(model, grip, [-0.12, 0.1], [0.017, 0.019], IRON);
    along(model, grip, [0.1, 0.58], [0.018, 0.042], WOOD);
}

fn sword(model: &mut Model, grip: Place) {
    along(model, grip, [-0.07, 0.07], [0.017; 2], DARK_WOOD);
    model.ball(grip.at(0.0, 0.0, -0.085), 0.025, GOLD);
    model.rod(grip.at(0.0, -0.08, 0.075), grip.at(0.0, 0.08, 0.075), 0.016, GOLD);
    let flat = [0.35, 1.0, 1.0];
    model.taper(grip.at(0.0, 0.0, 0.11), grip.at(0.0, 0.0, 0.68), [0.033, 0.029], STEEL).squashed(flat);
    model.taper(grip.at(0.0, 0.0, 0.68), grip.at(0.0, 0.0, 0.79), [0.029, 0.004], STEEL).squashed(flat);
}

fn axe(model: &mut Model, grip: Place) {
    along(model, grip, [-0.14, 0.54], [0.019, 0.017], WOOD);
    model.taper(grip.at(0.0, 0.03, 0.47), grip.at(0.0, -0.12, 0.47), [0.04, 0.088], STEEL).squashed([0.3, 0.35, 1.0]);
    model.block(grip.at(0.0, 0.008, 0.47), [0.022, 0.036, 0.04], IRON);
}

fn hammer(model: &mut Model, grip: Place) {
    along(model, grip, [-0.08, 0.3], [0.018, 0.015], WOOD);
    model.drum(grip.at(0.0, -0.065, 0.3), 0.13, [0.04; 2], IRON);
}

fn stick(model: &mut Model, grip: Place) {
    along(model, grip, [-0.2, 0.64], [0.019, 0.013], DARK_WOOD);
    model.taper(grip.at(0.0, 0.0, 0.38), grip.at(0.0, 0.07, 0.5), [0.013, 0.008], DARK_WOOD);
}

fn wand(model: &mut Model, grip: Place) {
    along(model, grip, [-0.06, 0.33], [0.011, 0.008], IRON);
    for ray in 0..5 {
        let middle = grip.at(0.0, 0.0, 0.35).pitched(72.0 * ray as f32);
        model.taper(middle, middle.at(0.0, 0.0, 0.062), [0.026, 0.004], GOLD).squashed([0.5, 1.0, 1.0]);
    }
}

fn umbrella(model: &mut Model, grip: Place) {
    along(model, grip, [-0.08, 0.06], [0.018; 2], DARK_WOOD);
    along(model, grip, [0.06, 0.84], [0.008; 2], IRON);
    for rib in 0..10 {
        let top = grip.at(0.0, 0.0, 0.76).rolled(36.0 * rib as f32).pitched(-22.0);
        let color = if rib % 2 == 0 { RED } else { WHITE };
        model.taper(top, top.at(0.0, 0.33, 0.0), [0.02, 0.115], color).squashed([1.0, 0.55, 0.25]);
    }
}

fn flower(model: &mut Model, grip: Place) {
    along(model, grip, [-0.07, 0.25], [0.007; 2], GREEN);
    model.egg(grip.at(0.0, 0.0, 0.12).pitched(-45.0).at(0.0, 0.0, 0.035), [0.018, 0.008, 0.035], GREEN);
    let bloom = grip.at(0.0, 0.0, 0.26).pitched(50.0);
    model.ball(bloom, 0.026, GOLD);
    for petal in 0..6 {
        model.egg(bloom.rolled(60.0 * petal as f32).at(0.0, 0.044, 0.0), [0.023, 0.03, 0.012], Rgb::hex(0xf58fb4));
    }
}

fn cup(model: &mut Model, grip: Place) {
    let base = grip.pitched(90.0).at(0.0, -0.035, 0.0);
    let drink = [Region::blob([0.0, 0.118, 0.0], [0.046, 0.014, 0.046])];
    model.drum(base, 0.11, [0.042, 0.054], WHITE).painted(&Rc::from([Decal::new(base).with(DARK_WOOD, &drink)]));
    model.drum(base.at(0.0, 0.06, 0.0), 0.02, [0.051, 0.053], BLUE);
}

fn book(model: &mut Model, grip: Place) {
    let middle = grip.at(0.0, -0.04, 0.05);
    let pages = [Region::stripes([1.0, 0.0, 0.0], 1.0, 0.026), Region::beyond([0.0, -1.0, 0.0], -0.072)];
    let title = [
        Region::oval([0.0, 0.0], [1.0, 0.05]),
        Region::beyond([0.0, 0.0, 1.0], 0.03),
        Region::beyond([0.0, 0.0, -1.0], -0.07),
    ];
    let paint = Decal::new(middle).with(GOLD, &title).with(WHITE, &pages);
    model.block(middle, [0.021, 0.08, 0.11], BLUE).painted(&Rc::from([paint]));
}

fn stone(model: &mut Model, grip: Place) {
    model.taper(grip.at(0.0, 0.0, -0.01), grip.at(0.005, -0.01, 0.04), [0.06, 0.042], STONE).squashed([0.9, 1.0, 0.9]);
}

fn apple(model: &mut Model, grip: Place) {
    model.egg(grip, [0.06, 0.06, 0.055], RED);
    along(model, grip, [0.05, 0.08], [0.005; 2], DARK_WOOD);
    model.egg(grip.at(0.0, 0.022, 0.07), [0.012, 0.022, 0.008], GREEN);
}

fn bone(model: &mut Model, grip: Place) {
    along(model, grip, [-0.1, 0.1], [0.019; 2], WHITE);
    for [y, z] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
        model.ball(grip.at(0.0, 0.019 * y, 0.11 * z), 0.026, WHITE);
    }
}

fn sandwich(model: &mut Model, grip: Place) {
    // It stays level, in the hand and on the floor.
    let middle = Place::new(grip.at(0.0, -0.03, 0.02).position, Quat::IDENTITY, grip.unit);
    model.egg(middle.at(0.0, -0.026, 0.0), [0.078, 0.024, 0.078], WOOD);
    model.egg(middle.at(0.0, -0.005, 0.0), [0.084, 0.016, 0.084], RED);
    model.egg(middle.at(0.0, 0.008, 0.0), [0.092, 0.014, 0.092], GREEN);
    model.egg(middle.at(0.0, 0.028, 0.0), [0.078, 0.034, 0.078], WOOD);
}
