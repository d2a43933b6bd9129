//! A program that is ready to play: whole or one function of it, on its own body or another.

use std::sync::{Arc, OnceLock};

use retablo_base::{
    Account, Cancel, Cancelled, Capture, Db, Diagnostic, File, FrameRequest, Lens, Picture, Previewer, Repertoire, Run,
    RunError, RunOptions, Source, Summary, TextRange, TextSize, View, Work,
};
use retablo_motion::excerpt::{self, Staged};
use retablo_motion::program::Program;

use crate::performance::Performance;

pub struct Stage;

impl Previewer for Stage {
    fn work(&self, db: &dyn Db, file: File) -> Option<Arc<dyn Work>> {
        let source = file.source(db).as_ref().ok()?.clone();
        let program = retablo_motion::program(db, file).clone();
        if program.actors.is_empty() {
            return None;
        }
        Some(Arc::new(Script { program, source, repertoire: OnceLock::new() }))
    }
}

struct Script {
    program: Arc<Program>,
    source: Arc<Source>,
    repertoire: OnceLock<Repertoire>,
}

impl Work for Script {
    fn run(self: Arc<Self>, options: &RunOptions, cancel: &Cancel) -> Result<Arc<dyn Run>, RunError> {
        let Staged { program, misfits } =
            excerpt::stage(&self.program, &self.source, options).map_err(RunError::Usage)?;
        let performance = Performance::new(&program, self.source.clone(), options.sample, cancel)?;
        Ok(if misfits.is_empty() { Arc::new(performance) } else { Arc::new(Understudy { performance, misfits }) })
    }

    fn repertoire(&self) -> Option<Repertoire> {
        Some(self.repertoire.get_or_init(|| excerpt::repertoire(&self.program, &self.source)).clone())
    }
}

/// A performance on a body that some of the lines do not fit.
struct Understudy {
    performance: Performance,
    misfits: Vec<Diagnostic>,
}

impl Run for Understudy {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut found = [self.misfits.clone(), self.performance.diagnostics()].concat();
        found.sort_by_key(|diagnostic| diagnostic.range.start());
        found
    }

    fn summary(&self) -> Summary {
        self.performance.summary()
    }

    fn frame(&self, request: FrameRequest, cancel: &Cancel) -> Result<Picture, Cancelled> {
        self.performance.frame(request, cancel)
    }

    fn frame_through(&self, lens: Lens, request: FrameRequest, cancel: &Cancel) -> Result<Picture, Cancelled> {
        self.performance.frame_through(lens, request, cancel)
    }

    fn view_at(&self, at: f64) -> Option<View> {
        self.performance.view_at(at)
    }

    fn source_at(&self, lens: Lens, request: FrameRequest, point: [f32; 2]) -> Option<TextRange> {
        self.performance.source_at(lens, request, point)
    }

    fn account(&self, cursor: TextSize) -> Option<Account> {
        self.performance.account(cursor)
    }

    fn captures(&self, fps: f64, frames: usize) -> Vec<Capture> {
        self.performance.captures(fps, frames)
    }
}
