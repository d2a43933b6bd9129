//! The picture part of the way through its drawing.

use retablo_base::Inspection;
use serde::{Deserialize, Serialize};

use super::image::Image;
use super::places::Place;
use super::subject::Inspected;
use super::{Answer, Subject};

/// From `stroke`, or else from the finished picture, it moves by so many statements and strokes.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    stroke: Option<usize>,
    statements: i16,
    strokes: i16,
}

#[derive(Serialize)]
pub struct Step {
    strokes: usize,
    stroke: usize,
    chain: Vec<Place>,
    /// `None` for the finished picture, which the pane has.
    image: Option<Image>,
}

/// `None` if nothing is painted.
pub fn answer(subject: &Subject<'_>, request: &Request) -> Answer<Option<Step>> {
    let Inspected { inspection, places, cancel } = subject.inspect(&subject.play()?)?;
    let strokes = inspection.strokes();
    let Some(last) = strokes.checked_sub(1) else { return Ok(None) };
    let Some(stroke) = destination(&*inspection, request, last) else {
        return Ok(Some(Step { strokes, stroke: last, chain: Vec::new(), image: None }));
    };
    let image = Some(Image::exact(&inspection.after(stroke, &cancel)?));
    Ok(Some(Step { strokes, stroke, chain: places.chain(&inspection.chain(stroke)), image }))
}

/// From the finished picture, the first move goes forwards to the first stroke or back to the last.
fn destination(inspection: &dyn Inspection, request: &Request, last: usize) -> Option<usize> {
    let mut at = request.stroke.map(|stroke| stroke.min(last));
    for (moves, by_statement) in [(request.statements, true), (request.strokes, false)] {
        let forwards = moves > 0;
        let (entrance, end) = if forwards { (0, last) } else { (last, 0) };
        for _ in 0..moves.unsigned_abs() {
            at = Some(match at {
                None => entrance,
                Some(stroke) if by_statement => inspection.next_statement(stroke, forwards).unwrap_or(end),
                Some(stroke) => stroke.saturating_add_signed(moves.signum().into()).min(last),
            });
        }
    }
    at
}
