//! How two legs walk, run and land.

use glam::Vec3;
use retablo_motion::sim::{Character, Joint, Simulation};

use crate::{assert_near, at, play};

fn toes_up(character: &Character, side: usize) -> f32 {
    (character.skeleton.legs[side].lower.rotation * Vec3::Z).y.asin().to_degrees()
}

/// Degrees to the left.
fn turn(joint: Joint) -> f32 {
    let ahead = joint.rotation * Vec3::Z;
    ahead.x.atan2(ahead.z).to_degrees()
}

/// The least and the most of something over the third second.
fn range(run: &Simulation, measure: impl Fn(&Character) -> f32) -> (f32, f32) {
    let values = (200..300).map(|frame| measure(&at(run, f64::from(frame) * 0.01)));
    values.fold((f32::MAX, f32::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

#[test]
fn a_walk_lands_on_the_heel_and_leaves_by_the_toes() {
    let landing = at(&play("walk"), 2.5);
    assert!(toes_up(&landing, 0) > 15.0 && toes_up(&landing, 1) < -15.0);
    assert_near(toes_up(&at(&play("walk"), 2.7), 0), 0.0, 1.0);
}

#[test]
fn the_hips_rise_sway_and_turn_against_the_shoulders() {
    let run = play("walk");
    let [landing, passing] = [2.5, 2.75].map(|time| at(&run, time).skeleton);
    assert!((0.015..0.06).contains(&(passing.pelvis.position.y - landing.pelvis.position.y)));
    assert!((0.01..0.05).contains(&passing.pelvis.position.x));
    assert!(passing.legs[0].root.position.y > passing.legs[1].root.position.y + 0.005);
    assert!(turn(landing.pelvis) < -4.0 && turn(landing.chest) > 3.0);
    assert_near(turn(landing.head), 0.0, 1.0);
}

#[test]
fn a_run_leans_drives_its_knees_and_keeps_its_elbows_bent() {
    let run = play("run");
    assert!(range(&run, |body| (body.skeleton.chest.rotation * Vec3::Y).z).0 > 0.15);
    assert!(range(&run, |body| body.skeleton.legs[0].middle.position.y).1 > 0.7);
    let reach = |body: &Character| body.skeleton.arms[0].root.position.distance(body.skeleton.arms[0].lower.position);
    assert!(range(&run, reach).1 < 0.47);
}

#[test]
fn a_long_running_stride_is_not_a_lunge() {
    let (lowest, _) = range(&play("run stride 1.3 m"), |body| body.skeleton.pelvis.position.y);
    assert!(lowest > 0.8, "{lowest}");
}

#[test]
fn a_jump_crouches_leaves_at_speed_and_lands_softly() {
    let run = play("jump up 40 cm over 1.2 s\nwait 1");
    let height = |time: f64| at(&run, time).skeleton.pelvis.position.y;
    let times = || (0..200).map(|frame| f64::from(frame) * 0.01);
    let mut flying = times().filter(|&time| at(&run, time).support.is_empty());
    let (off, down) = (flying.next().unwrap(), flying.next_back().unwrap());
    assert!(times().any(|time| time < off && height(time) < 0.78));
    assert!(times().any(|time| time > down && height(time) < 0.78));
    let launch = (2.0_f32 * 9.81 * 0.4).sqrt();
    assert_near((height(off - 0.01) - height(off - 0.02)) / 0.01 / launch, 1.0, 0.25);
    assert_near(height(9.0), 0.91, 0.002);
}

#[test]
fn a_foot_sinks_into_sand_and_lifts_higher_out_of_it() {
    let ball = |source| range(&play(source), |body| body.skeleton.legs[0].ball.position.y);
    let (firm, sand) = (ball("walk"), ball("on sand:\n  walk"));
    assert!(sand.0 < firm.0 - 0.005 && sand.1 > firm.1 + 0.04, "{firm:?} {sand:?}");
}
