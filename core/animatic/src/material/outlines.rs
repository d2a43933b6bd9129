//! Exact paths from points.

use glam::Vec2;
use retablo_canvas::{Path, PathBuilder, StrokeDash, shapes};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use crate::geometry::Area;

pub fn outline(points: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    shapes::polygon(points.into_iter().map(Into::into))
}

pub fn polyline(points: impl IntoIterator<Item = impl Into<(f32, f32)>>) -> Option<Path> {
    shapes::polyline(points.into_iter().map(Into::into))
}

/// An open curve through every point.
pub fn curve(points: impl IntoIterator<Item = impl Into<(f32, f32)>>) -> Option<Path> {
    shapes::curve(&points.into_iter().map(Into::into).collect::<Vec<_>>())
}

pub fn dashed(path: Option<Path>, dash: f32, gap: f32) -> Option<Path> {
    path?.dash(&StrokeDash::new(vec![dash, gap], 0.0)?, 1.0)
}

pub fn disc(center: impl Into<Vec2>, radius: f32) -> Option<Path> {
    let center = center.into();
    shapes::circle(center.x, center.y, radius)
}

/// What lies between two polygons that both run clockwise.
pub fn ring(outer: impl IntoIterator<Item = Vec2>, inner: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let inner: Vec<Vec2> = inner.into_iter().collect();
    joined([outline(outer), outline(inner.into_iter().rev())])
}

/// `whole` with a hole, whose outline must run clockwise.
pub fn pierced(whole: Area, hole: Option<Path>) -> Option<Path> {
    joined([outline(whole.corners().into_iter().rev()), hole])
}

pub fn joined(paths: impl IntoIterator<Item = Option<Path>>) -> Option<Path> {
    let mut all = PathBuilder::new();
    paths.into_iter().flatten().for_each(|path| all.push_path(&path));
    all.finish()
}

/// A path in the notation of SVG's `d`, or `None` if it is malformed.
pub fn svg(data: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment.ok()? {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    path.finish()
}
