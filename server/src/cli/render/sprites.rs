//! A range of seeds, as a sprite sheet with its atlas.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use retablo_base::Cancel;

use super::Job;
use crate::cli::targets::cannot_write;
use crate::cli::{Exit, Failure, counted, note, print_json};
use crate::disk::Draft;
use crate::sheet::{self, Layout};

pub fn write(job: &Job<'_>, seeds: RangeInclusive<u32>) -> Result<Exit, Failure> {
    let (options, image) = (job.options, &job.options.output);
    let atlas = image.with_extension("json");

    if !is_replaceable(&atlas) {
        return Err(cannot_write(&atlas, "it exists, and is not the atlas of a sheet"));
    }
    let layout = Layout { columns: options.columns, padding: options.padding.unwrap_or(Layout::default().padding) };
    let image_name = image.file_name().unwrap_or_default().to_string_lossy();
    let sheet = match sheet::make(&job.work, &job.run_options(), seeds.clone(), layout, &image_name, &Cancel::default())
    {
        Ok(sheet) => sheet,
        Err(error) => return job.stopped(error),
    };
    // Both are drafted first, so that a new picture is never left beside an old atlas.
    let draft = |path, bytes| Draft::holding(path, bytes).map_err(|error| cannot_write(path, error));
    for (draft, path) in [(draft(image, &sheet.png)?, image), (draft(&atlas, sheet.atlas.as_bytes())?, &atlas)] {
        draft.publish().map_err(|error| cannot_write(path, error))?;
    }
    if options.json {
        print_json(&sheet.atlas)?;
    }
    let (first, last, sprites) = (*seeds.start(), *seeds.end(), counted(seeds.count(), "sprite"));
    note(format_args!("Wrote seeds {first} to {last} ({sprites}) to {} and {}.", image.display(), atlas.display()));
    Ok(Exit::Fine)
}

/// The user did not name the atlas, so it must not cost them a file of their own.
fn is_replaceable(atlas: &Path) -> bool {
    let Ok(existing) = fs::metadata(atlas) else { return true };
    existing.is_file() && fs::read_to_string(atlas).is_ok_and(|text| text.is_empty() || sheet::is_atlas(&text))
}
