//! A program that is ready to play.

use std::sync::Arc;

use retablo_base::{Cancel, Db, File, Previewer, Run, RunError, RunOptions, Source, Work};
use retablo_motion::program::Program;

use crate::performance::Performance;

pub struct Stage;

impl Previewer for Stage {
    fn work(&self, db: &dyn Db, file: File) -> Option<Arc<dyn Work>> {
        let source = file.source(db).as_ref().ok()?.clone();
        let program = retablo_motion::program(db, file).clone();
        if program.actors.is_empty() { None } else { Some(Arc::new(Script { program, source })) }
    }
}

struct Script {
    program: Arc<Program>,
    source: Arc<Source>,
}

impl Work for Script {
    fn run(self: Arc<Self>, options: &RunOptions, cancel: &Cancel) -> Result<Arc<dyn Run>, RunError> {
        if let Some((name, _)) = options.inputs.first() {
            return Err(RunError::Usage(format!("a .motion program takes no inputs, so `{name}` cannot be set")));
        }
        Ok(Arc::new(Performance::new(&self.program, self.source.clone(), options.sample, cancel)?))
    }
}
