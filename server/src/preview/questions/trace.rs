//! Which line moved what a frame shows at a point.

use retablo_base::{FrameRequest, Size, Summary};
use serde::Deserialize;

use super::lens::Lens;
use super::places::{Place, Places};
use super::subject::fresh;
use super::{Answer, Subject};
use crate::preview::framing::{fit, moment};

#[derive(Deserialize)]
pub struct Request {
    at: f64,
    /// The size of the frame on show, and the point in its pixels.
    width: u32,
    height: u32,
    x: f32,
    y: f32,
    #[serde(default)]
    lens: Lens,
}

pub fn answer(subject: &Subject<'_>, &Request { at, width, height, x, y, lens }: &Request) -> Answer<Option<Place>> {
    let take = fresh(&subject.play()?)?;
    let Summary::Timed(timing) = &take.summary else { return Ok(None) };
    let frame = FrameRequest { at: moment(timing, Some(at)), size: fit(timing, Size { width, height }) };
    let places = Places::new(subject.studio, subject.document, take.source.clone());
    let range = take.run.source_at(lens.into(), frame, [x, y]);
    Ok(range.and_then(|range| places.describe(&retablo_base::Place { path: None, range })))
}
