//! The proportions of each species, read from `spec/motion/builds.toml`.

use std::sync::LazyLock;

use glam::Vec3;
use serde::Deserialize;

use super::{Joint, Limb, Skeleton, Species};
use crate::body::Body;

/// A species at size 1, standing at the origin.
#[derive(Debug)]
pub struct Build {
    pub rest: Skeleton,
    /// From an ankle to the back of its sole, on the floor.
    pub heel: Vec3,
    pub sole_width: f32,
    pub trunk_radius: f32,
    pub head_radius: f32,
    pub(super) body: Body,
    /// From the hip to the ankle; on four legs, to the floor.
    pub(super) leg: f32,
    /// Against the species that this one is scaled from.
    pub(super) scale: f32,
    pub(super) sole_ahead: f32,
    pub(super) mass: Mass,
}

#[derive(Debug)]
pub(super) enum Mass {
    Segments(Shares),
    /// All of it at this point of the standing body.
    At(Vec3),
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Shares {
    pub trunk: f32,
    pub head: f32,
    pub upper_arm: f32,
    pub forearm: f32,
    pub thigh: f32,
    pub shin: f32,
    pub foot: f32,
}

impl Build {
    pub fn of(species: Species) -> &'static Self {
        static BUILDS: LazyLock<Vec<Build>> = LazyLock::new(|| {
            let table: toml::Table =
                include_str!("../../../../spec/motion/builds.toml").parse().expect("builds.toml is TOML");
            Species::ALL.iter().map(|species| Entry::read(&table, species.word()).build(species.body())).collect()
        });
        &BUILDS[species as usize]
    }

    /// How far outside the support its centre of mass may be before it would fall.
    pub fn leeway(&self) -> f32 {
        self.scale * if self.body == Body::FourLegs { 0.04 } else { 0.02 }
    }

    /// The length of its own step.
    pub(super) fn natural_step(&self) -> f32 {
        0.7 * self.leg
    }

    /// How far the middle of a sole is ahead of its ankle.
    pub(super) fn sole_middle(&self) -> f32 {
        (self.sole_ahead + self.heel.z) / 2.0
    }

    /// The height at which a foot is clear of the floor.
    pub(super) fn toe_room(&self) -> f32 {
        0.07 * self.leg
    }

    /// How far the hip joints are above a seat.
    pub(super) fn seat_depth(&self) -> f32 {
        0.7 * self.trunk_radius
    }
}

type Point = [f32; 3];

#[derive(Deserialize)]
struct Entry {
    scale: Option<f32>,
    spine: [Point; 6],
    tail: [Point; 3],
    arm: [Point; 5],
    leg: [Point; 5],
    sole: [f32; 3],
    girth: [f32; 2],
    mass: Option<Shares>,
    centre: Option<Point>,
}

impl Entry {
    fn read(builds: &toml::Table, name: &str) -> Self {
        let own = |name: &str| builds[name].as_table().expect("each build is a table").clone();
        let mut table = own(name).get("like").and_then(toml::Value::as_str).map(own).unwrap_or_default();
        table.extend(own(name));
        table.try_into().expect("each build is complete")
    }

    fn build(self, body: Body) -> Build {
        let scale = self.scale.unwrap_or(1.0);
        let joint = |point: Point| Joint::at(Vec3::from(point) * scale);
        let pair = |points: [Point; 5]| {
            [1.0, -1.0].map(|side| {
                let [root, middle, lower, ball, tip] = points.map(|[x, y, z]| joint([x * side, y, z]));
                Limb { root, middle, lower, ball, tip }
            })
        };
        let [pelvis, waist, chest, head, skull, nose] = self.spine.map(joint);
        let (tail, arms, legs) = (self.tail.map(joint), pair(self.arm), pair(self.leg));
        let [behind, sole_ahead, sole_width] = self.sole.map(|length| length * scale);
        Build {
            rest: Skeleton { pelvis, waist, chest, neck: chest, head, skull, nose, tail, arms, legs },
            heel: Vec3::new(0.0, -legs[0].lower.position.y, -behind),
            sole_width,
            trunk_radius: self.girth[0] * scale,
            head_radius: self.girth[1] * scale,
            body,
            leg: if body == Body::FourLegs { legs[0].root.position.y } else { legs[0].bones().iter().sum() },
            scale,
            sole_ahead,
            mass: self.mass.map_or(Mass::At(Vec3::from(self.centre.unwrap_or_default()) * scale), Mass::Segments),
        }
    }
}
