//! People, what they hold, and what they say.

use glam::Vec3;
use retablo_base::{Cancel, FrameRequest, Lens, Size};
use retablo_motion::sim::Skeleton;

use crate::{SQUARE, WIDE, assert_all_differ, extent, is_ink, perform, picture, seen_from, timing};

/// The line that a click finds at a point of the body, as `text` leaves it.
fn line_at(text: &str, around: f32, point: impl Fn(&Skeleton) -> Vec3) -> Option<&str> {
    let performance = perform(text);
    let at = timing(&performance).length;
    let frame =
        performance.compose(seen_from(around, 0.0), FrameRequest { at, size: Size { width: 600, height: 600 } });
    let pixel = frame.project(point(&performance.simulation().at(at).characters[0].skeleton));
    frame.source_at(pixel.x, pixel.y).map(|range| &text[range])
}

#[test]
fn each_part_remembers_the_line_that_moved_it() {
    type Point = fn(&Skeleton) -> Vec3;
    let parts: [(&str, Point); 7] = [
        ("lean forward 5", |body| body.waist.position.midpoint(body.chest.position)),
        ("nod head down 5", |body| body.skull.position),
        ("raise left arm out 60", |body| body.arms[0].root.position.midpoint(body.arms[0].middle.position)),
        ("bend left elbow 10", |body| body.arms[0].middle.position.midpoint(body.arms[0].lower.position)),
        ("bend left wrist 10", |body| body.arms[0].lower.position.midpoint(body.arms[0].ball.position)),
        ("swing right leg out 20", |body| body.legs[1].root.position.midpoint(body.legs[1].middle.position)),
        ("bend right knee 30", |body| body.legs[1].middle.position.midpoint(body.legs[1].lower.position)),
    ];
    let text = parts.iter().fold("shift weight onto the left foot\n".to_owned(), |text, (line, _)| text + line + "\n");
    for (line, point) in parts {
        assert_eq!(line_at(&text, -10.0, point), Some(line));
    }
}

#[test]
fn a_part_that_is_only_carried_goes_with_the_line_that_carried_it() {
    let text = "hold a bat in the right hand\nraise left arm out 60\nturn right palm up 5\n";
    assert_eq!(line_at(text, 0.0, |body| body.arms[0].lower.position), Some("raise left arm out 60"));
    assert_eq!(line_at(text, 0.0, |body| body.skull.position), None);
    assert!(line_at(text, -90.0, |body| body.arms[1].ball.position + Vec3::Z * 0.4).is_some());
}

#[test]
fn no_gap_opens_along_a_bone_in_any_pose() {
    let poses = [
        "raise both arms up 180 and shrug 40 and nod head up 60",
        "swing both arms back 60 and lean back 25 and turn body left 45 and bend neck 70",
        "squat 45 cm and bow 100 and bend both elbows 150",
        "swing left leg forward 120 and lean right 35 and raise both arms out 90 and bend both wrists back 70",
    ];
    for (pose, who) in poses.into_iter().zip(["sunny", "sam", "ana", "rose"]) {
        let performance = perform(&format!("on {who}\nspin left 1 over 0.05 s\n{pose} over 0.1 s\n"));
        let body = performance.simulation().at(0.15).characters[0].skeleton;
        let mut bones = vec![[body.pelvis, body.waist], [body.waist, body.chest], [body.chest, body.skull]];
        for limb in body.arms.into_iter().chain(body.legs) {
            bones.extend([[limb.root, limb.middle], [limb.middle, limb.lower], [limb.lower, limb.ball]]);
        }
        for around in [0.0, 90.0, 215.0] {
            let frame = performance.compose(seen_from(around, 10.0), FrameRequest { at: 0.15, size: SQUARE });
            for ([from, to], step) in bones.iter().flat_map(|bone| (0..8u8).map(move |step| (bone, step))) {
                let pixel = frame.project(from.position.lerp(to.position, f32::from(step) / 8.0));
                assert!(frame.source_at(pixel.x, pixel.y).is_some(), "{pose:?} from {around}, after {from:?}");
            }
        }
    }
}

#[test]
fn every_shape_of_thing_looks_its_own() {
    let things = "ball bat sword axe cup book phone umbrella racket broom guitar bottle balloon bag shield gizmo";
    let held = |thing: &str| {
        let text = format!("hold a {thing} in the right hand and raise right arm out 40 and bend right elbow 90\n");
        (thing.to_owned(), picture(&perform(&text), 0.3, SQUARE))
    };
    assert_all_differ(&things.split(' ').map(held).collect::<Vec<_>>(), 25);
}

#[test]
fn a_dropped_thing_lies_on_the_floor() {
    for thing in ["sword", "basketball", "cup", "umbrella", "bag", "gizmo"] {
        let performance =
            perform(&format!("hold a {thing} in the right hand\nraise right arm out 90\nlet go\nwait 2\n"));
        let request = FrameRequest { at: 2.5, size: Size { width: 500, height: 300 } };
        let frame = performance.compose(seen_from(0.0, 0.0), request);
        let lying = performance.simulation().at(2.5).characters[0].things[0].position;
        let floor = frame.project(lying.with_y(0.0));
        let mut picture = frame.draw(&Cancel::default()).unwrap();
        // Only the columns under the thing are looked at.
        for (index, pixel) in picture.rgba.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            if ((index % 500) as f32 - floor.x).abs() > 6.0 {
                *pixel = [255; 4];
            }
        }
        let [.., bottom] = extent(&picture, is_ink).unwrap();
        let below = bottom as f32 - floor.y;
        let slack = frame.project(lying.with_y(0.0) + Vec3::Z).y - floor.y;
        assert!((-2.5..2.5 + slack).contains(&below), "a {thing} ends {below} pixels under the floor");
    }
}

#[test]
fn no_bubble_covers_a_face() {
    let cast = "cast:\n  ana = rose at -0.8 0\n  leo = sam at 0 0\n  rex = dog at 0.5 1\n";
    let says = "says \"Down here, both of you, and listen to what I have to say.\"";
    let beats = [
        format!("rex: {says}\n"),
        format!("together:\n  ana: {says}\n  leo: {says}\n  rex: {says}\n"),
        format!("camera close on leo\nleo: {says}\n"),
    ];
    for (beat, size) in beats.iter().flat_map(|beat| [WIDE, SQUARE].map(|size| (beat, size))) {
        let text = format!("{cast}{beat}");
        let performance = perform(&text);
        let frame = performance.compose(Lens::default(), FrameRequest { at: 0.5, size });
        for character in performance.simulation().at(0.5).characters {
            for offset in [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
                let pixel = frame.project(character.skeleton.skull.position + 0.1 * offset);
                let line = frame.source_at(pixel.x, pixel.y).map_or("", |range| &text[range]);
                assert!(!line.ends_with(says), "{beat:?} covers {} in {size:?}", character.name);
            }
        }
    }
}
