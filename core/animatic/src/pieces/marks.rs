//! `marca:` gestures, drawn with a marker over the words that they name.

use glam::{Vec2, vec2};
use retablo_canvas::{DisplayList, shapes};
use retablo_mesa::ir::{Verb, Word};

use crate::canon::CANON;
use crate::compose::{Actor, Spot};
use crate::geometry::{Area, clock, ease};
use crate::material::{Art, Dice};
use crate::moment::Moment;

const NIB: f32 = 6.0;

/// The marks on `actor`, in the coordinates of the sheet.
pub fn draw(moment: &Moment, actor: &Actor, spot: Spot) -> DisplayList {
    let presence = &actor.presence;
    let earlier = presence.marks.iter().map(|mark| (mark, 1.0, presence.piece.range));
    let current = presence.cues.iter().filter(|cue| cue.span.start <= moment.at);
    let mut list = DisplayList::new();
    for (verb, progress, range) in
        earlier.chain(current.map(|cue| (&cue.verb, cue.span.progress(moment.at) as f32, cue.range)))
    {
        let Verb::Mark { gesture, words, .. } = verb else { continue };
        let mut art = Art::new(Dice::of(&format!("{}/{gesture}/{words}", presence.piece.identity), moment.take));
        let mut lines = actor.art.find(words);
        if lines.is_empty() {
            lines.push(actor.art.bounds().grown(-16.0, -16.0));
        }
        let is_high = actor.area(spot).y < moment.layout.page.stage().y + 70.0;
        let strokes = strokes(&mut art.dice, gesture, &lines, is_high);
        art.with(actor.transform(spot), |art| trace(art, &strokes, ease(progress), NIB * spot.scale.powf(-0.5)));
        list.set_source(Some(range));
        art.show(moment.layout.page.finish(), &mut list);
    }
    list
}

/// The strokes of a gesture on these lines of text, each as closely spaced points.
fn strokes(dice: &mut Dice, gesture: Word, lines: &[Area], points_upwards: bool) -> Vec<Vec<Vec2>> {
    let whole = lines.iter().copied().reduce(Area::union).unwrap_or_default();
    let mut swipe = |from: Vec2, to: Vec2| {
        let bow = (to - from).normalize_or_zero().perp() * dice.jitter(from.distance(to).min(200.0) * 0.03);
        sample(|along| from.lerp(to, along) + bow * (along * std::f32::consts::PI).sin())
    };
    match gesture {
        "subraya" => {
            let under = |line: &Area| {
                (
                    line.at(0.0, 1.0) + vec2(-5.0, line.height * 0.2 + 8.0),
                    line.at(1.0, 1.0) + vec2(7.0, line.height * 0.2 + 4.0),
                )
            };
            lines.iter().map(under).map(|(from, to)| swipe(from, to)).collect()
        }
        "tacha" => lines
            .iter()
            .map(|line| line.grown(10.0, 0.0))
            .map(|line| swipe(line.at(0.0, 0.8), line.at(1.0, 0.3)))
            .collect(),
        "senala" => {
            let (edge, side) = if points_upwards { (1.0, 1.0) } else { (0.0, -1.0) };
            let tip = whole.at(0.6, edge) + vec2(0.0, 16.0 * side);
            vec![
                swipe(tip + vec2(64.0, 84.0 * side), tip),
                swipe(tip + vec2(-1.0, 30.0 * side), tip),
                swipe(tip, tip + vec2(29.0, 9.0 * side)),
            ]
        }
        _ => {
            let (reach, start) = (whole.size() * vec2(0.58, 0.68) + vec2(15.0, 13.0), dice.between(0.05, 0.2));
            vec![sample(|along| whole.center() + clock(start - along * 1.14) * (reach + (along - 0.4) * 9.0))]
        }
    }
}

fn sample(point: impl Fn(f32) -> Vec2) -> Vec<Vec2> {
    (0..=32).map(|step| point(step as f32 / 32.0)).collect()
}

/// Draws the strokes one after another, as far as `progress`. A pale rim keeps them clear of a red card.
fn trace(art: &mut Art, strokes: &[Vec<Vec2>], progress: f32, width: f32) {
    for (color, width) in [(CANON.leaf.with_alpha(0.8), width * 1.55), (crate::canon::named("bermellon"), width)] {
        for (index, stroke) in strokes.iter().enumerate() {
            let done = (progress * strokes.len() as f32 - index as f32).clamp(0.0, 1.0);
            let points: Vec<_> =
                stroke.iter().take((stroke.len() as f32 * done).round() as usize).map(|&point| point.into()).collect();
            art.line(shapes::curve(&points), color, width);
        }
    }
}
