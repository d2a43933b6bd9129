//! What a sign's verbs do to its letters, each with its wind-up, its blow and its settling (§7.6).
//!
//! Each takes the letters as the deed before left them, and `progress` 1 is how they stay.

use std::f32::consts::PI;

use glam::{Vec2, vec2};

use super::glyphs::{self, Cell, Letter};
use crate::easing::{ease, sprung, turn_of};
use crate::geometry::Area;
use crate::material::Dice;

/// Letters are not broken into more shards than this.
const MOST_SHARDS: usize = 300;

/// Far enough to be off any sheet, in widths of the room.
const AWAY: f32 = 2.2;

/// The slope of the cut of `la raya`.
pub const SLASH: Vec2 = vec2(0.985, -0.174);

pub struct Play {
    pub progress: f32,
    /// What the sign may fill, around the origin.
    pub room: Area,
    /// It was not on the table before this.
    pub arrives: bool,
    pub dice: Dice,
}

pub fn act(letters: &mut Vec<Letter>, verb: &str, play: &mut Play) {
    match verb {
        "se estampa" | "se estampan" => stamp(letters, verb.ends_with('n'), play),
        _ if play.progress <= 0.0 => {}
        "cae" | "caen" => fall(letters, verb.ends_with('n'), play),
        "se abre" => open_as_a_door(letters, play),
        "se abren" => unfold(letters, play),
        "se apila" | "se apilan" => pile(letters, verb.ends_with('n'), play),
        "se rompe" => crack(letters, play),
        "se rompen" => shatter(letters, play),
        "se separa" | "se separan" => spread(letters, verb.ends_with('n'), play),
        "se va" | "se van" => leave(letters, verb.ends_with('n'), play),
        _ => {}
    }
}

/// A wobble that starts at its widest and dies by 1.
fn ring(progress: f32) -> f32 {
    (progress * PI * 2.5).cos() * (1.0 - progress).powi(2)
}

fn stamp(letters: &mut [Letter], one_by_one: bool, play: &mut Play) {
    const BLOW: f32 = 0.45;
    let (middle, count) = (glyphs::bounds(letters).center(), letters.len());
    for (index, Letter { cell, .. }) in letters.iter_mut().enumerate() {
        let askew = if one_by_one { play.dice.jitter(4.0) } else { -2.0 };
        let (progress, pivot) =
            if one_by_one { (turn_of(play.progress, index, count, 0.4), cell.center) } else { (play.progress, middle) };
        let (down, after) = ((progress / BLOW).min(1.0), ((progress - BLOW) / (1.0 - BLOW)).max(0.0));
        let height = if play.arrives { 1.0 - down.powi(3) } else { (down.powi(2) * PI).sin() * 0.45 };
        let squash = if progress < BLOW { 0.0 } else { ring(after) };
        let scale =
            if play.arrives && progress <= 0.0 { Vec2::ZERO } else { vec2(0.05, -0.1) * squash + 1.0 + height * 1.1 };
        cell.swing(pivot, scale, askew * down - 7.0 * height);
    }
}

fn fall(letters: &mut [Letter], one_by_one: bool, play: &mut Play) {
    const LANDING: f32 = 0.6;
    let (whole, count) = (glyphs::bounds(letters), letters.len());
    let drop = (play.room.height - whole.height).clamp(whole.height * 0.3, whole.height * 1.1);
    for Letter { cell, .. } in letters {
        let (turn, askew) = (play.dice.below(count), play.dice.jitter(6.0));
        let progress = if one_by_one { turn_of(play.progress, turn, count, 0.55) } else { play.progress };
        let (down, after) = ((progress / LANDING).min(1.0), ((progress - LANDING) / (1.0 - LANDING)).max(0.0));
        let fallen = down * down * (1.6 * down - 0.6) - (after * PI).sin() * (1.0 - after) * 0.14;
        let stretch = if progress < LANDING { 0.16 * down * down } else { -0.24 * ring(after) };
        let foot = vec2(if one_by_one { cell.center.x } else { whole.center().x }, whole.bottom());
        cell.swing(foot, vec2(1.0 - stretch * 0.3, 1.0 + stretch), if one_by_one { askew * down } else { 0.0 });
        cell.center.y += drop * fallen;
    }
}

fn open_as_a_door(letters: &mut [Letter], play: &Play) {
    let (whole, open) = (glyphs::bounds(letters), sprung(play.progress));
    for Letter { cell, .. } in letters {
        let side = (cell.center.x - whole.center().x).signum();
        let hinge = vec2(whole.center().x + side * whole.width / 2.0, whole.center().y);
        let near = (cell.center.x - hinge.x).abs() / whole.width * 2.0;
        cell.swing(hinge, vec2(1.0 - 0.42 * open, 1.0 + (0.4 * near - 0.22) * open), 0.0);
        cell.center.x += side * whole.width * 0.07 * open;
    }
}

fn unfold(letters: &mut [Letter], play: &Play) {
    let (whole, count) = (glyphs::bounds(letters), letters.len());
    let reach = vec2(whole.width.max(play.room.width * 0.7) * 0.5, play.room.height.max(whole.height) * 0.7);
    for (index, Letter { cell, .. }) in letters.iter_mut().enumerate() {
        let across = (index as f32 + 0.5) / count as f32 * 2.0 - 1.0;
        let (sin, cos) = (across * 1.75).sin_cos();
        let center = whole.center() + vec2(sin, 0.45 - cos) * reach;
        let open = Cell { center, size: cell.size * 0.7, degrees: across * 50.0 };
        *cell = cell.lerp(open, sprung(turn_of(play.progress, (across.abs() * 10.0) as usize, 11, 0.75)));
    }
}

/// As a block it gathers into a heap. Letter by letter it builds a tower, which reads downwards.
fn pile(letters: &mut [Letter], one_by_one: bool, play: &mut Play) {
    let count = letters.len();
    let wide = if one_by_one { count.div_ceil(10) } else { (count as f32 / 1.5).sqrt().ceil() as usize };
    let mut places = glyphs::by_word(letters);
    // Several words pile up whole, one on another.
    let is_one_word = places.iter().all(|(word, ..)| *word == 0);
    if is_one_word {
        places = (0..count).map(|index| (index / wide, index % wide, wide.min(count - index / wide * wide))).collect();
    }
    let (rows, longest) = (places[count - 1].0 + 1, places.iter().map(|place| place.2).max().unwrap_or(1));
    let fatten = if !is_one_word {
        1.0
    } else if one_by_one {
        2.4
    } else {
        1.6
    };
    let height = (play.room.height / rows as f32).min(glyphs::bounds(letters).height);
    let height = height.min(play.room.width / (longest as f32 * (0.5 * fatten + 0.1)));
    for (index, Letter { cell, .. }) in letters.iter_mut().enumerate() {
        let (row, place, in_row) = places[index];
        let size = vec2((cell.size.x / cell.size.y.max(0.01) * fatten).min(0.5 * fatten + 0.1), 0.96) * height;
        let across =
            (place as f32 - (in_row - 1) as f32 / 2.0) * (0.5 * fatten + 0.1) + play.dice.jitter(0.04 * fatten);
        let center = vec2(across, row as f32 + 0.5 - rows as f32 / 2.0) * height;
        let piled = Cell { center, size, degrees: play.dice.jitter(5.0) };
        let progress = if one_by_one { turn_of(play.progress, count - 1 - index, count, 0.4) } else { play.progress };
        *cell = cell.lerp(piled, sprung(progress).min(1.03));
        cell.center.y -= (progress * PI).sin() * height * if one_by_one { 1.2 } else { 0.2 };
    }
}

/// The shudder before a break, and how far apart the pieces then are.
fn strain(progress: f32) -> (f32, f32) {
    const SNAP: f32 = 0.3;
    let after = ((progress - SNAP) / (1.0 - SNAP)).max(0.0);
    if progress < SNAP { ((progress * 90.0).sin() * progress / SNAP, 0.0) } else { (0.0, 1.0 - ring(after)) }
}

fn crack(letters: &mut Vec<Letter>, play: &mut Play) {
    let (whole, (shudder, apart)) = (glyphs::bounds(letters), strain(play.progress));
    letters.iter_mut().for_each(|letter| letter.cell.center.x += shudder * whole.height * 0.02);
    if apart <= 0.0 || letters.len() > MOST_SHARDS {
        return;
    }
    let middle = letters[letters.len() / 2].cell.center.x.midpoint(whole.center().x);
    let (knee, mut shards) = (vec2(middle + whole.height * 0.1, whole.at(0.0, 0.45).y), Vec::new());
    for side in [-1.0, 1.0] {
        for (half, slant) in [(Vec2::NEG_Y, vec2(1.0, -0.55)), (Vec2::Y, vec2(1.0, 0.4))] {
            // The halves of a letter overlap by a hair, or the ground would show between them.
            for mut shard in letters.iter().filter_map(|letter| letter.cut(knee - half, half)?.cut(knee, slant * side))
            {
                shard.cell.swing(vec2(middle, whole.bottom()), Vec2::ONE, side * 5.0 * apart);
                shard.cell.center += vec2(side * 0.05, side * 0.06 - 0.08) * whole.height * apart;
                shards.push(shard);
            }
        }
    }
    *letters = shards;
}

fn shatter(letters: &mut Vec<Letter>, play: &mut Play) {
    let count = letters.len();
    let mut shards = Vec::new();
    for (index, mut letter) in letters.drain(..).enumerate() {
        let ((shudder, apart), size) = (strain(turn_of(play.progress, index, count, 0.65)), letter.cell.size);
        let (heart, angle) = (letter.cell.center + play.dice.nudge(0.18) * size, play.dice.between(0.3, 1.2));
        letter.cell.center.x += shudder * size.y * 0.02;
        for quarter in 0..4 {
            let (normal, turn) = (Vec2::from_angle(angle + quarter as f32 * PI / 2.0), play.dice.jitter(7.0));
            let shard = letter.cut(heart, normal).and_then(|half| half.cut(heart, normal.perp()));
            if let Some(mut shard) = shard.filter(|_| apart > 0.0 && count * 4 <= MOST_SHARDS) {
                shard.cell.swing(heart, Vec2::splat(1.0 - 0.08 * apart), turn * apart);
                shard.cell.center += (normal + normal.perp()) * size * 0.06 * apart;
                shards.push(shard);
            }
        }
        shards.extend((apart <= 0.0 || count * 4 > MOST_SHARDS).then_some(letter));
    }
    *letters = shards;
}

fn spread(letters: &mut [Letter], one_by_one: bool, play: &mut Play) {
    let (whole, count) = (glyphs::bounds(letters), letters.len());
    for (index, Letter { cell, .. }) in letters.iter_mut().enumerate() {
        let (shrink, drift) = if one_by_one { (0.66, play.dice.jitter(0.2)) } else { (0.95, 0.0) };
        let center = whole.center() + (cell.center - whole.center()) * 1.3 + Vec2::Y * drift * cell.size.y;
        let progress = if one_by_one { turn_of(play.progress, index, count, 0.7) } else { play.progress };
        *cell = cell.lerp(Cell { center, size: cell.size * shrink, degrees: cell.degrees }, sprung(progress));
    }
}

fn leave(letters: &mut [Letter], one_by_one: bool, play: &Play) {
    let (count, distance) = (letters.len(), play.room.width.max(900.0) * AWAY);
    for (index, Letter { cell, .. }) in letters.iter_mut().enumerate() {
        let progress = if one_by_one { turn_of(play.progress, count - 1 - index, count, 0.5) } else { play.progress };
        cell.center.x += distance * progress * progress * (1.4 * progress - 0.4);
        cell.degrees += 12.0 * ease(progress * 2.0) * (progress * 4.0 - 1.0).clamp(-0.5, 1.0);
        if one_by_one {
            cell.center.y -= (progress * PI * 3.0).sin().abs() * cell.size.y * 0.25;
        }
    }
}

/// `la raya corta`: once the dash has gone through, what is over it slides along the cut.
pub fn slash(letters: &mut Vec<Letter>, progress: f32) {
    let (whole, slid) = (glyphs::bounds(letters), sprung(((progress - 0.35) / 0.65).max(0.0)));
    if progress <= 0.35 || letters.len() > MOST_SHARDS {
        return;
    }
    let half = |side: f32| {
        let normal = SLASH.perp() * side;
        letters.iter().filter_map(move |letter| {
            let mut shard = letter.cut(whole.center(), normal)?;
            shard.cell.center += (normal * 0.045 - SLASH * side * 0.05) * letter.cell.size.y * slid;
            Some(shard)
        })
    };
    *letters = half(-1.0).chain(half(1.0)).collect();
}

/// `el ojo completa`: less and less of each letter is left, and the reader supplies it.
pub fn leave_unfinished(letters: &mut Vec<Letter>, progress: f32) {
    let count = letters.len();
    let trim = |(index, letter): (usize, &Letter)| {
        let gone = (0.12 + 0.46 * index as f32 / count as f32) * ease(progress) * 1.3 - 0.15;
        letter.cut(letter.cell.area().at(0.5, 1.0 - gone), vec2(-0.18 * progress, -1.0))
    };
    if progress > 0.0 {
        *letters = letters.iter().enumerate().filter_map(trim).collect();
    }
}

/// Takes the letters to `shape`. Those that repeat the word come out from behind the first.
pub fn form(letters: &mut Vec<Letter>, shape: Vec<Letter>, progress: f32) {
    if progress <= 0.0 || letters.is_empty() {
        return;
    }
    let count = shape.len();
    let fly = |(index, letter): (usize, Letter)| {
        let (from, progress) = (letters[index % letters.len()].cell, turn_of(progress, index, count, 0.55));
        let cell = from.lerp(letter.cell, sprung(progress).min(1.02));
        (progress > 0.0 || index < letters.len()).then_some(Letter { cell, ..letter })
    };
    *letters = shape.into_iter().enumerate().filter_map(fly).collect();
}
