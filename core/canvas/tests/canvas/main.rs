//! Drawing, type and encoding, checked by their pixels and measures.

mod effects;
mod kept;

use std::io::Cursor;

use retablo_base::{Cancel, Cancelled, Picture, Size, range};
use retablo_canvas::shapes::{circle, rect};
use retablo_canvas::{
    BlendMode, Color, DisplayList, Font, Group, Point, ShapedText, TextStyle, Transform, encode_png, encode_png_fast,
    rasterize,
};

const SIZE: Size = Size { width: 40, height: 40 };
const RED: Color = Color::hex(0xff0000);
const FONTS: [Font; 8] = [
    Font::Serif,
    Font::SerifItalic,
    Font::SerifBold,
    Font::Sans,
    Font::Poster,
    Font::Gothic,
    Font::Typewriter,
    Font::Hand,
];

fn pixel(list: &DisplayList, x: usize, y: usize) -> [u8; 4] {
    let picture = rasterize(list, SIZE, Transform::identity(), Color::WHITE, &Cancel::default()).unwrap();
    picture.rgba[(y * 40 + x) * 4..][..4].try_into().unwrap()
}

fn square(color: Color) -> DisplayList {
    let mut list = DisplayList::new();
    list.fill(rect(0.0, 0.0, 20.0, 20.0), color);
    list
}

fn shaped(text: &str, font: Font) -> ShapedText {
    ShapedText::new(text, TextStyle::new(font))
}

#[test]
fn a_group_moves_clips_and_fades_as_one() {
    let mut inner = square(Color::BLACK);
    inner.fill(rect(0.0, 0.0, 20.0, 20.0), RED);
    let mut list = DisplayList::new();
    let moved = Transform::from_translate(15.0, 15.0);
    list.group(Group::new(inner).transform(moved).clip(circle(10.0, 10.0, 10.0)).opacity(0.5));
    assert_eq!(pixel(&list, 25, 25), [255, 127, 127, 255]);
    assert_eq!(pixel(&list, 16, 16), [255; 4]);
    assert_eq!(pixel(&list, 10, 10), [255; 4]);
}

#[test]
fn multiplied_inks_darken_each_other() {
    let mut list = square(Color::hex(0xffff00));
    list.group(Group::new(square(Color::hex(0x00ffff))).blend(BlendMode::Multiply));
    assert_eq!(pixel(&list, 5, 5), [0, 255, 0, 255]);
}

#[test]
fn a_point_leads_to_the_source_of_what_is_in_front() {
    let mut list = DisplayList::new();
    list.set_source(Some(range(0, 4)));
    list.fill(rect(0.0, 0.0, 25.0, 25.0), RED);
    list.set_source(Some(range(5, 9)));
    list.group(Group::new(square(RED)).transform(Transform::from_translate(10.0, 10.0)));
    let sources = [5.0, 15.0, 35.0].map(|at| list.source_at(Point::from_xy(at, at)));
    assert_eq!(sources, [Some(range(0, 4)), Some(range(5, 9)), None]);
}

#[test]
fn drawing_stops_when_cancelled() {
    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(rasterize(&square(RED), SIZE, Transform::identity(), Color::WHITE, &cancel), Err(Cancelled));
}

#[test]
fn a_png_keeps_the_colour_under_zero_alpha() {
    let picture = Picture { size: Size { width: 2, height: 1 }, rgba: vec![9, 8, 7, 0, 1, 2, 3, 128] };
    for bytes in [encode_png(&picture), encode_png_fast(&picture)] {
        let mut rgba = [0; 8];
        png::Decoder::new(Cursor::new(bytes)).read_info().unwrap().next_frame(&mut rgba).unwrap();
        assert_eq!(rgba[..], picture.rgba);
    }
}

#[test]
fn every_font_draws_spanish_and_its_signs() {
    for font in FONTS {
        let outline = |text: &str| shaped(text, font).unwrapped(10.0).path(0.0, 0.0).unwrap();
        for character in "áéíóúüñÁÉÍÓÚÜÑ«»—¿¡·→…€π✓".chars() {
            assert_ne!(outline(&character.to_string()), outline("\u{e123}"), "{font:?} lacks {character}");
        }
        assert_eq!(outline("an\u{303}o"), outline("año"));
    }
}

#[test]
fn fitted_text_keeps_every_letter_inside_its_box() {
    let texts = ["", "a", "El cartero pasa\nlos martes", &"palabra ".repeat(150), &"m".repeat(300)];
    for (text, font) in texts.iter().flat_map(|text| FONTS.map(|font| (text, font))) {
        for (width, height) in [(300.0, 40.0), (40.0, 300.0), (5.0, 5.0)] {
            let block = shaped(text, font).fit(60.0, width, height);
            assert!(block.width <= width * 1.01 && block.height <= height * 1.01, "{font:?} {text}");
            let letters = block.glyphs().filter(|glyph| !text[glyph.offset..].starts_with(char::is_whitespace));
            assert_eq!(letters.count(), text.chars().filter(|letter| !letter.is_whitespace()).count());
        }
    }
}

#[test]
fn balancing_leaves_no_word_alone() {
    let text = shaped("uno dos uno dos uno dos", Font::Typewriter);
    let lengths =
        |block: retablo_canvas::TextBlock| block.lines.iter().map(|line| line.glyphs.len()).collect::<Vec<_>>();
    assert_eq!(lengths(text.wrap(10.0, 120.0)), [19, 3]);
    assert_eq!(lengths(text.balance(10.0, 120.0)), [11, 11]);
}

#[test]
fn a_point_passes_through_holes_and_washes() {
    let mut list = DisplayList::new();
    list.set_source(Some(range(0, 4)));
    list.fill(rect(0.0, 0.0, 40.0, 40.0), RED);
    list.set_source(Some(range(5, 9)));
    list.fill(circle(20.0, 20.0, 20.0), RED);
    list.set_source(Some(range(10, 14)));
    list.fill(rect(0.0, 0.0, 40.0, 40.0), RED.with_alpha(0.2));
    let sources = [2.0, 20.0].map(|at| list.source_at(Point::from_xy(at, at)));
    assert_eq!(sources, [Some(range(0, 4)), Some(range(5, 9))]);
}

#[test]
fn right_to_left_text_wraps_as_it_is_read_and_runs_leftwards() {
    let text = "אבג 12 דהו זחט";
    let whole = shaped(text, Font::Sans).unwrapped(10.0);
    let x = |letter| whole.glyphs().find(|glyph| Some(glyph.offset) == text.find(letter)).unwrap().x;
    assert!(['ט', 'ז', 'ד', '1', '2', 'ג', 'א'].map(x).is_sorted());
    let wrapped = shaped(text, Font::Sans).wrap(10.0, whole.width * 0.85);
    let starts: Vec<usize> = wrapped.lines.iter().map(|line| line.glyphs[0].offset).collect();
    assert_eq!(starts, [0, text.find('ז').unwrap()]);
}

#[test]
fn chinese_breaks_between_characters_but_not_before_a_full_stop() {
    let text = "你好世界。再见";
    let glyph_widths: f32 = shaped(text, Font::Sans).unwrapped(10.0).glyphs().take(4).map(|glyph| glyph.advance).sum();
    let block = shaped(text, Font::Sans).wrap(10.0, glyph_widths + 0.1);
    assert_eq!(block.lines[1].glyphs[0].offset, text.find('界').unwrap());
}

#[test]
fn only_what_no_font_draws_is_missing() {
    let missing: Vec<char> = retablo_canvas::missing_characters("¿Ñu →\u{fe0f} λ\u{200d}\tЖ \u{3fffd}").collect();
    assert_eq!(missing, ['\u{3fffd}']);
}
