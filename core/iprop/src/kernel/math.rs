//! Minimum, maximum, trigonometry and powers (§12.7, §12.8).

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI};

pub const CANONICAL_NAN: f32 = f32::from_bits(0x7FC0_0000);

const FRAC_PI_2_HIGH: f64 = f64::from_bits(0x3FF9_21FB_5440_0000);
const FRAC_PI_2_LOW: f64 = f64::from_bits(0x3DD0_B461_1A62_6331);

/// `1/n!`, for n from 0 to 12.
const EXP_SERIES: [f64; 13] = {
    let (mut series, mut factorial, mut n) = ([1.0; 13], 1.0, 1);
    while n < 13 {
        factorial *= n as f64;
        series[n] = 1.0 / factorial;
        n += 1;
    }
    series
};

pub fn canonical(x: f32) -> f32 {
    if x.is_nan() { CANONICAL_NAN } else { x }
}

/// Ignores a NaN, and puts -0 below +0.
pub fn min(a: f32, b: f32) -> f32 {
    if a < b || b.is_nan() || (a == b && a.is_sign_negative()) { canonical(a) } else { b }
}

/// Ignores a NaN, and puts -0 below +0.
pub fn max(a: f32, b: f32) -> f32 {
    if a > b || b.is_nan() || (a == b && a.is_sign_positive()) { canonical(a) } else { b }
}

/// Into 0..=1, with NaN as 0.
pub fn saturate(t: f32) -> f32 {
    min(max(t, 0.0), 1.0)
}

/// A polynomial, given its lowest coefficient first.
pub fn horner(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().copied().reduce(|sum, coefficient| sum * x + coefficient).unwrap_or(0.0)
}

pub fn sin(x: f32) -> f32 {
    sin_wide(x.into())
}

pub fn cos(x: f32) -> f32 {
    sin_wide(f64::from(x) + FRAC_PI_2)
}

fn sin_wide(x: f64) -> f32 {
    const E: [f64; 13] = EXP_SERIES;
    if !x.is_finite() {
        return CANONICAL_NAN;
    }
    let k = (x / FRAC_PI_2 + 0.5).floor();
    let r = (x - k * FRAC_PI_2_HIGH) - k * FRAC_PI_2_LOW;
    let quadrant = (k - 4.0 * (k / 4.0).floor()) as u8;
    let value = if quadrant.is_multiple_of(2) {
        r * horner(&[1.0, -E[3], E[5], -E[7], E[9], -E[11]], r * r)
    } else {
        horner(&[1.0, -E[2], E[4], -E[6], E[8], -E[10], E[12]], r * r)
    };
    (if quadrant < 2 { value } else { -value }) as f32
}

pub fn exp(x: f32) -> f32 {
    exp2(f64::from(x) * LOG2_E)
}

fn exp2(x: f64) -> f32 {
    if x.is_nan() {
        return CANONICAL_NAN;
    }
    // Far beyond binary32 either way, so this changes no result and covers the infinities.
    let x = x.clamp(-300.0, 300.0);
    let n = x.floor();
    libm::ldexp(horner(&EXP_SERIES, (x - n) * LN_2), n as i32) as f32
}

/// For a finite, positive `x`. It stays in binary64, as `pow` rounds only its result.
fn log2(x: f64) -> f64 {
    const SERIES: [f64; 8] = [1.0, 1.0 / 3.0, 1.0 / 5.0, 1.0 / 7.0, 1.0 / 9.0, 1.0 / 11.0, 1.0 / 13.0, 1.0 / 15.0];
    let (half_mantissa, exponent) = libm::frexp(x);
    let u = half_mantissa * 2.0 - 1.0;
    let v = u / (u + 2.0);
    f64::from(exponent - 1) + 2.0 * (v * horner(&SERIES, v * v)) / LN_2
}

pub fn pow(x: f32, y: f32) -> f32 {
    let infinite_if = |grows: bool| if grows { f32::INFINITY } else { 0.0 };
    if y == 0.0 || x == 1.0 {
        return 1.0;
    }
    if x.is_nan() || y.is_nan() {
        return CANONICAL_NAN;
    }
    if y.is_infinite() {
        return if x == -1.0 { 1.0 } else { infinite_if((x.abs() > 1.0) == (y > 0.0)) };
    }
    let magnitude = if x.is_infinite() || x == 0.0 {
        infinite_if(x.is_infinite() == (y > 0.0))
    } else if x < 0.0 && y != y.floor() {
        return CANONICAL_NAN;
    } else {
        exp2(f64::from(y) * log2(x.abs().into()))
    };
    if x.is_sign_negative() && (y % 2.0).abs() == 1.0 { -magnitude } else { magnitude }
}

pub fn atan2(y: f32, x: f32) -> f32 {
    if y.is_nan() || x.is_nan() {
        return CANONICAL_NAN;
    }
    if x == f32::INFINITY && y.is_finite() && y != 0.0 {
        return 0.0;
    }
    let (rise, run) = (f64::from(y.abs()), f64::from(x.abs()));
    let acute = if rise == 0.0 {
        0.0
    } else if rise.is_infinite() && run.is_infinite() {
        FRAC_PI_4
    } else if rise > run {
        FRAC_PI_2 - atan(run / rise)
    } else {
        atan(rise / run)
    };
    ((if x < 0.0 { PI - acute } else { acute }) as f32).copysign(y)
}

/// On 0..=1.
fn atan(t: f64) -> f64 {
    const SERIES: [f64; 9] =
        [1.0, -1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0, -1.0 / 15.0, 1.0 / 17.0];
    let z = t / (1.0 + (1.0 + t * t).sqrt());
    2.0 * (z * horner(&SERIES, z * z))
}
