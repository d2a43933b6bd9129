//! The ground that figures stand on.

use glam::Vec2;
use retablo_canvas::DisplayList;

use super::land::tuft;
use super::{olive, slate};
use crate::canon::{CANON, named};
use crate::geometry::{Area, area};
use crate::scenery::flat::{Flat, STILL, TILE, Tile};

#[derive(Clone, Copy)]
pub enum Ground {
    Sand,
    Cobbles,
    /// Up to the wall of a room that is so far off.
    Boards(f32),
}

pub fn floor(flat: &Flat, ground: Ground, list: &mut DisplayList) {
    let top = flat.page.floor() - 26.0;
    match ground {
        Ground::Sand => flat.row(list, "sand", STILL, |tile| sand(tile, top)),
        Ground::Cobbles => flat.row(list, "cobbles", STILL, |tile| cobbles(tile, top)),
        Ground::Boards(far) => {
            let top = Flat { far, ..flat.clone() }.base() + 2.0;
            flat.row(list, &format!("boards from {top}"), STILL, |tile| boards(tile, top));
        }
    }
}

/// What the things in front stand on, which only a low or a distant camera sees.
pub fn verge(flat: &Flat, list: &mut DisplayList) {
    flat.row(list, "verge", STILL, |tile| tile.hills(olive().darker(0.2), flat.base() - 8.0, 6.0, 240.0));
}

fn sand(tile: &mut Tile, top: f32) {
    let sand = named("arena");
    tile.hills(sand, top, 4.0, 210.0);
    tile.hills(sand.mix(CANON.gold, 0.22), top + 78.0, 12.0, 330.0);
    tile.strew(44, top + 18.0, 1.0, |art| match art.dice.below(5) {
        0 => tuft(art, olive().darker(0.12)),
        1 | 2 => art.ink(Area::around(Vec2::ZERO, 28.0, 2.2).rounded(1.1), sand.darker(0.13)),
        _ => {
            let (width, color) = (art.dice.between(6.0, 14.0), art.dice.pick(&[sand.darker(0.16), named("crema")]));
            let pebble = art.dice.blob(Area::around(Vec2::ZERO, width, width * 0.55), 6, 0.2);
            art.paper(pebble, color, 0.2);
        }
    });
}

fn cobbles(tile: &mut Tile, top: f32) {
    let stone = named("arena").mix(slate(), 0.16);
    tile.hills(stone, top, 0.0, 100.0);
    let mut y = top + 8.0;
    while y < tile.flat.page.sheet.height + 200.0 {
        let depth = 9.0 + (y - top).min(200.0) * 0.1;
        let (count, stagger) = ((TILE / (depth * 3.0)) as usize, tile.art.dice.between(0.0, depth * 2.5));
        let course = area(12.0 + stagger, y, TILE - 24.0 - depth * 2.5, depth);
        for place in (0..count).map(|index| course.column(index, count).grown(-1.5, -1.5)) {
            let tone = tile.art.dice.jitter(0.2);
            let color = if tone < 0.0 { stone.darker(-tone * 0.55) } else { stone.lighter(tone) };
            tile.art.paper(place.rounded(depth * 0.35).filter(|_| tone.abs() > 0.11), color, 0.0);
        }
        y += depth;
    }
}

fn boards(tile: &mut Tile, top: f32) {
    let wood = CANON.gold.mix(CANON.soft_ink, 0.42);
    tile.land(wood, (wood.darker(0.35), 4.0), |_| top);
    let mut y = top + 4.0;
    while y < tile.flat.reach().bottom() {
        let (depth, x) = (15.0 + (y - top) * 0.16, tile.art.dice.between(10.0, TILE - 330.0));
        let (length, tone) = (tile.art.dice.between(180.0, 320.0), tile.art.dice.between(0.03, 0.12));
        tile.art.paper(area(x, y, length, depth).path(), wood.lighter(tone), 0.0);
        tile.art.paper(area(-5.0, y + depth - 1.5, TILE + 10.0, 1.5).path(), wood.darker(0.25), 0.0);
        y += depth;
    }
}
