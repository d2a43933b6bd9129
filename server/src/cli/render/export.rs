//! What the outputs that take time have in common: their length, their progress and being interrupted.

use retablo_base::{Locale, Run, Summary, Timing};

use super::{Exit, Failure, Job};
use crate::cli::{note, progress, targets};
use crate::film::{Error, Watch};

impl Job<'_> {
    /// Runs the work for `write`, which answers with what it wrote.
    pub(super) fn export(
        &self,
        write: impl FnOnce(&dyn Run, &Timing, Watch<'_>) -> Result<String, Error>,
    ) -> Result<Exit, Failure> {
        let run = match self.play() {
            Ok(run) => run,
            Err(stopped) => return stopped,
        };
        let Summary::Timed(timing) = run.summary() else { return Err(self.is_still()) };
        match progress::watching(Locale::English, |watch| write(&*run, &timing, watch)) {
            Ok(what) => note(format_args!("Wrote {what}.")),
            Err(error) => return self.unwritten(error),
        }
        self.account_for_materias(&*run);
        self.print_summary(&*run)
    }

    pub(super) fn unwritten(&self, error: Error) -> Result<Exit, Failure> {
        match error {
            Error::Cancelled => {
                note("Interrupted; nothing was written.");
                Ok(Exit::Interrupted)
            }
            Error::Failed(reason) => Err(targets::cannot_write(&self.options.output, reason)),
        }
    }

    /// How much to export. `sample` is the default for a work that never ends.
    pub(super) fn seconds(&self, timing: &Timing, sample: f64) -> Result<f64, Error> {
        let length = timing.length;
        let is_longer = |asked: f64| asked > length + 0.001;
        match (self.options.duration, timing.duration) {
            (None, Some(_)) => Ok(length),
            (None, None) => {
                note(format_args!("note: it never ends, so this is its first {sample} s; --duration sets how long"));
                Ok(sample)
            }
            (Some(asked), None) if is_longer(asked) => {
                Err(Error::Failed(format!("it can be played for {length} s at most, and --duration asks for {asked}")))
            }
            (Some(asked), _) => {
                if is_longer(asked) {
                    note(format_args!("note: it plays for {length:.2} s, and then its last frame is held"));
                }
                Ok(asked)
            }
        }
    }
}
