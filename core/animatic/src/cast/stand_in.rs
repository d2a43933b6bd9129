//! What stands for a piece that Python draws: a board on a stand, lettered from the piece's card.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, Font};
use retablo_mesa::ir::random::seed;
use retablo_mesa::ir::{Figure, Side};

use crate::canon::{CANON, ink_on, named};
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Dice, curve, disc, outline, svg};
use crate::pieces::Brief;

/// More parts than this would not be legible.
const MOST_PARTS: usize = 4;

pub fn drawing(art: &mut Art, brief: &Brief, figure: &Figure) {
    let card = figure.drawing.clone().unwrap_or_default();
    let title = card.title.unwrap_or_else(|| figure.name.replace('_', " "));
    let mut own = Dice::new(seed(&figure.name));
    let color = brief.color.unwrap_or_else(|| own.pick(&[brief.page.accent, CANON.blue, CANON.red, CANON.gold]));
    let board = area(-140.0, 0.0, 280.0, if card.description.is_some() { 336.0 } else { 250.0 });

    let foot = placed((0.0, board.bottom()), 0.0);
    art.with(foot, |art| art.paper(svg("M-84-8h22L-74 34h-34zM84-8h-22L74 34h34z"), CANON.kraft.darker(0.25), 0.8));
    // The board comes to a point on the side that the piece faces.
    let beak = |side| if card.faces == Some(side) { 38.0 } else { 0.0 };
    let (left, right) = (beak(Side::Left), beak(Side::Right));
    let corners = [
        board.at(0.0, 1.0),
        vec2(board.x, 150.0),
        vec2(board.x - left, 104.0),
        vec2(board.x, 58.0),
        board.at(0.12, 0.0),
        board.at(0.88, 0.0),
        vec2(board.right(), 58.0),
        vec2(board.right() + right, 104.0),
        vec2(board.right(), 150.0),
        board.at(1.0, 1.0),
    ];
    let edge = outline(corners.map(|corner| corner + art.dice.nudge(2.0)));
    art.paper(edge, CANON.kraft.lighter(0.25), 1.0);

    let emblem = area(if card.parts.is_empty() { -92.0 } else { -126.0 }, 14.0, 184.0, 166.0);
    let emblem = if card.parts.is_empty() { emblem } else { Area { width: 150.0, ..emblem } };
    art.paper(own.blob(emblem, 7, 0.22), color, 0.4);
    let initial: String =
        figure.name.chars().find(|letter| letter.is_alphanumeric()).into_iter().flat_map(char::to_uppercase).collect();
    art.label(&initial, Font::SerifItalic, 120.0, emblem.grown(-30.0, -22.0), ink_on(color));
    for (index, part) in card.parts.iter().take(MOST_PARTS).enumerate() {
        let rows = card.parts.len().min(MOST_PARTS) as f32;
        let pin = vec2(22.0, 116.0 + (index as f32 - rows / 2.0) * 38.0);
        let degrees = art.dice.jitter(5.0);
        art.with(placed(pin, degrees), |art| tab(art, &part.replace('_', " "), 112.0, color.lighter(0.65)));
    }

    let label = area(-128.0, 184.0, 256.0, board.height - 196.0);
    art.card(label, CANON.leaf.lighter(0.5), 0.3);
    art.label(&title, Font::Hand, 48.0, area(-120.0, 186.0, 240.0, 52.0), CANON.ink);
    if let Some(description) = &card.description {
        art.label(description, Font::SerifItalic, 23.0, area(-120.0, 238.0, 240.0, 80.0), CANON.soft_ink);
    }
    let asked =
        figure.arguments.iter().filter(|(key, _)| matches!(key.as_deref(), Some("pose" | "vista" | "expresion")));
    let asked: Vec<_> = asked.map(|(_, value)| value.trim_matches(['"', '\'']).replace('_', " ")).collect();
    if !asked.is_empty() {
        art.with(placed((-128.0, 24.0), -9.0), |art| {
            tab(art, &asked.join(", "), 140.0, named("amarillo").lighter(0.4))
        });
    }
}

/// A slip that hangs to the right of a split pin.
fn tab(art: &mut Art, text: &str, width: f32, color: Color) {
    art.card(area(-10.0, -16.0, width, 32.0), color, 0.4);
    art.ink(disc(Vec2::ZERO, 4.5), CANON.gold.darker(0.2));
    art.label(text, Font::Hand, 27.0, area(8.0, -15.0, width - 22.0, 30.0), CANON.ink);
}

/// Arcs that spread from a stand-in at `area` of the sheet while it speaks, more of them for a louder `voice`.
pub fn sound(art: &mut Art, area: Area, voice: f32, color: Color) {
    for side in [-1.0, 1.0] {
        let origin = placed(area.at(0.5 + side * 0.46, 0.1), -28.0 * side).pre_scale(side, 1.0);
        for arc in 0..=(voice * 2.0).round() as u8 {
            let (out, half) = (14.0 + 14.0 * f32::from(arc), 10.0 + 8.0 * f32::from(arc));
            art.with(origin, |art| art.line(curve([(out, -half), (out + 7.0, 0.0), (out, half)]), color, 4.0));
        }
    }
}
