//! Forms with two sides, which lean towards the one with the larger number.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use retablo_canvas::Font;

use super::Chart;
use super::building::stretched;
use super::data::{Entry, halves, lean};
use crate::canon::{CANON, ink_on, named};
use crate::easing::{ease, settle};
use crate::geometry::{Area, area, clock, placed};
use crate::material::{disc, outline, polyline, svg};

const SIDES: [f32; 2] = [-1.0, 1.0];

/// Two fields that meet at a bolt.
pub fn versus(chart: &mut Chart, sides: &[Entry]) {
    let front = -70.0 * lean(sides) * settle(chart.progress);
    let gap = 7.0 + 50.0 * (1.0 - ease(chart.progress * 2.5));
    for (index, (text, side)) in halves(sides).iter().zip(SIDES).enumerate() {
        let (color, near, far) = (chart.ink(index), front + side * gap, side * 370.0);
        let corners = [vec2(near + 36.0, -150.0), vec2(far, -150.0), vec2(far, 150.0), vec2(near - 36.0, 150.0)];
        chart.standing(|chart| chart.art.paper(outline(corners), color, 0.6));
        let rest = -70.0 * lean(sides) + side * 78.0;
        let room = Area::around(((rest + far) / 2.0 - side * 6.0, 0.0), (far - rest).abs() - 20.0, 250.0);
        chart.art.label(text, Font::Poster, 76.0, room, ink_on(color));
    }
    let struck = Vec2::splat(settle((chart.progress * 1.5 - 0.5).max(0.0)));
    chart.moving(placed((front, 0.0), 0.0).pre_concat(stretched(Vec2::ZERO, struck)), |chart| {
        chart.picture(Vec2::ZERO, 170.0, CANON.ink);
    });
}

/// One block, broken where its numbers part it.
pub fn crack(chart: &mut Chart, sides: &[Entry]) {
    let fault = -100.0 * lean(sides);
    let zigzag: Vec<Vec2> = (0..=7)
        .map(|step| {
            vec2(fault + SIDES[step % 2] * chart.art.dice.between(10.0, 36.0), -300.0 + step as f32 * 300.0 / 7.0)
        })
        .collect();
    let opened = settle((chart.progress * 1.6 - 0.6).max(0.0));
    for (index, (text, side)) in halves(sides).iter().zip(SIDES).enumerate() {
        let (color, far) = (chart.ink(index), side * 335.0);
        chart.moving(placed((side * 10.0 * opened, 0.0), side * 4.0 * opened), |chart| {
            chart.art.paper(outline(zigzag.iter().copied().chain([vec2(far, 0.0), vec2(far, -300.0)])), color, 0.7);
            let room = Area::around(((fault + far) / 2.0 + side * 14.0, -150.0), (far - fault).abs() - 66.0, 250.0);
            chart.art.label(text, Font::Sans, 54.0, room, ink_on(color));
        });
    }
}

/// Thrown to the second side, unless the first weighs more or is the only one.
pub fn switch(chart: &mut Chart, sides: &[Entry]) {
    let chosen = usize::from(lean(sides) >= 0.0 && sides.len() > 1);
    let thrown = ease(chart.progress * 2.0 - 0.6);
    chart.standing(|chart| {
        let color = CANON.kraft.mix(chart.ink(chosen), thrown);
        chart.art.paper(Area::around(Vec2::ZERO, 420.0, 190.0).rounded(95.0), color, 0.4);
        let knob = vec2(SIDES[chosen] * 115.0 * (2.0 * thrown - 1.0), 0.0);
        chart.art.paper(disc(knob, 78.0), CANON.leaf, 0.9);
        for grip in [-20.0, 0.0, 20.0] {
            chart.art.paper(Area::around(knob + Vec2::X * grip, 6.0, 56.0).rounded(3.0), CANON.kraft, 0.0);
        }
    });
    for (index, (text, side)) in halves(sides).iter().zip(SIDES).enumerate() {
        let color = if index == chosen { CANON.ink } else { CANON.faded_ink };
        chart.art.label(text, Font::Sans, 50.0, Area::around((side * 165.0, 190.0), 300.0, 150.0), color);
    }
}

/// Heads and tails. The one that weighs more is the larger.
pub fn coin(chart: &mut Chart, sides: &[Entry]) {
    for (index, (text, side)) in halves(sides).iter().zip(SIDES).enumerate() {
        let (progress, radius) = (ease(chart.turn(index, 2)), 1.2 + 0.3 * side * lean(sides));
        let spin = vec2(((1.0 - progress) * 3.0 * PI).cos().abs().max(0.06), 1.0) * radius;
        chart.moving(
            placed((side * 170.0, -24.0 * (progress * PI).sin().max(0.0)), 0.0).pre_scale(spin.x, spin.y),
            |chart| {
                chart.picture(Vec2::ZERO, 110.0, CANON.gold);
                let head =
                    "M-34 44Q-30 26-16 22Q-40 4-34-22Q-26-50 4-46Q28-42 26-16L36 0L26 4V18Q20 24 8 22Q10 34 24 44z";
                let cross = "M-22-46H16L4-7L43-19V19L4 7L16 46H-22L-10 7L-49 19V-19L-10-7z";
                chart.art.paper(svg([head, cross][index]), named("naranja").darker(0.25), 0.15);
            },
        );
        chart.art.label(text, Font::Sans, 48.0, Area::around((side * 170.0, 215.0), 310.0, 130.0), CANON.ink);
    }
}

/// It swings between the extremes, and stops on the side that weighs more.
pub fn pendulum(chart: &mut Chart, sides: &[Entry]) {
    const SWING: f32 = 0.105;
    let bob = |swing: f32| clock(0.5 - swing * SWING) * 250.0;
    let rest = if sides.iter().any(|side| side.number.is_some()) { (lean(sides) * 2.0).clamp(-1.0, 1.0) } else { 0.55 };
    for step in 0..=20 {
        chart.art.ink(disc(bob(step as f32 / 10.0 - 1.0), 3.0), CANON.faded_ink);
    }
    for (index, (text, side)) in halves(sides).iter().zip(SIDES).enumerate() {
        chart.art.ink(disc(bob(side), 38.0), chart.ink(index).with_alpha(0.4));
        chart.node(text, Area::around((side * 220.0, 352.0), 310.0, 124.0), chart.ink(index));
    }
    let left = 1.0 - chart.progress;
    let at = bob(rest * chart.progress - left * (chart.progress * 3.5 * PI).cos());
    chart.standing(|chart| {
        chart.art.wire(polyline([Vec2::ZERO, at]), CANON.ink, 5.0);
        chart.art.paper(disc(at, 42.0), CANON.soft_ink, 0.8);
        chart.art.card(Area::around(Vec2::ZERO, 200.0, 20.0), CANON.ink, 0.4);
    });
}

/// A table with a bat at each end. The ball stops on the side that weighs more.
pub fn rally(chart: &mut Chart, sides: &[Entry]) {
    let flight = |across: f32| vec2(across * 240.0, -120.0 - 80.0 * (1.0 - across * across));
    chart.standing(|chart| {
        for leg in SIDES {
            chart.art.card(Area::around((leg * 170.0, 44.0), 14.0, 80.0), CANON.soft_ink, 0.3);
        }
        chart.art.card(Area::around((0.0, -30.0), 9.0, 56.0), CANON.ink, 0.3);
        chart.art.card(Area::around(Vec2::ZERO, 470.0, 20.0), named("verde").darker(0.2), 0.5);
    });
    for step in 0..=22 {
        chart.art.ink(disc(flight(step as f32 / 11.0 - 1.0), 3.0), CANON.faded_ink);
    }
    let rest = if lean(sides) == 0.0 { 0.3 } else { lean(sides) * 0.9 };
    let across = (rest.asin() - (1.0 - chart.progress) * 2.6 * PI).sin();
    for (index, (text, side)) in halves(sides).iter().zip(SIDES).enumerate() {
        let stroke = 18.0 * (across * side).max(0.0).powi(4);
        chart.moving(placed((side * 300.0, -85.0), -side * (14.0 + stroke)), |chart| {
            chart.picture(Vec2::ZERO, 88.0, chart.ink(index));
        });
        chart.node(text, Area::around((side * 200.0, 160.0), 340.0, 124.0), chart.ink(index));
    }
    chart.standing(|chart| chart.art.paper(disc(flight(across), 17.0), named("naranja"), 0.8));
}

/// An arch, stone by stone, between two banks. The bank that weighs more is the wider.
pub fn bridge(chart: &mut Chart, sides: &[Entry]) {
    let middle = -60.0 * lean(sides);
    chart.standing(|chart| {
        chart.art.card(area(middle - 170.0, 120.0, 340.0, 90.0), named("celeste"), 0.0);
        for (x, y) in [(-100.0, 150.0), (10.0, 178.0)] {
            chart
                .art
                .with(placed((middle + x, y), 0.0), |art| art.line(svg("M0 0q15 12 30 0t30 0t30 0"), CANON.leaf, 4.0));
        }
    });
    for (index, (text, side)) in halves(sides).iter().zip(SIDES).enumerate() {
        let (color, near, far) = (chart.ink(index), middle + side * 160.0, side * 395.0);
        let corners = [vec2(near, 0.0), vec2(far, 0.0), vec2(far, 212.0), vec2(near - side * 26.0, 212.0)];
        chart.standing(|chart| chart.art.paper(outline(corners), color, 0.5));
        let room = Area::around(((near + far) / 2.0, 108.0), (far - near).abs() - 22.0, 180.0);
        chart.art.label(text, Font::Sans, 48.0, room, ink_on(color));
    }
    let deck = |along: f32| vec2(middle + along * 190.0, -4.0 - 56.0 * (1.0 - along * along));
    let vault = |along: f32| vec2(middle + along * 160.0, 90.0 - 108.0 * (1.0 - along * along).max(0.0).sqrt());
    for stone in [0, 8, 1, 7, 2, 6, 3, 5, 4] {
        let [from, to] = [stone, stone + 1].map(|joint| joint as f32 / 4.5 - 1.0);
        let color = CANON.kraft.darker(0.08 + 0.12 * (stone % 2) as f32);
        chart.art.paper(outline([deck(from), deck(to), vault(to), vault(from)]), color, 0.4);
    }
    let posts: Vec<Vec2> = (0..=9).map(|post| deck(post as f32 / 4.5 - 1.0)).collect();
    for &post in &posts {
        chart.art.rule(post, post - Vec2::Y * 38.0, CANON.ink, 3.5);
    }
    chart.art.line(polyline(posts.iter().map(|post| (post.x, post.y - 38.0))), CANON.ink, 5.0);
}
