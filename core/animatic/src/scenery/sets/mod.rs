//! The eleven sets of the house (§15.8), and what a `FONDO` or `DELANTE` line makes of them.

mod bestiary;
mod city;
mod garden;
mod ground;
mod land;
mod room;
mod sky;
mod water;

use retablo_canvas::{Color, DisplayList};
use retablo_mesa::ir::Layer;
use retablo_mesa::ir::random::seed;
use retablo_mesa::text::normalize;

pub use self::ground::{Ground, floor};

pub use self::sky::{heavens, sun};
use super::flat::{Flat, STILL};
use crate::canon::{CANON, named};
use crate::geometry::Area;
use crate::material::Art;

/// The screen is 8 scene units high, and a set that is near takes half of it.
const USUAL_HEIGHT: f32 = 4.0;

pub fn draw(flat: &Flat, layer: &Layer, list: &mut DisplayList) {
    match flat.name {
        _ if layer.drawing.is_some() => bestiary::set(flat, layer, list),
        "cielo" => sky::clouds(flat, list),
        "luna" => sky::moon(flat, list),
        "lluvia" => water::rain(flat, list),
        "agua" => water::sea(flat, list),
        "cuarto" => room::room(flat, list),
        "farola" => city::lamps(flat, list),
        _ if flat.is_in_front => {
            flat.row(list, "front", STILL, |tile| {
                tile.stand(wings(flat), 0.0, flat.scale(), |art, _| specimen(art, flat))
            });
        }
        "sierra" => land::mountains(flat, list),
        "arboleda" => land::grove(flat, list),
        "ciudad" => city::city(flat, list),
        "arcada" => garden::arcade(flat, list),
        "celosia" => garden::trellis(flat, list),
        _ => bestiary::set(flat, layer, list),
    }
    if flat.is_in_front && !matches!(flat.name, "cielo" | "luna" | "lluvia" | "agua" | "cuarto") {
        ground::verge(flat, list);
    }
    // The empty air is part of the plane. Without these specks, the camera would take a treetop for its edge.
    for corner in flat.reach().corners() {
        list.fill(Area::around(corner, 1.0, 1.0).path(), Color::TRANSPARENT);
    }
}

/// Where things stand in front: at rest, one at each side of the action.
fn wings(flat: &Flat) -> (f32, f32) {
    let inset = match flat.name {
        "farola" => 50.0,
        "arboleda" | "arcada" => 14.0,
        _ => -30.0,
    };
    let width = flat.page.sheet.width;
    (inset, flat.spacing.unwrap_or(width - 2.0 * inset))
}

/// One thing of a set, standing on the origin and about 300 high. Any other name is a signpost.
pub fn specimen(art: &mut Art, flat: &Flat) {
    match flat.name {
        "arboleda" => land::tall_tree(art, flat),
        "sierra" => land::peak(art, flat, if flat.is_in_front { 130.0 } else { 260.0 }, slate(), !flat.is_in_front),
        "ciudad" => city::house(art, flat, 120.0),
        "farola" => city::lit_lamp(art, flat),
        "arcada" => garden::column(art, flat),
        "celosia" => garden::panel(art, flat, 130.0),
        "cielo" | "lluvia" => sky::raised(art, |art| sky::cloud(art, flat)),
        "luna" => sky::raised(art, sky::moon_face),
        "agua" => water::boat(art),
        name => bestiary::signpost(art, name),
    }
}

/// Reads what follows a set's name, and the number after its distance.
pub fn with_arguments<'a>(mut flat: Flat<'a>, layer: &Layer) -> Flat<'a> {
    let stature = |height: f32| (height / USUAL_HEIGHT).clamp(0.3, 2.0);
    for (name, value) in &layer.arguments {
        let value = normalize(value.trim_matches(['"', '\'', '«', '»']));
        let number = value.replace(',', ".").parse::<f32>().ok().filter(|number| number.is_finite());
        match (name.as_deref().map(normalize).as_deref(), number) {
            (Some("alto"), Some(height)) => flat.stature = stature(height),
            // The rest are a bestiary piece's own.
            (name, _) if layer.drawing.is_some() => flat.seed = seed(&format!("{}/{name:?}/{value}", flat.seed)),
            (None, Some(height)) => flat.stature = stature(height),
            (Some("espejo"), _) => flat.is_mirrored = !matches!(value.as_str(), "no" | "false" | "0"),
            (None, _) if value == "espejo" => flat.is_mirrored = true,
            _ if named(&value) != CANON.ink => flat.dye = Some(named(&value)),
            _ => flat.seed ^= seed(&value),
        }
    }

    let number = layer.number.map(|number| number as f32).filter(|number| *number > 0.0);
    let spacing = |number| if flat.is_in_front { number * flat.pace() } else { flat.page.sheet.width / number };
    flat.spacing = number.map(|number| spacing(number).clamp(if flat.is_in_front { 200.0 } else { 32.0 }, 1e6));
    flat
}

fn teal() -> Color {
    named("verde").mix(CANON.blue, 0.55)
}

fn olive() -> Color {
    named("verde").mix(CANON.gold, 0.64)
}

fn slate() -> Color {
    CANON.blue.mix(named("violeta"), 0.5)
}

fn coral() -> Color {
    CANON.red.mix(named("naranja"), 0.3).mix(named("crema"), 0.28)
}

fn plum() -> Color {
    named("morado").mix(CANON.red, 0.35)
}

/// A wash for the side that the light misses.
fn shade(flat: &Flat) -> Color {
    named("morado").darker(0.5).with_alpha((flat.page.light.depth * 0.8).min(0.5))
}

fn flame() -> Color {
    named("ambar").lighter(0.25)
}

pub fn is_of_the_house(key: &str) -> bool {
    retablo_mesa::spec::vocabulary("DECORADO").spellings().any(|set| normalize(set) == key)
}
