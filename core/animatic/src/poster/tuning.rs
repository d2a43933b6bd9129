//! `SINTONIZA`: a text that comes out of static, over the scale of a radio's dial.

use glam::{Vec2, vec2};
use retablo_canvas::PathBuilder;

use super::glyphs::{self, Letter};
use super::letters::Inks;
use crate::canon::CANON;
use crate::geometry::{Area, area};
use crate::material::{Art, Dice};

const SCAN_LINES: usize = 12;

/// `tuned` goes from 0 to 1. A needle brings the letters out as it passes; without one they clear together.
pub fn draw(art: &mut Art, letters: &[Letter], dial: Area, inks: Inks, tuned: f32, has_needle: bool, at: f64) {
    let (glass, whole) = (inks.plate(), glyphs::bounds(letters));
    art.paper(dial.rounded(dial.height * 0.1), glass, 1.0);
    let (scale, mut ticks) = (dial.bottom() - whole.bottom(), PathBuilder::new());
    for tick in 2..=48 {
        let height = scale * if tick % 5 == 0 { 0.55 } else { 0.28 };
        let top = dial.at(tick as f32 / 50.0, 1.0) - vec2(1.5, height + scale * 0.18);
        area(top.x, top.y, 3.0, height).path().iter().for_each(|tick| ticks.push_path(tick));
    }
    art.ink(ticks.finish(), inks.face);

    let needle = dial.at(0.02 + 0.96 * tuned, 0.0).x;
    let noise = |x: f32| match has_needle {
        _ if tuned >= 1.0 => 0.0,
        true => ((x - needle) / whole.width * 6.0 + 0.6).clamp(0.0, 1.0),
        false => 1.0 - tuned,
    };
    let mut dice = Dice::new(if tuned < 1.0 { (at.min(1e4) * 12.0) as u32 } else { 0 });
    let (mut slices, mut snow) = (Vec::new(), PathBuilder::new());
    for band in (0..SCAN_LINES).map(|line| whole.row(line, SCAN_LINES)).filter(|_| tuned < 1.0) {
        let shift = dice.jitter(whole.x - dial.x);
        for letter in letters.iter().filter(|letter| noise(letter.cell.center.x) > 0.0) {
            let noise = noise(letter.cell.center.x);
            let slice =
                letter.cut(band.at(0.0, 0.0), Vec2::Y).and_then(|rest| rest.cut(band.at(0.0, 1.0), Vec2::NEG_Y));
            if let Some(mut slice) = slice.filter(|_| dice.between(0.0, 1.0) > noise * noise) {
                slice.cell.center.x += shift * noise;
                slices.push(slice);
            }
        }
        for _ in 0..24 {
            let at = band.at(dice.between(0.0, 1.0), dice.between(0.0, 1.0));
            let fleck = Area::around(at, whole.width * dice.between(0.005, 0.04), band.height * 0.25);
            fleck
                .path()
                .filter(|_| dice.between(0.0, 1.0) < noise(at.x))
                .iter()
                .for_each(|fleck| snow.push_path(fleck));
        }
    }
    art.ink(snow.finish(), inks.face.with_alpha(0.7));
    art.paper(
        glyphs::path(letters.iter().filter(|letter| noise(letter.cell.center.x) <= 0.0).chain(&slices)),
        inks.face,
        0.0,
    );
    if has_needle {
        let color = if glass.contrast(CANON.red) > 1.6 { CANON.red } else { CANON.yellow };
        art.card(Area::around(vec2(needle, dial.center().y), 9.0, dial.height), color, 0.8);
    }
}
