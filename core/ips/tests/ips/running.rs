//! What compiled programs compute, in which order they draw, and how a run is asked for.

use retablo_base::{RunError, RunOptions, Size};
use serde_json::{Value, json};

use crate::{project, run, run_in};

/// The outputs of `draw { body }`, where `said` collects points.
fn said(declarations: &str, body: &str, seed: u32) -> Value {
    let text = format!(
        "import leaf from \"leaf.ips\" asset A {{ size 8x8 output list point said {declarations} draw {{ {body} }} }}"
    );
    run(&text, &RunOptions { seed: Some(seed), ..RunOptions::default() }).unwrap().0.outputs["said"].clone()
}

/// An expression must give `expected` both when it is folded and when the machine computes it.
fn check(declarations: &str, expression: &str, expected: f64) {
    for unknown in ["0", "(seed & 0)"] {
        let body = format!("said = {{{}, 0}}", expression.replace('Z', unknown));
        assert_eq!(said(declarations, &body, 0)[0][0].as_f64(), Some(expected), "{body}");
    }
}

#[test]
fn operators_follow_the_grammar_and_wrap() {
    let cases = [
        ("Z + 2 + 3 * 4", 14.0),
        ("Z + 3 < 1 << 2", 1.0),
        ("Z + 3 > 2 > 1", 0.0),
        ("Z + 2 & 2 == 2", 0.0),
        ("(Z - 7) / 2", -3.0),
        ("(Z - 7) % 4", -3.0),
        ("(Z + 7) / 2.0", 3.5),
        ("Z - 1 >> 28", 15.0),
        ("Z + 1 << 33", 2.0),
        ("Z + 010 + 0x10", 24.0),
        ("Z + 4294967296 + 0xffffffff", -1.0),
        ("Z + 5 && 7", 1.0),
        ("Z || 9", 1.0),
        ("Z && 1 / Z", 0.0),
        ("!(Z + 3) + ~Z", -1.0),
        ("((Z + 2) * {3, 4}).y", 8.0),
        ("(-{Z + 6, 4} / {2, 4}).x", -3.0),
        ("min(Z + 16777217, 16777218) - 16777216", 1.0),
        ("surface.source_over + Z", 1.0),
    ];
    cases.into_iter().for_each(|(expression, expected)| check("", expression, expected));
}

#[test]
fn round_takes_halves_away_from_zero_and_nothing_less() {
    let cases = [
        ("0.5", 1.0),
        ("-0.5", -1.0),
        ("2.5", 3.0),
        ("0.49999997", 0.0),
        ("-1.4999999", -1.0),
        ("8388609.0", 8388609.0),
        ("0.0 / 0.0", 0.0),
    ];
    cases.into_iter().for_each(|(x, expected)| check("", &format!("round(Z + {x})"), expected));
    check("", "round(Z - 1.0 / 0.0) == -2147483648", 1.0);
}

#[test]
fn rgba_keeps_every_channel_and_clamps() {
    let body = "for v in -3..260 { c = rgba(v, 255 - v, v + 1, v) w = clamp(v, 0, 255)
        if (c.r != w || c.g != 255 - w || c.b != clamp(v + 1, 0, 255) || c.a != w) { said = {v, 0} } }";
    assert_eq!(said("", body, 0), json!([]));
    check("", "rgb(Z + 2147483647, -2147483648, 3).r + rgb(1, Z - 2147483647, 3).g + rgb(1, 2, Z).a", 510.0);
}

#[test]
fn a_palette_forgives_an_index_and_ramps_between_its_stops() {
    let palettes = "palette steps = [0, 10, 30.0, 70, 150] palette one = [#123] palette wide = [1 to 1, 2.5]";
    let cases = [
        ("steps[Z + 2]", 30.0),
        ("steps[Z - 1]", 150.0),
        ("steps[Z + 5]", 150.0),
        ("ramp(steps, Z + 0.375)", 20.0),
        ("ramp(steps, Z + 9)", 150.0),
        ("ramp(steps, Z / 0.0)", 0.0),
        ("ramp(one, Z + 0.5).g", 34.0),
        ("wide[Z].pick() / 2", 0.5),
    ];
    cases.into_iter().for_each(|(expression, expected)| check(palettes, expression, expected));
    let long: Vec<String> = (0..300).map(|nth| nth.to_string()).collect();
    check(&format!("palette long = [{}]", long.join(", ")), "long[Z + 290]", 290.0);
}

#[test]
fn loops_count_jump_and_close_their_layers() {
    let body = "n = 6 for i in 0..n { n = 0 if (i == 1) { continue } if (i == 2) { i = 3 }
        layer l { if (i == 4) { continue } while (1) { if (i == 5) { break } said = {i, 0} break } } } said = {i, 1}
        j = 0 while (1) { j = j + 1 clip(mask.from(l)) { if (j < 3) { continue } break } } said = {j, 2}
        if (j == 9) { skipped = 4.5 } said = {skipped, 3}";
    assert_eq!(said("", body, 0), json!([[0, 0], [3, 0], [6, 1], [3, 2], [0, 3]]));
}

/// `at(n)` notes that it ran, and gives `n`.
fn order(statement: &str) -> Vec<i64> {
    let helpers = "at(n: i32) -> i32 { said = {n, 0} return n } two(a: i32, b: i32) {} palette one = [0.5]";
    said(helpers, statement, 0).as_array().unwrap().iter().map(|point| point[0].as_i64().unwrap()).collect()
}

#[test]
fn operands_run_once_and_in_the_order_of_the_standard() {
    for statement in [
        "rect(color = rgb(at(3), 0, 0), h = at(2), x = at(1), w = 1, y = 1)",
        "poly(rgb(at(3), 0, 0), at(1), 0, 1, 1, 2, at(2))",
        "two(b = at(2), at(1)) at(3)",
        "leaf.draw(at(2), at = {at(3), 0}, tint = rgb(at(1), 0, 0))",
        "x = choose(value1 = at(3), seed = at(1), value0 = at(2))",
        "x = roll(b = at(3), a = at(2), seed = at(1))",
        "x = at(1) * {at(2), at(3)}",
        "x = at(1) to at(2) with gaussian(at(3), 1)",
        "x = sampler(at(1) to at(2)).pick(at(3))",
        "x = weighted { at(1): at(2), at(3): 1 }",
        "x = at(1) || at(9) y = !at(2) && at(9) z = ramp(one, at(3))",
        "for i in at(1)..at(2) { x = [0, 0, 0, 0][round(at(3))] }",
    ] {
        assert_eq!(order(statement), [1, 2, 3], "{statement}");
    }
}

#[test]
fn each_random_builtin_draws_as_its_definition_does() {
    for (builtin, definition) in [
        ("pick(10, 11, 12)", "10 + index(3)"),
        ("pick(7)", "index(7)"),
        ("chance(0.5)", "unit() < 0.5"),
        ("({0, 0} to {1, 0}).x", "0.0 to 1.0"),
        (
            "roll(seed ^ 5, 2, 9)",
            "0 stream_push(seed ^ 5) z = range(2, 9) stream_pop() said = {z, 0} said = {seed & 65535, 0} return;",
        ),
        (
            "choose(seed ^ 5, 0, 1, 2)",
            "0 stream_push(seed ^ 5) z = index(3) stream_pop() said = {z, 0} said = {seed & 65535, 0} return;",
        ),
    ] {
        for seed in 0..8 {
            let outcome =
                |draw: &str| said("", &format!("x = {draw} said = {{x, 0}} said = {{seed & 65535, 0}}"), seed);
            assert_eq!(outcome(builtin), outcome(definition), "{builtin}");
        }
    }
}

const INPUTS: &str =
    "asset A { size 2x1 input i32 shift = -1 input u32 count = 2 input f32 scale = 16777217 input color tint = #123
    output rect all output circle unset draw { all = {shift, count, scale, tint.a} rect(0, 0, 2, 1, tint) } }";

fn with_inputs(inputs: &[(&str, &str)]) -> Result<Value, RunError> {
    let inputs = inputs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    Ok(run(INPUTS, &RunOptions { inputs, ..RunOptions::default() })?.0.outputs.into())
}

#[test]
fn inputs_of_every_type_are_read() {
    assert_eq!(with_inputs(&[]), Ok(json!({ "all": [-1, 2, 16777216, 255], "unset": null })));
    let given = [("shift", "-7"), ("count", "0x10"), ("scale", "0.6"), ("tint", "#11223380")];
    assert_eq!(with_inputs(&given).unwrap()["all"], json!([-7, 16, 0.6, 128]));
    assert_eq!(with_inputs(&[("shift", "4294967294"), ("tint", "abc4")]).unwrap()["all"], json!([-2, 2, 16777216, 68]));
}

#[test]
fn a_wrong_input_is_named() {
    let usage = |sentence: &str| Err(RunError::Usage(sentence.to_owned()));
    assert_eq!(with_inputs(&[("tnit", "#fff")]), usage("there is no input `tnit`; did you mean `tint`?"));
    assert_eq!(
        with_inputs(&[("count", "-1")]),
        usage("input `count` takes a whole number from 0 to 4294967295, not `-1`")
    );
    assert_eq!(with_inputs(&[("scale", "nan")]), usage("input `scale` takes a finite number, such as 0.5, not `nan`"));
}

#[test]
fn a_size_scales_the_drawing() {
    let (still, rgba) =
        run(INPUTS, &RunOptions { size: Some(Size { width: 4, height: 3 }), ..RunOptions::default() }).unwrap();
    assert_eq!((still.size.width, rgba), (4, [0x11, 0x22, 0x33, 255].repeat(12)));
}

#[test]
fn parts_nest_and_report_their_outputs_by_path() {
    let mut project = project();
    project.write("parts/twig.ips", "import end from \"../leaf.ips\" asset Twig { size 8x8 output rect box draw { end.draw(0, at = {1, 2}) box = {0, 0, 2, 1} } }");
    let text = "import twig from \"parts/twig.ips\" asset A { size 16x16 output rect box draw { twig.draw(0, at = {4, 4}, rot = 180) box = twig.outputs.box } }";
    let outputs: Value = run_in(project, text, &RunOptions::default()).unwrap().0.outputs.into();
    assert_eq!(outputs, json!({ "box": [10, 11, 2, 1], "twig.box": [10, 11, 2, 1], "twig.end.tip": [8, 9] }));
}

#[test]
fn a_trap_in_a_part_is_on_its_call_and_points_inside() {
    let (mut project, part) = (project(), "asset Bad { size 1x1 draw { x = 1 / (seed - 9) } }");
    project.write("bad.ips", part);
    let text = "import bad from \"bad.ips\" asset A { size 1x1 draw { bad.draw(seed, at = {0, 0}) } }";
    let Err(RunError::Trap(trap)) = run_in(project, text, &RunOptions { seed: Some(9), ..RunOptions::default() })
    else {
        panic!("no trap")
    };
    assert_eq!(
        (&text[trap.range], trap.message.as_str()),
        ("bad.draw(seed, at = {0, 0})", "divide by zero (with seed 9, inside bad.ips)")
    );
    assert!(!trap.is_error() && trap.related[0].path.as_ref().unwrap().ends_with("bad.ips"));
    assert_eq!(&part[trap.related[0].range], "1 / (seed - 9)");
}

#[test]
fn a_limit_that_only_linking_shows_is_an_error_of_the_run() {
    let parameters: Vec<String> = (0..600).map(|nth| format!("p{nth}: i32")).collect();
    let text =
        format!("asset A {{ size 1x1 wide({}) {{}} draw {{ wide({}) }} }}", parameters.join(", "), "0, ".repeat(600));
    let Err(RunError::Trap(refusal)) = run(&text, &RunOptions::default()) else { panic!("it ran") };
    assert!(refusal.is_error() && refusal.code == "IPS-LIMIT-001", "{refusal:?}");
}
