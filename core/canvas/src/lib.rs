//! Display lists, type and image encoding.
//!
//! A renderer fills a [`DisplayList`] in units of its own choice, with y pointing down, and
//! [`rasterize`] turns it into pixels. Text is laid out as a [`TextBlock`] and drawn as a path.
//! A list that is [kept](DisplayList::kept) is drawn once, and copied from then on.

mod color;
mod content;
mod effects;
mod encode;
mod fill;
mod grain;
mod image;
mod list;
mod memo;
mod paint;
mod painter;
pub mod paths;
mod raster;
mod rows;
mod sample;
pub mod shapes;
mod sprite;
mod text;

pub use color::Color;
pub use encode::{encode_png, encode_png_fast};
pub use grain::Grain;
pub use image::{Image, Sampling, Texture};
pub use list::{DisplayList, Group, Item, ItemKind};
pub use memo::{Memo, digest};
pub use paint::{Paint, pen};
pub use raster::{Surface, rasterize};
pub use text::{Align, Font, Glyph, Line, ShapedText, TextBlock, TextStyle, missing_characters};
pub use tiny_skia::{
    BlendMode, LineCap, LineJoin, Path, PathBuilder, PathSegment, Point, Rect, Stroke, StrokeDash, Transform,
};
