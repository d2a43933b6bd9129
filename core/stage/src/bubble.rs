//! Speech bubbles.

use glam::{Vec2, Vec3, Vec3Swizzles};
use retablo_base::TextRange;
use retablo_canvas::{Align, DisplayList, Font, ShapedText, TextBlock, TextStyle, pen, shapes};
use retablo_motion::sim::{Character, Snapshot, Speech};

use crate::camera::Camera;
use crate::color::{INK, WHITE};
use crate::figure;

/// A longer speech is shown in parts, each while it is said.
const MOST_WORDS: usize = 16;
const MOST_CHARACTERS: usize = 160;
/// The em in pixels below which text is hard to read.
const LEGIBLE: f32 = 12.0;
/// The settings to try until one finds room: the share of the full size, and the measure in ems.
const SETTINGS: [(f32, f32); 5] = [(1.0, 16.0), (1.0, 10.0), (0.85, 7.5), (0.7, 7.0), (0.5, 7.0)];
/// In ems: the space kept round a bubble, that within it, and the usual length of its tail.
const MARGIN: f32 = 0.4;
const PADDING: Vec2 = Vec2::new(0.75, 0.45);
const TAIL: f32 = 0.95;
/// In a crowd, a bubble looks for room only beside this many of its neighbours.
const NEIGHBOURS: usize = 6;

/// Something said at this moment.
struct Bubble {
    text: String,
    span: Option<TextRange>,
    head: Area,
    /// 1 if they face the right of the picture, else -1.
    facing: f32,
}

/// A rectangle of the picture.
#[derive(Clone, Copy, PartialEq)]
struct Area {
    middle: Vec2,
    half: Vec2,
}

/// The bubbles of all who speak. `playing` gives the line that a place in the cast is playing.
pub fn speech(snapshot: &Snapshot, camera: &Camera, playing: impl Fn(usize) -> Option<TextRange>) -> DisplayList {
    let speakers = snapshot.characters.iter().enumerate().filter(|(_, character)| character.speech.is_some());
    let bubbles =
        speakers.filter_map(|(index, character)| Bubble::new(character, snapshot.time, playing(index), camera));
    let heads = snapshot.characters.iter().map(|character| head(character, camera));
    arrange(bubbles.collect(), heads.collect(), camera.size)
}

/// Each keeps clear of what is `taken` and of those before it, and takes no more than its share of the width.
fn arrange(mut bubbles: Vec<Bubble>, mut taken: Vec<Area>, size: Vec2) -> DisplayList {
    bubbles
        .sort_by(|a, b| a.head.middle.y.total_cmp(&b.head.middle.y).then(a.head.middle.x.total_cmp(&b.head.middle.x)));
    let (mut list, share) = (DisplayList::new(), size.x / bubbles.len().min(3) as f32);
    for bubble in &bubbles {
        let distance = |area: &Area| area.middle.distance(bubble.head.middle);
        taken.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let (text, area, em) = bubble.set(&taken, share, size);
        bubble.add(&mut list, &text, area, em, size);
        taken.push(area);
    }
    list
}

/// One who is out of the picture is just off its nearest edge.
fn head(character: &Character, camera: &Camera) -> Area {
    let skull = character.skeleton.skull.position;
    if !camera.sees(skull) {
        let side = (skull - camera.target).dot(camera.axes.x_axis).signum().max(0.0);
        return Area { middle: camera.size * Vec2::new(side, 0.4), half: Vec2::ZERO };
    }
    let (middle, radius) = (camera.project(skull).xy(), figure::head_room(character) * camera.scale(skull));
    let within = middle.max(Vec2::splat(-radius)).min(camera.size + radius);
    // The farther out they are, the nearer their voice comes to the height of the others'.
    let away = ((middle.x - within.x).abs() / camera.size.y).min(1.0);
    Area {
        middle: within.with_y(within.y + away * (0.45 * camera.size.y - within.y)),
        half: Vec2::new(0.85, 1.0) * radius,
    }
}

impl Bubble {
    /// `None` if `character` is silent.
    fn new(character: &Character, time: f64, span: Option<TextRange>, camera: &Camera) -> Option<Self> {
        let text = part_said(character.speech.as_ref()?, time)?;
        // One who faces the camera keeps to one side, however the body sways.
        let facing = ((character.facing * Vec3::Z).dot(camera.axes.x_axis) + 0.1).signum();
        Some(Self { text, span, head: head(character, camera), facing })
    }

    /// The setting that hides least for the least loss of size, with its place and its em.
    fn set(&self, taken: &[Area], share: f32, size: Vec2) -> (TextBlock, Area, f32) {
        let shaped = ShapedText::embedded(&self.text, TextStyle::new(Font::Sans).align(Align::Center));
        let full = (0.052 * size.y).min(0.062 * size.x).max(LEGIBLE).min(0.1 * size.min_element());
        let attempt = |(scale, measure): (f32, f32)| {
            let em = scale * full;
            let widest = (share - 2.0 * (MARGIN + PADDING.x) * em).min(measure * em);
            let text = shaped.fit(em, widest, 0.4 * size.y);
            let half = Vec2::new(text.width.max(1.2 * em), text.height) / 2.0 + PADDING * em;
            let area = self.place(half, em, taken, size);
            // A smaller bubble is better than one under the chin.
            let is_under = area.middle.y - half.y > self.head.middle.y.max(0.25 * size.y);
            let on_bodies = (area.hides_under(taken) / (4.0 * half.element_product()) - 0.1).max(0.0);
            let flaws = f32::from(is_under) + on_bodies + 1.3 * (1.0 - scale);
            (self.crowding(area, em, taken) + flaws, (text, area, em))
        };
        let mut best = attempt(SETTINGS[0]);
        for setting in &SETTINGS[1..] {
            if best.0 > 0.0 {
                best = std::cmp::min_by(best, attempt(*setting), |a, b| a.0.total_cmp(&b.0));
            }
        }
        best.1
    }

    /// Over the speaker, leaning the way they face; or else the nearest place beside what is in the way.
    fn place(&self, half: Vec2, em: f32, taken: &[Area], size: Vec2) -> Area {
        let wanted = self.head.middle + Vec2::new(0.3 * self.facing * half.x, -self.head.half.y - TAIL * em - half.y);
        let stops = |axis: usize| {
            let beside = taken.iter().take(NEIGHBOURS).flat_map(move |area| {
                let gap = if *area == self.head { TAIL } else { MARGIN } * em;
                [-1.0, 1.0].map(|sign| area.middle[axis] + sign * (area.half[axis] + gap + half[axis]))
            });
            beside.chain([wanted[axis]])
        };
        let inset = half + MARGIN * em;
        let places = stops(0).flat_map(|x| stops(1).map(move |y| Vec2::new(x, y).min(size - inset).max(inset)));
        let cost = |area: &Area| {
            let astray = area.middle - wanted;
            let tail = area.nearest(self.head.middle);
            let crossed = taken.iter().filter(|other| **other != self.head && other.is_crossed(tail, self.head.middle));
            let awkward = astray.length() + astray.y.max(0.0) + 2.0 * area.hides_under(taken).sqrt();
            awkward + crossed.count() as f32 * size.y + 100.0 * self.crowding(*area, em, taken).sqrt()
        };
        let costed = places.map(|middle| Area { middle, half }).map(|area| (cost(&area), area));
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Area { middle: wanted, half }, |(_, area)| area)
    }

    /// The pixels that `area` takes from what is `taken`, and from the room that its own tail needs.
    fn crowding(&self, area: Area, em: f32, taken: &[Area]) -> f32 {
        area.hides(taken) + area.hides(&[Area { half: self.head.half + 0.7 * TAIL * em, ..self.head }])
    }

    fn add(&self, list: &mut DisplayList, text: &TextBlock, area: Area, em: f32, size: Vec2) {
        let (corner, extent) = (area.middle - area.half, 2.0 * area.half);
        let round = (0.9 * em).min(area.half.y);
        let root = Area { half: area.half - round, ..area }.nearest(self.head.middle);
        let way = (self.head.middle - root).normalize_or(Vec2::Y);
        let reach = self.head.middle.distance(root) - (way * self.head.half).length() - 0.2 * em;
        let length = reach.min(round + 5.0 * em).max(round + 0.6 * TAIL * em);
        let edge = Vec2::splat(0.4 * MARGIN * em + 1.0);
        let tip = (root + way * length).min(size - edge).max(edge);
        // The tail narrows along a curve, as a pen would draw it.
        let flank = |sign: f32, step: u8| {
            let left = 1.0 - f32::from(step) / 6.0;
            let across = sign * 0.62 * left.powf(1.15) + self.facing * 0.9 * left * (1.0 - left) * way.y;
            (tip.lerp(root, left) - way.perp() * across * em).into()
        };
        let tail = (0..=6).map(|step| flank(1.0, step)).chain((0..6).rev().map(|step| flank(-1.0, step)));
        let outlines = [shapes::rounded_rect(corner.x, corner.y, extent.x, extent.y, round), shapes::polygon(tail)];

        list.set_source(self.span);
        // Stroked first and filled over, so that no line crosses the root of the tail.
        for outline in &outlines {
            list.stroke(outline.clone(), INK.to_canvas(), pen(0.16 * em));
        }
        for outline in outlines {
            list.fill(outline, WHITE.to_canvas());
        }
        list.fill(text.path(area.middle.x - text.width / 2.0, area.middle.y - text.height / 2.0), INK.to_canvas());
    }
}

impl Area {
    fn nearest(self, point: Vec2) -> Vec2 {
        point.min(self.middle + self.half).max(self.middle - self.half)
    }

    /// The pixels that it covers under `heads`, where their bodies are likely to be.
    fn hides_under(self, heads: &[Self]) -> f32 {
        let body = |head: &Self| Self {
            middle: head.middle + Vec2::Y * 3.0 * head.half.y,
            half: head.half * Vec2::new(1.0, 2.0),
        };
        heads.iter().take(NEIGHBOURS).map(|head| self.hides(&[body(head)])).sum()
    }

    /// The pixels of `others` that it covers.
    fn hides(self, others: &[Self]) -> f32 {
        let overlap = |other: &Self| {
            let overlap = self.half + other.half - (self.middle - other.middle).abs();
            overlap.min(2.0 * self.half.min(other.half)).max(Vec2::ZERO).element_product()
        };
        others.iter().map(overlap).sum()
    }

    fn is_crossed(self, from: Vec2, to: Vec2) -> bool {
        [0.2, 0.4, 0.6, 0.8].map(|share| from.lerp(to, share)).into_iter().any(|point| self.nearest(point) == point)
    }
}

fn part_said(speech: &Speech, time: f64) -> Option<String> {
    let words: Vec<&str> = speech.text.split_whitespace().collect();
    let last = words.len().checked_sub(1)?;
    let word = (((time - speech.start) / (speech.end - speech.start) * words.len() as f64) as usize).min(last);
    let (mut start, mut end) = (0, 0);
    while end <= word {
        (start, end) = (end, end + part_length(&words[end..]));
    }
    let mut text = words[start..end].join(" ");
    if let Some((cut, _)) = text.char_indices().nth(MOST_CHARACTERS) {
        text.replace_range(cut.., "…");
    }
    Some(text)
}

/// How many of `words` the next part shows. It ends with a sentence if it can, or else with a clause.
fn part_length(words: &[&str]) -> usize {
    /// Fewer words than these would be gone before they were read.
    const FEWEST: usize = 4;
    if words.len() <= MOST_WORDS {
        return words.len();
    }
    let ending_in = |marks: &[char]| {
        let lengths = FEWEST..=MOST_WORDS.min(words.len() - FEWEST);
        lengths.rev().find(|length| words[length - 1].trim_end_matches(['\'', '’', '”', '»', ')']).ends_with(marks))
    };
    let even = words.len().div_ceil(words.len().div_ceil(MOST_WORDS));
    ending_in(&['.', '!', '?', '…']).or_else(|| ending_in(&[',', ';', ':', '—'])).unwrap_or(even)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_speech_is_shown_whole_in_parts_that_end_with_its_sentences() {
        let first = "I have been waiting here for a very long time.";
        let second = "And nobody, not even the gull, came to say so.";
        let speech = Speech { text: format!("{first}  {second}").into(), start: 1.0, end: 9.0 };
        let mut parts: Vec<String> =
            (0..=40).filter_map(|step| part_said(&speech, 1.0 + f64::from(step) / 5.0)).collect();
        parts.dedup();
        assert_eq!(parts, [first, second]);
    }
}
