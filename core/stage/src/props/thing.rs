//! How each shape is drawn, and how it sits in a hand or lies on the floor.

use glam::Vec3;
use retablo_motion::sim::{Character, Thing};

use super::{BLUE, GREEN, RED, WOOD, belongings, food, tools};
use crate::dice::Dice;
use crate::solid::{Model, Place};

/// Half the thickness of what a fist closes round.
const HANDLE: f32 = 0.015;
/// A loose thing settles into its rest over this last part of its fall.
const SETTLING: f32 = 0.3;

#[derive(Clone, Copy)]
struct Kind {
    /// `None` is a parcel.
    shape: Option<fn(&mut Model, Place)>,
    /// How far its middle is from the palm.
    girth: f32,
    rest: Rest,
}

#[derive(Clone, Copy, PartialEq)]
enum Rest {
    Flat,
    OnEnd,
    /// On its handle and its rim.
    Propped,
    Rolling,
    /// As it hung.
    Upright,
}

impl Kind {
    fn named(name: &str) -> Self {
        use Rest::*;
        let (shape, girth, rest): (fn(&mut Model, Place), _, _) = match Thing::shape_of(name) {
            "bat" => (tools::bat, HANDLE, Flat),
            "sword" => (tools::sword, HANDLE, Flat),
            "knife" => (tools::knife, HANDLE, Flat),
            "spear" => (tools::spear, HANDLE, Flat),
            "axe" => (tools::axe, HANDLE, Flat),
            "hammer" => (tools::hammer, HANDLE, Flat),
            "stick" => (tools::stick, HANDLE, Flat),
            "wand" => (tools::wand, HANDLE, Flat),
            "umbrella" => (tools::umbrella, HANDLE, Propped),
            "flower" => (tools::flower, HANDLE, Flat),
            "bone" => (tools::bone, HANDLE, Flat),
            "racket" => (tools::racket, HANDLE, Flat),
            "broom" => (tools::broom, HANDLE, Flat),
            "spade" => (tools::spade, HANDLE, Flat),
            "spoon" => (tools::spoon, HANDLE, Flat),
            "pan" => (tools::pan, HANDLE, Flat),
            "pencil" => (tools::pencil, HANDLE, Flat),
            "microphone" => (tools::microphone, HANDLE, Flat),
            "torch" => (tools::torch, HANDLE, Flat),
            "flag" => (tools::flag, HANDLE, Flat),
            "key" => (tools::key, HANDLE, Flat),
            "guitar" => (tools::guitar, HANDLE, Flat),
            "apple" => (food::apple, 0.058, OnEnd),
            "cup" => (food::cup, 0.046, OnEnd),
            "bottle" => (food::bottle, 0.04, OnEnd),
            "sandwich" => (food::sandwich, 0.075, Upright),
            "icecream" => (food::ice_cream, HANDLE, Flat),
            "banana" => (food::banana, HANDLE, Flat),
            "fish" => (food::fish, HANDLE, Flat),
            "ball" => (belongings::ball, 0.075, Rolling),
            "basketball" => (belongings::basketball, 0.12, Rolling),
            "football" => (belongings::football, 0.11, Rolling),
            "snowball" => (belongings::snowball, 0.06, Rolling),
            "stone" => (belongings::stone, 0.054, Flat),
            "book" => (belongings::book, 0.021, Flat),
            "phone" => (belongings::phone, HANDLE, Flat),
            "paper" => (belongings::paper, HANDLE, Flat),
            "shield" => (belongings::shield, -0.085, Flat),
            "balloon" => (belongings::balloon, HANDLE, Upright),
            "bag" => (belongings::bag, HANDLE, Upright),
            "bucket" => (belongings::bucket, HANDLE, Upright),
            "lantern" => (belongings::lantern, HANDLE, Upright),
            _ => return Self { shape: None, girth: 0.06, rest: OnEnd },
        };
        Self { shape: Some(shape), girth, rest }
    }

    fn add(self, model: &mut Model, name: &str, at: Place) {
        match self.shape {
            Some(shape) => shape(model, at),
            None => belongings::parcel(model, at, Dice::named(name).pick(&[RED, GREEN, BLUE, WOOD])),
        }
    }
}

/// `unit` is the holder's size against a person's.
pub fn add(model: &mut Model, character: &Character, thing: &Thing, unit: f32) {
    let (kind, side) = (Kind::named(&thing.name), nearer_hand(character, thing));
    let arm = &character.skeleton.arms[side];
    let span = arm.joints().into_iter().rev().find_map(|joint| joint.moved_by).filter(|_| thing.held);
    let grip = Place { span, ..Place::new(thing.position, thing.rotation, unit) };

    // A thick thing lies against the palm. The shift fades with distance, so that nothing jumps on release.
    let in_hand = (1.2 - thing.position.distance(arm.ball.position) / (0.2 * unit)).clamp(0.0, 1.0);
    let at = grip.at([-1.0, 1.0][side] * (kind.girth - HANDLE) * in_hand, 0.0, 0.0);

    let height = thing.position.y / character.size - Thing::RADIUS;
    let landed = if thing.held { 0.0 } else { (1.0 - height / SETTLING).clamp(0.0, 1.0) };
    let at = match kind.rest {
        Rest::Flat => at.rolled(90.0 * landed),
        Rest::Propped => at.pitched(-33.0 * landed),
        Rest::OnEnd => at.pitched(-90.0 * landed),
        Rest::Rolling if !thing.held => {
            let rolled = thing.position.dot(at.upright().rotation * Vec3::Z);
            at.pitched((rolled / (kind.girth * unit)).to_degrees())
        }
        Rest::Rolling | Rest::Upright => at,
    };

    // Its own underside decides where it meets the floor.
    let first = model.solids.len();
    kind.add(model, &thing.name, at);
    let sunk = model.solids[first..].iter().map(|solid| solid.reach(Vec3::NEG_Y)).fold(f32::MIN, f32::max);
    let rise = sunk.max((sunk + height * character.size).min(0.0) * landed);
    if rise != 0.0 {
        model.solids.truncate(first);
        kind.add(model, &thing.name, at.moved_to(at.position + Vec3::Y * rise));
    }
}

/// How far a hand can close round what it holds, from flat at 0 to a fist at 1.
pub fn closure(character: &Character, side: usize) -> f32 {
    let held = character.things.iter().filter(|thing| thing.held && nearer_hand(character, thing) == side);
    held.map(|thing| 0.024 / Kind::named(&thing.name).girth.max(HANDLE)).fold(1.0, f32::min)
}

fn nearer_hand(character: &Character, thing: &Thing) -> usize {
    let [left, right] = character.skeleton.arms.each_ref().map(|arm| arm.ball.position.distance(thing.position));
    usize::from(right <= left)
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;

    #[test]
    fn every_shape_is_drawn_and_a_long_one_as_long_as_it_is_simulated() {
        for name in Thing::shapes() {
            let mut model = Model::default();
            Kind::named(name).shape.expect(name)(&mut model, Place::new(Vec3::ZERO, Quat::IDENTITY, 1.0));
            let drawn = model.solids.iter().map(|solid| solid.reach(Vec3::Z)).fold(0.0, f32::max);
            let reach = Thing::reach_of(name);
            assert!((drawn - reach).abs() < 0.06 || drawn.max(reach) < 0.35, "{name} is drawn {drawn} m long");
        }
    }
}
