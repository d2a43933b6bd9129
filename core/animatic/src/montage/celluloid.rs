//! The frame as an object (§8.5): a strip of film with its perforations, which can slip, and a picture that turns.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, vec2};
use retablo_base::Cancelled;
use retablo_canvas::{DisplayList, Font, Group};

use super::Bench;
use super::lab::Print;
use super::paper::{baize, drawn, mount, table};
use crate::canon::{CANON, named};
use crate::easing::{ease, phase};
use crate::geometry::{Area, carried, placed};
use crate::material::joined;

/// How far `el cuadro gira` turns it each time, in degrees.
const TURN: f32 = 11.0;

/// The celluloid on each side of the picture, as a share of its width.
const EDGE: f32 = 0.125;

/// The line between two frames, as a share of their height.
const FRAME_LINE: f32 = 0.045;

/// How many frames go by when it derails.
const SLIP: f32 = 2.0;

pub fn draw(bench: &Bench, print: Print) -> Result<Print, Cancelled> {
    turned(bench, strip(bench, print)?)
}

fn strip(bench: &Bench, print: Print) -> Result<Print, Cancelled> {
    let slipping = bench.orders.latest("el fotograma se descarrila").map(|it| it.1).filter(|slip| *slip < 1.0);
    let (slip, shown) =
        (slipping.unwrap_or(0.0), bench.orders.switch(false, "se ven las perforaciones", "se van las perforaciones"));
    if slip <= 0.0 && shown <= 0.0 {
        return Ok(print);
    }
    let (window, loose) = (bench.gate.window, (slip * PI).sin().max(0.0).sqrt());
    let pitch = window.height * (1.0 + FRAME_LINE);
    // It lurches, catches for an instant between two frames, and goes on until the claw finds it.
    let frames = 0.6 * ease(phase(slip, 0.0, 0.35)) + (SLIP - 0.6) * ease(phase(slip, 0.5, 1.0));
    let off =
        vec2(window.width * (0.06 + 0.015 * (slip * TAU * 2.0).sin()) * loose, -(frames - frames.round()) * pitch);
    let scale = 1.0.lerp(1.0 / (1.0 + 2.0 * EDGE), shown.max(loose * 0.7));
    let place = carried(window.center(), window.center() + off * scale, scale, -2.5 * loose);
    let (picture, mut film) = (print.into_cutting(), DisplayList::new());
    let celluloid = CANON.night.mix(named("minio"), 0.1);
    film.fill(window.grown(window.width * EDGE + 2.0, pitch * 2.0).path(), celluloid);
    for frame in [-1.0, 0.0, 1.0] {
        let outline = window.rounded(18.0 * shown.max(loose));
        picture.cut(outline, placed((0.0, frame * pitch), 0.0), &mut film);
    }
    let hole = vec2(window.width * EDGE * 0.48, pitch * 0.11).min(vec2(76.0, 58.0));
    let holes = (-8..8).flat_map(|row| {
        [-1.0, 1.0].map(|side| {
            let center =
                window.center() + vec2(side * window.width * (0.5 + EDGE * 0.42), (row as f32 + 0.5) * pitch / 4.0);
            Area::around(center, hole.x, hole.y).rounded(hole.min_element() * 0.22)
        })
    });
    film.fill(joined(holes), CANON.leaf);
    film.group(Group::new(drawn(bench.lab, "pie", |art| {
        let title = bench.moment.script().title.as_deref().unwrap_or_default().to_uppercase();
        let (size, at) = (window.width * EDGE * 0.17, window.at(-EDGE * 0.84, 0.5));
        let room = Area::around((0.0, 0.0), window.height, size * 1.4);
        art.with(placed(at, -90.0), |art| _ = art.label(&title, Font::Gothic, size, room, CANON.yellow));
    })));
    let (mut list, mut print) = (DisplayList::new(), bench.lab.blank(bench.lab.whole, CANON.leaf));
    list.group(Group::new(film).transform(place));
    print.draw(list)?;
    print.smear(vec2(0.0, 46.0 * (phase(slip, 0.5, 1.0) * PI).sin().powi(2)));
    Ok(print)
}

/// It shrinks as it turns, so that none of it is lost.
fn turned(bench: &Bench, print: Print) -> Result<Print, Cancelled> {
    let degrees = bench.orders.level(0.0, |order, degrees| match order.name {
        "el cuadro gira" => Some(degrees + TURN * order.side().unwrap_or(1.0)),
        "el cuadro se endereza" => Some(0.0),
        _ => None,
    });
    if degrees.abs() < 0.01 {
        return Ok(print);
    }
    let (window, lifted) = (bench.gate.window, (degrees.abs() / TURN).min(1.0));
    let scale = window.scale_for(window.transformed(placed((0.0, 0.0), degrees)).size()) * (1.0 - 0.04 * lifted);
    let mut list = DisplayList::new();
    mount(
        &print.into_cutting(),
        window,
        carried(window.center(), window.center(), scale, degrees),
        lifted,
        CANON.leaf,
        &mut list,
    );
    let mut print = table(bench.lab, baize())?;
    print.draw(list)?;
    Ok(print)
}
