//! Everything that there is to draw at one moment.

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};

use super::{Build, Feeling, Floor, Skeleton, Species, Thing};

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub time: f64,
    /// In the order of the cast. A file that is no scene has one.
    pub characters: Vec<Character>,
    pub camera: Camera,
    /// When the camera line in force was played, for easing from the shot before it.
    pub camera_since: f64,
}

/// The numbers are places in the cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Camera {
    Wide,
    CloseOn(usize),
    Follows(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    /// Its name in the cast; outside a scene, its model.
    pub name: Arc<str>,
    /// The name that decides its looks.
    pub drawn_as: Arc<str>,
    /// The person that plays it (`rose`), or else its species' word.
    pub model: Arc<str>,
    pub species: Species,
    /// The skeleton is already this many times its [`Build`].
    pub size: f32,
    pub skeleton: Skeleton,
    /// The way that it faces on the floor, as a turn about +Y.
    pub facing: Quat,
    /// Left, then right.
    pub hands: [Hand; 2],
    /// How far lines have opened the mouth or beak, from 0 to 1. Lip sync is left to whoever draws it.
    pub mouth: f32,
    /// Left, then right: degrees laid back, or perked forward if negative.
    pub ears: [f32; 2],
    /// Left, then right: from folded at 0 to spread at 1.
    pub wings: [f32; 2],
    pub feeling: Feeling,
    pub speech: Option<Speech>,
    /// What it holds, and what it lately threw or let go.
    pub things: Vec<Thing>,
    pub seat: Option<Seat>,
    pub bicycle: Option<Bicycle>,
    /// `None` is the plain floor.
    pub floor: Option<Floor>,
    pub centre_of_mass: Vec3,
    /// The corners of the convex hull of what stands on the floor, in order, as X and Z. Empty in flight.
    pub support: Vec<Vec2>,
    /// Which feet stand on the floor: the left and right leg, then the left and right front leg.
    pub planted: [bool; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hand {
    /// From flat at 0 to a fist at 1. The skeleton's fingertips already curl with it.
    pub fist: f32,
    /// From straight out of the hand at 0 to tucked in at 1.
    pub thumb: f32,
    /// How far the forefinger sticks out of the fist, from 0 to 1.
    pub pointing: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Speech {
    pub text: Arc<str>,
    pub start: f64,
    pub end: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    /// The author's word for it.
    pub name: Arc<str>,
    /// The middle of the surface that is sat on.
    pub top: Vec3,
    /// The sitter faces `facing * Vec3::Z`.
    pub facing: Quat,
}

/// Pairs are left, then right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bicycle {
    /// It rolls along `facing * Vec3::Z`.
    pub facing: Quat,
    pub back_hub: Vec3,
    pub front_hub: Vec3,
    pub wheel_radius: f32,
    /// How far the wheels have rolled, in radians.
    pub wheel_turn: f32,
    pub saddle: Vec3,
    /// The axle of the pedals.
    pub crank: Vec3,
    pub pedals: [Vec3; 2],
    pub grips: [Vec3; 2],
}

impl Character {
    /// Standing at the origin.
    pub fn at_rest(species: Species) -> Self {
        let skeleton = Build::of(species).rest;
        Self {
            name: Arc::default(),
            drawn_as: Arc::default(),
            model: Arc::default(),
            species,
            size: 1.0,
            skeleton,
            facing: Quat::IDENTITY,
            hands: Default::default(),
            mouth: 0.0,
            ears: [0.0; 2],
            wings: [0.0; 2],
            feeling: Feeling::Normal,
            speech: None,
            things: Vec::new(),
            seat: None,
            bicycle: None,
            floor: None,
            centre_of_mass: skeleton.waist.position,
            support: Vec::new(),
            planted: [false; 4],
        }
    }
}
