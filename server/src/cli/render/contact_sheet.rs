//! Evenly spaced moments on one page.

use retablo_analysis::FormatId;

use super::{Exit, Failure, Job};
use crate::cli::counted;
use crate::disk::Draft;
use crate::film::{self, Reel, contact_sheet};

/// Of an endless move. Spread over more, the pictures would fall anywhere in its cycle.
const ENDLESS_SECONDS: f64 = 2.0;

pub fn write(job: &Job<'_>, count: u32) -> Result<Exit, Failure> {
    let options = job.options;
    job.export(|run, timing, watch| {
        let size = options.size.unwrap_or_else(|| contact_sheet::cell_size(timing));
        let is_lamina = job.target.document.format() == Some(FormatId::Lamina);
        let seconds = job.seconds(timing, if is_lamina { timing.length } else { ENDLESS_SECONDS })?;
        let reel = Reel { run, lens: job.lens(run), size, fps: film::FPS, seconds };
        let sheet = contact_sheet::draw(&reel, count, options.columns, watch)?;
        Draft::holding(&options.output, &retablo_canvas::encode_png(&sheet))?.publish()?;
        Ok(format!("{} of {:.2} s to {}", counted(count as usize, "moment"), reel.seconds, options.output.display()))
    })
}
