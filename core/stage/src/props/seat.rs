//! Seats. A word that names none of these shapes is drawn as a crate.

use std::rc::Rc;

use retablo_motion::sim::Seat;

use super::{BLUE, DARK_WOOD, GOLD, IRON, RED, STONE, WOOD};
use crate::color::{Rgb, WHITE};
use crate::decal::{Decal, Region};
use crate::solid::{Model, Place};

const CORNERS: [[f32; 2]; 4] = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];

/// `unit` is the sitter's size against a person's.
pub fn add(model: &mut Model, seat: &Seat, unit: f32) {
    let top = Place::new(seat.top, seat.facing, unit);
    let height = (seat.top.y / unit).max(0.02);
    match &*seat.name {
        "chair" | "seat" => chair(model, top, height, 0.22),
        "throne" => throne(model, top, height),
        "bed" => bed(model, top, height),
        "table" | "desk" => table(model, top, height),
        "bench" | "pew" => chair(model, top, height, 0.62),
        "stool" => stool(model, top, height),
        "sofa" | "couch" => sofa(model, top, height, 0.62),
        "armchair" => sofa(model, top, height, 0.28),
        "rock" | "stone" | "boulder" => {
            let base = top.at(0.0, -0.75 * height, -0.04);
            model.taper(base, top.at(0.0, -0.25 * height, 0.0), [0.33, 0.26], STONE).squashed([1.0, 0.9 * height, 0.9]);
        }
        "log" | "trunk" => {
            let middle = top.at(0.0, -height / 2.0, -0.03);
            let cut = |sign: f32| [Region::beyond([sign, 0.0, 0.0], 0.615)];
            let ends = Decal::new(middle).with(WOOD, &cut(1.0)).with(WOOD, &cut(-1.0));
            model
                .rod(middle.at(-0.6, 0.0, 0.0), middle.at(0.6, 0.0, 0.0), 1.0, DARK_WOOD)
                .squashed([0.035, height / 2.0, 0.22])
                .painted(&Rc::from([ends]));
        }
        "barrel" | "keg" | "drum" => {
            let hoops = [Region::stripes([0.0, 1.0, 0.0], 0.56 * height, 0.035)];
            let hoops: Rc<[Decal]> = Rc::new([Decal::new(top.at(0.0, -0.22 * height, 0.0)).with(IRON, &hoops)]);
            for end in [-0.033, 0.033 - height] {
                let belly = top.at(0.0, -height / 2.0, -0.03);
                model
                    .taper(belly, top.at(0.0, end, -0.03), [0.245, 0.205], WOOD)
                    .squashed([1.0, 0.16, 1.0])
                    .painted(&hoops);
            }
        }
        "cushion" | "pillow" | "pouf" | "beanbag" | "ball" => {
            model.egg(top.at(0.0, -height / 2.0, -0.04), [0.3, height / 2.0, 0.28], BLUE);
        }
        "wall" | "step" | "ledge" | "kerb" | "curb" => {
            let courses = [Region::stripes([0.0, 1.0, 0.0], 0.13, 0.01)];
            let courses = Decal::new(top.at(0.0, -0.07, 0.0)).with(STONE.shaded(1.2), &courses);
            model.block(top.at(0.0, -height / 2.0, 0.0), [0.7, height / 2.0, 0.2], STONE).painted(&Rc::from([courses]));
        }
        "stump" => {
            let rings = Decal::new(top).with(WOOD, &[Region::blob([0.0; 3], [0.21, 0.03, 0.21])]);
            model
                .drum(top.at(0.0, 0.02 - height, 0.0), (height - 0.055).max(0.0), [0.26, 0.23], DARK_WOOD)
                .painted(&Rc::from([rings]));
        }
        "floor" | "ground" => {}
        _ => {
            let planks =
                Decal::new(top.at(0.0, -0.06, 0.0)).with(DARK_WOOD, &[Region::stripes([0.0, 1.0, 0.0], 0.12, 0.012)]);
            model.block(top.at(0.0, -height / 2.0, 0.0), [0.25, height / 2.0, 0.21], WOOD).painted(&Rc::from([planks]));
        }
    }
}

fn chair(model: &mut Model, top: Place, height: f32, half_width: f32) {
    model.block(top.at(0.0, -0.018, 0.0), [half_width, 0.018, 0.21], WOOD);
    for [x, z] in CORNERS {
        let (x, rise) = (x * (half_width - 0.03), if z < 0.0 { 0.47 } else { -0.04 });
        model.rod(top.at(x, 0.02 - height, z * 0.19), top.at(x, rise, z * 0.19), 0.021, DARK_WOOD);
    }
    for rise in [0.22, 0.39] {
        model.block(top.at(0.0, rise, -0.175), [half_width, 0.048, 0.011], WOOD);
    }
}

fn throne(model: &mut Model, top: Place, height: f32) {
    model.block(top.at(0.0, -height / 2.0 - 0.02, -0.02), [0.29, (height / 2.0 - 0.02).max(0.005), 0.23], GOLD);
    model.block(top.at(0.0, -0.02, 0.0), [0.24, 0.02, 0.21], RED);
    let back = top.at(0.0, 0.45, -0.22);
    let velvet =
        Decal::new(back).with(RED, &[Region::oval([0.0, -0.15], [0.23, 0.58]), Region::beyond([0.0, 0.0, 1.0], 0.0)]);
    model.block(back, [0.29, 0.49, 0.03], GOLD).painted(&Rc::from([velvet]));
    for sign in [-1.0, 1.0] {
        model.block(top.at(sign * 0.3, 0.05, -0.02), [0.025, 0.1, 0.21], GOLD);
        model.ball(back.at(sign * 0.26, 0.53, 0.0), 0.05, GOLD);
    }
}

/// The sitter is on its long side.
fn bed(model: &mut Model, top: Place, height: f32) {
    let middle = top.at(0.0, 0.0, -0.26);
    let blanket = Decal::new(middle).with(BLUE, &[Region::beyond([-1.0, 0.0, 0.0], -0.45)]);
    let depth = (0.3 * height).min(0.12);
    model.block(middle.at(0.0, -depth, 0.0), [0.95, depth, 0.46], WHITE).painted(&Rc::from([blanket]));
    model.egg(middle.at(0.72, 0.04, 0.0), [0.19, 0.07, 0.3], WHITE);
    for (x, rise) in [(0.97, 0.38), (-0.97, 0.1)] {
        model.block(middle.at(x, (rise - height) / 2.0, 0.0), [0.025, (rise + height) / 2.0, 0.48], DARK_WOOD);
    }
}

fn table(model: &mut Model, top: Place, height: f32) {
    let middle = top.at(0.0, -0.02, -0.14);
    model.block(middle, [0.55, 0.02, 0.34], WOOD);
    for [x, z] in CORNERS {
        model.rod(
            middle.at(x * 0.49, -0.03, z * 0.28),
            middle.at(x * 0.49, 0.045 - height, z * 0.28),
            0.025,
            DARK_WOOD,
        );
    }
}

fn stool(model: &mut Model, top: Place, height: f32) {
    model.drum(top.at(0.0, -0.045, 0.0), 0.015, [0.2; 2], RED);
    for [x, z] in CORNERS {
        model.rod(top.at(x * 0.1, -0.06, z * 0.1), top.at(x * 0.17, 0.02 - height, z * 0.17), 0.02, WOOD);
    }
}

fn sofa(model: &mut Model, top: Place, height: f32, half_width: f32) {
    let cloth = Rgb::hex(0xc8607a);
    model.block(
        top.at(0.0, -height / 2.0 - 0.045, -0.03),
        [half_width + 0.1, (height / 2.0 - 0.045).max(0.005), 0.25],
        cloth,
    );
    let across = |y: f32, z: f32| [-1.0, 1.0].map(|sign| top.at(sign * half_width, y, z));
    let [left, right] = across(-0.07, 0.0);
    model.rod(left, right, 0.27, cloth.mix(WHITE, 0.25)).squashed([0.2, 0.27, 1.0]);
    let [left, right] = across(0.16, -0.28);
    model.rod(left, right, 0.3, cloth).squashed([0.35, 1.0, 0.36]);
    for sign in [-1.0, 1.0] {
        let arm = |z: f32| top.at(sign * (half_width + 0.08), 0.04, z);
        model.rod(arm(-0.22), arm(0.18), 0.1, cloth).squashed([1.0, 1.5, 0.7]);
    }
}
