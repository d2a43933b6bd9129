//! The pages outside the beats: the colophon, and the note on a pliego that has nothing yet.

use glam::vec2;
use retablo_base::Locale;
use retablo_canvas::{Font, TextStyle};
use retablo_mesa::ir::Script;

use super::Page;
use crate::canon::{ink_on, legible};
use crate::geometry::{Area, placed};
use crate::material::{Art, Dice, Writing, svg};

/// The title, a fleuron and the colophon's lines, as a book ends.
pub fn colophon(script: &Script, page: &Page, take: u32) -> Art {
    let mut art = Art::new(Dice::of("colofon", take));
    let lines = script.colophon.join("\n");
    let heading = script.title.as_deref().unwrap_or_default();
    let middle = column(&mut art, page, heading, (&lines, Font::SerifItalic, 36.0), 130.0);
    art.counter(middle, 44.0, page.accent, 0.7);
    art.aligned(
        "FIN",
        TextStyle::new(Font::SerifBold).tracking(0.08),
        32.0,
        Area::around(middle, 70.0, 50.0),
        ink_on(page.accent),
    );
    for side in [-1.0, 1.0] {
        art.rule(
            middle + vec2(66.0 * side, 0.0),
            middle + vec2(190.0 * side, 0.0),
            page.ground.mix(page.ink(), 0.4),
            2.0,
        );
    }
    art
}

pub fn invitation(script: &Script, page: &Page, locale: Locale, take: u32) -> Art {
    let blank = locale.pick("Un pliego en blanco", "A blank sheet");
    let advice = locale
        .pick("Escribe una frase y aquí empezará la película.", "Write a sentence, and the film will start here.");
    let mut art = Art::new(Dice::of("pliego", take));
    let middle = column(&mut art, page, script.title.as_deref().unwrap_or(blank), (advice, Font::Hand, 46.0), 70.0);
    let flourish = svg("M-120 4C-70-16-30 22 4 0C24-14 2-24-4-8C-10 14 60 12 120-6");
    art.with(placed(middle, 0.0), |art| art.line(flourish, legible(page.accent, page.ground), 3.5));
    art
}

/// Centres a heading and a body with `gap` between them, and returns the middle of that gap.
fn column(art: &mut Art, page: &Page, heading: &str, (body, font, size): (&str, Font, f32), gap: f32) -> glam::Vec2 {
    let room = page.sheet.grown(-80.0, -70.0);
    let width = room.width.min(900.0);
    let heading = Writing::fit(heading, TextStyle::new(Font::SerifBold).leading(1.05), 76.0, width, room.height * 0.3);
    let body =
        Writing::fit(body, TextStyle::new(font).leading(1.3), size, width, room.height - heading.block.height - gap);
    let top = room.center() - vec2(0.0, (heading.block.height + gap + body.block.height) / 2.0);
    let middle = top + vec2(0.0, heading.block.height + gap / 2.0);
    art.print(&heading, top - heading.area().at(0.5, 0.0), page.ink());
    art.print(&body, middle + vec2(-body.block.width / 2.0, gap / 2.0), page.ground.mix(page.ink(), 0.8));
    middle
}
