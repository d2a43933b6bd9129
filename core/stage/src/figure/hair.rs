//! Haircuts, on a head that is a ball of radius 1.

use super::SIGNS;
use super::wardrobe::{Haircut, Looks};
use crate::solid::{Model, Place};

pub fn add(model: &mut Model, head: Place, looks: &Looks) {
    let hair = looks.hair;
    // The hairline is where this cap comes out of the head.
    model.egg(head.at(0.0, 0.17, -0.17), [1.08, 1.02, 1.04], hair);
    let on_scalp = |around: f32, up: f32, out: f32| head.yawed(around).pitched(-up).at(0.0, 0.0, out);
    match looks.haircut {
        Haircut::Quiff => {
            model.taper(on_scalp(-38.0, 52.0, 0.85), on_scalp(22.0, 50.0, 1.1), [0.3, 0.24], hair);
            model.taper(on_scalp(0.0, 72.0, 0.85), on_scalp(25.0, 50.0, 1.45), [0.36, 0.07], hair);
            model.taper(on_scalp(60.0, 60.0, 0.85), on_scalp(58.0, 42.0, 1.28), [0.3, 0.07], hair);
            model.taper(on_scalp(180.0, 60.0, 0.95), on_scalp(180.0, 52.0, 1.5), [0.22, 0.05], hair);
        }
        Haircut::Curls => {
            for (up, count, first) in [(88.0, 1, 0.0), (56.0, 7, 0.0), (26.0, 6, 72.0), (-8.0, 4, 122.0)] {
                let step = if first == 0.0 { 360.0 / count as f32 } else { (360.0 - 2.0 * first) / (count - 1) as f32 };
                for index in 0..count {
                    model.ball(on_scalp(first + step * index as f32, up, 0.98), 0.38, hair);
                }
            }
        }
        Haircut::Bob => {
            fringe(model, head, looks);
            model
                .taper(head.at(0.0, 0.1, -0.3), head.at(0.0, -0.45, -0.36), [1.0, 1.08], hair)
                .squashed([1.06, 0.5, 0.85]);
        }
        Haircut::Ponytail => {
            fringe(model, head, looks);
            let (knot, swell) = (head.at(0.0, 0.92, -0.85), head.at(0.0, 0.85, -1.45));
            model.ball(knot, 0.24, looks.top);
            model.taper(knot.at(0.0, 0.16, -0.2), swell, [0.27, 0.42], hair);
            let fall = head.at(0.0, 0.1, -1.62);
            model.taper(swell, fall, [0.42, 0.33], hair);
            model.taper(fall, head.at(0.0, -0.7, -1.75), [0.33, 0.05], hair);
        }
        Haircut::Bun => {
            fringe(model, head, looks);
            model.egg(head.pitched(-28.0).at(0.0, 1.17, 0.0), [0.36, 0.12, 0.36], looks.top);
            model.ball(head.pitched(-28.0).at(0.0, 1.42, 0.0), 0.4, hair);
        }
        Haircut::Bunches => {
            fringe(model, head, looks);
            for sign in SIGNS {
                model.ball(head.at(sign * 0.82, 0.66, -0.35), 0.24, looks.top);
                model.ball(head.at(sign * 1.1, 0.88, -0.42), 0.4, hair);
            }
        }
    }
}

/// Two locks swept apart from a side parting.
fn fringe(model: &mut Model, head: Place, looks: &Looks) {
    let on_scalp = |around: f32, up: f32, out: f32| head.yawed(around).pitched(-up).at(0.0, 0.0, out);
    model.taper(on_scalp(0.0, 56.0, 0.84), on_scalp(-66.0, 22.0, 1.0), [0.4, 0.17], looks.hair);
    model.taper(on_scalp(46.0, 52.0, 0.86), on_scalp(74.0, 18.0, 1.0), [0.35, 0.15], looks.hair);
}
