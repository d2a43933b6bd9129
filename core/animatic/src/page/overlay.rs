//! What is on the film rather than in the room, so that no camera moves it.

use retablo_canvas::DisplayList;

use super::{Page, chapter, ending, furniture, river, standing, subtitles};
use crate::film::Film;
use crate::moment::Moment;

/// The folio, the stamp and the river, which go with the picture through formats and transitions.
pub fn overlay(moment: &Moment, list: &mut DisplayList) {
    furniture::draw(moment, list);
    if let Some(mode) = standing::river(moment) {
        river::draw(moment, mode, list);
    }
    chapter::draw(moment, list);
}

/// The voice in writing, which lies over the finished frame. `page` has the film's sheet, whatever the beat's format.
pub fn subtitle(moment: &Moment, page: &Page, list: &mut DisplayList) {
    if standing::river(moment).is_none() {
        subtitles::draw(moment, page, list);
    }
}

/// What follows the last beat, `at` seconds after it.
pub fn closing(film: &Film, page: &Page, at: f64, list: &mut DisplayList) {
    let script = &film.timeline.script;
    list.set_source(Some(script.final_silence.range));
    if script.beats.is_empty() && script.colophon.is_empty() {
        ending::invitation(script, page, film.locale, film.take).show(page.finish(), list);
    } else {
        ending::colophon(film, page, at, list);
    }
}
