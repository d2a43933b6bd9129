//! `la mano tapa`: a paper hand comes up to the lens, and goes off by the other side.

use glam::{FloatExt, Vec2, vec2};
use retablo_canvas::{Color, DisplayList, Group, Transform};

use super::Join;
use crate::canon::{CANON, named};
use crate::easing::{ease, phase};
use crate::geometry::{area, placed};
use crate::material::{Art, joined, svg};
use crate::montage::paper::drawn;

/// The side of a square about the origin that the palm is sure to hide.
const PALM: f32 = 160.0;

/// The root, the length, the width and the spread of each finger, from the thumb.
const FINGERS: [(Vec2, f32, f32, f32); 5] = [
    (vec2(-52.0, 66.0), 172.0, 58.0, -48.0),
    (vec2(-70.0, -60.0), 188.0, 49.0, -12.0),
    (vec2(-22.0, -66.0), 206.0, 50.0, -3.0),
    (vec2(26.0, -62.0), 192.0, 48.0, 6.0),
    (vec2(71.0, -48.0), 156.0, 44.0, 18.0),
];

pub fn cover(join: &Join, list: &mut DisplayList) {
    let (whole, is_coming) = (join.whole, join.progress < 0.5);
    if is_coming {
        join.lay_old(list);
    }
    let near = 1.0 - (2.0 * join.progress - 1.0).abs();
    let (away, close) = ((1.0 - phase(near, 0.0, 0.7)).powi(2), ease(phase(near, 0.3, 0.94)));
    let (side, usual) = (if is_coming { 1.0 } else { -1.0 }, whole.size().min_element() / 440.0);
    let scale = usual * (whole.size().max_element() / PALM / usual).powf(close * close);
    let below = whole.height / 2.0 + 320.0 * usual;
    let center = whole.center() + vec2(side * whole.width * 0.3, below) * away + vec2(0.0, 110.0 * (1.0 - close));
    let place = placed(center, -side * 26.0 * away - 7.0 * side * (1.0 - close)).pre_scale(scale, scale);
    let skin = named("arena").mix(named("rosa"), 0.16).lighter(0.12).mix(CANON.ink, 0.5 * close.powi(4));
    let hand = drawn(join.lab, "mano", |art| draw(art, skin, join.accent, 1.15.lerp(0.3, close)));
    list.group(Group::new(hand).transform(place));
}

fn draw(art: &mut Art, skin: Color, sleeve: Color, spread: f32) {
    let finger = |&(root, _, _, degrees): &(Vec2, f32, f32, f32)| -> Transform {
        placed(root, degrees * if root.y > 0.0 { spread.midpoint(1.0) } else { spread })
    };
    let fingers = FINGERS.iter().map(|it @ &(_, length, width, _)| {
        area(-width / 2.0, -length, width, length + width / 2.0).rounded(width / 2.0)?.transform(finger(it))
    });
    let palm = [area(-96.0, -96.0, 192.0, 212.0).rounded(44.0), area(-60.0, 60.0, 124.0, 130.0).rounded(8.0)];
    art.paper(joined(fingers.chain(palm)), skin, 1.8);
    let crease = skin.mix(CANON.red, 0.3).darker(0.2);
    for it @ &(_, length, width, _) in &FINGERS {
        art.with(finger(it), |art| {
            art.ink(
                area(-width * 0.3, -length + 10.0, width * 0.6, 36.0).rounded(width * 0.3),
                skin.mix(CANON.red, 0.09),
            );
            for joint in [0.46, 0.7] {
                art.rule((-width * 0.24, -length * joint), (width * 0.24, -length * joint), crease, 2.5);
            }
        });
    }
    art.line(svg("M-78-22C-30-10-10 40-22 96M-74-32C-30-26 20-8 56 26M-34-56C0-34 46-30 84-38"), crease, 3.0);
    art.paper(svg("M-84 178L88 178L124 900L-120 900Z"), sleeve, 1.8);
    art.card(area(-78.0, 146.0, 160.0, 46.0), CANON.leaf, 0.5);
    art.counter((52.0, 169.0), 8.0, CANON.gold, 0.3);
}
