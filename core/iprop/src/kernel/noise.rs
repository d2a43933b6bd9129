//! Lattice noise (§12.4, §12.5, §12.10).

use super::curves::{quintic, smooth};
use super::random::{GOLDEN_RATIO, hash, to_unit};
use super::vector::length;
use crate::{Fault, Vec2};

/// The seed's bits mixed with a lattice point's.
pub fn lattice(seed: u32, x: i32, y: i32) -> u32 {
    seed ^ x.cast_unsigned().wrapping_mul(73_856_093) ^ y.cast_unsigned().wrapping_mul(19_349_663)
}

/// The cell that holds a coordinate, and how far into it that is. The next cell exists too.
fn locate(coordinate: f32) -> Result<(i32, f32), Fault> {
    let cell = coordinate.floor();
    if !(-2_147_483_648.0..=2_147_483_646.0).contains(&f64::from(cell)) {
        return Err(Fault::NoiseCoordinate);
    }
    Ok((cell as i32, coordinate - cell))
}

/// The hashes of a cell's corners, row by row, and the position inside it.
fn corners(x: f32, y: f32, seed: u32) -> Result<([u32; 4], f32, f32), Fault> {
    let ((cx, fx), (cy, fy)) = (locate(x)?, locate(y)?);
    let at = |dx, dy| hash(lattice(seed, cx + dx, cy + dy));
    Ok(([at(0, 0), at(1, 0), at(0, 1), at(1, 1)], fx, fy))
}

fn bilinear([a, b, c, d]: [f32; 4], u: f32, v: f32) -> f32 {
    (a * (1.0 - u) + b * u) * (1.0 - v) + (c * (1.0 - u) + d * u) * v
}

pub fn value(x: f32, y: f32, seed: u32) -> Result<f32, Fault> {
    let (hashes, fx, fy) = corners(x, y, seed)?;
    Ok(bilinear(hashes.map(to_unit), smooth(fx), smooth(fy)))
}

/// Flat facets. §12.5 reads as if `u` and `v` were eased, but the original runtime's recorded
/// results show that they are not.
pub fn fault(x: f32, y: f32, seed: u32) -> Result<f32, Fault> {
    let (hashes, u, v) = corners(x, y, seed)?;
    let [a, b, c, d] = hashes.map(to_unit);
    Ok(if u + v < 1.0 { a * (1.0 - u - v) + b * u + c * v } else { d * (u + v - 1.0) + c * (1.0 - u) + b * (1.0 - v) })
}

pub fn gradient(x: f32, y: f32, seed: u32) -> Result<f32, Fault> {
    const GRADIENTS: [(f32, f32); 8] =
        [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
    let ([a, b, c, d], fx, fy) = corners(x, y, seed)?;
    let slope = |hash: u32, dx: f32, dy: f32| {
        let (gx, gy) = GRADIENTS[hash as usize & 7];
        gx * (fx - dx) + gy * (fy - dy)
    };
    let slopes = [slope(a, 0.0, 0.0), slope(b, 1.0, 0.0), slope(c, 0.0, 1.0), slope(d, 1.0, 1.0)];
    Ok(bilinear(slopes, quintic(fx), quintic(fy)))
}

pub fn fbm(x: f32, y: f32, octaves: i32, seed: u32) -> Result<f32, Fault> {
    sum_octaves(x, y, octaves, seed, 1.0, |noise| noise)
}

pub fn ridge(x: f32, y: f32, octaves: i32, seed: u32) -> Result<f32, Fault> {
    sum_octaves(x, y, octaves, seed, 0.5, |noise| (1.0 - noise.abs()) * (1.0 - noise.abs()))
}

fn sum_octaves(
    x: f32,
    y: f32,
    octaves: i32,
    mut seed: u32,
    mut amplitude: f32,
    shape: impl Fn(f32) -> f32,
) -> Result<f32, Fault> {
    let (mut sum, mut total, mut frequency) = (0.0, 0.0, 1.0);
    for _ in 0..octaves.clamp(1, 8) {
        sum += amplitude * shape(gradient(x * frequency, y * frequency, seed)?);
        total += amplitude;
        amplitude *= 0.5;
        frequency *= 2.0;
        seed = seed.wrapping_add(GOLDEN_RATIO);
    }
    Ok(sum / total)
}

pub fn warp(x: f32, y: f32, amount: f32, seed: u32) -> Result<f32, Fault> {
    if !amount.is_finite() {
        return Err(Fault::WarpAmount);
    }
    let (dx, dy) = (fbm(x, y, 4, seed)?, fbm(x + 3.7, y + 9.1, 4, seed)?);
    fbm(x + amount * dx, y + amount * dy, 4, seed)
}

pub fn cell(x: f32, y: f32, seed: u32) -> Result<f32, Fault> {
    let ((cx, _), (cy, _)) = (locate(x)?, locate(y)?);
    if cx.unsigned_abs().max(cy.unsigned_abs()) > 16_777_214 {
        return Err(Fault::NoiseCoordinate);
    }
    let mut nearest = f32::INFINITY;
    for row in cy - 2..=cy + 2 {
        for column in cx - 2..=cx + 2 {
            nearest = nearest.min(length(jitter(column, row, seed)? - Vec2::new(x, y)));
        }
    }
    Ok(nearest)
}

pub fn jitter(cx: i32, cy: i32, seed: u32) -> Result<Vec2, Fault> {
    let bits = hash(lattice(seed, cx, cy));
    Ok(Vec2::new(inside_cell(cx, to_unit(bits))?, inside_cell(cy, to_unit(hash(bits ^ GOLDEN_RATIO)))?))
}

fn inside_cell(cell: i32, offset: f32) -> Result<f32, Fault> {
    if f64::from(cell as f32) != f64::from(cell) {
        return Err(Fault::CellIndex);
    }
    let position = cell as f32 + offset;
    Ok(if f64::from(position) >= f64::from(cell) + 1.0 { position.next_down() } else { position })
}
