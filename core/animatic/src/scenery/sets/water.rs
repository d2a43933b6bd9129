//! `agua` and `lluvia`.

use glam::vec2;
use retablo_canvas::{DisplayList, PathBuilder, Rect, pen};

use super::{coral, teal};
use crate::camera;
use crate::canon::{CANON, named};
use crate::geometry::{area, placed};
use crate::material::{Art, svg};
use crate::scenery::flat::{Flat, Life, STILL};
use crate::scenery::hour::Hour;

/// Rain is drawn in squares of this side, which fall as one.
const CELL: f32 = 120.0;

/// Rows of waves that rock against each other, as a stage's do.
pub fn sea(flat: &Flat, list: &mut DisplayList) {
    let scale = flat.gentle_scale();
    let top = flat.base() - if flat.is_in_front { 110.0 } else { 84.0 } * scale;
    let (rows, bottom) = if flat.is_in_front { (2, flat.base() - 50.0) } else { (4, flat.page.floor() - 62.0) };
    let (top, bottom) = (top.min(bottom - 30.0), if flat.far > 0.0 { bottom.min(flat.base() + 60.0) } else { bottom });
    for (row, name) in ["first", "second", "third", "fourth"].into_iter().enumerate().take(rows) {
        let near = row as f32 / (rows - 1) as f32;
        let (level, size) = (top + (bottom - top) * near.powf(1.2), scale * (0.6 + 0.5 * near));
        let phase = row as f64 * 0.41;
        let shift = vec2(flat.swing(4.6, phase) * 15.0, flat.swing(4.6, phase + 0.25) * 3.5) * size;
        let life = Life { shift, drift: size * if row % 2 == 0 { 7.0 } else { -5.0 }, ..STILL };
        if row == 1 && !flat.is_in_front {
            flat.row(list, "boats", Life { drift: -9.0 * scale, ..life }, |tile| {
                tile.stand((flat.page.sheet.width * 0.22, 1500.0), 0.08, 1.0, |art, _| {
                    let afloat = placed((0.0, level + 9.0 * size - flat.base()), -3.0);
                    art.with(afloat.pre_scale(scale * 0.55, scale * 0.55), boat);
                });
            });
        }
        flat.row(list, name, life, |tile| {
            let deep = if row % 2 == 0 { CANON.blue } else { CANON.blue.mix(teal(), 0.55) };
            let color = flat.dyed(deep.mix(named("celeste"), 0.5 - 0.4 * near));
            let length = f64::from(flat.spacing.unwrap_or(96.0 * size));
            tile.land(color, (CANON.leaf.mix(color, 0.2), 3.4 * size), |x| {
                let crests = x / length + 0.4 * f64::from(flat.noise(row as u32, x / length / 2.5));
                let hollow = (crests * std::f64::consts::PI).sin().abs() as f32;
                level + size * (19.0 * hollow + 5.0 * flat.noise(9 + row as u32, x / length / 1.7))
            });
            tile.strew(34, level + 34.0 * size, size.min(1.0), |art| {
                let ripple = svg("M-14 0q7 5 14 0q7 5 14 0q-7 9-14 3q-7 6-14-3z");
                match flat.hour() {
                    Hour::Day | Hour::Noon => art.ink(ripple, color.lighter(0.4)),
                    hour => art.glow(ripple, hour.sky()[2].lighter(0.3).with_alpha(0.7)),
                }
            });
        });
    }
}

pub fn boat(art: &mut Art) {
    let sail = art.dice.pick(&[coral(), CANON.yellow]);
    art.paper(area(-2.0, -196.0, 4.0, 180.0).path(), CANON.soft_ink, 0.0);
    art.paper(svg("M6-180Q70-120 78-44H6z"), CANON.leaf, 0.4);
    art.paper(svg("M-6-160Q-30-90-72-44H-6zM2-198l32 8l-32 9z"), sail, 0.4);
    art.paper(svg("M-88-36H96Q80 6 50 12H-56Q-80 0-88-36z"), CANON.red.darker(0.15), 0.4);
    art.paper(svg("M-86-30H93l-3 7H-84z"), named("crema"), 0.0);
}

pub fn rain(flat: &Flat, list: &mut DisplayList) {
    let (scale, seconds) = (flat.gentle_scale(), flat.moment.scene_time());
    let seen = camera::seen(flat.moment, flat.remoteness()).grown(80.0, 80.0);
    let cell = f64::from(
        flat.spacing.map_or(CELL * scale.max(0.7), |spacing| spacing.clamp(60.0, 400.0)).max(seen.width / 40.0),
    );
    let (fall, wind) = (f64::from(760.0 * scale), f64::from(if flat.is_mirrored { -150.0 } else { 150.0 } * scale));
    let pace = f64::from(flat.pace()) * 0.6;
    let (gone, fallen) = (wind * seconds + flat.clock.travelled * pace, fall * seconds);
    let heading = vec2(-(wind + flat.clock.speed * pace) as f32, fall as f32).normalize();
    let cells = |from: f32, to: f32, shift: f64| {
        ((f64::from(from) + shift) / cell).floor() as i64..=((f64::from(to) + shift) / cell) as i64
    };
    let mut drops = PathBuilder::new();
    for column in cells(seen.x, seen.right(), gone) {
        for row in cells(seen.y, seen.bottom().min(flat.base() + 80.0), -fallen) {
            let mut dice = flat.dice(row as u32, column);
            for _ in 0..2 {
                let corner = vec2((column as f64 * cell - gone) as f32, (row as f64 * cell + fallen) as f32);
                let head = corner + vec2(dice.between(0.0, 1.0), dice.between(0.0, 1.0)) * cell as f32;
                let (tail, side) = (head - heading * dice.between(30.0, 62.0) * scale, heading.perp() * 1.7 * scale);
                if head.y < flat.base() + 30.0 {
                    drops.move_to(tail.x, tail.y);
                    [head + side, head + heading * 3.0 * scale, head - side]
                        .iter()
                        .for_each(|to| drops.line_to(to.x, to.y));
                    drops.close();
                }
            }
        }
    }
    let is_dark = matches!(flat.hour(), Hour::Night) || flat.page.is_dark();
    let color = flat.dyed(if is_dark { named("celeste").lighter(0.3) } else { CANON.blue.mix(named("celeste"), 0.2) });
    let color = color.with_alpha(0.66 - 0.25 * flat.far);
    list.fill(drops.finish(), color);
    let mut rings = PathBuilder::new();
    for splash in (0..16).filter(|_| !flat.is_in_front) {
        let age = seconds * 2.2 + f64::from(splash) * 0.618;
        let (mut dice, radius) = (flat.dice(splash, age as i64), (3.0 + 14.0 * age.fract() as f32) * scale);
        let at = vec2(dice.between(0.0, flat.page.sheet.width), flat.base() + dice.between(2.0, 14.0));
        if let Some(ring) = Rect::from_xywh(at.x - radius, at.y - radius * 0.22, radius * 2.0, radius * 0.44) {
            rings.push_oval(ring);
        }
    }
    list.stroke(rings.finish(), color, pen(1.3));
}
