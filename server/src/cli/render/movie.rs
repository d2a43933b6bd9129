//! A move or a film in motion: a GIF, an MP4 or numbered frames.

use std::io::BufWriter;
use std::ops::Range;

use retablo_base::{Locale, Run, Timing};

use super::{Exit, Failure, Job};
use crate::cli::{counted, note};
use crate::disk::Draft;
use crate::film::mp4::Ffmpeg;
use crate::film::{self, Reel};

pub fn gif(job: &Job<'_>) -> Result<Exit, Failure> {
    job.export(|run, timing, watch| {
        let sample = sample(job, run, timing, film::gif::FPS);
        let is_endless = job.options.duration.or(timing.duration).is_none();
        let round = if is_endless { film::gif::round::find(&sample, timing, watch)? } else { None };
        let (start, reel) = match round {
            Some(Range { start, end }) => {
                note("note: it never ends, so this is a stretch of it that loops; --duration exports from the start");
                (start, Reel { seconds: end - start, ..sample })
            }
            None => (0.0, reel(job, run, timing, film::gif::FPS)?),
        };
        let mut draft = Draft::of(&job.options.output)?;
        film::gif::write_from(start, &reel, BufWriter::new(draft.file()), watch)?;
        draft.publish()?;
        Ok(format!("{} to {}", described(&reel), job.options.output.display()))
    })
}

pub fn mp4(job: &Job<'_>) -> Result<Exit, Failure> {
    let ffmpeg = match Ffmpeg::find(Locale::English, "a .gif") {
        Ok(ffmpeg) => ffmpeg,
        Err(error) => return job.unwritten(error),
    };
    job.export(|run, timing, watch| {
        let asked = reel(job, run, timing, film::FPS)?;
        film::mp4::write(&ffmpeg, &asked, &job.options.output, watch)?;
        let filmed = Reel { size: film::mp4::even(asked.size), ..asked };
        if filmed.size != asked.size {
            note("note: the sides of an MP4 are even, so the size was rounded up");
        }
        Ok(format!("{} to {}", described(&filmed), job.options.output.display()))
    })
}

pub fn frames(job: &Job<'_>) -> Result<Exit, Failure> {
    let (folder, stem) = (&job.options.output, job.options.file.file_stem().unwrap_or_default().to_string_lossy());
    job.export(|run, timing, watch| {
        let reel = reel(job, run, timing, film::FPS)?;
        film::frames::write(&reel, folder, &stem, watch)?;
        let first = folder.join(film::frames::name(&stem, 0, reel.frames()));
        Ok(format!("{} as {}, from {}", described(&reel), counted(reel.frames(), "frame"), first.display()))
    })
}

fn reel<'a>(job: &Job<'_>, run: &'a dyn Run, timing: &Timing, fps: f64) -> Result<Reel<'a>, film::Error> {
    Ok(Reel { seconds: job.seconds(timing, timing.length)?, ..sample(job, run, timing, fps) })
}

/// All that was played, whatever `--duration` says.
fn sample<'a>(job: &Job<'_>, run: &'a dyn Run, timing: &Timing, fps: f64) -> Reel<'a> {
    let (size, fps) = (job.options.size.unwrap_or(timing.size), job.options.fps.unwrap_or(fps));
    Reel { run, lens: job.lens(run), size, fps, seconds: timing.length }
}

fn described(reel: &Reel<'_>) -> String {
    format!("{:.2} s at {}x{} and {} fps", reel.seconds, reel.size.width, reel.size.height, reel.fps)
}
