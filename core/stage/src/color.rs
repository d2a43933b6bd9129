//! Flat colours, and the few ways in which they are mixed.

use glam::Vec3;
use retablo_canvas::Color;

/// Red, green and blue from 0 to 1, as they are displayed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb(pub Vec3);

pub const INK: Rgb = Rgb::hex(0x2b2233);
pub const WHITE: Rgb = Rgb::hex(0xfffdf7);
/// What every body wears on its left and on its right, so that the two are told apart.
pub const SIDES: [Rgb; 2] = [Rgb::hex(0xf0563f), Rgb::hex(0x2a8fdc)];
/// What full shade multiplies a colour by. It leans to violet, which keeps it from looking dirty.
pub const SHADE: Vec3 = Vec3::new(0.8, 0.73, 0.81);

impl Rgb {
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self(Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0))
    }

    pub fn from_bytes(pixel: &[u8; 4]) -> Self {
        Self(Vec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into()) * (1.0 / 255.0))
    }

    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(self.0.lerp(other.0, amount))
    }

    pub fn shaded(self, amount: f32) -> Self {
        Self(self.0 * Vec3::ONE.lerp(SHADE, amount))
    }

    pub fn to_canvas(self) -> Color {
        let [red, green, blue, alpha] = self.opaque();
        Color { red, green, blue, alpha }
    }

    pub fn opaque(self) -> [u8; 4] {
        let Vec3 { x, y, z } = self.0 * 255.0 + 0.5;
        [x as u8, y as u8, z as u8, 255]
    }
}
