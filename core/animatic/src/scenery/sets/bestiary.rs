//! Sets from the bestiary. Its Python is never run, but its `.ips` props are.

use glam::vec2;
use retablo_canvas::{DisplayList, Font, Sampling, shapes};
use retablo_mesa::ir::Layer;

use super::{olive, wings};
use crate::canon::{CANON, named};
use crate::geometry::area;
use crate::material::{Art, svg};
use crate::media;
use crate::scenery::flat::{Flat, STILL};

/// How many seeds a prop is run from, along one set.
const VARIANTS: usize = 8;

/// A `.ips` prop is a row of itself, in a few variants. Any other piece is a stand-in.
pub fn set(flat: &Flat, layer: &Layer, list: &mut DisplayList) {
    let variant = |number: u32| media::set_prop(flat.moment.film, layer, flat.seed.wrapping_add(number));
    let Some(first) = variant(0) else { return flats(flat, list) };
    let shape = vec2(first.size().width as f32, first.size().height as f32);
    let size = shape * (260.0 / shape.y).min(520.0 / shape.x);
    let step = flat.spacing.unwrap_or((size.x * 1.5).max(200.0) * flat.scale());
    let (places, scatter) = if flat.is_in_front { (wings(flat), 0.0) } else { ((step / 2.0, step), 0.16) };
    if !flat.is_in_front {
        meadow(flat, flat.base() - 22.0 * flat.scale(), list);
    }
    flat.row(list, "props", STILL, |tile| {
        tile.stand(places, scatter, flat.scale(), |art, _| {
            let image = variant(art.dice.below(VARIANTS) as u32).unwrap_or_else(|| first.clone());
            art.cutout(&image, area(-size.x / 2.0, -size.y, size.x, size.y), Sampling::Crisp, 0.7);
        });
    });
}

/// Low flats of tracing paper that bear its name, and let the other sets show through.
fn flats(flat: &Flat, list: &mut DisplayList) {
    // Its name would read backwards.
    let flat = &Flat { is_mirrored: false, ..flat.clone() };
    let (scale, width) = (flat.gentle_scale().min(1.1), flat.page.sheet.width);
    let first = width * (0.14 + 0.3 * (flat.seed % 100) as f32 / 100.0 * flat.far);
    let places = if flat.is_in_front { (110.0, wings(flat).1) } else { (first, flat.spacing.unwrap_or(width * 0.7)) };
    flat.row(list, "flats", STILL, |tile| {
        tile.stand(places, 0.0, scale, |art, _| {
            let edge = art.dice.cut(area(-130.0, -220.0, 260.0, 230.0));
            art.paper(edge, CANON.leaf.with_alpha(0.42), 0.0);
            let dashes: String = (0..10)
                .map(|dash| dash as f32 * 23.0)
                .map(|along| format!("M-120 {0}v-12M120 {0}v-12M{1} -210h12", -along * 0.87, along * 1.07 - 116.0))
                .collect();
            art.wire(svg(&dashes), CANON.faded_ink, 2.0);
            label(art, flat.name, -150.0);
        });
    });
    if !flat.is_in_front {
        meadow(flat, flat.base() - 4.0, list);
    }
}

/// What it stands on, of no place in particular.
fn meadow(flat: &Flat, level: f32, list: &mut DisplayList) {
    let color = olive().mix(named("arena"), 0.55);
    flat.row(list, "land", STILL, |tile| {
        tile.hills(color, level, 5.0, 200.0);
        tile.fields([color.mix(CANON.yellow, 0.25), color]);
    });
}

pub fn signpost(art: &mut Art, name: &str) {
    art.paper(shapes::rect(-6.0, -200.0, 12.0, 210.0), CANON.soft_ink, 0.5);
    label(art, name, -210.0);
}

fn label(art: &mut Art, name: &str, height: f32) {
    let card = area(-108.0, -40.0, 216.0, 80.0).moved(vec2(0.0, height));
    art.card(card, named("crema"), 0.5);
    art.label(&name.replace('_', " "), Font::Hand, 54.0, card.grown(-10.0, -5.0), CANON.ink);
}
