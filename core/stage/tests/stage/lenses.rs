//! What a viewer may ask of a frame: another side, a portrait, ghosts, balance and transparency.

use glam::Vec3;
use retablo_base::{Cancel, FrameRequest, Lens, Picture, Run, Size, View};
use retablo_stage::Performance;

use crate::{PAIR, SPECIES, SQUARE, TALL, WIDE, differing_pixels, extent, perform, picture, seen_from, timing};

const CLEAR: Lens =
    Lens { view: None, portrait_of: None, onion_skin: false, balance: false, transparent: true, materias: false };

fn through(performance: &Performance, lens: Lens, at: f64, size: Size) -> Picture {
    performance.frame_through(lens, FrameRequest { at, size }, &Cancel::default()).unwrap()
}

fn count(picture: &Picture, wanted: impl Fn([u8; 4]) -> bool) -> usize {
    picture.rgba.as_chunks().0.iter().filter(|pixel| wanted(**pixel)).count()
}

/// An edge that covers nearly all of a pixel is rounded to opaque, so the two may differ by one.
fn agree_where_opaque(clear: &Picture, other: &Picture) -> bool {
    let mut pairs = clear.rgba.chunks(4).zip(other.rgba.chunks(4)).filter(|(clear, _)| clear[3] == 255);
    pairs.all(|(clear, other)| clear.iter().zip(other).all(|(one, other)| one.abs_diff(*other) <= 1))
}

/// The width and height of what is drawn, which must not touch an edge.
#[track_caller]
fn whole(picture: &Picture, what: &str) -> [u32; 2] {
    let [left, top, right, bottom] = extent(picture, |pixel| pixel[3] > 0).expect(what);
    let Size { width, height } = picture.size;
    assert!(left > 0 && top > 0 && right < width - 1 && bottom < height - 1, "{what} is cropped at {width}×{height}");
    [right - left, bottom - top]
}

#[test]
fn an_orbit_starts_from_the_works_own_camera() {
    let scene =
        format!("{PAIR}rex: walks to ana\ncamera close on ana\nana: nod head down 40\ncamera follows rex\nwait 1\n");
    for text in ["walk\n", "on a horse\nwag\n", &scene] {
        let performance = perform(text);
        for (size, step) in [WIDE, TALL].into_iter().flat_map(|size| (0..=12).map(move |step| (size, step))) {
            let at = timing(&performance).length * f64::from(step) / 12.0;
            let lens = Lens { view: performance.view_at(at), ..Lens::default() };
            assert!(lens.view.is_some());
            assert!(through(&performance, lens, at, size) == picture(&performance, at, size), "{text:?} at {at}");
        }
    }
}

#[test]
fn going_round_keeps_the_size_and_zoom_multiplies_it() {
    let performance = perform("on a horse\nwait 1\n");
    let metre = |around: f32, zoom: f32| {
        let lens = Lens { view: Some(View { around, above: 0.0, zoom }), ..Lens::default() };
        let frame = performance.compose(lens, FrameRequest { at: 0.0, size: SQUARE });
        frame.project(Vec3::ZERO).y - frame.project(Vec3::Y).y
    };
    for around in (0..36).map(|step| 10.0 * step as f32) {
        assert!((metre(around, 1.0) / metre(0.0, 1.0) - 1.0).abs() < 0.08, "at {around}°");
        assert!((metre(around, 2.0) / metre(around, 1.0) - 2.0).abs() < 1e-3);
    }
}

#[test]
fn every_named_view_holds_the_whole_subject() {
    let moves = ["jump up 1 m and flip back 360\n", "run\n", "on a horse\ntrot\n", "on a gull\nflap\n"];
    for text in moves.map(str::to_owned).into_iter().chain([format!("{PAIR}rex: walks to ana\n")]) {
        let performance = perform(&text);
        for ((name, view), size) in View::NAMED.into_iter().flat_map(|view| [(view, WIDE), (view, TALL)]) {
            for at in [0.0, 0.3, 0.6, 2.0] {
                let picture = through(&performance, Lens { view: Some(view), ..CLEAR }, at, size);
                whole(&picture, &format!("{text:?} from the {name} at {at}"));
            }
        }
    }
}

#[test]
fn a_view_out_of_reach_gives_the_nearest_within_it() {
    let performance = perform("wave\n");
    let seen = |lens| through(&performance, lens, 0.5, WIDE);
    assert!(seen(seen_from(20.0, -60.0)) == seen(seen_from(20.0, 0.0)));
    assert!(seen(seen_from(380.0, 200.0)) == seen(seen_from(20.0, 90.0)));
    let nonsense = View { around: f32::NAN, above: f32::INFINITY, zoom: f32::NAN };
    assert!(seen(Lens { view: Some(nonsense), ..Lens::default() }) == seen(seen_from(0.0, 0.0)));
}

#[test]
fn a_portrait_is_of_one_character_whole_and_large() {
    for species in SPECIES {
        let scene = |other: &str| {
            perform(&format!(
                "cast:\n  one = {species} at 4 3\n  two = {other}\ncamera close on two\none: says \"Hi\"\n"
            ))
        };
        let [beside, apart] = ["dog at 4.2 3", "cat at -9 0"]
            .map(|other| through(&scene(other), Lens { portrait_of: Some(0), ..CLEAR }, 0.2, SQUARE));
        assert!(beside == apart, "{species}");
        assert!(whole(&beside, species).into_iter().max() > Some(130), "{species}");
    }
}

#[test]
fn a_transparent_frame_laid_over_the_ground_has_no_halo() {
    let performance = perform("raise both arms out 120\n");
    let size = Size { width: 400, height: 400 };
    let (clear, grounded) = (through(&performance, CLEAR, 0.3, size), picture(&performance, 0.3, size));
    assert!(count(&clear, |pixel| pixel[3] == 0) > 400 * 400 / 2);
    assert!(agree_where_opaque(&clear, &grounded));
    // The soft edge is the colour of the outline, with nothing of a backdrop in it.
    let edge = count(&clear, |pixel| (30..225).contains(&pixel[3]));
    let pale = count(&clear, |pixel| (30..225).contains(&pixel[3]) && pixel[..3].iter().all(|channel| *channel > 130));
    assert!(edge > 500 && pale * 50 < edge, "{pale} of {edge}");
}

#[test]
fn ghosts_lie_behind_the_figure_and_tell_before_from_after() {
    let performance = perform("wait 1\nraise left arm out 170 over 1 s\n");
    let lens = Lens { view: Some(View::from(0.0, 0.0)), ..CLEAR };
    let both = |at| [lens, Lens { onion_skin: true, ..lens }].map(|lens| through(&performance, lens, at, SQUARE));
    let [plain, haunted] = both(0.4);
    assert!(plain == haunted, "nothing moves");
    let [plain, haunted] = both(1.5);
    assert!(agree_where_opaque(&plain, &haunted));
    let ghostly = |alpha: u8| (40..200).contains(&alpha);
    let before = extent(&haunted, |[red, green, blue, alpha]| ghostly(alpha) && red > 170 && green < 75 && blue > 200);
    let after = extent(&haunted, |[red, green, _, alpha]| ghostly(alpha) && red < 10 && green > 155);
    let (before, after) = (before.unwrap(), after.unwrap());
    assert!(after[1] < before[1] && after[3] < before[3], "the arm rises: {before:?} {after:?}");
}

#[test]
fn balance_is_green_over_the_support_and_red_where_it_would_fall() {
    let colours = |text: &str, at: f64| {
        let performance = perform(text);
        let lens = Lens { balance: true, ..Lens::default() };
        let size = Size { width: 400, height: 400 };
        let shown = through(&performance, lens, at, size);
        assert!(differing_pixels(&shown, &picture(&performance, at, size)) > 200);
        [[0x0c, 0x9f, 0x5a, 255], [0xe8, 0x14, 0x3c, 255]].map(|colour| count(&shown, |pixel| pixel == colour) > 20)
    };
    assert_eq!(colours("shift weight onto the right foot\nlift left foot 20 cm\nwait 1\n", 1.5), [true, false]);
    assert_eq!(colours("shift weight left 30 cm\nwait 1\n", 1.0), [false, true]);
    assert_eq!(colours("walk\n", 2.1), [false, false], "a step is outside, but catches itself");
    assert_eq!(colours("jump up 1 m\n", 0.45), [false, false]);
}
