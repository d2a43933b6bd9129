//! Display lists, type and image encoding.
//!
//! A renderer fills a [`DisplayList`] in units of its own choice, with y pointing down, and
//! [`rasterize`] turns it into pixels. Text is laid out as a [`TextBlock`] and drawn as a path.

mod color;
mod encode;
mod list;
mod paint;
mod raster;
pub mod shapes;
mod text;

pub use color::Color;
pub use encode::{encode_png, encode_png_fast};
pub use list::{DisplayList, Group, Item, ItemKind};
pub use paint::{Image, Paint, pen};
pub use raster::{Surface, rasterize};
pub use text::{Align, Font, Glyph, Line, ShapedText, TextBlock, TextStyle};
pub use tiny_skia::{BlendMode, LineCap, LineJoin, Path, PathBuilder, Point, Rect, Stroke, StrokeDash, Transform};
