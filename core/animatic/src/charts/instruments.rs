//! Forms with one thing for each entry, which shows its reading. Each is drawn between -100 and 100.

use glam::{Vec2, vec2};
use retablo_canvas::{Font, Path};

use super::building::stretched;
use super::data::{Entry, level, sizes};
use super::{Chart, PLOT};
use crate::canon::{CANON, ink_on, named};
use crate::easing::{ease, settle};
use crate::geometry::{Area, area, clock, placed};
use crate::material::{disc, outline, polyline, svg};

/// The key's picture, with an area in proportion to the number.
pub fn pictograms(chart: &mut Chart, entries: &[Entry]) {
    let sizes = sizes(entries);
    shelve(chart, entries, |chart, index, progress| {
        let size = sizes[index] * settle(progress);
        chart.moving(stretched(vec2(0.0, 96.0), Vec2::splat(size)), |chart| {
            chart.picture(Vec2::ZERO, 100.0, chart.ink(index));
        });
    });
}

/// Each flies as high as its number.
pub fn balloons(chart: &mut Chart, entries: &[Entry]) {
    shelve(chart, entries, |chart, index, progress| {
        let height = level(entries, index).unwrap_or(0.9 - 0.5 * (index % 2) as f32) * ease(progress);
        for (at, size) in [(vec2(-52.0, -34.0), 1.0), (vec2(56.0, 22.0), 0.8)] {
            let cloud = svg("M-36 10a12 12 0 0 1 6-22a20 20 0 0 1 38-4a14 14 0 0 1 26 26z");
            chart.art.with(placed(at, 0.0).pre_scale(size, size), |art| {
                art.paper(cloud, named("celeste").lighter(0.45), 0.0);
            });
        }
        chart.art.card(area(-90.0, 94.0, 180.0, 7.0), named("verde").darker(0.12), 0.1);
        chart.picture(vec2(0.0, 28.0 - 62.0 * height), 66.0, chart.ink(index));
    });
}

pub fn clocks(chart: &mut Chart, entries: &[Entry]) {
    shelve(chart, entries, |chart, index, progress| {
        chart.picture(Vec2::ZERO, 100.0, chart.ink(index));
        let hours = entries[index].hours().unwrap_or(10.15).rem_euclid(12.0) - 1.5 * (1.0 - ease(progress));
        for (turns, length, width) in [(hours / 12.0, 44.0, 7.5), (hours, 68.0, 5.0)] {
            chart.art.paper(needle(clock(turns), length, width), CANON.ink, 0.15);
        }
        chart.art.paper(disc(Vec2::ZERO, 6.0), CANON.red, 0.1);
    });
}

/// All on one scale, which has round ends and takes in zero.
pub fn thermometers(chart: &mut Chart, entries: &[Entry]) {
    let numbers = || entries.iter().filter_map(|entry| entry.number);
    let (low, high) = (numbers().fold(0.0, f32::min), numbers().fold(40.0, f32::max));
    let step = 10f32.powf((high - low).log10().floor());
    let step = if (high - low) / step > 6.0 { step * 2.0 } else { step };
    let (low, high) = ((low / step).floor(), (high / step).ceil());
    let height = |steps: f32| 28.0 - 108.0 * (steps - low) / (high - low);
    shelve(chart, entries, |chart, index, progress| {
        let steps = entries[index].number.map_or(high / 2.0, |number| number / step);
        let color = if steps < 0.0 { CANON.blue } else { CANON.red };
        let top = 50.0 + (height(steps) - 50.0) * ease(progress);
        chart.picture(Vec2::ZERO, 100.0, color);
        chart.art.paper(area(-8.0, top, 16.0, 56.0 - top).path(), color, 0.0);
        for mark in low as i32..=high as i32 {
            let y = height(mark as f32);
            chart.art.wire(polyline([(29.0, y), (if mark == 0 { 45.0 } else { 39.0 }, y)]), CANON.ink, 2.0);
            if entries.len() <= 3 && step <= 1000.0 {
                let figure = (mark as f32 * step).to_string();
                chart.art.label(&figure, Font::Sans, 15.0, Area::around((63.0, y), 34.0, 18.0), CANON.soft_ink);
            }
        }
    });
}

/// A face from one to six. Any other number is written on the die.
pub fn dice(chart: &mut Chart, entries: &[Entry]) {
    shelve(chart, entries, |chart, index, progress| {
        let (number, color) = (entries[index].number.unwrap_or(((index * 5 + 4) % 6 + 1) as f32), chart.ink(index));
        let left = 1.0 - ease(progress);
        let rolled = (1..=6).position(|face| face as f32 == number).map(|face| (face + (left * 5.0) as usize) % 6 + 1);
        let hop = Vec2::NEG_Y * 22.0 * left * (progress * 9.0).sin().abs();
        chart.moving(placed(hop, if index % 2 == 0 { -7.0 } else { 6.0 } - 270.0 * left), |chart| {
            chart.art.paper(Area::around(Vec2::ZERO, 156.0, 156.0).rounded(22.0), color, 0.5);
            let Some(face) = rolled else {
                let room = Area::around(Vec2::ZERO, 124.0, 110.0);
                let reading = entries[index].reading();
                let figure =
                    reading.split_whitespace().find(|word| word.contains(|letter: char| letter.is_ascii_digit()));
                chart.art.label(
                    &figure.map_or_else(|| number.to_string(), str::to_owned),
                    Font::Poster,
                    90.0,
                    room,
                    ink_on(color),
                );
                return;
            };
            let pairs = [vec2(42.0, -42.0), vec2(42.0, 42.0), vec2(42.0, 0.0)].into_iter().take(face / 2);
            for pip in pairs.flat_map(|pip| [pip, -pip]).chain((face % 2 == 1).then_some(Vec2::ZERO)) {
                chart.art.paper(disc(pip, 14.0), ink_on(color), 0.0);
            }
        });
    });
}

/// The higher the number, the nearer its dart is to the bull's-eye.
pub fn targets(chart: &mut Chart, entries: &[Entry]) {
    shelve(chart, entries, |chart, index, progress| {
        chart.picture(Vec2::ZERO, 100.0, chart.ink(index));
        let hit = clock(0.64 + 0.07 * (index % 3) as f32) * 84.0 * (1.0 - level(entries, index).unwrap_or(1.0));
        let (flight, quiver) = ((progress * 2.5 - 0.5).min(1.0), 1.0 - settle((progress * 2.5 - 1.5).max(0.0)));
        if flight > 0.0 {
            chart.art.with(placed(hit + vec2(60.0, -50.0) * (1.0 - flight), quiver * 12.0), |art| {
                art.paper(svg("M-2-2L58-62L62-58L3 3z"), CANON.ink, 0.6);
                art.paper(svg("M50-50V-72L72-94L74-74L94-72L72-50z"), CANON.blue, 0.6);
            });
        }
    });
}

/// An entry that names a colour, or has a number, lights that lamp. The others go from red to green.
pub fn signals(chart: &mut Chart, entries: &[Entry]) {
    const LAMPS: [(&str, &[&str]); 3] =
        [("rojo", &["rojo", "roja"]), ("ambar", &["ambar", "amarillo", "amarilla"]), ("verde", &["verde"])];
    shelve(chart, entries, |chart, index, progress| {
        let named_lamp = LAMPS.iter().position(|(_, names)| names.iter().any(|name| entries[index].says(name)));
        let share = level(entries, index).unwrap_or(index as f32 / (entries.len() - 1).max(1) as f32);
        let lit = named_lamp.unwrap_or((share * 2.0).round() as usize);
        let lit = (lit + ((1.0 - progress) * 3.0) as usize) % 3;
        chart.picture(Vec2::ZERO, 100.0, CANON.ink);
        for (lamp, (ink, _)) in LAMPS.iter().enumerate() {
            let at = vec2(0.0, -65.0 + 54.0 * lamp as f32);
            chart.art.paper(disc(at, 23.0), named(ink).mix(CANON.ink, if lamp == lit { 0.0 } else { 0.74 }), 0.0);
            for ray in [0.19, 0.25, 0.31, 0.69, 0.75, 0.81].into_iter().filter(|_| lamp == lit) {
                let ends = [52.0, 70.0].map(|reach| at + clock(ray) * reach);
                chart.art.wire(polyline(ends), named(ink), 4.5);
            }
        }
    });
}

/// A blade from the origin towards `heading`.
pub fn needle(heading: Vec2, length: f32, width: f32) -> Option<Path> {
    outline([heading * length, heading.perp() * width, -heading * width * 1.6, -heading.perp() * width])
}

/// A note for each entry, pinned up.
pub fn notes(chart: &mut Chart, entries: &[Entry]) {
    for (index, (entry, cell)) in entries.iter().zip(grid(entries.len(), 340.0, 300.0)).enumerate() {
        let (note, color) = (Area::around(Vec2::ZERO, cell.width * 0.88, cell.height * 0.72), chart.ink(index));
        let radius = cell.size().min_element() * 0.21;
        chart.art.with(placed(cell.at(0.5, 0.62), if index % 2 == 0 { -2.5 } else { 2.0 }), |art| {
            art.card(note, color.lighter(0.62), 0.5);
            let room = note.grown(-8.0, -note.height * 0.14).moved(Vec2::Y * note.height * 0.07);
            art.label(&entry.stacked(), Font::Hand, 60.0, room, CANON.ink);
        });
        chart.picture(cell.at(0.5, 0.34) + vec2(0.7, -0.8) * radius, radius, chart.ink(index + 1));
    }
}

/// Sets a thing for each entry over its caption or, if there is only one, beside it.
/// `draw` is given the entry's index and its progress.
fn shelve(chart: &mut Chart, entries: &[Entry], draw: impl Fn(&mut Chart, usize, f32)) {
    let count = if entries.iter().all(Entry::is_blank) { 1 } else { entries.len() };
    for (index, (entry, cell)) in entries.iter().zip(grid(count, 290.0, PLOT.height)).enumerate() {
        let caption = if count == 1 { 0.0 } else { (cell.height * 0.38).min(96.0) };
        let radius = if count == 1 { 170.0 } else { (cell.width * 0.47).min((cell.height - caption) * 0.48) };
        let (middle, progress) = (cell.at(0.5, 1.0) - Vec2::Y * (caption + radius * 1.04), chart.turn(index, count));
        let frame = placed(middle, 0.0).pre_scale(radius / 100.0, radius / 100.0);
        chart.moving(frame, |chart| draw(chart, index, progress));
        if count > 1 {
            chart.label(
                &entry.stacked(),
                Area { y: cell.bottom() - caption, height: caption, ..cell }.grown(-5.0, -3.0),
            );
        } else if !entry.is_blank() {
            chart.headline(entry, Area::around(middle + Vec2::X * 355.0, 320.0, 290.0));
        }
    }
}

/// Cells in one row, or in two if there are more than five, no larger than `width` by `height`.
pub fn grid(count: usize, width: f32, height: f32) -> impl Iterator<Item = Area> {
    let rows = if count > 5 { 2 } else { 1 };
    let columns = count.div_ceil(rows);
    let whole = area(0.0, 0.0, (columns as f32 * width).min(780.0), if rows == 1 { height } else { 430.0 });
    (0..count).map(move |index| whole.column(index % columns, columns).row(index / columns, rows))
}
