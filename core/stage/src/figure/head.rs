//! A person's head.

use super::face::{self, EyeStyle};
use super::wardrobe::{Extra, Looks};
use super::{Actor, SIGNS, hair};
use crate::color::{INK, Rgb};
use crate::decal::{Curve, Decal, Region};
use crate::solid::{Model, Place};

const RADIUS: f32 = 0.174;
const FRAMES: Rgb = Rgb::hex(0x6a3550);

pub(super) fn add(model: &mut Model, actor: &Actor, looks: &Looks) {
    let (head, expression) = (actor.skull().at(0.0, 0.04, 0.008).scaled(RADIUS), &actor.expression);
    let style = EyeStyle { apart: 24.0, high: -2.0, radius: 0.2, iris: looks.iris, brow: looks.hair.mix(INK, 0.5) };
    let skin = expression.tint.map_or(looks.skin, |tint| looks.skin.mix(tint, 0.17));

    let mut paint = Vec::from(face::cheeks(head, skin, expression));
    match looks.extra {
        Some(Extra::Freckles) => paint.extend(SIGNS.map(|sign| freckles(head, sign, skin))),
        Some(Extra::Beard) => paint.push(beard(head, skin, looks.hair)),
        Some(Extra::Glasses) | None => {}
    }
    paint.extend(face::lashed_eyes(head, &style, expression, looks.lashes));
    paint.push(face::mouth(head.pitched(30.0).at(0.0, 0.0, 1.05).scaled(0.29), expression));
    if looks.extra == Some(Extra::Glasses) {
        paint.push(glasses(head));
    }
    // The jaw drops as the mouth opens.
    let jaw = head.at(0.0, -0.22 - 0.07 * expression.open, 0.12);
    model.taper(head, jaw, [1.0, 0.85], skin).painted(&paint.into());

    let nose = Place { span: actor.character.skeleton.nose.moved_by.or(head.span), ..head };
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

fn freckles(head: Place, sign: f32, skin: Rgb) -> Decal {
    let cheek = Decal::near(head.yawed(sign * 33.0).pitched(20.0).at(0.0, 0.0, 1.02), 0.2);
    let spots = [[-0.08, 0.0], [0.01, -0.04], [0.07, 0.03]];
    let color = skin.mix(Rgb::hex(0x9c4f2a), 0.55);
    spots.into_iter().fold(cheek, |cheek, [x, y]| cheek.with(color, &[Region::oval([sign * x, y], [0.018; 2])]))
}

fn beard(head: Place, skin: Rgb, hair: Rgb) -> Decal {
    let jaw = [Region::Under(Curve::new([0.0, -0.42], 0.0, 0.22)), Region::beyond([0.0, 0.0, 1.0], 0.05)];
    // The lips stay bare, or a dark beard would hide the mouth.
    Decal::new(head).with(hair, &jaw).with(skin, &[Region::blob([0.0, -0.55, 0.9], [0.42, 0.19, 0.5])])
}

fn glasses(head: Place) -> Decal {
    let front = Region::beyond([0.0, 0.0, 1.0], 0.0);
    let across = |x: f32, half_length: f32| [front, Curve::new([x, 0.02], 0.0, 0.0).stroke(half_length, 0.02)];
    SIGNS.into_iter().fold(Decal::new(head).with(FRAMES, &across(0.0, 0.1)), |glasses, sign| {
        glasses
            .with(FRAMES, &[front, Region::ring([sign * 0.41, -0.05], 0.29, 0.021)])
            .with(FRAMES, &across(sign * 0.9, 0.19))
    })
}
