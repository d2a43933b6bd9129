//! A cartoon's hand: a palm, three fingers and a thumb.

use super::{Actor, SIGNS};
use crate::color::Rgb;
use crate::solid::{Model, Place};

const FINGER: f32 = 0.0155;

pub fn add(model: &mut Model, actor: &Actor, side: usize, color: Rgb) {
    let (sign, hand) = (SIGNS[side], actor.character.hands[side]);
    let [_, _, wrist, knuckles, _] = actor.limb(&actor.character.skeleton.arms[side]);
    let palm = wrist.toward(knuckles, 0.85);
    model.taper(wrist.toward(knuckles, 0.25), palm, [0.036, 0.047], color).squashed([0.56, 0.62, 1.0]);

    let line = model.line;
    model.line *= 0.7;
    let bent = wrist.rotation.angle_between(knuckles.rotation).to_degrees() / 130.0;
    let closed = hand.fist.max(bent).clamp(0.12, 1.0);
    for (across, length, closed) in
        [(1.0, 0.037, closed * (1.0 - hand.pointing)), (0.0, 0.04, closed), (-1.0, 0.033, closed)]
    {
        let root = palm.at(0.0, -0.012, across * 0.03).pitched(-across * 9.0 * (1.0 - closed));
        let root = Place { span: knuckles.span.or(wrist.span), ..root };
        let joint = root.rolled(-sign * 82.0 * closed).at(0.0, -length, 0.0);
        model.rod(root, joint, FINGER, color);
        model.taper(joint, joint.rolled(-sign * 105.0 * closed).at(0.0, -0.85 * length, 0.0), [FINGER, 0.0138], color);
    }
    let root = wrist.toward(knuckles, 0.4).at(-sign * 0.006, 0.0, 0.026);
    let out = root.at(0.0, -0.02 * (1.0 - hand.fist), 0.062);
    let tucked = root.at(-sign * 0.04, -0.042, 0.008);
    model.taper(root, out.toward(tucked, hand.thumb), [0.019, FINGER], color);
    model.line = line;
}
