//! The torn strips of ink or paper that close the picture on each side.

use glam::{Vec2, vec2};
use retablo_base::Cancelled;
use retablo_canvas::{DisplayList, Group, Transform};

use super::format::Dress;
use super::lab::Print;
use super::paper::drawn;
use super::{Bench, viewer};
use crate::canon::CANON;
use crate::geometry::{Area, carried, placed};

/// A band reaches this far past the frame, so that only one of its edges shows.
const OVERHANG: f32 = 30.0;

pub fn draw(bench: &Bench, print: &mut Print) -> Result<(), Cancelled> {
    let (gate, whole) = (&bench.gate, bench.lab.whole);
    if gate.dress == Dress::Television {
        return viewer::television(bench, print);
    }
    let (seen, mut list) = (gate.viewer.unwrap_or(whole), DisplayList::new());
    for side in [1, 3, 0, 2].into_iter().filter(|&side| gap(gate.window, seen, side) > 0.5) {
        // A band that is just coming in keeps its ragged edge out of sight.
        let place = |window: Area| {
            edge(window, whole, side).pre_translate(0.0, -(9.0 - gap(window, seen, side) * 0.6).max(0.0))
        };
        let (now, rest) = (place(gate.window), place(gate.settled));
        let [along, across] = if side % 2 == 0 { [whole.width, whole.height] } else { [whole.height, whole.width] };
        let (end, depth) = (along / 2.0 + OVERHANG, -across / 2.0 - OVERHANG * 5.0);
        let strip = |part: &str, corners: &[Vec2]| {
            drawn(bench.lab, &format!("banda {side} {part}"), |art| match gate.dress {
                Dress::Paper => art.torn(corners, CANON.kraft.mix(CANON.yellow, 0.12).darker(side as f32 * 0.02), 1.0),
                _ => art.torn(corners, CANON.night, 0.0),
            })
        };
        let mut lay = |strip: DisplayList, moved: Transform| {
            list.group(Group::new(strip.kept_at(rest)).transform(now.pre_concat(moved)));
        };
        let torn = gate.tears[side];
        if torn <= 0.0 {
            let corners = [vec2(-end, depth), vec2(end, depth), vec2(end, 0.0), vec2(-end, 0.0)];
            lay(strip("entera", &corners), Transform::identity());
            continue;
        }
        let thickness = gap(gate.settled, seen, side).max(40.0);
        let rip = |sign: f32, lean: f32| {
            let (foot, head) = (sign * along * 0.33, sign * along * lean);
            [
                vec2(foot, 0.0),
                vec2(foot * 0.6 + head * 0.4 + sign * 26.0, -thickness * 0.4),
                vec2(head, -thickness),
                vec2(head, depth),
            ]
        };
        let (left, right) = (rip(-1.0, 0.17), rip(1.0, 0.24));
        lay(strip("izquierda", &[&left[..], &[vec2(-end, depth), vec2(-end, 0.0)]].concat()), Transform::identity());
        lay(strip("derecha", &[&right[..], &[vec2(end, depth), vec2(end, 0.0)]].concat()), Transform::identity());
        if torn < 1.0 {
            let scrap: Vec<Vec2> = left.into_iter().chain(right.into_iter().rev()).collect();
            let flight = vec2(60.0, -thickness - OVERHANG - 40.0) * torn * torn;
            lay(strip("jiron", &scrap), carried(right[0], right[0] + flight, 1.0, 13.0 * torn));
        }
    }
    print.draw(list)
}

/// Takes a band that lies above the x axis to one side of the window, clockwise from the top.
fn edge(window: Area, whole: Area, side: usize) -> Transform {
    let middle = whole.center();
    let ends = [(middle.x, window.y), (window.right(), middle.y), (middle.x, window.bottom()), (window.x, middle.y)];
    placed(ends[side], 90.0 * side as f32)
}

fn gap(inner: Area, outer: Area, side: usize) -> f32 {
    [inner.y - outer.y, outer.right() - inner.right(), outer.bottom() - inner.bottom(), inner.x - outer.x][side]
}
