//! Poster letters (§8.3), each cut from paper.

use glam::{Vec2, vec2};
use retablo_canvas::{Font, TextStyle, Transform};
use retablo_mesa::ir::Word;

use crate::canon::{CANON, ink_on};
use crate::compose::Actor;
use crate::geometry::placed;
use crate::material::{Art, Writing};
use crate::moment::Moment;
use crate::pieces::Brief;

const SIZE: f32 = 210.0;

pub fn draw(art: &mut Art, brief: &Brief, text: &str, words: &[Word]) {
    let has = |word| words.contains(&word);
    let style = TextStyle::new(words.iter().find_map(|word| typeface(word)).unwrap_or(Font::Poster));
    let writing = if has("en columna") {
        let letters: Vec<String> = Writing::shortened(text).chars().map(String::from).collect();
        Writing::fit(
            &letters.join("\n"),
            style.leading(style.font.cap_height() * 1.2),
            SIZE,
            brief.room.x,
            brief.room.y,
        )
    } else {
        Writing::fit(
            text,
            style.tracking(if has("en abanico") { 0.06 } else { 0.015 }),
            SIZE,
            brief.room.x,
            brief.room.y,
        )
    };
    let (size, middle) = (writing.block.size, writing.area().center());
    let mut step = 0.0;
    let letters = writing.block.path_with(|glyph| {
        let across = glyph.x + glyph.advance / 2.0 - middle.x;
        step += 1.0;
        Some(if has("en escalera") {
            placed(vec2(0.0, -step * size * 0.14), 0.0)
        } else if has("en abanico") {
            let radius = writing.block.width.max(size * 2.0) * 0.9;
            Transform::from_rotate_at((across / radius).to_degrees(), middle.x, glyph.baseline + radius)
                .pre_translate(-across, 0.0)
        } else {
            Transform::from_rotate_at(art.dice.jitter(1.2), glyph.x + glyph.advance / 2.0, glyph.baseline)
        })
    });
    let page = brief.page;
    let color = brief.color.or(page.figure).unwrap_or(if page.is_busy { CANON.leaf } else { page.accent });
    let is_lost = color.contrast(page.ground) < 2.2 || page.is_busy && color.contrast(page.accent) < 1.8;
    art.with(placed(Vec2::ZERO, if has("girada") { -12.0 } else { 0.0 }), |art| {
        if is_lost {
            art.line(letters.clone(), ink_on(color), size * 0.045);
        }
        art.paper(letters, color, (size / 170.0).min(1.0));
        art.spell(&writing, Vec2::ZERO);
    });
}

fn typeface(word: &str) -> Option<Font> {
    match word {
        "league gothic" => Some(Font::Gothic),
        "serifa" => Some(Font::SerifBold),
        "la serifa de pretexto" => Some(Font::SerifItalic),
        "letra de mano" => Some(Font::Hand),
        "maquina de escribir" => Some(Font::Typewriter),
        _ => None,
    }
}

/// Its art at a moment, where that is not its art at rest.
pub fn at(_moment: &Moment, _actor: &Actor) -> Option<Art> {
    None
}
