//! From a display list to pixels, on the CPU.

use retablo_base::{Cancel, Cancelled, Picture, Size};
use tiny_skia::{BlendMode, FillRule, IntRect, Mask, Pixmap, PixmapPaint, Rect, Transform};

use crate::{Color, DisplayList, Group, ItemKind};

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
pub struct Surface(Pixmap);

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
        draw(&mut self.0, list, view, cancel)
    }

    /// Rows from the top, as RGBA with premultiplied alpha.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.0.data_mut().as_chunks_mut().0
    }

    pub fn into_picture(self) -> Picture {
        let size = Size { width: self.0.width(), height: self.0.height() };
        Picture { size, rgba: self.0.take_demultiplied() }
    }

    /// The same for a surface whose every pixel is opaque, with no pass over them.
    pub fn into_opaque_picture(self) -> Picture {
        let size = Size { width: self.0.width(), height: self.0.height() };
        Picture { size, rgba: self.0.take() }
    }
}

pub(crate) fn pixmap(size: Size) -> Pixmap {
    Pixmap::new(size.width.max(1), size.height.max(1)).expect("a picture's size is within the limits")
}

fn draw(target: &mut Pixmap, list: &DisplayList, view: Transform, cancel: &Cancel) -> Result<(), Cancelled> {
    let paint_with = |shader| tiny_skia::Paint { shader, ..tiny_skia::Paint::default() };
    for item in list.items() {
        cancel.check()?;
        let Some(area) = item.kind.bounds().and_then(|bounds| visible(bounds, view, target)) else { continue };
        match &item.kind {
            ItemKind::Fill(path, paint) => {
                let Some(shader) = paint.shader() else { continue };
                target.fill_path(path, &paint_with(shader), FillRule::Winding, view, None);
            }
            ItemKind::Stroke(path, paint, stroke) => {
                let Some(shader) = paint.shader() else { continue };
                target.stroke_path(path, &paint_with(shader), stroke, view, None);
            }
            ItemKind::Group(group) => draw_group(target, group, area, view.pre_concat(group.transform), cancel)?,
        }
    }
    Ok(())
}

fn draw_group(
    target: &mut Pixmap,
    group: &Group,
    area: IntRect,
    view: Transform,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    if group.opacity <= 0.0 {
        return Ok(());
    }
    if group.opacity >= 1.0 && group.clip.is_none() && group.blend == BlendMode::SourceOver {
        return draw(target, &group.list, view, cancel);
    }
    let mut layer = pixmap(Size { width: area.width(), height: area.height() });
    let view = view.post_translate(-area.x() as f32, -area.y() as f32);
    draw(&mut layer, &group.list, view, cancel)?;
    if let Some(clip) = &group.clip
        && let Some(mut mask) = Mask::new(area.width(), area.height())
    {
        mask.fill_path(clip, FillRule::Winding, true, view);
        layer.apply_mask(&mask);
    }
    let paint = PixmapPaint { opacity: group.opacity.min(1.0), blend_mode: group.blend, ..PixmapPaint::default() };
    target.draw_pixmap(area.x(), area.y(), layer.as_ref(), &paint, Transform::identity(), None);
    Ok(())
}

/// The pixels of `target` that something within `bounds` can touch.
fn visible(bounds: Rect, view: Transform, target: &Pixmap) -> Option<IntRect> {
    let bounds = bounds.transform(view)?;
    let (left, top) = ((bounds.left() - 1.0).max(0.0), (bounds.top() - 1.0).max(0.0));
    let right = (bounds.right() + 1.0).min(target.width() as f32).ceil();
    let bottom = (bounds.bottom() + 1.0).min(target.height() as f32).ceil();
    if left >= right || top >= bottom {
        return None;
    }
    IntRect::from_ltrb(left as i32, top as i32, right as i32, bottom as i32)
}
