//! The camera in numbers, and the perspective that it has on a stack of planes.

use glam::{FloatExt, Vec2};
use retablo_canvas::Transform;

use super::lens::Distortion;
use crate::easing::ease;
use crate::geometry::{Area, mapped, placed};

/// The nearest that a dolly comes, as a share of its distance at rest. The lens does the rest.
const NEAREST: f32 = 0.28;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rig {
    /// How far it has slid, in units of the action's plane. Near things shift most, the sky not at all.
    pub truck: Vec2,
    /// How far it has turned, in units of the screen. Every plane shifts alike.
    pub pan: Vec2,
    /// How far the sky has shifted as it went round the action, which stays put.
    pub swing: Vec2,
    /// From the action's plane. 1 at rest, as is `focal`.
    pub distance: f32,
    pub focal: f32,
    /// In degrees, clockwise.
    pub roll: f32,
    /// 1 keeps the planes apart, and 0 presses them into one sheet.
    pub relief: f32,
    pub distortion: Distortion,
}

impl Rig {
    pub const REST: Self = Self {
        truck: Vec2::ZERO,
        pan: Vec2::ZERO,
        swing: Vec2::ZERO,
        distance: 1.0,
        focal: 1.0,
        roll: 0.0,
        relief: 1.0,
        distortion: Distortion::NONE,
    };

    /// The action's distance over a plane's: 1 at the action, 0 in the sky and more in front.
    fn nearness(&self, remoteness: f32) -> f32 {
        let remoteness = remoteness.clamp(-0.5, 1.0);
        1.0.lerp((1.0 - remoteness) / (1.0 + remoteness), self.relief)
    }

    /// A plane's distance now, over its distance at rest.
    fn gap(&self, remoteness: f32) -> f32 {
        1.0 + self.nearness(remoteness) * (self.distance - 1.0)
    }

    pub fn scale(&self, remoteness: f32) -> f32 {
        self.focal / self.gap(remoteness).max(0.05)
    }

    /// What is in front fades as the camera reaches it, and is then behind it.
    pub fn opacity(&self, remoteness: f32) -> f32 {
        ease((self.gap(remoteness) / self.distance.min(1.0) - 0.3) / 0.25)
    }

    /// Takes a plane from the sheet to the screen, before the lens distorts it.
    pub fn view(&self, sheet: Area, remoteness: f32) -> Transform {
        let (nearness, scale, middle) = (self.nearness(remoteness), self.scale(remoteness), sheet.center());
        let shift = self.swing * (1.0 - nearness) - self.pan - (self.truck * nearness + middle) * scale;
        placed(middle, self.roll).pre_translate(shift.x, shift.y).pre_scale(scale, scale)
    }

    pub fn project(&self, sheet: Area, point: Vec2, remoteness: f32) -> Vec2 {
        self.distortion.bent(sheet, mapped(self.view(sheet, remoteness), point))
    }

    pub fn project_area(&self, sheet: Area, area: Area, remoteness: f32) -> Area {
        let marks = [0.0, 0.5, 1.0].into_iter().flat_map(|across| [0.0, 0.5, 1.0].map(|down| area.at(across, down)));
        let specks = marks.map(|mark| Area::around(self.project(sheet, mark, remoteness), 0.0, 0.0));
        specks.reduce(Area::union).unwrap_or(area)
    }

    /// Dollies until a plane is seen at `scale`.
    pub fn approach(&mut self, scale: f32, remoteness: f32) {
        let wanted = 1.0 + (self.focal / scale - 1.0) / self.nearness(remoteness).max(0.4);
        self.distance = wanted.clamp(NEAREST, 4.0);
        self.focal = scale * self.gap(remoteness).max(0.05);
    }

    /// Shows `point` of a plane at `anchor` of the screen. It slides for what is near and turns for what is far.
    pub fn aim(&mut self, sheet: Area, point: Vec2, anchor: Vec2, remoteness: f32) {
        let (nearness, scale) = (self.nearness(remoteness), self.scale(remoteness));
        let anchor = Vec2::from_angle(-self.roll.to_radians()).rotate(anchor - sheet.center());
        let excess = (point - sheet.center()) * scale + self.swing * (1.0 - nearness) - anchor;
        self.truck = excess / scale * nearness.min(1.0 / nearness.max(1.0));
        self.pan = excess - self.truck * nearness * scale;
    }

    /// Backs off and turns as little as brings some boxes, each with its remoteness, into `safe`.
    pub fn include(&mut self, sheet: Area, boxes: &[(Area, f32)], safe: Area) {
        for _ in 0..3 {
            let all =
                |rig: &Self| boxes.iter().map(|&(area, far)| rig.project_area(sheet, area, far)).reduce(Area::union);
            let Some(seen) = all(self) else { return };
            let shrink = safe.scale_for(seen.size()).clamp(0.4, 1.0);
            let focal = (self.focal * shrink).max(self.focal.min(1.0));
            (self.distance, self.focal) = (self.distance * focal / self.focal / shrink, focal);
            let Some(seen) = all(self) else { return };
            let astray = seen.center() - seen.kept_in(safe).center();
            self.pan += Vec2::from_angle(-self.roll.to_radians()).rotate(astray);
        }
    }

    /// On its way to `other`. The size changes at an even rate, and the dolly goes in a straight line.
    pub fn towards(self, other: Self, progress: f32) -> Self {
        if self == other {
            return self;
        }
        let by_ratio = |from: f32, to: f32| from * (to / from).powf(progress);
        let (from, to) = (self.distance / self.focal, other.distance / other.focal);
        let way = if (to - from).abs() < 1e-3 { progress } else { (by_ratio(from, to) - from) / (to - from) };
        Self {
            truck: self.truck.lerp(other.truck, way),
            pan: self.pan.lerp(other.pan, progress),
            swing: self.swing.lerp(other.swing, progress),
            distance: by_ratio(self.distance, other.distance),
            focal: by_ratio(self.focal, other.focal),
            roll: self.roll.lerp(other.roll, progress),
            relief: self.relief.lerp(other.relief, progress),
            distortion: self.distortion.towards(other.distortion, progress),
        }
    }
}
