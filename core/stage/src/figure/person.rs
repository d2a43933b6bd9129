//! A person, dressed.

use std::rc::Rc;

use super::face::{self, EyeStyle};
use super::wardrobe::{Legwear, Looks, Pattern};
use super::{Actor, SIGNS, band, hair, hand};
use crate::color::{INK, SIDES, WHITE};
use crate::decal::{Curve, Decal, Region};
use crate::solid::{Model, Place};

const HEAD_RADIUS: f32 = 0.166;

pub(super) fn add(model: &mut Model, actor: &Actor) {
    let looks = Looks::of(&actor.character.model, actor.name());
    trunk(model, actor, &looks);
    head(model, actor, &looks);
    for side in 0..2 {
        model.shade = actor.shade(side);
        arm(model, actor, side, &looks);
        leg(model, actor, side, &looks);
    }
}

fn trunk(model: &mut Model, actor: &Actor, looks: &Looks) {
    let [pelvis, waist, chest] = actor.trunk();
    let print: Rc<[Decal]> = Rc::new([print(waist.moved_to(chest.position), looks)]);
    model.egg(pelvis.at(0.0, 0.005, -0.004), [0.162, 0.115, 0.112], looks.bottom);
    let ribs = waist.at(0.0, 0.045, 0.0);
    model.taper(pelvis.at(0.0, 0.065, 0.0), ribs, [0.166, 0.142], looks.top).squashed([1.0, 0.3, 0.74]).painted(&print);
    let bust = waist.moved_to(chest.position).at(0.0, -0.115, 0.0);
    model.taper(ribs, bust, [0.142, 0.156], looks.top).squashed([1.0, 0.84, 0.74]).painted(&print);
    for side in 0..2 {
        model.taper(chest.at(0.0, -0.07, 0.0), actor.arm(side)[0], [0.088, 0.056], looks.top).painted(&print);
    }
    let [base, top] = actor.neck();
    model.taper(base.at(0.0, -0.01, 0.0), top.at(0.0, 0.04, 0.0), [0.05, 0.046], looks.skin);
    model.egg(chest.at(0.0, 0.012, 0.004).pitched(14.0), [0.076, 0.024, 0.072], WHITE);
}

/// The pattern of the top, measured from the base of the neck.
fn print(chest: Place, looks: &Looks) -> Decal {
    let (decal, front) = (Decal::new(chest), Region::beyond([0.0, 0.0, 1.0], 0.0));
    let under = |depth: f32| Region::beyond([0.0, -1.0, 0.0], depth);
    let over = |depth: f32| Region::beyond([0.0, 1.0, 0.0], -depth);
    match looks.pattern {
        Pattern::Stripes => {
            decal.with(WHITE, &[Region::stripes([0.0, 1.0, 0.0], 0.075, 0.028), under(0.11), over(0.34)])
        }
        Pattern::Band => decal.with(WHITE, &[under(0.14), over(0.2)]).with(looks.bottom, &[under(0.2), over(0.225)]),
        Pattern::Heart => {
            let lobe = |x: f32| [front, Region::oval([x, -0.15], [0.036; 2])];
            let flank = |slope: f32| Region::Over(Curve::new([0.0, -0.232], slope, 0.0));
            let point = [front, under(0.174), flank(1.0), flank(-1.0)];
            decal
                .with(WHITE, &lobe(0.031))
                .with(WHITE, &lobe(-0.031))
                .with(WHITE, &point)
                .with(WHITE, &[front, Region::oval([0.0, -0.175], [0.04, 0.02])])
        }
        Pattern::Jacket => decal
            .with(looks.top.mix(INK, 0.55), &[front, Region::oval([0.0, 0.0], [0.062, 0.9])])
            .with(WHITE, &[front, Region::oval([0.0, 0.0], [0.053, 0.85])]),
    }
}

fn head(model: &mut Model, actor: &Actor, looks: &Looks) {
    let head = actor.skull().at(0.0, 0.022, 0.008).scaled(HEAD_RADIUS);
    let style = EyeStyle { apart: 25.0, high: 0.0, radius: 0.195, iris: looks.iris, brow: looks.hair.mix(INK, 0.45) };
    let mouth = face::mouth(head.pitched(29.0).at(0.0, 0.0, 1.03).scaled(0.27), &actor.expression);
    let cheeks = face::cheeks(head, looks.skin, &actor.expression);
    let paint = cheeks.into_iter().chain(face::eyes(head, &style, &actor.expression)).chain([mouth]).collect();
    model.taper(head, head.at(0.0, -0.27, 0.14), [1.0, 0.79], looks.skin).painted(&paint);
    model.egg(head.at(0.0, -0.22, 1.0), [0.115, 0.1, 0.13], looks.skin.shaded(0.25)).line *= 0.6;
    for sign in SIGNS {
        model.egg(head.at(sign * 0.99, -0.14, -0.02).yawed(-sign * 25.0), [0.12, 0.22, 0.17], looks.skin);
    }
    hair::add(model, head, looks);
}

fn arm(model: &mut Model, actor: &Actor, side: usize, looks: &Looks) {
    let [shoulder, elbow, wrist, ..] = actor.arm(side);
    if looks.long_sleeves {
        model.taper(shoulder, elbow, [0.056, 0.049], looks.top);
        model.taper(elbow, elbow.toward(wrist, 0.85), [0.049, 0.041], looks.top);
    } else {
        model.ball(shoulder, 0.056, looks.top);
        model.taper(shoulder, shoulder.toward(elbow, 0.48), [0.056, 0.06], looks.top).squashed([1.0, 0.25, 1.0]);
        model.taper(shoulder.toward(elbow, 0.3), elbow, [0.046, 0.041], looks.skin);
        model.taper(elbow, wrist, [0.041, 0.029], looks.skin);
    }
    band(model, [elbow, wrist], [0.86, 0.97], 0.04, side);
    hand::add(model, actor, side, looks.skin);
}

fn leg(model: &mut Model, actor: &Actor, side: usize, looks: &Looks) {
    let [hip, knee, ankle, ball, _] = actor.limb(&actor.character.skeleton.legs[side]);
    let hip = hip.moved_to(hip.position.lerp(actor.character.skeleton.pelvis.position, 0.1));
    let flat = [1.0, 0.2, 1.0];
    if looks.legwear == Legwear::Trousers {
        model.taper(hip, knee, [0.088, 0.066], looks.bottom);
        model.taper(knee, knee.toward(ankle, 0.86), [0.066, 0.056], looks.bottom).squashed(flat);
    } else {
        let (length, hem) = if looks.legwear == Legwear::Skirt { (0.68, 0.135) } else { (0.58, 0.084) };
        model.ball(hip, 0.088, looks.bottom);
        model.taper(hip, hip.toward(knee, length), [0.088, hem], looks.bottom).squashed(flat);
        model.taper(hip.toward(knee, 0.3), knee, [0.07, 0.055], looks.skin);
        model.taper(knee, knee.toward(ankle, 0.8), [0.055, 0.039], looks.skin);
    }
    let sock = if looks.legwear == Legwear::Trousers { 0.88 } else { 0.7 };
    model.taper(knee.toward(ankle, sock), ankle, [0.046, 0.04], WHITE).squashed(flat);
    shoe(model, ankle, ball, side);
}

fn shoe(model: &mut Model, ankle: Place, ball: Place, side: usize) {
    let sole = |at: Place, height: f32| Decal::new(at).with(WHITE, &[Region::beyond([0.0, -1.0, 0.0], height)]);
    let instep = ball.at(0.0, 0.016, -0.005);
    let heel: Rc<[Decal]> = Rc::new([sole(ankle, 0.046)]);
    model
        .taper(ankle.at(0.0, -0.021, -0.01), instep, [0.056, 0.047], SIDES[side])
        .squashed([1.0, 0.88, 1.0])
        .painted(&heel);
    model.taper(ankle, ankle.at(0.0, -0.018, 0.07), [0.048, 0.04], SIDES[side]).painted(&heel);
    let toe: Rc<[Decal]> = Rc::new([sole(ball, 0.001).with(WHITE, &[Region::beyond([0.0, 0.0, 1.0], 0.032)])]);
    model
        .taper(instep, ball.at(0.0, 0.01, 0.025), [0.052, 0.046], SIDES[side])
        .squashed([1.0, 0.78, 1.0])
        .painted(&toe);
}
