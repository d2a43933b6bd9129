//! `RÍO TIPOGRÁFICO`: the voice as type on the page, each word at the instant it is said.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, vec2};
use retablo_canvas::{Color, DisplayList, Font, Group, TextStyle, Transform};
use retablo_mesa::ir::Word;
use retablo_mesa::timeline::Span;

use super::typography::{self, Marks, bare, is_shouted};
use super::voice::{self, Said};
use super::{Page, clearing, standing};
use crate::canon::{CANON, ink_on, legible, named};
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Dice, Writing};
use crate::moment::Moment;
use crate::pieces::cuttings::burst;

/// The size at which words are cut before they are scaled to their place.
const EM: f32 = 100.0;
const SPACE: f32 = EM * 0.24;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stress {
    Plain,
    Capitals,
    Burst,
}

/// One word, cut around the origin.
struct Cutting {
    art: Art,
    /// What it keeps clear of other words.
    size: Vec2,
    stress: Stress,
    degrees: f32,
}

/// A word in its place.
pub struct Drop {
    list: Arc<DisplayList>,
    rest: Transform,
    stress: Stress,
    pub start: f64,
}

pub fn draw(moment: &Moment, mode: Word, list: &mut DisplayList) {
    let Some(drops) = phrase(moment, mode) else { return };
    // What bursts lies under its neighbours, so that they can still be read.
    let (bursts, others): (Vec<_>, Vec<_>) = drops.iter().partition(|drop| drop.stress == Stress::Burst);
    for drop in bursts.into_iter().chain(others).filter(|drop| drop.start <= moment.at) {
        let (swell, seconds) = match drop.stress {
            Stress::Plain => (0.16, 0.14),
            Stress::Capitals => (0.6, 0.22),
            Stress::Burst => (1.1, 0.4),
        };
        let time = ((moment.at - drop.start) / seconds).min(1.0) as f32;
        let ring = (1.0 - time).powi(2) * (time * 5.0).cos();
        let scale = 1.0 + swell * ring;
        let landing = drop.rest.pre_scale(scale, scale).pre_rotate(-8.0 * swell * ring);
        list.group(Group::new(drop.list.clone()).transform(if time < 1.0 { landing } else { drop.rest }));
    }
}

/// The words that share the page now, said or not.
pub fn phrase(moment: &Moment, mode: Word) -> Option<Arc<Vec<Drop>>> {
    let (index, page, subtitles) = (voice::latest(moment)?, &moment.layout.page, &moment.beat.subtitles);
    let subtitle = &subtitles[index];
    let room = *moment.film.keep(("river room", moment.index, index, mode, page), || {
        let end = subtitles.get(index + 1).map_or(moment.beat.span.length(), |next| next.span.start);
        let (stage, band) = (page.stage(), page.subtitle_band());
        let side = if mode == "a pantalla completa" { 28.0 } else { stage.x };
        let whole = area(side, stage.y, page.sheet.width - 2.0 * side, band.bottom() - 8.0 - stage.y);
        let taken = clearing::taken(moment, Span { start: subtitle.span.start, end });
        if taken.is_empty() && mode != "a pantalla completa" {
            return (stage, page.is_busy);
        }
        clearing::largest(whole, &taken).map_or((band, true), |room| (room, page.is_busy))
    });
    let most = match mode {
        "a pantalla completa" => 20,
        "en libertad" => (room.0.width * room.0.height / 8000.0).clamp(18.0, 56.0) as usize,
        _ => (room.0.width * room.0.height / 4200.0).clamp(24.0, 60.0) as usize,
    };
    let words = voice::words(subtitle);
    let runs = voice::runs(&words, most);
    let run = runs.iter().rposition(|run| run.first().is_some_and(|word| word.start <= moment.at))?;
    Some(moment.film.keep(("river", moment.index, index, run, mode, page), || {
        let (words, first) = (runs[run], runs[..run].iter().map(|run| run.len()).sum::<usize>());
        let before = subtitles[..index].iter().flat_map(voice::words).count();
        let stresses = stresses(moment).split_off(before + first);
        let text: String = words.iter().map(|word| word.text.as_str()).collect();
        let mut dice = Dice::of(&text, moment.take);
        let marks = typography::marks(moment.film, moment.index);
        let cut = |(index, (word, stress)): (usize, (&Said, Stress))| {
            let marks = marks.as_ref().map_or_else(Marks::default, |marks| marks[before + first + index]);
            let voice = word.speaker.map(|speaker| named(moment.script().cast[speaker].colour));
            Cutting::new(word, (stress, marks), mode, (page, room.1), voice, &mut dice)
        };
        let mut cuttings: Vec<Cutting> = words.iter().zip(stresses).enumerate().map(cut).collect();
        let measures = crate::listening::measures(moment, words);
        for (cutting, (size, rise)) in cuttings.iter_mut().zip(&measures) {
            cutting.size = cutting.size * *size + Vec2::Y * EM * 2.0 * rise.abs();
        }
        let places = place(&cuttings, words, mode, room.0, &mut dice).into_iter().zip(measures);
        let places = places.map(|((center, scale), (size, rise))| (center - Vec2::Y * EM * rise * scale, scale * size));
        let drop = |((cutting, word), (center, scale)): ((Cutting, &Said), (Vec2, f32))| {
            let rest = placed(center, cutting.degrees).pre_scale(scale, scale);
            let (mut list, mut finish) = (DisplayList::new(), page.finish());
            finish.shadow = Vec2::from_angle(-cutting.degrees.to_radians()).rotate(finish.shadow) / scale.max(1.0);
            finish.light = Color::WHITE;
            list.set_source(Some(subtitle.range));
            cutting.art.show(finish, &mut list);
            Drop { list: list.kept_at(rest), rest, stress: cutting.stress, start: word.start }
        };
        cuttings.into_iter().zip(words).zip(places).map(drop).collect::<Vec<_>>()
    }))
}

#[cfg(test)]
impl Drop {
    pub fn area(&self) -> Area {
        self.list.bounds().map(Area::from).unwrap_or_default().transformed(self.rest)
    }
}

/// That of each word of the beat.
fn stresses(moment: &Moment) -> Vec<Stress> {
    let words: Vec<Said> = moment.beat.subtitles.iter().flat_map(voice::words).collect();
    let marks = typography::marks(moment.film, moment.index);
    let stress = |(index, word): (usize, &Said)| {
        let is_strong = is_shouted(&word.text) || marks.as_ref().is_some_and(|marks| marks[index].is_strong);
        if is_strong { Stress::Capitals } else { Stress::Plain }
    };
    let mut stresses: Vec<_> = words.iter().enumerate().map(stress).collect();
    let spoken: Vec<String> = words.iter().map(|word| bare(&word.text)).collect();
    for (cue, event) in standing::events(moment.beat, "revienta") {
        let wanted: Vec<String> = event.argument.iter().flat_map(|text| text.split_whitespace()).map(bare).collect();
        if wanted.is_empty() {
            // With no word of its own, it takes the one that is being said.
            let now = words.partition_point(|word| word.start <= cue.span.start).saturating_sub(1);
            stresses.get_mut(now).into_iter().for_each(|stress| *stress = Stress::Burst);
            continue;
        }
        for (first, _) in spoken.windows(wanted.len()).enumerate().filter(|(_, run)| *run == wanted) {
            stresses[first..first + wanted.len()].fill(Stress::Burst);
        }
    }
    stresses
}

impl Cutting {
    fn new(
        word: &Said,
        (stress, marks): (Stress, Marks),
        mode: Word,
        (page, is_busy): (&Page, bool),
        voice: Option<Color>,
        dice: &mut Dice,
    ) -> Self {
        let (is_free, is_plain) = (mode == "en libertad", stress == Stress::Plain);
        let font = match mode {
            _ if marks.is_italic && is_plain => Font::SerifItalic,
            "en libertad" if is_plain => {
                dice.pick(&[Font::Poster, Font::SerifBold, Font::Gothic, Font::SerifItalic, Font::Typewriter])
            }
            "en fila" if is_plain => Font::SerifBold,
            _ => Font::Poster,
        };
        let is_capitals = !is_plain || mode == "a pantalla completa";
        let text = if is_capitals { word.text.to_uppercase() } else { word.text.clone() };
        let text = if marks.has_dash && !text.starts_with('—') { format!("—{text}") } else { text };
        let weight = match stress {
            Stress::Plain if is_free && text.chars().count() > 3 => dice.between(0.85, 1.45),
            Stress::Plain if is_free => dice.between(0.72, 0.95),
            Stress::Plain => 1.0,
            Stress::Capitals => 1.4,
            Stress::Burst => 1.75,
        };
        let writing = Writing::fit(&text, TextStyle::new(font).leading(1.14), EM * weight, EM * 60.0, EM * 4.0);
        let (at, body) = (-writing.area().center(), writing.area().moved(-writing.area().center()));
        // Accents on capitals rise above the line.
        let top = writing.block.path(at.x, at.y).map_or(0.0, |path| path.bounds().top());
        let body = body.grown(0.0, (body.y - top + 4.0).max(0.0));
        let own = voice.or(page.figure);
        let color = match stress {
            Stress::Plain if is_free && dice.below(3) == 0 => page.accent,
            Stress::Plain => own.unwrap_or(if is_busy { CANON.ink } else { page.ink() }),
            _ => page.accent,
        };
        let mut art = Art::new(Dice::new(dice.below(1 << 24) as u32));
        let mut size = body.size();
        if stress == Stress::Burst {
            let paper = if CANON.red.contrast(page.ground) < 1.5 { CANON.yellow } else { CANON.red };
            burst(&mut art, Vec2::ZERO, size * vec2(0.6, 0.56), 0.8, paper);
            art.lettering(writing.block.path(at.x + 5.0, at.y + 6.0), paper.darker(0.5));
            art.print(&writing, at, ink_on(paper));
            // Its spikes spill over its neighbours.
            size = size * vec2(1.2, 1.12) + 56.0;
        } else if is_busy {
            let paper = if is_plain { CANON.leaf } else { page.accent };
            let edge = art.dice.strip(body.grown(if word.is_joined { 2.0 } else { 15.0 }, 0.0));
            art.paper(edge, paper, 0.7);
            art.print(&writing, at, if is_plain { legible(color, paper) } else { ink_on(paper) });
            size += vec2(if word.is_joined { 0.0 } else { 16.0 }, 8.0);
        } else if font == Font::Poster {
            art.paper(writing.block.path(at.x, at.y), legible(color, page.ground), 0.6);
        } else {
            art.print(&writing, at, legible(color, page.ground));
        }
        let degrees = match stress {
            Stress::Burst => -dice.between(3.0, 6.0),
            _ if is_free && is_plain && text.chars().count() <= 4 && dice.below(4) == 0 => -90.0,
            _ if is_free => dice.jitter(22.0),
            Stress::Capitals => dice.jitter(3.0),
            Stress::Plain => dice.jitter(if is_busy { 1.2 } else { 0.0 }),
        };
        let size = Area::around(Vec2::ZERO, size.x, size.y).transformed(placed(Vec2::ZERO, degrees)).size();
        Self { art, size, stress, degrees }
    }
}

/// The middle and the scale of each word. Rows keep the order of reading in every mode.
fn place(cuttings: &[Cutting], words: &[Said], mode: Word, room: Area, dice: &mut Dice) -> Vec<(Vec2, f32)> {
    let (is_free, is_full) = (mode == "en libertad", mode == "a pantalla completa");
    let gap = |index: usize| if words[index].is_joined { 0.0 } else { SPACE };
    let extent = |row: &Range<usize>| {
        let add = |sum: Vec2, index: usize| {
            let size = cuttings[index].size;
            vec2(sum.x + size.x + if index > row.start { gap(index) } else { 0.0 }, sum.y.max(size.y))
        };
        row.clone().fold(Vec2::ZERO, add).max(Vec2::ONE)
    };
    let broken = |measure: f32| {
        let mut rows: Vec<Range<usize>> = Vec::new();
        for index in 0..cuttings.len() {
            match rows.last_mut() {
                Some(row) if extent(&(row.start..index + 1)).x <= measure => row.end += 1,
                _ => rows.push(index..index + 1),
            }
        }
        rows
    };
    // On a full screen each row is as wide as the room, as in a poster of wood type.
    let scales = |rows: &[Range<usize>]| -> Vec<f32> {
        let widest = rows.iter().map(|row| extent(row).x).fold(1.0, f32::max);
        let own = |row| if is_full { (widest / extent(row).x).min(2.2) } else { 1.0 };
        let height: f32 = rows.iter().map(|row| extent(row).y * own(row)).sum();
        let fit = room.scale_for(vec2(widest, height));
        let fit = if is_full { fit } else { (fit * if is_free { 0.9 } else { 1.0 }).min(1.3) };
        rows.iter().map(|row| own(row) * fit).collect()
    };
    let inked = |rows: &Vec<Range<usize>>| -> f32 {
        rows.iter().zip(scales(rows)).map(|(row, scale)| extent(row).x * scale * scale).sum()
    };
    let whole = extent(&(0..cuttings.len())).x;
    let tried = (1..=24).map(|step| broken(whole * step as f32 / 24.0 + 0.5));
    let rows =
        tried.reduce(|best, rows| if inked(&rows) > inked(&best) * 0.97 { rows } else { best }).unwrap_or_default();
    let scales = scales(&rows);
    let spare = room.height - rows.iter().zip(&scales).map(|(row, scale)| extent(row).y * scale).sum::<f32>();
    let widest = rows.iter().zip(&scales).map(|(row, scale)| extent(row).x * scale).fold(0.0, f32::max);
    let (mut places, mut y) = (Vec::new(), if is_free { 0.0 } else { spare / 2.0 });
    for (row, scale) in rows.iter().zip(scales) {
        let size = extent(row) * scale + Vec2::Y * if is_free { spare / rows.len() as f32 } else { 0.0 };
        let slack = if is_free { (room.width - size.x) / row.len() as f32 } else { 0.0 };
        let mut x = if is_free { 0.0 } else { (room.width - if is_full { size.x } else { widest }) / 2.0 };
        for index in row.clone() {
            x += if index > row.start { gap(index) * scale } else { 0.0 };
            let own = cuttings[index].size * scale;
            let stray = if is_free { vec2(dice.jitter(slack), dice.jitter(size.y - own.y)) / 2.0 } else { Vec2::ZERO };
            let center = vec2(x + (own.x + slack) / 2.0, y + size.y / 2.0) + stray;
            let across = if voice::runs_leftwards(words) { room.width - center.x } else { center.x };
            places.push((vec2(room.x + across, room.y + center.y), scale));
            x += own.x + slack;
        }
        y += size.y;
    }
    places
}
