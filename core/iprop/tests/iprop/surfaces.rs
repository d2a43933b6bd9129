//! Layers, masks, clips and blur (§29 to §31, §35).

use retablo_iprop::*;

use crate::support::*;

/// Code that leaves the mask of whatever `shape` draws.
fn mask(shape: &str) -> String {
    format!("layer.begin:2:2 {shape} end local.get:2 mask.from")
}

fn paint(width: u32, height: u32, mask: &str) -> Rendering {
    draw(width, height, &format!("{mask} #ffffffff surface.paint.mask:2"))
}

fn alphas(rendering: &Rendering) -> Vec<u8> {
    pixels(rendering).into_iter().map(|pixel| pixel as u8).collect()
}

#[test]
fn source_over_rounds_after_every_write() {
    let painted = |text| pixels(&draw(1, 1, &format!("layer.begin:2:2 {text} end local.get:2 surface.paint:2")));
    assert_eq!(painted("0 0 #11223380 pixel"), [0x11223380]);
    assert_eq!(painted("0 0 #11223380 pixel 0 0 #ff000080 pixel"), [u32::from_be_bytes([176, 11, 17, 192])]);
}

#[test]
fn only_source_over_clears_hidden_colour() {
    let painted =
        |mode| pixels(&draw(1, 1, &format!("0 0 #ff000080 pixel layer.begin:2 end local.get:2 surface.paint:{mode}")));
    assert_eq!((painted(0), painted(2)), (vec![0x80000000], vec![0]));
}

#[test]
fn leaving_a_layer_early_keeps_what_it_has() {
    for exit in ["br:0", "br:1", "1 br_if:1"] {
        let text = format!("block layer.begin:2 0 0 #ffffffff pixel {exit} 1 0 #ffffffff pixel end end");
        assert_eq!(picture(&draw(3, 1, &text)), "...");
        assert_eq!(picture(&draw(3, 1, &format!("{text} local.get:2 surface.paint 2 0 #ffffffff pixel"))), "#.#");
    }
}

#[test]
fn a_return_closes_only_its_own_functions_scopes() {
    let mut module =
        module(3, 1, &format!("{} clip.begin call:1 0.0 0.0 3.0 1.0 #ffffffff rect end", mask("1 0 #ffffffff pixel")));
    module.functions.push(function("layer.begin:2 1 if return end end"));
    assert_eq!(picture(&render(module)), ".#.");
}

#[test]
fn algebra_works_on_coverage() {
    let (a, b) = (mask("0 0 #ffffffc8 pixel 1 0 #ffffffc8 pixel"), mask("1 0 #ffffff64 pixel 2 0 #ffffff64 pixel"));
    assert_eq!(alphas(&paint(3, 1, &format!("{a} {b} mask.union"))), [200, 200, 100]);
    assert_eq!(alphas(&paint(3, 1, &format!("{a} {b} mask.intersect"))), [0, 100, 0]);
    assert_eq!(alphas(&paint(3, 1, &format!("{a} {b} mask.subtract"))), [200, 155, 0]);
    assert_eq!(alphas(&paint(3, 1, &format!("{b} 1 0 mask.offset mask.invert"))), [0, 255, 155]);
}

#[test]
fn morphology_uses_a_disk_and_keeps_pixels_beyond_the_canvas() {
    let dot = mask("2 2 #ffffffff pixel");
    assert_eq!(picture(&paint(5, 5, &format!("{dot} 2 mask.expand"))), "..#.. .###. ##### .###. ..#..");
    assert_eq!(picture(&paint(3, 3, &format!("{dot} 1 mask.expand -1 -1 mask.offset"))), ".#. ### .#.");
    assert_eq!(picture(&paint(3, 3, &format!("{} mask.invert 1 mask.shrink", mask("")))), "... .#. ...");
}

#[test]
fn masks_pay_for_every_sample() {
    let extra = |text: &str| {
        let text = format!("{} {text} drop", mask(""));
        draw(2, 2, &text).fuel_used - code(&text).len() as u64 - 4
    };
    assert_eq!(extra("mask.invert"), 8);
    assert_eq!(extra("dup 1 0 mask.offset mask.union"), 12);
    assert_eq!(extra("1 mask.expand"), 16 * 6);
    assert_eq!(extra("64 mask.shrink"), 4 * 12_854);
    assert_eq!(extra("1.0 mask.blur"), 7 + 4 * 15);
    assert_eq!(extra("-0.0 mask.blur"), 0);
    assert_eq!(extra("dup clip.begin dup clip.begin 0 0 #ffffffff pixel 9 0 #ffffffff pixel end end"), 2);
}

#[test]
fn bad_masks_trap() {
    let empty = mask("");
    assert_eq!(fault("local.get:4 clip.begin end"), Fault::UnassignedMask);
    assert_eq!(fault("local.get:2 0.0 layer.blur drop"), Fault::UnassignedLayer);
    assert_eq!(fault(&format!("{empty} -1 mask.expand drop")), Fault::MaskRadius);
    assert_eq!(fault(&format!("{empty} NaN mask.blur drop")), Fault::BlurSigma);
    assert_eq!(fault(&format!("{empty} 2147483645 0 mask.offset drop")), Fault::SurfaceBounds);
    assert_eq!(picture(&paint(4, 1, &format!("{empty} 2147483644 0 mask.offset"))), "....");
}

#[test]
fn clips_multiply_and_apply_once_to_a_layer() {
    let half = mask("0 0 #ffffff80 pixel");
    let layer = "layer.begin:3 0 0 #ffffffff pixel end local.get:3 surface.paint:2";
    assert_eq!(alphas(&draw(1, 1, &format!("{half} clip.begin {layer} end"))), [128]);
    assert_eq!(
        alphas(&draw(1, 1, &format!("{half} dup clip.begin local.tee:4 local.get:4 clip.begin {layer} end end drop"))),
        [64]
    );
}

#[test]
fn weather_under_a_clip_goes_part_of_the_way() {
    let grey = "0.0 0.0 8.0 8.0 #808080ff rect";
    let full = pixels(&draw(8, 8, &format!("{grey} 3 60 weather")));
    let half =
        pixels(&draw(8, 8, &format!("{grey} {} clip.begin 3 60 weather end", mask("0.0 0.0 8.0 8.0 #ffffff80 rect"))));
    assert_ne!(full, half);
    for (full, half) in full.into_iter().zip(half) {
        assert_eq!(half >> 24, (128 * 127 + (full >> 24) * 128 + 127) / 255);
    }
}

fn blurred(width: u32, height: u32, shape: &str, sigma: f32) -> Rendering {
    draw(width, height, &format!("layer.begin:2:2 {shape} end local.get:2 {sigma:?} layer.blur surface.paint:2"))
}

#[test]
fn blur_spreads_a_dot_as_a_gaussian_without_a_dark_fringe() {
    let rendering = blurred(9, 11, "4 5 #ff8040ff pixel", 1.0);
    let bell = |offset: i32| if offset.abs() > 3 { 0.0 } else { (-f64::from(offset * offset) / 2.0).exp() };
    let total: f64 = (-3..=3).map(bell).sum();
    for (index, pixel) in (0..).zip(pixels(&rendering)) {
        let alpha = (255.0 * bell(index % 9 - 4) * bell(index / 9 - 5) / (total * total)).round() as u32;
        assert_eq!(pixel, if alpha == 0 { 0 } else { 0xff804000 | alpha });
    }
}

#[test]
fn a_turned_export_is_blurred_as_stored_and_stays_in_its_place() {
    let painted = |inside: &str, outside: &str| {
        let root = format!("0 1.0 0.0 part.draw:0:1 part.get.layer:0 {outside} surface.paint:2");
        let part =
            format!("layer.begin:2 0 0 #ff8040ff pixel 1 0 #20c0ffff pixel end local.get:2 {inside} out.layer:0");
        let mut module = module(4, 3, &root);
        add_part(&mut module, None, 3, 2, &part);
        module.exports = vec![Export { name: "image".into(), kind: Resource::Layer, owner: Some(0) }];
        render(module)
    };
    let blurred_outside = painted("", "0.8 layer.blur");
    assert_eq!(picture(&blurred_outside), ".++. .++. .++.");
    assert_eq!(blurred_outside.image, painted("0.8 layer.blur", "").image);
}

#[test]
fn blur_repeats_edges_and_treats_a_mask_as_a_layers_alpha() {
    assert_eq!(pixels(&blurred(3, 2, "0.0 0.0 3.0 2.0 #11223380 rect", 5.0)), [0x11223380; 6]);
    let shape = "1.0 0.0 3.0 9.0 #4080ffc0 rect 5 11 #ffffffff pixel";
    assert_eq!(alphas(&paint(6, 12, &format!("{} 0.7 mask.blur", mask(shape)))), alphas(&blurred(6, 12, shape, 0.7)));
}
