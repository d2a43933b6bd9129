//! Things in the hand. A word that names none of these shapes is drawn as a parcel.

use std::rc::Rc;

use glam::Quat;
use retablo_motion::sim::Thing;

use super::{BLUE, DARK_WOOD, GOLD, GREEN, IRON, RED, STEEL, STONE, WOOD};
use crate::color::{Rgb, WHITE};
use crate::decal::{Decal, Region};
use crate::dice::Dice;
use crate::solid::{Model, Place};

/// A shape is modelled from the grip, pointing along Z.
struct Kind {
    names: &'static [&'static str],
    /// How far it reaches along Z.
    length: f32,
    add: fn(&mut Model, Place),
}

const KINDS: &[Kind] = &[
    Kind { names: &["ball", "baseball", "football", "basketball", "beachball"], length: 0.0, add: ball },
    Kind { names: &["bat", "club", "baton"], length: 0.62, add: bat },
    Kind { names: &["sword", "sabre", "saber", "blade"], length: 0.8, add: sword },
    Kind { names: &["knife", "dagger"], length: 0.34, add: |model, grip| sword(model, grip.scaled(0.45)) },
    Kind { names: &["axe", "ax", "hatchet"], length: 0.56, add: axe },
    Kind { names: &["hammer", "mallet"], length: 0.36, add: hammer },
    Kind { names: &["stick", "staff", "cane", "pole", "rod", "branch"], length: 0.65, add: stick },
    Kind { names: &["wand", "star"], length: 0.42, add: wand },
    Kind { names: &["umbrella", "parasol"], length: 0.85, add: umbrella },
    Kind { names: &["flower", "rose", "daisy"], length: 0.32, add: flower },
    Kind { names: &["cup", "mug", "glass", "coffee", "tea"], length: 0.0, add: cup },
    Kind { names: &["book", "notebook", "diary"], length: 0.16, add: book },
    Kind { names: &["stone", "rock", "pebble"], length: 0.0, add: stone },
    Kind { names: &["apple", "tomato"], length: 0.0, add: apple },
    Kind { names: &["bone"], length: 0.14, add: bone },
    Kind { names: &["sandwich", "burger", "bun"], length: 0.1, add: sandwich },
];

fn kind(name: &str) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.names.contains(&name))
}

/// How far `thing` reaches from the grip along its Z, at size 1.
pub fn reach(thing: &Thing) -> f32 {
    kind(&thing.name).map_or(0.0, |kind| kind.length)
}

pub fn add(model: &mut Model, thing: &Thing, size: f32) {
    let grip = Place::new(thing.position, thing.rotation, size);
    match kind(&thing.name) {
        Some(kind) => (kind.add)(model, grip),
        None => parcel(model, grip, Dice::named(&thing.name).pick(&[RED, GREEN, BLUE, WOOD])),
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
