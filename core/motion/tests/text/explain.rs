//! `explain`, of a word, a code or a line.

use expect_test::{Expect, expect};
use retablo_base::testing::Project;
use retablo_base::{Explanation, Language, range};
use retablo_motion::Motion;

fn plain(explanations: &[Explanation]) -> String {
    explanations.iter().map(Explanation::to_plain).collect::<Vec<_>>().join("\n---\n")
}

fn check(subject: &str, expected: Expect) {
    expected.assert_eq(&plain(&Project::default().ask(|db| Motion.explain(db, subject))));
}

#[test]
fn a_part() {
    check(
        "Stifles",
        expect![[r#"
        stifle, stifles

        The knee of a back leg. On a body on four legs:

        - `bend`, `fold`: `up` to 110°, and as low as -60°; 45° if no amount is said
        - `straighten`, `relax`: back to standing

            bend left stifle 45"#]],
    );
}

#[test]
fn bodies_that_agree_share_an_explanation() {
    let found = Project::default().ask(|db| Motion.explain(db, "elbow"));
    assert_eq!(found.len(), 2);
    assert!(found[0].to_plain().contains("On a person and a fox on two legs:"));
}

#[test]
fn a_line_says_what_was_read() {
    check(
        "swing left arm back 20 and lift right knee and wave 2 left over 0.5 s",
        expect![[r#"
        swing left arm back 20 and lift right knee and wave 2 left over 0.5 s

        - `swing left arm back 20`: moves the left arm back to 20°; its limit that way is 60°
        - `lift right knee`: moves the right knee (at the leg) up to 60°, as no amount is said; its limit that way is 120°
        - `wave 2 left`: plays the library's `wave` with `side = left` and `times = 2`
        - time: 0.5 s"#]],
    );
}

#[test]
fn a_line_finds_its_body_or_its_scene() {
    check(
        "straighten both back legs",
        expect![[r#"
        straighten both back legs

        - `straighten both back legs`: straightens the back legs at the stifle
        - time: 0.3 s, as none is said"#]],
    );
    check(
        "rex: walks to sunny",
        expect![[r#"
        rex: walks to sunny

        - `walks to sunny`: walks to a step short of `sunny`
        - time: as long as its longest clause takes"#]],
    );
}

#[test]
fn a_faulty_line_gives_its_error() {
    check(
        "squat 20",
        expect![[r#"
        squat 20

        This line plays nothing.

        - MOT-004: `20` is a length here, so it needs its unit
        - help: did you mean `20 cm`? The units are `cm`, `mm`, `m`, `in` and `ft`; the form is `squat <length>`, as in `squat 15 cm`."#]],
    );
}

#[test]
fn what_is_not_motion_has_no_explanation() {
    check("oval(1, 2)", expect![""]);
    check("ochre", expect![""]);
}

#[test]
fn a_line_of_a_file_is_read_in_its_scope() {
    let mut project = Project::default();
    let file = project.write("main.motion", "stride = 40 cm\nwalk stride 0.6\n");
    expect![[r#"
        walk stride 0.6

        - `walk stride 0.6`: plays the library's `walk` with `stride = stride` and `pace = 0.6`
        - time: as long as its longest clause takes"#]]
    .assert_eq(&plain(&project.ask(|db| Motion.explain_line(db, file, range(15, 30)))));
}
