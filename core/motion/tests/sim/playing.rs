//! Cues, scenes, and the run as a whole.

use std::time::Duration;

use retablo_base::{Cancel, Cancelled};
use retablo_motion::sim::{Camera, Feeling, simulate, simulate_for};

use crate::{assert_near, at, play, program};

#[test]
fn cues_time_the_files_own_lines_exactly() {
    let source = "define hi():\n  nod over 0.111 s\nhi\nyes 1";
    let cues: Vec<_> = play(source).cues().iter().map(|cue| (&source[cue.range], cue.start, cue.end)).collect();
    assert_eq!(cues, [("hi", 0.0, 0.111), ("nod over 0.111 s", 0.0, 0.111), ("yes 1", 0.111, 0.471)]);
}

#[test]
fn an_endless_run_has_a_sample_and_no_duration() {
    for source in ["walk", "forever:\n  nod", "head:\n  forever:\n    nod", "cast:\n  rex = dog\nrex: trot"] {
        let run = play(source);
        assert_eq!((run.duration(), run.length()), (None, 20.0), "{source}");
        assert!(run.cues().iter().all(|cue| cue.start <= cue.end && cue.end <= 20.0));
    }
    assert_eq!(play("wait 30\nwalk").length(), 35.0);
}

#[test]
fn a_joint_knows_the_line_that_last_moved_it() {
    let source = "nod\nwave\nbend right elbow 20";
    let run = play(source);
    let elbow = |time| at(&run, time).skeleton.arms[1].middle.moved_by.map(|range| &source[range]);
    assert_eq!([elbow(0.1), elbow(1.0), elbow(9.0)], [None, Some("wave"), Some("bend right elbow 20")]);
}

#[test]
fn a_track_keeps_its_part_from_the_library() {
    let run = play("right arm:\n  raise right arm forward 30\nwave");
    assert!(at(&run, 1.0).skeleton.arms[1].lower.position.y < 1.0);
}

#[test]
fn when_plays_at_each_landing() {
    let source = "when a foot lands:\n  nod over 0.1 s\nwalk steps 3";
    let run = play(source);
    let nods = run.cues().iter().filter(|cue| source[cue.range].starts_with("nod")).map(|cue| cue.start);
    assert_eq!(nods.collect::<Vec<_>>(), [0.5, 1.0, 1.5]);
}

#[test]
fn a_character_walks_until_a_step_short_of_another() {
    for (who, goes) in
        [("rose", "walks"), ("rose", "runs"), ("fox", "rides"), ("dog", "walks"), ("cat", "runs"), ("gull", "walks")]
    {
        let run = play(&format!("cast:\n  one = {who} at 3 2 size 0.8\n  two = sunny at 0 0\none: {goes} to two"));
        let [one, two] = &run.at(99.0).characters[..] else { panic!("the cast is two") };
        let apart = (two.skeleton.pelvis.position - one.skeleton.nose.position).with_y(0.0);
        assert!((0.15..1.0).contains(&apart.length()), "{who} {goes} to {apart}");
        assert_near(apart.normalize().dot(one.facing * glam::Vec3::Z), 1.0, 0.01);
        assert_eq!(run.diagnostics(), []);
    }
}

#[test]
fn facing_a_quarter_turn_right_looks_along_across() {
    let cast = play("cast:\n  one = rose at -1 0 facing 90\n  two = dog at 1 0\nwait 1").at(0.0).characters;
    let apart = cast[1].skeleton.waist.position - cast[0].skeleton.waist.position;
    assert_near(apart.dot(cast[0].facing * glam::Vec3::Z), 2.0, 0.01);
}

#[test]
fn a_scene_has_speech_feelings_and_a_camera() {
    let run =
        play("cast:\n  ann = rose\nwait 1\ncamera close on ann\nann:\n  feels smug\n  says \"I knew it\"\nwait 1");
    let [before, during, after] = [0.5, 1.12, 3.0].map(|time| at(&run, time));
    assert_eq!([before.feeling, after.feeling], [Feeling::Normal, Feeling::Smug]);
    assert_eq!((before.speech, after.speech), (None, None));
    assert_eq!(&*during.speech.unwrap().text, "I knew it");
    assert_eq!([run.at(0.5).camera, run.at(1.0).camera], [Camera::Wide, Camera::CloseOn(0)]);
}

#[test]
fn a_character_goes_round_until_its_next_block() {
    let run = play("cast:\n  rex = dog\nrex: trot\nwait 2\nrex: stop\nwait 2");
    let place = |time| at(&run, time).skeleton.waist.position.z;
    assert!(place(2.0) > 1.5);
    assert_near(place(4.3), place(2.5), 0.001);
}

#[test]
fn a_cancelled_run_stops() {
    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(simulate(&program("walk"), &cancel).err(), Some(Cancelled));
}

#[test]
fn huge_amounts_leave_every_joint_finite() {
    let lines = [
        "spin left forever",
        "flip back 999999999999 over 0 s",
        "jump up forever * 1 m",
        "jump forward 0 m over 0 s",
        "in the air over forever s",
        "ride forever * 1 m over 1 s",
        "step left foot forward forever * 1 m lifting forever heel forever toe forever over 0 s",
        "squat forever * 1 m and lift both feet forever * 1 m and nod head down forever",
        "push left foot back forever * 1 m and shift weight left forever",
        "hold a ball in both hands and point the ball up down and throw the ball down over 0 s",
    ];
    for line in lines {
        let run = play(&format!("{line}\nnod"));
        for time in [0.0, 0.1, run.length() / 2.0, run.length()] {
            let body = at(&run, time);
            let positions = body.skeleton.joints().map(|joint| joint.position);
            assert!(positions.chain(body.things.iter().map(|thing| thing.position)).all(|at| at.is_finite()), "{line}");
        }
    }
}

#[test]
fn a_sample_says_how_long_an_endless_run_plays() {
    let length = |source, seconds| {
        let run = simulate_for(&program(source), Some(Duration::from_secs(seconds)), &Cancel::default()).unwrap();
        assert!(run.cues().iter().all(|cue| cue.end <= run.length()) && run.diagnostics().is_empty());
        run.length()
    };
    let endless = "wait 4\nforever:\n  wait 1";
    assert_eq!([2, 45, 9000].map(|seconds| length(endless, seconds)), [2.0, 45.0, 600.0]);
    assert_eq!(length("wait 4", 2), 4.0);
}

#[test]
fn a_cue_knows_its_track() {
    let source = "define hi:\n  nod\nhead:\n  hi\nwhen a foot lands:\n  shrug\nstep left foot forward\nwait 1";
    let run = play(source);
    let track = |line| run.cues().iter().find(|cue| &source[cue.range] == line).unwrap().track.map(|at| &source[at]);
    assert_eq!(["nod", "shrug", "wait 1"].map(track), [Some("head:"), Some("when a foot lands:"), None]);
}

#[test]
fn long_blocks_and_long_speeches_count_towards_the_cut() {
    let unplayed = format!("repeat 25000:\n  repeat 1:\n    break\n{}", "    nod\n".repeat(5000));
    let speech = format!("cast:\n  ana = rose\nrepeat 20000:\n  ana: says \"{}\" over 0 s", "a".repeat(10_000));
    for source in [unplayed, speech] {
        let run = play(&source);
        assert!(run.diagnostics().iter().any(|found| found.message.contains("too much")), "{:?}", run.diagnostics());
    }
}
