//! One picture, as a PNG.

use retablo_base::{Cancel, Diagnostic, FrameRequest, Summary};

use super::{Job, Options, without_hints};
use crate::cli::{Exit, Failure, json, note, print, terminal};
use crate::preview::moment;

pub fn write(job: &Job<'_>) -> Result<Exit, Failure> {
    let never = Cancel::default();
    let run = match job.work.clone().run(&job.run_options(), &never) {
        Ok(run) => run,
        Err(error) => return job.stopped(error),
    };
    let diagnostics = run.diagnostics();
    job.report.to_stderr(&without_hints(&diagnostics));
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Ok(Exit::SourceErrors);
    }
    let picture = run.frame(request(&run.summary(), job.options), &never).expect("nothing holds the flag");
    job.write(&retablo_canvas::encode_png(&picture))?;
    if job.options.json {
        print(format_args!("{}\n", terminal::printable_json(json::summary(job.source, &*run))))?;
    }
    Ok(Exit::Fine)
}

fn request(summary: &Summary, options: &Options) -> FrameRequest {
    let timing = match summary {
        Summary::Still(still) => return FrameRequest { at: 0.0, size: still.size },
        Summary::Timed(timing) => timing,
    };
    let at = moment(timing, options.at);
    if options.at.is_some_and(|asked| asked > timing.length + 0.001) {
        note(format_args!("note: it plays for {:.2} s, so this is the frame at {at:.2} s", timing.length));
    }
    FrameRequest { at, size: options.size.unwrap_or(timing.size) }
}
