//! The binary64 functions behind the gaussian and beta distributions, and blur (§19.5).

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, LOG2_E};

use super::math::horner;
use crate::Fault;

const LN_2_HIGH: f64 = 0.6931471803691238;
const LN_2_LOW: f64 = 1.9082149292705877e-10;
const TINY: f64 = 1e-300;

// Wichura's algorithm AS241: each pair is a numerator and a denominator, lowest coefficient first.
#[rustfmt::skip]
const CENTRE: [[f64; 8]; 2] = [
    [
        3.3871328727963665, 133.14166789178438, 1971.5909503065513, 13731.69376550946,
        45921.95393154987, 67265.7709270087, 33430.57558358813, 2509.0809287301227,
    ],
    [
        1.0, 42.31333070160091, 687.1870074920579, 5394.196021424751,
        21213.794301586597, 39307.89580009271, 28729.085735721943, 5226.495278852854,
    ],
];
#[rustfmt::skip]
const NEAR_TAIL: [[f64; 8]; 2] = [
    [
        1.4234371107496835, 4.630337846156546, 5.769497221460691, 3.6478483247632045,
        1.2704582524523684, 0.2417807251774506, 0.022723844989269184, 0.0007745450142783414,
    ],
    [
        1.0, 2.053191626637759, 1.6763848301838038, 0.6897673349851,
        0.14810397642748008, 0.015198666563616457, 0.0005475938084995345, 1.0507500716444169e-9,
    ],
];
#[rustfmt::skip]
const FAR_TAIL: [[f64; 8]; 2] = [
    [
        6.657904643501103, 5.463784911164114, 1.7848265399172913, 0.29656057182850487,
        0.026532189526576124, 0.0012426609473880784, 2.7115555687434876e-5, 2.0103343992922881e-7,
    ],
    [
        1.0, 0.599832206555888, 0.1369298809227358, 0.014875361290850615,
        0.0007868691311456133, 1.8463183175100548e-5, 1.421511758316446e-7, 2.0442631033899397e-15,
    ],
];

#[rustfmt::skip]
const LANCZOS: [f64; 9] = [
    0.9999999999998099, 676.5203681218851, -1259.1392167224028, 771.3234287776531,
    -176.6150291621406, 12.507343278686905, -0.13857109526572012, 9.984369578019572e-6, 1.5056327351493116e-7,
];

pub const fn two_to_the(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

pub fn exp(x: f64) -> f64 {
    if x > 709.782712893384 {
        return f64::INFINITY;
    }
    if x < -745.2 {
        return 0.0;
    }
    let k = (x * LOG2_E + 0.5).floor();
    let r = (x - k * LN_2_HIGH) - k * LN_2_LOW;
    libm::ldexp((1..=13).rev().fold(1.0, |e, n| 1.0 + r * e / f64::from(n)), k as i32)
}

fn log(x: f64) -> f64 {
    let (m, e) = libm::frexp(x);
    let (m, e) = if m < FRAC_1_SQRT_2 { (m * 2.0, f64::from(e - 1)) } else { (m, f64::from(e)) };
    let s = (m - 1.0) / (m + 1.0);
    let q = (0..=11).rev().fold(1.0 / 25.0, |q, k| q * (s * s) + 1.0 / f64::from(2 * k + 1));
    e * LN_2_HIGH + (2.0 * s * q + e * LN_2_LOW)
}

/// `exp(-z²/2)`, without losing the low bits of the square.
fn gauss_exp(z: f64) -> f64 {
    let a = z.abs();
    let h = (a * 16.0).trunc() / 16.0;
    exp(-(h * h) * 0.5) * exp(-((a - h) * (a + h)) * 0.5)
}

pub fn normal_quantile(p: f64) -> f64 {
    let q = p - 0.5;
    if q.abs() <= 0.425 {
        let r = 0.180625 - q * q;
        return horner(&CENTRE[0], r) * q / horner(&CENTRE[1], r);
    }
    let r = (-log(if q <= 0.0 { p } else { 1.0 - p })).sqrt();
    let ([numerator, denominator], r) = if r <= 5.0 { (&NEAR_TAIL, r - 1.6) } else { (&FAR_TAIL, r - 5.0) };
    let value = horner(numerator, r) / horner(denominator, r);
    if q < 0.0 { -value } else { value }
}

fn log_gamma(x: f64) -> f64 {
    if x < 0.5 {
        return log_gamma(x + 1.0) - log(x);
    }
    let x = x - 1.0;
    let sum = (1..=8).fold(LANCZOS[0], |sum, i| sum + LANCZOS[i] / (x + i as f64));
    let t = x + 7.5;
    (0.9189385332046728 + (x + 0.5) * log(t)) - t + log(sum)
}

fn log_beta(a: f64, b: f64) -> f64 {
    log_gamma(a) + log_gamma(b) - log_gamma(a + b)
}

/// Runs the iterative functions, and counts their iterations, which cost fuel.
#[derive(Default)]
pub struct Solver {
    pub iterations: u64,
}

impl Solver {
    pub fn normal_cdf(&mut self, z: f64) -> Result<f64, Fault> {
        let x = z.abs() * FRAC_1_SQRT_2;
        if x < 1.5 {
            let erf = FRAC_2_SQRT_PI * gauss_exp(z) * self.erf_series(x)?;
            return Ok(if z < 0.0 { 0.5 * (1.0 - erf) } else { 0.5 * (1.0 + erf) });
        }
        let erfc = gauss_exp(z) * 0.5641895835477563 / self.erfc_fraction(x)?;
        Ok(if z < 0.0 { 0.5 * erfc } else { 1.0 - 0.5 * erfc })
    }

    fn erf_series(&mut self, x: f64) -> Result<f64, Fault> {
        let (mut term, mut total) = (x, x);
        for n in 1..=100 {
            self.iterations += 1;
            term = term * (2.0 * (x * x)) / f64::from(2 * n + 1);
            total += term;
            if term <= total * two_to_the(-53) {
                return Ok(total);
            }
        }
        Err(Fault::NoConvergence)
    }

    fn erfc_fraction(&mut self, x: f64) -> Result<f64, Fault> {
        let nonzero = |value: f64| if value == 0.0 { TINY } else { value };
        let (mut f, mut c, mut d) = (x, x, 0.0);
        for n in 1..=256 {
            self.iterations += 1;
            let a = f64::from(n) * 0.5;
            d = 1.0 / nonzero(x + a * d);
            c = nonzero(x + a / c);
            f *= c * d;
            if (c * d - 1.0).abs() <= two_to_the(-52) {
                return Ok(f);
            }
        }
        Err(Fault::NoConvergence)
    }

    /// The incomplete beta function's continued fraction, by the modified Lentz method.
    fn beta_fraction(&mut self, a: f64, b: f64, x: f64) -> Result<f64, Fault> {
        let nonzero = |value: f64| if value.abs() < TINY { TINY } else { value };
        let (mut c, mut d) = (1.0, 1.0 / nonzero(1.0 - (a + b) * x / (a + 1.0)));
        let mut h = d;
        for m in (1..=300).map(f64::from) {
            self.iterations += 1;
            let even = m * (b - m) * x / (((a - 1.0) + 2.0 * m) * (a + 2.0 * m));
            let odd = -(a + m) * ((a + b) + m) * x / ((a + 2.0 * m) * ((a + 1.0) + 2.0 * m));
            for term in [even, odd] {
                d = 1.0 / nonzero(1.0 + term * d);
                c = nonzero(1.0 + term / c);
                h *= d * c;
            }
            if (d * c - 1.0).abs() <= two_to_the(-52) {
                return Ok(h);
            }
        }
        Err(Fault::NoConvergence)
    }

    pub fn incomplete_beta(&mut self, a: f64, b: f64, t: f64) -> Result<f64, Fault> {
        if t <= 0.0 {
            return Ok(0.0);
        }
        if t >= 1.0 {
            return Ok(1.0);
        }
        let front = exp(a * log(t) + b * log(1.0 - t) - log_beta(a, b));
        if t < (a + 1.0) / (a + b + 2.0) {
            return Ok(front * self.beta_fraction(a, b, t)? / a);
        }
        Ok(1.0 - front * self.beta_fraction(b, a, 1.0 - t)? / b)
    }

    fn log_incomplete_beta(&mut self, a: f64, b: f64, t: f64, log_beta: f64) -> Result<f64, Fault> {
        let front = a * log(t) + b * log(1.0 - t) - log_beta;
        if t < (a + 1.0) / (a + b + 2.0) {
            return Ok(front + log(self.beta_fraction(a, b, t)? / a));
        }
        Ok(log(1.0 - exp(front) * self.beta_fraction(b, a, 1.0 - t)? / b))
    }

    /// Newton's method on the logarithms, falling back on bisection of `low..high`.
    pub fn beta_quantile(&mut self, a: f64, b: f64, p: f64, mut low: f64, mut high: f64) -> Result<f64, Fault> {
        let (log_beta, log_p) = (log_beta(a, b), log(p));
        let mut t = 0.5 * (low + high);
        for _ in 0..64 {
            self.iterations += 1;
            let error = self.log_incomplete_beta(a, b, t, log_beta)? - log_p;
            if error.abs() <= two_to_the(-30) {
                return Ok(t);
            }
            *(if error < 0.0 { &mut low } else { &mut high }) = t;
            let ratio = exp((error + log_p) - (a * log(t) + (b - 1.0) * log(1.0 - t) - log_beta));
            let newton = t * exp(-error * ratio);
            let next = if low < newton && newton < high { newton } else { bisect(low, high) };
            if next <= low {
                return Ok(low);
            }
            if next >= high {
                return Ok(high);
            }
            if (next - t).abs() <= two_to_the(-50) * next || high - low <= two_to_the(-50) * high {
                return Ok(next);
            }
            t = next;
        }
        Err(Fault::NoConvergence)
    }
}

fn bisect(low: f64, high: f64) -> f64 {
    if low == 0.0 {
        high * two_to_the(-64)
    } else if high > 2.0 * low {
        low.sqrt() * high.sqrt()
    } else {
        0.5 * (low + high)
    }
}
