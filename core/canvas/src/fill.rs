//! Paths as masks, and paints and layers laid through them.

use tiny_skia::{FillRule, IntRect, Mask, Path, PathStroker, Pixmap, Stroke, Transform};

use crate::Paint;
use crate::rows::{self, Pixel};

pub(crate) fn lay_over(target: &mut Pixmap, area: IntRect, mut layer: Pixmap, mask: Option<Mask>, opacity: u16) {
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

pub(crate) fn outline(path: &Path, stroke: &Stroke, view: Transform) -> Option<Path> {
    let resolution = PathStroker::compute_resolution_scale(&view);
    match &stroke.dash {
        Some(dash) => path.dash(dash, resolution)?.stroke(stroke, resolution),
        None => path.stroke(stroke, resolution),
    }
}

pub(crate) fn fill(target: &mut Pixmap, area: IntRect, path: &Path, paint: &Paint, view: Transform) {
    if let Some(mask) = stencil(path, area, view) {
        paint_through(target, area, &mask, paint, view);
    }
}

/// What `path` covers of `area`. `view` takes it to the pixels of the whole target.
pub(crate) fn stencil(path: &Path, area: IntRect, view: Transform) -> Option<Mask> {
    coverage(path, area, view.post_translate(-area.x() as f32, -area.y() as f32))
}

pub(crate) fn paint_through(target: &mut Pixmap, area: IntRect, mask: &Mask, paint: &Paint, view: Transform) {
    match paint {
        Paint::Solid(color) => {
            let pixel = color.premultiplied();
            shade(target, area, mask, Some(|out: &mut [Pixel], _, _| out.fill(pixel)));
        }
        Paint::Grained { color, grain, transform } => {
            shade(target, area, mask, grain.shader(*color, view.pre_concat(*transform)));
        }
        Paint::Texture(texture) => shade(target, area, mask, texture.shader(view)),
        _ => {}
    }
}

pub(crate) fn coverage(path: &Path, area: IntRect, view: Transform) -> Option<Mask> {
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
