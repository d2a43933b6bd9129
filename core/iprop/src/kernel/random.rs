//! The random stream (§12.1, §12.2, §18, §19.3), and picks from samplers and steppers (§25, §34).

use super::curves::lerp_within;
use super::quantile::quantile;
use super::{color, vector};
use crate::budget::Budget;
use crate::{Description, Distribution, Fault, Float, Value};

pub const GOLDEN_RATIO: u32 = 0x9e37_79b9;

pub fn hash(x: u32) -> u32 {
    let x = half_hash(x).wrapping_mul(0x846c_a68b);
    x ^ (x >> 16)
}

/// The first round of [`hash`], which is all that weathering uses (§11.6).
pub fn half_hash(x: u32) -> u32 {
    let x = (x ^ (x >> 16)).wrapping_mul(0x7feb_352d);
    x ^ (x >> 15)
}

/// The top 24 bits, as a number from 0 up to 1.
pub fn to_unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / 16_777_216.0
}

/// The bounds of a draw have passed [`check_bounds`] or [`Description::check`].
#[derive(Clone, Copy)]
pub struct Stream(pub u32);

impl Stream {
    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        hash(self.0)
    }

    pub fn unit(&mut self) -> f32 {
        to_unit(self.next())
    }

    pub fn index(&mut self, count: u32) -> u32 {
        ((self.unit() * count as f32) as u32).min(count.saturating_sub(1))
    }

    pub fn int(
        &mut self,
        lower: i32,
        upper: i32,
        shape: Option<&Distribution>,
        budget: &mut Budget,
    ) -> Result<i32, Fault> {
        if let Some(shape) = shape {
            return int_at(lower, upper, Some(shape), self.open_unit(), budget);
        }
        let width = u64::from(upper.abs_diff(lower)) + 1;
        let accepted = (1 << 32) / width * width;
        let mut draw = u64::from(self.next());
        for _ in 1..32 {
            if draw < accepted {
                break;
            }
            budget.burn(1)?;
            draw = self.next().into();
        }
        Ok(lower.wrapping_add_unsigned((draw % width) as u32))
    }

    pub fn float(
        &mut self,
        lower: f32,
        upper: f32,
        shape: Option<&Distribution>,
        budget: &mut Budget,
    ) -> Result<f32, Fault> {
        match shape {
            Some(_) => float_at(lower, upper, shape, self.open_unit(), budget),
            None => Ok(lerp_within(lower, upper, self.unit())),
        }
    }

    /// All 32 bits, as a number strictly between 0 and 1.
    fn open_unit(&mut self) -> f64 {
        (f64::from(self.next()) + 0.5) / 4_294_967_296.0
    }

    /// One pick from a sampler. The draw's own unit of fuel is the caller's to burn.
    pub fn pick(&mut self, sampler: &Description, budget: &mut Budget) -> Result<Value, Fault> {
        let shape = sampler.distribution();
        match sampler.ends() {
            (value, _) if matches!(sampler, Description::Constant(_)) => Ok(value.clone()),
            (Value::I32(lower), Value::I32(upper)) => self.int(*lower, *upper, shape, budget).map(Value::I32),
            (Value::F32(lower), Value::F32(upper)) => {
                Ok(Value::F32(Float(self.float(lower.0, upper.0, shape, budget)?)))
            }
            (from, to) => {
                let t = self.float(0.0, 1.0, shape, budget)?;
                budget.burn(1)?;
                mix(from, to, t)
            }
        }
    }
}

pub fn check_bounds(lower: f64, upper: f64) -> Result<(), Fault> {
    if !(lower.is_finite() && upper.is_finite()) {
        return Err(Fault::NonfiniteRange);
    }
    if lower > upper { Err(Fault::ReversedRange) } else { Ok(()) }
}

/// A stepper's value at `position`, from 0 to 1. The step's own unit of fuel is the caller's to burn.
pub fn step(stepper: &Description, position: f64, budget: &mut Budget) -> Result<Value, Fault> {
    let shape = stepper.distribution();
    match stepper.ends() {
        (value, _) if matches!(stepper, Description::Constant(_)) => Ok(value.clone()),
        (Value::I32(lower), Value::I32(upper)) => int_at(*lower, *upper, shape, position, budget).map(Value::I32),
        (Value::F32(lower), Value::F32(upper)) => {
            Ok(Value::F32(Float(float_at(lower.0, upper.0, shape, position, budget)?)))
        }
        (from, to) => {
            let t = float_at(0.0, 1.0, shape, position, budget)?;
            budget.burn(1)?;
            match t {
                0.0 => Ok(from.clone()),
                1.0 => Ok(to.clone()),
                _ => mix(from, to, t),
            }
        }
    }
}

fn mix(from: &Value, to: &Value, t: f32) -> Result<Value, Fault> {
    match (from, to) {
        (Value::Color(from), Value::Color(to)) => Ok(Value::Color(color::mix_rgba(*from, *to, t))),
        (Value::Vec2(from), Value::Vec2(to)) => vector::mix(*from, *to, t).map(Value::Vec2),
        _ => unreachable!("a description's ends are scalars of one type, and numbers are not mixed"),
    }
}

fn int_at(lower: i32, upper: i32, shape: Option<&Distribution>, u: f64, budget: &mut Budget) -> Result<i32, Fault> {
    Ok((value_at(lower.into(), upper.into(), shape, u, budget)?.round() as i32).clamp(lower, upper))
}

fn float_at(lower: f32, upper: f32, shape: Option<&Distribution>, u: f64, budget: &mut Budget) -> Result<f32, Fault> {
    Ok((value_at(lower.into(), upper.into(), shape, u, budget)? as f32).clamp(lower, upper))
}

fn value_at(lower: f64, upper: f64, shape: Option<&Distribution>, u: f64, budget: &mut Budget) -> Result<f64, Fault> {
    match (shape, u) {
        (Some(shape), _) => quantile(shape, lower, upper, u, budget),
        (None, 0.0) => Ok(lower),
        (None, 1.0) => Ok(upper),
        (None, _) => Ok(lower * (1.0 - u) + upper * u),
    }
}
