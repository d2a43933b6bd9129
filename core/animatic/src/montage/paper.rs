//! The materials and shapes that the steps of the montage share.

use std::sync::Arc;

use glam::{FloatExt, Vec2, vec2};
use retablo_canvas::{Color, DisplayList, Group, Paint, Path, PathBuilder, Point, Transform};

use super::lab::{Cutting, Lab, Print};
use crate::canon::CANON;
use crate::geometry::{Area, area, clock, placed};
use crate::material::{Art, Dice, Finish, outline};
use retablo_base::Cancelled;

/// Where the lamp over the editing table throws the shadow of a card.
pub const SHADOW: Vec2 = vec2(5.0, 7.0);

/// The white margin of a photograph.
const BORDER: f32 = 8.0;

pub fn shade() -> Color {
    CANON.night.with_alpha(0.34)
}

/// The cloth on the table.
pub fn baize() -> Color {
    CANON.blue.mix(CANON.night, 0.55)
}

/// Some art under that lamp.
pub fn drawn(lab: &Lab, identity: &str, draw: impl FnOnce(&mut Art)) -> DisplayList {
    let (mut art, mut list) = (Art::new(Dice::of(identity, lab.film.take)), DisplayList::new());
    draw(&mut art);
    art.show(Finish::lit(SHADOW, 0.34), &mut list);
    list
}

pub fn alone(list: impl Into<Arc<DisplayList>>) -> DisplayList {
    let mut outer = DisplayList::new();
    outer.group(Group::new(list));
    outer
}

/// What shows where no picture lies.
pub fn table(lab: &Lab, color: Color) -> Result<Print, Cancelled> {
    let mut print = lab.blank(lab.whole, color);
    print.draw(alone(drawn(lab, "mesa", |art| art.paper(lab.whole.grown(2.0, 2.0).path(), color, 0.0)).kept()))?;
    Ok(print)
}

/// The part `area` of a picture as a photograph under `place`, with `margin` (0 to 1) of its border.
pub fn mount(picture: &Cutting, area: Area, place: Transform, margin: f32, border: Color, list: &mut DisplayList) {
    let width = BORDER * margin / place.sx.hypot(place.ky).max(0.01);
    let (inner, outer) = (area.grown(-2.0, -2.0).corners(), area.grown(width, width).corners());
    let rim = ring(outer, inner).and_then(|rim| rim.transform(place));
    list.fill(rim.clone().and_then(|rim| rim.transform(placed(SHADOW * margin * 1.1, 0.0))), shade());
    list.fill(rim, border);
    picture.cut(area.path(), place, list);
}

/// What lies between two polygons that both run clockwise.
pub fn ring(outer: impl IntoIterator<Item = Vec2>, inner: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let inner: Vec<Vec2> = inner.into_iter().collect();
    joined([outline(outer), outline(inner.into_iter().rev())])
}

pub fn joined(paths: impl IntoIterator<Item = Option<Path>>) -> Option<Path> {
    let mut all = PathBuilder::new();
    paths.into_iter().flatten().for_each(|path| all.push_path(&path));
    all.finish()
}

/// A box with round corners, clockwise.
pub fn rounded(area: Area, radius: f32) -> Vec<Vec2> {
    let radius = radius.min(area.size().min_element() / 2.0);
    let quarter = |(corner, center): (usize, Vec2)| {
        (0..=10).map(move |step| center + clock((corner as f32 - 1.0 + step as f32 / 10.0) / 4.0) * radius)
    };
    area.grown(-radius, -radius).corners().into_iter().enumerate().flat_map(quarter).collect()
}

/// The part of a convex polygon that lies on the side of `point` that `normal` points to.
pub fn beyond(polygon: &[Vec2], point: Vec2, normal: Vec2) -> Vec<Vec2> {
    let mut part = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = ((from - point).dot(normal), (to - point).dot(normal));
        part.extend((here >= 0.0).then_some(from));
        part.extend((here * there < 0.0).then(|| from.lerp(to, here / (here - there))));
    }
    part
}

pub fn within(polygon: &[Vec2], area: Area) -> Vec<Vec2> {
    let sides = [(0.0, Vec2::X), (0.0, Vec2::Y), (1.0, Vec2::NEG_X), (1.0, Vec2::NEG_Y)];
    sides.iter().fold(polygon.to_vec(), |part, &(corner, normal)| beyond(&part, area.at(corner, corner), normal))
}

pub fn bounds(points: &[Vec2]) -> Area {
    let [least, most] = [Vec2::min, Vec2::max].map(|pick| points.iter().copied().reduce(pick).unwrap_or_default());
    area(least.x, least.y, most.x - least.x, most.y - least.y)
}

pub fn common(one: Area, other: Area) -> Area {
    let (from, to) = (one.at(0.0, 0.0).max(other.at(0.0, 0.0)), one.at(1.0, 1.0).min(other.at(1.0, 1.0)));
    area(from.x, from.y, (to.x - from.x).max(1.0), (to.y - from.y).max(1.0))
}

pub fn between(from: Area, to: Area, progress: f32) -> Area {
    let mix = |side: fn(Area) -> f32| if progress >= 1.0 { side(to) } else { side(from).lerp(side(to), progress) };
    area(mix(|it| it.x), mix(|it| it.y), mix(|it| it.width), mix(|it| it.height))
}

/// Takes `from` to `to`, and scales and turns about it.
pub fn carried(from: Vec2, to: Vec2, scale: f32, degrees: f32) -> Transform {
    placed(to, degrees).pre_scale(scale, scale).pre_translate(-from.x, -from.y)
}

pub fn mapped(transform: Transform, point: Vec2) -> Vec2 {
    let mut point = Point::from_xy(point.x, point.y);
    transform.map_point(&mut point);
    vec2(point.x, point.y)
}

pub fn gradient(from: Vec2, to: Vec2, stops: &[(f32, Color)]) -> Paint {
    Paint::Linear { from: Point::from_xy(from.x, from.y), to: Point::from_xy(to.x, to.y), stops: stops.to_vec() }
}

/// How far `progress` is through the stretch from `start` to `end`.
pub fn phase(progress: f32, start: f32, end: f32) -> f32 {
    ((progress - start) / (end - start)).clamp(0.0, 1.0)
}
