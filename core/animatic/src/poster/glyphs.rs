//! Letters as loose pieces of paper, which can be moved, stretched and cut one by one.

use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use retablo_canvas::{Path, PathBuilder, PathSegment, Point, Transform};

use crate::geometry::{Area, area};
use crate::material::Writing;

/// The snips of the scissors along one curve of an outline.
const SNIPS: usize = 6;

/// One letter, or a shard of one.
#[derive(Clone, Debug)]
pub struct Letter {
    /// Around the middle of its cell, which is 1 by 1.
    pub contours: Arc<Vec<Vec<Vec2>>>,
    pub cell: Cell,
    /// Where its character is in the text, in bytes.
    pub offset: usize,
    /// How many words come before its own.
    pub word: usize,
    /// It is cut from the second ink.
    pub is_echo: bool,
}

/// A box as wide as a letter's advance and as tall as the capitals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub center: Vec2,
    pub size: Vec2,
    pub degrees: f32,
}

impl Cell {
    pub fn lerp(self, other: Self, progress: f32) -> Self {
        Self {
            center: self.center.lerp(other.center, progress),
            size: self.size.lerp(other.size, progress),
            degrees: self.degrees + (other.degrees - self.degrees) * progress,
        }
    }

    /// As part of a whole that is scaled and turned about `pivot`.
    pub fn swing(&mut self, pivot: Vec2, scale: Vec2, degrees: f32) {
        self.center = pivot + Vec2::from_angle(degrees.to_radians()).rotate((self.center - pivot) * scale);
        self.size *= scale;
        self.degrees += degrees;
    }

    pub fn area(self) -> Area {
        Area::around(self.center, self.size.x, self.size.y)
    }

    fn affine(self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.size, self.degrees.to_radians(), self.center)
    }
}

impl Letter {
    /// The box around its ink.
    pub fn bounds(&self) -> Area {
        let affine = self.cell.affine();
        let points = self.contours.iter().flatten().map(|point| affine.transform_point2(*point));
        let (low, high) = points.fold((Vec2::MAX, Vec2::MIN), |(low, high), point| (low.min(point), high.max(point)));
        area(low.x, low.y, high.x - low.x, high.y - low.y)
    }

    /// What lies on the side that `normal` points to of a line through `point`.
    pub fn cut(&self, point: Vec2, normal: Vec2) -> Option<Self> {
        let affine = self.cell.affine();
        let depth = |corner: Vec2| (affine.transform_point2(corner) - point).dot(normal);
        let keep = |contour: &Vec<Vec2>| {
            let mut kept = Vec::new();
            for (&from, &to) in contour.iter().zip(contour.iter().cycle().skip(1)) {
                let (near, far) = (depth(from), depth(to));
                kept.extend((near >= 0.0).then_some(from));
                kept.extend(((near >= 0.0) != (far >= 0.0)).then(|| from.lerp(to, near / (near - far))));
            }
            (kept.len() > 2).then_some(kept)
        };
        let contours: Vec<_> = self.contours.iter().filter_map(keep).collect();
        (!contours.is_empty()).then(|| Self { contours: Arc::new(contours), ..self.clone() })
    }

    pub fn trace(&self, path: &mut PathBuilder) {
        let affine = self.cell.affine();
        for contour in self.contours.iter().filter(|_| self.cell.size.min_element() > 0.01) {
            for (index, point) in contour.iter().map(|point| affine.transform_point2(*point)).enumerate() {
                if index == 0 { path.move_to(point.x, point.y) } else { path.line_to(point.x, point.y) }
            }
            path.close();
        }
    }
}

/// The letters of each line that has any, where `writing` has them.
pub fn lines(text: &str, writing: &Writing) -> Vec<Vec<Letter>> {
    let spaces: Vec<usize> = text.match_indices(char::is_whitespace).map(|(offset, _)| offset).collect();
    let line = |(line, capitals): (&retablo_canvas::Line, Area)| {
        let letter = |glyph: &retablo_canvas::Glyph| {
            let size = vec2(glyph.advance.max(capitals.height * 0.05), capitals.height).max(Vec2::splat(0.01));
            let center = vec2(glyph.x + glyph.advance / 2.0, capitals.center().y);
            let contours = flattened(&glyph.path(Transform::identity())?, |point| (point - center) / size);
            let (cell, offset) = (Cell { center, size, degrees: 0.0 }, glyph.offset);
            let word = spaces.partition_point(|space| *space < offset);
            (!contours.is_empty()).then(|| Letter { contours: Arc::new(contours), cell, offset, word, is_echo: false })
        };
        line.glyphs.iter().filter_map(letter).collect::<Vec<_>>()
    };
    writing.block.lines.iter().zip(writing.lines()).map(line).filter(|line| !line.is_empty()).collect()
}

/// For each letter: which word it is in, its place in that word, and the word's length.
pub fn by_word(letters: &[Letter]) -> Vec<(usize, usize, usize)> {
    let words = letters.chunk_by(|one, next| one.word == next.word).enumerate();
    words.flat_map(|(index, word)| (0..word.len()).map(move |place| (index, place, word.len()))).collect()
}

pub fn bounds(letters: &[Letter]) -> Area {
    letters.iter().map(Letter::bounds).reduce(Area::union).unwrap_or(area(-0.5, -0.5, 1.0, 1.0))
}

pub fn path<'a>(letters: impl IntoIterator<Item = &'a Letter>) -> Option<Path> {
    let mut path = PathBuilder::new();
    letters.into_iter().for_each(|letter| letter.trace(&mut path));
    path.finish()
}

/// Centres them in `room`, as large as fits when drawn out one way by up to `stretch`.
pub fn fit(letters: &mut [Letter], room: Area, stretch: f32) {
    let whole = bounds(letters);
    let scale = room.size() / whole.size().max(Vec2::splat(0.01));
    let scale = scale.min(Vec2::splat(scale.min_element() * stretch));
    for Letter { cell, .. } in letters {
        cell.swing(whole.center(), scale, 0.0);
        cell.center += room.center() - whole.center();
    }
}

fn flattened(path: &Path, map: impl Fn(Vec2) -> Vec2) -> Vec<Vec<Vec2>> {
    let mut contours: Vec<Vec<Vec2>> = Vec::new();
    let at = |point: Point| map(vec2(point.x, point.y));
    for segment in path.segments() {
        let handles = match segment {
            PathSegment::MoveTo(point) => {
                contours.push(vec![at(point)]);
                continue;
            }
            PathSegment::LineTo(to) => vec![at(to)],
            PathSegment::QuadTo(handle, to) => vec![at(handle), at(to)],
            PathSegment::CubicTo(first, second, to) => vec![at(first), at(second), at(to)],
            PathSegment::Close => continue,
        };
        let Some(contour) = contours.last_mut() else { continue };
        let hull = [&contour[contour.len() - 1..], &handles].concat();
        let snips = if handles.len() == 1 { 1 } else { SNIPS };
        contour.extend((1..=snips).map(|snip| on_curve(&hull, snip as f32 / snips as f32)));
    }
    contours
}

fn on_curve(hull: &[Vec2], along: f32) -> Vec2 {
    match hull {
        [] | [_] => hull.first().copied().unwrap_or_default(),
        [_, rest @ ..] => on_curve(&hull[..rest.len()], along).lerp(on_curve(rest, along), along),
    }
}
