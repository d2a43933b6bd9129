//! A program that is ready to play: whole or one function of it, on its own body or another.

use std::sync::{Arc, OnceLock};

use retablo_base::{Cancel, Db, File, Previewer, Repertoire, Run, RunError, RunOptions, Source, Work};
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
        Ok(Arc::new(performance.with_warnings(misfits)))
    }

    fn repertoire(&self) -> Option<Repertoire> {
        Some(self.repertoire.get_or_init(|| excerpt::repertoire(&self.program, &self.source)).clone())
    }
}
