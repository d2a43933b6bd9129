//! A person's body, dressed.

use std::rc::Rc;

use glam::FloatExt;

use super::wardrobe::{Clothes, Garment, Legwear, Looks};
use super::{Actor, SIGNS, band, hand, head};
use crate::color::{INK, Rgb, SIDES, WHITE};
use crate::decal::{Decal, Region};
use crate::solid::{Model, Place};

const BRASS: Rgb = Rgb::hex(0xffd96b);
/// Squashes a taper along its bone, so that it ends in a hem.
const HEMMED: [f32; 3] = [1.0, 0.22, 1.0];

pub(super) fn add(model: &mut Model, actor: &Actor) {
    let looks = Looks::of(&actor.character.model, actor.name());
    trunk(model, actor, &looks);
    head::add(model, actor, &looks);
    for side in 0..2 {
        model.shade = actor.shade(side);
        arm(model, actor, side, &looks);
        leg(model, actor, side, &looks);
    }
}

fn trunk(model: &mut Model, actor: &Actor, looks: &Looks) {
    let Clothes { top, bottom, garment, .. } = looks.clothes;
    let [pelvis, waist, chest] = actor.trunk();
    let collar = waist.moved_to(chest.position);
    let print: Rc<[Decal]> = Rc::new([print(collar, looks)]);
    let [belt, ribs, bust] = [(0.158, 0.164), (0.122, 0.15), (0.142, 0.16)].map(|(a, b)| a.lerp(b, looks.breadth));

    model.egg(pelvis.at(0.0, 0.012, -0.012), [0.158, 0.112, 0.102], bottom);
    let middle = waist.at(0.0, 0.04, 0.0);
    let midriff = model.taper(pelvis.at(0.0, 0.06, -0.004), middle, [belt, ribs], top).squashed([1.0, 0.3, 0.75]);
    if garment == Garment::Dungarees {
        midriff.color = bottom;
    } else {
        midriff.painted(&print);
    }
    model.taper(middle, collar.at(0.0, -0.115, 0.0), [ribs, bust], top).squashed([1.0, 0.8, 0.75]).painted(&print);
    for side in 0..2 {
        let shoulder = actor.arm(side)[0];
        let nape = Place { span: shoulder.span, ..collar.at(0.0, -0.052, -0.004) };
        model.taper(nape, shoulder, [0.066, sleeve(looks)], top).painted(&print);
    }

    let [base, pivot] = actor.neck();
    let neck = 0.043.lerp(0.052, looks.breadth);
    model.taper(base.at(0.0, -0.02, 0.0), pivot.at(0.0, 0.04, 0.0), [neck + 0.004, neck], looks.skin.shaded(0.35));
    if garment == Garment::Hoodie {
        for sign in SIGNS {
            let [back, front] = [collar.at(sign * 0.052, 0.01, -0.05), collar.at(sign * 0.018, -0.036, 0.088)];
            model.taper(back, front, [0.05, 0.022], top.shaded(0.3));
        }
        model.egg(collar.at(0.0, -0.035, -0.105), [0.105, 0.085, 0.055], top.shaded(0.3));
    }
    if looks.clothes.legwear == Legwear::Skirt {
        // This spans the thighs, each of which carries its own side of the skirt.
        let [left, right] = actor.character.skeleton.legs.each_ref().map(|leg| actor.place(&leg.middle));
        let hem = pelvis.toward(left.toward(right, 0.5), 0.66);
        let waistband = pelvis.at(0.0, 0.02, 0.0).aimed_at(hem);
        model.taper(waistband, hem, [0.15, 0.21], bottom).squashed([1.0, 0.72, 0.12]);
    }
}

/// What is on the top, measured from the base of the neck.
fn print(collar: Place, looks: &Looks) -> Decal {
    let Clothes { top, bottom, garment, .. } = looks.clothes;
    let (decal, front) = (Decal::new(collar), Region::beyond([0.0, 0.0, 1.0], 0.0));
    let under = |depth: f32| Region::beyond([0.0, -1.0, 0.0], depth);
    let over = |depth: f32| Region::beyond([0.0, 1.0, 0.0], -depth);
    let upright = |x: f32, width: f32| Region::oval([x, -0.2], [width / 2.0, 9.0]);
    let trim = if top.0.distance(WHITE.0) < 0.4 { bottom } else { WHITE };
    let seam = top.mix(INK, 0.45);
    let decal = match garment {
        Garment::Stripes => {
            decal.with(trim, &[Region::stripes([0.0, 1.0, 0.0], 0.07, 0.026), under(0.115), over(0.38)])
        }
        Garment::Band => decal.with(trim, &[under(0.14), over(0.2)]).with(bottom, &[under(0.2), over(0.225)]),
        Garment::Sun => decal
            .with(trim, &[front, Region::ring([0.0, -0.18], 0.056, 0.005)])
            .with(trim, &[front, Region::oval([0.0, -0.18], [0.04; 2])]),
        Garment::Jacket => {
            let vee = |sign: f32| Region::beyond([sign, 0.42, 0.0], -0.125);
            let lapels = decal.with(top.shaded(0.9), &[front, vee(1.0), vee(-1.0), upright(0.0, 0.19)]);
            lapels.with(seam, &[front, upright(0.0, 0.1)]).with(trim, &[front, upright(0.0, 0.09)])
        }
        Garment::Hoodie => {
            let pouch = [front, under(0.29), over(0.39), Region::oval([0.0, -0.39], [0.095, 0.16])];
            let string = |x: f32| [front, upright(x, 0.009), over(0.15)];
            decal.with(top.shaded(0.6), &pouch).with(trim, &string(0.03)).with(trim, &string(-0.03))
        }
        Garment::Dungarees => {
            let bib = decal.with(bottom, &[under(0.28)]).with(bottom, &[under(0.145), upright(0.0, 0.18)]);
            let bib = bib.with(bottom.shaded(0.8), &[front, under(0.2), Region::oval([0.0, -0.2], [0.042, 0.06])]);
            SIGNS.into_iter().fold(bib, |bib, sign| {
                bib.with(bottom, &[upright(sign * 0.076, 0.03)])
                    .with(BRASS, &[front, Region::oval([sign * 0.072, -0.162], [0.012; 2])])
            })
        }
    };
    let neckline = |rim: f32| [Region::blob([0.0, 0.012, 0.035], [0.056 + rim, 0.056 + rim, 0.085 + rim])];
    decal
        .with(if garment == Garment::Hoodie { top } else { trim }, &neckline(0.013))
        .with(looks.skin.shaded(0.2), &neckline(0.0))
}

/// The radius of a sleeve at the shoulder.
fn sleeve(looks: &Looks) -> f32 {
    0.052.lerp(0.06, looks.breadth)
}

fn arm(model: &mut Model, actor: &Actor, side: usize, looks: &Looks) {
    let [shoulder, elbow, wrist, ..] = actor.arm(side);
    let (top, sleeve) = (looks.clothes.top, sleeve(looks));
    if looks.clothes.long_sleeves {
        model.taper(shoulder, elbow, [sleeve, sleeve - 0.008], top);
        model.taper(elbow, elbow.toward(wrist, 0.78), [sleeve - 0.008, 0.045], top);
    } else {
        let joint = sleeve - 0.015;
        model.ball(shoulder, sleeve, top);
        model.taper(shoulder, shoulder.toward(elbow, 0.46), [sleeve, sleeve + 0.005], top).squashed(HEMMED);
        model.taper(shoulder.toward(elbow, 0.3), elbow, [sleeve - 0.008, joint], looks.skin);
        model.taper(elbow, wrist, [joint, 0.03], looks.skin);
    }
    band(model, [elbow, wrist], [0.82, 0.96], 0.041, side);
    hand::add(model, actor, side, looks.skin);
}

fn leg(model: &mut Model, actor: &Actor, side: usize, looks: &Looks) {
    let Clothes { bottom, legwear, .. } = looks.clothes;
    let [hip, knee, ankle, ball, _] = actor.limb(&actor.character.skeleton.legs[side]);
    let hip = hip.moved_to(hip.position.lerp(actor.character.skeleton.pelvis.position, 0.16));
    let shin = |share: f32| knee.toward(ankle, share);
    model.taper(shin(0.8), ankle, [0.04, 0.037], WHITE);
    if legwear == Legwear::Trousers {
        model.taper(hip, knee, [0.092, 0.064], bottom);
        model.ball(knee, 0.064, bottom).unlined();
        model.taper(knee, shin(0.78), [0.064, 0.055], bottom).squashed(HEMMED);
        model.rod(shin(0.77), shin(0.84), 0.062, bottom.mix(WHITE, 0.3)).squashed(HEMMED);
    } else {
        let (length, hem) = if legwear == Legwear::Skirt { (0.66, 0.128) } else { (0.56, 0.087) };
        model.ball(hip, 0.092, bottom);
        model.taper(hip, hip.toward(knee, length), [0.092, hem], bottom).squashed(HEMMED);
        model.taper(hip.toward(knee, 0.3), knee, [0.076, 0.052], looks.skin);
        let calf = shin(0.32).at(0.0, 0.0, -0.008);
        model.taper(knee, calf, [0.052, 0.056], looks.skin);
        model.taper(calf, shin(0.78), [0.056, 0.038], looks.skin);
        let stripe = Decal::new(shin(0.72)).with(SIDES[side], &[Region::stripes([0.0, 1.0, 0.0], 1.0, 0.018)]);
        model.taper(shin(0.67), shin(0.9), [0.049, 0.042], WHITE).squashed(HEMMED).painted(&Rc::from([stripe]));
    }
    shoe(model, ankle, ball, SIDES[side]);
}

/// It bends at the ball of the foot, and its sole is where the skeleton's is.
fn shoe(model: &mut Model, ankle: Place, ball: Place, color: Rgb) {
    let (heel, instep) = (ankle.at(0.0, -0.054, -0.012), ball.at(0.0, -0.009, 0.0));
    model.taper(heel, instep, [0.056, 0.064], WHITE).squashed([1.0, 0.27, 1.0]);
    model.taper(instep, ball.at(0.0, -0.009, 0.022), [0.064, 0.057], WHITE).squashed([1.0, 0.25, 1.0]);

    let laces =
        [Region::stripes([0.0, -0.5, 1.0], 0.026, 0.01), Region::blob([0.0, 0.015, 0.082], [0.026, 0.06, 0.04])];
    let laces: Rc<[Decal]> = Rc::new([Decal::new(ankle).with(WHITE, &laces)]);
    let vamp = ball.at(0.0, 0.012, -0.008);
    model.taper(ankle.at(0.0, -0.022, -0.01), vamp, [0.053, 0.056], color).squashed([1.0, 0.6, 1.0]);
    model.taper(ankle.at(0.0, -0.002, -0.004), vamp.at(0.0, 0.004, -0.02), [0.051, 0.038], color).painted(&laces);
    let cap = Decal::new(ball).with(WHITE, &[Region::beyond([0.0, 0.0, 1.0], 0.034)]);
    model
        .taper(vamp, ball.at(0.0, 0.01, 0.022), [0.056, 0.052], color)
        .squashed([1.0, 0.62, 1.0])
        .painted(&Rc::from([cap]));
}
