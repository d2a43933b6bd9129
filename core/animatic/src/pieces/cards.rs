//! The stationery: card, label tape, rubber stamp, paper strip, index card, type and handwriting.

use glam::{Vec2, vec2};
use retablo_canvas::{Align, Color, Font, PathBuilder, TextStyle, shapes};
use retablo_mesa::ir::Word;

use super::Brief;
use crate::canon::{CANON, ink_on, legible, named};
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Writing, disc};

pub fn cartulina(art: &mut Art, brief: &Brief, text: &str) {
    let is_capitals = !text.chars().any(char::is_lowercase);
    let style =
        if is_capitals { TextStyle::new(Font::Poster).tracking(0.025) } else { TextStyle::new(Font::SerifBold) };
    let writing = brief.set(text, style, 88.0, 44.0);
    let card = writing.area().grown(44.0, 26.0);
    art.card(card, brief.accent(), 1.0);
    art.print(&writing, Vec2::ZERO, ink_on(brief.accent()));
    art.tape(card.at(0.0, 0.0) + vec2(16.0, 10.0), -36.0, named("crema").mix(CANON.kraft, 0.4));
}

/// One strip of embossed tape for each line.
pub fn dymo(art: &mut Art, brief: &Brief, text: &str) {
    let writing = brief.set(&text.to_uppercase(), TextStyle::new(Font::Sans).tracking(0.24).leading(1.62), 54.0, 30.0);
    let (size, tape) = (writing.block.size, brief.color.map_or(named("humo"), |color| legible(color, CANON.leaf)));
    let tape = if tape.contrast(brief.page.ground) < 1.6 { CANON.red } else { tape };
    for line in writing.lines() {
        let strip = line.grown(size * 0.6, size * 0.4);
        art.paper(strip.rounded(size * 0.1), tape, 0.55);
        art.ink(
            Area { height: strip.height * 0.2, ..strip.grown(-size * 0.1, -size * 0.08) }.path(),
            Color::WHITE.with_alpha(0.13),
        );
    }
    let lifts: Vec<f32> = writing.block.glyphs().map(|_| art.dice.jitter(size * 0.03)).collect();
    let embossed = |shift: Vec2| {
        let mut lifts = lifts.iter();
        writing.block.path_with(|_| Some(placed(shift + Vec2::Y * *lifts.next()?, 0.0)))
    };
    art.ink(embossed(Vec2::splat(size * 0.035)), Color::BLACK.with_alpha(0.55));
    art.line(embossed(Vec2::ZERO), Color::WHITE.with_alpha(0.2), size * 0.06);
    art.ink(embossed(Vec2::ZERO), CANON.leaf.mix(tape, 0.08));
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
        art.line(frame.grown(8.0, 8.0).rounded(12.0), ink, 6.0);
        art.line(frame.rounded(6.0), ink, 2.0);
        art.print(&writing, Vec2::ZERO, ink);
        art.ink(specks.finish(), card.with_alpha(0.85));
    });
    art.behind(|art| art.card(art.bounds().grown(20.0, 14.0), card, 0.7));
}

/// One torn strip of paper for each line.
pub fn strip(art: &mut Art, brief: &Brief, text: &str) {
    let writing = brief.set(text, TextStyle::new(Font::SerifBold).leading(1.56), 62.0, 34.0);
    let (size, color) = (writing.block.size, brief.color.unwrap_or(named("ambar").lighter(0.35)));
    for line in writing.lines() {
        let edge = art.dice.strip(line.grown(size * 0.55, size * 0.4).moved(vec2(0.0, size * 0.04)));
        art.paper(edge, color, 0.6);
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
        art.inscribe(&writing, Vec2::ZERO, legible(brief.color.unwrap_or(pen), ground), 0.015);
    });
}

/// A typed note on a ruled index card.
pub fn index_card(art: &mut Art, brief: &Brief, text: &str) {
    let measure = (text.len() as f32).sqrt().mul_add(60.0, 420.0);
    let narrow = Brief { room: brief.room.min(vec2(measure, f32::MAX)), ..*brief };
    let writing = narrow.set(text, typed().leading(1.36), 64.0, 56.0);
    let (size, body) = (writing.block.size, writing.area().grown(40.0, 0.0));
    let card = area(body.x, -52.0, body.width, body.height + 82.0);
    art.card(card, CANON.leaf.lighter(0.4), 1.0);
    let mut rule = |y: f32, color: Color, width| {
        art.line(shapes::polyline([(card.x + 6.0, y), (card.right() - 6.0, y)]), color, width)
    };
    rule(-12.0, brief.accent().with_alpha(0.8), 2.6);
    for line in writing.lines() {
        rule(line.bottom() + size * 0.3, CANON.blue.with_alpha(0.22), 1.4);
    }
    art.inscribe(&writing, Vec2::ZERO, CANON.ink, 0.018);
    art.tape(card.at(0.5, 0.0), 0.0, brief.accent().mix(named("crema"), 0.45));
}

/// A line on continuous printer paper, with its green bars and tractor holes.
pub fn terminal(art: &mut Art, brief: &Brief, text: &str) {
    let writing = brief.set(text, typed().leading(1.4), 54.0, 72.0);
    let paper = writing.area().grown(72.0, 30.0);
    art.card(paper, CANON.leaf.lighter(0.4), 1.0);
    let count = writing.block.lines.len();
    for row in (0..count).step_by(2) {
        art.ink(writing.area().grown(30.0, 0.0).row(row, count).path(), named("verde").with_alpha(0.13));
    }
    let holes = (paper.height / 32.0).round().max(2.0) as usize;
    for (x, inwards) in [(paper.x + 20.0, 18.0), (paper.right() - 20.0, -18.0)] {
        for hole in 0..holes {
            art.ink(disc((x, paper.row(hole, holes).center().y), 6.5), brief.page.ground.darker(0.22));
        }
        art.line(
            shapes::polyline([(x + inwards, paper.y + 5.0), (x + inwards, paper.bottom() - 5.0)]),
            CANON.rule,
            1.2,
        );
    }
    art.inscribe(&writing, Vec2::ZERO, CANON.ink, 0.012);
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
            art.card(note, named("ambar").lighter(0.3), 0.7);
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
        let edge = art.dice.torn(&art.bounds().grown(margin + 10.0, margin).corners());
        art.paper(edge, CANON.leaf, 0.7);
    });
}
