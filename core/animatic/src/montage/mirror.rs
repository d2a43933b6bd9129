//! `ESPEJO`: one half of the picture over the other, reversed, until the glass breaks.

use glam::{Vec2, vec2};
use retablo_base::Cancelled;
use retablo_canvas::{DisplayList, Transform, pen};

use super::Bench;
use super::lab::{Cutting, Print};
use super::paper::{SHADOW, shade, within};
use crate::canon::{CANON, named};
use crate::easing::phase;
use crate::geometry::{Area, area, carried, clock, placed};
use crate::material::{Dice, outline, polyline};

const CRACKS: usize = 11;

/// The share of the breaking in which the glass is cracked but still in place.
const CRACKED: f32 = 0.22;

pub fn draw(bench: &Bench, mut print: Print) -> Result<Print, Cancelled> {
    let line = bench.moment.look().setting("espejo");
    let broken = 1.0 - bench.orders.switch(line.is_some(), "vuelve el espejo", "se rompe el espejo");
    if broken >= 1.0 {
        return Ok(print);
    }
    let (whole, seam) = (bench.lab.whole, bench.gate.window.center().x);
    let glass = match line.is_some_and(|line| line.words.contains(&"de la derecha")) {
        true => area(0.0, 0.0, seam, whole.height),
        false => area(seam, 0.0, whole.width - seam, whole.height),
    };
    let (picture, flip) = (print.clone().into_cutting(), Transform::from_row(-1.0, 0.0, 0.0, 1.0, 2.0 * seam, 0.0));
    let mut list = DisplayList::new();
    if broken <= 0.0 {
        picture.paste(glass.path(), flip, &mut list);
        let fold = polyline([(seam, 0.0), (seam, whole.height)]);
        list.stroke(fold, CANON.leaf.with_alpha(0.45), pen(2.0));
    } else {
        shatter(&picture, flip, glass, broken, &mut Dice::of("espejo", bench.moment.take), &mut list);
    }
    print.draw(list)?;
    Ok(print)
}

/// The sheen that tells a glass from the room.
pub fn glaze(polygon: &[Vec2], glass: Area, list: &mut DisplayList) {
    list.fill(outline(polygon.iter().copied()), named("celeste").with_alpha(0.2));
    for (start, width) in [(0.36, 0.13), (0.54, 0.035), (1.18, 0.07)] {
        let streak = [(start, 0.0), (start + width, 0.0), (start + width - 0.7, 1.0), (start - 0.7, 1.0)];
        let streak = within(&streak.map(|(across, down)| glass.at(across, down)), glass);
        list.fill(outline(streak), CANON.leaf.with_alpha(0.16));
    }
}

/// Shards around a blow, of which the nearest fall first.
fn shatter(picture: &Cutting, flip: Transform, glass: Area, broken: f32, dice: &mut Dice, list: &mut DisplayList) {
    let (blow, far) = (glass.at(0.5, 0.42), glass.size().length() * 1.2);
    let crack = |crack: usize| {
        let way = clock((crack as f32 + dice.jitter(0.3)) / CRACKS as f32);
        [0.0, dice.between(70.0, 150.0), dice.between(210.0, 340.0), far].map(|reach| blow + way * reach)
    };
    let cracks: Vec<[Vec2; 4]> = (0..CRACKS).map(crack).collect();
    for band in (0..3).rev() {
        for (one, next) in cracks.iter().zip(cracks.iter().cycle().skip(1)) {
            let shard = within(&[one[band], one[band + 1], next[band + 1], next[band]], glass);
            let (start, spin) = (CRACKED * 0.5 + band as f32 * 0.1 + dice.between(0.0, 0.16), dice.jitter(50.0));
            let (fallen, middle) = (phase(broken, start, 1.0), Area::enclosing(&shard).center());
            let drop = vec2((middle.x - blow.x) * 0.5 * fallen, (glass.height + far * 0.4) * fallen * fallen);
            let place = carried(middle, middle + drop, 1.0, spin * fallen);
            let edge = outline(shard).and_then(|edge| edge.transform(place));
            if fallen > 0.0 {
                list.fill(
                    edge.clone().and_then(|edge| edge.transform(placed(SHADOW * (fallen * 8.0).min(1.5), 0.0))),
                    shade(),
                );
            }
            picture.paste(edge.clone(), place.pre_concat(flip), list);
            list.fill(edge.clone(), named("celeste").with_alpha(fallen * spin.abs() / 90.0));
            list.stroke(edge, CANON.leaf.with_alpha(phase(broken, 0.0, CRACKED * 0.2)), pen(2.5));
        }
    }
}
