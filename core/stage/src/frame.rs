//! One moment, ready to be drawn or pointed at.

use glam::{Vec2, Vec3};
use retablo_base::{Cancel, Cancelled, Picture, Size, TextRange};
use retablo_canvas::{Color, DisplayList, Point, Surface, Transform};
use retablo_motion::sim::Snapshot;

use crate::bubble::{self, Bubble};
use crate::camera::Camera;
use crate::ground::Ground;
use crate::solid::Model;
use crate::{figure, props, raster};

/// The display list of one moment: the ground, the solids on it, and the speech over them.
pub struct Frame {
    camera: Camera,
    ground: Ground,
    model: Model,
    speech: DisplayList,
}

impl Frame {
    /// `playing` gives the line that a place in the cast is playing.
    pub(crate) fn new(
        snapshot: &Snapshot,
        camera: Camera,
        ground: Ground,
        playing: impl Fn(usize) -> Option<TextRange>,
    ) -> Self {
        let mut model = Model::default();
        let mut bubbles = Vec::new();
        for (index, character) in snapshot.characters.iter().enumerate() {
            figure::add(&mut model, character, snapshot.time, camera.axes.z_axis);
            props::add(&mut model, character);
            if character.speech.is_some() {
                bubbles.extend(Bubble::new(character, snapshot.time, playing(index), &camera));
            }
        }
        Self { camera, ground, model, speech: bubble::lay_out(bubbles, camera.size) }
    }

    pub fn draw(&self, cancel: &Cancel) -> Result<Picture, Cancelled> {
        let size = Size { width: self.camera.size.x as u32, height: self.camera.size.y as u32 };
        let mut surface = Surface::new(size, Color::WHITE);
        self.ground.draw(&self.camera, &mut surface, cancel)?;
        raster::draw(&self.model.solids, &self.camera, surface.pixels_mut(), cancel)?;
        surface.draw(&self.speech, Transform::identity(), cancel)?;
        Ok(surface.into_picture())
    }

    /// The line that said the words, or last moved the limb, at a point of the picture.
    pub fn source_at(&self, x: f32, y: f32) -> Option<TextRange> {
        let limb = || raster::pick(&self.model.solids, &self.camera, Vec2::new(x, y))?.span;
        self.speech.source_at(Point::from_xy(x, y)).or_else(limb)
    }

    /// Where a point of the world falls in the picture.
    pub fn project(&self, point: Vec3) -> Vec2 {
        self.camera.project(point).truncate()
    }
}
