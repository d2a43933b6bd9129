//! A cartoon's hand: a palm, three fingers and a thumb.

use super::{Actor, SIGNS};
use crate::color::Rgb;
use crate::props;
use crate::solid::{Model, Place};

const FINGER: f32 = 0.0168;
/// How far an idle hand curls, from flat at 0 to a fist at 1.
const AT_EASE: f32 = 0.13;

pub fn add(model: &mut Model, actor: &Actor, side: usize, color: Rgb) {
    let (sign, hand) = (SIGNS[side], actor.character.hands[side]);
    let [_, _, wrist, knuckles, _] = actor.limb(&actor.character.skeleton.arms[side]);
    let palm = wrist.toward(knuckles, 0.85);
    model.taper(wrist.toward(knuckles, 0.25), palm, [0.037, 0.052], color).squashed([0.54, 0.6, 1.0]);

    let line = model.line;
    model.line *= 0.7;
    let room = props::closure(actor.character, side);
    let bent = wrist.rotation.angle_between(knuckles.rotation).to_degrees() / 130.0;
    let closed = hand.fist.max(bent).min(room);
    // A raised hand is being shown, so it opens out.
    let raised = ((knuckles.position - wrist.position).normalize_or_zero().y + 0.4).clamp(0.0, 1.0);
    let curled = |ease: f32| closed.max(ease * (1.0 - 0.8 * raised));
    let fingers = [
        (1.0, 0.041 + 0.008 * hand.pointing, curled(0.6 * AT_EASE) * (1.0 - hand.pointing)),
        (0.0, 0.044, curled(AT_EASE)),
        (-1.0, 0.036, curled(1.5 * AT_EASE)),
    ];
    for (across, length, closed) in fingers {
        let fan = (7.0 + 10.0 * raised) * (1.0 - closed) * (1.0 - hand.pointing);
        let root = Place { span: knuckles.span, ..palm.at(0.0, -0.012, across * 0.033).pitched(-across * fan) };
        let joint = root.rolled(-sign * 82.0 * closed).at(0.0, -length, 0.0);
        model.rod(root, joint, FINGER, color);
        model.taper(joint, joint.rolled(-sign * 105.0 * closed).at(0.0, -0.85 * length, 0.0), [FINGER, 0.015], color);
    }

    let root = Place { span: knuckles.span, ..wrist.toward(knuckles, 0.42).at(-sign * 0.006, 0.0, 0.028) };
    let idle = root.at(-sign * 0.012, -0.04 + 0.02 * raised, 0.042 + 0.018 * raised);
    let out = idle.toward(root.at(0.0, 0.004, 0.082), hand.fist);
    let tucked = root.at(-sign * 0.046, -0.044, 0.012);
    model.taper(root, out.toward(tucked, hand.thumb.min(room + 0.2)), [0.021, FINGER], color);
    model.line = line;
}
