//! Sets from the bestiary, whose code is never run.

use glam::vec2;
use retablo_canvas::{DisplayList, Font, shapes};

use super::wings;
use crate::canon::{CANON, named};
use crate::geometry::area;
use crate::material::{Art, svg};
use crate::scenery::flat::{Flat, STILL};

/// Low flats of tracing paper that bear its name, and let the other sets show through.
pub fn set(flat: &Flat, list: &mut DisplayList) {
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
        flat.row(list, "land", STILL, |tile| tile.hills(CANON.kraft, flat.base() - 4.0, 5.0, 200.0));
    }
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
