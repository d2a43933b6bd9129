//! BVH files, as the `bvh_anim` crate reads them.

use std::collections::HashMap;

use bvh_anim::{Axis, Bvh};
use glam::{Affine3A, Quat, Vec3};
use retablo_base::Run;
use retablo_base::testing::Project;
use retablo_motion::sim::{Character, Species};

use crate::{SPECIES, perform};

const MILLIMETRE: f32 = 0.001;

/// Where each joint is, and under `NAME.end` each end site. Channels apply in the order of the file.
fn positions(bvh: &Bvh, frame: usize) -> HashMap<String, Vec3> {
    let (mut transforms, mut positions) = (Vec::<Affine3A>::new(), HashMap::new());
    for joint in bvh.joints() {
        let joint = joint.data();
        let (mut offset, mut turn) = (Vec3::from_array((*joint.offset()).into()), Quat::IDENTITY);
        for channel in joint.channels() {
            let axis =
                [Axis::X, Axis::Y, Axis::Z].iter().position(|axis| *axis == channel.channel_type().axis()).unwrap();
            let value = bvh.frames().nth(frame).unwrap().as_slice()[channel.motion_index()];
            if channel.channel_type().is_position() {
                offset[axis] = value;
            } else {
                turn *= Quat::from_axis_angle(Vec3::AXES[axis], value.to_radians());
            }
        }
        let parent = joint.parent_index().map_or(Affine3A::IDENTITY, |parent| transforms[parent]);
        let transform = parent * Affine3A::from_rotation_translation(turn, offset);
        positions.insert(joint.name().to_string(), transform.translation.into());
        if let Some(end) = joint.end_site() {
            positions
                .insert(format!("{}.end", joint.name()), transform.transform_point3(Vec3::from_array((*end).into())));
        }
        transforms.push(transform);
    }
    positions
}

/// The same by the simulation, under the names that the manual gives.
fn simulated(character: &Character) -> HashMap<String, Vec3> {
    let skeleton = &character.skeleton;
    let (arm, leg, face) = match character.species {
        Species::Person | Species::Fox => ("Arm ForeArm Hand Fingers", "UpLeg Leg Foot ToeBase", skeleton.skull),
        Species::Gull => ("Wing ForeWing WingHand WingTip", "UpLeg Leg Foot ToeBase", skeleton.nose),
        _ => ("FrontUpLeg FrontLeg FrontFoot FrontPaw", "BackUpLeg BackLeg BackFoot BackPaw", skeleton.nose),
    };
    let mut joints = HashMap::new();
    let mut chain = |side: &str, names: &str, places: &[&retablo_motion::sim::Joint]| {
        let end = format!("{}.end", names.rsplit(' ').next().unwrap());
        let names = names.split(' ').chain([&*end]).map(|name| format!("{side}{name}"));
        joints.extend(names.zip(places.iter().map(|joint| joint.position)));
    };
    chain("", "Hips Spine Neck Head", &[&skeleton.pelvis, &skeleton.waist, &skeleton.neck, &skeleton.head, &face]);
    for (index, side) in ["Left", "Right"].into_iter().enumerate() {
        chain(side, "Shoulder", &[&skeleton.chest]);
        chain(side, arm, &skeleton.arms[index].joints());
        chain(side, leg, &skeleton.legs[index].joints());
    }
    if character.species != Species::Person {
        chain("", "Tail1 Tail2", &skeleton.tail.each_ref());
    }
    joints
}

/// Reads back the first seconds of each character.
#[track_caller]
fn check(text: &str, fps: f64) -> Vec<Bvh> {
    let performance = perform(text);
    let frames = (performance.simulation().length().min(4.0) * fps) as usize + 1;
    let read = |(place, capture): (usize, &retablo_base::Capture)| {
        let bvh = bvh_anim::from_str(&capture.bvh).unwrap();
        assert_eq!(bvh.num_frames(), frames);
        assert!((bvh.frame_time().as_secs_f64() * fps - 1.0).abs() < 1e-4);
        for frame in 0..frames {
            let expected = simulated(&performance.simulation().at(frame as f64 / fps).characters[place]);
            let found = positions(&bvh, frame);
            assert_eq!(found.len(), expected.len());
            for (name, position) in expected {
                let miss = found[&name].distance(position);
                assert!(miss < MILLIMETRE, "{name} is {miss} m out in frame {frame} of {text:?}");
            }
        }
        bvh
    };
    performance.captures(fps, frames).iter().enumerate().map(read).collect()
}

#[test]
fn every_library_move_on_every_body_is_read_back_within_a_millimetre() {
    for body in SPECIES {
        let mut project = Project::default();
        let file = project.write("test.motion", &format!("on {body}\nwait 1\n"));
        let program = project.ask(|db| retablo_motion::program(db, file));
        assert!(program.actors[0].library.len() >= 3);
        for name in program.actors[0].library.keys() {
            let [bvh] = &check(&format!("on {body}\n{name}\n"), 7.0)[..] else { panic!("one body is one file") };
            assert!(bvh.num_frames() > 1, "{name} did not play on {body}");
            // Many programs ignore the position channels of any joint but the root.
            let loose = bvh.joints().skip(1).find(|joint| joint.data().num_channels() != 3);
            assert_eq!(loose.map(|joint| joint.data().name().to_string()), None, "in {name} on {body}");
        }
    }
}

#[test]
fn angles_run_on_through_flips_spins_and_cartwheels() {
    for body in ["rose", "dog"] {
        for (lines, whole_turns) in [
            ("jump up 90 cm and flip back 360", 1.0),
            ("spin left 90 over 0.6 s\njump up 90 cm and flip forward 360", 1.0),
            ("spin right 720 over 3 s", 2.0),
            ("cartwheel left 360 over 1.5 s", 1.0),
        ] {
            let bvh = check(&format!("on {body}\n{lines}\nwait 0.1\n"), 60.0).remove(0);
            let frames: Vec<&[f32]> = bvh.frames().map(|frame| frame.as_slice()).collect();
            let steps = frames.windows(2).flat_map(|pair| pair[0].iter().zip(pair[1]).map(|(a, b)| (a - b).abs()));
            let largest = steps.fold(0.0, f32::max);
            assert!(largest < 60.0, "an angle jumps by {largest} in {lines:?} on {body}");
            let wound = frames[frames.len() - 1][3..6].iter().fold(0.0, |most, angle| angle.abs().max(most));
            assert!((wound - 360.0 * whole_turns).abs() < 30.0, "the hips end at {wound} in {lines:?} on {body}");
        }
    }
}

#[test]
fn a_scene_keeps_its_places_and_sizes() {
    let text =
        "cast:\n  ana = rose at -1 0\n  rex = dog at 2 3 facing ana size 0.5\nana: big_shrug\nrex: runs to ana\n";
    let names: Vec<String> = perform(text).captures(24.0, 1).into_iter().map(|capture| capture.character).collect();
    assert_eq!(names, ["ana", "rex"]);
    let hips = positions(&check(text, 12.0)[1], 0)["Hips"];
    assert!(hips.distance(Vec3::new(-2.0, 0.21, 3.0)) < 0.15, "{hips}");
    assert_eq!(perform("wave\n").captures(24.0, 1)[0].character, "");
}
