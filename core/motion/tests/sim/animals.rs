//! How the four-legged bodies move.

use glam::Vec3;
use retablo_motion::sim::{Character, Joint, Skeleton};

use crate::{assert_near, at, at_the_end, play};

const FOUR_LEGGED: [&str; 3] = ["dog", "cat", "horse"];

/// Some 1.2 s from the middle of an endless move, between the moments at which its paws change.
fn under_way(source: &str) -> Vec<Character> {
    let run = play(source);
    (0..48).map(|frame| at(&run, 2.4125 + 0.025 * f64::from(frame))).collect()
}

/// The degrees between the least and the most of an angle.
fn sweep(frames: &[Character], angle: impl Fn(&Skeleton) -> f32) -> f32 {
    let angles = || frames.iter().map(|frame| angle(&frame.skeleton));
    angles().fold(f32::MIN, f32::max) - angles().fold(f32::MAX, f32::min)
}

fn turn(from: &Joint, to: &Joint) -> f32 {
    (from.rotation.inverse() * to.rotation * Vec3::Z).x.asin().to_degrees()
}

fn nod(from: &Joint, to: &Joint) -> f32 {
    -(from.rotation.inverse() * to.rotation * Vec3::Z).y.asin().to_degrees()
}

#[test]
fn a_trot_stands_on_diagonal_pairs_and_a_walk_on_three() {
    for who in FOUR_LEGGED {
        for frame in under_way(&format!("on a {who}\ntrot")) {
            let [back_left, back_right, front_left, front_right] = frame.planted;
            assert!(back_left == front_right && back_right == front_left && back_left != back_right, "{who}");
        }
        for frame in under_way(&format!("on a {who}\nwalk")) {
            assert_eq!(frame.planted.iter().filter(|&&planted| planted).count(), 3, "{who}");
        }
    }
}

#[test]
fn elbows_point_back_and_stifles_forward() {
    for (who, gait) in FOUR_LEGGED.into_iter().flat_map(|who| ["walk", "run"].map(|gait| (who, gait))) {
        for Character { skeleton, .. } in under_way(&format!("on a {who}\n{gait}")) {
            for (limbs, sign) in [(skeleton.arms, -1.0), (skeleton.legs, 1.0)] {
                for [root, middle, lower] in
                    limbs.map(|limb| [limb.root, limb.middle, limb.lower].map(|at| at.position))
                {
                    assert!(sign * (middle - root).reject_from(lower - root).z > -1e-3, "{who}'s {gait}");
                }
            }
        }
    }
}

#[test]
fn the_spine_head_and_tail_live_in_a_gait_and_rest_after_it() {
    for gait in ["walk", "trot"] {
        let frames = under_way(&format!("on a dog\n{gait}"));
        assert!((8.0..35.0).contains(&sweep(&frames, |dog| turn(&dog.pelvis, &dog.chest))), "{gait}");
        assert!((4.0..15.0).contains(&sweep(&frames, |dog| nod(&dog.chest, &dog.neck))), "{gait}");
        assert!((8.0..40.0).contains(&sweep(&frames, |dog| turn(&dog.pelvis, &dog.tail[1]))), "{gait}");

        let dog = at_the_end(&format!("on a dog\n{gait} steps 4\nwait 1")).skeleton;
        for angle in [turn(&dog.pelvis, &dog.chest), nod(&dog.neck, &dog.head), turn(&dog.pelvis, &dog.tail[1])] {
            assert_near(angle, 0.0, 0.1);
        }
    }
}

#[test]
fn a_gait_leaves_a_written_angle_alone() {
    for Character { skeleton: dog, .. } in under_way("on a dog\nturn body left 20 and nod head down 25\ntrot") {
        assert_near(turn(&dog.pelvis, &dog.chest), 20.0, 0.1);
        assert_near(nod(&dog.neck, &dog.head), 25.0, 0.1);
    }
}

#[test]
fn a_leap_drives_from_the_back_legs_and_reaches_with_the_front() {
    let run = play("on a dog\njump forward 1 m");
    let [rising, falling] = [0.28, 0.72].map(|share| at(&run, share * run.duration().unwrap()).skeleton);
    assert!(rising.chest.position.y > rising.pelvis.position.y && falling.chest.position.y < falling.pelvis.position.y);
    assert!(rising.legs[0].ball.position.z < rising.legs[0].root.position.z - 0.05);
    assert!(falling.arms[0].ball.position.z > falling.arms[0].root.position.z + 0.05);
}

#[test]
fn a_sitter_has_its_rump_down_its_front_legs_upright_and_its_paws_flat() {
    for who in FOUR_LEGGED {
        let [standing, sitting] = ["wait 1", "sit"].map(|line| at_the_end(&format!("on a {who}\n{line}")).skeleton);
        let leg = standing.legs[0].root.position.y;
        assert!(sitting.pelvis.position.y < 0.4 * leg && sitting.chest.position.y > leg, "{who}");
        assert_near(sitting.arms[0].ball.position.z, sitting.arms[0].root.position.z, 0.1 * leg);
        for limb in sitting.arms.iter().chain(&sitting.legs) {
            assert_near(limb.ball.position.y, standing.legs[0].ball.position.y, 0.01 * leg);
            assert!((limb.ball.rotation * Vec3::Y).y > 0.99, "{who}");
        }
    }
}
