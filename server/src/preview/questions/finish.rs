//! A paused frame with its materias, which follows the clean one and keeps no edit waiting.

use retablo_base::{FrameRequest, Lens, Size, Summary};
use serde::Deserialize;

use super::film::frame_key;
use super::image::Image;
use super::subject::fresh;
use super::{Answer, Subject};
use crate::film::materias;
use crate::preview::framing::moment;

#[derive(Deserialize)]
pub struct Request {
    /// Those of the clean frame.
    at: f64,
    width: u16,
    height: u16,
    key: String,
}

/// `None` if the text no longer has that frame.
pub fn answer(subject: &Subject<'_>, request: &Request) -> Answer<Option<Image>> {
    let outcome = subject.play()?;
    let take = fresh(&outcome)?;
    let Summary::Timed(timing) = &take.summary else { return Ok(None) };
    let size = Size { width: request.width.into(), height: request.height.into() };
    let frame = FrameRequest { at: moment(timing, Some(request.at)), size };
    if frame_key(&take, timing, frame).as_ref() != Some(&request.key) {
        return Ok(None);
    }
    let lens = materias::still(&*take.run, Lens::default());
    Ok(Some(Image::exact(&take.run.frame_through(lens, frame, &outcome.superseded())?)))
}
