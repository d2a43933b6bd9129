//! What is pasted behind the pieces: the giant word, and the bills of `> empapela`.

use retablo_canvas::{Color, DisplayList, Font, Group, Transform};
use retablo_mesa::ir::Verb;

use super::Stack;
use super::changes::Change;
use crate::camera;
use crate::canon::{CANON, legible, named};
use crate::easing::ease;
use crate::geometry::{Area, area, clock, placed};
use crate::material::{Art, Dice, Finish, outline};
use crate::page::Page;

const STAMPING_SECONDS: f64 = 0.35;
const PAPERING_SECONDS: f64 = 1.6;

/// The chapter's word, or the one that a `> gigante` has put in its place.
pub fn giant(stack: &mut Stack, remoteness: f32) {
    let (moment, unit) = (stack.moment, &stack.moment.script().units[stack.moment.direction().unit]);
    let asked = Change::Giant.in_force(moment, STAMPING_SECONDS).and_then(|(cue, progress)| {
        let Verb::Event(event) = &cue.verb else { return None };
        Some((event.argument.as_ref().or(unit.giant.as_ref()).or(unit.title.as_ref())?, cue.range, ease(progress)))
    });
    let Some((word, range, progress)) = asked.or(unit.giant.as_ref().map(|word| (word, unit.range, 1.0))) else {
        return;
    };
    let is_on_a_set = remoteness > 0.0;
    stack.add(remoteness, range, progress, |page, list| {
        let room = if is_on_a_set { page.stage().row(0, 2).grown(0.0, 50.0) } else { page.stage().grown(20.0, 60.0) };
        let kept = moment.film.keep_list(("giant", page, word, is_on_a_set), || {
            let mut art = Art::new(Dice::of(word, moment.take));
            let color = match (is_on_a_set, page.is_dark()) {
                (true, is_dark) => page.accent.lighter(0.25).with_alpha(if is_dark { 0.4 } else { 0.7 }),
                (false, true) => page.accent.lighter(0.4).with_alpha(0.12),
                (false, false) => legible(page.accent, page.ground).with_alpha(0.14),
            };
            art.label(&word.to_uppercase(), Font::Poster, 620.0, room, color);
            art.shown(page.finish(), None)
        });
        list.group(Group::new(kept).transform(swollen(room, 1.0 + 0.2 * (1.0 - progress))));
    });
}

fn swollen(area: Area, scale: f32) -> Transform {
    let shift = area.center() * (1.0 - scale);
    Transform::from_row(scale, 0.0, 0.0, scale, shift.x, shift.y)
}

/// Bills go up one after another, from the middle outwards, until the page is lost under them.
pub fn bills(stack: &mut Stack) {
    let moment = stack.moment;
    let Some((cue, progress)) = Change::Papered.in_force(moment, PAPERING_SECONDS) else { return };
    stack.add(0.0, cue.range, 1.0, |page, list| {
        let bill = |index: usize, place: Area| {
            let (mut art, mut list) =
                (Art::new(Dice::of(&format!("empapela/{index}"), moment.take)), DisplayList::new());
            draw_bill(&mut art, page, place);
            art.show(Finish { light: Color::WHITE, ..page.finish() }, &mut list);
            list
        };
        let places = places(page, moment.take);
        if progress >= 1.0 {
            return list.group(Group::new(moment.film.keep_list(("papered", page), || {
                let mut wall = DisplayList::new();
                places.iter().enumerate().for_each(|(index, (place, _))| wall.group(Group::new(bill(index, *place))));
                wall
            })));
        }
        for (index, (place, turn)) in places.into_iter().enumerate().filter(|(_, (_, turn))| *turn < progress) {
            let falling = 1.0 - ease((progress - turn) / 0.12);
            let kept = moment.film.keep_list(("bill", page, index), || bill(index, place));
            list.group(
                Group::new(kept)
                    .transform(placed((0.0, (-40.0 * falling).round()), 0.0))
                    .opacity(1.0 - falling * falling),
            );
        }
    });
}

/// Each with its turn, from 0 to 1, in that order.
fn places(page: &Page, take: u32) -> Vec<(Area, f32)> {
    let (reach, mut dice) = (camera::reach(page.sheet), Dice::of("empapela", take));
    let (columns, rows) = ((reach.width / 230.0) as usize, (reach.height / 270.0) as usize);
    let place = |index: usize| {
        let cell =
            reach.column(index % columns, columns).row(index / columns, rows).grown(44.0, 44.0).moved(dice.nudge(24.0));
        let distance = cell.center().distance(page.sheet.center()) / page.sheet.size().length();
        (cell, (distance * 0.9 + dice.between(0.0, 0.3)).min(0.87))
    };
    let mut places: Vec<_> = (0..columns * rows).map(place).collect();
    places.sort_by(|one, other| one.1.total_cmp(&other.1));
    places
}

/// In tints of the page, so that what reads on it reads on them.
fn draw_bill(art: &mut Art, page: &Page, place: Area) {
    let inks = [page.accent, CANON.yellow, CANON.red, named("celeste"), CANON.kraft, CANON.leaf];
    let paper = page.ground.mix(art.dice.pick(&inks), if page.is_dark() { 0.12 } else { 0.3 });
    let ink = paper.mix(art.dice.pick(&inks[..4]).mix(page.ink(), 0.3), 0.18);
    let (bill, tilt) = (Area::around((0.0, 0.0), place.width, place.height), art.dice.jitter(4.0));
    art.with(placed(place.center(), tilt), |art| {
        art.card(bill, paper, 0.3);
        let (picture, radius) = (bill.at(0.5, 0.36), bill.width * 0.26);
        match art.dice.below(4) {
            0 => art.counter(picture, radius, ink, 0.0),
            1 => art.ink(
                outline((0..20).map(|point| picture + clock(point as f32 / 20.0) * radius * [1.1, 0.6][point % 2])),
                ink,
            ),
            2 => art.ink(outline([bill.at(0.15, 0.58), bill.at(0.5, 0.12), bill.at(0.85, 0.58)]), ink),
            _ => (0..4).for_each(|stripe| {
                art.ink(Area::around(picture, radius * 3.0, radius * 2.0).row(stripe * 2, 7).path(), ink)
            }),
        }
        for (line, weight) in [20.0, 7.0, 7.0, 7.0].into_iter().enumerate() {
            let (at, width) = (bill.at(0.5, 0.69 + 0.06 * line as f32), bill.width * art.dice.between(0.45, 0.74));
            art.ink(area(at.x - width / 2.0, at.y - weight, width, weight).path(), ink);
        }
    });
}
