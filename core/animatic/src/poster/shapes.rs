//! How the letters of a sign are set out: its arrangement, and the shapes that it forms.

use glam::{Vec2, vec2};
use retablo_mesa::ir::Word;

use super::glyphs::{self, Cell, Letter};
use crate::geometry::Area;

/// No shape repeats its word into more letters than this.
const MOST_LETTERS: usize = 400;

/// Stacks lines as a poster does: close, and each grown towards the width of the widest.
pub fn justified(mut lines: Vec<Vec<Letter>>) -> Vec<Letter> {
    let widest = lines.iter().map(|line| glyphs::bounds(line).width).fold(1.0, f32::max);
    let (growth, mut top) = (if lines.len() <= 4 { 1.7 } else { 1.0 }, 0.0);
    for line in &mut lines {
        let (size, capital) = (glyphs::bounds(line).size(), line[0].cell.size.y);
        let size = size * (widest / size.x.max(0.01)).min(growth);
        glyphs::fit(line, Area::around(vec2(0.0, top + size.y / 2.0), size.x, size.y), 1.0);
        top += size.y + capital * 0.1;
    }
    lines.concat()
}

/// The same letters on one line, around the origin.
pub fn in_a_row(letters: &[Letter]) -> Vec<Letter> {
    let (mut row, mut pen) = (letters.to_vec(), 0.0);
    for (index, letter) in row.iter_mut().enumerate() {
        let size = vec2(letter.cell.size.x / letter.cell.size.y.max(0.01), 1.0) * 100.0;
        let follows_a_space = letter.word != letters[index.saturating_sub(1)].word;
        pen += if follows_a_space { 30.0 } else { 0.0 };
        letter.cell = Cell { center: vec2(pen + size.x / 2.0, 0.0), size, degrees: 0.0 };
        pen += size.x;
    }
    row.iter_mut().for_each(|letter| letter.cell.center.x -= pen / 2.0);
    row
}

/// Applies a `DISPOSICION_SIGNO` that bends the line.
pub fn arrange(letters: &mut [Letter], arrangement: Word) {
    let whole = glyphs::bounds(letters);
    match arrangement {
        "en columna" => column(letters),
        "en escalera" => {
            let rise = (1.5 / letters.len() as f32).clamp(0.12, 0.3) * whole.height.min(letters[0].cell.size.y);
            let tread = letters.iter().map(|letter| letter.cell.size.x).sum::<f32>() / letters.len() as f32;
            letters.iter_mut().for_each(|Letter { cell, .. }| cell.center.y -= cell.center.x / tread * rise);
        }
        "en abanico" => {
            let pivot = vec2(whole.center().x, whole.bottom() + whole.width.max(whole.height * 2.0) * 0.72);
            for Letter { cell, .. } in letters {
                let across = std::mem::replace(&mut cell.center.x, pivot.x) - pivot.x;
                cell.swing(pivot, Vec2::ONE, (across / (pivot.y - whole.bottom())).to_degrees() * 0.97);
            }
        }
        "girada" => turn(letters, -12.0),
        _ => {}
    }
}

pub fn turn(letters: &mut [Letter], degrees: f32) {
    letters.iter_mut().for_each(|letter| letter.cell.swing(Vec2::ZERO, Vec2::ONE, degrees));
}

/// One letter under another, with a column for each word.
fn column(letters: &mut [Letter]) {
    let places = glyphs::by_word(letters);
    let mut down = 0.0;
    for (letter, (word, place, _)) in letters.iter_mut().zip(places) {
        let accent = ((letter.cell.area().y - letter.bounds().y) / letter.cell.size.y).max(0.0);
        down = if place == 0 { 0.0 } else { down + 1.16 + accent };
        let cell = &mut letter.cell;
        let size = vec2(cell.size.x / cell.size.y * if cell.size.x < cell.size.y * 0.7 { 2.0 } else { 1.0 }, 1.0);
        let center = vec2(word as f32 * 1.8, down);
        *cell = Cell { center: center * 100.0, size: size * 100.0, degrees: 0.0 };
    }
}

/// The word along a line through the middle of letters `height` tall, as often as fills it.
pub fn run(word: &[Letter], from: Vec2, to: Vec2, height: f32) -> Vec<Letter> {
    let (width, length) = (word.iter().map(|letter| letter.cell.area()).reduce(Area::union), from.distance(to));
    let width = width.map_or(1.0, |whole| whole.width);
    let most = (MOST_LETTERS / 4 / word.len().max(1)).max(1);
    let times = ((length / (width * height / 100.0 * 1.25)).round() as usize).clamp(1, most);
    let (step, way) = ((length + height * 0.2) / times as f32, (to - from).normalize_or(Vec2::X));
    let scale = vec2((step - height * 0.2).max(step / 2.0) / width, height / 100.0);
    let copy = |time: usize| {
        word.iter().map(move |letter| {
            let along = time as f32 * step + (width / 2.0 + letter.cell.center.x) * scale.x;
            let cell = Cell {
                center: from + way * along,
                size: letter.cell.size * scale,
                degrees: way.to_angle().to_degrees(),
            };
            Letter { cell, is_echo: time % 2 == 1, ..letter.clone() }
        })
    };
    (0..times).flat_map(copy).collect()
}

/// Whether a shape leaves room inside it for the other pieces.
pub fn encloses(shape: Word) -> bool {
    matches!(shape, "un marco" | "una porteria" | "el patio")
}

/// The height of the letters that border `room`.
fn thickness(room: Area) -> f32 {
    room.size().min_element() * 0.17
}

/// Where an enclosing shape has its first line.
pub fn lintel(room: Area) -> Area {
    Area { height: thickness(room), ..room }
}

/// The space that an enclosing shape leaves free.
pub fn mouth(shape: Word, room: Area) -> Area {
    let border = thickness(room) * 1.25;
    let (side, foot) = match shape {
        "un marco" => (border, border),
        "el patio" => (room.width * 0.27, 0.0),
        _ => (border, 0.0),
    };
    let top = if shape == "el patio" { room.height * 0.36 } else { border };
    Area { x: room.x + side, y: room.y + top, width: room.width - 2.0 * side, height: room.height - top - foot }
}

/// A `FORMA_PALABRA` that fills `room`. It is the letters in their order, once or more.
pub fn formed(letters: &[Letter], shape: Word, room: Area) -> Vec<Letter> {
    let (word, thick) = (in_a_row(letters), thickness(room));
    let inner = room.grown(-thick / 2.0, -thick / 2.0);
    let across = |y: f32| run(&word, vec2(room.x, y), vec2(room.right(), y), thick);
    let posts = |foot: f32| {
        let top = room.y + thick * 1.2;
        let mut posts = run(&word, vec2(inner.x, foot), vec2(inner.x, top), thick);
        posts.extend(run(&word, vec2(inner.right(), top), vec2(inner.right(), foot), thick));
        posts
    };
    match shape {
        "un marco" => [across(inner.y), posts(room.bottom() - thick * 1.2), across(inner.bottom())].concat(),
        "una porteria" => [across(inner.y), posts(room.bottom())].concat(),
        "el patio" => courtyard(&word, room),
        "un muro" => wall(&word, room),
        _ => {
            let step = room.height / word.len() as f32;
            let drum = |(index, letter): (usize, &Letter)| {
                let center = vec2(room.center().x, room.y + step * (index as f32 + 0.5));
                let is_end = index == 0 || index + 1 == word.len();
                let width = (step * 2.0).min(room.height * 0.3) * if is_end { 1.35 } else { 1.0 };
                let size = vec2(width * (letter.cell.size.x / 45.0).min(1.0), step * 0.96);
                Letter { cell: Cell { center, size, degrees: 0.0 }, ..letter.clone() }
            };
            word.iter().enumerate().map(drum).collect()
        }
    }
}

/// Courses of the word, each joint over the middle of the one below.
fn wall(word: &[Letter], room: Area) -> Vec<Letter> {
    let course = |row: usize| {
        let band = room.row(row, 4);
        let mut letters = run(word, band.at(0.0, 0.5), band.at(1.0, 0.5), band.height * 0.92);
        if row % 2 == 1 {
            let half = letters[word.len() / 2].cell.area().x - band.x;
            for letter in &mut letters {
                let x = letter.cell.center.x - half;
                letter.cell.center.x = if x < band.x { x + band.width } else { x };
                letter.is_echo ^= true;
            }
        }
        letters
    };
    (0..4).flat_map(course).collect()
}

/// A far side, and two that grow as they come near.
fn courtyard(word: &[Letter], room: Area) -> Vec<Letter> {
    let room = Area { height: room.height.min(room.width * 0.7), ..room };
    let far = Area::around(room.at(0.5, 0.2), room.width * 0.44, room.height * 0.24);
    let mut letters = run(word, far.at(0.0, 0.5), far.at(1.0, 0.5), far.height);
    for (from, to) in [(0.0, 0.26), (0.74, 1.0)] {
        let mut side = run(word, room.at(from, 0.5), room.at(to, 0.5), room.height * 0.2);
        for letter in &mut side {
            let near = ((letter.cell.center.x - room.center().x).abs() / room.width - 0.24) / 0.26;
            let (top, foot) = (far.y + (room.y - far.y) * near, far.bottom() + (room.bottom() - far.bottom()) * near);
            (letter.cell.center.y, letter.cell.size.y, letter.is_echo) = (top.midpoint(foot), foot - top, true);
        }
        letters.extend(side);
    }
    letters
}
