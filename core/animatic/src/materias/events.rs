//! Water, wool and ink. What an event does lasts until its scene ends.
//!
//! A pass is given the moment of each event and animates it by itself, so a frame needs no other.

use glam::Vec2;
use retablo_canvas::Transform;
use retablo_materia::Link;
use retablo_mesa::ir::Event;
use retablo_mesa::spec::vocabulary;
use retablo_mesa::text::normalize;

use super::words::{self, pass, set};
use super::{scene_time, since_its_scene};
use crate::camera;
use crate::film::Film;
use crate::geometry::Area;
use crate::material::Dice;
use crate::moment::{Moment, events};

const WATER: [&str; 4] = ["se moja", "se seca", "se lava", "florece"];
const KNITTING: &str = "se teje";
const FLOOD: &str = "la tinta lo cubre todo";

/// Water is still this many seconds after an event.
const SETTLING: f64 = 8.0;

/// The parameters of each bloom that the watercolour can hold.
const BLOOMS: [[&str; 4]; 2] = [["florece", "tambor", "x", "y"], ["florece2", "tambor2", "x2", "y2"]];

#[derive(Clone, Copy)]
struct Told<'a> {
    event: &'a Event,
    beat: usize,
    /// In seconds from the start of that beat.
    at: f64,
    /// In seconds of the scene.
    time: f64,
}

pub fn is_one(event: &Event) -> bool {
    WATER.contains(&event.name) || event.name == KNITTING || event.name == FLOOD
}

/// The scene's own materia, and then a pass for each event that is not of that materia. With them, how many
/// come before the first flood of ink.
pub fn chain(moment: &Moment, to_shares: Transform) -> (Vec<Link>, usize) {
    let (film, look, now) = (moment.film, moment.look(), scene_time(moment));
    let has_begun = |told: &Told| told.beat <= moment.index && told.time <= now;
    let told: Vec<Told> = of_scene(film, moment.index).take_while(has_begun).collect();
    let mut own = words::materia(look.words("materia"), look);
    // Each is laid over those that began before it.
    let mut added: Vec<(f64, Link)> = Vec::new();

    let water: Vec<Told> = told.iter().copied().filter(|told| WATER.contains(&told.event.name)).collect();
    match (own.as_mut().filter(|link| link.name() == "acuarela"), water.first()) {
        (Some(link), _) => wet(link, moment, &water, to_shares),
        (None, Some(first)) => {
            let mut link = pass("acuarela");
            set(&mut link, "pintura", 0);
            // Water moves the colours on a paper, and must not wash the paper's own away.
            if let Some(sheet) = words::sheet(look.words("materia")) {
                set(&mut link, "papel", sheet);
                set(&mut link, "debajo", 1);
            }
            wet(&mut link, moment, &water, to_shares);
            added.push((first.time, link));
        }
        (None, None) => {}
    }

    match (own.as_mut().filter(|link| link.name() == "tejido"), first_knitting(film, moment.index)) {
        (Some(link), Some(first)) => set(link, "teje", first.time),
        (None, Some(first)) if has_begun(&first) => {
            let mut link = pass("tejido");
            set(&mut link, "teje", first.time);
            added.push((first.time, link));
        }
        _ => {}
    }

    // The latest spreads over the one before, which hides the rest.
    for flood in told.iter().rev().filter(|told| told.event.name == FLOOD).take(2) {
        let (mut link, spot) = (pass("tinta"), flood.spot(film, to_shares));
        set(&mut link, "dibujo", 0);
        set(&mut link, "cubre", flood.time);
        set(&mut link, "mancha", flood.drum().unwrap_or("tinta"));
        set(&mut link, "x", spot.x);
        set(&mut link, "y", spot.y);
        added.push((flood.time, link));
    }
    added.sort_by(|one, other| one.0.total_cmp(&other.0));
    let floods_from = usize::from(own.is_some()) + added.iter().take_while(|(_, link)| link.name() != "tinta").count();
    (own.into_iter().chain(added.into_iter().map(|(_, link)| link)).collect(), floods_from)
}

/// All that a beat takes from later ones: `MATERIA tejido` stays clean until its scene's `> se teje`, if it has one.
pub fn awaited(film: &Film, beat: usize) -> Option<f64> {
    let is_wool = film.timeline.direction(beat).look.words("materia").first() == Some(&"tejido");
    Some(is_wool.then(|| first_knitting(film, beat))??.time)
}

fn first_knitting(film: &Film, beat: usize) -> Option<Told<'_>> {
    of_scene(film, beat).find(|told| told.event.name == KNITTING)
}

/// Every event of a beat's scene, in order.
fn of_scene(film: &Film, beat: usize) -> impl Iterator<Item = Told<'_>> {
    let timeline = &film.timeline;
    let beats = timeline.script.scenes[timeline.direction(beat).scene].beats.clone();
    beats.take_while(|&beat| beat < timeline.beats.len()).flat_map(move |beat| {
        let own = events(&timeline.beats[beat]).filter(|(event, _)| is_one(event));
        own.map(move |(event, span)| Told {
            event,
            beat,
            at: span.start,
            time: since_its_scene(film, beat, span.start),
        })
    })
}

/// Gives a watercolour the events that still count, on a clock of its own that runs only while the water moves.
/// A seek thus replays seconds of steps, however long the scene.
fn wet(link: &mut Link, moment: &Moment, water: &[Told], to_shares: Transform) {
    let latest = |name: &str| water.iter().rposition(|told| told.event.name == name);
    let (soaked, dried, washed) = (latest("se moja"), latest("se seca"), latest("se lava"));
    let mut blooms: Vec<usize> = (0..water.len()).filter(|&index| water[index].event.name == "florece").collect();
    blooms.drain(..blooms.len().saturating_sub(BLOOMS.len()));
    // There must be something to dry, and it must not have been soaked again.
    let dried = dried.filter(|&index| dried > soaked && soaked.iter().chain(&blooms).any(|&wet| wet < index));
    let plain = [("moja", soaked), ("seca", dried), ("lava", washed)];
    let mut marks: Vec<f64> =
        plain.iter().filter_map(|(_, index)| *index).chain(blooms.clone()).map(|index| water[index].time).collect();
    marks.sort_by(f64::total_cmp);
    let own_clock = |time: f64| {
        let ends = marks.iter().skip(1).chain([&time]);
        marks.iter().zip(ends).fold(0.0, |sum, (start, end)| sum + (end.min(time) - start).clamp(0.0, SETTLING))
    };
    link.time = Some(own_clock(scene_time(moment)));
    for (parameter, index) in plain {
        if let Some(index) = index {
            set(link, parameter, own_clock(water[index].time));
        }
    }
    for ([when, drum, x, y], bloom) in BLOOMS.into_iter().zip(blooms.into_iter().map(|index| water[index])) {
        let (spot, chapter) = (bloom.spot(moment.film, to_shares), &moment.script().units[moment.direction().unit]);
        set(link, when, own_clock(bloom.time));
        set(link, drum, bloom.drum().unwrap_or(chapter.drum.value));
        set(link, x, spot.x);
        set(link, y, spot.y);
    }
}

impl Told<'_> {
    fn drum(&self) -> Option<&'static str> {
        let argument = normalize(self.event.argument.as_deref()?);
        Some(&vocabulary("TAMBOR_RISO").find(argument.split(' ').next()?)?.key)
    }

    /// Where its piece was as it fell, or else somewhere near the middle. It is on the paper, and follows nothing.
    fn spot(&self, film: &Film, to_shares: Transform) -> Vec2 {
        let on_sheet = film.keep(("stain", self.beat, self.at.to_bits(), self.event.piece), || {
            let moment = Moment::new(film, self.beat, self.at);
            let is_placed = self.event.argument.as_deref().is_some_and(|it| self.drum() != Some(&normalize(it)));
            let piece = self.event.piece.filter(|_| is_placed).and_then(|it| camera::piece_on_screen(&moment, it));
            piece.map_or_else(
                || {
                    let offset = Dice::of(&format!("{} {:.3}", self.event.name, self.time), film.take).nudge(0.2);
                    moment.layout.page.sheet.at(0.5 + offset.x, 0.45 + offset.y)
                },
                Area::center,
            )
        });
        Area::around(*on_sheet, 0.0, 0.0).transformed(to_shares).center().clamp(Vec2::ZERO, Vec2::ONE)
    }
}
