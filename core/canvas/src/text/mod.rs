//! Type: a text is shaped once, then wrapped at any size or fitted to a box, then drawn as paths.

mod block;
mod font;
mod shape;
mod system;

pub use block::{Align, Glyph, Line, TextBlock};
pub use font::Font;
pub use shape::{ShapedText, TextStyle, missing_characters};
