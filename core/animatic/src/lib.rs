//! Lays out and draws the beats of a pliego.
//!
//! Each piece is drawn once as art ([`pieces`], [`charts`]). [`compose`] gives it a spot on the
//! sheet for one beat, [`play`] turns that layout and a time into a display list, and [`page`] is
//! what lies under and over it. A frame needs only its own beat and the one before.

mod camera;
mod canon;
mod cast;
mod charts;
mod compose;
mod coverage;
mod easing;
mod film;
mod fingerprint;
mod geometry;
mod listening;
mod material;
mod materias;
mod media;
mod moment;
mod montage;
mod page;
mod pieces;
mod plane;
mod play;
mod poster;
mod review;
mod scenery;
mod screenplay;
mod shot;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use retablo_base::{Cancel, Db, Diagnostic, File, Locale, Previewer, Run, RunError, RunOptions, Work};
use retablo_mesa::timeline::{Timeline, timeline};
use retablo_sound::curves::Ear;

use crate::film::Film;
use crate::media::Library;

pub use crate::review::{Review, review};

/// Plays a pliego beat by beat. The seed of a run is the take.
pub struct Animatic;

impl Previewer for Animatic {
    fn work(&self, db: &dyn Db, file: File) -> Option<Arc<dyn Work>> {
        let timeline = timeline(db, file);
        let (mut media, notices) = (Library::gather(db, &timeline), coverage::notices(db, file, &timeline.script));
        media.scores = page::typography::gather(db, file, &timeline);
        let ear = listening::listens(&timeline.script).then(|| Arc::new(Ear::of(db, file)));
        Some(Arc::new(Plate { timeline, ear, media: Arc::new(media), notices, locale: db.locale() }))
    }
}

/// What every take is printed from.
struct Plate {
    timeline: Arc<Timeline>,
    media: Arc<Library>,
    ear: Option<Arc<Ear>>,
    notices: Vec<Diagnostic>,
    locale: Locale,
}

impl Work for Plate {
    fn run(self: Arc<Self>, options: &RunOptions, _: &Cancel) -> Result<Arc<dyn Run>, RunError> {
        if let Some((name, _)) = options.inputs.first() {
            return Err(RunError::Usage(format!(
                "a pliego has no inputs, so `{name}` cannot be set; its seed is the take"
            )));
        }
        let film = Film::new(self.timeline.clone(), options.seed.unwrap_or(1), self.locale).with_ear(self.ear.clone());
        Ok(Arc::new(film.with_media(self.media.clone()).with_notices(self.notices.clone())))
    }
}
