//! Things with a handle, each modelled from the grip and pointing along Z.

use std::rc::Rc;

use super::{BLUE, DARK_WOOD, GOLD, GREEN, IRON, RED, STEEL, WOOD, along};
use crate::color::{Rgb, WHITE};
use crate::decal::{Decal, Region};
use crate::solid::{Model, Place};

pub fn bat(model: &mut Model, grip: Place) {
    model.egg(grip.at(0.0, 0.0, -0.13), [0.028, 0.028, 0.014], DARK_WOOD);
    along(model, grip, [-0.12, 0.1], [0.017, 0.019], IRON);
    along(model, grip, [0.1, 0.58], [0.018, 0.042], WOOD);
}

pub fn sword(model: &mut Model, grip: Place) {
    along(model, grip, [-0.07, 0.07], [0.017; 2], DARK_WOOD);
    model.ball(grip.at(0.0, 0.0, -0.085), 0.025, GOLD);
    model.rod(grip.at(0.0, -0.08, 0.075), grip.at(0.0, 0.08, 0.075), 0.016, GOLD);
    let flat = [0.35, 1.0, 1.0];
    model.taper(grip.at(0.0, 0.0, 0.11), grip.at(0.0, 0.0, 0.68), [0.033, 0.029], STEEL).squashed(flat);
    model.taper(grip.at(0.0, 0.0, 0.68), grip.at(0.0, 0.0, 0.79), [0.029, 0.004], STEEL).squashed(flat);
}

pub fn axe(model: &mut Model, grip: Place) {
    along(model, grip, [-0.14, 0.54], [0.019, 0.017], WOOD);
    model.taper(grip.at(0.0, 0.03, 0.47), grip.at(0.0, -0.12, 0.47), [0.04, 0.088], STEEL).squashed([0.3, 0.35, 1.0]);
    model.block(grip.at(0.0, 0.008, 0.47), [0.022, 0.036, 0.04], IRON);
}

pub fn hammer(model: &mut Model, grip: Place) {
    along(model, grip, [-0.08, 0.3], [0.018, 0.015], WOOD);
    model.drum(grip.at(0.0, -0.065, 0.3), 0.13, [0.04; 2], IRON);
}

pub fn stick(model: &mut Model, grip: Place) {
    along(model, grip, [-0.2, 0.64], [0.019, 0.013], DARK_WOOD);
    model.taper(grip.at(0.0, 0.0, 0.38), grip.at(0.0, 0.07, 0.5), [0.013, 0.008], DARK_WOOD);
}

pub fn wand(model: &mut Model, grip: Place) {
    along(model, grip, [-0.06, 0.33], [0.011, 0.008], IRON);
    for ray in 0..5 {
        let middle = grip.at(0.0, 0.0, 0.35).pitched(72.0 * ray as f32);
        model.taper(middle, middle.at(0.0, 0.0, 0.062), [0.026, 0.004], GOLD).squashed([0.5, 1.0, 1.0]);
    }
}

pub fn flower(model: &mut Model, grip: Place) {
    along(model, grip, [-0.07, 0.25], [0.007; 2], GREEN);
    model.egg(grip.at(0.0, 0.0, 0.12).pitched(-45.0).at(0.0, 0.0, 0.035), [0.018, 0.008, 0.035], GREEN);
    let bloom = grip.at(0.0, 0.0, 0.26).pitched(50.0);
    model.ball(bloom, 0.026, GOLD);
    for petal in 0..6 {
        model.egg(bloom.rolled(60.0 * petal as f32).at(0.0, 0.044, 0.0), [0.023, 0.03, 0.012], Rgb::hex(0xf58fb4));
    }
}

pub fn bone(model: &mut Model, grip: Place) {
    along(model, grip, [-0.1, 0.1], [0.019; 2], WHITE);
    for [y, z] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
        model.ball(grip.at(0.0, 0.019 * y, 0.11 * z), 0.026, WHITE);
    }
}

pub fn knife(model: &mut Model, grip: Place) {
    along(model, grip, [-0.06, 0.06], [0.017; 2], DARK_WOOD);
    model.taper(grip.at(0.0, -0.008, 0.09), grip.at(0.0, 0.008, 0.26), [0.03, 0.006], STEEL).squashed([0.25, 1.0, 1.0]);
}

pub fn spear(model: &mut Model, grip: Place) {
    along(model, grip, [-0.6, 0.8], [0.015; 2], WOOD);
    model.taper(grip.at(0.0, 0.0, 0.83), grip.at(0.0, 0.0, 1.0), [0.042, 0.003], STEEL).squashed([0.4, 1.0, 1.0]);
}

pub fn umbrella(model: &mut Model, grip: Place) {
    along(model, grip, [-0.09, 0.07], [0.019; 2], DARK_WOOD);
    along(model, grip, [0.07, 1.08], [0.008; 2], IRON);
    for rib in 0..10 {
        let top = grip.at(0.0, 0.0, 1.0).rolled(36.0 * rib as f32).pitched(-14.0);
        let (bend, color) = (top.at(0.0, 0.27, 0.0).pitched(-30.0), if rib % 2 == 0 { RED } else { WHITE });
        model.taper(top, bend, [0.02, 0.1], color).squashed([1.0, 0.3, 0.2]);
        model.taper(bend, bend.at(0.0, 0.2, 0.0), [0.1, 0.145], color).squashed([1.0, 0.3, 0.2]);
    }
}

pub fn racket(model: &mut Model, grip: Place) {
    along(model, grip, [-0.08, 0.08], [0.018; 2], IRON);
    along(model, grip, [0.08, 0.26], [0.012; 2], BLUE);
    let face = grip.at(0.0, 0.0, 0.4);
    let strung = Region::blob([0.0; 3], [9.0, 0.108, 0.143]);
    let strings = |across| [strung, Region::stripes(across, 0.03, 0.005)];
    let paint = Decal::new(face)
        .with(WHITE, &[strung])
        .with(IRON, &strings([0.0, 1.0, 0.0]))
        .with(IRON, &strings([0.0, 0.0, 1.0]));
    model.egg(face, [0.014, 0.125, 0.16], BLUE).painted(&Rc::from([paint]));
}

pub fn broom(model: &mut Model, grip: Place) {
    along(model, grip, [-0.3, 0.62], [0.015; 2], DARK_WOOD);
    let head = grip.at(0.0, 0.0, 0.62);
    let straws = Decal::new(head).with(WOOD, &[Region::stripes([0.0, 1.0, 0.0], 0.03, 0.007)]);
    let straws = straws.with(RED, &[Region::stripes([0.0, 0.0, 1.0], 1.0, 0.07)]);
    model
        .taper(head, head.at(0.0, 0.0, 0.26), [0.045, 0.12], GOLD)
        .squashed([0.45, 1.0, 0.2])
        .painted(&Rc::from([straws]));
}

pub fn spade(model: &mut Model, grip: Place) {
    along(model, grip, [-0.2, 0.55], [0.017; 2], WOOD);
    model.rod(grip.at(0.0, -0.05, -0.2), grip.at(0.0, 0.05, -0.2), 0.017, DARK_WOOD);
    model.taper(grip.at(0.0, 0.0, 0.58), grip.at(0.0, 0.0, 0.74), [0.1, 0.075], STEEL).squashed([0.15, 1.0, 0.7]);
}

pub fn spoon(model: &mut Model, grip: Place) {
    along(model, grip, [-0.06, 0.14], [0.01, 0.007], STEEL);
    model.egg(grip.at(0.0, 0.0, 0.18), [0.01, 0.032, 0.046], STEEL);
}

pub fn pan(model: &mut Model, grip: Place) {
    along(model, grip, [-0.07, 0.15], [0.017, 0.013], DARK_WOOD);
    let base = grip.at(0.015, 0.0, 0.28).rolled(90.0);
    model.drum(base, 0.025, [0.115, 0.135], IRON);
}

pub fn pencil(model: &mut Model, grip: Place) {
    along(model, grip, [-0.07, 0.11], [0.01; 2], GOLD);
    along(model, grip, [0.11, 0.15], [0.01, 0.002], IRON);
}

pub fn microphone(model: &mut Model, grip: Place) {
    along(model, grip, [-0.08, 0.09], [0.014, 0.021], IRON);
    model.ball(grip.at(0.0, 0.0, 0.125), 0.04, STEEL);
}

pub fn torch(model: &mut Model, grip: Place) {
    along(model, grip, [-0.1, 0.24], [0.015, 0.028], DARK_WOOD);
    let wick = grip.at(0.0, 0.0, 0.3).upright();
    let heart = Decal::new(wick).with(GOLD, &[Region::beyond([0.0, -1.0, 0.0], -0.02)]);
    model.taper(wick, wick.at(0.0, 0.15, 0.0), [0.055, 0.004], Rgb::hex(0xff8a33)).painted(&Rc::from([heart]));
}

pub fn flag(model: &mut Model, grip: Place) {
    along(model, grip, [-0.15, 0.78], [0.011; 2], WOOD);
    model.ball(grip.at(0.0, 0.0, 0.79), 0.022, GOLD);
    model.taper(grip.at(0.0, -0.015, 0.64), grip.at(0.0, -0.42, 0.62), [0.12, 0.01], RED).squashed([0.08, 0.1, 1.0]);
}

pub fn key(model: &mut Model, grip: Place) {
    model.egg(grip.at(0.0, 0.0, 0.065), [0.008, 0.032, 0.032], GOLD);
    along(model, grip, [0.09, 0.19], [0.008; 2], GOLD);
    model.block(grip.at(0.0, -0.02, 0.17), [0.005, 0.016, 0.016], GOLD);
}

pub fn guitar(model: &mut Model, grip: Place) {
    model.block(grip.at(0.0, 0.0, -0.05), [0.012, 0.022, 0.2], DARK_WOOD);
    model.block(grip.at(0.0, 0.0, 0.19), [0.013, 0.034, 0.05], IRON);
    let hole = grip.at(0.0, 0.0, -0.38);
    let paint = Decal::new(hole).with(IRON, &[Region::blob([0.0; 3], [1.0, 0.045, 0.045])]);
    let paint: Rc<[Decal]> = Rc::new([paint.with(DARK_WOOD, &[Region::blob([0.0, 0.0, -0.17], [1.0, 0.06, 0.013])])]);
    for (z, radius) in [(0.03, 0.12), (-0.14, 0.16)] {
        model.drum(hole.at(0.02, 0.0, z).rolled(90.0), 0.04, [radius; 2], WOOD).painted(&paint);
    }
}
