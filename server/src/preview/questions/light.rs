//! Which pixels the statement at the cursor painted.

use std::path::{Path, PathBuf};

use retablo_base::{Footprint, Inspection, Picture, Reach, Summary};
use serde::{Deserialize, Serialize};

use super::image::Image;
use super::places::{Cursor, Place};
use super::subject::{Inspected, fresh};
use super::{Answer, Subject};

#[derive(Deserialize)]
pub struct Request {
    cursor: Cursor,
}

#[derive(Serialize)]
pub struct Lit {
    place: Place,
    /// Clear where the paint shows, opaque where there is none, and between where it was covered.
    veil: Image,
    shows: usize,
    covered: usize,
}

/// `None` if nothing there paints.
pub fn answer(subject: &Subject<'_>, Request { cursor }: &Request) -> Answer<Option<Lit>> {
    let outcome = subject.play()?;
    let Summary::Still(still) = fresh(&outcome)?.summary.clone() else { return Ok(None) };
    let Inspected { inspection, places, cancel } = subject.inspect(&outcome)?;
    let path = cursor.path.as_deref().and_then(|path| file_of(&*inspection, path));
    if path.is_none() && cursor.path.is_some() {
        return Ok(None);
    }
    let Some([offset, line_start]) = places.offsets(path.as_deref(), cursor.position) else { return Ok(None) };
    let mut footprint = inspection.footprint(path.as_deref(), offset, &cancel)?;
    // In a comment after a statement, the author means that statement and not the block around it.
    if footprint.as_ref().is_some_and(|found| found.place.range.start() < line_start) && offset > line_start {
        footprint = inspection.footprint(path.as_deref(), line_start, &cancel)?;
    }
    let Some(Footprint { place, pixels }) = footprint else { return Ok(None) };
    let count = |wanted| pixels.iter().filter(|&&reach| reach == wanted).count();
    let rgba = pixels.iter().flat_map(|&reach| [0, 0, 0, opacity(reach)]).collect();
    Ok(places.describe(&place).map(|place| Lit {
        place,
        veil: Image::exact(&Picture { size: still.size, rgba }),
        shows: count(Reach::Shows),
        covered: count(Reach::Covered),
    }))
}

/// One of the files that ran. A path that the pane names is never read for itself.
fn file_of(inspection: &dyn Inspection, named: &Path) -> Option<PathBuf> {
    let is_named = |path: &PathBuf| path == named || (cfg!(windows) && path.as_os_str().eq_ignore_ascii_case(named));
    inspection.spending().into_iter().filter_map(|(place, _)| place.path).find(is_named)
}

fn opacity(reach: Reach) -> u8 {
    match reach {
        Reach::Untouched => 255,
        Reach::Covered => 160,
        Reach::Shows => 0,
    }
}
