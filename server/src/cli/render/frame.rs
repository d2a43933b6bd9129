//! One picture, as a PNG.

use retablo_base::{Cancel, FrameRequest, Summary};

use super::{Job, Options};
use crate::cli::{Exit, Failure, note};
use crate::preview::moment;

pub fn write(job: &Job<'_>) -> Result<Exit, Failure> {
    let run = match job.play() {
        Ok(run) => run,
        Err(stopped) => return stopped,
    };
    let picture = run.frame_through(job.lens(&*run), request(&run.summary(), job.options), &Cancel::default());
    job.write(&retablo_canvas::encode_png(&picture.expect("nothing holds the flag")))?;
    job.account_for_materias(&*run);
    job.print_summary(&*run)
}

pub fn request(summary: &Summary, options: &Options) -> FrameRequest {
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
