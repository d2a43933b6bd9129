//! The stationery: card, label tape, rubber stamp, paper strip, index card, type and handwriting.

use glam::{Vec2, vec2};
use retablo_canvas::{Align, Color, Font, PathBuilder, TextStyle};
use retablo_mesa::ir::Word;

use super::Brief;
use crate::canon::{CANON, ink_on, legible, named};
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Writing, disc, outline, polyline};

pub fn cartulina(art: &mut Art, brief: &Brief, text: &str) {
    let is_capitals = !text.chars().any(char::is_lowercase);
    let style =
        if is_capitals { TextStyle::new(Font::Poster).tracking(0.025) } else { TextStyle::new(Font::SerifBold) };
    let writing = brief.set(text, style, 88.0, 44.0);
    let card = writing.area().grown(44.0, 26.0);
    let paper = brief.page.craft.board(art, card, brief.accent());
    art.print(&writing, Vec2::ZERO, if brief.accent().contrast(paper) >= 4.0 { brief.accent() } else { ink_on(paper) });
    brief.page.craft.fasten(art, card, CANON.red, "cinta");
}

/// One strip of embossed tape for each line.
pub fn dymo(art: &mut Art, brief: &Brief, text: &str) {
    let writing = brief.set(&text.to_uppercase(), TextStyle::new(Font::Sans).tracking(0.24).leading(1.62), 54.0, 30.0);
    let (size, tape) = (writing.block.size, brief.color.map_or(named("humo"), |color| legible(color, CANON.leaf)));
    let tape = if tape.contrast(brief.page.ground) < 1.6 { CANON.red } else { tape };
    for line in writing.lines() {
        let strip = line.grown(size * 0.6, size * 0.4);
        let slants = [art.dice.jitter(size * 0.12), art.dice.jitter(size * 0.12)];
        let [a, b, c, d] = strip.corners();
        let [left, right] = slants.map(|slant| Vec2::X * slant);
        art.paper(outline([a + left, b + right, c - right, d - left]), tape, 0.55);
        let gloss = strip.grown(-size * 0.16, -size * 0.08);
        art.glow(gloss.row(0, 7).path(), Color::WHITE.with_alpha(0.2));
        art.ink(gloss.row(13, 14).path(), Color::BLACK.with_alpha(0.25));
    }
    for glyph in writing.block.glyphs() {
        let lift = Vec2::Y * art.dice.jitter(size * 0.035);
        let Some(letter) = glyph.path(placed(lift, 0.0)) else { continue };
        art.step();
        art.ink(glyph.path(placed(lift + size * 0.04, 0.0)), Color::BLACK.with_alpha(0.55));
        // The plastic whitens around what is punched, and more under a harder squeeze.
        let squeeze = art.dice.between(0.0, 1.0);
        art.wire(Some(letter.clone()), Color::WHITE.with_alpha(0.12 + 0.14 * squeeze), size * 0.08);
        art.lettering(Some(letter), CANON.leaf.mix(tape, 0.2 * (1.0 - squeeze)));
    }
    art.spell(&writing, Vec2::ZERO);
}

/// A rubber stamp, struck askew and short of ink on a manila card.
pub fn stamp(art: &mut Art, brief: &Brief, text: &str) {
    let writing = brief.set(&text.to_uppercase(), TextStyle::new(Font::Gothic).tracking(0.09), 104.0, 70.0);
    let (card, frame) = (named("crema"), writing.area().grown(26.0, 12.0));
    let ink = legible(brief.color.unwrap_or(CANON.red), card);
    let askew = -art.dice.between(0.6, 1.0) * (1400.0 / frame.width).min(6.0);
    let mut specks = PathBuilder::new();
    for _ in 0..(frame.width * frame.height / 110.0).min(900.0) as usize {
        let at = frame.grown(10.0, 10.0).at(art.dice.between(0.0, 1.0), art.dice.between(0.0, 1.0));
        specks.push_circle(at.x, at.y, art.dice.between(0.4, 1.25).powi(3) * writing.block.size / 90.0);
    }
    art.with(placed(Vec2::ZERO, askew), |art| {
        // The rubber bounces, and leaves a faint second impression.
        art.ink(writing.block.path(3.5, 2.5), ink.with_alpha(0.16));
        art.wire(frame.grown(8.0, 8.0).moved(vec2(3.5, 2.5)).rounded(12.0), ink.with_alpha(0.16), 6.0);
        art.marker(frame.grown(8.0, 8.0).rounded(12.0), ink, 7.0);
        art.line(frame.rounded(6.0), ink, 2.0);
        art.print(&writing, Vec2::ZERO, ink);
        art.ink(specks.finish(), card.with_alpha(0.85));
    });
    let sheet = art.bounds().grown(20.0, 14.0);
    art.behind(|art| brief.page.craft.cut(art, sheet, card, 0.7, "tijera"));
    brief.page.craft.fasten(art, sheet, brief.page.accent, "ninguna");
}

/// One torn strip of paper for each line.
pub fn strip(art: &mut Art, brief: &Brief, text: &str) {
    let writing = brief.set(text, TextStyle::new(Font::SerifBold).leading(1.56), 62.0, 34.0);
    let (size, color) = (writing.block.size, brief.color.unwrap_or(named("ambar").lighter(0.35)));
    for line in writing.lines() {
        let ribbon = line.grown(size * 0.7, size * 0.4).moved(vec2(art.dice.jitter(size * 0.15), size * 0.04));
        brief.page.craft.cut(art, ribbon, color, 0.6, "rasgado");
    }
    art.print(&writing, Vec2::ZERO, ink_on(color));
}

/// Type printed straight on the page.
pub fn plain(art: &mut Art, brief: &Brief, text: &str) {
    let writing = brief.set(text, TextStyle::new(Font::Serif), 84.0, 20.0);
    on_page(art, brief, |art, ground| {
        art.print(&writing, Vec2::ZERO, brief.color.map_or(ink_on(ground), |color| legible(color, ground)));
    });
}

pub fn handwritten(art: &mut Art, brief: &Brief, text: &str) {
    let writing = brief.set(text, TextStyle::new(Font::Hand), 112.0, 24.0);
    on_page(art, brief, |art, ground| {
        let pen = if ink_on(ground) == CANON.leaf { CANON.leaf } else { CANON.blue };
        art.inscribe(&writing, Vec2::ZERO, legible(brief.color.or(brief.page.craft.ink).unwrap_or(pen), ground), 0.015);
    });
}

/// A typed note on a ruled index card.
pub fn index_card(art: &mut Art, brief: &Brief, text: &str) {
    let measure = (text.len() as f32).sqrt().mul_add(60.0, 420.0);
    let narrow = Brief { room: brief.room.min(vec2(measure, f32::MAX)), ..*brief };
    let writing = narrow.set(text, typed().leading(1.36), 64.0, 56.0);
    let (size, body) = (writing.block.size, writing.area().grown(40.0, 0.0));
    let card = area(body.x, -52.0, body.width, body.height + 82.0);
    brief.page.craft.cut(art, card, CANON.leaf.lighter(0.4), 1.0, "tijera");
    let mut rule =
        |y: f32, color: Color, width| art.line(polyline([(card.x + 6.0, y), (card.right() - 6.0, y)]), color, width);
    rule(-12.0, brief.accent().with_alpha(0.8), 2.6);
    for line in writing.lines() {
        rule(line.bottom() + size * 0.3, CANON.blue.with_alpha(0.22), 1.4);
    }
    art.inscribe(&writing, Vec2::ZERO, ribbon(brief), 0.018);
    brief.page.craft.fasten(art, card, brief.accent(), "washi");
}

/// A line on continuous printer paper, with its green bars and tractor holes.
pub fn terminal(art: &mut Art, brief: &Brief, text: &str) {
    let writing = brief.set(text, typed().leading(1.4), 54.0, 84.0);
    let size = writing.block.size;
    let paper = writing.area().grown(62.0 + size * 0.4, 34.0).moved(vec2(-size * 0.4, 0.0));
    art.paper(paper.path(), CANON.leaf.lighter(0.4), 1.0);
    let bars = (paper.height / 26.0).round().clamp(3.0, 41.0) as usize | 1;
    for bar in (0..bars).step_by(2) {
        art.ink(paper.grown(-40.0, 0.0).row(bar, bars).path(), named("verde").with_alpha(0.15));
    }
    if let Some(first) = writing.lines().next() {
        let tip = first.at(0.0, 0.5) - Vec2::X * size * 0.4;
        let prompt = [tip + vec2(-0.34, -0.24) * size, tip, tip + vec2(-0.34, 0.24) * size];
        art.wire(polyline(prompt), named("verde").darker(0.25), size * 0.11);
    }
    let holes = (paper.height / 32.0).round().max(2.0) as usize;
    for (x, inwards) in [(paper.x + 20.0, 18.0), (paper.right() - 20.0, -18.0)] {
        for hole in 0..holes {
            art.ink(disc((x, paper.row(hole, holes).center().y), 6.5), brief.page.ground.darker(0.22));
        }
        art.wire(polyline([(x + inwards, paper.y + 5.0), (x + inwards, paper.bottom() - 5.0)]), CANON.rule, 1.2);
    }
    art.inscribe(&writing, Vec2::ZERO, ribbon(brief), 0.012);
}

/// `arriba:` is a running head, `pie:` a legend and `nota:` a sticky note.
pub fn caption(art: &mut Art, brief: &Brief, position: Word, text: &str) {
    let width = brief.page.stage().width - 60.0;
    match position {
        "nota" => {
            let writing = Writing::fit(text, TextStyle::new(Font::Hand), 44.0, 270.0, 300.0);
            let note = Area::around(
                writing.area().center(),
                (writing.block.width + 52.0).max(190.0),
                (writing.block.height + 60.0).max(160.0),
            );
            let (paper, [a, b, c, d]) = (named("ambar").lighter(0.3), note.corners());
            let (up, back) = (c - Vec2::Y * 26.0, c - Vec2::X * 32.0);
            art.paper(outline([a, b, up, back, d]), paper, 0.7);
            art.paper(outline([up, back, c - vec2(27.0, 29.0)]), paper.lighter(0.45), 0.3);
            art.ink(Area { height: 20.0, ..note.grown(-4.0, -4.0) }.path(), CANON.gold.with_alpha(0.25));
            art.inscribe(&writing, vec2(0.0, 6.0), CANON.ink, 0.015);
        }
        "arriba" => {
            let writing = Writing::fit(
                &text.to_uppercase(),
                TextStyle::new(Font::Gothic).tracking(0.12),
                42.0,
                width - 130.0,
                110.0,
            );
            on_page(art, brief, |art, ground| {
                art.print(&writing, Vec2::ZERO, ink_on(ground));
                for (across, side) in [(0.0, -1.0), (1.0, 1.0)] {
                    let end = writing.area().at(across, 0.5);
                    art.rule(
                        end + Vec2::X * 18.0 * side,
                        end + Vec2::X * 64.0 * side,
                        legible(brief.accent(), ground),
                        4.0,
                    );
                }
            });
        }
        _ => {
            let writing = Writing::fit(text, TextStyle::new(Font::SerifItalic), 34.0, width, 110.0);
            on_page(art, brief, |art, ground| art.print(&writing, Vec2::ZERO, ground.mix(ink_on(ground), 0.85)));
        }
    }
}

/// The ink of the typewriter.
pub(super) fn ribbon(brief: &Brief) -> Color {
    legible(brief.page.craft.ink.unwrap_or(CANON.ink), named("crema"))
}

pub(super) fn typed() -> TextStyle {
    TextStyle::new(Font::Typewriter).align(Align::Left).tracking(-0.03)
}

/// Writes on the page itself or, where that is too busy to read on, on a scrap of paper.
fn on_page(art: &mut Art, brief: &Brief, write: impl FnOnce(&mut Art, Color)) {
    if !brief.page.is_busy {
        return write(art, brief.page.ground);
    }
    write(art, CANON.leaf);
    art.behind(|art| {
        let margin = (art.bounds().height * 0.4).min(28.0);
        let scrap = art.bounds().grown(margin + 6.0, margin - 2.0);
        brief.page.craft.cut(art, scrap, CANON.leaf, 0.7, "rasgado");
    });
}
