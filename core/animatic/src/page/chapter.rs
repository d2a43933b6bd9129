//! `> capítulo «…»`: a torn band that brings the title across the page, and takes it away.

use glam::Vec2;
use retablo_canvas::{DisplayList, Font, Group, TextStyle};
use retablo_mesa::timeline::{Span, reading_seconds};

use super::{clearing, standing};
use crate::canon::ink_on;
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Dice, Writing};
use crate::moment::Moment;

const SLIDE_SECONDS: f64 = 0.35;

/// A band that has no clearing this high keeps to the head of the page.
const LOWEST: f32 = 120.0;

/// Of the bands that show at once, the latest cover the rest.
const MOST_BANDS: usize = 4;

pub fn draw(moment: &Moment, list: &mut DisplayList) {
    let (page, length) = (&moment.layout.page, moment.beat.span.length());
    let showing = standing::events(moment.beat, "capitulo").filter_map(|(cue, event)| {
        let unit = &moment.script().units[moment.direction().unit];
        let title = event.argument.as_ref().or(unit.title.as_ref()).cloned().unwrap_or_else(|| unit.number.to_string());
        // One that is asked for late starts early enough to be read.
        let seconds = reading_seconds(&title).max(1.6) + 2.0 * SLIDE_SECONDS;
        let start = cue.span.start.min(length - seconds).max(0.0);
        let span = Span { start, end: (start + seconds).min(length) };
        (span.start..span.end).contains(&moment.at).then_some((cue, title, span))
    });
    let showing: Vec<_> = showing.collect();
    for &(cue, ref title, span) in &showing[showing.len().saturating_sub(MOST_BANDS)..] {
        let has_river = standing::river(moment).is_some();
        let band = moment.film.keep_list(("chapter", moment.index, cue.range, has_river, page), || {
            let room = clearing::largest(page.stage(), &clearing::taken(moment, span));
            let head = area(0.0, 6.0, page.sheet.width, page.stage().y.min(110.0) - 12.0);
            let room = room.filter(|room| room.height >= LOWEST && !has_river).unwrap_or(head);
            let mut art = Art::new(Dice::of(title, moment.take));
            let margin = (room.height * 0.12).min(46.0);
            let style = TextStyle::new(Font::SerifBold).leading(1.05);
            let writing = Writing::fit(title, style, 112.0, room.width - 80.0, room.height - 2.0 * margin);
            let width = if room.width >= page.stage().width { page.sheet.width + 60.0 } else { room.width };
            let paper = Area::around(room.center(), width, writing.block.height + 2.0 * margin);
            art.torn(&paper.corners(), page.accent, 1.3);
            let ink = ink_on(page.accent);
            for down in [-1.0, 1.0].into_iter().filter(|_| margin > 24.0) {
                let middle = room.center() + Vec2::Y * down * (writing.block.height / 2.0 + margin * 0.36);
                let reach = Vec2::X * writing.block.width / 2.0;
                art.rule(middle - reach, middle + reach, ink.with_alpha(0.7), 2.4);
            }
            art.print(&writing, room.center() - writing.area().center(), ink);
            art.shown(page.finish(), cue.range)
        });
        let away = |seconds: f64| (1.0 - seconds / SLIDE_SECONDS).max(0.0).powi(3) as f32;
        let across = away(span.end - moment.at) - away(moment.at - span.start);
        list.group(Group::new(band).transform(placed(Vec2::X * across * (page.sheet.width + 60.0), 0.0)));
    }
}
