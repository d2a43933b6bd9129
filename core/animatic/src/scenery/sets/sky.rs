//! `cielo` and `luna`.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, DisplayList, Path, Transform};

use crate::canon::{CANON, named};
use crate::geometry::{clock, placed};
use crate::material::{Art, disc, outline, svg};
use crate::scenery::flat::{Flat, Life, STILL, Weather};
use crate::scenery::hour::{Daytime, Hour};

const BANDS: usize = 7;

/// Torn papers from the zenith to the horizon, with the stars.
pub fn heavens(flat: &Flat, list: &mut DisplayList) {
    let (reach, floor, is_starry) =
        (flat.reach(), flat.page.floor(), flat.hour() == Hour::Night && flat.weather != Some(Weather::Overcast));
    list.group(flat.fixture("heavens", |art| {
        let [high, middle, low] = flat.hour().sky().map(|color| match flat.page.figure {
            Some(_) => color.mix(flat.page.ground, 0.8),
            None => flat.dyed(flat.clouded(color)),
        });
        art.glow(reach.path(), high);
        for band in 1..BANDS {
            let share = band as f32 / (BANDS - 1) as f32;
            let color = if share < 0.5 { high.mix(middle, share * 2.0) } else { middle.mix(low, share * 2.0 - 1.0) };
            let edge = (0..=(reach.width / 6.0) as usize + 1).map(|step| {
                let (x, purpose) = (reach.x + step as f32 * 6.0, band as u32);
                let wave = 17.0 * flat.noise(purpose, f64::from(x) / 340.0)
                    + 1.3 * flat.noise(purpose + 9, f64::from(x) / 9.0);
                vec2(x, floor * (0.02 + 0.6 * share.powf(0.85)) + wave)
            });
            art.glow(outline(edge.chain([reach.at(1.0, 1.0), reach.at(0.0, 1.0)])), color);
        }
        for index in (0..520).filter(|_| is_starry) {
            let at = vec2(art.dice.between(reach.x, reach.right()), art.dice.between(reach.y, floor * 0.62));
            let radius = art.dice.between(0.9, 2.1);
            let shape = if index % 9 == 0 { star(at, radius * 4.2) } else { disc(at, radius) };
            art.glow(shape, named("crema").with_alpha(0.85));
        }
    }));
    for index in (0..12).filter(|_| is_starry) {
        let mut dice = flat.dice(3, index);
        let at = vec2(
            flat.page.sheet.width * (index as f32 + dice.between(0.0, 1.0)) / 12.0,
            dice.between(20.0, floor * 0.45),
        );
        let radius = 7.0 + 4.0 * flat.swing(f64::from(dice.between(1.7, 3.4)), index as f64 * 0.37);
        list.fill(star(at, radius), named("ambar").lighter(0.5));
    }
}

fn star(at: Vec2, radius: f32) -> Option<Path> {
    outline((0..8).map(|point| at + clock(point as f32 / 8.0) * radius * if point % 2 == 0 { 1.0 } else { 0.27 }))
}

pub fn sun(flat: &Flat, time: Daytime, list: &mut DisplayList) {
    let (at, opacity) = time.sun();
    if opacity <= 0.0 {
        return;
    }
    let hour = if matches!(time.to, Hour::Day | Hour::Night) { time.from } else { time.to };
    let (radius, color) = match hour {
        Hour::Noon => (46.0, named("ambar")),
        Hour::Dawn => (62.0, named("ambar").mix(named("naranja"), 0.3)),
        _ => (80.0, named("bermellon").mix(named("naranja"), 0.6)),
    };
    let group = flat.fixture(hour.word(), |art| {
        for halo in [2.5, 1.9, 1.4] {
            let edge = art.dice.cut_disc(Vec2::ZERO, radius * halo);
            art.glow(edge, named("ambar").lighter(0.6).with_alpha(0.17));
        }
        for ray in (0..20).filter(|_| hour != Hour::Dusk) {
            let (turns, length) = (ray as f32 / 20.0, if ray % 2 == 0 { 1.8 } else { 1.5 });
            let points = [clock(turns - 0.014) * 1.14, clock(turns) * length, clock(turns + 0.014) * 1.14];
            art.glow(outline(points.map(|point| point * radius)), color);
        }
        for (share, color) in [(1.0, color), (0.8, color.mix(named("ambar").lighter(0.4), 0.13))] {
            let edge = art.dice.cut_disc(Vec2::ZERO, radius * share);
            art.glow(edge, color);
        }
    });
    let at = at * vec2(flat.page.sheet.width, flat.page.floor());
    list.group(group.transform(placed(at.round(), 0.0)).opacity(opacity));
}

pub fn clouds(flat: &Flat, list: &mut DisplayList) {
    let is_overcast = flat.weather == Some(Weather::Overcast);
    let scale = flat.gentle_scale() * if is_overcast { 2.3 } else { 1.5 };
    let ranks: &[_] = if flat.is_in_front { &[("high", 1.0, 5.0)] } else { &[("low", 0.55, 2.0), ("high", 1.0, 5.0)] };
    for &(name, size, drift) in ranks {
        flat.row(list, name, Life { drift, ..STILL }, |tile| {
            let step = flat.spacing.unwrap_or(if is_overcast { 190.0 } else { 560.0 } * scale.max(0.9));
            tile.stand((step * 0.3 * size, step), 0.22, 1.0, |art, _| {
                let down = if size < 1.0 { art.dice.between(0.3, 0.46) } else { art.dice.between(0.12, 0.3) };
                let y = flat.page.floor() * if flat.is_in_front { down - 0.1 } else { down } - flat.base();
                let scale = scale * size * art.dice.between(0.75, 1.15);
                art.with(Transform::from_row(scale, 0.0, 0.0, scale, 0.0, y), |art| cloud(art, flat));
            });
        });
    }
}

/// Scallops on a flat foot, in two papers.
pub fn cloud(art: &mut Art, flat: &Flat) {
    let [high, middle, _] = flat.hour().sky();
    let (lit, under) = match flat.hour() {
        Hour::Night => (middle.mix(named("lila"), 0.24), middle.mix(named("lila"), 0.1)),
        Hour::Dusk => (named("ambar").mix(named("rosa"), 0.3).lighter(0.4), high.mix(named("rosa"), 0.3).lighter(0.1)),
        Hour::Dawn => (CANON.leaf.mix(named("ambar"), 0.12), named("rosa").mix(high, 0.5).lighter(0.4)),
        _ => (CANON.leaf, CANON.leaf.mix(high, 0.4)),
    };
    let (lit, under) = (
        flat.clouded(lit),
        flat.clouded(under).darker(if flat.weather == Some(Weather::Overcast) { 0.15 } else { 0.0 }),
    );
    let lobes = 3 + art.dice.below(4);
    let (mut arcs, mut at) = (String::new(), Vec2::ZERO);
    for lobe in 1..=lobes {
        let rise = (lobe as f32 / lobes as f32 * std::f32::consts::PI).sin() * art.dice.between(26.0, 46.0);
        let to = vec2(at.x + art.dice.between(30.0, 44.0) + (rise - at.y) * 0.4, -rise);
        arcs += &format!("A{0} {0} 0 0 1 {1} {2}", at.distance(to) * 0.56, to.x, to.y);
        at = to;
    }
    let (width, side) = (at.x, art.dice.pick(&[-1.0, 1.0]));
    let tail = |art: &mut Art, x: f32, y: f32, color: Color| {
        art.glow(crate::geometry::area(x, y, width + 56.0, 11.0).rounded(5.5), color);
    };
    art.with(placed((-width / 2.0, 0.0), 0.0), |art| {
        art.with(placed((side * 26.0, 9.0), 0.0), |art| art.glow(svg(&format!("M0 0{arcs}z")), under));
        tail(art, side * 40.0 - 28.0, 2.0, under);
        art.glow(svg(&format!("M0 0{arcs}z")), lit);
        tail(art, -28.0 - side * 10.0, -8.0, lit);
    });
}

/// Draws in the air what has no foot to stand on.
pub fn raised(art: &mut Art, draw: impl FnOnce(&mut Art)) {
    art.with(placed((0.0, -230.0), 0.0), draw);
}

/// It hangs from a thread, and keeps pace with the traveller.
pub fn moon(flat: &Flat, list: &mut DisplayList) {
    let (page, scale) = (flat.page, flat.gentle_scale() * 1.75);
    let across = if flat.is_in_front { 0.95 } else { 0.68 };
    let across = if flat.is_mirrored { 1.0 - across } else { across };
    let at = vec2(page.sheet.width * across, page.floor() * 0.23).round();
    let sized = Transform::from_row(scale, 0.0, 0.0, scale, at.x, at.y);
    let halo = flat.fixture("halo", |art| {
        art.with(sized, |art| {
            for radius in [132.0, 102.0, 78.0] {
                let edge = art.dice.cut_disc(Vec2::ZERO, radius);
                art.glow(edge, named("crema").with_alpha(0.09));
            }
        });
    });
    list.group(halo.opacity(0.85 + 0.15 * flat.swing(5.0, 0.0)));
    list.group(flat.fixture("moon", |art| {
        art.glow(
            retablo_canvas::shapes::rect(at.x - 0.6, flat.reach().y, 1.2, at.y - flat.reach().y),
            CANON.kraft.with_alpha(0.6),
        );
        art.with(sized, |art| {
            moon_face(art);
            if let Some(dye) = flat.dye {
                art.glow(disc(Vec2::ZERO, 58.0), dye.with_alpha(0.5));
            }
        });
    }));
}

/// A crescent asleep, with the old moon in its arms.
pub fn moon_face(art: &mut Art) {
    let (cream, line) = (named("crema").mix(named("ambar"), 0.22), CANON.faded_ink);
    let edge = art.dice.cut_disc(Vec2::ZERO, 58.0);
    art.glow(edge, named("crema").mix(named("celeste"), 0.6).with_alpha(0.16));
    let profile = "M-20-55A58 58 0 1 1-44 39C-24 46-2 42 6 28l-7-4l8-3l-1-6l-14-3C0 4 8-4 10-14C12-34-2-50-20-55z";
    art.with(placed((1.5, 2.0), 0.0), |art| art.glow(svg(profile), CANON.gold.darker(0.15)));
    art.glow(svg(profile), cream);
    art.glow(disc((30.0, 14.0), 8.5), CANON.red.with_alpha(0.3));
    art.glow(svg("M17-10q9 10 19-1q-9 6-19 1zM7 21q8 3 14-3q-4 8-14 5z"), line);
}
