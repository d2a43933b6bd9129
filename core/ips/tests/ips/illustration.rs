//! The pictures of hovers, and the words that stand for them.

use retablo_base::testing::split_cursor;
use retablo_base::{Language, Picture, Subject};
use retablo_ips::Ips;

use crate::{asset, project};

fn hover(members: &str) -> (Option<Subject>, String) {
    let (text, cursor) = split_cursor(&asset(members));
    let mut project = project();
    let (file, cursor) = (project.write("main.ips", &text), cursor.unwrap());
    let told = project.ask(|db| Ips.hover(db, file, cursor)).map(|hover| hover.explanations[0].to_plain());
    (project.ask(|db| Ips.illustration(db, file, cursor)).map(|it| it.subject), told.unwrap_or_default())
}

fn picture(members: &str) -> Picture {
    let Some(Subject::Drawn(picture)) = hover(members).0 else { panic!("{members}") };
    picture
}

fn pixel(picture: &Picture, x: u32, y: u32) -> &[u8] {
    &picture.rgba[4 * (y * picture.size.width + x) as usize..][..4]
}

#[test]
fn each_picture_is_told_in_words_too() {
    let cases = [
        ("draw { leaf$0.draw(1, at = {0, 0}) }", "size: 4×4"),
        ("palette p$0 = [#123, #4568 to #fff]", "Its colors are `#112233`, `#44556688 to #ffffff`."),
        ("palette p = [#123, #456]  draw { c = p[1$0] }", "Its color is `#445566`."),
        ("draw { c = #123$0 }", "Red 17, green 34, blue 51"),
        ("draw { c = color.shade$0(#101010, 16) }", "Its color is `#202020`."),
        ("draw { c = rgb(1, 2, 3)  d = c$0 }", "Its color is `#010203`."),
        ("input color c = #123  draw { d = c$0 }", "= #123"),
        // 1.645 sigmas on each side hold nine tenths.
        ("const distribution d$0 = gaussian(10, 2)", "a median of 10, and 9 values in 10 lie between 6.7 and 13.3."),
        ("draw { d = weighted$0 { 1: 3, 4: 1 } }", "Uncut, it gives 1 (75%), 4 (25%)."),
        ("draw { n = 2 to 9 with weighted$0 { 1: 3, 4: 1, 5: 1 } }", "From 2 to 9, it gives 4 (50%), 5 (50%)."),
        // The quantile of this triangle is the square root.
        (
            "draw { d = triangular(0, 1, 1)  w = 0 to$0 1.0 with d }",
            "a median of 0.71, and 9 values in 10 lie between 0.22 and 0.97.",
        ),
    ];
    for (members, words) in cases {
        let (subject, told) = hover(members);
        assert!(subject.is_some() && told.contains(words), "{members}\n{told}");
    }
}

#[test]
fn what_only_a_run_knows_has_no_picture() {
    let cases = [
        "draw { c = #123  c = #456  d = c$0 }",
        "input f32 m = 1  draw { d = gaussian$0(m, 1) }",
        "input color c = #123  draw { d = c to$0 #fff }",
        "draw { n = 5 to$0 9 with weighted { 1: 1 } }",
        "draw { n = 9 to$0 5 with gaussian(7, 1) }",
        "palette p$0 = [1, 2]",
    ];
    cases.into_iter().for_each(|members| assert_eq!(hover(members).0, None, "{members}"));
}

#[test]
fn a_part_is_shown_by_its_own_file() {
    assert_eq!(hover("draw { leaf.draw$0( }").0, Some(Subject::Document("/project/leaf.ips".into())));
}

#[test]
fn a_part_is_told_by_the_comment_that_opens_its_own_file() {
    let mut project = project();
    project.write("leaf.ips", &format!("// A leaf.\n{}", crate::LEAF));
    let (text, cursor) = split_cursor(&format!("// A tree.\n{}", asset("draw { leaf$0.draw(1, at = {0, 0}) }")));
    let file = project.write("main.ips", &text);
    let told = project.ask(|db| Ips.hover(db, file, cursor.unwrap())).unwrap().explanations[0].to_plain();
    assert!(told.contains("A leaf.") && !told.contains("A tree."), "{told}");
}

#[test]
fn a_strip_has_the_colors_in_order() {
    let strip = picture("palette p$0 = [#f00, #00f]");
    let [left, right] = [1, 3].map(|quarter| pixel(&strip, strip.size.width * quarter / 4, 9));
    assert_eq!([left, right], [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_curve_is_as_tall_as_the_density() {
    let chart = picture("draw { d = triangular$0(0, 0.25, 1) }");
    let height = |x: u32| (0..64).filter(|&y| pixel(&chart, chart.size.width * x / 8, y)[3] > 60).count() as f64;
    for (eighth, share) in [(1, 0.5), (4, 2.0 / 3.0), (6, 1.0 / 3.0)] {
        assert!((height(eighth) / height(2) - share).abs() < 0.04, "{eighth}");
    }
}

#[test]
fn extreme_distributions_are_drawn_or_left_out() {
    let shapes = [
        "gaussian$0(1e30, 1e-30)",
        "gaussian$0(0, 3e38)",
        "gaussian$0(0, 1e-30)",
        "beta$0(0.01, 0.01)",
        "weighted$0 { 3: 1 }",
    ];
    let ranges = ["-2147483648 to$0 2147483647 with gaussian(0, 1)", "-3e38 to$0 3e38 with gaussian(0, 1e38)"];
    for value in shapes.into_iter().chain(ranges) {
        if let (Some(Subject::Drawn(picture)), told) = hover(&format!("draw {{ d = {value} }}")) {
            assert_eq!(picture.rgba.len() as u32, 4 * picture.size.width * picture.size.height);
            assert!(!told.contains("NaN"), "{told}");
        }
    }
}
