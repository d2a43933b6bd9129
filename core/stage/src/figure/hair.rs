//! Haircuts, on a head that is a ball of radius 1.

use std::rc::Rc;

use glam::Vec3;

use super::SIGNS;
use super::wardrobe::{Haircut, Looks};
use crate::color::{Rgb, WHITE};
use crate::decal::{Decal, Region};
use crate::solid::{Model, Place};

pub fn add(model: &mut Model, head: Place, looks: &Looks) {
    let (hair, ribbon) = (looks.hair, looks.clothes.top);
    let scalp = |around: f32, up: f32, out: f32| on_scalp(head, around, up, out);
    if looks.haircut != Haircut::Bald {
        // The hairline is where this comes out of the head.
        model.egg(head.at(0.0, 0.14, -0.17), [1.07, 1.03, 1.04], hair);
    }
    match looks.haircut {
        Haircut::Quiff => {
            model.taper(scalp(-42.0, 50.0, 0.85), scalp(18.0, 50.0, 1.08), [0.3, 0.25], hair);
            model.taper(scalp(-10.0, 72.0, 0.85), scalp(14.0, 56.0, 1.5), [0.4, 0.06], hair);
            model.taper(scalp(50.0, 66.0, 0.85), scalp(50.0, 46.0, 1.36), [0.34, 0.06], hair);
            model.taper(scalp(180.0, 60.0, 0.95), scalp(180.0, 52.0, 1.42), [0.22, 0.05], hair);
        }
        Haircut::Crop => {
            for around in [-48.0, -16.0, 16.0, 46.0] {
                model.taper(scalp(around + 14.0, 62.0, 0.84), scalp(around - 6.0, 35.0, 1.08), [0.36, 0.07], hair);
            }
            model.taper(scalp(150.0, 70.0, 0.95), scalp(140.0, 62.0, 1.42), [0.2, 0.04], hair);
        }
        Haircut::Curls => {
            for (up, count, first) in [(88.0, 1, 0.0), (56.0, 7, 0.0), (26.0, 6, 72.0), (-8.0, 4, 122.0)] {
                let step = if first == 0.0 { 360.0 / count as f32 } else { (360.0 - 2.0 * first) / (count - 1) as f32 };
                for index in 0..count {
                    model.ball(scalp(first + step * index as f32, up, 0.98), 0.38, hair);
                }
            }
        }
        Haircut::Cap => {
            let crown = head.pitched(-20.0).at(0.0, 0.5, 0.0);
            let badge = Decal::new(crown).with(WHITE, &[Region::blob([0.0, 0.34, 0.95], [0.2, 0.17, 0.3])]);
            model.egg(crown, [1.04, 0.76, 1.04], ribbon).painted(&Rc::from([badge]));
            model.egg(head.at(0.0, 0.6, 0.72).pitched(-4.0), [0.86, 0.1, 0.78], looks.clothes.bottom);
        }
        Haircut::Bald => {
            for sign in SIGNS {
                model.taper(scalp(sign * 92.0, 16.0, 0.9), scalp(sign * 140.0, 2.0, 0.85), [0.22, 0.32], hair);
            }
            model.rod(scalp(140.0, 2.0, 0.88), scalp(-140.0, 2.0, 0.88), 0.38, hair);
        }
        Haircut::Bob | Haircut::Long => {
            fringe(model, head, hair);
            let (length, hem) = if looks.haircut == Haircut::Bob { (0.5, 1.1) } else { (1.3, 0.92) };
            let ends = head.at(0.0, -length, -0.26 - 0.3 * length);
            model.taper(head.at(0.0, 0.1, -0.3), ends, [1.02, hem], hair).squashed([1.08, 0.5, 0.8]);
        }
        Haircut::Ponytail => {
            fringe(model, head, hair);
            let (knot, swell) = (head.at(0.0, 0.9, -0.86), head.at(0.0, 0.95, -1.42));
            model.egg(knot.pitched(-50.0), [0.3, 0.17, 0.3], ribbon);
            model.taper(knot.at(0.0, 0.14, -0.16), swell, [0.2, 0.38], hair);
            let fall = hanging(swell, 0.6, 0.16);
            model.taper(swell, fall, [0.38, 0.45], hair);
            let waist = hanging(fall, 0.65, 0.0);
            model.taper(fall, waist, [0.45, 0.27], hair);
            model.taper(waist, hanging(waist, 0.55, 0.3), [0.27, 0.04], hair);
        }
        Haircut::Bun => {
            fringe(model, head, hair);
            model.egg(head.pitched(-34.0).at(0.0, 1.19, 0.0), [0.38, 0.12, 0.38], ribbon);
            model.ball(head.pitched(-34.0).at(0.0, 1.42, 0.0), 0.4, hair);
        }
        Haircut::Bunches => {
            fringe(model, head, hair);
            for sign in SIGNS {
                let root = head.at(0.0, 0.1, -0.35).rolled(-sign * 42.0);
                model.egg(root.at(0.0, 1.06, 0.0), [0.34, 0.13, 0.34], ribbon);
                model.ball(root.at(0.0, 1.36, 0.0), 0.38, hair);
            }
        }
    }
}

fn on_scalp(head: Place, around: f32, up: f32, out: f32) -> Place {
    head.yawed(around).pitched(-up).at(0.0, 0.0, out)
}

/// The end of a lock that falls from `root`: partly as it is combed, and partly as it weighs.
fn hanging(root: Place, length: f32, back: f32) -> Place {
    let combed = root.at(0.0, -0.5 * length, -back);
    root.moved_to(combed.position - Vec3::Y * 0.5 * length * root.unit)
}

/// Two locks swept apart from a side parting, clear of the brows.
fn fringe(model: &mut Model, head: Place, hair: Rgb) {
    for [root, bend, tip] in [[8.0, -38.0, -76.0], [52.0, 62.0, 80.0]] {
        let bend = on_scalp(head, bend, 48.0, 0.94);
        model.taper(on_scalp(head, root, 60.0, 0.92), bend, [0.35, 0.34], hair);
        model.taper(bend, on_scalp(head, tip, 2.0, 1.08), [0.34, 0.07], hair);
    }
}
