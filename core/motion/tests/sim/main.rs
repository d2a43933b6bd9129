//! The simulator, from source text to skeletons.

mod accounts;
mod actions;
mod animals;
mod cures;
mod gaits;
mod invariants;
mod playing;

use std::sync::Arc;

use retablo_base::testing::Project;
use retablo_base::{
    Cancel, Cancelled, CueKind, Db, Diagnostic, File, FrameRequest, Language, Picture, Previewer, Run, RunError,
    RunOptions, Size, Source, Summary, Timing, Work,
};
use retablo_motion::Motion;
use retablo_motion::program::Program;
use retablo_motion::sim::{Character, Simulation, simulate};

#[test]
fn conformance() {
    retablo_conformance::run("motion-runs", &Motion, Some(&Undrawn));
}

/// Panics if the source has an error.
fn program(source: &str) -> Arc<Program> {
    let mut project = Project::default();
    let file = project.write("main.motion", source);
    let diagnostics = project.ask(|db| Motion.diagnostics(db, file));
    assert!(!diagnostics.iter().any(Diagnostic::is_error), "{source}\n{diagnostics:#?}");
    project.ask(|db| retablo_motion::program(db, file))
}

fn play(source: &str) -> Simulation {
    simulate(&program(source), &Cancel::default()).unwrap()
}

/// The first character.
fn at(run: &Simulation, time: f64) -> Character {
    run.at(time).characters.swap_remove(0)
}

fn at_the_end(source: &str) -> Character {
    at(&play(source), f64::INFINITY)
}

#[track_caller]
fn assert_near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

/// Runs programs and draws nothing.
struct Undrawn;
struct Unplayed(Arc<Program>, Arc<Source>);
struct Played(Simulation, Vec<Diagnostic>);

impl Previewer for Undrawn {
    fn work(&self, db: &dyn Db, file: File) -> Option<Arc<dyn Work>> {
        Some(Arc::new(Unplayed(retablo_motion::program(db, file), file.source(db).clone().ok()?)))
    }
}

impl Work for Unplayed {
    fn run(self: Arc<Self>, _: &RunOptions, cancel: &Cancel) -> Result<Arc<dyn Run>, RunError> {
        let run = simulate(&self.0, cancel)?;
        let findings = run.findings(&self.0, &self.1, cancel)?;
        Ok(Arc::new(Played(run, findings)))
    }
}

impl Run for Played {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.1.clone()
    }

    fn summary(&self) -> Summary {
        let (duration, length, size) = (self.0.duration(), self.0.length(), Size { width: 1, height: 1 });
        Summary::Timed(Timing { size, duration, length, poster: 0.0, cue_kind: CueKind::Line, cues: Vec::new() })
    }

    fn frame(&self, _: FrameRequest, _: &Cancel) -> Result<Picture, Cancelled> {
        Err(Cancelled)
    }
}
