//! From a display list to pixels, on the CPU.

use retablo_base::{Cancel, Cancelled, Picture, Size};
use tiny_skia::{BlendMode, FillRule, IntRect, Mask, Path, PathStroker, Pixmap, PixmapPaint, Rect, Stroke, Transform};

use crate::rows::{self, Pixel};
use crate::sample::Source;
use crate::sprite::Sprite;
use crate::{Color, DisplayList, Group, Image, Item, ItemKind, Paint};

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

pub(crate) struct Painter<'a> {
    /// The view of the whole picture, under which a kept list at rest is copied pixel for pixel.
    /// With `None`, kept lists are drawn like any other.
    pub at_rest: Option<Transform>,
    pub cancel: &'a Cancel,
}

impl Painter<'_> {
    pub fn draw(&self, target: &mut Pixmap, list: &DisplayList, view: Transform) -> Result<(), Cancelled> {
        let paint_with = |shader| tiny_skia::Paint { shader, ..tiny_skia::Paint::default() };
        for item in list.items() {
            self.cancel.check()?;
            let Some(area) = item.kind.bounds().and_then(|bounds| visible(bounds, view, target)) else { continue };
            match &item.kind {
                ItemKind::Fill(path, paint) => match paint.shader() {
                    Some(shader) => target.fill_path(path, &paint_with(shader), FillRule::Winding, view, None),
                    None => fill(target, area, path, paint, view),
                },
                ItemKind::Stroke(path, paint, stroke) => match paint.shader() {
                    Some(shader) => target.stroke_path(path, &paint_with(shader), stroke, view, None),
                    None => {
                        outline(path, stroke, view).into_iter().for_each(|path| fill(target, area, &path, paint, view))
                    }
                },
                ItemKind::Group(group) => self.draw_group(target, group, area, view.pre_concat(group.transform))?,
            }
        }
        Ok(())
    }

    fn draw_group(&self, target: &mut Pixmap, group: &Group, area: IntRect, view: Transform) -> Result<(), Cancelled> {
        if group.opacity <= 0.0 {
            return Ok(());
        }
        let sprite = |view| Sprite::new(&group.list, self.at_rest?.pre_concat(group.list.rest()?), view);
        if group.clip.is_none() && group.blend == BlendMode::SourceOver {
            if let Some(sprite) = sprite(view) {
                return sprite.draw(target, area, group.opacity, self.cancel);
            }
            if group.opacity >= 1.0 {
                return self.draw(target, &group.list, view);
            }
            // The opacity passes down to a lone group, which may need no layer for it.
            if let [Item { kind: ItemKind::Group(only), .. }] = group.list.items()
                && only.blend == BlendMode::SourceOver
            {
                let faded = only.clone().opacity(only.opacity.min(1.0) * group.opacity);
                return self.draw_group(target, &faded, area, view.pre_concat(only.transform));
            }
        }
        let mut layer = pixmap(Size { width: area.width(), height: area.height() });
        let view = view.post_translate(-area.x() as f32, -area.y() as f32);
        match sprite(view) {
            Some(sprite) => sprite.draw(&mut layer, area.size().to_int_rect(0, 0), 1.0, self.cancel)?,
            None => self.draw(&mut layer, &group.list, view)?,
        }
        let mask = group.clip.as_ref().and_then(|clip| coverage(clip, area, view));
        if group.blend == BlendMode::SourceOver {
            lay_over(target, area, layer, mask, rows::weight(group.opacity));
        } else {
            mask.inspect(|mask| layer.apply_mask(mask));
            let paint = PixmapPaint { opacity: group.opacity.min(1.0), blend_mode: group.blend, ..Default::default() };
            target.draw_pixmap(area.x(), area.y(), layer.as_ref(), &paint, Transform::identity(), None);
        }
        Ok(())
    }
}

fn lay_over(target: &mut Pixmap, area: IntRect, mut layer: Pixmap, mask: Option<Mask>, opacity: u16) {
    let width = area.width() as usize;
    for (y, (out, row)) in rows_of(target, area).zip(layer.data_mut().as_chunks_mut().0.chunks_mut(width)).enumerate() {
        let Some(mask) = &mask else {
            rows::over(out, row, opacity);
            continue;
        };
        if opacity < rows::WHOLE {
            rows::fade(row, opacity);
        }
        rows::over_covered(out, row, &mask.data()[y * width..]);
    }
}

fn outline(path: &Path, stroke: &Stroke, view: Transform) -> Option<Path> {
    let resolution = PathStroker::compute_resolution_scale(&view);
    match &stroke.dash {
        Some(dash) => path.dash(dash, resolution)?.stroke(stroke, resolution),
        None => path.stroke(stroke, resolution),
    }
}

fn fill(target: &mut Pixmap, area: IntRect, path: &Path, paint: &Paint, view: Transform) {
    let Some(mask) = coverage(path, area, view.post_translate(-area.x() as f32, -area.y() as f32)) else { return };
    match paint {
        Paint::Grained { color, grain, transform } => {
            shade(target, area, &mask, grain.shader(*color, view.pre_concat(*transform)));
        }
        Paint::Texture(texture) => shade(target, area, &mask, texture.shader(view)),
        _ => {}
    }
}

fn coverage(path: &Path, area: IntRect, view: Transform) -> Option<Mask> {
    let mut mask = Mask::new(area.width(), area.height())?;
    mask.fill_path(path, FillRule::Winding, true, view);
    Some(mask)
}

/// Asks `shader` only for the stretches of each row that `mask` touches.
fn shade(target: &mut Pixmap, area: IntRect, mask: &Mask, shader: Option<impl Fn(&mut [Pixel], usize, usize)>) {
    const STRETCH: usize = 16;
    let Some(shader) = shader else { return };
    let width = area.width() as usize;
    let mut shaded = vec![Pixel::default(); width];
    for ((out, coverage), y) in rows_of(target, area).zip(mask.data().chunks(width)).zip(area.y() as usize..) {
        let is_covered = |start: usize| match coverage[start..].first_chunk::<STRETCH>() {
            Some(stretch) => *stretch != [0; STRETCH],
            None => coverage[start..].iter().any(|level| *level > 0),
        };
        let mut starts = (0..width).step_by(STRETCH);
        while let Some(start) = starts.find(|start| is_covered(*start)) {
            let run = start..starts.find(|start| !is_covered(*start)).unwrap_or(width);
            shader(&mut shaded[run.clone()], area.x() as usize + start, y);
            rows::over_covered(&mut out[run.clone()], &shaded[run.clone()], &coverage[run]);
        }
    }
}

fn rows_of(target: &mut Pixmap, area: IntRect) -> impl Iterator<Item = &mut [Pixel]> {
    let stride = target.width() as usize;
    let rows = target.data_mut().as_chunks_mut().0.chunks_mut(stride);
    let rows = rows.skip(area.y() as usize).take(area.height() as usize);
    rows.map(move |row| &mut row[area.left() as usize..area.right() as usize])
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
