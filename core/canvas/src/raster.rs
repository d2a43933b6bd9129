//! From a display list to pixels, on the CPU.

use retablo_base::{Cancel, Cancelled, Picture, Size};
use tiny_skia::{Pixmap, Transform};

use crate::painter::Painter;
use crate::sample::Source;
use crate::{Color, DisplayList, Image, rows};

/// Draws `list` over `background`. `view` takes the list's units to pixels.
pub fn rasterize(
    list: &DisplayList,
    size: Size,
    view: Transform,
    background: Color,
    cancel: &Cancel,
) -> Result<Picture, Cancelled> {
    let mut surface = Surface::new(size, background);
    surface.draw(list, view, cancel)?;
    Ok(surface.into_picture())
}

/// A picture in the making. Keep one and clone it to draw a still backdrop only once.
#[derive(Clone, Debug)]
pub struct Surface(pub(crate) Pixmap);

impl Surface {
    pub fn new(size: Size, background: Color) -> Self {
        let mut pixmap = pixmap(size);
        if background.alpha > 0 {
            pixmap.fill(background.to_skia());
        }
        Self(pixmap)
    }

    /// `view` takes the list's units to pixels.
    pub fn draw(&mut self, list: &DisplayList, view: Transform, cancel: &Cancel) -> Result<(), Cancelled> {
        Painter { at_rest: Some(view), cancel }.draw(&mut self.0, list, view)
    }

    pub fn size(&self) -> Size {
        Size { width: self.0.width(), height: self.0.height() }
    }

    /// Rows from the top, as RGBA with premultiplied alpha.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.0.data().as_chunks().0
    }

    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.0.data_mut().as_chunks_mut().0
    }

    pub fn into_image(self) -> Image {
        Image::new(self.0)
    }

    pub fn into_picture(self) -> Picture {
        if rows::alphas(self.pixels()).0 == 255 {
            return self.into_opaque_picture();
        }
        Picture { size: self.size(), rgba: self.0.take_demultiplied() }
    }

    /// The same for a surface whose every pixel is opaque, with no pass over them.
    pub fn into_opaque_picture(self) -> Picture {
        Picture { size: self.size(), rgba: self.0.take() }
    }
}

pub(crate) fn pixmap(size: Size) -> Pixmap {
    Pixmap::new(size.width.max(1), size.height.max(1)).expect("a picture's size is within the limits")
}

pub(crate) fn source(pixmap: &Pixmap) -> Source<'_> {
    Source { pixels: pixmap.data().as_chunks().0, width: pixmap.width() as usize, height: pixmap.height() as usize }
}
