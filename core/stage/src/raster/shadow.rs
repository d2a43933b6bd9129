//! The shadow that one solid casts on the ground.

use std::ops::Range;

use glam::{Mat3, Vec3, Vec3Swizzles};

use super::footprint::Footprint;
use super::lanes::{self, Lanes, Pixels, share};
use super::sample::Samples;
use super::silhouette::{Block, Silhouette, Taper};
use crate::camera::Camera;
use crate::solid::{Shape, Solid};

pub struct Shadow {
    pub footprint: Footprint,
    silhouette: Silhouette,
    /// The width of its soft edge, in pixels.
    blur: f32,
    pub strength: f32,
}

impl Shadow {
    /// `None` if it is out of the picture, or too small to matter.
    pub fn new(solid: &Solid, camera: &Camera, horizon: f32) -> Option<Self> {
        // The sun is nearly overhead, so that a shadow shows where a jump will land.
        let slant = camera.axes.x_axis * 0.05;
        let flatten = Mat3::from_cols(Vec3::X, slant, Vec3::Z);
        let ground = flatten * solid.origin;
        // One matrix stands for the perspective, which only holds near the picture.
        let extent = solid.bounds().map(|(centre, radius)| centre.distance(solid.origin) + radius);
        let reach = 1.5 * extent[0].max(extent[1]) * camera.scale(ground);
        let outside = (camera.project(ground).xy() - camera.size / 2.0).abs() - camera.size / 2.0;
        if !camera.sees(ground) || outside.max_element() > reach {
            return None;
        }
        // What touches the ground casts a dark, tight shadow; what is high up, a pale and broad one.
        let height = (-solid.reach(Vec3::NEG_Y)).max(0.0) * camera.scale(ground) / camera.size.min_element();
        let contact = 1.0 / (1.0 + 90.0 * height);
        let start = camera.project(ground);
        let to_screen = camera.derivative(ground) * flatten * solid.axes;
        let (silhouette, axis) = match solid.shape {
            Shape::Taper { end, radii } => {
                let end = solid.axes.inverse() * (end - solid.origin);
                let radii = radii.map(|radius| radius * (1.15 + height.min(0.3) + 0.3 * contact));
                (Silhouette::Taper(Taper::new(start, to_screen, end, radii)), to_screen * end)
            }
            Shape::Block => (Silhouette::Block(Block::new(start, to_screen * 1.12)), Vec3::Y),
        };
        if silhouette.reach(Vec3::X) + silhouette.reach(Vec3::NEG_X) < 0.008 * camera.size.min_element() {
            return None;
        }
        let blur = 1.0 + camera.size.min_element() * (0.004 + 0.004 * height.min(1.0));
        let strength = 0.45 + 0.35 / (1.0 + 0.5 * height) + 0.8 * contact;
        let mut footprint = Footprint::new(&silhouette, axis.xy(), blur / 2.0, camera.size)?;
        footprint.rows.start = footprint.rows.start.max(horizon as usize);
        Some(Self { footprint, silhouette, blur, strength })
    }

    /// Darkens `columns` of one row, of which `samples` is the whole.
    pub fn draw(&self, row: usize, columns: Range<usize>, samples: &mut [Samples]) {
        let (groups, sharpness) = (lanes::groups(&columns), self.blur.recip());
        for (group, samples) in groups.clone().zip(&mut samples[groups]) {
            if samples.shadow.cmplt(Lanes::splat(self.strength)).any() {
                let pixels = Pixels::at(group, row);
                let distance = pixels.confine(self.silhouette.distance(pixels), &columns);
                samples.shadow = samples.shadow.max(self.strength * share(0.5 - distance * sharpness));
            }
        }
    }
}
