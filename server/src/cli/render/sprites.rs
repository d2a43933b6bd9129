//! A range of seeds, as a sprite sheet with its atlas.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use retablo_base::Cancel;

use super::Job;
use crate::cli::{Exit, Failure, counted, note, print, targets, terminal};
use crate::sheet::{self, Layout};

pub fn write(job: &Job<'_>, seeds: RangeInclusive<u32>) -> Result<Exit, Failure> {
    let (options, image) = (job.options, &job.options.output);
    let atlas = image.with_extension("json");
    let atlas_name = atlas.display().to_string();
    if !is_replaceable(&atlas) {
        return Err(Failure(format!("cannot write {atlas_name}: it exists, and is not the atlas of a sheet")));
    }
    let layout = Layout { columns: options.columns, padding: options.padding.unwrap_or(Layout::default().padding) };
    let image_name = image.file_name().unwrap_or_default().to_string_lossy();
    let sheet = match sheet::make(&job.work, &job.run_options(), seeds.clone(), layout, &image_name, &Cancel::default())
    {
        Ok(sheet) => sheet,
        Err(error) => return job.stopped(error),
    };
    job.write(&sheet.png)?;
    targets::write(&atlas, &atlas_name, sheet.atlas.as_bytes())?;
    if options.json {
        let lines: Vec<String> = sheet.atlas.lines().map(terminal::printable_json).collect();
        print(format_args!("{}\n", lines.join("\n")))?;
    }
    let (first, last, sprites) = (*seeds.start(), *seeds.end(), counted(seeds.count(), "sprite"));
    note(format_args!("Wrote seeds {first} to {last} ({sprites}) to {} and {atlas_name}.", image.display()));
    Ok(Exit::Fine)
}

/// The user did not name the atlas, so it must not cost them a file of their own.
fn is_replaceable(atlas: &Path) -> bool {
    let Ok(existing) = fs::metadata(atlas) else { return true };
    existing.is_file() && fs::read_to_string(atlas).is_ok_and(|text| text.is_empty() || sheet::is_atlas(&text))
}
