//! Images, and the passes over a whole surface.

use retablo_base::{Cancel, Picture, Size};
use retablo_canvas::shapes::rect;
use retablo_canvas::{Color, DisplayList, Image, Sampling, Surface, Texture, Transform};

const SIZE: Size = Size { width: 37, height: 21 };

fn drawn(list: &DisplayList, ground: Color) -> Surface {
    let mut surface = Surface::new(SIZE, ground);
    surface.draw(list, Transform::identity(), &Cancel::default()).unwrap();
    surface
}

/// White from column 18 on.
fn half(ground: Color) -> Surface {
    let mut list = DisplayList::new();
    list.fill(rect(18.0, 0.0, 40.0, 40.0), Color::WHITE);
    drawn(&list, ground)
}

fn reds<const COUNT: usize>(surface: &Surface, columns: [usize; COUNT]) -> [u8; COUNT] {
    columns.map(|column| surface.pixels()[10 * SIZE.width as usize + column][0])
}

#[test]
fn surfaces_mix_evenly_or_through_a_mask() {
    let (mut even, mut masked) = (Surface::new(SIZE, Color::BLACK), Surface::new(SIZE, Color::BLACK));
    even.mix(&half(Color::BLACK), 0.25);
    masked.mix_masked(&Surface::new(SIZE, Color::hex(0xc80000)), &half(Color::TRANSPARENT));
    assert_eq!([reds(&even, [17, 18]), reds(&masked, [17, 18])], [[0, 64], [0, 200]]);
}

#[test]
fn colours_change_and_alpha_does_not() {
    let changed = |change: fn(&mut Surface)| {
        let mut surface = Surface::new(SIZE, Color::hex(0xc86400));
        change(&mut surface);
        surface.pixels()[0]
    };
    assert_eq!(changed(|surface| surface.tint(Color::hex(0x0000c8), 0.5)), [100, 50, 100, 255]);
    assert_eq!(changed(|surface| surface.multiply(Color::hex(0xff0000))), [200, 0, 0, 255]);
    assert_eq!(changed(|surface| surface.saturate(0.0)), [113, 113, 113, 255]);
}

#[test]
fn a_smear_spreads_an_edge_only_along_its_stroke() {
    let smeared = |across, down| {
        let mut surface = half(Color::BLACK);
        surface.smear(across, down);
        reds(&surface, [0, 13, 18, 22, 36])
    };
    assert_eq!(smeared(0.0, 500.0), [0, 0, 255, 255, 255]);
    let ramp = smeared(16.0, 0.0);
    assert!(ramp.is_sorted_by(|one, next| one < next) && (100..156).contains(&ramp[2]), "{ramp:?}");
}

#[test]
fn a_warp_and_a_paste_move_pixels_where_they_are_told() {
    let surface = half(Color::BLACK);
    assert!(surface.warped(&|x, y| (x, y)).pixels() == surface.pixels());
    assert_eq!(reds(&surface.warped(&|x, y| (x + 10.0, y - 900.0)), [7, 8, 36]), [0, 255, 255]);
    assert_eq!(surface.warped(&|_, _| (f32::NAN, f32::INFINITY)).size(), SIZE);
    let mut under = Surface::new(SIZE, Color::hex(0x640000));
    under.paste(&surface, Transform::from_translate(5.0, 0.0), 1.0);
    assert_eq!(reds(&under, [4, 5, 22, 23]), [100, 0, 0, 255]);
}

#[test]
fn an_image_is_crisp_or_smooth_when_enlarged_and_averaged_when_reduced() {
    let stripes = [[0, 0, 0, 255], [255; 4]].repeat(200 * 200).concat();
    let image = Image::from_picture(&Picture { size: Size { width: 400, height: 200 }, rgba: stripes });
    let shown = |scale, sampling| {
        let mut list = DisplayList::new();
        let texture = Texture { sampling, ..Texture::new(image.clone(), Transform::from_scale(scale, scale)) };
        list.fill(rect(0.0, 0.0, 30.0, 30.0), texture);
        reds(&drawn(&list, Color::hex(0x640000)), [9, 10, 31])
    };
    assert_eq!(shown(10.0, Sampling::Crisp), [0, 255, 100]);
    assert!(shown(10.0, Sampling::Smooth)[..2].iter().all(|red| (100..156).contains(red)));
    assert_eq!(shown(0.13, Sampling::Crisp), [128, 128, 100]);
}
