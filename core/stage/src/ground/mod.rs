//! The sky and the ground behind the solids.
//!
//! They cover the whole picture, so they are filled in runs of one colour and never as gradients.

mod hills;
mod scenery;
mod tiles;

use glam::{Vec2, Vec3, Vec3Swizzles};
use retablo_base::{Cancel, Cancelled};
use retablo_canvas::{DisplayList, Surface, Transform};
use retablo_motion::sim::Floor;

use crate::camera::Camera;
use crate::color::Rgb;

/// As a share of the picture's height.
const LOWEST_HORIZON: f32 = 0.72;

pub struct Ground {
    /// The floor before the last change, and after it. `None` is the plain floor.
    pub floors: [Option<Floor>; 2],
    /// How far that change has gone, from 0 to 1.
    pub change: f32,
    /// The side of a tile in metres, which is also the spacing of the marks on other floors.
    pub tile: f32,
    /// How far from the camera it ends, in haze.
    pub depth: f32,
}

#[derive(Clone, Copy)]
struct Palette {
    sky: Rgb,
    haze: Rgb,
    hills: Rgb,
    hill_height: f32,
    /// The two colours of the tiles, which are the same where there are none.
    ground: [Rgb; 2],
}

impl Palette {
    fn of(floor: Option<Floor>) -> Self {
        let (colors, hill_height) = match floor {
            None => ([0xbfdde6, 0xf8f1e2, 0xf8f1e2, 0xf0dfc0, 0xe6d0ab], 0.0),
            Some(Floor::Grass) => ([0x93d0f0, 0xe4f4e0, 0x86c38e, 0x9ccf6c, 0x9ccf6c], 1.0),
            Some(Floor::Sand) => ([0x8fd2ee, 0xfcf3da, 0xeccb94, 0xf3d48f, 0xf3d48f], 0.7),
            Some(Floor::Snow) => ([0x9dbde6, 0xe3ecf8, 0xffffff, 0xf0f5fd, 0xf0f5fd], 1.2),
            Some(Floor::Mud) => ([0xa9bcc8, 0xdcdccb, 0x8fa588, 0xa98260, 0xa98260], 0.8),
            Some(Floor::Ice) => ([0xb4c4ee, 0xf0f5fc, 0xffffff, 0xb5e0f0, 0xb5e0f0], 1.1),
        };
        let [sky, haze, hills, light, dark] = colors.map(Rgb::hex);
        Self { sky, haze, hills, hill_height, ground: [light, dark] }
    }

    fn mix(self, other: Self, amount: f32) -> Self {
        Self {
            sky: self.sky.mix(other.sky, amount),
            haze: self.haze.mix(other.haze, amount),
            hills: self.hills.mix(other.hills, amount),
            hill_height: self.hill_height + (other.hill_height - self.hill_height) * amount,
            ground: [0, 1].map(|index| self.ground[index].mix(other.ground[index], amount)),
        }
    }
}

impl Ground {
    pub fn draw(&self, camera: &Camera, surface: &mut Surface, cancel: &Cancel) -> Result<(), Cancelled> {
        let palette = Palette::of(self.floors[0]).mix(Palette::of(self.floors[1]), self.change);
        let horizon = self.horizon(camera);
        for (row, pixels) in surface.pixels_mut().chunks_exact_mut(camera.size.x as usize).enumerate() {
            let y = row as f32 + 0.5;
            if y < horizon {
                let height = (horizon - y) / horizon.max(0.4 * camera.size.y);
                pixels.fill(palette.haze.mix(palette.sky, height.powf(0.8)).opaque());
                continue;
            }
            let start = under(camera, Vec2::new(0.5, y));
            let clearness = self.clearness(camera, start);
            let [light, dark] = palette.ground;
            let colors =
                [light, light.mix(dark, clearness)].map(|color| palette.haze.mix(color, 0.45 + 0.55 * clearness));
            let middle = |y: f32| under(camera, Vec2::new(camera.centre.x, y)).xz();
            let across = (under(camera, Vec2::new(camera.size.x + 0.5, y)) - start).xz() / camera.size.x;
            tiles::fill(
                pixels,
                colors,
                start.xz() / self.tile,
                across / self.tile,
                (middle(y + 1.0) - middle(y)) / self.tile,
            );
        }

        hills::draw(surface.pixels_mut(), camera, &palette, horizon);

        let mut list = DisplayList::new();
        for (floor, opacity) in self.floors.into_iter().zip([1.0 - self.change, self.change]) {
            if let Some(floor) = floor.filter(|_| opacity > 0.0) {
                scenery::add(&mut list, self, camera, floor, opacity);
            }
        }
        surface.draw(&list, Transform::identity(), cancel)
    }

    /// The least depth at which some of it shows, behind a close shot that would else be all sky.
    pub fn depth_to_show(camera: &Camera) -> f32 {
        let below = (LOWEST_HORIZON * camera.size.y - camera.centre.y) / camera.focal;
        let slope = camera.axes.z_axis.y + below * camera.axes.y_axis.y;
        (camera.eye().y / slope.max(1e-6)).min(40.0 * camera.distance)
    }

    /// The row where the ground ends.
    pub fn horizon(&self, camera: &Camera) -> f32 {
        let slope = camera.axes.z_axis.y - camera.eye().y.max(1e-4) / self.depth;
        (camera.centre.y - camera.focal * slope / camera.axes.y_axis.y.max(1e-3)).round()
    }

    /// From 1 near the camera to 0 at the horizon.
    fn clearness(&self, camera: &Camera, point: Vec3) -> f32 {
        // A close shot sees only ground that is far behind its subject.
        let nearest = camera.depth(under(camera, camera.size)).min(0.6 * self.depth).max(camera.distance);
        ((self.depth / camera.depth(point) - 1.0) / (self.depth / nearest - 1.0) * 1.15).clamp(0.0, 1.0)
    }
}

/// The point of the ground that `pixel` shows, which must be below the horizon.
fn under(camera: &Camera, pixel: Vec2) -> Vec3 {
    let offset = (pixel - camera.centre) / camera.focal;
    let ray = camera.axes * Vec3::new(offset.x, -offset.y, -1.0);
    camera.eye() + ray * (camera.eye().y / (-ray.y).max(1e-6))
}
