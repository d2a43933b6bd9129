//! `SOPORTE`: the wear of the print. Each mark keeps its place, and worse wear only adds to them.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, DisplayList, Group, Path, pen};

use super::spec::{SPEC, Scale};
use crate::canon::{CANON, named};
use crate::film::Film;
use crate::geometry::{Area, area, clock};
use crate::material::{Dice, curve, outline, polyline};

/// A change of wear goes by this many steps, whose pixels can be kept.
const STEPS: f32 = 60.0;

const DUSTS_A_SECOND: f64 = 12.0;

/// How long a scratch runs, in seconds.
const SCRATCH: f64 = 1.3;

/// `wear` is from 0 to 1. `at` is in seconds from the start of a beat, whose `length` sets its dust apart from others'.
pub fn draw(film: &Film, wear: f32, (at, length): (f64, f64), frame: Area, list: &mut DisplayList) {
    let wear = (wear * STEPS).round() / STEPS;
    if wear <= 0.0 {
        return;
    }
    let (spec, take) = (&SPEC.support, film.take);
    let reel = (length * 1e3).round();
    for (index, strength) in marks(&spec.scratches, wear) {
        let run = (at / SCRATCH + index as f64 * 0.37 + 1e-4).floor();
        let mut dice = Dice::of(&format!("raya/{reel}/{index}/{run}"), take);
        let x = frame.width * dice.between(0.03, 0.97) + (at * 9.0 + index as f64).sin() as f32 * 2.0;
        let scratch = area(x, frame.height * dice.jitter(0.5), dice.between(0.8, 1.9), frame.height);
        list.fill(scratch.path(), dice.pick(&[CANON.leaf, CANON.ink]).with_alpha(dice.between(0.25, 0.5) * strength));
    }
    let mut dice = Dice::of(&format!("polvo/{reel}/{}", (at * DUSTS_A_SECOND + 1e-4).floor()), take);
    for (index, strength) in marks(&spec.dust, wear) {
        let (spot, size) = (somewhere(frame, &mut dice), 2.0 + 7.0 * dice.between(0.0, 1.0).powi(4) * (0.5 + wear));
        let color = dice.pick(&[CANON.ink, CANON.ink, CANON.leaf]).with_alpha(dice.between(0.35, 0.8) * strength);
        match index % 17 {
            16 => list.stroke(wandering(spot, dice.nudge(9.0), 4, 9.0, &mut dice), color, pen(1.1)),
            _ => list.fill(dice.blob(Area::around(spot, size * 1.3, size), 5, 0.5), color),
        }
    }
    let key = ("wear", [wear, frame.width, frame.height].map(f32::to_bits));
    list.group(Group::new(film.keep_list(key, || lasting(wear, frame, take))));
}

fn lasting(wear: f32, frame: Area, take: u32) -> DisplayList {
    let (spec, mut list, rust) = (&SPEC.support, DisplayList::new(), named("arena").mix(CANON.ink, 0.45));
    let dice = |kind: &str, index: usize| Dice::of(&format!("{kind}/{index}"), take);
    list.fill(frame.path(), named("arena").darker(0.25).with_alpha(spec.yellowing.at(wear)));
    for (index, strength) in marks(&spec.stains, wear) {
        let dice = &mut dice("mancha", index);
        let (middle, size) = (somewhere(frame, dice), dice.between(70.0, 260.0));
        let spread = Area::around(middle, size * dice.between(1.0, 1.5), size);
        let pool = dice.blob(spread, 17, 0.3);
        list.fill(pool.clone(), rust.with_alpha(dice.between(0.1, 0.22) * strength));
        // It dries darkest at its rim.
        list.stroke(pool.clone(), rust.with_alpha(0.1 * strength), pen(9.0));
        list.stroke(pool, rust.with_alpha(dice.between(0.08, 0.3) * strength), pen(1.6));
        for _ in 0..7 {
            let (spot, size) = (middle + dice.nudge(size), dice.between(3.0, 13.0));
            list.fill(dice.blob(Area::around(spot, size, size), 6, 0.3), rust.with_alpha(0.4 * strength));
        }
    }
    for (index, strength) in marks(&spec.scuffs, wear) {
        let dice = &mut dice("roce", index);
        let (middle, way) = (somewhere(frame, dice), clock(dice.between(0.0, 1.0)) * dice.between(8.0, 24.0));
        for color in [CANON.leaf, CANON.leaf, CANON.pencil] {
            let scuff = wandering(middle + dice.nudge(7.0), way, 4, 1.5, dice);
            list.stroke(scuff, color.with_alpha(dice.between(0.25, 0.5) * strength), pen(dice.between(0.7, 1.5)));
        }
    }
    for (index, strength) in marks(&spec.creases, wear) {
        let dice = &mut dice("pliegue", index);
        let (from, to) = match index % 2 {
            0 => (frame.at(dice.between(0.1, 0.9), -0.02), frame.at(dice.between(0.1, 0.9), 1.02)),
            _ => (frame.at(-0.02, dice.between(0.1, 0.9)), frame.at(1.02, dice.between(0.1, 0.9))),
        };
        let points: Vec<Vec2> = (0..=24).map(|step| from.lerp(to, step as f32 / 24.0) + dice.nudge(2.5)).collect();
        let fold = |by: Vec2| polyline(points.iter().map(|point| *point + by));
        list.stroke(fold(vec2(1.6, 1.6)), CANON.ink.with_alpha(0.2 * strength), pen(2.2));
        list.stroke(fold(Vec2::ZERO), CANON.leaf.with_alpha(0.6 * strength), pen(1.6));
    }
    let holes: Vec<_> = marks(&spec.holes, wear).map(|(index, grown)| hole(index, grown, frame, take)).collect();
    // Every white core first, so that holes that meet become one.
    let layers: [(f32, Color); 2] = [(1.0, CANON.leaf), (0.0, CANON.night)];
    for (core, color) in layers {
        for rim in &holes {
            list.fill(outline(rim.iter().map(|(point, edge)| *point + *edge * core)), color);
        }
    }
    list
}

/// The number of each mark that there is, and how far it has come, from 0 to 1.
fn marks(scale: &Scale, wear: f32) -> impl Iterator<Item = (usize, f32)> {
    let count = scale.at(wear);
    (0..(count - 0.01).ceil() as usize).map(move |index| (index, (count - index as f32).min(1.0)))
}

/// The points of its torn rim, each with how far out the paper's core shows. The first ones bite the edges.
fn hole(index: usize, grown: f32, frame: Area, take: u32) -> Vec<(Vec2, Vec2)> {
    let mut dice = Dice::of(&format!("roto/{index}"), take);
    let along = dice.between(0.12, 0.88);
    let (middle, size) = match index {
        0 => (frame.at(1.0, 0.0), vec2(170.0, 130.0)),
        1 => (frame.at(along, 0.0), vec2(22.0, 260.0)),
        2 => (frame.at(0.0, along), vec2(120.0, 70.0)),
        3 => (frame.at(1.0, 0.5 + along / 2.0), vec2(300.0, 18.0)),
        4 => (frame.at(along * 0.3, dice.between(0.2, 0.7)), vec2(44.0, 32.0)),
        // The golden ratio spreads the rest evenly.
        _ => {
            let spot = frame.at((index as f32 * 0.618).fract(), (index as f32 * 0.382 * 1.93 + along * 0.2).fract());
            (
                spot,
                if index.is_multiple_of(3) {
                    vec2(420.0, 20.0)
                } else {
                    vec2(dice.between(100.0, 190.0), dice.between(70.0, 130.0))
                },
            )
        }
    };
    let turn = Vec2::from_angle(dice.jitter(if index < 5 { 0.35 } else { 1.6 }));
    let corners: Vec<Vec2> = (0..10).map(|it| clock(it as f32 / 10.0) * size * dice.between(0.65, 1.2)).collect();
    let mut core = 4.0;
    let point = |step: usize| {
        let (from, to) = (corners[step / 8], corners[(step / 8 + 1) % corners.len()]);
        let point = from.lerp(to, (step % 8) as f32 / 8.0) + dice.nudge(3.0);
        core = (core + dice.jitter(2.5)).clamp(1.0, 9.0);
        (middle + turn.rotate(point) * grown, turn.rotate(-(to - from).normalize_or_zero().perp()) * core * grown)
    };
    (0..corners.len() * 8).map(point).collect()
}

fn somewhere(frame: Area, dice: &mut Dice) -> Vec2 {
    frame.at(dice.between(0.0, 1.0), dice.between(0.0, 1.0))
}

fn wandering(from: Vec2, step: Vec2, steps: usize, astray: f32, dice: &mut Dice) -> Option<Path> {
    curve((0..steps).map(|it| from + step * it as f32 + dice.nudge(astray)))
}
