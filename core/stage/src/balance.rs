//! The overlay of a body's centre of mass on its support.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};
use retablo_canvas::{Color, DisplayList, Path, Stroke, StrokeDash, pen, shapes};
use retablo_motion::sim::{Build, Character, Simulation, Snapshot};

use crate::camera::Camera;
use crate::figure;

const WOULD_FALL: &str = "MOT-101";
/// How many moments since a warning are checked for a recovery.
const RECOVERY_CHECKS: u8 = 8;
/// With a larger cast, there is no room for a plan of each.
const MOST_PLANS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Steady,
    /// Outside the support with no warning, as in the middle of any step.
    Passing,
    /// Outside the support, from a line that would fall.
    Falling,
    /// In flight, on a seat or on a bicycle.
    Carried,
}

impl Standing {
    fn of(simulation: &Simulation, now: &Snapshot, index: usize) -> Self {
        let character = &now.characters[index];
        if is_carried(character) {
            return Self::Carried;
        }
        if overhang(character).is_none() {
            return Self::Steady;
        }
        let warnings = || simulation.diagnostics().iter().filter(|diagnostic| diagnostic.code == WOULD_FALL);
        let begun = simulation.cues().iter().take_while(|cue| cue.start <= now.time);
        let warned = begun
            .filter(|cue| cue.character == Some(index))
            .filter(|cue| warnings().any(|warning| cue.range.contains_range(warning.range)))
            .last();
        let never_recovered = |since: f64| {
            let mut times = (0..RECOVERY_CHECKS)
                .map(|check| since + (now.time - since) * f64::from(check) / f64::from(RECOVERY_CHECKS));
            times.all(|time| overhang(&simulation.at(time).characters[index]).is_some())
        };
        if warned.is_some_and(|cue| now.time <= cue.end || never_recovered(cue.end)) {
            Self::Falling
        } else {
            Self::Passing
        }
    }

    fn color(self) -> Color {
        Color::hex(match self {
            Self::Steady => 0x0c9f5a,
            Self::Passing => 0xe88a00,
            Self::Falling => 0xe8143c,
            Self::Carried => 0x5d6b8a,
        })
    }
}

/// For each of those places in the cast, marks on the body, and a plan of them at the foot of the picture.
pub fn overlay(simulation: &Simulation, now: &Snapshot, places: Range<usize>, camera: &Camera) -> DisplayList {
    let mut list = DisplayList::new();
    let side = camera.size.min_element();
    let mut shown: Vec<_> = places
        .filter(|&index| is_in_sight(&now.characters[index], camera))
        .map(|index| (&now.characters[index], Standing::of(simulation, now, index)))
        .collect();
    for &(character, standing) in &shown {
        let pixels = figure::stature(character) * camera.scale(character.centre_of_mass);
        let width = (0.007 * pixels).min(0.005 * side).max(1.0);
        Marks { list: &mut list, standing, width }.on_body(character, camera);
    }
    if shown.len() > MOST_PLANS || side < 200.0 {
        shown.clear();
    }
    let radius = side * if shown.len() > 1 { 0.085 } else { 0.125 };
    for (place, &(character, standing)) in shown.iter().enumerate() {
        let middle = Vec2::new((1.2 + 2.2 * place as f32) * radius, camera.size.y - 1.2 * radius);
        Marks { list: &mut list, standing, width: (0.025 * radius).max(1.0) }.plan(character, camera, middle, radius);
    }
    list
}

fn is_carried(character: &Character) -> bool {
    character.support.is_empty() || character.seat.is_some() || character.bicycle.is_some()
}

fn is_in_sight(character: &Character, camera: &Camera) -> bool {
    let centre = character.centre_of_mass;
    let mut points = character.support.iter().map(|corner| on_floor(*corner)).chain([centre, centre.with_y(0.0)]);
    points.all(|point| camera.sees(point)) && (0.0..camera.size.x).contains(&camera.project(centre).x)
}

fn on_floor(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

/// The nearest point of the support, if the centre of mass is farther outside it than the simulation lets pass.
fn overhang(character: &Character) -> Option<Vec2> {
    let leeway = Build::of(character.species).leeway();
    let centre = character.centre_of_mass.xz();
    nearest_edge(&character.support, centre)
        .filter(|edge| !is_carried(character) && edge.distance(centre) > leeway * character.size)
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
    standing: Standing,
    width: f32,
}

impl Marks<'_> {
    fn on_body(&mut self, character: &Character, camera: &Camera) {
        let pixel = |point: Vec3| camera.project(point).xy();
        let centre = character.centre_of_mass;
        let plumb = [centre, centre.with_y(0.0)].map(|point| pixel(point).into());
        self.line(shapes::polyline(plumb), self.standing != Standing::Steady);
        self.on_floor(character, |point| pixel(on_floor(point)));
        self.centre_of_mass(pixel(centre));
    }

    /// The floor from above, turned as the camera sees it. From the side, the support is only a sliver.
    fn plan(&mut self, character: &Character, camera: &Camera, middle: Vec2, radius: f32) {
        let disc = shapes::circle(middle.x, middle.y, radius);
        self.list.fill(disc.clone(), Color::WHITE.with_alpha(0.85));
        self.list.stroke(disc, self.standing.color().with_alpha(0.5), pen(0.6 * self.width));

        let (centre, rest) = (character.centre_of_mass.xz(), &Build::of(character.species).rest);
        let usual = 0.45 * rest.pelvis.position.y + 0.7 * (rest.chest.position - rest.pelvis.position).z.abs();
        let reaches = character.support.iter().map(|corner| corner.distance(centre));
        let scale = 0.88 * radius / reaches.fold(usual * character.size, f32::max);
        let right = camera.axes.x_axis.xz();
        self.on_floor(character, |point| {
            middle + Vec2::new(right.dot(point - centre), right.perp_dot(point - centre)) * scale
        });
    }

    /// The support, and the point under the centre of mass.
    fn on_floor(&mut self, character: &Character, pixel: impl Fn(Vec2) -> Vec2) {
        let outline = shapes::polygon(character.support.iter().map(|corner| pixel(*corner).into()));
        self.list.fill(outline.clone(), self.standing.color().with_alpha(0.3));
        self.line(outline, false);
        let under = pixel(character.centre_of_mass.xz());
        match overhang(character) {
            Some(edge) => {
                self.line(shapes::polyline([pixel(edge).into(), under.into()]), false);
                self.cross(under);
            }
            None => self.disc(under, 1.8 * self.width),
        }
    }

    fn line(&mut self, path: Option<Path>, is_dashed: bool) {
        let dash = StrokeDash::new(vec![2.5 * self.width; 2], 0.0).filter(|_| is_dashed);
        self.list.stroke(path.clone(), Color::WHITE.with_alpha(0.9), pen(2.0 * self.width));
        self.list.stroke(path, self.standing.color(), Stroke { dash, ..pen(self.width) });
    }

    fn disc(&mut self, at: Vec2, radius: f32) {
        self.list.fill(shapes::circle(at.x, at.y, radius + 0.6 * self.width), Color::WHITE);
        self.list.fill(shapes::circle(at.x, at.y, radius), self.standing.color());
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
