//! `sierra` and `arboleda`.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, DisplayList, shapes};

use super::{coral, olive, plum, shade, slate, teal};
use crate::canon::{CANON, named};
use crate::geometry::{Area, clock, placed};
use crate::material::{Art, disc, outline, svg};
use crate::scenery::flat::{Flat, STILL};

pub fn mountains(flat: &Flat, list: &mut DisplayList) {
    let scale = flat.gentle_scale();
    let step = flat.spacing.unwrap_or(400.0 * scale);
    let (far_rock, rock) = (slate().mix(named("lila"), 0.45), slate().darker(0.12));
    for (name, first, tallest, color) in [("far", 0.15, 430.0, far_rock), ("near", 0.65, 300.0, rock)] {
        flat.row(list, name, STILL, |tile| {
            tile.stand((step * first, step), 0.24, scale, |art, _| {
                let height = tallest * art.dice.between(0.58, 1.0);
                peak(art, flat, height, color, height > 240.0);
            });
        });
    }
    flat.row(list, "foothills", STILL, |tile| {
        let color = flat.dyed(slate().mix(teal(), 0.55));
        tile.hills(color, flat.base() - 26.0 * scale, 24.0 * scale, 230.0 * scale);
        tile.fields([color.mix(olive(), 0.35), color.mix(olive(), 0.7)]);
        tile.strew(26, flat.base() + 14.0 * scale, scale.min(0.9), |art| {
            art.paper(svg("M0-24l7 12h-3l6 12h-20l6-12h-3z"), color.darker(0.25), 0.0);
        });
    });
}

pub fn peak(art: &mut Art, flat: &Flat, height: f32, rock: Color, has_snow: bool) {
    let (rock, top) = (flat.dyed(rock), vec2(art.dice.jitter(0.14) * height, -height));
    let mut flank = |side: f32| -> Vec<Vec2> {
        let foot = vec2(side * height * art.dice.between(1.0, 1.3), 14.0);
        let point = |share: f32| top.lerp(foot, share) + vec2(0.0, (share * 3.1).sin() * height * 0.07);
        let mut points = vec![point(0.24)];
        // A shoulder breaks each slope.
        let (shoulder, rise) = (art.dice.between(0.34, 0.6), art.dice.between(0.03, 0.1));
        points.extend([
            point(shoulder),
            point(shoulder + 0.07) - Vec2::Y * height * rise,
            point(shoulder + 0.24),
            foot,
        ]);
        points
    };
    let (left, right) = (flank(-1.0), flank(1.0));
    let body: Vec<Vec2> = left.iter().rev().chain([&top]).chain(&right).copied().collect();
    art.paper(outline(body), rock, 0.5);
    let teeth: Vec<Vec2> = (1..6)
        .map(|tooth| {
            let drop = if tooth % 2 == 1 { art.dice.between(0.04, 0.13) } else { -art.dice.between(0.02, 0.08) };
            right[0].lerp(left[0], tooth as f32 / 6.0) + Vec2::Y * drop * height
        })
        .collect();
    if has_snow {
        art.paper(outline([left[0], top, right[0]].into_iter().chain(teeth)), CANON.leaf, 0.0);
    }
    for _ in 0..12 {
        let down = art.dice.between(0.45, 0.9);
        let at = top.lerp(Vec2::ZERO, down) + Vec2::X * art.dice.jitter(0.6) * down * height;
        art.ink(outline([at, at + vec2(7.0, 12.0), at + vec2(0.0, 6.0), at + vec2(-7.0, 12.0)]), rock.lighter(0.28));
    }
    let spine: Vec<Vec2> = (1..=5)
        .rev()
        .map(|turn| {
            let swerve = art.dice.between(0.02, 0.05) * turn as f32 * if turn % 2 == 0 { 1.0 } else { -0.4 };
            top.lerp(vec2(0.0, 14.0), turn as f32 / 5.0) + Vec2::X * swerve * height
        })
        .collect();
    if flat.shaded_side() != 0.0 {
        let flank = if flat.shaded_side() > 0.0 { right } else { left };
        art.ink(outline([top].into_iter().chain(flank).chain(spine)), shade(flat));
    }
}

pub fn grove(flat: &Flat, list: &mut DisplayList) {
    let (scale, base) = (flat.scale(), flat.base());
    let step = flat.spacing.unwrap_or(150.0 * scale);
    flat.row(list, "hills", STILL, |tile| {
        tile.hills(flat.dyed(teal().mix(olive(), 0.5)), base - 40.0 * scale, 26.0 * scale, 260.0 * scale);
    });
    for (name, first, size) in [("saplings", 0.5, 0.56), ("trees", 0.0, 1.0)] {
        flat.row(list, name, STILL, |tile| {
            tile.stand((step * first, step), 0.3, scale * size, |art, number| {
                // Woods and clearings take turns, so that what is behind can be seen.
                let thickness = flat.noise(5, number as f64 / 2.2 + f64::from(first));
                if flat.spacing.is_some() || thickness > -0.3 || number.rem_euclid(4) == 0 {
                    let growth = art.dice.between(0.72, 1.05) + 0.1 * thickness;
                    let lean = art.dice.jitter(2.5);
                    art.with(placed((0.0, 8.0), lean).pre_scale(growth, growth), |art| tree(art, flat));
                }
            });
        });
    }
    flat.row(list, "meadow", STILL, |tile| {
        let grass = flat.dyed(olive());
        tile.hills(grass, base - 6.0 * scale, 7.0 * scale, 170.0 * scale);
        tile.fields([grass.mix(CANON.yellow, 0.5), grass.mix(teal(), 0.25)]);
        tile.strew(40, base + 16.0 * scale, scale.clamp(0.4, 1.0), |art| tuft(art, grass.mix(teal(), 0.5)));
    });
}

fn tree(art: &mut Art, flat: &Flat) {
    let greens = [teal(), teal().darker(0.3), teal().mix(olive(), 0.5), olive().mix(CANON.yellow, 0.25)];
    let (green, bright) = (art.dice.pick(&greens), art.dice.pick(&[coral(), CANON.yellow, teal(), greens[2]]));
    match art.dice.below(7) {
        0 | 1 => fir(art, flat, flat.dyed(green.mix(teal().darker(0.3), 0.6))),
        2 | 3 => poplar(art, flat, flat.dyed(green)),
        4 => orchard_tree(art, flat, flat.dyed(bright), 0.0),
        _ => orchard_tree(art, flat, flat.dyed(green), 0.0),
    }
}

/// Its crown is over the heads of the cast.
pub fn tall_tree(art: &mut Art, flat: &Flat) {
    let green = art.dice.pick(&[teal(), teal().mix(olive(), 0.5)]);
    orchard_tree(art, flat, flat.dyed(green), if flat.is_in_front { 125.0 } else { 30.0 });
}

fn bark() -> Color {
    CANON.soft_ink.mix(plum(), 0.3)
}

fn fir(art: &mut Art, flat: &Flat, green: Color) {
    art.paper(shapes::rect(-6.0, -60.0, 12.0, 70.0), bark(), 0.0);
    let tiers = 4 + art.dice.below(2);
    for tier in 0..tiers {
        let (y, half) = (-40.0 - 46.0 * tier as f32, 70.0 - 50.0 * tier as f32 / tiers as f32);
        let hem = format!("q{} 13 {} 0", -half / 4.0, -half / 2.0).repeat(4);
        let skirt = format!("M0 {}Q{} {} {half} {y}{hem}Q{} {2} 0 {0}z", y - 84.0, half * 0.35, y - 30.0, -half * 0.35);
        art.paper(svg(&skirt), green.lighter(0.045 * tier as f32), 0.45);
        let side = half * flat.shaded_side();
        art.ink(svg(&format!("M0 {}Q{} {} {side} {y}H0z", y - 84.0, side * 0.35, y - 30.0)), shade(flat));
    }
}

/// One great leaf, with its veins.
fn poplar(art: &mut Art, flat: &Flat, green: Color) {
    let (height, half) = (art.dice.between(250.0, 320.0), art.dice.between(50.0, 70.0));
    let flank = |side: f32| {
        format!("M0 -34C{0} -40 {1} {2} 0 {3}z", side * half * 1.3, side * half * 0.6, -height * 0.72, -height)
    };
    let whole = format!(
        "M0 -34C{0} -40 {1} {2} 0 {3}C{4} {2} {5} -40 0 -34z",
        half * 1.3,
        half * 0.6,
        -height * 0.72,
        -height,
        -half * 0.6,
        -half * 1.3
    );
    art.paper(svg(&whole), green, 0.7);
    art.ink(svg(&flank(flat.shaded_side())), shade(flat));
    let veins: String = (0..6)
        .map(|vein| {
            let (y, reach) = (-62.0 - vein as f32 * height * 0.105, half * (0.52 - 0.06 * vein as f32));
            format!("M{} {}L0 {y}L{reach} {1}", -reach, y - reach)
        })
        .collect();
    art.wire(svg(&veins), green.mix(named("crema"), 0.5), 2.2);
    art.paper(outline([vec2(-5.0, 10.0), vec2(0.0, -height * 0.84), vec2(5.0, 10.0)]), bark(), 0.0);
}

/// A scalloped crown on forked boughs, with leaves and fruit.
fn orchard_tree(art: &mut Art, flat: &Flat, green: Color, taller: f32) {
    let (radius, lobes) = (art.dice.between(72.0, 94.0), 9 + art.dice.below(5));
    let middle = vec2(0.0, -radius - art.dice.between(62.0, 92.0) - taller);
    let rim = |lobe: usize| middle + clock(lobe as f32 / lobes as f32) * radius * vec2(1.0, 0.92);
    let arc = rim(0).distance(rim(1)) * 0.6;
    let scallops: String =
        (1..=lobes).map(|lobe| format!("A{arc} {arc} 0 0 1 {} {}", rim(lobe).x, rim(lobe).y)).collect();
    art.paper(svg(&format!("M{} {}{scallops}z", rim(0).x, rim(0).y)), green.darker(0.1), 0.8);
    let lit = middle - vec2(flat.shaded_side() * 11.0, 8.0);
    let heart = art.dice.blob(Area::around(lit, radius * 1.72, radius * 1.56), 9, 0.08);
    art.paper(heart, green.lighter(0.08), 0.0);
    let (fork, fruit) =
        (middle.y + radius * 0.95, art.dice.pick(&[named("crema"), CANON.yellow, coral().lighter(0.2)]));
    art.paper(svg(&format!("M-15 12Q-5-10-5 {fork}L0 {}L5 {fork}Q5-10 15 12z", middle.y - radius * 0.55)), bark(), 0.0);
    for bough in 0..4 {
        let (side, from) = (if bough % 2 == 0 { 1.0 } else { -1.0 }, fork - bough as f32 * radius * 0.2);
        let tip = vec2(side * radius * (0.66 - 0.08 * bough as f32), from - radius * 0.72);
        let bough = format!(
            "M0 {}Q{1} {2} {1} {3}Q{4} {5} 0 {6}z",
            from + 4.0,
            tip.x,
            from - 14.0,
            tip.y,
            tip.x * 0.9,
            from - 20.0,
            from - 4.0
        );
        art.paper(svg(&bough), bark(), 0.0);
    }
    for index in 0..22 {
        let turns = index as f32 * 0.382;
        let at = middle + clock(turns) * radius * 0.84 * ((index as f32 + 2.0) / 24.0).sqrt();
        if index % 3 == 0 {
            art.paper(disc(at, 5.2), fruit, 0.0);
        } else {
            art.with(placed(at, turns * 360.0), |art| art.ink(svg("M0 8q-7-8 0-16q7 8 0 16z"), green.lighter(0.36)));
        }
    }
}

pub fn tuft(art: &mut Art, color: Color) {
    if art.dice.below(4) > 0 {
        return art.ink(svg("M-5 0l-5-11l8 8l2-14l3 14l7-9l-4 12z"), color);
    }
    let petals = art.dice.pick(&[CANON.leaf, coral(), named("ambar")]);
    art.ink(shapes::rect(-0.7, -12.0, 1.4, 12.0), color);
    art.paper(disc((0.0, -13.0), 3.6), petals, 0.0);
}
