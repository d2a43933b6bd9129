//! `cortinilla de tijera`: scissors snip across the old shot, whose halves fall open behind them.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, vec2};
use retablo_canvas::{DisplayList, Group, Transform, pen};

use super::Join;
use crate::canon::{CANON, named};
use crate::easing::phase;
use crate::geometry::placed;
use crate::material::{Art, outline, polyline, svg};
use crate::montage::paper::{SHADOW, drawn, shade};

const SNIPS: f32 = 4.0;

/// How far the cut climbs for each unit that it advances.
const SLOPE: f32 = -0.13;

/// How far the scissors reach either side of the point where they cut.
const LENGTH: f32 = 340.0;

/// One of the two levers, about the screw.
const BLADE: &str = "M-70 14L-20-14C40-40 170-30 262-2L258 2L20 6L-60 30Z";
const HANDLE: &str = "M-52 4L-44 30C-70 40-86 44-98 62C-116 104-218 108-222 56C-224 14-150 12-112 16C-90 18-70 12-52 4Z\
    M-122 44C-140 32-196 32-198 56C-196 84-122 78-122 44Z";

pub fn cut(join: &Join, list: &mut DisplayList) {
    let (whole, snip) = (join.whole, join.progress * SNIPS * TAU);
    // They advance as they close, and wait as they open.
    let advance = join.progress - 0.7 * snip.sin() / (SNIPS * TAU);
    let tip = (-LENGTH).lerp(whole.width + LENGTH, advance);
    let on_line = |x: f32| vec2(x, whole.center().y + (x - whole.center().x) * SLOPE);
    let mut dice = join.dice("tijera");
    let kinks = (0..=(whole.width / 110.0) as usize + 1)
        .map(|kink| on_line(kink as f32 * 110.0 - 4.0) + vec2(0.0, dice.jitter(6.0)));
    let hinge = tip.clamp(-4.0, whole.width + 4.0);
    let line: Vec<Vec2> = kinks.filter(|kink| kink.x < hinge - 20.0).chain([on_line(hinge)]).collect();
    let parted = whole.height * 0.72 * phase(tip, whole.width, whole.width + LENGTH).powf(1.5);
    for way in [1.0_f32, -1.0] {
        let (splay, far) = (way * (0.16 + 0.22 * join.progress), whole.center().y + way * whole.height * 0.6);
        let place = Transform::from_row(1.0, -splay, 0.0, 1.0, 0.0, splay * hinge + way * parted);
        let half = outline(line.iter().copied().chain([vec2(hinge, far), vec2(-4.0, far)]));
        let lip = polyline(line.iter().copied()).and_then(|lip| lip.transform(place));
        list.stroke(
            lip.clone().and_then(|lip| lip.transform(placed(SHADOW * vec2(0.0, 1.0), 0.0))),
            shade(),
            pen(16.0),
        );
        list.stroke(lip, CANON.leaf, pen(7.0));
        join.old.cut(half, place, list);
    }
    if tip < whole.width {
        let start = hinge - join.lab.seam();
        let uncut = [vec2(start, 0.0), whole.at(1.0, 0.0), whole.at(1.0, 1.0), vec2(start, whole.height)];
        join.old.paste(outline(uncut), Transform::identity(), list);
        let dashes = (0..(whole.width / 44.0) as usize + 1).map(|dash| dash as f32 * 44.0).filter(|x| *x > tip);
        for x in dashes.filter(|x| *x < whole.width * phase(join.progress, 0.0, 0.2)) {
            let dash = polyline([on_line(x), on_line(x + 22.0)]);
            list.stroke(dash.clone(), CANON.leaf, pen(8.0));
            list.stroke(dash, CANON.ink, pen(4.0));
        }
    }
    let place = placed(on_line(tip), SLOPE.atan().to_degrees()).pre_scale(1.25, 1.25).pre_translate(-36.0, 0.0);
    let gape = 10.0 + 9.0 * (snip - 0.9).cos();
    list.group(Group::new(drawn(join.lab, "tijeras", |art| scissors(art, gape))).transform(place));
}

fn scissors(art: &mut Art, gape: f32) {
    let steel = CANON.leaf.mix(named("humo"), 0.3).mix(named("celeste"), 0.2);
    for (way, steel) in [(-1.0, steel.darker(0.16)), (1.0, steel)] {
        art.with(Transform::from_scale(1.0, way).pre_rotate(-gape), |art| {
            art.paper(svg(BLADE), steel, 1.5);
            art.ink(svg("M30-3L250-2L258 2L20 6Z"), CANON.leaf);
            art.paper(svg(HANDLE), CANON.red.darker((1.0 - way) * 0.06), 1.5);
        });
    }
    art.counter(Vec2::ZERO, 12.0, CANON.gold, 0.4);
    art.wire(svg("M-6-4L6 4"), CANON.ink, 2.5);
}
