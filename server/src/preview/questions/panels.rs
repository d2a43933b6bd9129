//! The frames of a storyboard, of which only those that the pane lacks are drawn.

use retablo_base::{FrameRequest, Lens, Size, Summary};
use serde::{Deserialize, Serialize};

use super::film::frame_key;
use super::image::Image;
use super::subject::fresh;
use super::{Answer, Subject};
use crate::film::materias;
use crate::preview::framing::fit;

/// So that the first panels show while the rest are drawn, and an edit never waits long.
const DRAWN_AT_ONCE: usize = 3;

#[derive(Deserialize)]
pub struct Request {
    /// Indices of cues, the most wanted first.
    cues: Vec<usize>,
    /// The room for each, in device pixels.
    width: u32,
    height: u32,
    /// The keys of the pictures that the pane has.
    has: Vec<String>,
}

#[derive(Serialize)]
pub struct Panel {
    cue: usize,
    key: String,
    /// `None` if the pane has it.
    image: Option<Image>,
}

/// Those that are left out must be asked for again.
pub fn answer(subject: &Subject<'_>, request: &Request) -> Answer<Vec<Panel>> {
    let outcome = subject.play()?;
    let (take, cancel) = (fresh(&outcome)?, outcome.superseded());
    let lens = materias::still(&*take.run, Lens::default());
    let Summary::Timed(timing) = &take.summary else { return Ok(Vec::new()) };
    let (size, mut drawn) = (fit(timing, Size { width: request.width, height: request.height }), 0);
    let panel = |&cue: &usize| {
        let at = timing.cues.get(cue)?.poster;
        let key =
            frame_key(&take, timing, FrameRequest { at, size }).unwrap_or_else(|| format!("{}-{cue}", take.edition));
        if request.has.contains(&key) {
            return Some(Ok(Panel { cue, key, image: None }));
        }
        drawn += 1;
        let draw = || take.run.frame_through(lens, FrameRequest { at, size }, &cancel);
        (drawn <= DRAWN_AT_ONCE).then(|| Ok(Panel { cue, key, image: Some(Image::lossy(&draw()?)) }))
    };
    request.cues.iter().filter_map(panel).collect()
}
