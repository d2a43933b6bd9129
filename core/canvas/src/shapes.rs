//! Common paths. Each is `None` when degenerate, which a display list skips.

use tiny_skia::{Path, PathBuilder, Rect};

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Option<Path> {
    Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect)
}

pub fn rounded_rect(x: f32, y: f32, width: f32, height: f32, radius: f32) -> Option<Path> {
    let radius = radius.min(width / 2.0).min(height / 2.0);
    // How far from the corner a cubic's handles lie when it follows a quarter circle.
    let handle = radius * 0.4477;
    let (right, bottom) = (x + width, y + height);
    let mut path = PathBuilder::new();
    path.move_to(x + radius, y);
    path.line_to(right - radius, y);
    path.cubic_to(right - handle, y, right, y + handle, right, y + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - handle, right - handle, bottom, right - radius, bottom);
    path.line_to(x + radius, bottom);
    path.cubic_to(x + handle, bottom, x, bottom - handle, x, bottom - radius);
    path.line_to(x, y + radius);
    path.cubic_to(x, y + handle, x + handle, y, x + radius, y);
    path.close();
    path.finish()
}

pub fn circle(x: f32, y: f32, radius: f32) -> Option<Path> {
    ellipse(x, y, radius, radius)
}

pub fn ellipse(x: f32, y: f32, radius_x: f32, radius_y: f32) -> Option<Path> {
    PathBuilder::from_oval(Rect::from_ltrb(x - radius_x, y - radius_y, x + radius_x, y + radius_y)?)
}

pub fn polyline(points: impl IntoIterator<Item = (f32, f32)>) -> Option<Path> {
    lines(points).finish()
}

pub fn polygon(points: impl IntoIterator<Item = (f32, f32)>) -> Option<Path> {
    let mut path = lines(points);
    path.close();
    path.finish()
}

/// An open curve through every point.
pub fn curve(points: &[(f32, f32)]) -> Option<Path> {
    let last = points.len().checked_sub(1)?;
    spline(last, |index| points[index.saturating_sub(1).min(last)]).finish()
}

/// A closed curve through every point.
pub fn blob(points: &[(f32, f32)]) -> Option<Path> {
    let last = points.len().checked_sub(1)?;
    let mut path = spline(points.len(), |index| points[(index + last) % points.len()]);
    path.close();
    path.finish()
}

fn lines(points: impl IntoIterator<Item = (f32, f32)>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (x, y) in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}

/// A Catmull-Rom spline that starts at `point(1)`.
fn spline(segments: usize, point: impl Fn(usize) -> (f32, f32)) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(point(1).0, point(1).1);
    for index in 0..segments {
        let [before, from, to, after] = [0, 1, 2, 3].map(|step| point(index + step));
        path.cubic_to(
            from.0 + (to.0 - before.0) / 6.0,
            from.1 + (to.1 - before.1) / 6.0,
            to.0 - (after.0 - from.0) / 6.0,
            to.1 - (after.1 - from.1) / 6.0,
            to.0,
            to.1,
        );
    }
    path
}
