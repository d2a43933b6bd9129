//! What a phrase fills a poster with until the next cut: a forest of raised arms, or the cloth of
//! two characters' threads.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, Transform};
use retablo_mesa::ir::{Phrase, PieceId, Verb, Word};
use retablo_mesa::timeline::{Cue, Span, Timeline};

use super::cloth::Cloth;
use super::story;
use super::story::{Deed, DeedKind};
use crate::canon::{CANON, named};
use crate::easing::{sprung, turn_of};
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Dice, outline, svg};
use crate::moment::Moment;
use crate::page::Page;
use crate::plane::Plane;

/// Hands stand on their wrist, which is 40 wide.
const FIST: &str =
    "M-20 4L-33-30V-72Q-33-82-25-82T-17-73Q-17-88-8-88T0-77Q0-90 9-90T17-77Q17-86 25-86T33-75V-58Q44-54 42-40L20 4z";
const KNUCKLES: &str = "M-17-72V-54M0-76V-54M17-76V-58M36-56L2-52Q-4-42 4-38L20-36";
const HAND: &str =
    "M-20 4L-29-36V-96q6-11 13 0V-112q7-11 14 0V-120q7-11 14 0V-110q7-11 14 0V-52L40-76q12-6 12 8L34-22L20 4z";
const FINGERS: &str = "M-16-96V-62M-2-112V-66M12-110V-66";
const PALM: &str = "M-20 4L-30-36L-58-84q2-14 13-7L-24-60L-34-112q6-12 15-3L-7-66L-3-124q8-10 15 0L11-66L29-112q11-7 14 5L27-48L56-62q12 2 6 13L30-16L20 4z";
const CREASE: &str = "M-16-42Q0-46 14-40M14-34Q2-24 6-10";

/// The phrase of this form that is in force, and its window.
pub fn in_force<'a>(timeline: &'a Timeline, beat: usize, form: &str) -> Option<(&'a Phrase, &'a Cue, Span)> {
    story::of_shot(timeline, beat).find_map(|(cue, span)| match &cue.verb {
        Verb::Phrase(phrase) if phrase.form == form => Some((phrase, cue, span)),
        _ => None,
    })
}

/// Three ranks that rise one after another, and then sway.
pub fn forest(moment: &Moment) -> Vec<Plane> {
    let timeline = &moment.film.timeline;
    let Some((phrase, cue, span)) = in_force(timeline, moment.index, "bosque") else { return Vec::new() };
    let (page, kind) = (&moment.layout.page, phrase.words.last().copied().unwrap_or("brazos"));
    let seconds = moment.scene_time() as f32;
    let front = page.figure.unwrap_or(page.ink());
    let rank = |(rank, color): (usize, Color)| {
        let sheet = [page.sheet.width, page.sheet.height].map(f32::to_bits);
        let list = moment.film.keep_list(("forest", kind, rank, color, page.ground, sheet, cue.range), || {
            arms(page, kind, rank, color, moment.take).shown(page.finish(), cue.range)
        });
        let sunk = 1.0 - sprung(turn_of(span.progress(moment.at) as f32, rank, 3, 0.7));
        let sway = Vec2::from_angle(seconds * 2.6 + rank as f32 * 2.1) * vec2(5.0, 9.0);
        let transform = Transform::from_translate(sway.x.round(), (sway.y + sunk * page.sheet.height * 0.8).round());
        Plane { transform, remoteness: 0.3 - 0.1 * rank as f32, ..Plane::new(list) }
    };
    [page.ground.mix(front, 0.28), page.accent, front].into_iter().enumerate().map(rank).collect()
}

fn arms(page: &Page, kind: Word, rank: usize, color: Color, take: u32) -> Art {
    let mut art = Art::new(Dice::of(&format!("bosque/{rank}"), take));
    let is_of_hands = kind.starts_with("manos");
    let scale = (0.72 + 0.2 * rank as f32) * if is_of_hands { 1.25 } else { 1.0 };
    let (sheet, step) = (page.sheet, scale * if kind == "manos abiertas" { 135.0 } else { 112.0 });
    let height = sheet.height * (0.43 - 0.1 * rank as f32) * if is_of_hands { 0.84 } else { 1.0 };
    let crease = color.mix(page.ground, 0.7);
    for index in 0..=(sheet.width / step) as usize + 1 {
        let x = (index as f32 - 0.37 * rank as f32) * step + art.dice.jitter(step * 0.16);
        let wrist = vec2(x, sheet.bottom() - height + art.dice.jitter(34.0));
        let lean = art.dice.jitter(9.0) + (x / sheet.width - 0.5) * 16.0;
        let (hand, lines) = match kind {
            "punos" => (FIST, KNUCKLES),
            "brazos y punos" if index % 2 == 0 => (FIST, KNUCKLES),
            "manos abiertas" => (PALM, CREASE),
            _ => (HAND, FINGERS),
        };
        let (length, thumb) = (height / scale * 1.2 + 90.0, art.dice.pick(&[-1.0, 1.0]));
        art.with(placed(wrist, lean).pre_scale(scale * thumb, scale), |art| {
            let arm = [vec2(-20.0, 0.0), vec2(20.0, 0.0), vec2(36.0, length), vec2(-36.0, length)];
            art.paper(outline(arm), color, 0.7);
            art.paper(svg(hand), color, 0.7);
            art.paper(outline([vec2(-19.0, -2.0), vec2(19.0, -2.0), vec2(22.0, 30.0), vec2(-22.0, 30.0)]), color, 0.0);
            art.wire(svg(lines), crease, 2.6);
            if !is_of_hands {
                art.card(area(-29.0, 62.0, 58.0, 13.0), crease, 0.0);
            }
        });
    }
    art
}

/// `los hilos de A y B se entretejen`: a hanging in their two colours, behind the pieces.
pub fn threads(moment: &Moment) -> Option<Plane> {
    let (timeline, layout) = (&moment.film.timeline, &moment.layout);
    let (phrase, cue, span) = in_force(timeline, moment.index, "hilos")?;
    let (sheet, stage) = (layout.page.sheet, layout.page.stage());
    let across = |piece: Option<PieceId>| Some(layout.actor(piece?)?.home.center.x / sheet.width);
    let mut pair = [0, 1].map(|index| {
        let piece = phrase.targets.get(index).and_then(|target| target.piece());
        let color = piece.and_then(|piece| moment.script().piece(piece).colour).map(named);
        (across(piece).unwrap_or(index as f32), color.unwrap_or([layout.page.accent, CANON.blue][index]))
    });
    pair.sort_by(|one, other| one.0.total_cmp(&other.0));
    let since = story::of_shot(timeline, moment.index).take_while(|(other, _)| other.range != cue.range);
    let deed = |(cue, span): (&Cue, Span)| match &cue.verb {
        Verb::Event(event) if story::cloth_event(event.name) => {
            Some(Deed { kind: DeedKind::Cloth(event.name, event.piece), span })
        }
        _ => None,
    };
    let mut deeds: Vec<Deed> = since.filter_map(deed).collect();
    deeds.reverse();

    let hanging = Area::around(stage.at(0.5, 0.42), sheet.width + 30.0, stage.height * 0.62);
    let mut cloth = Cloth::new(hanging, pair.map(|(_, color)| color.mix(layout.page.ground, 0.35)));
    cloth.seam = 0.5;
    let (cloth, woven) =
        (cloth.after(&deeds, moment.at, |piece| across(piece).unwrap_or(0.8)), span.progress(moment.at));
    let draw = || {
        let mut art = Art::new(Dice::of("hilos", moment.take));
        cloth.draw_with(&mut art, &[], layout.page.ink(), woven as f32);
        art.shown(layout.page.finish(), cue.range)
    };
    let is_still = woven >= 1.0 && deeds.iter().all(|deed| deed.progress(moment.at).fract() == 0.0);
    let done = deeds.iter().filter(|deed| deed.progress(moment.at) >= 1.0).count();
    let list = if is_still { moment.film.keep_list(("threads", moment.index, done), draw) } else { draw().into() };
    (woven > 0.0).then(|| Plane { remoteness: 0.2, ..Plane::new(list) })
}
