//! `se quema`: the last frame sticks in the gate, blisters, and melts away from its holes.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use retablo_base::Cancelled;
use retablo_canvas::{DisplayList, Transform};

use super::Join;
use crate::canon::{CANON, named};
use crate::easing::phase;
use crate::geometry::clock;
use crate::material::{Dice, disc, joined, outline, ring};
use crate::montage::lab::Print;

const POINTS: usize = 120;

/// Where each hole starts, when, and how large it grows beside the first.
const HOLES: [((f32, f32), f32, f32); 4] =
    [((0.55, 0.46), 0.0, 1.0), ((0.24, 0.66), 0.16, 0.5), ((0.82, 0.24), 0.26, 0.45), ((0.14, 0.2), 0.38, 0.4)];

struct Hole {
    center: Vec2,
    /// Under 0 it is only a scorch.
    radius: f32,
    /// The way to each point of its edge, longer or shorter than 1.
    edge: Vec<Vec2>,
}

impl Hole {
    fn new(center: Vec2, radius: f32, progress: f32, dice: &mut Dice) -> Self {
        let waves = [(2.0, 0.1), (3.0, 0.1), (5.0, 0.07), (9.0, 0.04), (17.0, 0.02)]
            .map(|(lobes, depth)| (lobes, depth, dice.between(0.0, 1.0) + progress * dice.jitter(0.7)));
        let point = |point: usize| {
            let turns = point as f32 / POINTS as f32;
            let swell: f32 =
                waves.iter().map(|(lobes, depth, from)| depth * ((turns * lobes + from) * TAU).sin()).sum();
            clock(turns) * (1.0 + swell + dice.jitter(0.012))
        };
        Self { center, radius, edge: (0..POINTS).map(point).collect() }
    }

    fn grown(&self, by: f32) -> impl Iterator<Item = Vec2> {
        self.edge.iter().map(move |way| self.center + *way * (self.radius + by).max(0.0))
    }
}

pub fn through(join: &Join, new: Print) -> Result<Print, Cancelled> {
    let (whole, progress, mut dice) = (join.whole, join.progress, join.dice("quemadura"));
    let holes = HOLES.map(|((across, down), start, size)| {
        let age = phase(progress, start, 1.0);
        let radius = whole.size().length() * 0.72 * size * age.powf(2.2) - 110.0 * (1.0 - phase(age, 0.0, 0.16));
        Hole::new(whole.at(across, down) + dice.nudge(30.0), radius, progress, &mut dice)
    });
    let mut list = DisplayList::new();
    join.lay_old(&mut list);
    let mut print = join.on_ink(list)?;
    print.tint(named("naranja"), 0.16 * phase(progress, 0.0, 0.5));
    let (mut list, brown) = (DisplayList::new(), named("minio").mix(CANON.ink, 0.5));
    let halos = [
        (100.0, CANON.yellow.with_alpha(0.5)),
        (72.0, named("naranja").with_alpha(0.85)),
        (46.0, brown.with_alpha(0.85)),
        (27.0, CANON.night),
        (10.0, CANON.red.lighter(0.1)),
        (5.0, CANON.yellow.lighter(0.4)),
    ];
    for (width, color) in halos {
        list.fill(joined(holes.iter().map(|hole| ring(hole.grown(width), hole.grown(-2.0)))), color);
    }
    for hole in &holes {
        for way in hole.edge.iter().step_by(7) {
            let (distance, size) =
                (dice.between(34.0, 100.0), dice.between(3.0, 11.0) * phase(hole.radius, 0.0, 120.0));
            let center = hole.center + *way * (hole.radius + distance);
            list.fill(disc(center, size), brown.with_alpha(0.8));
            list.fill(disc(center - vec2(0.1, 0.1) * size, size * 0.6), CANON.yellow.lighter(0.3));
        }
    }
    new.into_cutting().paste(
        joined(holes.iter().map(|hole| outline(hole.grown(0.0)))),
        Transform::identity(),
        &mut list,
    );
    print.draw(list)?;
    Ok(print)
}
