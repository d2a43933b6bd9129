//! The overlay of a body's centre of mass on its support.

use glam::{Vec2, Vec3, Vec3Swizzles};
use retablo_canvas::{Color, DisplayList, Path, Stroke, StrokeDash, pen, shapes};
use retablo_motion::sim::Character;

use crate::camera::Camera;
use crate::figure;

const INSIDE: Color = Color::hex(0x0c9f5a);
const OUTSIDE: Color = Color::hex(0xe8143c);
/// In flight, on a seat or on a bicycle, where the feet have nothing to hold up.
const CARRIED: Color = Color::hex(0x5d6b8a);
/// How far past the edge of the support still counts as on it, against the body's height.
const LEEWAY: f32 = 0.011;

pub fn add(list: &mut DisplayList, character: &Character, camera: &Camera) {
    let (centre, support) = (character.centre_of_mass, &character.support);
    let on_floor = |point: Vec2| Vec3::new(point.x, 0.0, point.y);
    let mut points = support.iter().map(|corner| on_floor(*corner)).chain([centre, centre.with_y(0.0)]);
    if !points.all(|point| camera.sees(point)) {
        return;
    }
    let stature = figure::stature(character);
    let is_carried = support.is_empty() || character.seat.is_some() || character.bicycle.is_some();
    let edge =
        nearest_edge(support, centre.xz()).filter(|edge| !is_carried && edge.distance(centre.xz()) > LEEWAY * stature);
    let color = match edge {
        Some(_) => OUTSIDE,
        None if is_carried => CARRIED,
        None => INSIDE,
    };
    let width = (0.0055 * stature * camera.scale(centre)).clamp(1.0, (0.005 * camera.size.min_element()).max(1.0));
    let mut marks = Marks { list, color, width };
    let pixel = |point: Vec3| camera.project(point).xy();
    let (high, low) = (pixel(centre), pixel(centre.with_y(0.0)));

    let outline = shapes::polygon(support.iter().map(|corner| pixel(on_floor(*corner)).into()));
    marks.list.fill(outline.clone(), color.with_alpha(0.3));
    marks.line(outline, false);
    marks.line(shapes::polyline([high.into(), low.into()]), color != INSIDE);
    match edge {
        Some(edge) => {
            marks.line(shapes::polyline([pixel(on_floor(edge)).into(), low.into()]), false);
            marks.cross(low);
        }
        None => marks.disc(low, 1.8 * width),
    }
    marks.centre_of_mass(high);
}

/// The point of a convex polygon's edge that is nearest to `point`, if that is outside it.
fn nearest_edge(corners: &[Vec2], point: Vec2) -> Option<Vec2> {
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| (*from, *to - *from));
    let turns = || sides().map(|(from, side)| side.perp_dot(point - from));
    if turns().all(|turn| turn > 0.0) || turns().all(|turn| turn < 0.0) {
        return None;
    }
    let nearest = |(from, side): (Vec2, Vec2)| {
        from + side * (side.dot(point - from) / side.length_squared().max(1e-12)).clamp(0.0, 1.0)
    };
    sides().map(nearest).min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
}

/// Each is edged in white, so that it reads over any body and any floor.
struct Marks<'a> {
    list: &'a mut DisplayList,
    color: Color,
    width: f32,
}

impl Marks<'_> {
    fn line(&mut self, path: Option<Path>, is_dashed: bool) {
        let dash = StrokeDash::new(vec![2.5 * self.width; 2], 0.0).filter(|_| is_dashed);
        self.list.stroke(path.clone(), Color::WHITE.with_alpha(0.9), pen(2.0 * self.width));
        self.list.stroke(path, self.color, Stroke { dash, ..pen(self.width) });
    }

    fn disc(&mut self, at: Vec2, radius: f32) {
        self.list.fill(shapes::circle(at.x, at.y, radius + 0.6 * self.width), Color::WHITE);
        self.list.fill(shapes::circle(at.x, at.y, radius), self.color);
    }

    fn cross(&mut self, at: Vec2) {
        let arm = 2.6 * self.width;
        let points = [[-arm, -arm], [arm, arm], [0.0, 0.0], [arm, -arm], [-arm, arm]];
        self.line(shapes::polyline(points.map(|offset| (at + Vec2::from(offset)).into())), false);
    }

    /// The engineer's quartered circle.
    fn centre_of_mass(&mut self, at: Vec2) {
        self.disc(at, 4.6 * self.width);
        for radius in [3.7 * self.width, -3.7 * self.width] {
            let arc = (0..=6).map(|step| at + radius * Vec2::from_angle((15.0 * step as f32).to_radians()));
            self.list.fill(shapes::polygon(arc.chain([at]).map(Into::into)), Color::WHITE);
        }
    }
}
