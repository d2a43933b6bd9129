//! Solids to pixels.
//!
//! Depth is decided for each pixel, not for each solid. Limbs grow out of and wrap round one another,
//! so no order of whole solids is right, and any such order would visibly flip as they move.

mod footprint;
mod ghost;
mod lit;
mod sample;
mod shadow;
mod silhouette;

use std::ops::Range;

use glam::Vec2;
use retablo_base::{Cancel, Cancelled};

use self::footprint::Footprint;
pub use self::ghost::Ghost;
use self::lit::Lit;
use self::sample::Sample;
use self::shadow::Shadow;
use crate::camera::Camera;
use crate::solid::Solid;

/// The rows for which the solids in sight are picked at once.
const BAND: usize = 16;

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
    let shadows: Vec<Shadow> = solids.iter().filter_map(|solid| Shadow::new(solid, camera, horizon?)).collect();

    let (width, height) = (camera.size.x as usize, camera.size.y as usize);
    let mut samples = vec![Sample::EMPTY; width];
    for top in (0..height).step_by(BAND) {
        cancel.check()?;
        let band = top..height.min(top + BAND);
        let lit = crossing(&lit, &band, |lit| &lit.footprint);
        let shadows = crossing(&shadows, &band, |shadow| &shadow.footprint);
        for row in band {
            let (mut first, mut last) = (width, 0);
            let mut touch = |footprint: &Footprint| {
                let columns = footprint.rows.contains(&row).then(|| footprint.columns(row))?;
                (first, last) = (first.min(columns.start), last.max(columns.end));
                Some(columns)
            };
            for shadow in &shadows {
                if let Some(columns) = touch(&shadow.footprint) {
                    shadow.draw(row, columns, &mut samples);
                }
            }
            for lit in &lit {
                if let Some(columns) = touch(&lit.footprint) {
                    lit.draw(row, columns, &mut samples);
                }
            }
            for column in first..last {
                std::mem::replace(&mut samples[column], Sample::EMPTY).resolve(&mut pixels[row * width + column]);
            }
        }
    }
    Ok(())
}

/// The solid that shows at `pixel`.
pub fn pick<'a>(solids: &'a [Solid], camera: &Camera, pixel: Vec2) -> Option<&'a Solid> {
    let lit = solids.iter().filter_map(|solid| Lit::new(solid, camera));
    let hits = lit.filter_map(|lit| Some((lit.nearness_at(pixel)?, lit.solid)));
    hits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, solid)| solid)
}

fn crossing<'a, T>(all: &'a [T], band: &Range<usize>, footprint: impl Fn(&T) -> &Footprint) -> Vec<&'a T> {
    all.iter().filter(|item| footprint(item).rows.start < band.end && band.start < footprint(item).rows.end).collect()
}
