//! A kept list looks like the same list drawn plainly, whatever was drawn before.

use std::sync::Arc;

use retablo_base::{Cancel, Size};
use retablo_canvas::shapes::{circle, rect};
use retablo_canvas::{Color, DisplayList, Grain, Group, Paint, Surface, Transform};

const SIZE: Size = Size { width: 700, height: 400 };

/// Larger than the picture and than a tile, with opaque, translucent and empty parts.
fn scene(ground: Color) -> DisplayList {
    let mut list = DisplayList::new();
    list.fill(rect(-300.0, 180.0, 2000.0, 900.0), ground);
    list.fill(circle(220.0, 150.0, 120.0), Color::hex(0xc03020).with_alpha(0.5));
    list.fill(circle(620.0, 60.0, 30.0), Color::hex(0x203080));
    list
}

fn shown(list: impl Into<Arc<DisplayList>>, transform: Transform, opacity: f32) -> Surface {
    let (mut outer, mut surface) = (DisplayList::new(), Surface::new(SIZE, Color::WHITE));
    outer.group(Group::new(list).transform(transform).opacity(opacity));
    surface.draw(&outer, Transform::identity(), &Cancel::default()).unwrap();
    surface
}

fn transforms() -> [Transform; 8] {
    [
        Transform::identity(),
        Transform::from_translate(-37.0, 12.0),
        Transform::from_translate(-37.3, 12.6),
        Transform::from_row(1.07, 0.0, 0.0, 1.07, -20.5, -9.25),
        Transform::from_row(0.3, 0.0, 0.0, 0.4, 100.0, 20.0),
        Transform::from_row(-1.0, 0.0, 0.0, 1.0, 690.5, 0.0),
        Transform::from_row(3.0, 0.0, 0.0, -2.0, -400.0, 600.0),
        Transform::from_rotate_at(31.0, 350.0, 200.0),
    ]
}

#[test]
fn it_differs_from_plain_drawing_only_along_edges() {
    let ground = Color::hex(0x408050);
    for (transform, opacity) in transforms().into_iter().flat_map(|transform| [(transform, 1.0), (transform, 0.6)]) {
        let (plain, kept) = (shown(scene(ground), transform, opacity), shown(scene(ground).kept(), transform, opacity));
        let (plain, width) = (plain.pixels(), SIZE.width as usize);
        for index in 2 * width + 2..plain.len() - 2 * width - 2 {
            let (expected, found) = (plain[index], kept.pixels()[index]);
            if expected != found && (0..4).any(|channel| expected[channel].abs_diff(found[channel]) > 1) {
                let around = [2, 2 * width - 2, 2 * width, 2 * width + 2].map(|by| [index - by, index + by]);
                let is_edge = around.as_flattened().iter().any(|&near| plain[near] != expected);
                assert!(is_edge || [0, 1, width - 2, width - 1].contains(&(index % width)), "{transform:?} at {index}");
            }
        }
    }
}

#[test]
fn its_pixels_do_not_depend_on_what_was_drawn_before() {
    // An item that draws nothing gives the same picture another place in the store.
    let grained = |unseen: u8| {
        let mut list = scene(Color::hex(0x408051));
        let paint =
            Paint::Grained { color: Color::hex(0xd0b080), grain: Grain::Paper, transform: Transform::identity() };
        list.fill(circle(400.0, 260.0, 200.0), paint);
        list.fill(circle(400.0, 260.0, 9.0), Color { red: unseen, ..Color::TRANSPARENT });
        list.kept()
    };
    let first = transforms().map(|transform| shown(grained(1), transform, 1.0));
    for (transform, expected) in transforms().into_iter().zip(first).rev() {
        for list in [grained(1), grained(2)] {
            assert!(shown(list, transform, 1.0).pixels() == expected.pixels(), "{transform:?}");
        }
    }
}

#[test]
fn skipping_what_it_hides_changes_no_pixel() {
    let behind = scene(Color::hex(0x102030)).kept();
    for transform in transforms() {
        let sheet = |top: f32, color: u32| {
            let (mut list, color) = (DisplayList::new(), Color::hex(color));
            list.fill(rect(-9.0, top, 800.0, 60.5), Paint::Grained { color, grain: Grain::Paper, transform });
            Group::new(list)
        };
        let groups = [
            sheet(20.0, 0x804020),
            Group::new(behind.clone()),
            Group::new(scene(Color::hex(0xa09010)).kept()).transform(transform),
            sheet(50.0, 0x204080),
        ];
        let drawn = |passes: std::slice::Chunks<Group>| {
            let mut surface = Surface::new(SIZE, Color::WHITE);
            for pass in passes {
                let mut list = DisplayList::new();
                pass.iter().for_each(|group| list.group(group.clone()));
                surface.draw(&list, Transform::identity(), &Cancel::default()).unwrap();
            }
            surface.into_picture()
        };
        assert!(drawn(groups.chunks(1)) == drawn(groups.chunks(4)), "{transform:?}");
    }
}

#[test]
fn at_rest_it_is_not_resampled() {
    let rest = Transform::from_rotate_at(4.0, 30.0, 70.0).pre_scale(0.83, 0.83);
    let card = || {
        let mut list = DisplayList::new();
        list.fill(rect(100.0, 50.0, 200.0, 120.0), Color::BLACK);
        list
    };
    let plain = shown(card(), rest, 1.0);
    let changed = |list| {
        let surface = shown(list, rest, 1.0);
        surface.pixels().iter().zip(plain.pixels()).filter(|(kept, plain)| kept[0].abs_diff(plain[0]) > 2).count()
    };
    assert!(changed(card().kept_at(rest)) * 10 < changed(card().kept()));
}

#[test]
fn absurd_transforms_draw_without_a_panic() {
    for scale in [0.0, 1e-9, 1e-3, 1e4, 1e12, f32::NAN, f32::INFINITY] {
        for transform in [Transform::from_scale(scale, scale), Transform::from_scale(1.0, scale).pre_rotate(5.0)] {
            let surface = shown(scene(Color::BLACK).kept(), transform, 1.0);
            assert_eq!(surface.pixels()[0][3], 255);
        }
    }
}
