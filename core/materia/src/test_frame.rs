//! The frame over which a materia is tried: skin, a landscape, flat colours, ramps, fine lines,
//! type and alpha. Each shows up a different fault.

use std::sync::{Arc, LazyLock};

use retablo_base::{Cancel, Picture, Size};
use retablo_canvas::shapes::{blob, circle, curve, ellipse, polygon, polyline, rect};
use retablo_canvas::{
    Color, DisplayList, Font, Group, Memo, Paint, Point, ShapedText, TextStyle, Transform, pen, rasterize,
};

use crate::canon;

const WIDTH: f32 = 1600.0;
const HEIGHT: f32 = 900.0;
/// Where the scene ends and the charts begin.
const CHARTS_LEFT: f32 = 1000.0;
const CHARTS_TOP: f32 = 700.0;
const PAPER: Color = Color::hex(0xf5f0e8);
const INK: Color = Color::hex(0x2c1810);

/// It is drawn for 16:9, and stretched to any other shape.
pub fn test_frame(size: Size) -> Arc<Picture> {
    static DRAWN: LazyLock<Memo> = LazyLock::new(|| Memo::new(2));
    DRAWN.keep(size, || {
        let mut list = DisplayList::new();
        let mut scene = DisplayList::new();
        landscape(&mut scene);
        portrait(&mut scene);
        list.fill(polygon(outline()), PAPER);
        list.group(Group::new(scene).clip(rect(0.0, 0.0, CHARTS_LEFT, CHARTS_TOP)));
        lettering(&mut list);
        lines(&mut list);
        colours(&mut list);
        alpha(&mut list);
        let view = Transform::from_scale(size.width as f32 / WIDTH, size.height as f32 / HEIGHT);
        Arc::new(rasterize(&list, size, view, Color::TRANSPARENT, &Cancel::default()).expect("nothing holds the flag"))
    })
}

/// All but the corner that is left transparent.
fn outline() -> [(f32, f32); 6] {
    [(0.0, 0.0), (WIDTH, 0.0), (WIDTH, CHARTS_TOP), (1300.0, CHARTS_TOP), (1300.0, HEIGHT), (0.0, HEIGHT)]
}

fn stops(colors: &[Color]) -> Vec<(f32, Color)> {
    colors.iter().enumerate().map(|(index, &color)| (index as f32 / (colors.len() - 1) as f32, color)).collect()
}

fn ramp(from: (f32, f32), to: (f32, f32), colors: &[Color]) -> Paint {
    Paint::Linear { from: from.into(), to: to.into(), stops: stops(colors) }
}

fn glow(x: f32, y: f32, radius: f32, colors: &[Color]) -> Paint {
    Paint::Radial { center: Point::from_xy(x, y), radius, stops: stops(colors) }
}

fn landscape(list: &mut DisplayList) {
    let sky = [0x3f78b8, 0x9cc8e4, 0xfbe3b8].map(Color::hex);
    list.fill(rect(0.0, 0.0, CHARTS_LEFT, CHARTS_TOP), ramp((0.0, 0.0), (0.0, 480.0), &sky));
    list.fill(circle(800.0, 190.0, 190.0), glow(800.0, 190.0, 190.0, &[Color::WHITE, Color::WHITE.with_alpha(0.0)]));
    list.fill(circle(800.0, 190.0, 62.0), Color::hex(0xffd65a));
    let hills = [(430.0, 0x7f93b5, 0x9db0c4), (510.0, 0x6fa057, 0x3f7446), (610.0, 0x2f5f3c, 0x14301f)];
    for (index, (top, light, dark)) in hills.into_iter().enumerate() {
        let ridge =
            (0..=50).map(|step| step as f32 * 20.0).map(|x| (x, top + 38.0 * (x / 130.0 + 2.2 * index as f32).sin()));
        let paint = ramp((0.0, top - 40.0), (0.0, top + 130.0), &[light, dark].map(Color::hex));
        list.fill(polygon(ridge.chain([(CHARTS_LEFT, CHARTS_TOP), (0.0, CHARTS_TOP)])), paint);
    }
    list.fill(rect(730.0, 470.0, 150.0, 95.0), Color::WHITE);
    list.fill(polygon([(712.0, 472.0), (755.0, 415.0), (855.0, 415.0), (898.0, 472.0)]), Color::hex(0xc1453b));
    list.fill(rect(755.0, 505.0, 32.0, 60.0), Color::hex(0x2b4c7e));
    list.fill(rect(818.0, 498.0, 36.0, 32.0), INK);
}

fn portrait(list: &mut DisplayList) {
    let (hair, skin) = (Color::hex(0x2a1712), [0xf6d0b2, 0xe5ac86, 0xb0714e].map(Color::hex));
    let mane =
        [(330.0, 85.0), (475.0, 160.0), (515.0, 370.0), (480.0, 530.0), (180.0, 530.0), (145.0, 370.0), (185.0, 160.0)];
    list.fill(blob(&mane), glow(270.0, 140.0, 260.0, &[Color::hex(0x6b4029), hair]));
    list.fill(ellipse(330.0, 740.0, 270.0, 205.0), glow(240.0, 580.0, 400.0, &[0xe8503c, 0x86201c].map(Color::hex)));
    let neck = [
        (278.0, 420.0),
        (382.0, 420.0),
        (388.0, 530.0),
        (410.0, 556.0),
        (330.0, 615.0),
        (250.0, 556.0),
        (272.0, 530.0),
    ];
    list.fill(blob(&neck), ramp((0.0, 480.0), (0.0, 590.0), &[skin[2], skin[1]]));
    let face = [
        (330.0, 150.0),
        (435.0, 205.0),
        (455.0, 330.0),
        (415.0, 445.0),
        (330.0, 495.0),
        (245.0, 445.0),
        (205.0, 330.0),
        (225.0, 205.0),
    ];
    list.fill(blob(&face), glow(290.0, 290.0, 250.0, &skin));
    list.fill(
        blob(&[(205.0, 285.0), (215.0, 170.0), (330.0, 125.0), (445.0, 170.0), (458.0, 290.0), (375.0, 195.0)]),
        hair,
    );
    let blush = Color::hex(0xe0605a);
    for x in [278.0, 382.0] {
        let cheek = 330.0 + (x - 330.0) * 1.35;
        list.fill(
            circle(cheek, 378.0, 44.0),
            glow(cheek, 378.0, 44.0, &[blush.with_alpha(0.45), blush.with_alpha(0.0)]),
        );
        list.fill(ellipse(x, 314.0, 25.0, 13.0), Color::WHITE);
        list.fill(circle(x, 313.0, 13.0), Color::hex(0x4c6b45));
        list.fill(circle(x, 313.0, 6.5), Color::BLACK);
        list.fill(circle(x - 4.0, 309.0, 2.8), Color::WHITE);
        list.stroke(
            curve(&[(x - 27.0, 315.0), (x - 12.0, 302.0), (x + 12.0, 302.0), (x + 27.0, 315.0)]),
            hair,
            pen(4.5),
        );
        list.stroke(curve(&[(x - 29.0, 283.0), (x, 273.0), (x + 29.0, 283.0)]), hair, pen(6.0));
    }
    list.stroke(curve(&[(338.0, 325.0), (349.0, 378.0), (333.0, 389.0), (315.0, 384.0)]), skin[2], pen(4.0));
    list.fill(blob(&[(290.0, 422.0), (330.0, 419.0), (370.0, 422.0), (330.0, 447.0)]), Color::hex(0xb8323c));
    list.stroke(curve(&[(287.0, 420.0), (330.0, 430.0), (373.0, 420.0)]), Color::hex(0x6d1d20), pen(3.0));
}

fn lettering(list: &mut DisplayList) {
    list.fill(rect(CHARTS_LEFT, 290.0, WIDTH - CHARTS_LEFT, 110.0), Color::hex(0x1a0f0a));
    let rows = [
        ("MATERIA", Font::Poster, 130.0, 15.0, INK),
        ("El veloz murciélago hindú", Font::Serif, 48.0, 175.0, INK),
        ("comía feliz cardillo y kiwi 0123456789", Font::Typewriter, 22.0, 245.0, INK),
        ("de noche, tinta clara", Font::SerifItalic, 56.0, 308.0, PAPER),
    ];
    for (words, font, size, top, color) in rows {
        let block = ShapedText::embedded(words, TextStyle::new(font)).unwrapped(size);
        list.fill(block.path(CHARTS_LEFT + 40.0, top), color);
    }
}

fn lines(list: &mut DisplayList) {
    for (index, width) in [1.0, 2.0, 3.0, 5.0, 8.0, 13.0].into_iter().enumerate() {
        let y = 455.0 + 38.0 * index as f32;
        list.stroke(curve(&[(1040.0, y), (1115.0, y - 16.0), (1195.0, y + 16.0), (1270.0, y)]), INK, pen(width));
    }
    for spoke in 0..36 {
        let (sin, cos) = (spoke as f32 * 10.0).to_radians().sin_cos();
        list.stroke(polyline([12.0, 120.0].map(|reach| (1440.0 + reach * cos, 550.0 + reach * sin))), INK, pen(3.0));
    }
}

fn colours(list: &mut DisplayList) {
    let skins = [0xfae0cc, 0xe0a77e, 0xa86b45, 0x5a3622];
    let flats: Vec<u32> = canon::drums().filter_map(canon::color).chain(skins).chain([0xffffff]).collect();
    let width = 1300.0 / flats.len() as f32;
    for (index, &rgb) in flats.iter().enumerate() {
        list.fill(rect(index as f32 * width, CHARTS_TOP, width, 100.0), Color::hex(rgb));
    }
    let hues = [0xff0000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0xff00ff, 0xff0000].map(Color::hex);
    for (top, colors) in [(800.0, &hues[..]), (850.0, &[Color::BLACK, Color::WHITE])] {
        list.fill(rect(0.0, top, 1300.0, 50.0), ramp((0.0, 0.0), (1300.0, 0.0), colors));
    }
}

fn alpha(list: &mut DisplayList) {
    let (blue, pink) = (Color::hex(0x2b3bc7), Color::hex(0xff48b0));
    list.fill(circle(1400.0, 800.0, 65.0), blue.with_alpha(0.5));
    list.fill(circle(1495.0, 800.0, 90.0), glow(1495.0, 800.0, 90.0, &[pink, pink, pink.with_alpha(0.0)]));
}
