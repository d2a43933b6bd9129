//! Pixels: the canvas being drawn on, and the finished layers and masks that can be painted onto it.

mod area;
mod blur;
mod canvas;
mod curve;
mod mask;
mod polygon;
mod raster;
mod trail;
mod transform;
mod view;

pub use area::{Area, coordinate};
pub use canvas::Canvas;
pub use mask::Morphology;
pub use transform::Transform;
pub use view::View;
