//! The materials and shapes that the steps of the montage share.

use std::sync::Arc;

use glam::{Vec2, vec2};
use retablo_base::Cancelled;
use retablo_canvas::{Color, DisplayList, Group, Paint, Point, Transform};

use super::lab::{Cutting, Lab, Print};
use crate::canon::CANON;
use crate::geometry::{Area, clock, placed};
use crate::material::{Art, Dice, Finish, ring};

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
    let mut art = Art::new(Dice::of(identity, lab.film.take));
    draw(&mut art);
    art.shown(Finish::lit(SHADOW, 0.34), None)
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

pub fn gradient(from: Vec2, to: Vec2, stops: &[(f32, Color)]) -> Paint {
    Paint::Linear { from: Point::from_xy(from.x, from.y), to: Point::from_xy(to.x, to.y), stops: stops.to_vec() }
}
