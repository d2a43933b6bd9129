//! Simulating and drawing `.motion`, each against the time that it plays for. Reading the text is not timed.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use cpu_time::ThreadTime;
use retablo_base::testing::Project;
use retablo_base::{Cancel, FrameRequest, Lens, Run, Size, Source, View};
use retablo_motion::program::Program;
use retablo_motion::sim;
use retablo_stage::Performance;

use crate::Result;
use crate::measure::{Comparison, Target, compare};

const BODIES: [(&str, &str); 3] = [
    ("sim walk", "walk\n"),
    ("sim trot", "on a dog\ntrot\n"),
    ("sim routine", include_str!("../../fixtures/motion/floor-routine.motion")),
];
const FETCH: &str = include_str!("../programs/fetch.motion");
/// Each with whether a viewer is orbiting it.
const SCENES: [(&str, &str, bool); 4] = [
    ("draw wide", FETCH, false),
    ("draw orbit", FETCH, true),
    ("draw follow", include_str!("../programs/meadow.motion"), false),
    ("draw close", include_str!("../programs/quarrel.motion"), false),
];
const FRAME_RATE: f64 = 24.0;
const SIZE: Size = Size { width: 1280, height: 720 };
const ROUNDS: usize = 5;

pub fn run() -> Result<Vec<Comparison>> {
    BODIES.into_iter().map(simulate).chain(SCENES.into_iter().map(draw)).collect()
}

fn simulate((name, text): (&'static str, &str)) -> Result<Comparison> {
    let ((program, _), cancel) = (read(text)?, Cancel::default());
    let play = || sim::simulate(&program, &cancel).map_err(|_| "the run was cancelled");
    let length = play()?.length();
    let work = || {
        let start = ThreadTime::now();
        let simulation = play()?;
        frames(length).for_each(|at| drop(black_box(simulation.at(at))));
        Ok(start.elapsed())
    };
    compare(name, Target::AtLeast(500.0), ROUNDS, || Ok(Duration::from_secs_f64(length)), work)
}

fn draw((name, text, orbits): (&'static str, &str, bool)) -> Result<Comparison> {
    let ((program, source), cancel) = (read(text)?, Cancel::default());
    let perform = || Performance::new(&program, source.clone(), None, &cancel).map_err(|_| "the run was cancelled");
    let length = perform()?.simulation().length();
    let work = || {
        // A new one each round, so that planning the camera is paid for.
        let performance = perform()?;
        let start = ThreadTime::now();
        for at in frames(length) {
            let own = orbits.then(|| performance.view_at(at)).flatten();
            let view = own.map(|own| View { around: own.around + (360.0 * at / length) as f32, ..own });
            let picture =
                performance.frame_through(Lens { view, ..Lens::default() }, FrameRequest { at, size: SIZE }, &cancel);
            black_box(picture.map_err(|_| "the frame was cancelled")?);
        }
        Ok(start.elapsed())
    };
    compare(name, Target::AtLeast(5.0), ROUNDS, || Ok(Duration::from_secs_f64(length)), work)
}

fn frames(length: f64) -> impl Iterator<Item = f64> {
    (0..(length * FRAME_RATE).ceil() as u32).map(|frame| f64::from(frame) / FRAME_RATE)
}

fn read(text: &str) -> Result<(Arc<Program>, Arc<Source>)> {
    let mut project = Project::default();
    let file = project.write("main.motion", text);
    let (program, source) = project.ask(|db| (retablo_motion::program(db, file).clone(), file.source(db).clone()));
    Ok((program, source.map_err(|_| "the program could not be read")?))
}
