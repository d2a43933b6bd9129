//! What a path is filled or stroked with.

use std::sync::Arc;

use retablo_base::Size;
use tiny_skia::{
    FilterQuality, GradientStop, LineCap, LineJoin, LinearGradient, Pattern, Pixmap, Point, RadialGradient, Shader,
    SpreadMode, Stroke, Transform,
};

use crate::Color;

/// Points are in the coordinates of the path. Stops run from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    Solid(Color),
    Linear {
        from: Point,
        to: Point,
        stops: Vec<(f32, Color)>,
    },
    Radial {
        center: Point,
        radius: f32,
        stops: Vec<(f32, Color)>,
    },
    /// An image that repeats. `transform` takes its pixels to the path's coordinates.
    Pattern {
        image: Image,
        transform: Transform,
    },
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl Paint {
    pub(crate) fn shader(&self) -> Option<Shader<'_>> {
        let convert =
            |stops: &[(f32, Color)]| stops.iter().map(|(at, color)| GradientStop::new(*at, color.to_skia())).collect();
        let identity = Transform::identity();
        match self {
            Self::Solid(color) => Some(Shader::SolidColor(color.to_skia())),
            Self::Linear { from, to, stops } => {
                LinearGradient::new(*from, *to, convert(stops), SpreadMode::Pad, identity)
            }
            Self::Radial { center, radius, stops } => {
                RadialGradient::new(*center, 0.0, *center, *radius, convert(stops), SpreadMode::Pad, identity)
            }
            Self::Pattern { image, transform } => Some(Pattern::new(
                image.0.as_ref().as_ref(),
                SpreadMode::Repeat,
                FilterQuality::Nearest,
                1.0,
                *transform,
            )),
        }
    }
}

/// Pixels that are cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Image(Arc<Pixmap>);

impl Image {
    /// An image of at least 1×1 whose pixels come from their column and row.
    pub fn from_fn(size: Size, mut pixel: impl FnMut(u32, u32) -> Color) -> Self {
        let mut pixmap = crate::raster::pixmap(size);
        let width = pixmap.width();
        for (index, target) in (0..).zip(pixmap.pixels_mut()) {
            *target = pixel(index % width, index / width).to_skia().premultiply().to_color_u8();
        }
        Self(Arc::new(pixmap))
    }
}

/// A stroke with round ends and corners.
pub fn pen(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}
