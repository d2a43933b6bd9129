//! The fixes that a run's warnings carry.

use expect_test::{Expect, expect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retablo_base::testing::Project;
use retablo_base::{Cancel, Cancelled, Diagnostic, Language, Source, apply_edits, offset};
use retablo_motion::Motion;
use retablo_motion::sim::simulate;

use crate::program;

fn findings(text: &str) -> Vec<Diagnostic> {
    let (program, cancel) = (program(text), Cancel::default());
    simulate(&program, &cancel).unwrap().findings(&program, &Source::new(text).unwrap(), &cancel).unwrap()
}

/// Each warning of each text, with each cure and the text that it leaves. Lines are joined by `/`.
fn check(texts: &[&str], expected: Expect) {
    let mut said = String::new();
    for text in texts {
        let warnings = findings(text);
        assert!(!warnings.is_empty(), "{text}");
        for warning in &warnings {
            said += &format!("{} {}\n", warning.code, &text[warning.range]);
            for fix in &warning.fixes {
                let mended = apply_edits(text, &fix.edits);
                assert!(findings(&mended).len() < warnings.len(), "{mended}");
                said += &format!("  {}\n    {}\n", fix.title, mended.replace('\n', "/"));
            }
        }
    }
    expected.assert_eq(&said);
}

#[test]
fn the_weight_is_shifted_before_a_foot_is_raised() {
    check(
        &[
            "lift left foot 10 cm  # up\nwait 1",
            "kick right foot forward 30 cm over 0.6 s",
            "lift left knee 70 and bend left knee 70\nwait 1",
            "shift weight onto the left foot\nlift left foot 15 cm\nwait 1",
            "on a fox\nforever:\n\tlift left foot 5 cm\n\tput left foot down\n\tlift right foot 5 cm\n\tput right foot down",
        ],
        expect![[r#"
            MOT-101 lift left foot 10 cm
              First `shift weight onto the right foot`
                shift weight onto the right foot/lift left foot 10 cm  # up/wait 1
            MOT-101 kick right foot forward 30 cm over 0.6 s
              First `shift weight onto the left foot`
                shift weight onto the left foot/kick right foot forward 30 cm over 0.6 s
            MOT-101 lift left knee 70 and bend left knee 70
              First `shift weight onto the right foot`
                shift weight onto the right foot/lift left knee 70 and bend left knee 70/wait 1
            MOT-101 lift left foot 15 cm
              Shift the weight onto the right foot instead
                shift weight onto the right foot/lift left foot 15 cm/wait 1
            MOT-101 lift left foot 5 cm
              Shift the weight onto the standing foot, on 2 lines
                on a fox/forever:/	shift weight onto the right foot/	lift left foot 5 cm/	put left foot down/	shift weight onto the left foot/	lift right foot 5 cm/	put right foot down
        "#]],
    );
}

#[test]
fn a_cure_fits_the_block_that_it_is_in() {
    check(
        &[
            "define hop(side = left):\n  lift side foot 9 cm\n  put side foot down\nhop\nhop right",
            "for leading in left, right:\n  lift other foot 9 cm\n  put other foot down",
            "repeat 2:\nlift left foot 9 cm\nput left foot down\nend",
            "together:\n  nod\n  lift left foot 9 cm\nwait 1",
            "legs:\n  lift left foot 9 cm\n  wait 1",
            "cast:\n    ann = rose\n    rex = dog\ntogether:\n    ann: lift left foot 9 cm # up\n    rex: wag",
        ],
        expect![[r#"
            MOT-101 lift side foot 9 cm
              First `shift weight onto the other foot`
                define hop(side = left):/  shift weight onto the other foot/  lift side foot 9 cm/  put side foot down/hop/hop right
            MOT-101 lift other foot 9 cm
              First `shift weight onto the leading foot`
                for leading in left, right:/  shift weight onto the leading foot/  lift other foot 9 cm/  put other foot down
            MOT-101 lift left foot 9 cm
              First `shift weight onto the right foot`
                repeat 2:/shift weight onto the right foot/lift left foot 9 cm/put left foot down/end
            MOT-101 lift left foot 9 cm
              First `shift weight onto the right foot`
                shift weight onto the right foot/together:/  nod/  lift left foot 9 cm/wait 1
            MOT-101 lift left foot 9 cm
              First `shift weight onto the right foot`
                legs:/  shift weight onto the right foot/  lift left foot 9 cm/  wait 1
            MOT-101 ann: lift left foot 9 cm
              First `shift weight onto the right foot`
                cast:/    ann = rose/    rex = dog/together:/    ann:/        shift weight onto the right foot/        lift left foot 9 cm # up/    rex: wag
        "#]],
    );
}

#[test]
fn other_falls_have_other_cures() {
    check(
        &[
            "shift weight onto the left foot\nlift right foot 5 cm\nshift weight between both feet\nwait 1",
            "shift weight onto the left foot\nlift right foot 5 cm\nlift left foot 5 cm\nwait 1",
            "shift weight forward 25 cm\nwait 1",
            "shift weight forward 10 cm\nlean forward 70\nwait 1",
            "on a dog\nlift front left paw 10 cm and lift back left paw 10 cm\nwait 1",
            "on a dog\nlift front left paw 10 cm\nlift front right paw 10 cm\nwait 1",
            "lift both feet 10 cm",
        ],
        expect![[r#"
            MOT-101 shift weight between both feet
              First `put right foot down`
                shift weight onto the left foot/lift right foot 5 cm/put right foot down/shift weight between both feet/wait 1
            MOT-101 lift left foot 5 cm
              First `put right foot down`, then `shift weight onto the right foot`
                shift weight onto the left foot/lift right foot 5 cm/put right foot down/shift weight onto the right foot/lift left foot 5 cm/wait 1
            MOT-101 shift weight forward 25 cm
              Write `shift weight forward 10 cm`
                shift weight forward 10 cm/wait 1
            MOT-101 lean forward 70
              First `shift weight between both feet`
                shift weight forward 10 cm/shift weight between both feet/lean forward 70/wait 1
              Write `lean forward 40`
                shift weight forward 10 cm/lean forward 40/wait 1
            MOT-101 lift front left paw 10 cm and lift back left paw 10 cm
              Lift the back right paw instead
                on a dog/lift front left paw 10 cm and lift back right paw 10 cm/wait 1
            MOT-101 lift front right paw 10 cm
              First `straighten front left leg`
                on a dog/lift front left paw 10 cm/straighten front left leg/lift front right paw 10 cm/wait 1
            MOT-101 lift both feet 10 cm
        "#]],
    );
}

#[test]
fn a_foot_is_lifted_clear() {
    check(
        &[
            "step left foot forward lifting 0 toe 0",
            "step left foot forward toe -30",
            "walk toes 5 lift 5 steps 2",
            "low = 10\nwalk lift low",
            "shift weight onto the left foot\nswing right leg back 25\nswing right leg forward 30 over 0.4 s",
        ],
        expect![[r#"
            MOT-102 step left foot forward lifting 0 toe 0
              Write `step left foot forward lifting 40 toe 0`
                step left foot forward lifting 40 toe 0
            MOT-102 step left foot forward toe -30
              Write `step left foot forward toe 10`
                step left foot forward toe 10
            MOT-102 walk toes 5 lift 5 steps 2
              Write `walk toes 5 lift 40 steps 2`
                walk toes 5 lift 40 steps 2
            MOT-102 walk lift low
              Write `low = 40` on line 1
                low = 40/walk lift low
            MOT-102 swing right leg forward 30 over 0.4 s
              Add `and bend right knee 60`
                shift weight onto the left foot/swing right leg back 25/swing right leg forward 30 and bend right knee 60 over 0.4 s
              First `point right toes up 15`
                shift weight onto the left foot/swing right leg back 25/point right toes up 15/swing right leg forward 30 over 0.4 s
        "#]],
    );
}

#[test]
fn an_amount_is_brought_to_its_limit() {
    check(
        &[
            "bend left elbow 200 and turn head left 100 over 1 s",
            "turn head right -95.5",
            "no 1 120",
            "step left foot forward 3 m",
            "squat 30 in",
            "nod head down 50\nnod head down 30 more",
            "repeat 6:\n  nod head down 20 more",
            "repeat 5 as i:\n  raise left arm out i * 50",
            "far = 200\nhalf = far / 2\nturn head left half",
            "define peek(far = 30):\n  turn head left far\npeek\npeek 100",
            "for far in 40, 90, 120:\n  turn head left far",
            "push right foot back 90 cm",
            "bend left elbow -10",
        ],
        expect![[r#"
            MOT-103 bend left elbow 200
              Write `bend left elbow 150`
                bend left elbow 150 and turn head left 100 over 1 s
            MOT-103 turn head left 100
              Write `turn head left 80`
                bend left elbow 200 and turn head left 80 over 1 s
            MOT-103 turn head right -95.5
              Write `turn head right -80`
                turn head right -80
            MOT-103 no 1 120
              Write `no 1 80`
                no 1 80
            MOT-103 step left foot forward 3 m
              Write `step left foot forward 1.21 m`
                step left foot forward 1.21 m
            MOT-103 squat 30 in
              Write `squat 21 in`
                squat 21 in
            MOT-103 nod head down 30 more
              Write `nod head down 10 more`
                nod head down 50/nod head down 10 more
            MOT-103 nod head down 20 more
              Write `nod head down 10 more`
                repeat 6:/  nod head down 10 more
            MOT-103 raise left arm out i * 50
              Write `raise left arm out i * 36`
                repeat 5 as i:/  raise left arm out i * 36
            MOT-103 turn head left half
              Write `far = 160` on line 1
                far = 160/half = far / 2/turn head left half
            MOT-103 turn head left far
              Write `peek 80` on line 4
                define peek(far = 30):/  turn head left far/peek/peek 80
            MOT-103 turn head left far
              Bring the 2 amounts that it is given within its range
                for far in 40, 80, 80:/  turn head left far
            MOT-103 push right foot back 90 cm
              Write `push right foot back 55 cm`
                push right foot back 55 cm
            MOT-103 bend left elbow -10
              Write `bend left elbow 0`
                bend left elbow 0
        "#]],
    );
}

#[test]
fn a_cancelled_search_stops() {
    let (text, cancel) = ("bend left elbow 200", Cancel::default());
    let run = simulate(&program(text), &cancel).unwrap();
    cancel.cancel();
    assert_eq!(run.findings(&program(text), &Source::new(text).unwrap(), &cancel), Err(Cancelled));
}

#[test]
fn the_search_is_bounded() {
    let found = findings(&"bend left elbow 200 over 0.01 s\n".repeat(400));
    let cured = found.iter().take_while(|found| !found.fixes.is_empty()).count();
    assert!(found.len() == 400 && (1..20).contains(&cured), "{cured} of {}", found.len());
}

#[test]
fn a_program_that_is_not_the_text_gets_no_cures() {
    let (played, text) = (program("bend left elbow 200"), Source::new("bend left elbow 200\nnod").unwrap());
    let found = simulate(&played, &Cancel::default()).unwrap().findings(&played, &text, &Cancel::default()).unwrap();
    assert_eq!(found[0].fixes, []);
}

const LINES: &[&str] = &[
    "lift left foot 10 cm",
    "lift side foot far / 10 cm",
    "put left foot down",
    "kick right foot forward 2 m",
    "shift weight onto the left foot",
    "shift weight back 30 cm  # é",
    "swing right leg back 25",
    "swing right leg forward 30",
    "lean left far and nod head down 40 more",
    "step left foot forward lifting 0",
    "far = far * 2",
    "move far over 0.2 s",
    "nod haed",
    "repeat 2:",
    "together:",
    "legs:",
    "when a foot lands:",
    "if it would fall:",
    "define move(far = 90):",
];

/// Everything that is wrong with a text that may have errors. Each of its lines is accounted for on the way.
fn all_findings(text: &str) -> Vec<Diagnostic> {
    let (mut project, source, cancel) = (Project::default(), Source::new(text).unwrap(), Cancel::default());
    let file = project.write("main.motion", text);
    let (program, mut found) = project.ask(|db| (retablo_motion::program(db, file), Motion.diagnostics(db, file)));
    let run = simulate(&program, &cancel).unwrap();
    for (end, _) in text.match_indices('\n') {
        let pose = run.account(&program, &source, offset(end)).and_then(|account| account.pose);
        assert!(pose.is_none_or(|(at, _)| (0.0..=run.length() + 1e-6).contains(&at)), "{text}");
    }
    found.extend(run.findings(&program, &source, &cancel).unwrap());
    found
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_cure_leaves_less_wrong(lines in prop::collection::vec((prop::sample::select(LINES), any::<bool>()), 1..7)) {
        let (mut text, mut depth) = ("side = right\nfar = 50\n".to_owned(), 0_usize);
        for (line, closes) in lines {
            text += &format!("{}{line}\n", "  ".repeat(depth));
            depth = if line.ends_with(':') { depth + 1 } else { depth.saturating_sub(closes.into()) };
        }
        let found = all_findings(&text);
        for fix in found.iter().filter(|found| !found.is_error()).flat_map(|found| &found.fixes) {
            let mended = apply_edits(&text, &fix.edits);
            prop_assert!(all_findings(&mended).len() < found.len(), "{}", mended);
        }
    }
}
