//! What the animals must show.

use glam::Vec3;
use retablo_base::{Cancel, FrameRequest, Lens, Picture, Size};

use crate::{differing_pixels, extent, is_ink, perform, seen_from, timing};

const SIZE: Size = Size { width: 320, height: 320 };

fn last_picture(text: &str, lens: Lens) -> Picture {
    let performance = perform(text);
    performance
        .compose(lens, FrameRequest { at: timing(&performance).length, size: SIZE })
        .draw(&Cancel::default())
        .unwrap()
}

#[test]
fn an_animal_that_lies_down_rests_on_the_floor() {
    let poses = ["lie", "lie flat", "bow 45", "lie\nlower neck 70 and nod head down 60"];
    let four_legged = ["dog", "cat", "horse"].into_iter().flat_map(|who| poses.map(|pose| format!("on {who}\n{pose}")));
    for text in four_legged.chain(["on gull\nlean 80".into(), "on fox\nflip back 90 over 1 s".into()]) {
        let performance = perform(&text);
        let at = timing(&performance).length;
        let frame = performance.compose(seen_from(-90.0, 0.0), FrameRequest { at, size: SIZE });
        let [.., bottom] = extent(&frame.draw(&Cancel::default()).unwrap(), is_ink).unwrap();
        // The floor is lowest in the picture under the joint that is nearest the camera.
        let skeleton = performance.simulation().at(at).characters[0].skeleton;
        let rows = || skeleton.joints().map(|joint| frame.project(joint.position * Vec3::new(1.0, 0.0, 1.0)).y);
        let (far, near) = (rows().fold(f32::MAX, f32::min), rows().fold(f32::MIN, f32::max));
        assert!(
            (far - 2.0..near + 3.0).contains(&(bottom as f32)),
            "{text:?} ends at {bottom}, not from {far} to {near}"
        );
    }
}

#[test]
fn an_open_mouth_shows_from_the_front_and_from_the_side() {
    for (who, mouth) in [("dog", "mouth"), ("cat", "mouth"), ("horse", "mouth"), ("fox", "mouth"), ("gull", "beak")] {
        for around in [0.0, -70.0] {
            let [shut, open] = [0, 35].map(|degrees| {
                let text = format!("cast:\n  pet = {who}\ncamera close on pet\npet: open {mouth} {degrees}");
                last_picture(&text, seen_from(around, 5.0))
            });
            assert!(differing_pixels(&shut, &open) > 60, "the {who} from {around}");
        }
    }
}

#[test]
fn a_wing_is_broad_all_through_its_beat() {
    let performance = perform("on a gull\nflap");
    for at in [0.39, 0.43, 0.45, 0.47, 0.51] {
        let lens = Lens { transparent: true, ..seen_from(0.0, 5.0) };
        let frame = performance.compose(lens, FrameRequest { at, size: SIZE });
        let picture = frame.draw(&Cancel::default()).unwrap();
        for wing in performance.simulation().at(at).characters[0].skeleton.arms {
            let [shoulder, wrist] = [wing.root, wing.lower].map(|joint| frame.project(joint.position));
            let column = picture.rgba.as_chunks::<4>().0.iter().skip(wrist.x as usize).step_by(SIZE.width as usize);
            let breadth = column.filter(|pixel| pixel[3] == 255).count() as f32;
            assert!((0.4..1.2).contains(&(breadth / shoulder.distance(wrist))), "{breadth} pixels at {at}");
        }
    }
}
