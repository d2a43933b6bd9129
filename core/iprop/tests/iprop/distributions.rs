//! Random draws and steppers (§18, §19, §27, §28, §34).

use retablo_iprop::*;

use crate::support::*;

/// The values of a stepper over floats.
fn steps(range: &str, shape: &str, count: usize) -> Vec<f32> {
    let reads: String = (0..count).map(|i| format!("local.get:5 {i} list.get:f32 0.0 out.list.point:0 ")).collect();
    let rendering =
        draw(1, 1, &format!("{range} {shape} stepper.with:f32 {count} stepper.pick.list:f32 local.set:5 {reads}"));
    assert_eq!(rendering.stream, 0);
    points(&rendering).into_iter().map(|[x, _]| x).collect()
}

/// The quantiles must cut the area under `density` between the bounds into equal shares.
#[track_caller]
fn check_quantiles(lower: f64, upper: f64, shape: &str, density: impl Fn(f64) -> f64) {
    let area = |to: f64| {
        let width = (to - lower) / 20_000.0;
        (0..20_000).map(|i| density(lower + (f64::from(i) + 0.5) * width) * width).sum::<f64>()
    };
    for (index, value) in (0..).zip(steps(&format!("{lower:?} {upper:?}"), shape, 21)) {
        let share = area(value.into()) / area(upper);
        assert!((share - f64::from(index) / 20.0).abs() < 2e-5, "{shape}: step {index} is {value}, at {share}");
    }
}

#[test]
fn gaussian_quantiles_hold_in_the_middle_and_in_both_tails() {
    for (lower, upper) in [(-7.0, 9.0), (0.0, 2.0), (7.0, 9.0), (-30.0, -25.0), (40.0, 41.0)] {
        check_quantiles(lower, upper, "1.0 2.0 distribution.gaussian", |x| (-(x - 1.0) * (x - 1.0) / 8.0).exp());
    }
}

#[test]
fn triangular_quantiles_hold() {
    let tent = |x: f64| (x - 1.0).min((5.0 - x) / 3.0).max(0.0);
    check_quantiles(0.0, 6.0, "1.0 2.0 5.0 distribution.triangular", tent);
    check_quantiles(3.5, 4.5, "1.0 2.0 5.0 distribution.triangular", tent);
    check_quantiles(0.0, 1.0, "0.0 0.0 1.0 distribution.triangular", |x| 1.0 - x);
}

#[test]
fn beta_quantiles_hold() {
    check_quantiles(0.0, 1.0, "2.0 5.0 0.0 1.0 distribution.beta", |x| x * (1.0 - x).powi(4));
    check_quantiles(2.25, 3.5, "0.25 0.5 2.0 4.0 distribution.beta", |x| (x - 2.0).powf(-0.75) * (4.0 - x).powf(-0.5));
    check_quantiles(0.25, 0.75, "40.0 30.0 0.0 1.0 distribution.beta", |x| x.powi(39) * (1.0 - x).powi(29));
}

#[test]
fn density_quantiles_hold_and_skip_gaps() {
    let shape = table(Family::Density, &[(0.0, 0.0), (1.0, 2.0), (2.0, 2.0), (4.0, 0.0)]);
    check_quantiles(0.5, 3.0, &shape, |x| (2.0 * x).min(2.0).min(4.0 - x));
    let gapped = table(Family::Density, &[(0.0, 0.0), (1.0, 0.0), (2.0, 1.0), (3.0, 0.0), (5.0, 0.0), (7.0, 1.0)]);
    assert_eq!(steps("-9.0 9.0", &gapped, 3), [1.0, 5.0, 7.0]);
}

#[test]
fn a_weighted_tie_goes_to_the_next_atom_that_has_weight() {
    let shape = table(Family::Weighted, &[(0.0, 0.0), (1.0, 1.0), (2.0, 0.0), (3.0, 1.0), (4.0, 0.0), (9.0, 5.0)]);
    assert_eq!(steps("0.0 5.0", &shape, 5), [1.0, 1.0, 3.0, 3.0, 3.0]);
    assert_eq!(steps("0.0 5.0", &shape, 1), [1.0]);
}

#[test]
fn uniform_steps_round_halves_away_and_keep_their_ends() {
    let reads: String = (0..10).map(|i| format!("dup {i} list.get:i32 i32.to.f32 0.0 out.list.point:0 ")).collect();
    let rendering = draw(1, 1, &format!("0 5 stepper.range:i32 10 stepper.pick.list:i32 {reads} drop"));
    assert_eq!(points(&rendering).iter().map(|[x, _]| *x as i32).collect::<Vec<_>>(), [0, 1, 1, 2, 2, 3, 3, 4, 4, 5]);
    let color = |i| {
        format!("{i} 0 #000000ff #ff8001ff stepper.range:color 3 stepper.pick.list:color {i} list.get:color pixel ")
    };
    assert_eq!(pixels(&draw(3, 1, &[0, 1, 2].map(color).concat())), [0x000000ff, 0x7f4000ff, 0xff8001ff]);
}

#[test]
fn a_batch_is_the_same_as_single_picks_and_as_plain_draws() {
    let range = "0.0 9.0 4.0 2.0 distribution.gaussian";
    let out = "0.0 out.list.point:0";
    let batch =
        format!("{range} sampler.with:f32 2 sampler.pick.list:f32 dup 0 list.get:f32 {out} 1 list.get:f32 {out}");
    let single = format!("{range} sampler.with:f32 sampler.pick:f32 {out} ").repeat(2);
    let plain = format!("{range} rng.float.with {out} ").repeat(2);
    let [batch, single, plain] = [batch, single, plain].map(|text| draw(1, 1, &text)).map(|r| (points(&r), r.stream));
    assert!(batch == single && single == plain && plain.0[0] != plain.0[1]);
}

/// The bits and the iterations come from a second transcription of §19.4 and §19.5, not from the original.
#[test]
fn shaped_draws_have_the_bits_and_the_fuel_of_their_formulas() {
    let cases = [
        ("0.0 1.0 0.5 0.18 distribution.gaussian", 0x3F0E_46C1, 114),
        ("20.0 30.0 0.0 2.0 distribution.gaussian", 0x41A0_0C42, 33),
        ("-9.0 -2.0 0.0 1.0 distribution.gaussian", 0xC03F_8C8F, 59),
        ("0.0 1.0 0.0 0.25 1.0 distribution.triangular", 0x3EAD_B659, 0),
        ("3.5 9.0 1.0 2.0 5.0 distribution.triangular", 0x4083_B627, 0),
        ("0.0 1.0 2.0 5.0 0.0 1.0 distribution.beta", 0x3EF3_A326, 12),
        ("2.25 3.5 0.25 0.5 2.0 4.0 distribution.beta", 0x401D_C145, 53),
        ("0.0 1.0 400.0 30.0 0.0 1.0 distribution.beta", 0x3F6C_0D6C, 149),
    ];
    for (seed, (operands, bits, iterations)) in (1..).zip(cases) {
        let text = format!("{seed} stream.push {operands} rng.float.with 0.0 out.list.point:0");
        let rendering = draw(1, 1, &text);
        let found = (points(&rendering)[0][0].to_bits(), rendering.fuel_used - code(&text).len() as u64);
        assert_eq!(found, (bits, iterations), "{operands}");
    }
}

#[test]
fn an_equal_range_draws_and_a_constant_does_not() {
    assert_eq!(draw(1, 1, "4 4 sampler.range:i32 sampler.pick:i32 drop").stream, 0x9e37_79b9);
    assert_eq!(draw(1, 1, "4 sampler.value:i32 sampler.pick:i32 drop").stream, 0);
}

#[test]
fn each_redraw_of_an_integer_costs_one_unit() {
    let rendering = draw(1, 1, &"-1 2147483647 rng.int drop ".repeat(50));
    let draws = (1..).find(|&n| 0x9e37_79b9_u32.wrapping_mul(n) == rendering.stream).unwrap();
    assert!(draws > 70);
    assert_eq!(rendering.fuel_used, u64::from(150 + draws));
}

#[test]
fn impossible_draws_trap() {
    assert_eq!(fault("3 1 rng.int drop"), Fault::ReversedRange);
    assert_eq!(fault("0.0 inf rng.float drop"), Fault::NonfiniteRange);
    assert_eq!(fault("0,0 NaN,0 sampler.range:vec2 drop"), Fault::NonfiniteRange);
    assert_eq!(fault("0.0 0.0 distribution.gaussian drop"), Fault::Gaussian);
    assert_eq!(fault("0.0 2.0 1.0 distribution.triangular drop"), Fault::Triangular);
    assert_eq!(fault("0.0 1.0 0.0 1.0 distribution.beta drop"), Fault::Beta);
    assert_eq!(fault("14 26 0.5 0.18 distribution.gaussian rng.int.with drop"), Fault::NoProbability);
    assert_eq!(fault("2 2 0.0 0.5 1.0 distribution.triangular rng.int.with drop"), Fault::OutsideDistribution);
    assert_eq!(fault("0.0 1.0 1e9 1e9 0.0 1.0 distribution.beta rng.float.with drop"), Fault::NoConvergence);
    let built = |family, points| fault(&format!("{} drop", table(family, points)));
    assert_eq!(built(Family::Density, &[(0.0, 1.0)]), Fault::PointCount(Family::Density));
    assert_eq!(built(Family::Weighted, &[(1.0, 1.0), (1.0, 1.0)]), Fault::PointKey(Family::Weighted));
    assert_eq!(built(Family::Weighted, &[(1.0, -1.0)]), Fault::PointValue(Family::Weighted));
    assert_eq!(built(Family::Density, &[(0.0, 0.0), (1.0, 0.0)]), Fault::PointMass(Family::Density));
}
