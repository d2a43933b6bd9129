//! What is on the film rather than in the room, so that no camera moves it.

use retablo_canvas::DisplayList;

use super::{Page, ending, furniture, subtitles};
use crate::film::Film;
use crate::moment::Moment;

/// The folio, the stamp and the river, which go with the picture through formats and transitions.
pub fn overlay(moment: &Moment, list: &mut DisplayList) {
    let (script, page, spoken) = (moment.script(), &moment.layout.page, &moment.beat.subtitles);
    list.set_source(Some(script.units[moment.direction().unit].range));
    furniture::draw(script, moment.index, page, moment.take).show(page.finish(), list);
    if let Some(subtitle) = subtitles::latest(spoken, moment.at).filter(|_| is_a_river(moment)) {
        subtitles::river(subtitle, moment.at, script, page, moment.take, list);
    }
}

/// The voice in writing, which lies over the finished frame. `page` has the film's sheet, whatever the beat's format.
pub fn subtitle(moment: &Moment, page: &Page, list: &mut DisplayList) {
    if let Some(subtitle) = subtitles::current(&moment.beat.subtitles, moment.at).filter(|_| !is_a_river(moment)) {
        subtitles::draw(subtitle, moment.at, moment.script(), page, moment.take, list);
    }
}

fn is_a_river(moment: &Moment) -> bool {
    let river = moment.look().setting("rio tipografico");
    moment.layout.actors.is_empty() && river.is_some_and(|river| !river.words.contains(&"no"))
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
