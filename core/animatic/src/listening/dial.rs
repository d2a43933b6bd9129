//! `el dial es la línea de tiempo`: a radio's scale along the top, whose stations are the chapters.

use glam::vec2;
use retablo_canvas::{DisplayList, Font, Group, PathBuilder};
use retablo_mesa::ir::Setting;

use super::orders::DIAL;
use crate::canon::{CANON, ink_on, named};
use crate::film::Film;
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Dice, Finish};

/// It ends above the folio.
const HEIGHT: f32 = 25.0;
const MARGIN: f32 = 40.0;
const TICKS: usize = 100;

/// `at` is in seconds of the film.
pub fn draw(film: &Film, at: f64, frame: Area, opacity: f32, list: &mut DisplayList) {
    let Some(line) = line(film) else { return };
    let timeline = &film.timeline;
    let across = |at: f64| MARGIN + (frame.width - 2.0 * MARGIN) * (at / timeline.duration()).clamp(0.0, 1.0) as f32;
    let shown = |name: &str, draw: &dyn Fn(&mut Art)| {
        let mut art = Art::new(Dice::of(name, film.take));
        draw(&mut art);
        art.shown(Finish::lit(vec2(2.0, 3.0), 0.3), line.range)
    };
    let scale = |art: &mut Art| {
        art.paper(area(-4.0, -4.0, frame.width + 8.0, HEIGHT + 4.0).path(), CANON.night, 0.5);
        let mut ticks = PathBuilder::new();
        for tick in 0..=TICKS {
            let (x, height) =
                (across(timeline.duration() * tick as f64 / TICKS as f64), [13.0, 6.0][(tick % 5).min(1)]);
            area(x - 0.8, HEIGHT - 4.0 - height, 1.6, height).path().iter().for_each(|tick| ticks.push_path(tick));
        }
        art.ink(ticks.finish(), named("crema"));
        for (unit, span) in timeline.script.units.iter().zip(&timeline.chapters).filter(|(_, it)| it.length() > 0.0) {
            let (station, drum) = (Area::around((across(span.start), 12.0), 22.0, 19.0), named(unit.drum.value));
            art.paper(station.rounded(4.0), drum, 0.0);
            art.label(&unit.number.to_string(), Font::Poster, 14.0, station.grown(-2.0, 0.0), ink_on(drum));
        }
    };
    let needle = |art: &mut Art| {
        art.paper(area(-3.5, -4.0, 7.0, HEIGHT + 11.0).rounded(3.0), CANON.leaf, 0.6);
        art.paper(area(-2.0, -4.0, 4.0, HEIGHT + 9.5).rounded(2.0), CANON.red, 0.0);
    };
    list.group(Group::new(film.keep_list(("dial", frame.width.to_bits()), || shown("dial", &scale))).opacity(opacity));
    list.group(Group::new(shown("aguja", &needle)).transform(placed((across(at), 0.0), 0.0)).opacity(opacity));
}

/// The needle depends on the whole film's length, and the scale on its chapters.
pub fn version(film: &Film, index: usize) -> Option<u128> {
    let (timeline, microseconds) = (&film.timeline, |at: f64| (at * 1e6).round() as i64);
    line(film)?;
    let stations = timeline.script.units.iter().zip(&timeline.chapters);
    let stations: Vec<_> =
        stations.map(|(unit, span)| (unit.number, unit.drum.value, microseconds(span.start))).collect();
    Some(retablo_canvas::digest((stations, [timeline.beats[index].span.start, timeline.duration()].map(microseconds))))
}

fn line(film: &Film) -> Option<&Setting> {
    film.timeline.script.look.setting(DIAL)
}
