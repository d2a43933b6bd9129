//! Each character's movement, as a BVH file.

use super::{Exit, Failure, Job};
use crate::cli::counted;
use crate::disk::Draft;
use crate::film::{self, Error};
use crate::preview::skeleton_path;

/// Frames times characters. They are all held in memory.
const MOST_POSES: usize = 250_000;

pub fn write(job: &Job<'_>) -> Result<Exit, Failure> {
    let (output, fps) = (&job.options.output, job.options.fps.unwrap_or(film::FPS));
    job.export(|run, timing, watch| {
        // One more than a film has, so that it ends on the last pose.
        let frames = (job.seconds(timing, timing.length)? * fps - 1e-6).ceil() as usize + 1;
        let cast = run.captures(fps, 1).len();
        if frames * cast > MOST_POSES {
            let cast = counted(cast, "character");
            return Err(Error::Failed(format!("{frames} frames of {cast} are over the limit of {MOST_POSES} poses")));
        }
        let (mut drafts, mut names) = (Vec::new(), Vec::new());
        for capture in run.captures(fps, frames) {
            let path = skeleton_path(output, &capture.character);
            let draft = Draft::holding(&path, capture.bvh.as_bytes());
            let whose = if path == *output { String::new() } else { format!("{}: ", path.display()) };
            drafts.push(draft.map_err(|error| Error::Failed(format!("{whose}{error}")))?);
            names.push(path.display().to_string());
        }
        watch.cancel.check()?;
        drafts.into_iter().try_for_each(Draft::publish)?;
        Ok(format!("{} at {fps} fps, in metres, to {}", counted(frames, "frame"), names.join(", ")))
    })
}
