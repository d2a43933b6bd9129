//! The coats of the animals, and how their soft parts lie. The same name always gives the same coat.

use std::rc::Rc;

use glam::Vec3;
use retablo_motion::sim::Species;

use super::Actor;
use crate::color::Rgb;
use crate::decal::Decal;
use crate::dice::Dice;
use crate::solid::{Model, Place, Shape};

#[derive(Clone, Copy)]
pub struct Coat {
    pub main: Rgb,
    /// The belly, the muzzle and the socks.
    pub pale: Rgb,
    /// Ears, stripes or a mane.
    pub dark: Rgb,
}

const DOGS: [[u32; 3]; 4] = [
    [0xdd9f56, 0xfff3dd, 0x8a5330],
    [0xb06f42, 0xfbebd3, 0x5c3a2c],
    [0xf3ead9, 0xfffdf7, 0x9a6038],
    [0x9499a8, 0xf7f4ee, 0x555869],
];
const CATS: [[u32; 3]; 4] = [
    [0x9ba1b5, 0xfbf8f2, 0x646a83],
    [0xf3a24e, 0xfff3dd, 0xcc6a2a],
    [0x686279, 0xfbf8f2, 0x474255],
    [0xe9d7b9, 0xfffdf7, 0xa98562],
];
const HORSES: [[u32; 3]; 4] = [
    [0xc47a45, 0xfff3dd, 0x4a3030],
    [0xe3b268, 0xfffdf7, 0xfbeccb],
    [0xdcdce4, 0xfffdf7, 0x77768a],
    [0x7d5240, 0xfbebd3, 0x352a33],
];
const FOXES: [[u32; 3]; 2] = [[0xf07f2e, 0xfff5e4, 0x54383c], [0xdc6230, 0xfff0dc, 0x48333c]];

impl Coat {
    /// An animal with no name of its own has the first coat of its kind.
    pub(super) fn of(actor: &Actor) -> Self {
        let coats: &[[u32; 3]] = match actor.character.species {
            Species::Cat => &CATS,
            Species::Horse => &HORSES,
            Species::Fox => &FOXES,
            _ => &DOGS,
        };
        let name = actor.name();
        let coat = if *name == *actor.character.model { coats[0] } else { Dice::named(name).pick(coats) };
        let [main, pale, dark] = coat.map(Rgb::hex);
        Self { main, pale, dark }
    }
}

/// Points on a curve from the base of a tail to its tip that passes close to its middle. Each is turned as
/// the bone that it is on.
pub fn curved([base, middle, tip]: [Place; 3]) -> [Place; 6] {
    let handle = base.toward(tip, 0.5).toward(middle, 1.8);
    std::array::from_fn(|index| {
        let share = index as f32 / 5.0;
        let point = base.toward(handle, share).toward(handle.toward(tip, share), share);
        if share < 0.5 { point } else { middle.moved_to(point.position) }
    })
}

/// Tapers from each point to the next.
pub fn string(model: &mut Model, points: &[Place], radii: &[f32], color: Rgb, paint: &Rc<[Decal]>) {
    for (points, radii) in points.windows(2).zip(radii.windows(2)) {
        model.taper(points[0], points[1], [radii[0], radii[1]], color).painted(paint);
    }
}

/// The simulator keeps bones off the floor. This rests the flesh, fur and feathers round them on it: all the
/// solids from the `first`.
pub(super) fn keep_above_floor(model: &mut Model, actor: &Actor, first: usize) {
    let floor = actor.character.skeleton.joints().map(|joint| joint.position.y).fold(0.0, f32::min);
    for solid in &mut model.solids[first..] {
        let depth = (solid.axes.transpose() * Vec3::Y).length();
        if let Shape::Taper { end, radii } = &mut solid.shape {
            for (point, radius) in [&mut solid.origin, end].into_iter().zip(*radii) {
                point.y = point.y.max(floor + radius * depth);
            }
        }
    }
}

/// The middle of a head, `offset` up and ahead of the skull, with its radius as the unit. It is larger than the
/// simulator's, so it rises to keep itself off the floor, and its `muzzle`: a ball so far down and ahead, of that radius.
pub(super) fn head(actor: &Actor, offset: [f32; 2], radius: f32, muzzle: [f32; 3]) -> Place {
    let head = actor.skull().at(0.0, offset[0], offset[1]).scaled(radius);
    let [down, ahead, girth] = muzzle;
    let lowest = (head.position.y - head.unit).min(head.at(0.0, -down, ahead).position.y - girth * head.unit);
    head.moved_to(head.position - Vec3::Y * lowest.min(0.0))
}
