//! Metamorphosis (§8.1): `X se funde en Y` and `X hierve con Y`.

use std::f32::consts::PI;

use glam::Vec2;
use retablo_mesa::ir::Verb;
use retablo_mesa::timeline::CRAFT;

use super::motion::Pose;
use super::track;
use crate::compose::{Actor, Spot};
use crate::easing::{ease, hump};
use crate::moment::Moment;

pub fn apply(moment: &Moment, actor: &Actor, pose: &mut Pose) {
    let layout = &moment.layout;
    for cue in moment.beat.cues.iter().filter(|cue| (cue.span.start..cue.span.end).contains(&moment.at)) {
        let Verb::Phrase(phrase) = &cue.verb else { continue };
        let ("metamorfosis", [one, other]) = (phrase.form, &phrase.targets[..]) else { continue };
        let [one, other] = [one, other].map(|target| layout.actor(target.piece()?));
        let (Some(one), Some(other)) = (one, other) else { continue };
        let is_first = std::ptr::eq(actor, one);
        if is_first == std::ptr::eq(actor, other) {
            continue;
        }
        let (time, melts) = (cue.span.progress(moment.at) as f32, phrase.name == "se funde en");
        let together = ease(time / 0.3) * if melts { 1.0 } else { ease((1.0 - time) / 0.2) };
        if is_first {
            let goal = track::sample(layout, other, moment.at).spot;
            let growth = other.art.bounds().size() * goal.scale / one.art.bounds().size();
            pose.spot = pose.spot.lerp(Spot { scale: growth.min_element(), ..goal }, together);
            pose.spot.center.y -= 50.0 * (together * PI).sin();
            pose.lift += 2.0 * (together * PI).sin();
            pose.nearer += 2.5;
            if melts {
                // It takes the other's shape as it sinks into it.
                let shape = (growth / growth.min_element()).min(Vec2::splat(3.0));
                pose.stretch(Vec2::ONE.lerp(shape, ease((time - 0.25) / 0.4)));
                pose.opacity *= 1.0 - ease((time - 0.45) / 0.4);
            }
        }
        if melts {
            let ripple = 0.09 * (time * PI * 7.0).sin() * hump(time, 0.25, 1.0);
            pose.stretch(Vec2::new(1.0 + ripple, 1.0 / (1.0 + ripple)));
        } else if together > 0.99 {
            let is_odd = ((moment.at - cue.span.start) * CRAFT.hervor_fps) as u32 % 2 == 1;
            pose.opacity *= f32::from(is_odd == is_first);
        }
    }
}
