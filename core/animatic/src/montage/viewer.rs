//! The two frames with round corners: the paper viewer of a film that changes format, and the television.

use glam::{Vec2, vec2};
use retablo_base::Cancelled;
use retablo_canvas::{DisplayList, pen};

use super::Bench;
use super::lab::Print;
use super::paper::{alone, drawn, rounded};
use crate::canon::{CANON, named};
use crate::geometry::{Area, area, clock};
use crate::material::{Art, curve, joined, outline, polyline, ring};

const CORNER: f32 = 28.0;

/// The least room beside the tube for the knobs and the loudspeaker.
const CONTROLS: f32 = 120.0;

pub fn draw(bench: &Bench, print: &mut Print) -> Result<(), Cancelled> {
    let Some(opening) = bench.gate.viewer else { return Ok(()) };
    let (lab, hole) = (bench.lab, rounded(opening, CORNER));
    let color = if bench.moment.script().room == "pizarra" { CANON.soft_ink } else { CANON.sunken };
    let mut list =
        drawn(lab, "visor", |art| art.paper(ring(lab.whole.grown(20.0, 20.0).corners(), hole.clone()), color, 0.7));
    list.stroke(outline(hole), CANON.ink, pen(2.5));
    print.draw(kept_if_still(bench, list))
}

pub fn television(bench: &Bench, print: &mut Print) -> Result<(), Cancelled> {
    let (whole, screen) = (bench.lab.whole, bench.gate.window);
    let mut list = DisplayList::new();
    let lines = (0..(screen.height / 6.0) as usize + 2).map(|line| screen.y + line as f32 * 6.0 - 4.0);
    list.fill(
        joined(lines.map(|y| area(screen.x - 8.0, y, screen.width + 16.0, 2.0).path())),
        CANON.night.with_alpha(0.1),
    );
    for inset in [10.0, 22.0, 40.0] {
        list.fill(ring(tube(screen, 4.0), tube(screen, -inset)), CANON.night.with_alpha(0.09));
    }
    let glint = tube(screen, -30.0)[77..89].to_vec();
    list.stroke(curve(glint), CANON.leaf.with_alpha(0.4), pen(9.0));
    let cabinet = drawn(bench.lab, "televisor", |art| {
        let wood = named("minio").mix(CANON.ink, 0.62);
        art.paper(ring(whole.grown(20.0, 20.0).corners(), tube(screen, 12.0)), wood, 0.0);
        art.paper(ring(tube(screen, 23.0), tube(screen, 5.0)), named("crema"), 0.6);
        art.paper(ring(tube(screen, 8.0), tube(screen, 0.0)), CANON.night, 0.0);
        let seen = bench.gate.viewer.unwrap_or(whole);
        let (beside, below) = (seen.right() - screen.right(), seen.bottom() - screen.bottom());
        if beside >= CONTROLS {
            let middle = screen.right() + beside / 2.0 + 12.0;
            controls(art, vec2(middle, screen.y + 80.0), Vec2::Y);
            grille(art, Area::around((whole.width - middle, screen.center().y), 84.0, screen.height - 90.0));
        } else if below >= CONTROLS {
            controls(art, vec2(screen.x + 80.0, screen.bottom() + (below / 2.0 + 12.0).min(110.0)), Vec2::X);
        }
    });
    cabinet.items().iter().for_each(|item| list.add(item.clone()));
    print.draw(kept_if_still(bench, list))
}

fn kept_if_still(bench: &Bench, list: DisplayList) -> DisplayList {
    if bench.gate.is_still() { alone(list.kept()) } else { list }
}

/// The bulging face of a tube, clockwise from the top.
fn tube(screen: Area, margin: f32) -> Vec<Vec2> {
    let half = screen.size() / 2.0 + margin + 4.0;
    let point = |step: usize| {
        let way = clock(step as f32 / 96.0);
        screen.center() + way / (way.x.abs().powi(9) + way.y.abs().powi(9)).powf(1.0 / 9.0) * half
    };
    (0..96).map(point).collect()
}

fn controls(art: &mut Art, first: Vec2, along: Vec2) {
    for (place, radius, turns) in [(0.0, 40.0, 0.12), (110.0, 40.0, 0.8), (205.0, 22.0, 0.3), (265.0, 22.0, 0.95)] {
        let center = first + along * place;
        art.counter(center, radius, CANON.gold, 0.7);
        art.counter(center, radius * 0.74, named("crema"), 0.3);
        let way = clock(turns) * radius * 0.6;
        art.wire(polyline([center - way * 0.4, center + way]), CANON.ink, radius * 0.18);
    }
    art.counter(first + along * 335.0, 9.0, CANON.red.lighter(0.1), 0.3);
}

fn grille(art: &mut Art, area: Area) {
    let slots = (area.height / 22.0) as usize;
    art.ink(joined((0..slots).map(|slot| area.row(slot, slots).grown(0.0, -6.5).rounded(4.0))), CANON.night);
}
