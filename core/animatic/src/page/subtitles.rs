//! The voice, written on a slip at the foot of the page. Each word lights up as it is said.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, DisplayList, Font, Group, TextStyle};
use retablo_mesa::ir::{Script, Side, SpeechKind};

use super::Page;
use super::voice::{self, Said};
use crate::canon::{CANON, ink_on, legible, named};
use crate::geometry::{Area, placed};
use crate::material::{Art, Dice, Finish, Writing, outline, svg};
use crate::moment::Moment;

/// How long a subtitle stays after its last word, so that it does not blink in a pause.
const LINGER_SECONDS: f64 = 0.7;

/// Two lines, as in broadcast.
const MOST_LETTERS: usize = 84;

const QUAVER: &str = "M2-15L5-15C6-9 15-8 11 2C11-4 8-6 5-6L5 9C5 16-8 18-8 12C-8 7-1 5 2 7Z";

/// What is on the slip at one time.
struct Slip<'a> {
    words: &'a [Said],
    kind: SpeechKind,
    /// Where an off-screen voice comes from.
    side: Option<Side>,
    /// Its sentence is split between voices.
    is_shared: bool,
}

pub fn draw(moment: &Moment, page: &Page, list: &mut DisplayList) {
    let subtitles = &moment.beat.subtitles;
    let Some(subtitle) = voice::latest(moment).map(|index| &subtitles[index]) else { return };
    if moment.at >= subtitle.span.end + LINGER_SECONDS {
        return;
    }
    let speech = voice::speech(moment, subtitle);
    let is_shared = speech.is_some_and(|speech| speech.speakers.len() > 1);
    let words = if is_shared {
        subtitles.iter().filter(|other| other.range == subtitle.range).flat_map(voice::words).collect()
    } else {
        voice::words(subtitle)
    };
    let runs = voice::runs(&words, MOST_LETTERS);
    let Some(&words) = runs.iter().rfind(|run| run.first().is_some_and(|word| word.start <= moment.at)) else { return };
    let slip = Slip { words, kind: subtitle.kind, side: speech.and_then(|speech| speech.side), is_shared };
    let said = words.partition_point(|word| word.start <= moment.at).max(1);
    let sheet = page.sheet.size().to_array().map(f32::to_bits);
    let key = ("subtitle", moment.index, subtitle.range, words[0].start.to_bits(), said, sheet);
    list.group(Group::new(moment.film.keep_list(key, || {
        // It is on the film, so no hour dims it.
        slip.draw(said, moment.script(), page, moment.take).shown(Finish::lit(vec2(2.0, 3.0), 0.3), subtitle.range)
    })));
}

impl Slip<'_> {
    fn draw(&self, said: usize, script: &Script, page: &Page, take: u32) -> Art {
        let (mut text, mut starts) = (String::new(), Vec::new());
        for word in self.words {
            text.push_str(if word.is_joined || text.is_empty() { "" } else { " " });
            starts.push(text.len());
            text.push_str(&word.text);
        }
        let mut speakers: Vec<usize> = self.words.iter().filter_map(|word| word.speaker).collect();
        speakers.dedup();
        // A slip has two ends, so a third voice takes the second's when its turn comes.
        if let Some(now) = self.words[said - 1].speaker.filter(|now| speakers.len() > 2 && *now != speakers[0]) {
            speakers[1] = now;
        }
        speakers.truncate(2);
        let style = TextStyle::new(Font::Gothic).tracking(0.05);
        let name = |&index: &usize| Writing::fit(&script.cast[index].name.to_uppercase(), style, 27.0, 130.0, 34.0);
        let names: Vec<Writing> = speakers.iter().map(name).collect();

        // A narrow sheet has no width to spare, so its names stand on the slip.
        let (band, is_narrow) = (page.subtitle_band(), page.is_upright());
        let tab = |end: usize| names.get(end).filter(|_| !is_narrow).map_or(0.0, |name| name.block.width + 28.0);
        let is_aside = matches!(self.kind, SpeechKind::Song | SpeechKind::OffScreen);
        let margin = if self.kind == SpeechKind::Song { 50.0 } else { 22.0 };
        let style = TextStyle::new(if is_aside { Font::SerifItalic } else { Font::Sans }).leading(1.12);
        let size = if is_narrow { 35.0 } else { 31.0 } + if is_aside { 2.0 } else { 0.0 };
        let measure = (band.width - tab(0) - tab(1) - 2.0 * margin).min(960.0);
        let writing = Writing::fit(&text, style, size, measure, band.height - 14.0);
        let middle = band.center() + vec2((tab(0) - tab(1)) / 2.0, if is_narrow { 16.0 } else { 0.0 });
        let body = Area::around(middle, writing.block.width + 2.0 * margin, writing.block.height + 16.0);
        let whole = Area { x: body.x - tab(0), width: body.width + tab(0) + tab(1), ..body };

        let mut art = Art::new(Dice::of(&text, take));
        let paper = self.paper(&mut art, whole, body);
        for (end, (name, &speaker)) in names.iter().zip(&speakers).enumerate() {
            let (size, across) = (vec2(name.block.width + 22.0, 32.0), end as f32);
            let inwards = (size.x / 2.0 + 6.0) * (1.0 - 2.0 * across);
            let tab = if is_narrow {
                Area::around(whole.at(across, 0.0) + vec2(inwards, -11.0), size.x, size.y)
            } else {
                Area::around(whole.at(across, 0.5) + Vec2::X * inwards, size.x, whole.height - 10.0)
            };
            let color = named(script.cast[speaker].colour);
            art.card(tab, color, 0.0);
            art.print(name, tab.center() - name.area().center(), ink_on(color));
        }
        let place = placed(body.center() - writing.area().center() - Vec2::Y, 0.0);
        for (index, word) in self.words.iter().enumerate() {
            let voiced = word.speaker.filter(|_| self.is_shared).map(|speaker| named(script.cast[speaker].colour));
            let ink = voiced.map_or(ink_on(paper), |color| legible(color.mix(ink_on(paper), 0.35), paper));
            let letters = starts[index]..starts[index] + word.text.len();
            let path = writing.block.path_with(|glyph| letters.contains(&glyph.offset).then_some(place));
            art.lettering(path, if index < said { ink } else { legible(ink.mix(paper, 0.36), paper) });
        }
        art
    }

    /// Draws the paper of its kind of voice, and returns its colour.
    fn paper(&self, art: &mut Art, whole: Area, body: Area) -> Color {
        let (paper, rim) = match self.kind {
            SpeechKind::Song => (CANON.blue.darker(0.35), CANON.leaf),
            SpeechKind::OffScreen => (CANON.leaf, CANON.ink),
            _ => (CANON.night.lighter(0.04), CANON.leaf),
        };
        let [top_left, top_right, bottom_right, bottom_left] = whole.corners();
        let (left, right) = (whole.at(0.0, 0.5), whole.at(1.0, 0.5));
        let edge = match self.kind {
            // A ribbon with swallow tails.
            SpeechKind::Song => {
                let tail = Vec2::X * 18.0;
                outline([top_left - tail, top_right + tail, right, bottom_right + tail, bottom_left - tail, left])
            }
            // It points out of the frame, to where the voice is.
            SpeechKind::OffScreen => {
                let point = |side| Vec2::X * if self.side.is_none_or(|given| given == side) { 26.0 } else { 0.0 };
                let (left, right) = (left - point(Side::Left), right + point(Side::Right));
                outline([top_left, top_right, right, bottom_right, bottom_left, left])
            }
            _ => art.dice.cut(whole),
        };
        // The rim keeps it apart from a ground of its own colour.
        art.wire(edge.clone(), rim.with_alpha(0.55), 3.0);
        art.paper(edge, paper, 0.0);
        if self.kind == SpeechKind::Song {
            for (at, degrees) in [(body.at(0.0, 0.5) + Vec2::X * 22.0, -8.0), (body.at(1.0, 0.5) - Vec2::X * 26.0, 8.0)]
            {
                art.with(placed(at, degrees), |art| art.ink(svg(QUAVER), CANON.yellow));
            }
        }
        paper
    }
}
