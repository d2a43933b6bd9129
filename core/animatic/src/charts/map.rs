//! `mapa: territorio`.

use retablo_canvas::{Font, TextStyle};

use crate::canon::{CANON, named};
use crate::geometry::area;
use crate::material::Art;
use crate::pieces::Brief;
use crate::pieces::cuttings::pin;

/// A territory with its places pinned on it.
pub fn draw(art: &mut Art, brief: &Brief, territory: &str, places: &[String]) {
    let sea = area(0.0, 0.0, 700.0, 440.0);
    art.card(sea, named("celeste").lighter(0.4), 1.0);
    let coast = art.dice.blob(area(20.0, 66.0, 660.0, 366.0), 15, 0.2);
    art.line(coast.clone(), CANON.leaf.with_alpha(0.6), 16.0);
    art.paper(coast, named("crema"), 0.3);
    art.aligned(
        &territory.to_uppercase(),
        TextStyle::new(Font::SerifBold).tracking(0.14),
        38.0,
        area(30.0, 14.0, 640.0, 52.0),
        CANON.blue,
    );
    let places = &places[..places.len().min(36)];
    let columns = (places.len() as f32).sqrt().ceil() as usize;
    for (index, place) in places.iter().enumerate() {
        let cell = area(120.0, 130.0, 460.0, 240.0)
            .column(index % columns, columns)
            .row(index / columns, places.len().div_ceil(columns));
        let spot = cell.at(0.5, 0.3) + art.dice.nudge(cell.height * 0.1);
        pin(art, spot, brief.accent());
        art.label(
            place,
            Font::Hand,
            38.0,
            area(cell.x, spot.y + 12.0, cell.width, (cell.height * 0.45).min(48.0)),
            CANON.ink,
        );
    }
}
