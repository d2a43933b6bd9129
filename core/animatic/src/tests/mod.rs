//! Whole pliegos, from their text to their layouts and frames.

mod acting;
mod camera;
mod charts;
mod fingerprints;
mod frames;
mod layouts;
mod lettering;
mod listening;
mod material;
mod materias;
mod media;
mod montage;
mod movement;
mod playing;
mod posters;
mod scenery;
mod underlays;

use std::fmt::Display;
use std::sync::Arc;

use retablo_base::testing::Project;
use retablo_base::{Cancel, FrameRequest, Locale, Picture, Run, Size, Summary, Timing};
use retablo_mesa::spec::vocabulary;
use retablo_mesa::timeline::{Timeline, timeline};

use crate::film::Film;
use crate::geometry::Area;

const SEVEN_MINUTES: &str = include_str!("../../../../fixtures/mesa/siete-minutos.mesa");
const BREAD: &str = include_str!("../../../../fixtures/mesa/pan.mesa");

const SMALL: Size = Size { width: 160, height: 90 };

fn compile(text: &str) -> Arc<Timeline> {
    let mut project = Project::default();
    let file = project.write("prueba.mesa", text);
    project.ask(|db| timeline(db, file))
}

fn film(text: &str) -> Film {
    Film::new(compile(text), 1, Locale::Spanish)
}

/// A pliego of one beat, with a cast of two.
fn one_beat(format: &str, lines: &str) -> String {
    format!(
        "formato {format}\nREPARTO ANA: rosa\nREPARTO BLAS: verde\n\n== UNO ===\n\n* prueba · nervioso\ndi: Mira esto.\n{lines}\n"
    )
}

fn timing(film: &dyn Run) -> Timing {
    let Summary::Timed(timing) = film.summary() else { panic!("a film is timed") };
    timing
}

fn frame(film: &dyn Run, at: f64, size: Size) -> Picture {
    film.frame(FrameRequest { at, size }, &Cancel::default()).unwrap()
}

/// The spellings of a closed vocabulary.
fn words(name: &str) -> impl Iterator<Item = &'static str> {
    vocabulary(name).spellings()
}

fn holds(outer: Area, inner: Area) -> bool {
    outer.union(inner).size().abs_diff_eq(outer.size(), 0.5)
}

fn assert_all_differ<T: PartialEq>(seen: impl IntoIterator<Item = (impl Display, T)>) {
    let seen: Vec<_> = seen.into_iter().collect();
    for (index, (name, one)) in seen.iter().enumerate() {
        seen[..index].iter().for_each(|(earlier, other)| assert!(one != other, "`{name}` looks like `{earlier}`"));
    }
}
