//! `SIMULTÁNEO` and `> a la vez`: several shots in one frame.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, vec2};
use retablo_base::Cancelled;
use retablo_canvas::{DisplayList, Group, pen};

use super::lab::{Cutting, Print, View};
use super::paper::{SHADOW, baize, drawn, mount, shade, table};
use super::subjects::{self, BUST, FACE};
use super::{Bench, still};
use crate::canon::CANON;
use crate::easing::{ease, phase};
use crate::geometry::{Area, carried, clock, placed};
use crate::material::outline;
use crate::moment::Moment;

/// The beat that is playing, and three more.
const SHOTS: usize = 4;

const TURNS_A_SECOND: f64 = 0.07;

/// How large the clip before is under `a la vez`, and how long it takes to come and to go.
const INSET: f32 = 0.27;
const INSET_SECONDS: f64 = 0.6;

pub fn draw(bench: &Bench, print: Print) -> Result<Print, Cancelled> {
    let Some((arrangement, open)) = arrangement(bench) else { return Ok(print) };
    if arrangement == "en abanico que gira" {
        return pinwheel(bench, print, open);
    }
    let (window, accent) = (bench.gate.window, bench.moment.layout.page.accent);
    let is_grid = arrangement == "en rejilla";
    let (own, mut list) = (print.into_cutting(), DisplayList::new());
    for shot in (0..SHOTS).rev() {
        let (center, scale, degrees) = if is_grid { cell(window, shot) } else { card(window, shot) };
        if shot == 0 {
            let place =
                carried(window.center(), window.center().lerp(center, open), 1.0.lerp(scale, open), degrees * open);
            mount(&own, window, place, open, accent, &mut list);
            continue;
        }
        let panel = Area::around(center, window.width * scale, window.height * scale);
        // In a fan, only the left of a card shows.
        let clear = if is_grid { panel } else { Area { width: panel.width * 0.62, ..panel } };
        let from = if is_grid { window.center() } else { card(window, 0).0 };
        let place = carried(center, from.lerp(center, open), 1.0, degrees * open);
        mount(&other(bench, shot, panel, clear)?, panel, place, 1.0, CANON.leaf, &mut list);
    }
    let mut print = table(bench.lab, if is_grid { CANON.night.lighter(0.05) } else { baize() })?;
    print.draw(list)?;
    Ok(print)
}

/// The one in force, and how far open it is. To change, it folds away and opens again.
fn arrangement(bench: &Bench) -> Option<(&'static str, f32)> {
    let mut now = bench.moment.look().words("simultaneo").first().map(|word| (*word, 1.0));
    for (order, progress) in bench.orders.begun() {
        now = match (order.name.strip_prefix("simultaneo "), now) {
            (Some(next), Some((last, _))) if next == last => now,
            (Some(_), Some((last, open))) if progress < 0.5 => Some((last, open * (1.0 - ease(progress * 2.0)))),
            (Some(next), Some(_)) => Some((next, ease(progress * 2.0 - 1.0))),
            (Some(next), None) => Some((next, ease(progress))),
            (None, Some((last, open))) if order.name == "un solo plano" => Some((last, open * (1.0 - ease(progress)))),
            (None, _) => now,
        }
        .filter(|(_, open)| *open > 0.0);
    }
    now
}

/// The middle, the scale and the tilt of a shot.
fn cell(window: Area, shot: usize) -> (Vec2, f32, f32) {
    let cell = window.grown(-8.0, -8.0).row(shot / 2, 2).column(shot % 2, 2);
    (cell.center(), cell.grown(-15.0, -15.0).scale_for(window.size()), 0.0)
}

fn card(window: Area, shot: usize) -> (Vec2, f32, f32) {
    let (degrees, arm) = (10.0 - 12.5 * shot as f32, window.width * 0.74);
    let (top, scale) = if window.width > window.height { (0.4, 0.43) } else { (0.45, 0.35) };
    let pivot = window.at(0.61, top) + vec2(0.0, arm);
    (pivot + clock(degrees / 360.0) * arm, scale, degrees)
}

/// The beats that follow in the scene, playing at once. If it runs out of them, this one from closer.
fn other(bench: &Bench, shot: usize, panel: Area, clear: Area) -> Result<Cutting, Cancelled> {
    let (own, timeline) = (&bench.moment, &bench.lab.film.timeline);
    let scene = &timeline.script.scenes[own.direction().scene].beats;
    let count = scene.end.min(timeline.beats.len()) - scene.start;
    let moment = if shot < count {
        let index = scene.start + (own.index - scene.start + shot) % count;
        // Its best stretch, so that no cell stands empty.
        let poster = timeline.beats[index].poster;
        let stretch = (poster - 0.5).max(0.1);
        Moment { before: None, ..Moment::new(own.film, index, poster.min(0.5) + bench.at % stretch) }
    } else {
        own.clone()
    };
    let (posed, sheet) = (subjects::posed(&moment), moment.layout.page.sheet);
    let pieces = subjects::all(&posed, if shot == SHOTS - 1 { FACE } else { BUST });
    let part = match pieces.get(shot % pieces.len().max(1)) {
        _ if shot < count => subjects::main(&posed, posed.at, BUST).unwrap_or(sheet),
        Some((_, area)) => *area,
        None => sheet.column(shot - 1, SHOTS - 1).row(shot % 2, 2),
    };
    let least = (panel.size() / sheet.size()).min_element();
    let view = subjects::framing(part, sheet, clear, least * (1.5 + 0.45 * shot as f32));
    Ok(bench.lab.shot(&moment, panel, View::still(view))?.into_cutting())
}

/// The blades turn over the shot, and the picture in each stays upright.
fn pinwheel(bench: &Bench, mut print: Print, open: f32) -> Result<Print, Cancelled> {
    let (window, scene_time) = (bench.gate.window, bench.moment.when(bench.at).scene_time());
    let turns = (scene_time * TURNS_A_SECOND).fract() as f32 - 0.3 * (1.0 - open);
    let (hub, reach) = (window.center(), (window.width * window.height).sqrt() * 0.54);
    let (panel, mut list) = (Area::around(hub, reach * 1.14, reach * 1.14), DisplayList::new());
    let posed = subjects::posed(&bench.moment);
    for shot in 0..SHOTS {
        let clear = Area::around(hub, reach * 0.58, reach * 0.58);
        let picture = match shot {
            0 => {
                let sheet = posed.layout.page.sheet;
                let view = subjects::framing(subjects::main(&posed, bench.at, 1.0).unwrap_or(sheet), sheet, clear, 0.8);
                bench.shot(panel, View::still(view))?.into_cutting()
            }
            _ => other(bench, shot, panel, clear)?,
        };
        let way = clock(turns + shot as f32 / SHOTS as f32) * reach * open;
        let edge = outline(blade().map(|point| hub + way.rotate(point)));
        list.fill(edge.clone().and_then(|edge| edge.transform(placed(SHADOW * 2.0, 0.0))), shade());
        picture.paste(edge.clone(), carried(hub, hub + way.rotate(vec2(0.42, 0.29)), open, 0.0), &mut list);
        list.stroke(edge, if shot == 0 { bench.moment.layout.page.accent } else { CANON.leaf }, pen(8.0 * open));
    }
    list.group(Group::new(drawn(bench.lab, "molinillo", |art| {
        art.counter(hub, 26.0 * open, CANON.gold, 0.8);
        art.counter(hub - 5.0 * open, 9.0 * open, CANON.yellow.lighter(0.4), 0.0);
    })));
    print.tint(CANON.night, 0.7 * open);
    print.draw(list)?;
    Ok(print)
}

/// A straight edge along x, and a round one that sweeps from its tip back to the next blade.
fn blade() -> impl Iterator<Item = Vec2> {
    let rim = (0..=20).map(|step| {
        let along = step as f32 / 20.0;
        Vec2::from_angle(along * TAU / 4.0) * (1.0 - 0.46 * along.powf(1.6))
    });
    [Vec2::ZERO].into_iter().chain(rim)
}

/// `> a la vez`: the clip before stays in view, as a photograph taped to a corner.
pub fn meanwhile(bench: &Bench, mut print: Print) -> Result<Print, Cancelled> {
    let (moment, window) = (&bench.moment, bench.gate.window);
    let order = bench.orders.latest("a la vez").filter(|(order, _)| order.beat == moment.index);
    let (Some((order, _)), Some(before)) = (order, moment.index.checked_sub(1)) else { return Ok(print) };
    let come = ease(((bench.at - order.span.start) / INSET_SECONDS) as f32);
    let gone = ease(1.0 - ((moment.beat.span.length() - bench.at - 0.05) / INSET_SECONDS * 2.0) as f32);
    if gone >= 1.0 || bench.is_a_still {
        return Ok(print);
    }
    let (sheet, view) = (moment.layout.page.sheet, bench.view().now);
    let room = moment.layout.page.stage().grown(24.0, 6.0);
    let corners = [(1.0, 0.0), (0.0, 0.0), (0.5, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(across, down)| {
        Area::around(room.at(across, down), sheet.width * INSET, sheet.height * INSET).kept_in(room)
    });
    let corner = subjects::emptiest(moment, corners).transformed(view);
    let center = window.center().lerp(corner.center(), come) - vec2(0.0, (corner.bottom() + 40.0) * gone);
    let place = carried(window.center(), center, 1.0.lerp(corner.width / window.width, come), 2.5 * come);
    let earlier = still(bench.lab, before, bench.lab.film.timeline.beats[before].poster, false)?;
    let mut list = DisplayList::new();
    mount(&earlier.picture, window, place, come, CANON.leaf, &mut list);
    let tape =
        drawn(bench.lab, "a la vez", |art| art.tape(center - vec2(0.0, corner.height / 2.0 + 4.0), 0.0, CANON.yellow));
    list.group(Group::new(tape).opacity(phase(come, 0.95, 1.0)));
    print.draw(list)?;
    Ok(print)
}
