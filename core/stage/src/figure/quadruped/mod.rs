//! The dog, the cat and the horse: one plan of body, in different proportions.
//!
//! All three are measured at a dog's size.

mod cat;
mod dog;
mod horse;
mod leg;

use std::rc::Rc;

use glam::Vec3;

pub(super) use self::cat::add as add_cat;
pub(super) use self::dog::add as add_dog;
pub(super) use self::horse::add as add_horse;
use super::Actor;
use super::fur::Coat;
use crate::decal::{Decal, Region};
use crate::solid::{Model, Place};

/// A cut across the trunk.
#[derive(Clone, Copy)]
struct Section {
    /// From the pelvis at 0 to the chest at 1.
    along: f32,
    /// How far its middle is under the spine.
    sag: f32,
    radius: f32,
}

impl Section {
    const fn new(along: f32, sag: f32, radius: f32) -> Self {
        Self { along, sag, radius }
    }
}

fn trunk(model: &mut Model, actor: &Actor, sections: &[Section], coat: &Coat, markings: &Rc<[Decal]>) {
    for pair in sections.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|section| on_spine(actor, section.along).at(0.0, -section.sag, 0.0));
        model.taper(from, to, [pair[0].radius, pair[1].radius], coat.main).squashed([0.9, 1.0, 1.0]).painted(markings);
    }
}

/// The back rounds as the rump sits down or the legs tuck in the air, and hollows as the chest bows.
fn on_spine(actor: &Actor, along: f32) -> Place {
    let [pelvis, waist, chest] = actor.trunk();
    let place = if along < 0.5 { pelvis.toward(waist, 2.0 * along) } else { waist.toward(chest, 2.0 * along - 1.0) };
    let grounded = ((0.4 - pelvis.position.y.min(chest.position.y) / actor.unit) / 0.25).clamp(0.0, 1.0);
    let rising = (waist.rotation * Vec3::Z).y;
    let tucked = (1.0 - grounded) * leg::folded(actor, 0).min(leg::folded(actor, 1));
    let arch = 0.06 * tucked + grounded * rising * if rising > 0.0 { 0.085 } else { 0.04 };
    place.at(0.0, arch * 4.0 * along * (1.0 - along), 0.0)
}

/// The pale throat, chest and belly.
fn bib(actor: &Actor, coat: &Coat) -> Decal {
    let [_, _, chest] = actor.trunk();
    Decal::new(chest)
        .with(coat.pale, &[Region::blob([0.0, -0.01, 0.13], [0.078, 0.18, 0.125])])
        .with(coat.pale, &[Region::blob([0.0, -0.16, -0.14], [0.08, 0.085, 0.3])])
}
