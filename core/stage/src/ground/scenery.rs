//! The marks on each floor that show travel.

use glam::{Vec2, Vec3, Vec3Swizzles};
use retablo_canvas::{Color, DisplayList, pen, shapes};
use retablo_motion::sim::Floor;

use super::{Ground, under};
use crate::camera::Camera;
use crate::dice::Dice;

/// With more tiles than this in sight, their marks would be too small to see.
const MOST_TILES: f32 = 6000.0;

pub(super) fn add(list: &mut DisplayList, ground: &Ground, camera: &Camera, floor: Floor, opacity: f32) {
    let horizon = ground.horizon(camera);
    let (top, size) = (horizon.max(0.0) + 1.0, camera.size);
    let corners = [[0.0, top], [size.x, top], [0.0, size.y], [size.x, size.y]];
    let corners = corners.map(|corner| under(camera, corner.into()).xz() / ground.tile);
    let low = corners.into_iter().fold(Vec2::MAX, Vec2::min).floor() - 1.0;
    let high = corners.into_iter().fold(Vec2::MIN, Vec2::max).ceil() + 1.0;
    if !(0.0..MOST_TILES).contains(&(high - low).element_product()) {
        return;
    }
    for z in low.y as i32..high.y as i32 {
        for x in low.x as i32..high.x as i32 {
            let mut dice = Dice::at_cell(x, z);
            let point = Vec3::new(x as f32 + dice.roll(), 0.0, z as f32 + dice.roll()) * ground.tile;
            let opacity = opacity * (1.6 * ground.clearness(camera, point)).min(1.0);
            if opacity > 0.02 && camera.sees(point) && dice.roll() < 0.62 {
                let unit = camera.scale(point) * ground.tile * (0.7 + 0.6 * dice.roll());
                let flatness = (camera.eye() - point).normalize().y;
                Mark { list, at: camera.project(point).xy(), unit, flatness, opacity }.add(floor, dice.roll());
            }
        }
    }
}

/// One mark, drawn in units of about a tile from the pixel `at`.
struct Mark<'a> {
    list: &'a mut DisplayList,
    at: Vec2,
    unit: f32,
    /// How much the ground is foreshortened there.
    flatness: f32,
    opacity: f32,
}

impl Mark<'_> {
    /// `luck`, from 0 to 1, picks among the floor's marks.
    fn add(&mut self, floor: Floor, luck: f32) {
        match floor {
            Floor::Grass if luck < 0.16 => {
                self.tuft(0x6fb152);
                self.bead([0.02, 0.15], 0.038, 0xfffdf7);
                self.bead([0.02, 0.15], 0.015, 0xffc53d);
            }
            Floor::Grass if luck < 0.36 => self.patch([0.0, 0.0], 0.5, 0xa9d879),
            Floor::Grass => self.tuft(0x76b855),
            Floor::Sand if luck < 0.2 => {
                self.patch([0.02, 0.0], 0.06, 0xd9b56e);
                self.bead([0.0, 0.018], 0.03, if luck < 0.1 { 0xfff4e4 } else { 0xc99a72 });
            }
            Floor::Sand => self.streak(&[[-0.3, 0.0], [-0.1, 0.07], [0.1, -0.04], [0.32, 0.04]], 0.018, 0xe2bd74),
            Floor::Snow if luck < 0.4 => self.bead([0.0, 0.0], 0.012, 0xc3d5ef),
            Floor::Snow if luck < 0.6 => self.patch([0.0, 0.0], 0.6, 0xf9fbff),
            Floor::Snow => self.streak(&[[-0.36, 0.0], [-0.12, 0.13], [0.1, 0.12], [0.4, -0.03]], 0.016, 0xcfddf3),
            Floor::Mud if luck < 0.45 => {
                self.patch([0.0, 0.0], 0.4, 0x8f6b4e);
                self.patch([0.01, -0.02], 0.31, 0x9d9690);
                self.streak(&[[-0.14, 0.04], [0.06, 0.04]], 0.012, 0xd6dcdc);
            }
            Floor::Mud => {
                self.patch([0.0, 0.0], 0.13, 0x8f6b4e);
                self.patch([0.22, -0.12], 0.06, 0x8f6b4e);
            }
            Floor::Ice if luck < 0.4 => self.patch([0.0, 0.0], 0.5, 0xc8eaf6),
            Floor::Ice => {
                self.streak(&[[-0.3, -0.3], [0.3, 0.3]], 0.014, 0xffffff);
                self.streak(&[[0.0, -0.25], [0.3, 0.05]], 0.009, 0xffffff);
            }
        }
    }

    fn color(&self, code: u32) -> Color {
        Color::hex(code).with_alpha(self.opacity)
    }

    fn upright(&self, [x, y]: [f32; 2]) -> (f32, f32) {
        (self.at.x + x * self.unit, self.at.y - y * self.unit)
    }

    fn lying(&self, [x, y]: [f32; 2]) -> (f32, f32) {
        self.upright([x, y * self.flatness])
    }

    fn patch(&mut self, middle: [f32; 2], radius: f32, color: u32) {
        let ((x, y), radius) = (self.lying(middle), radius * self.unit);
        self.list.fill(shapes::ellipse(x, y, radius, radius * self.flatness), self.color(color));
    }

    fn bead(&mut self, middle: [f32; 2], radius: f32, color: u32) {
        let (x, y) = self.upright(middle);
        self.list.fill(shapes::circle(x, y, radius * self.unit), self.color(color));
    }

    fn streak(&mut self, points: &[[f32; 2]], width: f32, color: u32) {
        let points: Vec<_> = points.iter().map(|point| self.lying(*point)).collect();
        self.list.stroke(shapes::curve(&points), self.color(color), pen(width * self.unit));
    }

    fn tuft(&mut self, color: u32) {
        let blades = [[-0.05, 0.0], [-0.09, 0.1], [-0.02, 0.04], [0.0, 0.15], [0.025, 0.04], [0.09, 0.11], [0.05, 0.0]];
        self.list.fill(shapes::polygon(blades.map(|point| self.upright(point))), self.color(color));
    }
}
