//! Vector arithmetic (§9.4, §12.13, §20, §22). Every NaN that it makes is the canonical one.

use std::f32::consts::TAU;
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::curves::lerp_within;
use super::math::{atan2, canonical, cos, saturate, sin};
use crate::{Fault, Vec2};

fn result(x: f32, y: f32) -> Vec2 {
    Vec2::new(canonical(x), canonical(y))
}

macro_rules! componentwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Vec2 {
            type Output = Vec2;

            #[inline]
            fn $method(self, other: Vec2) -> Vec2 {
                result(self.x.$method(other.x), self.y.$method(other.y))
            }
        }
    )*};
}

componentwise!(Add add, Sub sub, Mul mul, Div div);

impl Mul<f32> for Vec2 {
    type Output = Vec2;

    #[inline]
    fn mul(self, factor: f32) -> Vec2 {
        self * Vec2::new(factor, factor)
    }
}

impl Neg for Vec2 {
    type Output = Vec2;

    fn neg(self) -> Vec2 {
        result(-self.x, -self.y)
    }
}

pub fn dot(a: Vec2, b: Vec2) -> f32 {
    canonical(a.x * b.x + a.y * b.y)
}

pub fn length(v: Vec2) -> f32 {
    canonical(dot(v, v).sqrt())
}

pub fn rotate(v: Vec2, angle: f32) -> Vec2 {
    let (sin, cos) = (sin(angle), cos(angle));
    result(v.x * cos + v.y * sin, v.y * cos - v.x * sin)
}

pub fn fold(v: Vec2, sectors: i32) -> Vec2 {
    let (radius, angle) = (length(v), atan2(v.y, v.x));
    let sector = TAU / sectors.clamp(1, 64) as f32;
    let angle = (angle - (angle / sector + 0.5).floor() * sector).abs();
    result(radius * cos(angle), radius * sin(angle))
}

pub fn polar(v: Vec2) -> Vec2 {
    result(length(v), atan2(-v.y, v.x))
}

pub fn mix(a: Vec2, b: Vec2, t: f32) -> Result<Vec2, Fault> {
    if !(a.is_finite() && b.is_finite()) {
        return Err(Fault::NonfiniteRange);
    }
    let t = saturate(t);
    Ok(Vec2::new(lerp_within(a.x, b.x, t), lerp_within(a.y, b.y, t)))
}

pub fn normalize(v: Vec2) -> Result<Vec2, Fault> {
    if !v.is_finite() {
        return Err(Fault::Normalize);
    }
    let (x, y) = (f64::from(v.x), f64::from(v.y));
    let largest = x.abs().max(y.abs());
    if largest == 0.0 {
        return Ok(Vec2::default());
    }
    let (x, y) = (x / largest, y / largest);
    let length = (x * x + y * y).sqrt();
    Ok(Vec2::new((x / length) as f32, (y / length) as f32))
}
