//! `marca:` gestures, drawn with a marker over the words that they name.

use glam::{Vec2, vec2};
use retablo_canvas::{DisplayList, Group};
use retablo_mesa::ir::{Verb, Word};

use crate::canon::{CANON, named};
use crate::compose::{Actor, Spot};
use crate::easing::ease;
use crate::geometry::{Area, clock};
use crate::material::{Art, Dice, Finish, curve};
use crate::moment::Moment;

const NIB: f32 = 7.0;

/// The marks on `actor`, in the coordinates of the sheet.
pub fn draw(moment: &Moment, actor: &Actor, spot: Spot) -> DisplayList {
    let (presence, page) = (&actor.presence, &moment.layout.page);
    let earlier = presence.marks.iter().map(|mark| (mark, 1.0, presence.piece.range));
    let current = presence.cues.iter().filter(|cue| cue.span.start <= moment.at);
    let mut list = DisplayList::new();
    for (verb, progress, range) in
        earlier.chain(current.map(|cue| (&cue.verb, cue.span.progress(moment.at) as f32, cue.range)))
    {
        let Verb::Mark { gesture, words, .. } = verb else { continue };
        let mut dice = Dice::of(&format!("{}/{gesture}/{words}", presence.piece.identity), moment.take);
        let mut lines = actor.art.find(words);
        if lines.is_empty() {
            lines.push(actor.art.bounds().grown(-16.0, -16.0));
        }
        // It is drawn for where the piece rests, so that it keeps its shape as the piece moves.
        let strokes = strokes(&mut dice, gesture, &lines, |words| approach(moment, actor, words));
        let width = NIB * page.craft.nib() / actor.home.scale.max(0.05).sqrt();
        let (mut rim, mut ink) = (Art::new(dice.clone()), Art::new(dice));
        for stroke in strokes {
            let path = curve(stroke);
            // A pale undercoat keeps it clear of a red or a dark card.
            rim.line(path.clone(), CANON.leaf.with_alpha(0.85), width * 1.25);
            ink.marker(path, page.craft.ink.unwrap_or(named("bermellon")), width);
        }
        let finish = Finish { drawn: ease(progress), boil: moment.boil(&ink), ..page.finish() };
        let mut mark = DisplayList::new();
        mark.set_source(Some(range));
        rim.show(finish, &mut mark);
        ink.show(finish, &mut mark);
        let mark = if progress < 1.0 { mark.into() } else { mark.kept_at(actor.transform(actor.home)) };
        list.group(Group::new(mark).transform(actor.transform(spot)));
    }
    list
}

/// The tail and the tip of an arrow at `words`, from the side where it crosses least.
fn approach(moment: &Moment, actor: &Actor, words: Area) -> [Vec2; 2] {
    let ways = [
        (words.at(0.6, 0.0), vec2(64.0, -84.0)),
        (words.at(0.6, 1.0), vec2(64.0, 84.0)),
        (words.at(1.0, 0.5), vec2(104.0, -30.0)),
        (words.at(0.0, 0.5), vec2(-104.0, -30.0)),
    ];
    let arrows = ways.map(|(side, away)| [side + away * 1.18, side + away * 0.18]);
    let crossings = |[tail, tip]: &[Vec2; 2]| -> usize {
        let cost = |step: u8| {
            let point = Area::around(tail.lerp(*tip, f32::from(step) / 5.0), 8.0, 8.0);
            let on_sheet = point.transformed(actor.transform(actor.home));
            let others = moment.layout.actors.iter().filter(|other| !other.is_background());
            let crossed = others.filter(|other| other.area(other.home).overlaps(on_sheet)).count();
            crossed + 2 * usize::from(!moment.layout.page.stage().overlaps(on_sheet))
        };
        (0..=5).map(cost).sum()
    };
    arrows.into_iter().min_by_key(crossings).unwrap_or(arrows[0])
}

/// The strokes of a gesture on these lines of text, each as closely spaced points.
fn strokes(dice: &mut Dice, gesture: Word, lines: &[Area], approach: impl Fn(Area) -> [Vec2; 2]) -> Vec<Vec<Vec2>> {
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
            let [tail, tip] = approach(whole);
            let barb =
                |degrees: f32| tip + Vec2::from_angle(degrees.to_radians()).rotate(tail - tip).normalize() * 30.0;
            vec![swipe(tail, tip), swipe(barb(-36.0), tip), swipe(tip, barb(36.0))]
        }
        _ => {
            let (reach, start) = (whole.size() * vec2(0.54, 0.7) + vec2(11.0, 14.0), dice.between(0.05, 0.2));
            vec![sample(|along| whole.center() + clock(start - along * 1.14) * (reach + (along - 0.4) * 9.0))]
        }
    }
}

fn sample(point: impl Fn(f32) -> Vec2) -> Vec<Vec2> {
    (0..=32).map(|step| point(step as f32 / 32.0)).collect()
}
