//! The signs that float beside a head, for the feelings that a small face shows least.

use glam::{Quat, Vec3};
use retablo_motion::sim::Feeling;

use super::{Actor, head_room};
use crate::color::{Rgb, WHITE};
use crate::solid::{Model, Place};

const DROWSE: Rgb = Rgb::hex(0x5b62b5);

pub(super) fn add(model: &mut Model, actor: &Actor, time: f64) {
    let square_on = Quat::from_rotation_y(actor.viewer.x.atan2(actor.viewer.z));
    let head = Place { rotation: square_on, unit: head_room(actor.character), ..actor.skull() };
    // Above the face, on the side to which it looks.
    let ahead = (actor.character.facing * Vec3::Z).dot(square_on * Vec3::X);
    let sign = if ahead < -0.2 { -1.0 } else { 1.0 };
    let rising = |step: f32| {
        let bob = 0.025 * (2.5 * time - f64::from(step)).sin() as f32;
        head.at(sign * (0.8 + 0.07 * step), 0.22 + 0.3 * step + bob, 0.3)
    };
    match actor.character.feeling {
        Feeling::Sleepy => {
            for (step, size) in [(0.3, 0.075), (1.6, 0.11)] {
                let letter = rising(step).rolled(-12.0).scaled(size);
                let corners = [[-0.8, 1.0], [0.8, 1.0], [-0.8, -1.0], [0.8, -1.0]].map(|[x, y]| letter.at(x, y, 0.0));
                for stroke in corners.windows(2) {
                    model.rod(stroke[0], stroke[1], 0.27, DROWSE).unlined();
                }
            }
        }
        Feeling::Thinking => {
            for (step, radius) in [(0.0, 0.045), (0.7, 0.075), (1.7, 0.125)] {
                model.egg(rising(step), [1.2 * radius, radius, 0.3 * radius], WHITE).line *= 0.7;
            }
        }
        _ => {}
    }
}
