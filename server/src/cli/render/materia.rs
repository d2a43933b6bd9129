//! Works that go on for ever: a lámina, and an author's materia, whose last faults show only when a frame is drawn.

use std::sync::Arc;
use std::time::Duration;

use retablo_base::{Cancel, Diagnostic, Run, RunError, RunOptions, Work, limits};

use super::format::Format;
use super::{Job, frame, write_as};
use crate::cli::{Exit, Failure};

/// Gives every format the one run, so that what went wrong in it can be asked afterwards.
struct Started(Arc<dyn Run>);

impl Work for Started {
    fn run(self: Arc<Self>, _: &RunOptions, _: &Cancel) -> Result<Arc<dyn Run>, RunError> {
        Ok(self.0.clone())
    }
}

pub fn write(job: Job<'_>, format: Format) -> Result<Exit, Failure> {
    let options = job.options;
    if options.at.is_some_and(|at| at > limits::FILM_SECONDS) {
        return Err(Failure(format!("--at is at most {} seconds", limits::FILM_SECONDS)));
    }
    // It does not go round again, so its sample must reach as far as is asked.
    let sample = options.duration.into_iter().chain(options.at).reduce(f64::max).map(Duration::from_secs_f64);
    let run = match job.work.clone().run(&RunOptions { sample, ..job.run_options() }, &Cancel::default()) {
        Ok(run) => run,
        Err(error) => return job.stopped(error),
    };
    // A failure in this frame is told as the run's own, before anything is written.
    drop(run.frame(frame::request(&run.summary(), options), &Cancel::default()));
    let was_sound = run.diagnostics().is_empty();
    let job = Job { work: Arc::new(Started(run.clone())), ..job };
    let exit = write_as(&job, format)?;
    let late = if was_sound { run.diagnostics() } else { Vec::new() };
    job.report.to_stderr(&late);
    Ok(if late.iter().any(Diagnostic::is_error) { Exit::SourceErrors } else { exit })
}
