//! What is on the film rather than in the room, so that no camera moves it.

use retablo_canvas::DisplayList;

use super::{Page, ending, furniture, subtitles};
use crate::film::Film;
use crate::moment::Moment;

/// The folio, the stamp, and the voice in writing.
pub fn overlay(moment: &Moment, list: &mut DisplayList) {
    let (script, page, spoken) = (moment.script(), &moment.layout.page, &moment.beat.subtitles);
    list.set_source(Some(script.units[moment.direction().unit].range));
    furniture::draw(script, moment.index, page, moment.take).show(page.finish(), list);
    let river = moment.look().setting("rio tipografico");
    if moment.layout.actors.is_empty() && river.is_some_and(|river| !river.words.contains(&"no")) {
        if let Some(subtitle) = subtitles::latest(spoken, moment.at) {
            subtitles::river(subtitle, moment.at, script, page, moment.take, list);
        }
    } else if let Some(subtitle) = subtitles::current(spoken, moment.at) {
        subtitles::draw(subtitle, moment.at, script, page, moment.take, list);
    }
}

/// What follows the last beat, `_at` seconds after it.
pub fn closing(film: &Film, page: &Page, _at: f64, list: &mut DisplayList) {
    let script = &film.timeline.script;
    let art = if script.beats.is_empty() && script.colophon.is_empty() {
        ending::invitation(script, page, film.locale, film.take)
    } else {
        ending::colophon(script, page, film.take)
    };
    list.set_source(Some(script.final_silence.range));
    art.show(page.finish(), list);
}
