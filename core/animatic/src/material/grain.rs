//! The tooth of the paper: one tile of faint light and dark, laid over any colour.

use std::sync::LazyLock;

use glam::Vec2;
use retablo_base::Size;
use retablo_canvas::{Color, Image, Paint, Transform};

use super::Dice;
use crate::geometry::{clock, ease};

pub const TILE: usize = 384;

static GRAIN: LazyLock<Image> = LazyLock::new(|| {
    let mut dice = Dice::new(0);
    let mut relief: Vec<f32> = (0..TILE * TILE).map(|_| dice.jitter(0.03)).collect();
    for (cell, depth) in [(3, 0.022), (12, 0.007), (64, 0.007)] {
        mottle(&mut relief, cell, depth, &mut dice);
    }
    for _ in 0..150 {
        lay_fibre(&mut relief, &mut dice);
    }
    Image::from_fn(Size { width: TILE as u32, height: TILE as u32 }, |x, y| {
        let height = relief[y as usize * TILE + x as usize];
        if height > 0.0 { Color::WHITE.with_alpha(height * 1.6) } else { Color::hex(0x2c1810).with_alpha(-height) }
    })
});

/// The grain from `offset` in its tile, so that no two pieces have the same.
pub fn paint(offset: Vec2) -> Paint {
    Paint::Pattern { image: GRAIN.clone(), transform: Transform::from_translate(offset.x, offset.y) }
}

/// Adds smooth noise whose cells divide the tile, so that it has no seam.
fn mottle(relief: &mut [f32], cell: usize, depth: f32, dice: &mut Dice) {
    let cells = TILE / cell;
    let knots: Vec<f32> = (0..cells * cells).map(|_| dice.jitter(depth)).collect();
    let spans: Vec<_> =
        (0..TILE).map(|at| (at / cell, (at / cell + 1) % cells, ease((at % cell) as f32 / cell as f32))).collect();
    for (row, &(top, bottom, down)) in relief.chunks_mut(TILE).zip(&spans) {
        for (height, &(left, right, across)) in row.iter_mut().zip(&spans) {
            let along = |y: usize| knots[y * cells + left] * (1.0 - across) + knots[y * cells + right] * across;
            *height += along(top) * (1.0 - down) + along(bottom) * down;
        }
    }
}

fn lay_fibre(relief: &mut [f32], dice: &mut Dice) {
    let mut at = dice.nudge(TILE as f32);
    let (mut heading, curl, depth) = (dice.between(0.0, 1.0), dice.jitter(0.012), dice.jitter(0.06));
    for _ in 0..4 + dice.below(14) {
        let cell = at.rem_euclid(Vec2::splat(TILE as f32)).as_uvec2() % TILE as u32;
        relief[cell.y as usize * TILE + cell.x as usize] += depth;
        at += clock(heading);
        heading += curl;
    }
}
