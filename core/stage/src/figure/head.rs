//! A person's head.

use glam::Vec3;

use super::face::{self, EyeStyle};
use super::wardrobe::{Extra, Haircut, Looks};
use super::{Actor, SIGNS, hair};
use crate::color::{INK, Rgb};
use crate::decal::{Curve, Decal, Region};
use crate::solid::{Model, Place};

const RADIUS: f32 = 0.174;
/// In degrees, for a head in profile.
const CHEAT: f32 = 16.0;
const HORN: Rgb = Rgb::hex(0x6a3550);
const BRASS: Rgb = Rgb::hex(0xf2c86b);

pub(super) fn add(model: &mut Model, actor: &Actor, looks: &Looks) {
    let (head, expression) = (actor.skull().at(0.0, 0.04, 0.008).scaled(RADIUS), &actor.expression);
    let style = EyeStyle { apart: 24.0, high: -2.0, radius: 0.2, iris: looks.iris, brow: looks.hair.mix(INK, 0.5) };
    let skin = expression.tint.map_or(looks.skin, |tint| looks.skin.mix(tint, 0.17));

    // The features slide a little toward the viewer, as a cartoonist cheats them, so that a profile still acts.
    let front = head.yawed(CHEAT * actor.viewer.dot(head.rotation * Vec3::X));

    let mut paint = Vec::from(face::cheeks(front, skin, expression));
    if looks.haircut != Haircut::Bald {
        paint.push(temples(head, looks.hair));
    }
    match looks.extra {
        Some(Extra::Freckles) => paint.extend(SIGNS.map(|sign| freckles(front, sign, skin))),
        Some(Extra::Beard) => paint.push(beard(model, front, looks.hair, expression.open)),
        Some(Extra::Glasses) | None => {}
    }
    paint.extend(face::lashed_eyes(front, &style, expression, looks.lashes));
    paint.push(face::mouth(front.pitched(30.0).at(0.0, 0.0, 1.05).scaled(0.29), expression));
    if looks.extra == Some(Extra::Glasses) {
        paint.push(glasses(front, if looks.skin.0.y < 0.55 { BRASS } else { HORN }));
    }
    // The jaw drops as the mouth opens.
    let jaw = head.at(0.0, -0.22 - 0.07 * expression.open, 0.12);
    model.taper(head, jaw, [1.0, 0.85], skin).painted(&paint.into());

    let nose = Place { span: actor.character.skeleton.nose.moved_by.or(head.span), ..front };
    let girth = 0.078 + 0.025 * looks.breadth;
    model.taper(nose.at(0.0, -0.12, 0.92), nose.at(0.0, -0.22, 1.02), [0.07, girth], skin.shaded(0.2)).line *= 0.5;
    for sign in SIGNS {
        let ear = head.at(sign * 1.0, -0.16, 0.0).yawed(-sign * 30.0);
        let hollow =
            Decal::new(ear).with(skin.shaded(0.9), &[Region::blob([sign * 0.1, 0.0, 0.02], [0.1, 0.12, 0.085])]);
        model.egg(ear, [0.1, 0.22, 0.18], skin).painted(&[hollow].into());
    }
    hair::add(model, head, looks);
}

/// The hair that comes down in front of each ear.
fn temples(head: Place, hair: Rgb) -> Decal {
    let temple =
        |decal: Decal, sign: f32| decal.with(hair, &[Region::blob([sign * 0.92, 0.3, 0.17], [0.3, 0.52, 0.2])]);
    SIGNS.into_iter().fold(Decal::new(head), temple)
}

fn freckles(head: Place, sign: f32, skin: Rgb) -> Decal {
    let cheek = Decal::near(head.yawed(sign * 33.0).pitched(20.0).at(0.0, 0.0, 1.02), 0.2);
    let spots = [[-0.08, 0.0], [0.01, -0.04], [0.07, 0.03]];
    let color = skin.mix(Rgb::hex(0x9c4f2a), 0.55);
    spots.into_iter().fold(cheek, |cheek, [x, y]| cheek.with(color, &[Region::oval([sign * x, y], [0.018; 2])]))
}

/// Adds tufts along the jaw, and returns the paint of the moustache. The lips stay bare.
fn beard(model: &mut Model, head: Place, hair: Rgb, open: f32) -> Decal {
    let chin = head.at(0.0, -1.03 - 0.14 * open, 0.48);
    model.ball(chin, 0.3, hair);
    for sign in SIGNS {
        let jowl = head.at(sign * 0.52, -0.8 - 0.07 * open, 0.36);
        model.taper(chin, jowl, [0.27, 0.29], hair);
        model.taper(jowl, head.at(sign * 0.88, -0.26, 0.22), [0.29, 0.13], hair);
    }
    let moustache = Curve::new([0.0, -0.35], 0.0, -0.6).stroke(0.3, 0.055);
    Decal::new(head).with(hair, &[Region::beyond([0.0, 0.0, 1.0], 0.0), moustache])
}

fn glasses(head: Place, frames: Rgb) -> Decal {
    let front = Region::beyond([0.0, 0.0, 1.0], 0.0);
    let across = |x: f32, half_length: f32| [front, Curve::new([x, 0.02], 0.0, 0.0).stroke(half_length, 0.02)];
    SIGNS.into_iter().fold(Decal::new(head).with(frames, &across(0.0, 0.1)), |glasses, sign| {
        glasses
            .with(frames, &[front, Region::ring([sign * 0.41, -0.05], 0.29, 0.021)])
            .with(frames, &across(sign * 0.9, 0.19))
    })
}
