//! The curve or the bars of a draw, over a numbered axis.

use retablo_base::Picture;

use super::odds::Odds;
use super::sheet::{GREY, Sheet};

const WIDTH: u32 = 240;
const PLOT_HEIGHT: u32 = 64;
const HEIGHT: u32 = PLOT_HEIGHT + 16;
const INK: [u8; 3] = [56, 142, 224];
const WASH: f64 = 110.0;
const WIDEST_BAR: f64 = 22.0;
const GLYPH_ADVANCE: u32 = 6;

pub fn chart(odds: &Odds) -> Picture {
    let mut sheet = Sheet::new(WIDTH, HEIGHT);
    let (atoms, span) = (odds.atoms(), odds.upper - odds.lower);
    let least_gap = atoms.windows(2).map(|pair| pair[1].0 - pair[0].0).fold(span, f64::min);
    let pitch = if span > 0.0 { f64::from(WIDTH) * least_gap / (span + least_gap) } else { f64::from(WIDTH) };
    let margin = if odds.is_discrete { (pitch / 2.0).max(2.0) } else { 0.5 };
    let column =
        |x: f64| margin + (f64::from(WIDTH) - 2.0 * margin) * if span > 0.0 { (x - odds.lower) / span } else { 0.5 };
    let mut marks = vec![odds.lower, odds.upper];
    if odds.is_discrete {
        bars(&mut sheet, &atoms, (pitch * 0.8).clamp(2.0, WIDEST_BAR), column);
        let mut likeliest = atoms;
        likeliest.sort_by(|a, b| b.1.total_cmp(&a.1));
        marks.extend(likeliest.into_iter().map(|(value, _)| value));
    } else {
        curve(&mut sheet, odds);
        marks.push(odds.lower.midpoint(odds.upper));
    }
    sheet.fill(0, PLOT_HEIGHT, WIDTH, 1, GREY);
    let mut taken: Vec<(u32, u32)> = Vec::new();
    for mark in marks {
        let (text, x) = (odds.spelled(mark), column(mark) as u32);
        let width = (GLYPH_ADVANCE * text.len() as u32 - 1).min(WIDTH);
        let left = x.saturating_sub(width / 2).min(WIDTH - width);
        if taken.iter().all(|&(start, end)| left + width + GLYPH_ADVANCE <= start || end + GLYPH_ADVANCE <= left) {
            taken.push((left, left + width));
            sheet.fill(x, PLOT_HEIGHT, 1, 4, GREY);
            write(&mut sheet, left, PLOT_HEIGHT + 7, &text);
        }
    }
    sheet.0
}

fn ink(alpha: f64) -> [u8; 4] {
    [INK[0], INK[1], INK[2], alpha as u8]
}

fn bars(sheet: &mut Sheet, atoms: &[(f64, f64)], width: f64, column: impl Fn(f64) -> f64) {
    let tallest = atoms.iter().map(|&(_, share)| share).fold(0.0, f64::max);
    for &(value, share) in atoms {
        let height = ((share / tallest * f64::from(PLOT_HEIGHT - 2)).round() as u32).max(1);
        sheet.fill(
            (column(value) - width / 2.0).round() as u32,
            PLOT_HEIGHT - height,
            width as u32,
            height,
            ink(255.0),
        );
    }
}

/// Each column is as tall as the probability of the values that it covers.
fn curve(sheet: &mut Sheet, odds: &Odds) {
    let step = (odds.upper - odds.lower) / f64::from(WIDTH);
    let below = |x: u32| odds.below(odds.lower + step * f64::from(x));
    let shares: Vec<f64> = (0..WIDTH).map(|x| below(x + 1) - below(x)).collect();
    // A density may be infinite at an end, which would flatten all the rest.
    let inner = shares[3..shares.len() - 3].iter().copied().fold(0.0, f64::max);
    let tallest = shares.iter().copied().fold(0.0, f64::max).min((1.5 * inner).max(0.02));
    let tops: Vec<f64> = shares
        .iter()
        .map(|share| f64::from(PLOT_HEIGHT) - (share / tallest).min(1.0) * f64::from(PLOT_HEIGHT - 2))
        .collect();
    for (x, &top) in tops.iter().enumerate() {
        let sides = [tops[x.saturating_sub(1)], tops[(x + 1).min(tops.len() - 1)]].map(|side| side.midpoint(top));
        let (high, low) = (sides[0].min(sides[1]).min(top) - 0.8, sides[0].max(sides[1]).max(top) + 0.8);
        for y in 0..PLOT_HEIGHT {
            let covered = |from: f64, to: f64| (to.min(f64::from(y + 1)) - from.max(y.into())).clamp(0.0, 1.0);
            let (line, under) = (covered(high, low), covered(top, PLOT_HEIGHT.into()));
            sheet.fill(x as u32, y, 1, 1, ink(255.0 * line + WASH * under * (1.0 - line)));
        }
    }
}

fn write(sheet: &mut Sheet, left: u32, top: u32, text: &str) {
    for (nth, c) in (0..).zip(text.chars()) {
        for (y, row) in (0..).zip(glyph(c)) {
            let inked = (0..5).filter(|x| row >> (4 - x) & 1 == 1);
            inked.for_each(|x| sheet.fill(left + nth * GLYPH_ADVANCE + x, top + y, 1, 1, GREY));
        }
    }
}

/// Seven rows of five pixels, for the characters of a number.
fn glyph(c: char) -> [u8; 7] {
    match c {
        '0' => [14, 17, 17, 17, 17, 17, 14],
        '1' => [4, 12, 4, 4, 4, 4, 14],
        '2' => [14, 17, 1, 2, 4, 8, 31],
        '3' => [14, 17, 1, 6, 1, 17, 14],
        '4' => [2, 6, 10, 18, 31, 2, 2],
        '5' => [31, 16, 30, 1, 1, 17, 14],
        '6' => [6, 8, 16, 30, 17, 17, 14],
        '7' => [31, 1, 2, 4, 8, 8, 8],
        '8' => [14, 17, 17, 14, 17, 17, 14],
        '9' => [14, 17, 17, 15, 1, 2, 12],
        '.' => [0, 0, 0, 0, 0, 12, 12],
        '-' => [0, 0, 0, 14, 0, 0, 0],
        'e' => [0, 0, 14, 17, 31, 16, 14],
        _ => [0; 7],
    }
}
