//! What stands for a piece that Python draws.

use glam::vec2;
use retablo_canvas::Font;
use retablo_mesa::ir::Figure;

use crate::canon::{CANON, named};
use crate::geometry::{area, placed};
use crate::material::{Art, svg};
use crate::pieces::Brief;

/// Two loops, which end under the pencil's point.
const DOODLE: &str = "M-78 132C-44 140-22 84-44 80C-66 76-58 138-24 134C4 130 18 76-4 74C-28 72-14 146 40 128";

/// A sketchbook card with a doodle, and what the bestiary says of the drawing.
pub fn drawing(art: &mut Art, brief: &Brief, figure: &Figure) {
    let drawing = figure.drawing.as_ref();
    let title = drawing.and_then(|drawing| drawing.title.clone()).unwrap_or_else(|| figure.name.replace('_', " "));
    let description = drawing.and_then(|drawing| drawing.description.as_deref());
    let color = brief.color.unwrap_or(brief.page.accent);
    let card = area(-140.0, 0.0, 280.0, if description.is_some() { 350.0 } else { 262.0 });
    art.card(card, CANON.leaf.lighter(0.5), 1.0);
    let splash = art.dice.blob(area(-104.0, 26.0, 208.0, 162.0), 9, 0.14);
    art.paper(splash, color.lighter(0.55), 0.0);
    art.line(svg(DOODLE), color.mix(CANON.ink, 0.25), 5.0);
    art.with(placed((40.0, 128.0), -52.0), pencil);
    art.label(&title, Font::Hand, 52.0, area(-124.0, 188.0, 248.0, 60.0), CANON.ink);
    if let Some(description) = description {
        art.label(description, Font::SerifItalic, 24.0, area(-122.0, 250.0, 244.0, 86.0), CANON.soft_ink);
    }
    art.tape(vec2(-4.0, 2.0), -4.0, named("arena"));
}

/// Its point is at the origin, and it lies to the right.
fn pencil(art: &mut Art) {
    art.paper(svg("M0 0L26-11H112V11H26z"), named("crema"), 0.4);
    art.paper(svg("M26-11H96V11H26z"), named("amarillo"), 0.0);
    art.paper(svg("M98-11H112V11H98z"), named("rosa"), 0.0);
    art.ink(svg("M0 0L10-4.2V4.2z"), CANON.ink);
}
