//! One solid, projected, lit in two tones and outlined.

use std::ops::Range;

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::footprint::Footprint;
use super::lanes::{self, Lanes, Pixels, Triple, share};
use super::sample::{CROSSING, Samples};
use super::silhouette::{Block, Hit, Silhouette, Taper};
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
    pub silhouette: Silhouette,
    /// Takes the normals of its hits to the camera's axes.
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
            to_view: camera.axes.transpose() * solid.axes.inverse().transpose() * silhouette.normal_axes(),
            silhouette,
            decals: decals.map(|decal| (decal, decal.from_world * from_screen, decal.unit * scale)).collect(),
            line,
            ink: INK.mix(solid.color.shaded(2.5), 0.2),
        })
    }

    /// Draws `columns` of one row, of which `samples` is the whole.
    pub fn draw(&self, row: usize, columns: Range<usize>, samples: &mut [Samples]) {
        // The outline lies a little behind the rim, so it fades out where one solid grows from another.
        let setback = 1.0 + 1.8 * self.line;
        let (groups, mut last_color) = (lanes::groups(&columns), self.solid.color);
        for (group, samples) in groups.clone().zip(&mut samples[groups]) {
            let hidden_behind = samples.nearness - CROSSING;
            if hidden_behind.cmpgt(Lanes::splat(self.front)).all() {
                continue;
            }
            let pixels = Pixels::at(group, row);
            let hit = self.silhouette.hit(pixels);
            let shows = hit.nearness.cmpge(hidden_behind);
            if !shows.any() {
                continue;
            }
            let distance = pixels.confine(self.silhouette.distance(pixels), &columns);
            let cover = Lanes::select(shows, share(0.5 - distance), Lanes::ZERO);
            let on_rim = shows & cover.cmplt(Lanes::ONE);
            if self.line > 0.0 && on_rim.any() {
                let inked = Lanes::select(on_rim, share(self.line + 0.5 - distance), Lanes::ZERO);
                samples.add(hit.nearness - setback, Triple::splat(self.ink.0), inked);
            }
            if cover.cmpgt(Lanes::ZERO).any() {
                samples.add(hit.nearness, self.shade(pixels, &hit, &mut last_color), cover);
            }
        }
    }

    /// Its nearness at `pixel`, if it covers that.
    pub fn nearness_at(&self, pixel: Vec2) -> Option<f32> {
        let pixels = Pixels { x: Lanes::splat(pixel.x), y: pixel.y };
        (self.silhouette.distance(pixels).x <= self.line).then(|| self.silhouette.hit(pixels).nearness.x)
    }

    #[inline(always)]
    fn shade(&self, pixels: Pixels, hit: &Hit, last_color: &mut Rgb) -> Triple {
        let normal = hit.normal.transformed(&self.to_view).normalized();
        let color = if self.decals.is_empty() {
            Triple::splat(self.solid.color.0)
        } else {
            self.paint(Triple { x: pixels.x, y: Lanes::splat(pixels.y), z: hit.nearness }, normal.z, last_color)
        };
        let light = normal.dot(LIGHT);
        let turned_away = share((0.26 - light) * 7.0);
        // Flat faces have no curve to tell them apart, so each takes a tone from the way it looks.
        let facet = match self.silhouette {
            Silhouette::Block(_) => share(0.3 + 0.25 * normal.x - 0.4 * normal.y),
            Silhouette::Taper(_) => Lanes::ZERO,
        };
        color.shaded(self.solid.shade + facet + 0.72 * turned_away + 0.4 * share(0.5 - 0.5 * light))
    }

    /// Its colours under the decals, where its surface is `facing` the camera by that much.
    fn paint(&self, points: Triple, facing: Lanes, last_color: &mut Rgb) -> Triple {
        let color_at = |point: Vec3, sharpness: f32| {
            self.decals.iter().fold(self.solid.color, |color, (decal, from_screen, pixels)| {
                decal.paint(color, from_screen.transform_point3(point), pixels * sharpness)
            })
        };
        let sharpness = 0.45 + 0.55 * facing.abs();
        // Blurred as widely as the group, the paint is still the last pixel's only if no edge crosses the group.
        let (first, last) = (points.lane(0), points.lane(3));
        let blur = 1.2 * first.distance(last) + sharpness.min_element().recip();
        if color_at(points.lane(1).midpoint(points.lane(2)), blur.recip()).0.abs_diff_eq(last_color.0, 1e-5) {
            return Triple::splat(last_color.0);
        }
        let sharpness = sharpness.to_array();
        let color = |lane: usize| color_at(points.lane(lane), sharpness[lane]).0;
        let colors = [color(0), color(1), color(2), color(3)];
        *last_color = Rgb(colors[3]);
        Triple::gather(colors)
    }
}
