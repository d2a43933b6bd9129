//! `sintoniza`: the old station breaks up into static, the needle moves, and the new one locks in.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, vec2};
use retablo_base::{Cancelled, Size};
use retablo_canvas::{DisplayList, Group, Image, Sampling, Texture, Transform};

use super::Join;
use crate::canon::{CANON, named};
use crate::easing::{ease, phase};
use crate::geometry::{Area, placed};
use crate::material::Art;
use crate::montage::lab::Print;
use crate::montage::paper::drawn;

const STRIPS: usize = 30;

/// How many different frames of static there are, and the size of one fleck.
const FLICKERS: f32 = 24.0;
const FLECK: (f32, f32) = (7.0, 4.0);

pub fn tune(join: &Join, new: Print) -> Result<Print, Cancelled> {
    let (whole, lost) = (join.whole, (join.progress * PI).sin().max(0.0));
    let mut dice = join.dice(&format!("ruido {}", (join.progress * FLICKERS) as u32));
    let (new, mut list) = (new.into_cutting(), DisplayList::new());
    for strip in 0..STRIPS {
        let wave = (strip as f32 / STRIPS as f32 * 1.5 + join.progress * 3.0) * TAU;
        let shift = (wave.sin() * 70.0 + dice.jitter(46.0)) * lost * lost;
        let picture = if dice.between(0.36, 0.64) < join.progress { &new } else { &join.old };
        picture.cut(whole.row(strip, STRIPS).grown(0.0, join.lab.seam()).path(), placed((shift, 0.0), 0.0), &mut list);
    }
    let size = Size { width: (whole.width / FLECK.0) as u32 + 1, height: (whole.height / FLECK.1) as u32 + 1 };
    let inks = [CANON.night, CANON.night, CANON.soft_ink, CANON.pencil, CANON.leaf, CANON.leaf];
    let flecks = Image::from_fn(size, |_, row| {
        // The static comes in bars that roll.
        let bar = 0.72 + 0.28 * ((row as f32 / size.height as f32 * 2.0 - join.progress * 4.0) * TAU).sin();
        let (is_noise, ink) = (dice.between(0.0, 1.0) < lost.powi(3) * bar, dice.pick(&inks));
        ink.with_alpha(f32::from(is_noise))
    });
    list.fill(
        whole.path(),
        Texture { sampling: Sampling::Crisp, ..Texture::new(flecks, Transform::from_scale(FLECK.0, FLECK.1)) },
    );
    let shown = ease(phase(lost, 0.1, 0.6));
    let scale = Area::around((whole.center().x, (-50.0).lerp(84.0, shown)), (whole.width * 0.8).min(640.0), 76.0);
    list.group(Group::new(drawn(join.lab, "dial", |art| dial(art, scale, ease(join.progress)))));
    join.on_ink(list)
}

fn dial(art: &mut Art, scale: Area, tuned: f32) {
    art.card(scale.grown(7.0, 7.0), CANON.night, 1.0);
    art.card(scale, named("crema"), 0.0);
    for tick in 0..=40 {
        let (at, half) = (scale.at(0.05 + 0.9 * tick as f32 / 40.0, 0.5), if tick % 5 == 0 { 22.0 } else { 9.0 });
        art.ink(Area::around(at, 3.0, 2.0 * half).path(), CANON.ink);
    }
    art.card(Area::around(scale.at(0.16 + 0.68 * tuned, 0.5) + vec2(0.0, 4.0), 9.0, 104.0), CANON.red, 0.7);
}
