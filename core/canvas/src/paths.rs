//! Paths made from other paths.

use tiny_skia::{Path, PathBuilder, PathSegment, Point};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The distance over which a tremor changes its mind.
const TREMOR_CELL: f32 = 19.0;

/// The longest straight stretch of a path that trembles, and of a curve that is measured.
const STRETCH: f32 = 8.0;

/// However long a segment is, it is cut into no more stretches than this.
const MOST_STRETCHES: f32 = 400.0;

/// `path` with each point up to `reach` off its place along either axis. Neighbours move together,
/// and every seed gives the same segments.
pub fn trembled(path: &Path, seed: u64, reach: f32) -> Option<Path> {
    let moved = |point: Point| {
        let [across, down] = tremor(point, seed);
        Point::from_xy(point.x + across * reach, point.y + down * reach)
    };
    let mut out = PathBuilder::new();
    for (from, segment) in segments(path) {
        let is_short = hull_length(from, segment) < 3.0 * STRETCH;
        match segment {
            PathSegment::MoveTo(to) => out.move_to(moved(to).x, moved(to).y),
            PathSegment::QuadTo(handle, to) if is_short => {
                let [handle, to] = [handle, to].map(moved);
                out.quad_to(handle.x, handle.y, to.x, to.y);
            }
            PathSegment::CubicTo(first, second, to) if is_short => {
                let [first, second, to] = [first, second, to].map(moved);
                out.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            PathSegment::Close => out.close(),
            _ => stretches(from, segment).map(moved).for_each(|to| out.line_to(to.x, to.y)),
        }
    }
    out.finish()
}

pub fn length(path: &Path) -> f32 {
    let of_segment = |(from, segment)| {
        stretches(from, segment).fold((0.0, from), |(length, from), to| (length + from.distance(to), to)).0
    };
    segments(path).map(of_segment).sum()
}

/// As much of `path` as a pen has drawn once it has gone `length`.
pub fn beginning(path: &Path, mut length: f32) -> Option<Path> {
    let mut out = PathBuilder::new();
    for (mut from, segment) in segments(path) {
        if let PathSegment::MoveTo(to) = segment {
            out.move_to(to.x, to.y);
        }
        for to in stretches(from, segment) {
            let stretch = from.distance(to);
            if stretch >= length {
                let end = between(from, to, length / stretch);
                (length > 0.0).then(|| out.line_to(end.x, end.y));
                return out.finish();
            }
            out.line_to(to.x, to.y);
            (from, length) = (to, length - stretch);
        }
    }
    out.finish()
}

/// Each segment with the point that it starts from. A contour is led back before it is closed.
fn segments(path: &Path) -> impl Iterator<Item = (Point, PathSegment)> {
    let mut segments = path.segments();
    segments.set_auto_close(true);
    segments.scan(Point::zero(), |pen, segment| {
        let from = *pen;
        if let PathSegment::MoveTo(to)
        | PathSegment::LineTo(to)
        | PathSegment::QuadTo(_, to)
        | PathSegment::CubicTo(_, _, to) = segment
        {
            *pen = to;
        }
        Some((from, segment))
    })
}

fn hull_length(from: Point, segment: PathSegment) -> f32 {
    match segment {
        PathSegment::LineTo(to) => from.distance(to),
        PathSegment::QuadTo(handle, to) => from.distance(handle) + handle.distance(to),
        PathSegment::CubicTo(first, second, to) => from.distance(first) + first.distance(second) + second.distance(to),
        PathSegment::MoveTo(_) | PathSegment::Close => 0.0,
    }
}

/// The ends of the short straight lines that follow a segment.
fn stretches(from: Point, segment: PathSegment) -> impl Iterator<Item = Point> {
    let least = match segment {
        PathSegment::MoveTo(_) | PathSegment::Close => 0.0,
        PathSegment::LineTo(_) => 1.0,
        PathSegment::QuadTo(..) | PathSegment::CubicTo(..) => 6.0,
    };
    let count = (hull_length(from, segment) / STRETCH).ceil().clamp(least, MOST_STRETCHES);
    (1..=count as usize).map(move |step| {
        let part = step as f32 / count;
        let quad = |from, handle, to| between(between(from, handle, part), between(handle, to, part), part);
        match segment {
            PathSegment::LineTo(to) => between(from, to, part),
            PathSegment::QuadTo(handle, to) => quad(from, handle, to),
            PathSegment::CubicTo(first, second, to) => {
                between(quad(from, first, second), quad(first, second, to), part)
            }
            PathSegment::MoveTo(_) | PathSegment::Close => from,
        }
    })
}

fn between(from: Point, to: Point, part: f32) -> Point {
    Point::from_xy(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part)
}

/// Smooth noise from -1 to 1, on each axis.
fn tremor(point: Point, seed: u64) -> [f32; 2] {
    let [(column, across), (row, down)] = [point.x, point.y].map(|at| {
        let cell = (at / TREMOR_CELL).floor();
        let part = at / TREMOR_CELL - cell;
        (cell as i32 as u32, part * part * (3.0 - 2.0 * part))
    });
    let knots = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, below)| {
        let place = u64::from(column.wrapping_add(right)) << 32 | u64::from(row.wrapping_add(below));
        xxh3_64_with_seed(&place.to_le_bytes(), seed)
    });
    [0, 16].map(|shift| {
        let [a, b, c, d] = knots.map(|knot| f32::from((knot >> shift) as i16) / 32768.0);
        (a + (b - a) * across) * (1.0 - down) + (c + (d - c) * across) * down
    })
}
