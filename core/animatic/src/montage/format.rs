//! `FORMATO`, `> formato` and the bands' events: which part of the film's sheet the picture has.
//!
//! A beat is composed for the format that it ends in. While the window has another shape, the sheet
//! is fitted in it and the set goes on around it, so that the bands close on scenery and not on words.

use glam::{FloatExt, vec2};
use retablo_mesa::ir::{Authority, Beat, Script, Word};
use retablo_mesa::spec::vocabulary;
use retablo_mesa::text::normalize;
use retablo_mesa::timeline::Span;

use super::orders::Orders;
use crate::easing::{ease, phase};
use crate::film::Film;
use crate::geometry::Area;
use crate::moment::Moment;
use crate::page;

/// How long the change takes when a beat opens in another format than the last closed in.
const CHANGE_SECONDS: f64 = 0.8;

/// The paper around the viewer, the cabinet around the tube, and the least of a band of paper.
const VIEWER_MARGIN: f32 = 18.0;
const CABINET: f32 = 40.0;
const LEAST_PAPER: f32 = 26.0;

/// A band that is to be torn comes in this far if it was not there, in this share of the event.
const TEARABLE: f32 = 70.0;
const ARRIVAL: f32 = 0.35;

/// The share of the frame's height by which the bands rise or fall each time.
const SLIDE: f32 = 0.15;

/// As `BANDA_CUADRO` names them, clockwise from the top.
const SIDES: [&str; 4] = ["arriba", "derecha", "abajo", "izquierda"];

/// What covers the part of the frame that the picture does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dress {
    Ink,
    Paper,
    Television,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format {
    pub ratio: Word,
    dress: Dress,
}

impl Format {
    /// That in force when a beat ends.
    pub fn closing(script: &Script, beat: usize) -> Self {
        asked_in(&script.beats[beat]).last().unwrap_or_else(|| Self::opening(script, beat))
    }

    /// A clip's own `FORMATO`, else the scene's last `> formato`, else the line in force.
    fn opening(script: &Script, index: usize) -> Self {
        let beat = &script.beats[index];
        let is_its_own = beat.look.setting("formato").is_some_and(|line| line.authority == Authority::Hand);
        let earlier = &script.beats[script.scenes[beat.scene].beats.start.min(index)..index];
        let asked = earlier.iter().rev().find_map(|beat| asked_in(beat).last());
        asked.filter(|_| !is_its_own).unwrap_or_else(|| Self::declared(script, beat))
    }

    fn declared(script: &Script, beat: &Beat) -> Self {
        Self::read(&beat.look.words("formato").join(" ")).unwrap_or(Self { ratio: script.format, dress: Dress::Ink })
    }

    /// From normalized words that start with a ratio.
    fn read(words: &str) -> Option<Self> {
        let figures = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
        let written = figures(words.split(char::is_alphabetic).next()?);
        let ratio = vocabulary("FORMATO").words.iter().find(|ratio| figures(&ratio.key) == written)?;
        let dress = match () {
            () if words.contains("de television") => Dress::Television,
            () if words.contains("bandas de papel") => Dress::Paper,
            () => Dress::Ink,
        };
        Some(Self { ratio: &ratio.key, dress })
    }

    fn window(self, room: Area) -> Area {
        let margin = match self.dress {
            Dress::Ink => 0.0,
            Dress::Paper => LEAST_PAPER,
            Dress::Television => CABINET,
        };
        let sheet = page::sheet(self.ratio);
        let fitted = sheet.transformed(room.framing(sheet));
        let fills_the_room = (room.size() - fitted.size()).max_element() < 2.0 * LEAST_PAPER + 16.0;
        match self.dress {
            Dress::Ink if fills_the_room => room,
            Dress::Paper if !fills_the_room => fitted,
            _ => sheet.transformed(room.grown(-margin, -margin).framing(sheet)),
        }
    }

    /// Bands of paper and a cabinet are there to be seen, so the viewer opens wide for them.
    fn viewer(self, room: Area) -> Area {
        if self.dress == Dress::Ink { self.window(room) } else { room }
    }
}

fn asked_in(beat: &Beat) -> impl Iterator<Item = Format> {
    let changes = beat.events().filter(|event| event.name == "formato");
    changes.filter_map(|event| Format::read(&normalize(event.argument.as_deref()?)))
}

/// All that the format of a beat takes from the rest of the film.
#[derive(Clone, Copy, Hash)]
pub struct Heritage {
    has_viewer: bool,
    before: Format,
    opening: Format,
}

struct ChangesFormat(bool);

impl Heritage {
    pub fn of(film: &Film, beat: usize) -> Self {
        let script = &*film.timeline.script;
        let changes = film.index(|| {
            let formats = |beat| [Format::declared(script, beat)].into_iter().chain(asked_in(beat));
            let mut ratios = script.beats.iter().flat_map(formats).map(|format| format.ratio);
            ChangesFormat(ratios.next().is_some_and(|first| ratios.any(|ratio| ratio != first)))
        });
        *film.keep(("format", beat), || {
            let opening = Format::opening(script, beat);
            let before = beat.checked_sub(1).map_or(opening, |before| Format::closing(script, before));
            Self { has_viewer: changes.0, before, opening }
        })
    }
}

/// The edges of the picture at one instant.
pub struct Gate {
    /// What the bands leave clear.
    pub window: Area,
    /// The same once they have stopped.
    pub settled: Area,
    /// The opening in the paper, in a film that changes format.
    pub viewer: Option<Area>,
    pub dress: Dress,
    /// How far each band is torn, clockwise from the top.
    pub tears: [f32; 4],
}

impl Gate {
    pub fn new(moment: &Moment, orders: &Orders, whole: Area) -> Self {
        let now = Self::under(moment, orders, whole);
        Self { settled: Self::under(moment, &orders.settled(), whole).window, ..now }
    }

    pub fn is_still(&self) -> bool {
        self.window == self.settled
    }

    fn under(moment: &Moment, orders: &Orders, whole: Area) -> Self {
        let Heritage { has_viewer, before, opening } = Heritage::of(moment.film, moment.index);
        let room = if has_viewer { whole.grown(-VIEWER_MARGIN, -VIEWER_MARGIN) } else { whole };
        let asked = orders.begun().filter(|(order, _)| order.name == "formato" && order.beat == moment.index);
        let asked = asked.filter_map(|(order, progress)| Some((Format::read(&order.argument)?, progress)));
        let arrival = orders.progress(Span { start: 0.0, end: CHANGE_SECONDS.min(moment.beat.span.length()) });
        let (mut window, mut viewer, mut dress) = (before.window(room), before.viewer(room), before.dress);
        for (format, progress) in [(opening, arrival)].into_iter().filter(|_| opening != before).chain(asked) {
            // The bands run ahead of the viewer's paper when it closes, and linger when it opens.
            let paces = [ease(progress), ease(if has_viewer { progress * 1.7 } else { progress })];
            let [slow, fast] = paces.map(|pace| window.lerp(format.window(room), pace));
            let [slow_viewer, fast_viewer] = paces.map(|pace| viewer.lerp(format.viewer(room), pace));
            (window, viewer) = (slow.intersection(fast), slow_viewer.union(fast_viewer));
            dress = if format.dress == Dress::Ink && progress < 1.0 { dress } else { format.dress };
        }
        let slid = orders.level(0.0, |order, slid| match order.name {
            "las bandas bajan" => Some((slid + 1.0).min(3.0)),
            "las bandas suben" => Some((slid - 1.0).max(-3.0)),
            _ => None,
        });
        if slid != 0.0 {
            window = window.moved(vec2(0.0, slid * SLIDE * whole.height)).intersection(room);
            viewer = viewer.union(window);
        }
        let mut tears = [0.0_f32; 4];
        for (order, progress) in orders.begun().filter(|(order, _)| order.name == "se rasga la banda") {
            let widest = if window.x - room.x > window.y - room.y { 3 } else { 0 };
            let side = SIDES.iter().position(|side| order.argument.contains(side)).unwrap_or(widest);
            let arrived = ease(progress / ARRIVAL);
            (window, viewer) = (banded(window, room, side, arrived), viewer.lerp(room, arrived));
            tears[side] = tears[side].max(phase(progress, ARRIVAL, 1.0));
        }
        Self { window, settled: window, viewer: has_viewer.then_some(viewer), dress, tears }
    }
}

/// With room on one side for a band that is worth tearing.
fn banded(window: Area, room: Area, side: usize, progress: f32) -> Area {
    let (clear, [mut from, mut to]) =
        (window.intersection(room.grown(-TEARABLE, -TEARABLE)), [0.0, 1.0].map(|at| window.at(at, at)));
    match side {
        0 => from.y = from.y.lerp(clear.y, progress),
        1 => to.x = to.x.lerp(clear.right(), progress),
        2 => to.y = to.y.lerp(clear.bottom(), progress),
        _ => from.x = from.x.lerp(clear.x, progress),
    }
    Area::enclosing(&[from, to])
}
