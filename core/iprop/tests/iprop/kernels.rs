//! The specification's vectors (§12.9 to §12.14, §22), and the pinned functions against the host's.

use retablo_iprop::*;

use crate::support::*;

/// Each line is code, `=`, and the bits of its result, or the message of its trap.
fn check(cases: &str) {
    for (text, expected) in cases.lines().filter_map(|line| line.split_once(" = ")) {
        let found = match evaluate(text) {
            Ok(Value::I32(value)) => value.to_string(),
            Ok(Value::F32(value)) => format!("{:08X}", value.0.to_bits()),
            Ok(Value::Vec2(value)) => format!("{:08X},{:08X}", value.x.to_bits(), value.y.to_bits()),
            Ok(Value::Color(value)) => format!("#{:08x}", u32::from_be_bytes(value.0)),
            Ok(other) => panic!("{other:?}"),
            Err(fault) => fault.to_string(),
        };
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn integers_wrap_and_trap() {
    check(
        "2147483647 1 i32.add = -2147483648
        -7 2 i32.div_s = -3
        -7 2 i32.rem_s = -1
        -2147483648 -1 i32.div_s = integer overflow
        -2147483648 -1 i32.rem_s = 0
        1 0 i32.rem_u = divide by zero
        -2 2 i32.div_u = 2147483647
        1 33 i32.shl = 2
        -8 1 i32.shr_s = -4
        -8 28 i32.shr_u = 15
        -1 1 i32.lt_u = 0
        9 5 2 i32.clamp = 5
        NaN f32.to.i32 = 0
        -inf f32.to.i32 = -2147483648",
    );
}

#[test]
fn distances() {
    check(
        "3,4 0,0 3.0 dist.circle = 40000000
        5,5 0,0 2,3 dist.rect = 4066C15A
        0,0 0,0 2,3 1.0 dist.roundrect = C0000000
        5,5 0,0 3,4 1.0 dist.roundrect = 4026C15A
        3,4 0,0 2,0 dist.line = 4083F07B
        3,4 0,0 0,0 dist.line = 40A00000
        -0.5 2.0 fill = 3F580000
        3,0 0,0 1,0 2,0 dist.bezier = 3F800000
        3,4 0,0 0,0 0,0 dist.bezier = 40A00000
        -2.625,3.625 -4,4.75 -1,0.875 -5.875,-1.5 dist.bezier = 3F17C01B
        -1.625,-3.375 -5,-1.75 -5.875,3.875 3.5,3.375 dist.bezier = 406FBBB2
        4,0 0,0 1,0 2,0 3,0 dist.bezier.cubic = 3F800000
        1.5,3 0,0 0,2 3,2 3,0 dist.bezier.cubic = 3FC00000
        1.625,3.375 -1,-1.75 -2.875,3.875 3.5,3.375 4,-2 dist.bezier.cubic = 3FA79662
        0,0 0,inf 1,0 2,0 dist.bezier = 7FC00000",
    );
}

#[test]
fn noise() {
    check(
        "0.0 0.0 7 noise.grad = 00000000
        1.5 2.5 7 noise.grad = 3E800000
        -3.25 4.75 7 noise.grad = BE1E1180
        0.5 0.5 4 7 noise.fbm = 3E088889
        1.5 2.5 3 7 noise.fbm = 3E124925
        0.5 0.5 0 7 noise.fbm = 3E800000
        0.5 0.5 7 noise.cell = 3E14D03E
        -3.25 4.75 7 noise.cell = 3F19A4AB
        0.0 0.0 2070 noise.cell = 3F8F7256
        0.5 0.5 0.2 7 warp = 3E29272C
        3 4 7 cell.jitter = 407DE0B8,40820079
        1571 0 7 cell.jitter vec2.x = 44C47FFF
        0.5 0.5 4 7 noise.ridge = 3F444444
        inf 0.0 7 noise.grad = noise coordinate out of range
        NaN 0.0 7 noise = noise coordinate out of range
        0.0 3e9 7 fault = noise coordinate out of range
        2e7 0.5 8 7 noise.fbm = noise coordinate out of range
        -2147483648.0 0.0 7 noise.cell = noise coordinate out of range
        0.0 0.0 inf 7 warp = warp amount out of range
        16777217 0 7 cell.jitter = cell index is not representable as f32",
    );
}

#[test]
fn value_noise_is_eased_and_fault_noise_is_not_as_the_original_records() {
    assert_eq!(evaluate("-3.25 4.75 7 noise"), Ok(Value::F32(Float(0.7493677))));
    assert_eq!(evaluate("-3.25 4.75 7 fault"), Ok(Value::F32(Float(0.6777955))));
    assert_eq!(evaluate("-0.0001 0.0001 2070 fault"), Ok(Value::F32(Float(0.98898304))));
}

#[test]
fn curves() {
    check(
        "0.25 0.5 gain = 3E800000
        0.5 0.3 gain = 3F000000
        0.25 0.1 gain = 3D4CCCCD
        0.75 0.9 gain = 3F0CCCCD
        -1.0 0.5 gain = 00000000
        0.0 1.0 gain = 00000000
        1.0 1.0 gain = 3F800000
        1e-9 1.0 gain = 3F000000
        0.75 2.0 gain = 3F000000
        0.0 NaN gain = 7FC00000
        0.25 quintic = 3DD40000
        0.5 quintic = 3F000000
        -2.0 quintic = 00000000
        0.0 1.0 NaN smoothstep = 00000000
        NaN 0.0 1.0 10.0 20.0 remap = 41200000
        -0.0 0.0 1.0 -0.0 -1.0 remap = 80000000
        -NaN NaN NaN clamp = 7FC00000
        NaN NaN -NaN clamp = 7FC00000
        2.0 NaN NaN clamp = 40000000
        0.0 -0.0 -0.0 clamp = 80000000
        -0.0 0.0 0.0 clamp = 00000000
        0.53125 1 0 dither = 3F800000
        0.3 -1 -1 dither = 00000000",
    );
}

#[test]
fn colours() {
    check(
        "#11223344 128 color.set.a = #11223380
        #11223344 -5 color.set.a = #11223300
        #808080ff #808080ff color.mul = #404040ff
        #ff8040ff #4080ffff color.mul = #404040ff
        #80a0c0ff 0.5 color.scale = #405060ff
        #804040ff 2.5 color.scale = #ffa0a0ff
        #804040ff NaN color.scale = #000000ff
        #80404011 2147483647 color.shade = #ffffff11
        #00000040 #ffffffff 0.5 color.mix = #7f7f7f40
        #00000040 #ffffffff 0.5 color.mix.rgba = #7f7f7f9f
        #10203040 #ffffffff NaN color.mix = #10203040
        #ff0000ff 1.0 6.0 f32.div 1.0 1.0 color.hsv = #ffff00ff
        #ff0000ff 1.0 3.0 f32.div 1.0 1.0 color.hsv = #00ff00ff
        #ff8000ff 0.0 1.0 1.0 color.hsv = #ff8000ff
        #ff0000ff 1.0 12.0 f32.div 1.0 1.0 color.hsv = #ff7f00ff
        #ff0000ff 0.25 1.0 1.0 color.hsv = #7fff00ff
        #ff0000ff 5.0 12.0 f32.div 1.0 1.0 color.hsv = #00ff7fff
        #ff0000ff 7.0 12.0 f32.div 1.0 1.0 color.hsv = #007fffff
        #ff0000ff 0.75 1.0 1.0 color.hsv = #7f00ffff
        #ff0000ff 11.0 12.0 f32.div 1.0 1.0 color.hsv = #ff007fff
        #ff0000ff -1.0 12.0 f32.div 1.0 1.0 color.hsv = #ff007fff
        #ff0000ff -inf 1.0 1.0 color.hsv = color.hsv hue shift must be finite
        #ff0000ff 0.0 0.0 1.0 color.hsv = #ffffffff
        #ff0000ff 0.0 1.0 0.5 color.hsv = #7f0000ff
        #ff0000ff 0.0 1.0 NaN color.hsv = #000000ff
        #336699ff 0.75 0.5 1.5 color.hsv = #99e599ff",
    );
}

#[test]
fn vectors() {
    check(
        "-NaN,1 4 vec2.fold = 7FC00000,7FC00000
        NaN,-NaN 4 vec2.fold = 7FC00000,7FC00000
        inf,0 4 vec2.fold = 7F800000,7FC00000
        1e20,0 4 vec2.fold = 7F800000,7FC00000
        inf,inf 4 vec2.fold = 7F800000,7F800000
        1,0 4 vec2.fold = 3F800000,00000000
        0,-0 vec2.normalize = 00000000,00000000
        3,4 vec2.normalize = 3F19999A,3F4CCCCD
        3.4028235e38,3.4028235e38 vec2.normalize = 3F3504F3,3F3504F3
        1e-45,3e-45 vec2.normalize = 3EE4F92E,3F64F92E
        1,1e-45 vec2.normalize = 3F800000,00000001
        inf,1 vec2.normalize = vec2.normalize components must be finite
        inf,1 0.0 vec2.mul = 7FC00000,00000000
        NaN,0 vec2.neg = 7FC00000,80000000
        0,-2 vec2.polar = 40000000,3FC90FDB
        1,0 1.5707964 vec2.rot vec2.y = BF800000
        -3e38,0 3e38,0 0.5 vec2.mix = 00000000,00000000",
    );
}

#[test]
fn the_edges_of_powers_and_angles() {
    check(
        "NaN 0.0 f32.pow = 3F800000
        1.0 NaN f32.pow = 3F800000
        -1.0 inf f32.pow = 3F800000
        0.5 -inf f32.pow = 7F800000
        -inf 3.0 f32.pow = FF800000
        -inf -3.0 f32.pow = 80000000
        -inf 0.5 f32.pow = 7F800000
        -0.0 -1.0 f32.pow = FF800000
        -0.0 2.0 f32.pow = 00000000
        -2.0 0.5 f32.pow = 7FC00000
        -2.0 3.0 f32.pow = C1000000
        3.0 2.0 f32.pow = 41100000
        -inf f32.exp = 00000000
        1000.0 f32.exp = 7F800000
        inf f32.sin = 7FC00000
        0.0 -0.0 f32.atan2 = 00000000
        -0.0 -1.0 f32.atan2 = C0490FDB
        -1.0 inf f32.atan2 = 00000000
        -1.0 -inf f32.atan2 = C0490FDB
        inf -inf f32.atan2 = 4016CBE4
        -inf -3.0 f32.atan2 = BFC90FDB
        2.0 -0.0 f32.atan2 = 3FC90FDB",
    );
}

#[test]
fn the_pinned_functions_are_near_the_true_ones() {
    for step in -200..=200 {
        let x = step as f32 * 0.173;
        let wide = f64::from(x);
        let cases = [
            (format!("{x:?} f32.sin"), wide.sin()),
            (format!("{x:?} f32.cos"), wide.cos()),
            (format!("{x:?} f32.exp"), wide.exp()),
            (format!("{:?} 1.75 f32.pow", x.abs()), wide.abs().powf(1.75)),
            (format!("{x:?} -7.0 f32.atan2"), wide.atan2(-7.0)),
            (format!("3.0 {x:?} f32.atan2"), 3f64.atan2(wide)),
        ];
        for (text, expected) in cases {
            let Ok(Value::F32(found)) = evaluate(&text) else { panic!("{text}") };
            assert!((f64::from(found.0) - expected).abs() <= 1e-7 * expected.abs() + 1e-10, "{text}: {found:?}");
        }
    }
}

#[test]
fn only_pure_instructions_with_fitting_operands_fold() {
    assert_eq!(fold(Instr::RngUnit, &[]), None);
    assert_eq!(fold(Instr::RngInt, &[Value::I32(1), Value::I32(2)]), None);
    assert_eq!(fold(Instr::F32Neg, &[Value::I32(1)]), None);
}
