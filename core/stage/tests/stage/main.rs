//! What the pictures must show, from source text to pixels.

mod animals;
mod captures;
mod excerpts;
mod lenses;
mod line_ends;
mod people;
mod renaming;

use std::collections::HashSet;

use retablo_base::testing::Project;
use retablo_base::{
    Cancel, FrameRequest, Lens, Picture, Previewer, Run, RunError, RunOptions, Size, Summary, Timing, View,
};
use retablo_stage::{Performance, Stage};

const WIDE: Size = Size { width: 320, height: 180 };
const SQUARE: Size = Size { width: 200, height: 200 };
const TALL: Size = Size { width: 120, height: 360 };
const SPECIES: [&str; 6] = ["rose", "fox", "dog", "cat", "horse", "gull"];
const PAIR: &str = "cast:\n  ana = rose at -1 0\n  rex = dog at 1 0\n";

fn perform(text: &str) -> Performance {
    let mut project = Project::default();
    let file = project.write("test.motion", text);
    project.ask(|db| {
        let source = file.source(db).clone().unwrap();
        Performance::new(&retablo_motion::program(db, file), source, None, &Cancel::default()).unwrap()
    })
}

fn seen_from(around: f32, above: f32) -> Lens {
    Lens { view: Some(View::from(around, above)), ..Lens::default() }
}

fn timing(performance: &Performance) -> Timing {
    let Summary::Timed(timing) = performance.summary() else { panic!("a move is timed") };
    timing
}

fn picture(performance: &Performance, at: f64, size: Size) -> Picture {
    performance.frame(FrameRequest { at, size }, &Cancel::default()).unwrap()
}

/// The left, top, right and bottom of the pixels that `wanted` accepts.
fn extent(picture: &Picture, wanted: impl Fn([u8; 4]) -> bool) -> Option<[u32; 4]> {
    let pixels = (0..).zip(picture.rgba.as_chunks().0).filter(|(_, pixel)| wanted(**pixel));
    let points = pixels.map(|(index, _)| (index % picture.size.width, index / picture.size.width));
    points.map(|(x, y)| [x, y, x, y]).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// Outlines are darker than any part of the plain floor, its shadows or its sky.
fn is_ink([red, green, blue, _]: [u8; 4]) -> bool {
    red.max(green).max(blue) < 130
}

fn differing_pixels(one: &Picture, other: &Picture) -> usize {
    let pairs = one.rgba.chunks(4).zip(other.rgba.chunks(4));
    pairs.filter(|(one, other)| one.iter().zip(*other).any(|(one, other)| one.abs_diff(*other) > 40)).count()
}

#[track_caller]
fn assert_all_differ(pictures: &[(String, Picture)], pixels: usize) {
    for (index, (name, picture)) in pictures.iter().enumerate() {
        for (other_name, other) in &pictures[..index] {
            let differing = differing_pixels(picture, other);
            assert!(differing >= pixels, "{name:?} and {other_name:?} differ in only {differing} pixels");
        }
    }
}

fn last_pictures(texts: impl IntoIterator<Item = String>) -> Vec<(String, Picture)> {
    let last = |text: String| {
        let performance = perform(&text);
        let picture = picture(&performance, timing(&performance).length, SQUARE);
        (text, picture)
    };
    texts.into_iter().map(last).collect()
}

#[test]
fn a_frame_depends_only_on_its_time_and_size() {
    let text = format!("{PAIR}ana: says \"Here, boy!\"\nrex: walks to ana\n");
    let (played, sought) = (perform(&text), perform(&text));
    let frames: Vec<Picture> = (0..8).map(|step| picture(&played, 0.3 * f64::from(step), WIDE)).collect();
    picture(&sought, 1.0, TALL);
    assert!(frames[7] == picture(&sought, 0.3 * 7.0, WIDE));
    assert!(frames[1] == picture(&sought, 0.3, WIDE));
    assert!(frames[1] != frames[7]);
}

#[test]
fn a_program_with_no_moves_shows_the_figure_standing() {
    let performance = perform("");
    let timing = timing(&performance);
    assert_eq!((timing.duration, timing.poster, timing.size), (Some(0.0), 0.0, Size { width: 960, height: 540 }));
    let [left, top, right, bottom] = extent(&picture(&performance, 0.0, WIDE), is_ink).unwrap();
    assert!(bottom - top > WIDE.height * 3 / 4 && bottom - top > 2 * (right - left));
}

#[test]
fn every_library_move_stays_inside_the_picture_and_fills_a_fair_part() {
    let mut project = Project::default();
    let mut texts = Vec::new();
    for species in SPECIES {
        let file = project.write("test.motion", &format!("on {species}\n"));
        let library = project.ask(|db| retablo_motion::program(db, file).actors[0].library.clone());
        texts.extend(library.keys().map(|name| format!("on {species}\n{name}\n")));
    }
    assert!(texts.len() > 50);
    let others =
        ["jump up 1 m and flip back 360", "jump forward 3 m", "ride 30 m", "hold a sword in the right hand\nwave"];
    for text in texts.iter().map(String::as_str).chain(others) {
        let performance = perform(text);
        let length = timing(&performance).length;
        for (size, step) in [WIDE, SQUARE, TALL].into_iter().flat_map(|size| (0..=6).map(move |step| (size, step))) {
            let at = length * f64::from(step) / 6.0;
            let [left, top, right, bottom] = extent(&picture(&performance, at, size), is_ink).unwrap();
            let inside = left > 0 && top > 0 && right < size.width - 1 && bottom < size.height - 1;
            assert!(inside, "{text:?} leaves {size:?} at {at}");
            let large = (right - left).max(bottom - top) > size.width.min(size.height) / 4;
            assert!(large, "{text:?} is a speck in {size:?} at {at}");
        }
    }
}

#[test]
fn a_traveller_is_followed_without_jitter() {
    let performance = perform("walk\n");
    let mark = performance.simulation().at(6.0).characters[0].centre_of_mass.with_y(0.0);
    let size = Size { width: 1280, height: 720 };
    let columns: Vec<f32> = (0..60)
        .map(|step| {
            performance
                .compose(Lens::default(), FrameRequest { at: 5.0 + f64::from(step) / 30.0, size })
                .project(mark)
                .x
        })
        .collect();
    let steps: Vec<f32> = columns.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(steps.iter().all(|step| *step < -3.0), "the ground slides back: {steps:?}");
    assert!(steps.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.3), "at an even pace: {steps:?}");
}

#[test]
fn the_camera_holds_still_for_a_move_on_the_spot() {
    let performance = perform("jacks\n");
    let mark = |at: f64| performance.compose(Lens::default(), FrameRequest { at, size: WIDE }).project(glam::Vec3::X);
    assert!((0..10).all(|step| mark(0.3 * f64::from(step)) == mark(0.0)));
}

#[test]
fn camera_lines_are_obeyed() {
    let performance = perform(&format!("{PAIR}wait 1\ncamera close on rex\nwait 1\ncamera wide\nwait 1\n"));
    let rex = performance.simulation().at(0.0).characters[1].skeleton;
    let head = |at: f64| {
        let frame = performance.compose(Lens::default(), FrameRequest { at, size: WIDE });
        let [skull, chest] = [rex.skull, rex.chest].map(|joint| frame.project(joint.position));
        (skull, skull.distance(chest))
    };
    let (wide, close, wide_again) = (head(0.5), head(1.5), head(2.5));
    assert!(close.1 > 3.0 * wide.1);
    assert!(close.0.distance(glam::Vec2::new(160.0, 90.0)) < 40.0);
    assert_eq!(wide, wide_again);
}

#[test]
fn a_wide_shot_closes_in_as_the_cast_gathers_and_loses_nobody() {
    let performance = perform("cast:\n  ana = rose\n  rex = dog at 12 0 facing ana\nrex: runs to ana\nwait 3\n");
    let length = timing(&performance).length;
    let height = |step: u32| {
        let at = length * f64::from(step) / 100.0;
        let frame = performance.compose(Lens::default(), FrameRequest { at, size: WIDE });
        let cast = performance.simulation().at(at).characters;
        let mut pixels = cast.iter().flat_map(|one| one.skeleton.joints()).map(|joint| frame.project(joint.position));
        assert!(pixels.all(|pixel| (0.0..320.0).contains(&pixel.x) && (0.0..180.0).contains(&pixel.y)), "at {at}");
        frame.project(glam::Vec3::ZERO).y - frame.project(cast[0].skeleton.skull.position).y
    };
    let heights: Vec<f32> = (0..=100).map(height).collect();
    assert!(heights[100] > 2.5 * heights[0] && heights[100] > 90.0, "{heights:?}");
    assert!(heights.windows(2).all(|pair| (0.999..1.05).contains(&(pair[1] / pair[0]))), "smoothly: {heights:?}");
}

#[test]
fn nobody_hides_a_speaker() {
    for camera in ["wide", "close on ana", "follows ana"] {
        let cast = "cast:\n  ana = rose\n  ben = sam at 0 1.2 facing ana\n  star = horse at 2 3\n";
        let text = format!("{cast}camera {camera}\nana:\n  nod head down 1\n  says \"Can you see me?\"\n");
        let performance = perform(&text);
        let frame = performance.compose(Lens::default(), FrameRequest { at: 1.0, size: WIDE });
        let face = frame.project(performance.simulation().at(1.0).characters[0].skeleton.skull.position);
        assert_eq!(frame.source_at(face.x, face.y).map(|range| &text[range]), Some("nod head down 1"), "{camera}");
    }
}

#[test]
fn the_last_words_end_with_the_run_however_its_times_round() {
    for wait in 1..12 {
        let performance = perform(&format!("{PAIR}repeat {wait}:\n  wait 0.1\nana: says \"Good dog.\"\n"));
        let speaks = |at| performance.simulation().at(at).characters[0].speech.is_some();
        let length = timing(&performance).length;
        assert_eq!([speaks(length - 1e-4), speaks(length)], [true, false], "after {wait} waits");
    }
}

#[test]
fn a_wide_shot_shows_a_wave_clear_of_the_head() {
    for (across, side) in [(3, "right"), (-3, "left"), (3, "left")] {
        let cast = format!("cast:\n  sunny = sunny\n  rex = dog at {across} 2 facing sunny\n");
        let performance = perform(&format!("{cast}sunny: turns to rex\nrex: walks to sunny\nsunny: wave {side}\n"));
        let at = timing(&performance).length - 1.15;
        let frame = performance.compose(Lens::default(), FrameRequest { at, size: WIDE });
        let body = performance.simulation().at(at).characters[0].skeleton;
        let [hand, skull, hips] = [body.arms[usize::from(side == "right")].ball, body.skull, body.pelvis]
            .map(|at| frame.project(at.position));
        assert!((hand.x - skull.x).abs() > 0.5 * (hips.y - skull.y), "{across} {side}: {hand} {skull} {hips}");
    }
}

#[test]
fn no_shadow_falls_on_the_sky() {
    let performance = perform("cast:\n  ana = rose\n  star = horse at 1.5 1.5\ncamera close on ana\nwait 1\n");
    for around in (0..36).map(|step| 10.0 * step as f32) {
        let (lens, request) = (seen_from(around, 3.0), FrameRequest { at: 0.5, size: WIDE });
        let [whole, solids] = [lens, Lens { transparent: true, ..lens }]
            .map(|lens| performance.frame_through(lens, request, &Cancel::default()).unwrap());
        let pixels = whole.rgba.chunks(4).zip(solids.rgba.chunks(4)).take(320 * 60);
        assert!(pixels.filter(|(_, solid)| solid[3] == 0).all(|(sky, _)| sky[1] > 210), "from {around}°");
    }
}

#[test]
fn species_people_floors_and_props_each_look_their_own() {
    assert_all_differ(&last_pictures(SPECIES.map(|species| format!("on {species}\n"))), 2000);
    assert_all_differ(&last_pictures(["rose", "sunny", "sam", "ana", "leo"].map(|name| format!("on {name}\n"))), 500);
    let floors = ["sand", "snow", "mud", "ice", "grass"].map(|floor| format!("on {floor}:\n  nod\n"));
    assert_all_differ(&last_pictures(floors.into_iter().chain(["nod\n".to_owned()])), 3000);
    let things = ["ball", "bat", "sword", "book", "gizmo"];
    assert_all_differ(&last_pictures(things.map(|thing| format!("hold a {thing} in the right hand\n"))), 40);
    assert_all_differ(
        &last_pictures(["chair", "stool", "sofa", "barrel"].map(|seat| format!("sit on a {seat}\n"))),
        300,
    );
}

#[test]
fn every_species_shows_twelve_different_feelings() {
    let feelings = "normal happy sad angry surprised scared sleepy laughing worried smug disgusted thinking";
    for species in SPECIES {
        let scene =
            |feeling| format!("cast:\n  one = {species}\ncamera close on one\none: feels {feeling}\nwait 0.1\n");
        assert_all_differ(&last_pictures(feelings.split(' ').map(scene)), 12);
    }
}

#[test]
fn the_mouth_moves_with_speech() {
    let performance = perform("cast:\n  ana = rose\ncamera close on ana\nana: says \"one two three\"\n");
    let frames: HashSet<Vec<u8>> =
        (1..10).map(|step| picture(&performance, 0.09 * f64::from(step), SQUARE).rgba).collect();
    assert!(frames.len() > 4);
}

#[test]
fn left_wears_red_and_right_wears_blue() {
    for species in SPECIES {
        let performance = perform(&format!("on {species}\n"));
        let request = FrameRequest { at: 0.0, size: Size { width: 400, height: 400 } };
        let picture = performance.frame_through(seen_from(0.0, 5.0), request, &Cancel::default()).unwrap();
        let feet = Picture { size: Size { width: 400, height: 130 }, rgba: picture.rgba[400 * 270 * 4..].to_vec() };
        let red = extent(&feet, |[red, green, blue, _]| red > 215 && green < 88 && (54..66).contains(&blue)).unwrap();
        let blue = extent(&feet, |[red, _, blue, _]| red < 50 && blue > 190).unwrap();
        assert!(blue[2] < 200 && 200 < red[0], "{species}, seen from the front: {blue:?} {red:?}");
    }
}

#[test]
fn a_limb_hides_the_body_only_from_its_own_side_and_remembers_its_line() {
    let text = "raise right arm forward 20 and swing right arm in 30\nbend right elbow 90 and turn right arm in 70\n";
    let performance = perform(text);
    let arm = performance.simulation().at(0.6).characters[0].skeleton.arms[1];
    let line_seen_from = |around: f32| {
        let frame = performance.compose(seen_from(around, 0.0), FrameRequest { at: 0.6, size: WIDE });
        let pixel = frame.project(arm.middle.position.lerp(arm.lower.position, 0.6));
        frame.source_at(pixel.x, pixel.y).map(|range| &text[range])
    };
    assert_eq!(line_seen_from(0.0), text.lines().nth(1));
    assert_eq!(line_seen_from(180.0), None);
}

#[test]
fn speech_stays_inside_the_picture_and_remembers_its_line() {
    let speeches = ["Hi".to_owned(), "so many words ".repeat(300), "a".repeat(5000), "¿Qué? 你好 🙂".to_owned()];
    for (speech, size) in speeches.iter().flat_map(|speech| [WIDE, TALL].map(|size| (speech, size))) {
        let line = format!("says \"{speech}\"");
        let text = format!("{PAIR}together:\n  ana: {line}\n  rex: {line}\n");
        let frame = perform(&text).compose(Lens::default(), FrameRequest { at: 0.1, size });
        let [left, top, right, bottom] = extent(&frame.draw(&Cancel::default()).unwrap(), is_ink).unwrap();
        assert!(left > 0 && top > 0 && right < size.width - 1 && bottom < size.height - 1, "{size:?}");
        let points = (0..size.height).step_by(8).flat_map(|y| (0..size.width).step_by(8).map(move |x| (x, y)));
        let said: HashSet<_> = points.filter_map(|(x, y)| frame.source_at(x as f32, y as f32)).collect();
        assert_eq!(said.iter().filter(|range| text[**range].ends_with(&line)).count(), 2);
    }
}

#[test]
fn extreme_pictures_and_casts_are_drawn() {
    let texts = [
        format!("{PAIR}ana:\n  on grass:\n    says \"Hello there\"\n"),
        "cast:\n  a1 = dog size 0.000001\n  b1 = horse at 900000 -900000 size 100000\ncamera close on a1\nb1: says \"\"\n".to_owned(),
        "cast:\n  a1 = gull size 99999999999999999999999999999999999999999\na1: flap\n".to_owned(),
        "on ice:\n  jump up 900 m\n  ride 100000 m\n".to_owned(),
    ];
    for performance in texts.iter().map(|text| perform(text)) {
        for (width, height) in [(1, 1), (1, 900), (900, 1), (2, 3), (9000, 5), (200, 100)] {
            for at in [0.0, 0.4, 30.0, f64::NAN] {
                let picture = picture(&performance, at, Size { width, height });
                assert_eq!(picture.rgba.len(), (width * height * 4) as usize);
                assert!(picture.rgba.chunks(4).all(|pixel| pixel[3] == 255));
            }
        }
    }
}

#[test]
fn the_summary_has_a_cue_for_each_line_and_a_telling_poster() {
    let timing = timing(&perform(&format!("{PAIR}wait 2\nana:\n  raise both arms up\n  lower both arms\nwait 2\n")));
    let cues: Vec<_> = timing.cues.iter().map(|cue| (cue.group.as_deref(), &*cue.label)).collect();
    assert_eq!(
        cues,
        [(None, "wait 2"), (Some("ana"), "raise both arms up"), (Some("ana"), "lower both arms"), (None, "wait 2")]
    );
    assert!((timing.poster - 2.3).abs() < 0.1, "the arms are up at 2.3 s, not at {}", timing.poster);
}

#[test]
fn an_open_pose_makes_a_better_poster_than_a_tuck_in_the_air() {
    let timing = timing(&perform("raise both arms out 150\nlower both arms\njump up 60 cm and flip back 360\n"));
    assert!((timing.poster - 0.3).abs() < 0.1, "the arms are out at 0.3 s, not at {}", timing.poster);
}

#[test]
fn inputs_are_refused_and_a_frame_can_be_cancelled() {
    let mut project = Project::default();
    let file = project.write("test.motion", "wave\n");
    let work = project.ask(|db| Stage.work(db, file)).unwrap();
    let options = RunOptions { inputs: vec![("pace".to_owned(), "2".to_owned())], ..RunOptions::default() };
    let cancel = Cancel::default();
    assert!(matches!(work.clone().run(&options, &cancel), Err(RunError::Usage(message)) if message.contains("pace")));
    let run = work.run(&RunOptions::default(), &cancel).unwrap();
    cancel.cancel();
    assert!(run.frame(FrameRequest { at: 0.0, size: WIDE }, &cancel).is_err());
}
