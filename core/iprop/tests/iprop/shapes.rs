//! The drawing instructions (§11), at their own size and scaled.

use proptest::prelude::*;
use retablo_iprop::*;

use crate::support::*;

/// `visits` is the fuel beyond one unit for each instruction.
#[track_caller]
fn check(width: u32, height: u32, text: &str, expected: &str, visits: u64) {
    let rendering = draw(width, height, text);
    assert_eq!((picture(&rendering).as_str(), rendering.fuel_used - code(text).len() as u64), (expected, visits));
}

#[test]
fn a_rect_covers_pixel_centres_and_pays_for_its_whole_bounds() {
    check(4, 3, "1.0 1.0 2.0 1.0 #ffffffff rect", ".... .##. ....", 6);
    check(4, 1, "0.5 0.0 2.0 1.0 #ffffffff rect", "##..", 8);
    check(4, 1, "3.0 1.0 -2.0 -9.0 #ffffffff rect", ".##.", 30);
}

#[test]
fn a_line_rounds_halves_away_from_zero_and_thickens_downward() {
    check(5, 3, "0.0 0.0 4.0 1.0 2 #ffffffff line", "##... ##### ..###", 10);
    check(3, 1, "-0.5 0.0 1.5 0.0 1 #ffffffff line", ".##", 3);
    check(2, 1, "0.0 0.0 1.0 0.0 0 #ffffffff line", "..", 0);
}

#[test]
fn a_line_of_no_length_paints_its_pixel_twice() {
    let rendering = draw(1, 1, "0 0 #000000ff pixel 0.0 0.0 0.0 0.0 1 #ff000080 line");
    assert_eq!(pixels(&rendering), [0xbf0000ff]);
}

#[test]
fn an_oval_and_a_curve_test_whole_coordinates() {
    check(5, 3, "2.0 1.0 2.0 1.0 #ffffffff oval", "..#.. ##### ..#..", 15);
    check(3, 3, "1.0 1.0 0.0 1.0 #ffffffff oval", "... ... ...", 3);
    check(5, 3, "1,1 2,1 3,1 2.0 #ffffffff curve", ".###. ##### .###.", 15);
    check(5, 3, "0,0 0,0 4,2 4,2 0.8 #ffffffff curve.cubic", "#.... ..#.. ....#", 35);
    check(1, 1, "NaN,1 2,1 3,1 0.0 #ffffffff curve", ".", 0);
}

#[test]
fn impossible_geometry_traps() {
    assert_eq!(fault("NaN 0.0 1.0 1.0 #ffffffff rect"), Fault::Coordinate);
    assert_eq!(fault("0.0 0.0 3e9 1.0 #ffffffff oval"), Fault::Coordinate);
    assert_eq!(fault("0.0 0.0 inf 1.0 1 #ffffffff line"), Fault::Coordinate);
    assert_eq!(fault("0,0 1,1 2,inf 1.0 #ffffffff curve"), Fault::Coordinate);
    assert_eq!(fault("0,0 1,1 2,2 NaN #ffffffff curve"), Fault::CurveThickness);
    assert!(matches!(fault("-2e9 -2e9 4e9 4e9 #ffffffff rect"), Fault::Fuel { .. }));
}

#[test]
fn translucent_paint_keeps_the_alpha_under_it() {
    assert_eq!(pixels(&draw(2, 1, "1 0 #204060ff pixel 0.0 0.0 2.0 1.0 #ff000080 rect")), [0x80000000, 0x8f1f2fff]);
}

#[test]
fn scaling_moves_a_pixel_and_a_line_without_fattening_them() {
    let scaled = |text| picture(&draw_scaled(module(2, 2, text), 5, 4));
    assert_eq!(scaled("1 1 #ffffffff pixel"), "..... ..... ...#. .....");
    assert_eq!(scaled("0.0 1.0 1.0 1.0 1 #ffffffff line"), "..... ..... ####. .....");
    assert_eq!(scaled("1.0 0.0 1.0 1.0 #ffffffff rect"), "..### ..### ..... .....");
}

#[test]
fn scaling_stretches_an_oval_and_a_polygon_but_not_a_curves_thickness() {
    let scaled = |text| picture(&draw_scaled(module(3, 3, text), 6, 3));
    assert_eq!(scaled("1.0 1.0 1.0 1.0 #ffffffff oval"), "..#... #####. ..#...");
    assert_eq!(scaled("0.0 0.0 3.0 0.0 0.0 3.0 #ffffffff poly:3"), "#####. ###... #.....");
    assert_eq!(scaled("1,0 1,1 1,2 2.0 #ffffffff curve"), ".###.. .###.. .###..");
}

#[test]
fn weather_shades_blocks_of_two_by_two_and_spares_bright_reds() {
    let worn =
        |color: &str, amount: i32| pixels(&draw(16, 16, &format!("0.0 0.0 16.0 16.0 {color} rect 7 {amount} weather")));
    let grey = worn("#808080ff", 9);
    for (index, &pixel) in grey.iter().enumerate() {
        let [r, g, b, a] = pixel.to_be_bytes();
        assert!(r == g && g == b && a == 255 && r.abs_diff(128) <= 9);
        assert_eq!(pixel, grey[index & !0b1_0001]);
    }
    assert!((32..96).contains(&grey.iter().filter(|&&pixel| pixel != 0x808080ff).count()));
    assert_eq!(worn("#f08020ff", 9), [0xf08020ff; 256]);
    assert_eq!(worn("#808080ff", -1), [0x808080ff; 256]);
}

/// The test of §11.2, as it is written.
fn is_inside(vertices: &[(f32, f32)], x: f32, y: f32) -> bool {
    let previous = vertices.iter().cycle().skip(vertices.len() - 1);
    let crosses = |&(a, d): &(&(f32, f32), &(f32, f32))| {
        (a.1 > y) != (d.1 > y) && x < (d.0 - a.0) * (y - a.1) / (d.1 - a.1) + a.0
    };
    vertices.iter().zip(previous).filter(crosses).count() % 2 == 1
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_polygon_covers_what_the_per_pixel_test_does(tenths in prop::collection::vec((-30..110, -30..110), 3..9)) {
        let vertices: Vec<_> = tenths.iter().map(|&(x, y)| (x as f32 / 10.0, y as f32 / 10.0)).collect();
        let text: String = vertices.iter().map(|(x, y)| format!("{x:?} {y:?} ")).collect();
        let drawn = pixels(&draw(8, 8, &format!("{text} #ffffffff poly:{}", vertices.len())));
        for (index, pixel) in drawn.into_iter().enumerate() {
            prop_assert_eq!(pixel != 0, is_inside(&vertices, (index % 8) as f32 + 0.5, (index / 8) as f32 + 0.5));
        }
    }
}
