//! Solids to pixels.
//!
//! Depth is decided for each pixel, not for each solid. Limbs grow out of and wrap round one another,
//! so no order of whole solids is right, and any such order would visibly flip as they move.

mod footprint;
mod ghost;
mod lanes;
mod lit;
mod sample;
mod shadow;
mod silhouette;
mod sweep;

use glam::Vec2;
use retablo_base::{Cancel, Cancelled};

pub use self::ghost::Ghost;
use self::lanes::LANES;
use self::lit::Lit;
use self::sample::Samples;
use self::shadow::Shadow;
use self::sweep::Sweep;
use crate::camera::Camera;
use crate::solid::Solid;

/// Draws `solids` over the premultiplied `pixels` of the camera's picture, with shadows below the row of
/// the `horizon` if there is a ground.
pub fn draw(
    solids: &[Solid],
    horizon: Option<f32>,
    camera: &Camera,
    pixels: &mut [[u8; 4]],
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let mut lit: Vec<Lit> = solids.iter().filter_map(|solid| Lit::new(solid, camera)).collect();
    // Nearest first, so that most hidden pixels are never shaded.
    lit.sort_by(|a, b| b.front.total_cmp(&a.front));
    let mut shadows: Vec<Shadow> = solids.iter().filter_map(|solid| Shadow::new(solid, camera, horizon?)).collect();
    // Darkest first, for the same reason.
    shadows.sort_by(|a, b| b.strength.total_cmp(&a.strength));

    let width = camera.size.x as usize;
    let mut samples = vec![Samples::EMPTY; width.div_ceil(LANES)];
    let mut touched = vec![false; samples.len()];
    let (mut lit, mut shadows) =
        (Sweep::new(&lit, |lit| &lit.footprint), Sweep::new(&shadows, |shadow| &shadow.footprint));
    for (row, pixels) in pixels.chunks_exact_mut(width).enumerate() {
        cancel.check()?;
        shadows.row(row, &mut touched, |shadow, columns| shadow.draw(row, columns, &mut samples));
        lit.row(row, &mut touched, |lit, columns| lit.draw(row, columns, &mut samples));
        for (group, _) in touched.iter().enumerate().filter(|(_, touched)| **touched) {
            samples[group].resolve(&mut pixels[group * LANES..]);
            samples[group] = Samples::EMPTY;
        }
        touched.fill(false);
    }
    Ok(())
}

/// The solid that shows at `pixel`.
pub fn pick<'a>(solids: &'a [Solid], camera: &Camera, pixel: Vec2) -> Option<&'a Solid> {
    let lit = solids.iter().filter_map(|solid| Lit::new(solid, camera));
    let hits = lit.filter_map(|lit| Some((lit.nearness_at(pixel)?, lit.solid)));
    hits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, solid)| solid)
}
