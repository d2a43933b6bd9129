//! Forms that set sides against each other.

use glam::{Vec2, vec2};
use retablo_canvas::Font;

use super::data::{Entry, halves, lean, lines, sizes};
use super::{Chart, PLOT};
use crate::canon::{CANON, ink_on};
use crate::easing::settle;
use crate::geometry::{Area, clock};
use crate::material::{disc, outline, polyline};

/// Scales that tip towards the larger number, and hang level without numbers.
pub fn balance(chart: &mut Chart, sides: &[Entry]) {
    let wobble = 0.4 * (1.0 - chart.progress) * (chart.progress * 11.0).sin();
    let tip = (lean(sides) * 2.0).clamp(-1.0, 1.0) * settle(chart.progress) + wobble;
    chart.standing(|chart| scales(chart, sides, tip));
}

fn scales(chart: &mut Chart, sides: &[Entry], tip: f32) {
    let (pivot, arm) = (vec2(360.0, 56.0), clock(0.25 + tip * 0.03) * 220.0);
    chart.art.paper(
        outline([pivot - Vec2::X * 6.0, pivot + Vec2::X * 6.0, vec2(374.0, 350.0), vec2(346.0, 350.0)]),
        CANON.soft_ink,
        0.5,
    );
    chart.art.card(Area::around((360.0, 358.0), 150.0, 20.0), CANON.soft_ink, 0.5);
    for (index, (text, end)) in halves(sides).iter().zip([pivot - arm, pivot + arm]).enumerate() {
        let pan = end + Vec2::Y * 226.0;
        let (left, right) = (pan - Vec2::X * 138.0, pan + Vec2::X * 138.0);
        chart.art.line(polyline([left, end, right]), CANON.faded_ink, 2.0);
        let (load, color) = (Area::around(pan - Vec2::Y * 56.0, 216.0, 108.0), chart.ink(index));
        chart.art.card(load, color, 0.5);
        chart.art.label(text, Font::Sans, 40.0, load.grown(-10.0, -8.0), ink_on(color));
        chart.art.paper(
            outline([left, right, right + vec2(-44.0, 26.0), left + vec2(44.0, 26.0)]),
            CANON.soft_ink,
            0.5,
        );
    }
    chart.art.rule(pivot - arm, pivot + arm, CANON.ink, 10.0);
    chart.art.counter(pivot, 17.0, CANON.gold, 0.3);
}

/// Two circles, the larger for the larger number. Any further sides are what they share.
pub fn venn(chart: &mut Chart, sides: &[Entry]) {
    let apart = 30.0 * (1.0 - settle(chart.progress));
    for (index, x) in [250.0 - apart, 470.0 + apart].into_iter().enumerate() {
        let radius = 165.0 + 30.0 * sizes(sides).get(index).unwrap_or(&1.0);
        chart.standing(|chart| chart.art.ink(disc((x, 195.0), radius), chart.ink(index).with_alpha(0.4)));
        chart.art.line(disc((x, 195.0), radius), chart.ink(index), 4.0);
    }
    let rooms = [Area::around((178.0, 195.0), 170.0, 170.0), Area::around((542.0, 195.0), 170.0, 170.0)];
    for (side, room) in sides.iter().zip(rooms) {
        chart.label(&side.stacked(), room);
    }
    chart.label(&lines(sides.get(2..).unwrap_or_default()), Area::around((360.0, 195.0), 140.0, 170.0));
}

pub fn quadrants(chart: &mut Chart, entries: &[Entry]) {
    let whole = Area { width: 640.0, ..PLOT };
    let mut rest = entries;
    for index in 0..4 {
        let cell = whole.column(index % 2, 2).row(index / 2, 2).grown(-14.0, -14.0);
        let group;
        (group, rest) = rest.split_at(rest.len().div_ceil(4 - index));
        if group.is_empty() {
            chart.art.ink(cell.path(), CANON.rule.with_alpha(0.35));
            continue;
        }
        chart.art.card(cell, chart.ink(index).lighter(0.6), 0.3);
        chart.label(&lines(group), cell.grown(-14.0, -10.0));
    }
    chart.art.arrow(&[whole.at(0.0, 0.5), whole.at(1.02, 0.5)], CANON.ink, 4.0);
    chart.art.arrow(&[whole.at(0.5, 1.0), whole.at(0.5, -0.03)], CANON.ink, 4.0);
}
