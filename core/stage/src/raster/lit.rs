//! One solid, projected, lit in two tones and outlined.

use std::ops::Range;

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::footprint::{Footprint, centre};
use super::sample::{CROSSING, Sample};
use super::silhouette::{Block, Hit, Silhouette, Surface, Taper};
use crate::camera::Camera;
use crate::color::{INK, Rgb};
use crate::decal::Decal;
use crate::solid::{Shape, Solid};

/// Toward the key light, which goes round with the camera: from the left, above and in front.
const LIGHT: Vec3 = Vec3::new(-0.42, 0.48, 0.77);

pub struct Lit<'a> {
    pub solid: &'a Solid,
    pub footprint: Footprint,
    /// The nearness of its nearest point.
    pub front: f32,
    silhouette: Silhouette,
    /// Takes normals from the shape's own space to the camera's axes.
    to_view: Mat3,
    /// Each with the way from the screen into it, and the pixels in its unit.
    decals: Vec<(&'a Decal, Affine3A, f32)>,
    /// The outline's width in pixels.
    pub line: f32,
    ink: Rgb,
}

impl<'a> Lit<'a> {
    /// `None` if it is out of the picture.
    pub fn new(solid: &'a Solid, camera: &Camera) -> Option<Self> {
        let end = match solid.shape {
            Shape::Taper { end, .. } => end,
            Shape::Block => solid.origin,
        };
        if !camera.sees(solid.origin) || !camera.sees(end) {
            return None;
        }
        let middle = solid.origin.midpoint(end);
        let (scale, derivative) = (camera.scale(middle), camera.derivative(middle));
        let (start, to_screen) = (camera.project(solid.origin), derivative * solid.axes);
        let axis = camera.project(end) - start;
        let silhouette = match solid.shape {
            Shape::Taper { radii, .. } => {
                // Each end has its own perspective, so that tapers which share a joint meet exactly.
                let radii = [radii[0] * camera.scale(solid.origin) / scale, radii[1] * camera.scale(end) / scale];
                Silhouette::Taper(Taper::new(start, to_screen, to_screen.inverse() * axis, radii))
            }
            Shape::Block => Silhouette::Block(Block::new(start, to_screen)),
        };
        let widest = (camera.size.min_element() * 0.0055).max(0.8);
        // One pen draws the whole picture, so the small and the far get a little more than their share.
        let line =
            if solid.line > 0.0 { (widest * (solid.line * scale / widest).powf(0.75)).clamp(0.8, widest) } else { 0.0 };
        let footprint = Footprint::new(&silhouette, axis.xy(), line + 0.5, camera.size)?;

        let from_screen = Affine3A::from_mat3_translation(derivative.inverse(), middle)
            * Affine3A::from_translation(-camera.project(middle));
        let decals = solid.decals.iter().flat_map(|decals| decals.iter());
        Some(Self {
            solid,
            footprint,
            front: silhouette.reach(Vec3::Z),
            silhouette,
            to_view: camera.axes.transpose() * solid.axes.inverse().transpose(),
            decals: decals.map(|decal| (decal, decal.from_world * from_screen, decal.unit * scale)).collect(),
            line,
            ink: INK.mix(solid.color.shaded(2.5), 0.2),
        })
    }

    /// Draws `columns` of one row, of which `samples` is the whole.
    pub fn draw(&self, row: usize, columns: Range<usize>, samples: &mut [Sample]) {
        match &self.silhouette {
            Silhouette::Taper(taper) => self.draw_surface(taper, row, columns, samples),
            Silhouette::Block(block) => self.draw_surface(block, row, columns, samples),
        }
    }

    /// How many pixels outside its rim `pixel` is. Anything under -0.5 only means inside.
    pub fn distance(&self, pixel: Vec2) -> f32 {
        match &self.silhouette {
            Silhouette::Taper(taper) => taper.distance(pixel),
            Silhouette::Block(block) => block.distance(pixel),
        }
    }

    /// Its nearness at `pixel`, if it covers that.
    pub fn nearness_at(&self, pixel: Vec2) -> Option<f32> {
        let surface: &dyn Surface = match &self.silhouette {
            Silhouette::Taper(taper) => taper,
            Silhouette::Block(block) => block,
        };
        (surface.distance(pixel) <= self.line).then(|| surface.hit(pixel).nearness)
    }

    fn draw_surface(&self, surface: &impl Surface, row: usize, columns: Range<usize>, samples: &mut [Sample]) {
        // The outline lies a little behind the rim, so it fades out where one solid grows from another.
        let setback = 1.0 + 1.8 * self.line;
        for (column, sample) in columns.clone().zip(&mut samples[columns]) {
            if sample.nearness > self.front + CROSSING {
                continue;
            }
            let pixel = centre(column, row);
            let distance = surface.distance(pixel);
            if distance >= self.line + 0.5 {
                continue;
            }
            let hit = surface.hit(pixel);
            if hit.nearness < sample.nearness - CROSSING {
                continue;
            }
            if distance > -0.5 && self.line > 0.0 {
                sample.add(hit.nearness - setback, self.ink, self.line + 0.5 - distance);
            }
            if distance < 0.5 {
                sample.add(hit.nearness, self.shade(pixel, &hit), 0.5 - distance);
            }
        }
    }

    #[inline]
    fn shade(&self, pixel: Vec2, hit: &Hit) -> Rgb {
        let normal = (self.to_view * hit.normal).normalize_or(Vec3::Z);
        let mut color = self.solid.color;
        for (decal, from_screen, pixels) in &self.decals {
            let point = from_screen.transform_point3(pixel.extend(hit.nearness));
            color = decal.paint(color, point, pixels * (0.45 + 0.55 * normal.z.abs()));
        }
        let light = normal.dot(LIGHT);
        let turned_away = ((0.26 - light) * 7.0).clamp(0.0, 1.0);
        // Flat faces have no curve to tell them apart, so each takes a tone from the way it looks.
        let facet = match self.silhouette {
            Silhouette::Block(_) => (0.3 + 0.25 * normal.x - 0.4 * normal.y).max(0.0),
            Silhouette::Taper(_) => 0.0,
        };
        color.shaded(self.solid.shade + facet + 0.72 * turned_away + 0.2 * (1.0 - light))
    }
}
