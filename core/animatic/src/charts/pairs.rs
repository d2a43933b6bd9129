//! Forms that set sides against each other.

use glam::{Vec2, vec2};
use retablo_canvas::{Font, shapes};

use super::data::Entry;
use super::{Chart, PLOT};
use crate::canon::{CANON, ink_on};
use crate::geometry::{Area, area, clock};
use crate::material::{disc, outline};

/// Two panels with the key's picture between them.
pub fn sides(chart: &mut Chart, sides: &[Entry]) {
    for (index, text) in halves(sides).iter().enumerate().filter(|(index, text)| *index == 0 || !text.is_empty()) {
        let (panel, color) = (area(index as f32 * 490.0, 0.0, 240.0, 250.0), chart.ink(index));
        chart.art.card(panel, color, 0.6);
        chart.art.label(text, Font::Sans, 46.0, panel.grown(-16.0, -16.0), ink_on(color));
    }
    chart.picture(vec2(365.0, 125.0), 104.0, chart.ink(2));
}

/// Scales that tip towards the larger number, and hang level without numbers.
pub fn balance(chart: &mut Chart, sides: &[Entry]) {
    let weight =
        |half: &[Entry]| half.iter().filter_map(|side| side.number).map(f32::abs).reduce(|sum, number| sum + number);
    let (left, right) = sides.split_at(sides.len().div_ceil(2));
    let tip = weight(left).zip(weight(right)).map_or(0.0, |(left, right)| (right - left) / (right + left).max(1e-6));
    let (pivot, arm) = (vec2(360.0, 56.0), clock(0.25 + (tip * 2.0).clamp(-1.0, 1.0) * 0.03) * 220.0);
    chart.art.paper(
        outline([pivot - Vec2::X * 6.0, pivot + Vec2::X * 6.0, vec2(374.0, 350.0), vec2(346.0, 350.0)]),
        CANON.soft_ink,
        0.5,
    );
    chart.art.card(Area::around((360.0, 358.0), 150.0, 20.0), CANON.soft_ink, 0.5);
    for (index, (text, end)) in halves(sides).iter().zip([pivot - arm, pivot + arm]).enumerate() {
        let pan = end + Vec2::Y * 226.0;
        let (left, right) = (pan - Vec2::X * 138.0, pan + Vec2::X * 138.0);
        chart.art.line(shapes::polyline([left, end, right].map(Into::into)), CANON.faded_ink, 2.0);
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

/// Two circles. Any further sides are what they share.
pub fn venn(chart: &mut Chart, sides: &[Entry]) {
    for (index, x) in [250.0, 470.0].into_iter().enumerate() {
        chart.art.ink(disc((x, 195.0), 195.0), chart.ink(index).with_alpha(0.4));
        chart.art.line(disc((x, 195.0), 195.0), chart.ink(index), 4.0);
    }
    let rooms = [Area::around((168.0, 195.0), 184.0, 200.0), Area::around((552.0, 195.0), 184.0, 200.0)];
    for (side, room) in sides.iter().zip(rooms) {
        chart.label(&side.stacked(), room);
    }
    chart.label(&lines(sides.get(2..).unwrap_or_default()), Area::around((360.0, 195.0), 140.0, 170.0));
}

pub fn quadrants(chart: &mut Chart, entries: &[Entry]) {
    let whole = Area { width: 640.0, ..PLOT };
    let mut groups = entries.chunks(entries.len().div_ceil(4));
    for index in 0..4 {
        let cell = whole.column(index % 2, 2).row(index / 2, 2).grown(-14.0, -14.0);
        chart.art.card(cell, chart.ink(index).lighter(0.6), 0.3);
        chart.label(&lines(groups.next().unwrap_or_default()), cell.grown(-14.0, -10.0));
    }
    chart.art.arrow(&[whole.at(0.0, 0.5), whole.at(1.02, 0.5)], CANON.ink, 4.0);
    chart.art.arrow(&[whole.at(0.5, 1.0), whole.at(0.5, -0.03)], CANON.ink, 4.0);
}

/// The text of the first half of the sides, and of the second.
fn halves(sides: &[Entry]) -> [String; 2] {
    let (left, right) = sides.split_at(sides.len().div_ceil(2));
    [lines(left), lines(right)]
}

fn lines(entries: &[Entry]) -> String {
    match entries {
        [only] => only.stacked(),
        _ => entries.iter().map(Entry::text).collect::<Vec<_>>().join("\n"),
    }
}
