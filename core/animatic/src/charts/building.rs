//! How a chart builds itself. A form draws itself whole, and its parts come in the order drawn; what has a
//! movement of its own goes through [`Chart::moving`] and reads the chart's progress. At 1 both are the art at rest.

use glam::Vec2;
use retablo_canvas::Transform;

use super::Chart;
use crate::compose::Actor;
use crate::geometry::placed;
use crate::moment::Moment;

/// The share of a piece's entrance that is spent on bringing in its blank sheet.
const ARRIVAL: f64 = 0.2;

/// How much of a chart or a map is built, from 0 to 1.
pub fn progress(moment: &Moment, actor: &Actor) -> f32 {
    let entered = actor.presence.enters.map_or(1.0, |span| span.progress(moment.at));
    if entered >= 1.0 { 1.0 } else { ((entered - ARRIVAL) / (1.0 - ARRIVAL)).max(0.0) as f32 }
}

/// Scales about `anchor`.
pub fn stretched(anchor: Vec2, scale: Vec2) -> Transform {
    let scale = scale.max(Vec2::splat(1e-3));
    placed(anchor, 0.0).pre_scale(scale.x, scale.y).pre_translate(-anchor.x, -anchor.y)
}

impl Chart<'_> {
    /// The progress of one of `count` things that start one after another.
    pub(super) fn turn(&self, index: usize, count: usize) -> f32 {
        if count == 1 {
            return self.progress;
        }
        ((self.progress - 0.4 * index as f32 / count as f32) / 0.6).clamp(0.0, 1.0)
    }

    /// Draws through `transform` what is there from the start.
    pub(super) fn moving(&mut self, transform: Transform, draw: impl FnOnce(&mut Chart)) {
        let (first, dice) = (self.art.next_layer(), self.art.dice.clone());
        let Self { inks, picture, type_size, progress, .. } = *self;
        self.art
            .with(transform, |art| draw(&mut Chart { art, inks, picture, type_size, progress, moving: Vec::new() }));
        // However much chance a pose used, what comes after it is cut the same.
        self.art.dice = dice;
        self.art.dice.below(2);
        self.moving.push(first..self.art.next_layer());
    }

    /// Draws what is there from the start, in place.
    pub(super) fn standing(&mut self, draw: impl FnOnce(&mut Chart)) {
        self.moving(Transform::identity(), draw);
    }
}
