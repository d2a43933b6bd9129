//! Each action does what its name says.

use glam::{Vec3, Vec3Swizzles};
use retablo_motion::sim::{Character, Limb};

use crate::{assert_near, at, at_the_end, play};

fn bend(limb: &Limb) -> f32 {
    (limb.middle.position - limb.root.position).angle_between(limb.lower.position - limb.middle.position).to_degrees()
}

fn ahead(character: &Character) -> Vec3 {
    character.facing * Vec3::Z
}

#[test]
fn a_body_that_has_done_nothing_stands_as_it_is_built() {
    for who in ["rose", "fox", "dog", "cat", "horse", "gull"] {
        let standing = at_the_end(&format!("on {who}\nwait 1"));
        for (joint, at_rest) in standing.skeleton.joints().zip(Character::at_rest(standing.species).skeleton.joints()) {
            assert!(joint.position.distance(at_rest.position) < 0.005, "{who}: {joint:?} is not {at_rest:?}");
        }
    }
}

#[test]
fn steps_carry_the_body_and_a_stop_closes_the_feet() {
    let walked = at_the_end("walk stride 50 cm steps 4");
    assert_near(walked.skeleton.pelvis.position.z, 2.0, 0.01);
    assert_near(walked.skeleton.legs[0].lower.position.z, walked.skeleton.legs[1].lower.position.z, 0.001);
    assert_near(at_the_end("on sand:\n  walk stride 50 cm steps 4").skeleton.pelvis.position.z, 1.6, 0.01);
}

#[test]
fn a_gait_keeps_its_speed_from_step_to_step() {
    for source in ["walk", "run", "on a dog\ntrot", "on a horse\nwalk", "on a gull\nwalk"] {
        let run = play(source);
        let travelled = |time: f64| at(&run, time).centre_of_mass.z;
        let mean = (travelled(10.0) - travelled(4.0)) / 6.0;
        for frame in 0..50 {
            let time = 4.0 + f64::from(frame) * 0.02;
            assert_near((travelled(time + 0.02) - travelled(time)) / 0.02 / mean, 1.0, 0.2);
        }
    }
}

#[test]
fn a_walk_always_has_a_foot_down_and_a_run_does_not() {
    let airborne = |source| {
        let run = play(source);
        let lowest = |time| at(&run, time).skeleton.legs.map(|leg| leg.ball.position.y).into_iter().fold(1.0, f32::min);
        (100..200).any(|frame| lowest(f64::from(frame) * 0.02) > 0.06)
    };
    assert_eq!([airborne("walk"), airborne("run")], [false, true]);
}

#[test]
fn arms_swing_against_the_legs_unless_a_track_owns_them() {
    let [left, right] = at(&play("walk"), 2.5).skeleton.arms.map(|arm| arm.lower.position.z);
    assert!(right > left + 0.2);
    let [left, right] = at(&play("walk\narms:\n  wait 0.1"), 2.5).skeleton.arms.map(|arm| arm.lower.position.z);
    assert_near(left, right, 0.01);
}

#[test]
fn a_jump_follows_gravity() {
    let run = play("jump up 50 cm");
    let height = |time| at(&run, time).skeleton.pelvis.position.y - 0.91;
    let top = run.duration().unwrap() / 2.0;
    assert_near(height(top), 0.5, 0.002);
    assert_near(height(top + 0.15), 0.5 - 9.81 * 0.15 * 0.15 / 2.0, 0.002);
    assert_near(at_the_end("jump forward 1 m\nwait 1").skeleton.pelvis.position.z, 1.0, 0.005);
}

#[test]
fn a_landing_is_played_out_after_the_last_line() {
    let standing = at_the_end("wait 1").skeleton;
    let run = play("jump up 50 cm and flip back 360");
    let flight = run.duration().unwrap();
    assert_near(flight as f32, 0.639, 0.001);
    assert_eq!(run.cues()[0].end, flight);
    assert!(at(&run, flight + 0.12).skeleton.pelvis.position.y < standing.pelvis.position.y - 0.1);
    let landed = at(&run, run.length()).skeleton;
    assert!(landed.joints().zip(standing.joints()).all(|(one, other)| one.position.distance(other.position) < 0.01));

    let ride = play("ride 4 m");
    assert_eq!((ride.duration(), at(&ride, ride.length()).bicycle), (Some(1.0), None));
    for source in ["wave", "jump up 50 cm\nwait 1", "cast:\n  ana = rose\n  rex = dog\nrex: trot\nana: jump up 50 cm"] {
        let run = play(source);
        assert_eq!(run.duration(), Some(run.length()), "{source}");
    }
}

#[test]
fn a_flip_turns_about_the_centre_of_mass() {
    let run = play("jump up 80 cm and flip back 360");
    assert!((0..40).all(|frame| at(&run, f64::from(frame) * 0.02).centre_of_mass.xz().length() < 0.08));
    let flight = run.duration().unwrap();
    assert!((at(&run, 0.3 * flight).skeleton.pelvis.rotation * Vec3::Y).z < -0.9);
    let halfway = at(&run, flight / 2.0).skeleton;
    assert!(halfway.skull.position.y < halfway.pelvis.position.y);
}

#[test]
fn turns_go_the_way_that_they_say() {
    assert_near(ahead(&at_the_end("spin left 90")).x, 1.0, 1e-4);
    assert_near(ahead(&at_the_end("spin right 30\nspin to 90")).x, -1.0, 1e-4);
    let turned = at_the_end("spin left 180 over 1 s");
    assert!(turned.skeleton.legs.iter().all(|leg| (leg.lower.rotation * Vec3::Z).z < -0.99));
    assert!(at_the_end("cartwheel left 360 over 1 s").skeleton.pelvis.position.x > 1.0);
}

#[test]
fn knees_bend_forward_as_far_as_they_are_told() {
    let bent = at_the_end("bend both knees 60").skeleton.legs[0];
    assert_near(bend(&bent), 60.0, 2.0);
    assert!(bent.middle.position.z > bent.lower.position.z + 0.15);
    assert_near(at_the_end("squat 20 cm").skeleton.pelvis.position.y, 0.71, 0.005);
    let lifted =
        at_the_end("shift weight onto the right foot\nlift left knee 90 and bend left knee 90").skeleton.legs[0];
    assert_near(lifted.middle.position.y, lifted.root.position.y, 0.005);
}

#[test]
fn a_pushed_foot_stays_and_the_body_moves() {
    let pushed = at_the_end("push right foot back 30 cm").skeleton;
    assert_near(pushed.legs[1].ball.position.z, 0.13, 0.001);
    assert_near(pushed.pelvis.position.z, 0.3, 0.03);
    let travelling = play("repeat 2:\n  push right foot back 30 cm\n  push left foot back 30 cm");
    assert_near(at(&travelling, 9.0).skeleton.pelvis.position.z, 1.2, 0.03);
    assert_eq!(travelling.diagnostics(), []);
}

#[test]
fn until_stops_a_part_where_its_test_comes_true() {
    let arm = at_the_end("raise both arms out until left arm is over 80").skeleton.arms[0];
    assert_near((arm.root.rotation * Vec3::Y).angle_between(Vec3::Y).to_degrees(), 80.0, 0.1);
}

#[test]
fn a_body_sits_on_its_seat_and_rides_on_its_bicycle() {
    let seated = at_the_end("sit on a stool 50 cm high");
    assert!((seated.skeleton.pelvis.position - seated.seat.unwrap().top).abs_diff_eq(Vec3::Y * 0.08, 0.01));
    let riding = at(&play("ride 8 m"), 1.0);
    let bicycle = riding.bicycle.unwrap();
    for side in 0..2 {
        assert!(riding.skeleton.legs[side].ball.position.distance(bicycle.pedals[side]) < 0.04);
        assert!(riding.skeleton.arms[side].ball.position.distance(bicycle.grips[side]) < 0.04);
    }
    assert_eq!(at_the_end("ride 8 m\nwait 1").bicycle, None);
}

#[test]
fn things_are_held_pointed_and_thrown() {
    let holding = at_the_end("hold a bat in both hands\npoint the bat up");
    assert!(holding.skeleton.arms.iter().all(|arm| arm.ball.position.distance(holding.things[0].position) < 0.12));
    assert_near((holding.things[0].rotation * Vec3::Z).y, 1.0, 1e-3);
    let thrown = at_the_end("hold a ball in the left hand\nthrow the ball\nwait 3").things;
    assert!(
        matches!(&thrown[..], [ball] if !ball.held && ball.position.z > 3.0 && (0.0..0.1).contains(&ball.position.y))
    );
}

#[test]
fn a_thing_lies_on_the_floor_until_a_hand_reaches_it() {
    let run = play("pick_up");
    let lying = at(&run, 0.0).things.remove(0);
    assert!(!lying.held && lying.position.z > 0.1);
    let reached = at(&run, 0.75);
    assert!(reached.things[0].position.distance(lying.position) < 0.001);
    assert!(reached.skeleton.arms[1].ball.position.distance(lying.position) < 0.09);
    assert!(matches!(&at(&run, 9.0).things[..], [ball] if ball.held && ball.position.y > 0.9));
    assert_eq!(at_the_end("pick_up\nlet go\nwait 2\npick_up").things.len(), 1);
}

#[test]
fn a_throw_winds_up_behind_the_head_and_the_arm_comes_back() {
    let run = play("hold a ball in the right hand\nthrow the ball over 0.6 s\nwait 1");
    let wound = at(&run, 0.58);
    assert!(wound.things[0].position.z < wound.skeleton.skull.position.z - 0.15 && wound.things[0].position.y > 1.3);
    assert!(at(&run, 9.0).skeleton.arms[1].tip.position.y < 0.72);
}

#[test]
fn a_hand_stays_out_of_the_trunk_and_the_head() {
    for lines in ["swing right arm in 45", "turn right arm in 70 and bend right elbow 120", "bend right elbow 150"] {
        let body = at_the_end(lines).skeleton;
        let hand = body.arms[1].ball.position;
        assert!(hand.z > 0.12 || hand.x.abs() > 0.17, "{lines}: {hand}");
        assert!(hand.distance(body.skull.position) > 0.15, "{lines}: {hand}");
    }
}

#[test]
fn a_cartwheel_stands_on_each_hand_without_sliding_it() {
    for (who, way) in [("rose", "left"), ("fox", "right")] {
        let run = play(&format!("on {who}\ncartwheel {way} 360 over 1.5 s"));
        let wrists: Vec<_> = (0..150).map(|frame| at(&run, f64::from(frame) * 0.01).skeleton.arms).collect();
        for side in 0..2 {
            let places = wrists.iter().map(|arms| arms[side].lower.position);
            let down: Vec<_> = places.filter(|wrist| wrist.y < 0.031).collect();
            assert!(down.len() > 10, "{who}: {down:?}");
            assert!(down.iter().all(|wrist| wrist.distance(down[0]) < 0.02), "{who}: {down:?}");
        }
    }
}

#[test]
fn clapping_hands_meet_and_do_not_pass() {
    let run = play("clap");
    let apart = (0..68).map(|frame| at(&run, f64::from(frame) * 0.02).skeleton.arms.map(|arm| arm.ball.position.x));
    assert_near(apart.map(|[left, right]| left - right).fold(1.0, f32::min), 0.06, 0.03);
}

#[test]
fn a_dog_sits_lies_and_stands_again() {
    let ends = |source: &str| {
        let dog = at_the_end(&format!("on a dog\n{source}")).skeleton;
        [dog.legs[0].root.position.y, dog.arms[0].root.position.y]
    };
    assert!(matches!(ends("sit"), [back, front] if back < 0.15 && front > 0.38));
    assert!(matches!(ends("sit up 40 and lift both front paws 10 cm"), [back, front] if back > 0.35 && front > 0.65));
    assert!(matches!(ends("sit\nlift both front paws 10 cm"), [back, front] if back < 0.17 && front < 0.55));
    assert!(matches!(ends("bow"), [back, front] if back > 0.38 && front < 0.22));
    assert!(ends("lie").iter().chain(&ends("lie flat")).all(|&height| height < 0.17));
    assert!(ends("crouch").iter().all(|height| (0.22..0.32).contains(height)));
    assert!(ends("lie flat\nstand").iter().all(|&height| height > 0.395));
}
