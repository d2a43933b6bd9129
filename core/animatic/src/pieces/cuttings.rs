//! What is cut out of other print: ransom notes, shouts and the three kinds of quotation.

use glam::{Vec2, vec2};
use retablo_canvas::{Align, Color, Font, TextStyle};
use unicode_normalization::UnicodeNormalization;

use super::Brief;
use super::cards::{ribbon, typed};
use crate::canon::{CANON, ink_on, legible, named};
use crate::geometry::{Area, area, clock, placed};
use crate::material::{Art, Writing, outline};

/// Past this many characters a ransom note is cut word by word, which reads faster.
const LETTER_BY_LETTER: usize = 36;

/// The size at which scraps are cut before the note is scaled.
const SCRAP: f32 = 100.0;

const ROW: f32 = SCRAP * 1.4;

struct Scrap {
    writing: Writing,
    paper: Color,
    size: Vec2,
}

/// Letters or words from different pages, pasted in centred rows. Their capitals are about `size`.
pub fn ransom(art: &mut Art, brief: &Brief, text: &str, size: f32) {
    let text: String = Writing::shortened(text).nfc().collect();
    // Letters that join, or that run leftwards, cannot be cut apart.
    let is_joined = text.chars().any(|letter| matches!(letter, '\u{590}'..='\u{1CFF}'));
    let by_letter = text.chars().count() <= LETTER_BY_LETTER && !is_joined;
    let mut turn = art.dice.below(30);
    let mut cut = |text: &str| {
        turn += 1 + art.dice.below(2);
        scrap(art, brief, text, turn)
    };
    let words: Vec<Vec<Scrap>> =
        text.split_whitespace()
            .map(|word| {
                if by_letter { word.chars().map(|letter| cut(&letter.to_string())).collect() } else { vec![cut(word)] }
            })
            .collect();
    let space = if by_letter { SCRAP * 0.4 } else { SCRAP * 0.12 };
    let width = |word: &[Scrap]| word.iter().map(|scrap| scrap.size.x).sum::<f32>() + space;
    let (scale, rows) = break_rows(&words.iter().map(|word| width(word)).collect::<Vec<_>>(), brief.room, size / SCRAP);
    let mut words = words.iter();
    for (row, count) in rows.into_iter().enumerate() {
        let row_words: Vec<_> = words.by_ref().take(count).collect();
        let mut x = -row_words.iter().map(|word| width(word)).sum::<f32>() / 2.0;
        for word in row_words {
            for scrap in word {
                let center = vec2(x + scrap.size.x / 2.0, row as f32 * ROW + art.dice.jitter(9.0));
                let turn =
                    placed(center * scale, art.dice.jitter((500.0 / scrap.size.x).min(6.0))).pre_scale(scale, scale);
                art.with(turn, |art| paste(art, scrap));
                x += scrap.size.x;
            }
            art.end_word();
            x += space;
        }
    }
}

fn scrap(art: &mut Art, brief: &Brief, text: &str, turn: usize) -> Scrap {
    const FONTS: [Font; 5] = [Font::Poster, Font::SerifBold, Font::Typewriter, Font::Gothic, Font::Sans];
    let unlike = |color: Color| if color == brief.accent() { named("celeste") } else { color };
    let (white, amber) = (CANON.leaf.lighter(0.5), unlike(named("ambar")));
    let papers = [brief.accent(), white, named("humo"), amber, unlike(CANON.red), named("arena")];
    let font = FONTS[turn % FONTS.len()];
    let has_tails = text.chars().any(|letter| !letter.is_ascii_uppercase());
    let size =
        (SCRAP * art.dice.between(0.66, 0.8) / font.cap_height()).min(SCRAP * if has_tails { 0.98 } else { 1.3 });
    let writing = Writing::fit(text, TextStyle::new(font), size, SCRAP * 14.0, SCRAP * 2.0);
    let size = vec2(
        (writing.block.width + art.dice.between(20.0, 30.0)).max(SCRAP * 0.5),
        SCRAP * art.dice.between(1.06, 1.3),
    );
    Scrap { writing, paper: papers[turn % papers.len()], size }
}

fn paste(art: &mut Art, scrap: &Scrap) {
    let paper = Area::around(Vec2::ZERO, scrap.size.x, scrap.size.y);
    art.step();
    if art.dice.below(3) == 0 {
        art.torn(&paper.grown(3.0, 2.0).corners(), scrap.paper, 0.6);
    } else {
        let corners = paper.corners().map(|corner| corner + art.dice.nudge(6.0));
        art.paper(outline(corners), scrap.paper, 0.6);
    }
    let at = vec2(0.0, SCRAP * 0.03) - scrap.writing.area().center();
    art.lettering(scrap.writing.block.path(at.x, at.y), ink_on(scrap.paper));
    art.spell(&scrap.writing, at);
}

/// The largest scale, up to `scale`, at which words of these widths fit `room`, and how many go in
/// each row.
fn break_rows(widths: &[f32], room: Vec2, mut scale: f32) -> (f32, Vec<usize>) {
    scale = scale.min(room.x / widths.iter().copied().fold(1.0, f32::max));
    let fill = |measure: f32| {
        let (mut rows, mut used) = (Vec::new(), f32::INFINITY);
        for width in widths {
            if used + width > measure {
                rows.push(0);
                used = 0.0;
            }
            rows.last_mut().into_iter().for_each(|count| *count += 1);
            used += width;
        }
        rows
    };
    while fill(room.x / scale).len() as f32 * ROW * scale > room.y && scale > 0.01 {
        scale *= 0.92;
    }
    let count = fill(room.x / scale).len();
    let narrower = (0..12).map(|step| fill(room.x / scale * (1.0 - step as f32 * 0.04)));
    (scale, narrower.take_while(|rows| rows.len() == count).last().unwrap_or_default())
}

/// Poster capitals on a burst of paper.
pub fn shout(art: &mut Art, brief: &Brief, text: &str) {
    let room = Brief { room: brief.room * vec2(0.66, 0.56), ..*brief };
    let writing = room.set(&text.to_uppercase(), TextStyle::new(Font::Poster).tracking(0.02), 132.0, 0.0);
    let (center, reach) = (writing.area().center(), writing.area().size() * 0.68 + vec2(34.0, 22.0));
    let paper = brief.color.unwrap_or(named("ambar"));
    burst(art, center, reach, 1.0, paper);
    let shade = if ink_on(paper) == CANON.ink { paper.lighter(0.6) } else { paper.darker(0.5) };
    art.ink(writing.block.path(writing.block.size * 0.03, writing.block.size * 0.035), shade);
    art.print(&writing, Vec2::ZERO, ink_on(paper));
}

/// A star of gouache on a darker one of paper, around an oval of this `reach`.
pub fn burst(art: &mut Art, center: Vec2, reach: Vec2, spikiness: f32, color: Color) {
    let star = |grown: f32| {
        let mut dice = art.dice.clone();
        outline((0..36).map(|point| {
            let spike = if point % 2 == 0 { dice.between(26.0, 62.0) * spikiness + grown } else { 0.0 };
            center + clock((point as f32 + dice.jitter(0.25)) / 36.0) * (reach + spike + grown)
        }))
    };
    let (under, over) = (star(12.0 * spikiness), star(0.0));
    art.paper(under, named("humo"), 1.0);
    art.paper(over.clone(), color, 0.0);
    art.gouache(over, color);
}

/// A torn newspaper cutting, with the columns around the quotation greeked.
pub fn newspaper(art: &mut Art, brief: &Brief, text: &str) {
    let writing = brief.set(text, TextStyle::new(Font::SerifBold).leading(1.1), 72.0, 84.0);
    let body = Area::around(writing.area().center(), writing.block.width.max(300.0), writing.block.height + 28.0);
    let cutting = area(body.x - 36.0, body.y - 38.0, body.width + 72.0, body.height + 116.0);
    art.torn(&cutting.grown(3.0, 3.0).corners(), CANON.sunken.mix(CANON.rule, 0.45), 1.0);
    for (y, height) in [(body.y - 14.0, 5.0), (body.y - 5.0, 1.4), (body.bottom(), 1.4)] {
        art.ink(Area { y, height, ..body }.path(), CANON.ink);
    }
    art.print(&writing, Vec2::ZERO, CANON.ink);
    greek(art, area(body.x - 8.0, body.bottom() + 14.0, body.width + 16.0, 52.0), 4);
    brief.page.craft.fasten(art, cutting, brief.accent(), "ninguna");
}

/// Columns of print too small to read.
pub(super) fn greek(art: &mut Art, print: Area, rows: usize) {
    let columns = (print.width / 170.0) as usize + 1;
    for cell in 0..columns * rows {
        let line = print.column(cell / rows, columns).row(cell % rows, rows);
        let line = line.grown(-8.0, -line.height * 0.32);
        let mut x = line.x;
        while x < line.right() - 8.0 {
            let width = art.dice.between(10.0, 38.0).min(line.right() - x);
            art.ink(Area { x, width, ..line }.path(), CANON.faded_ink.with_alpha(0.42));
            x += width + 5.0;
        }
    }
}

/// A quotation typed on a torn sheet and held by a pin.
pub fn typescript(art: &mut Art, brief: &Brief, text: &str) {
    let writing = brief.set(&quoted(text), typed().leading(1.34), 56.0, 56.0);
    let sheet = writing.area().grown(48.0, 46.0);
    brief.page.craft.cut(art, sheet, named("crema"), 1.0, "rasgado");
    art.inscribe(&writing, vec2(0.0, 8.0), ribbon(brief), 0.024);
    brief.page.craft.fasten(art, sheet.grown(0.0, -6.0), brief.accent(), "chincheta");
}

/// A magazine's pull quote: clean card, a bar of colour and a large quotation mark.
pub fn pull_quote(art: &mut Art, brief: &Brief, text: &str) {
    let room = Brief { room: brief.room - vec2(90.0, 0.0), ..*brief };
    let writing = room.set(text, TextStyle::new(Font::Sans).align(Align::Left), 68.0, 44.0);
    let card = area(-124.0, -40.0, writing.block.width + 168.0, writing.block.height + 80.0);
    art.paper(card.rounded(4.0), CANON.leaf.lighter(0.6), 1.0);
    art.paper(Area { width: 14.0, ..card }.path(), brief.accent(), 0.0);
    let mark = Writing::fit("“", TextStyle::new(Font::SerifBold), 170.0, 200.0, 300.0);
    art.ink(mark.block.path(-92.0, -36.0), legible(brief.accent(), CANON.leaf));
    art.print(&writing, Vec2::ZERO, CANON.ink);
    brief.page.craft.fasten(art, card, brief.accent(), "ninguna");
}

pub fn pin(art: &mut Art, at: Vec2, color: Color) {
    art.counter(at, 11.0, color, 0.6);
    art.ink(crate::material::disc(at - 3.0, 3.2), Color::WHITE.with_alpha(0.6));
}

fn quoted(text: &str) -> String {
    if text.contains(['«', '“', '"']) { text.to_owned() } else { format!("«{text}»") }
}
