//! What a run says of each line.

use expect_test::{Expect, expect};
use retablo_base::{Cancel, Source, offset};
use retablo_motion::sim::simulate;

use crate::program;

/// Each line, with its facts under it.
fn check(text: &str, expected: Expect) {
    let (program, source) = (program(text), Source::new(text).unwrap());
    let run = simulate(&program, &Cancel::default()).unwrap();
    let (mut said, mut end) = (String::new(), 0);
    for line in text.lines() {
        end += line.len() + 1;
        said += &format!("{line}\n");
        let facts = run.account(&program, &source, offset(end - 1)).map(|account| account.facts).unwrap_or_default();
        if !facts.is_empty() {
            let facts: Vec<_> = facts.iter().map(|(label, value)| format!("{label}: {value}")).collect();
            said += &format!("    # {}\n", facts.join(" | "));
        }
    }
    expected.assert_eq(&said);
}

/// The moment and the character that picture the line at `$0`.
fn pose(marked: &str) -> Option<(f64, usize)> {
    let (text, cursor) = retablo_base::testing::split_cursor(marked);
    let program = program(&text);
    let run = simulate(&program, &Cancel::default()).unwrap();
    run.account(&program, &Source::new(&text).unwrap(), cursor.unwrap()).unwrap().pose
}

#[test]
fn joints_say_how_far_they_went() {
    check(
        "bend left elbow 90\nraise both arms up and nod over 0.5 s\nturn head left 100\nlower left arm\n\
         raise left arm out until left arm is over 80\nclose right hand\nclose right hand\nyes",
        expect![[r#"
            bend left elbow 90
                # starts: 0 s | ends: 0.3 s | left elbow: 0° → 90°
            raise both arms up and nod over 0.5 s
                # starts: 0.3 s | ends: 0.8 s | both arms: 0° → 170° up | head: 0° → 20° down
            turn head left 100
                # starts: 0.8 s | ends: 1.1 s | head: 0° → 80° left, stopped at its limit (100° left was asked)
            lower left arm
                # starts: 1.1 s | ends: 1.4 s | left arm: 170° forward → 0°
            raise left arm out until left arm is over 80
                # starts: 1.4 s | ends: 1.7 s | left arm: 0° → 80° out, where its test came true
            close right hand
                # starts: 1.7 s | ends: 2 s | right hand: 0% → 100%
            close right hand
                # starts: 2 s | ends: 2.3 s | right hand: stays at 100%
            yes
                # starts: 2.3 s | ends: 3.02 s | head: 20° down → 0°
        "#]],
    );
}

#[test]
fn actions_say_where_they_took_the_body() {
    check(
        "squat 20 cm\njump up 50 cm and flip back 360\nspin left 90\nshift weight onto the right foot\n\
         lift left foot 10 cm\nput left foot down\nride 4 m",
        expect![[r#"
            squat 20 cm
                # starts: 0 s | ends: 0.3 s | hips lowered: 0 cm → 20 cm
            jump up 50 cm and flip back 360
                # starts: 0.3 s | ends: 0.94 s | flips: 360° back | rises: 50 cm | hips lowered: 20 cm → 0 cm
            spin left 90
                # starts: 0.94 s | ends: 1.24 s | turns: 90° left
            shift weight onto the right foot
                # starts: 1.24 s | ends: 1.54 s | weight: 9 cm to its right
            lift left foot 10 cm
                # starts: 1.54 s | ends: 1.84 s | left foot lifted: 0 cm → 10 cm
            put left foot down
                # starts: 1.84 s | ends: 2.14 s | left foot lifted: 10 cm → 0 cm
            ride 4 m
                # starts: 2.14 s | ends: 3.14 s | travels: 4 m forward
        "#]],
    );
}

#[test]
fn a_call_gives_its_whole_effect_briefly() {
    check(
        "wave left\nno\nsquats 1\nwalk steps 4\nthumbs up with the right hand\nwalk",
        expect![[r#"
        wave left
            # starts: 0 s | ends: 2.5 s | left arm: 0° → 95° out → 0°; 0° → 65° turned out → 0° | left elbow: 0° → 90° → 0° | head: 0° → 6° left → 0°
        no
            # starts: 2.5 s | ends: 3.51 s | head: 0° → 30° left → 30° right → 0°
        squats 1
            # starts: 3.51 s | ends: 5.41 s | hips lowered: 0 cm → 20 cm → 0 cm | both arms: 0° → 90° forward → 0° | hips: 0° → 30° forward → 0°
        walk steps 4
            # starts: 5.41 s | ends: 7.71 s | travels: 2.35 m forward, in 4 steps
        thumbs up with the right hand
            # starts: 7.71 s | ends: 8.01 s | right arm: 0° → 35° forward; 0° → 8° out | right elbow: 0° → 65° | right hand: 0% → 100%
        walk
            # starts: 8.01 s | ends: never | travels: 13.82 m forward in 11.99 s
    "#]],
    );
    check(
        "on a dog\nlift front left paw 8 cm\nwag\nsit",
        expect![[r#"
        on a dog
        lift front left paw 8 cm
            # starts: 0 s | ends: 0.3 s | front left paw lifted: 0 cm → 8 cm
        wag
            # starts: 0.3 s | ends: 1.51 s | tail: 0° → 40° up; 0° → 50° left → 50° right → 0°
        sit
            # starts: 1.51 s | ends: 2.11 s | both back hocks: 0° → 84° | both back stifles: 0° → 77° | both back legs: 0° → 68° forward | body: 0° → 50° up | both back paws: 0° → 40° up
    "#]],
    );
}

#[test]
fn blocks_say_when_they_played() {
    check(
        "define hi(side):\n  raise side arm out 30\nrepeat 3 as i:\n  deep = i * 10\n  nod head down deep\n  \
         if i is 2:\n    hi left\nfor side in left, right:\n  hi side\nhead:\n  wait 1",
        expect![[r#"
            define hi(side):
                # plays: 3 times | first: 0.6 s to 0.9 s | last: 1.5 s to 1.8 s
              raise side arm out 30
                # plays: 3 times | first: 0.6 s to 0.9 s | last: 1.5 s to 1.8 s | left arm: 0° → 30° out the first time | right arm: 0° → 30° out the last time
            repeat 3 as i:
                # starts: 0 s | ends: 1.2 s | rounds: 3
              deep = i * 10
                # plays: 3 times | first: at 0 s | last: at 0.9 s | value: 10 the first time, 30 the last
              nod head down deep
                # plays: 3 times | first: 0 s to 0.3 s | last: 0.9 s to 1.2 s | head: stays at 0°, as a track or a `when` has it
              if i is 2:
                # starts: 0.6 s | ends: 0.9 s
                hi left
                # starts: 0.6 s | ends: 0.9 s | left arm: 0° → 30° out
            for side in left, right:
                # starts: 1.2 s | ends: 1.8 s | rounds: 2
              hi side
                # plays: 2 times | first: 1.2 s to 1.5 s | last: 1.5 s to 1.8 s | right arm: 0° → 30° out the last time
            head:
                # starts: 0 s | ends: 1 s
              wait 1
                # starts: 0 s | ends: 1 s
        "#]],
    );
}

#[test]
fn a_line_that_never_plays_says_why() {
    check(
        "define unused:\n  nod\nn = 0\nif n is 0:\n  wait 1 / n\nelse:\n  nod\nif n is 1:\n  nod\nrepeat n:\n  nod\n\
         when it would fall:\n  nod\nforever:\n  nod\nshrug",
        expect![[r#"
            define unused:
                # plays: never: no line that plays calls `unused`
              nod
                # plays: never: no line that plays calls `unused`
            n = 0
                # plays: at 0 s | value: 0
            if n is 0:
                # plays: at 0 s
              wait 1 / n
                # plays: never: this line divides by zero
            else:
                # plays: never: an earlier branch is always taken
              nod
                # plays: never: an earlier branch is always taken
            if n is 1:
                # plays: never: its test never holds
              nod
                # plays: never: the test on line 8 never holds
            repeat n:
                # plays: at 0 s | rounds: 0
              nod
                # plays: never: the loop on line 10 has no rounds
            when it would fall:
                # plays: never: its test never turns true
              nod
                # plays: never: the test on line 12 never turns true
            forever:
                # starts: 0 s | ends: never | rounds: 67 in the first 20 s
              nod
                # plays: 67 times in the first 20 s | first: 0 s to 0.3 s | last: 19.5 s to 19.8 s | head: 0° → 20° down the first time, stays at 20° down the last
            shrug
                # plays: never: line 14 never ends
        "#]],
    );
}

#[test]
fn a_scene_accounts_for_its_beats() {
    check(
        "cast:\n  ann = rose\n  rex = dog\ntogether:\n  ann: says \"Sit, Rex\"\n  rex:\n    forever:\n      \
         curl tail left 20\nwait 1\ncamera wide",
        expect![[r#"
            cast:
              ann = rose
              rex = dog
            together:
                # starts: 0 s | ends: 0.8 s
              ann: says "Sit, Rex"
                # starts: 0 s | ends: 0.8 s
              rex:
                # starts: 0 s | ends: 1.8 s, with the scene
                forever:
                # starts: 0 s | ends: 1.8 s, with the scene | rounds: 6
                  curl tail left 20
                # plays: 6 times | first: 0 s to 0.3 s | last: 1.5 s to 1.8 s | tail: 0° → 20° left the first time, stays at 20° left the last
            wait 1
                # starts: 0.8 s | ends: 1.8 s
            camera wide
                # plays: at 1.8 s
        "#]],
    );
}

#[test]
fn a_line_is_pictured_at_its_end_and_a_call_at_its_height() {
    assert!((pose("wait 1\n$0nod").unwrap().0 - 1.3).abs() < 0.01);
    assert!((0.3..2.0).contains(&pose("$0wave").unwrap().0));
    assert_eq!(pose("cast:\n  ann = rose\n  rex = dog\n$0rex: wag").unwrap().1, 1);
    assert_eq!(pose("repeat 0:\n  $0nod"), None);
}
