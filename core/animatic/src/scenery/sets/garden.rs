//! `arcada` and `celosia`.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, DisplayList, shapes};

use super::city::arched;
use super::{coral, flame, olive, shade, teal};
use crate::canon::{CANON, named};
use crate::geometry::{area, clock, placed};
use crate::material::{Art, curve, disc, outline, svg};
use crate::scenery::flat::{Flat, STILL};

const BAY: f32 = 220.0;
const PANEL: f32 = 200.0;

pub fn arcade(flat: &Flat, list: &mut DisplayList) {
    let scale = flat.spacing.map_or(flat.scale().powf(0.8), |spacing| (spacing / BAY).min(2.0));
    let places = (flat.page.sheet.width / 2.0, BAY * scale);
    flat.row(list, "arches", STILL, |tile| tile.stand(places, 0.0, scale, |art, _| arch(art, flat)));
    flat.row(list, "columns", STILL, |tile| {
        tile.stand((places.0 + places.1 / 2.0, places.1), 0.0, scale, |art, _| {
            shaft(art, flat, 196.0);
            let tile = art.dice.pick(&[teal(), CANON.blue, CANON.yellow]);
            art.paper(disc((0.0, -300.0), 15.0), named("crema"), 0.2);
            art.paper(outline([0.0, 0.25, 0.5, 0.75].map(|turns| vec2(0.0, -300.0) + clock(turns) * 11.0)), tile, 0.0);
            if art.dice.below(3) == 0 {
                vine(art, 0.0, 300.0, named("rosa").mix(CANON.red, 0.5));
            }
        });
    });
    terrace(flat, list, stone(flat).mix(CANON.kraft, 0.5).darker(0.08));
}

fn stone(flat: &Flat) -> Color {
    flat.dyed(named("arena").mix(coral(), 0.45))
}

fn terrace(flat: &Flat, list: &mut DisplayList, color: Color) {
    flat.row(list, "terrace", STILL, |tile| {
        tile.hills(color, flat.base() - 2.0, 0.0, 100.0);
        tile.strew(36, flat.base() + 14.0, flat.scale().clamp(0.4, 1.0), |art| {
            art.ink(svg("M-14 0L0-4L14 0L0 4z"), color.lighter(0.22));
        });
    });
}

fn arch(art: &mut Art, flat: &Flat) {
    let (stone, spring) = (stone(flat), vec2(0.0, -196.0));
    match art.dice.below(4) {
        0 => {
            art.wire(svg("M0-290v46"), CANON.ink, 1.6);
            let glass = svg("M-10-238h20l-4 26h-12z");
            if flat.hour().lamps() > 0.2 {
                [52.0, 32.0]
                    .into_iter()
                    .for_each(|radius| art.glow(disc((0.0, -226.0), radius), flame().with_alpha(0.14)));
                art.glow(glass, flame());
            } else {
                art.paper(glass, CANON.yellow, 0.0);
            }
            art.paper(svg("M-14-237L0-250L14-237zM-8-213h16l-8 8z"), CANON.ink, 0.0);
        }
        1 => {
            art.wire(svg("M0-30v-40"), CANON.soft_ink, 3.0);
            art.counter((0.0, -84.0), 28.0, teal(), 0.4);
            (0..5).for_each(|fruit| {
                art.paper(disc(vec2(0.0, -84.0) + clock(fruit as f32 / 5.0) * 16.0, 4.0), CANON.yellow, 0.0)
            });
            art.paper(svg("M-13 2l-6-34h38l-6 34z"), CANON.red, 0.0);
        }
        _ => {}
    }
    art.paper(svg("M-111-196V-350H111V-196H88A88 88 0 0 0-88-196z"), stone, 0.0);
    for voussoir in 0..13 {
        let [from, to] = [voussoir, voussoir + 1].map(|edge| clock(edge as f32 / 26.0 - 0.25));
        let color = if voussoir % 2 == 0 { CANON.red.mix(stone, 0.2) } else { named("crema") };
        let color = color.mix(CANON.kraft, art.dice.between(0.0, 0.25));
        art.paper(outline([from * 86.0, from * 110.0, to * 110.0, to * 86.0].map(|point| spring + point)), color, 0.0);
    }
    art.paper(area(-111.0, -356.0, 222.0, 10.0).path(), named("crema"), 0.0);
    for merlon in 0..6 {
        let x = -110.0 + BAY / 6.0 * (merlon as f32 + 0.5);
        art.paper(svg(&format!("M{} -355v-9h5v-8h5l4-7l4 7h5v8h5v9z", x - 14.0)), stone, 0.0);
        art.ink(arched(area(x - 6.0, -339.0, 12.0, 18.0)), stone.darker(0.28));
    }
}

fn shaft(art: &mut Art, flat: &Flat, height: f32) {
    let marble = named("crema").mix(stone(flat), 0.15);
    art.paper(svg(&format!("M-15 4L-12 {0}H12L15 4z", -height)), marble, 0.6);
    art.ink(area(flat.shaded_side() * 8.0 - 4.0, -height, 8.0, height).path(), shade(flat));
    art.paper(svg("M-24 6v-18h4v-8h40v8h4v18z"), stone(flat).darker(0.1), 0.0);
    art.with(placed((0.0, -height), 0.0), |art| {
        art.paper(svg("M-27-3h54v9h-3Q14 12 13 28h-26Q-14 12-24 6h-3z"), CANON.gold, 0.3);
    });
}

/// One column, with the spring of its two arches.
pub fn column(art: &mut Art, flat: &Flat) {
    art.paper(svg("M-24-270Q-30-330-120-350v-90h240v90Q30-330 24-270z"), stone(flat), 0.5);
    shaft(art, flat, 270.0);
    vine(art, 0.0, 280.0, coral());
}

pub fn trellis(flat: &Flat, list: &mut DisplayList) {
    let scale = flat.spacing.map_or(flat.scale(), |spacing| (spacing / PANEL).min(2.0));
    let places = (flat.page.sheet.width / 2.0, PANEL * scale);
    flat.row(list, "panels", STILL, |tile| tile.stand(places, 0.0, scale, |art, _| panel(art, flat, PANEL)));
    terrace(flat, list, olive().mix(teal(), 0.35));
}

/// Crossed slats under a bow, between two posts, with a climber.
pub fn panel(art: &mut Art, flat: &Flat, width: f32) {
    let (wood, half, height) = (flat.dyed(teal().mix(named("celeste"), 0.22)), width / 2.0, 240.0);
    let mut slats = String::new();
    for slat in 1..((width + height) / 40.0).ceil() as usize {
        let reach = slat as f32 * 40.0;
        let (from, to) =
            (vec2(reach.min(width), (reach - width).max(0.0)), vec2((reach - height).max(0.0), reach.min(height)));
        for side in [-1.0, 1.0] {
            slats += &format!("M{} {}L{} {}", side * (from.x - half), -from.y, side * (to.x - half), -to.y);
        }
    }
    for ray in 1..6 {
        let tip = clock(ray as f32 / 12.0 - 0.25) * vec2(half, 54.0);
        slats += &format!("M0 {}l{} {}", -height, tip.x, tip.y);
    }
    art.wire(svg(&slats), wood, 5.0);
    art.wire(svg(&format!("M-{half} -{height}a{half} 54 0 0 1 {width} 0zM-{half} -4h{width}")), wood.darker(0.22), 8.0);
    for x in [-half, half] {
        art.paper(shapes::rect(x - 7.0, -height - 24.0, 14.0, height + 30.0), wood.darker(0.3), 0.0);
        art.paper(disc((x, -height - 32.0), 10.0), CANON.gold, 0.0);
    }
    let (x, reach) = (art.dice.jitter(half * 0.45), art.dice.between(110.0, 290.0));
    let petals = art.dice.pick(&[coral(), CANON.red, named("lila"), CANON.yellow, CANON.leaf]);
    vine(art, x, reach, petals);
}

fn vine(art: &mut Art, x: f32, height: f32, petals: Color) {
    let phase = art.dice.between(0.0, 6.0);
    let stem: Vec<Vec2> = (0..(height / 15.0) as usize)
        .map(|node| vec2(x + (node as f32 * 0.55 + phase).sin() * 17.0, node as f32 * -15.0))
        .collect();
    art.wire(curve(stem.iter().copied()), teal().darker(0.4), 2.6);
    for (index, &node) in stem.iter().enumerate().skip(1) {
        let degrees = art.dice.between(40.0, 90.0) * if index % 2 == 0 { 1.0 } else { -1.0 };
        let green = olive().mix(teal(), art.dice.between(0.0, 0.7));
        art.with(placed(node, degrees), |art| art.paper(svg("M0 0q-13-14 0-30q13 16 0 30z"), green, 0.2));
    }
    for &node in stem.iter().skip(3).step_by(3) {
        let at = node + art.dice.nudge(14.0);
        (0..5).for_each(|petal| art.paper(disc(at + clock(petal as f32 / 5.0) * 6.0, 5.0), petals, 0.0));
        art.paper(disc(at, 3.2), named("ambar"), 0.0);
    }
}
