//! The heads of the furred animals, each a ball of radius 1 with a muzzle, a jaw and ears.

use std::rc::Rc;

use super::face::{self, EyeStyle, THROAT, TONGUE};
use super::fur::Coat;
use super::{Actor, SIGNS};
use crate::color::{INK, Rgb};
use crate::decal::{Curve, Decal, Region};
use crate::solid::{Model, Place};

const NOSE: Rgb = Rgb::hex(0x3b2f3a);
const PINK: Rgb = Rgb::hex(0xf3a3a8);

pub(super) fn dog(model: &mut Model, actor: &Actor, coat: &Coat) {
    let head = actor.skull().at(0.0, 0.005, 0.0).scaled(0.11);
    let style =
        EyeStyle { apart: 30.0, high: 17.0, radius: 0.215, iris: Rgb::hex(0x6b4226), brow: coat.dark.mix(INK, 0.4) };
    let blaze = Decal::new(head)
        .with(coat.pale, &[Region::blob([0.0, 0.1, 0.9], [0.17, 0.85, 0.7])])
        .with(coat.pale, &[Region::blob([0.0, -0.75, 0.55], [0.85, 0.62, 0.9])]);
    let muzzle = Muzzle { root: head.at(0.0, -0.28, 0.55), length: 0.78, radii: [0.46, 0.37], color: coat.pale };
    let paint = muzzle.add(model, actor, blaze, face::eyes(head, &style, &actor.expression));
    model.ball(head, 1.0, coat.main).painted(&paint);
    model.egg(head.at(0.0, -0.1, 1.62), [0.21, 0.15, 0.15], NOSE);
    for (side, sign) in SIGNS.into_iter().enumerate() {
        // A hanging ear swings back when it is flattened, and lifts when it is perked.
        let laid = laid_back(actor, side);
        let root = head.at(sign * 0.78, 0.62, -0.15).pitched(0.6 * laid).rolled(sign * (20.0 - 1.2 * laid.min(0.0)));
        model.taper(root, root.at(0.0, -0.78, 0.0), [0.28, 0.42], coat.dark).squashed([0.42, 1.0, 1.0]);
    }
}

pub(super) fn cat(model: &mut Model, actor: &Actor, coat: &Coat) {
    let head = actor.skull().at(0.0, 0.015, 0.005).scaled(0.118);
    let style =
        EyeStyle { apart: 28.0, high: 7.0, radius: 0.235, iris: Rgb::hex(0x9cc93f), brow: coat.dark.mix(INK, 0.5) };
    let crown = [Region::stripes([1.0, 0.0, 0.0], 0.3, 0.13), Region::blob([0.0, 0.95, 0.0], [0.48, 0.42, 1.1])];
    let bib = Region::blob([0.0, -0.66, 0.7], [0.72, 0.56, 0.8]);
    let markings = Decal::new(head).with(coat.dark, &crown).with(coat.pale, &[bib]);
    let mouth = face::mouth(head.pitched(23.0).at(0.0, 0.0, 1.18).scaled(0.21), &actor.expression);
    let paint: Rc<[Decal]> = [markings, mouth].into_iter().chain(face::eyes(head, &style, &actor.expression)).collect();
    model.ball(head, 1.0, coat.main).painted(&paint);
    model.egg(head.at(0.0, -0.28, 0.1), [1.12, 0.7, 0.86], coat.main).painted(&paint);
    model.egg(head.at(0.0, -0.4, 0.66), [0.46, 0.36, 0.44], coat.main).painted(&paint);
    model.egg(head.at(0.0, -0.2, 1.04), [0.12, 0.085, 0.1], PINK).line *= 0.6;
    for (side, sign) in SIGNS.into_iter().enumerate() {
        pointed_ear(model, ear_root(head, actor, side, 38.0), [0.44, 0.76], coat.main, PINK, None);
        for fan in [-0.2, 0.0, 0.2] {
            let (root, tip) =
                (head.at(sign * 0.55, -0.32 + 0.3 * fan, 0.82), head.at(sign * 1.5, -0.3 + 1.2 * fan, 0.9));
            model.taper(root, tip, [0.014, 0.007], INK).unlined();
        }
    }
}

pub(super) fn fox(model: &mut Model, actor: &Actor, coat: &Coat) {
    let head = actor.skull().at(0.0, 0.04, 0.0).scaled(0.195);
    let style = EyeStyle { apart: 27.0, high: 10.0, radius: 0.215, iris: Rgb::hex(0xb9791f), brow: coat.dark };
    let mask = Decal::new(head)
        .with(coat.pale, &[Region::beyond([0.0, -1.0, 0.22], 0.34), Region::beyond([0.0, 0.0, 1.0], -0.3)]);
    let muzzle = Muzzle { root: head.at(0.0, -0.3, 0.62), length: 0.88, radii: [0.4, 0.17], color: coat.main };
    let paint = muzzle.add(model, actor, mask, face::eyes(head, &style, &actor.expression));
    model.ball(head, 1.0, coat.main).painted(&paint);
    model.egg(head.at(0.0, -0.24, 1.62), [0.15, 0.12, 0.13], NOSE);
    for (side, sign) in SIGNS.into_iter().enumerate() {
        let cheek = head.at(sign * 0.52, -0.36, 0.08);
        model.taper(cheek, head.at(sign * 1.3, -0.5, -0.1), [0.5, 0.04], coat.main).painted(&paint);
        pointed_ear(model, ear_root(head, actor, side, 38.0), [0.46, 1.02], coat.main, coat.pale, Some(coat.dark));
    }
}

pub(super) fn horse(model: &mut Model, actor: &Actor, coat: &Coat) {
    let head = actor.skull().scaled(0.074);
    let long = head.aimed_at(actor.place(&actor.character.skeleton.nose));
    let style =
        EyeStyle { apart: 52.0, high: 4.0, radius: 0.27, iris: Rgb::hex(0x5a3a26), brow: coat.main.mix(INK, 0.7) };
    let soft = coat.main.mix(Rgb::hex(0xf6dcc8), 0.65);
    let markings = Decal::new(long)
        .with(coat.pale, &[Region::blob([0.0, 0.8, 1.0], [0.2, 0.6, 1.3])])
        .with(soft, &[Region::beyond([0.0, -0.25, 1.0], 1.68)]);
    let markings = SIGNS.into_iter().fold(markings, |markings, sign| {
        markings.with(NOSE, &[Region::blob([sign * 0.34, 0.32, 2.42], [0.11, 0.16, 0.17])])
    });
    let muzzle = Muzzle { root: long.at(0.0, 0.05, 0.35), length: 1.7, radii: [0.78, 0.6], color: coat.main };
    let paint = muzzle.add(model, actor, markings, face::eyes(head, &style, &actor.expression));
    model.ball(head, 1.0, coat.main).painted(&paint);
    model.taper(head.at(0.0, 0.85, -0.05), head.at(0.1, 0.55, 0.95), [0.36, 0.1], coat.dark);
    for side in 0..2 {
        pointed_ear(model, ear_root(head.pitched(-14.0), actor, side, 26.0), [0.3, 1.05], coat.main, soft, None);
    }
}

struct Muzzle {
    root: Place,
    length: f32,
    radii: [f32; 2],
    color: Rgb,
}

impl Muzzle {
    /// Adds the muzzle and its jaw, and returns the paint of the whole head.
    fn add(&self, model: &mut Model, actor: &Actor, markings: Decal, eyes: [Decal; 2]) -> Rc<[Decal]> {
        let Self { root, length, radii: [base, tip], color } = *self;
        let expression = &actor.expression;
        // The corner of the mouth is drawn in profile, right through the head, so it shows on both cheeks.
        let corner = root.at(0.0, -0.56 * base, 1.1 * length - 0.27).yawed(-90.0);
        let lip = Curve::new([0.0, 0.0], 0.0, 1.3 * expression.smile).stroke(0.4, 0.022);
        let lip = Decal::new(corner).with(INK, &[lip, Region::beyond([-1.0, 0.0, 0.0], 0.0)]);
        let paint: Rc<[Decal]> = [markings, lip].into_iter().chain(eyes).collect();
        model.taper(root, root.at(0.0, 0.0, length), [base, tip], color).squashed([1.0, 0.88, 1.0]).painted(&paint);

        let hinge = root.at(0.0, -0.42 * base, 0.0).pitched(expression.open * 38.0 / length.max(1.0));
        let chin = hinge.at(0.0, -0.04, 0.9 * length);
        model.taper(hinge, chin, [0.82 * base, 0.78 * tip], color).squashed([1.0, 0.7, 1.0]).painted(&paint);
        if expression.open > 0.08 {
            let middle = root.at(0.0, -0.3 * base, 0.5 * length).toward(chin, 0.4);
            model.taper(hinge, middle, [0.72 * base, 0.62 * tip.midpoint(base)], THROAT).unlined();
            let [back, front] = [hinge.at(0.0, 0.4 * base, 0.2), chin.at(0.0, 0.48 * tip, 0.05)];
            model.rod(back, front, 0.62 * tip, TONGUE).squashed([1.0, 0.35, 1.0]).unlined();
        }
        paint
    }
}

/// The degrees that an ear lies back, by its own joint or by the feeling.
fn laid_back(actor: &Actor, side: usize) -> f32 {
    (actor.character.ears[side] + actor.expression.droop).clamp(-30.0, 90.0)
}

fn ear_root(head: Place, actor: &Actor, side: usize, apart: f32) -> Place {
    let (sign, laid) = (SIGNS[side], laid_back(actor, side));
    let root = head.rolled(-sign * apart).at(0.0, 0.78, -0.1);
    root.rolled(sign * (10.0 - 0.55 * laid.max(0.0))).pitched(-0.75 * laid).yawed(sign * 28.0)
}

fn pointed_ear(model: &mut Model, root: Place, [width, height]: [f32; 2], color: Rgb, inside: Rgb, tip: Option<Rgb>) {
    let flank = |sign: f32| Region::Under(Curve::new([0.0, 0.78 * height], sign * 1.3 * height / width, 0.0));
    let decal = Decal::new(root);
    let decal = match tip {
        Some(tip) => decal.with(tip, &[Region::beyond([0.0, 1.0, 0.0], 0.6 * height)]),
        None => decal,
    };
    let paint: Rc<[Decal]> =
        Rc::new([decal.with(inside, &[Region::beyond([0.0, 0.0, 1.0], 0.0), flank(1.0), flank(-1.0)])]);
    model.taper(root, root.at(0.0, height, 0.0), [width, 0.06], color).squashed([1.0, 1.0, 0.64]).painted(&paint);
}
