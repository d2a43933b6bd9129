//! One moment, ready to be drawn or pointed at.

use glam::{Vec2, Vec3};
use retablo_base::{Cancel, Cancelled, Picture, Size, TextRange};
use retablo_canvas::{Color, DisplayList, Point, Surface, Transform};

use crate::camera::Camera;
use crate::ground::Ground;
use crate::raster::{self, Ghost};
use crate::solid::Solid;

/// The layers of one moment, from the back.
pub struct Frame {
    pub(crate) camera: Camera,
    /// With none, the picture is transparent and nothing casts a shadow.
    pub(crate) ground: Option<Ground>,
    pub(crate) ghosts: Vec<Ghost>,
    pub(crate) solids: Vec<Solid>,
    pub(crate) balance: DisplayList,
    pub(crate) speech: DisplayList,
}

impl Frame {
    pub fn draw(&self, cancel: &Cancel) -> Result<Picture, Cancelled> {
        let size = Size { width: self.camera.size.x as u32, height: self.camera.size.y as u32 };
        let mut surface = Surface::new(size, Color::TRANSPARENT);
        if let Some(ground) = &self.ground {
            ground.draw(&self.camera, &mut surface, cancel)?;
        }
        for ghost in &self.ghosts {
            cancel.check()?;
            ghost.draw(&self.camera, surface.pixels_mut());
        }
        let horizon = self.ground.as_ref().map(|ground| ground.horizon(&self.camera));
        raster::draw(&self.solids, horizon, &self.camera, surface.pixels_mut(), cancel)?;
        surface.draw(&self.balance, Transform::identity(), cancel)?;
        surface.draw(&self.speech, Transform::identity(), cancel)?;
        Ok(if self.ground.is_some() { surface.into_opaque_picture() } else { surface.into_picture() })
    }

    /// The line that said the words, or last moved the limb, at a point of the picture.
    pub fn source_at(&self, x: f32, y: f32) -> Option<TextRange> {
        let limb = || raster::pick(&self.solids, &self.camera, Vec2::new(x, y))?.span;
        self.speech.source_at(Point::from_xy(x, y)).or_else(limb)
    }

    /// Where a point of the world falls in the picture.
    pub fn project(&self, point: Vec3) -> Vec2 {
        self.camera.project(point).truncate()
    }
}
