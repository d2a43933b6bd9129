//! More cells of a page of seeds. The pane asks again until it has them all.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::image::Image;
use super::{Answer, Subject};
use crate::live;

/// The longest that a turn of the page, or a new input, waits behind a slow seed.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Deserialize)]
pub struct Request {
    first: u32,
    /// The edition of which the pane `has` these seeds.
    known: Option<u64>,
    #[serde(default)]
    has: Vec<u32>,
}

#[derive(Serialize)]
pub struct Sheet {
    edition: u64,
    cells: Vec<Cell>,
    done: bool,
}

#[derive(Serialize)]
struct Cell {
    seed: u32,
    image: Option<Image>,
    fuel: Option<u64>,
    trapped: bool,
    /// Why there is no image.
    note: Option<String>,
}

/// `None` while the text does not compile.
pub fn answer(subject: &Subject<'_>, request: &Request) -> Answer<Option<Sheet>> {
    let Some(survey) = subject.player.survey(&subject.studio.workspace, &subject.options, request.first) else {
        return Ok(None);
    };
    let has = if request.known == Some(survey.edition) { &request.has[..] } else { &[] };
    let cells = survey.wait(has.len(), PATIENCE)?;
    let wanted = (survey.first_seed..=u32::MAX).zip(&cells).filter(|(seed, _)| !has.contains(seed));
    Ok(Some(Sheet {
        edition: survey.edition,
        cells: wanted.filter_map(|(seed, cell)| describe(seed, cell)).collect(),
        done: !cells.iter().any(live::Cell::is_pending),
    }))
}

fn describe(seed: u32, cell: &live::Cell) -> Option<Cell> {
    let blank = |trapped, note: &str| Cell { seed, image: None, fuel: None, trapped, note: Some(note.to_owned()) };
    Some(match cell {
        live::Cell::Pending => return None,
        live::Cell::Drawn { thumbnail: Some(thumbnail), fuel, .. } => {
            Cell { seed, image: Some(Image::from_png(&thumbnail.png)), fuel: Some(*fuel), trapped: false, note: None }
        }
        live::Cell::Drawn { thumbnail: None, .. } => blank(false, "there is no memory left for its picture"),
        live::Cell::Trapped(trap) => blank(true, &trap.message),
        live::Cell::Skipped(reason) => blank(false, reason),
    })
}
