//! Parts, their transforms and their outputs (§10, §32).

use retablo_iprop::*;

use crate::support::*;

/// For a canvas of 3 by 2. No transform leaves it as it is.
const FLAG: &str = "0.0 0.0 3.0 1.0 #ffffffff rect 0 1 #ffffffff pixel";

fn with_part(root: &str, part: &str) -> Module {
    let mut module = module(3, 3, root);
    add_part(&mut module, None, 3, 2, part);
    module
}

/// A chain of square parts, each drawing the next, the last of which draws `leaf`. The first kind is the outermost.
fn nested(kinds: &[usize], leaf: &str) -> Module {
    let mut module = module(3, 3, &format!("0 0.0 0.0 part.draw:0:{}", kinds[0]));
    for index in 0..kinds.len() {
        let text = kinds.get(index + 1).map_or(leaf.into(), |kind| format!("0 0.0 0.0 part.draw:{}:{kind}", index + 1));
        add_part(&mut module, (index as u16).checked_sub(1), 3, 3, &text);
    }
    module
}

#[test]
fn the_eight_transforms_move_pixels_and_points_alike() {
    let expected = [
        ("### #.. ...", [0.5, 1.5]),
        ("#.. #.. ##.", [1.5, 2.5]),
        ("..# ### ...", [2.5, 0.5]),
        ("##. .#. .#.", [0.5, 0.5]),
        ("### ..# ...", [2.5, 1.5]),
        ("#.. ### ...", [0.5, 0.5]),
        ("##. #.. #..", [1.5, 0.5]),
        (".#. .#. ##.", [0.5, 2.5]),
    ];
    for (kind, (shape, foot)) in expected.into_iter().enumerate() {
        let root = format!("0 0.0 0.0 part.draw:0:{kind} part.get.point:1 out.list.point:0");
        let rendering = render(with_part(&root, &format!("{FLAG} 0.5 1.5 out.point:1")));
        assert_eq!((picture(&rendering).as_str(), points(&rendering)), (shape, vec![foot]), "kind {kind}");
    }
}

#[test]
fn source_arguments_turn_first_and_mirror_after() {
    let kinds = |x, y| [0, 1, 2, 3].map(|turns| Transform::new(turns, x, y) as u8);
    assert_eq!([kinds(false, false), kinds(true, false)], [[0, 1, 2, 3], [4, 7, 5, 6]]);
    assert_eq!([kinds(false, true), kinds(true, true)], [[5, 6, 4, 7], [2, 3, 0, 1]]);
}

#[test]
fn four_quarter_turns_or_two_mirrors_change_nothing() {
    for kinds in [&[1, 1, 1, 1][..], &[3, 3, 3, 3], &[1, 3], &[2, 2], &[4, 4], &[5, 5], &[6, 6], &[7, 7]] {
        let slot = 2 * kinds.len();
        let rendering = render(nested(kinds, &format!("{FLAG} 0.0 1.0 2.0 0.5 out.rect:{slot}")));
        assert_eq!(picture(&rendering), "### #.. ...");
        assert_eq!(rendering.outputs[slot].shapes, [Shape::Rect([0.0, 1.0, 2.0, 0.5])]);
    }
}

#[test]
fn at_is_in_pixels_and_the_origin_is_not_turned() {
    let mut module =
        with_part("0 3.0 2.0 part.draw:0:1 part.get.point:1 out.list.point:0", &format!("{FLAG} 3.0 0.0 out.point:1"));
    module.parts[0].asset.origin = Vec2::new(1.0, 2.0);
    let rendering = draw_scaled(module, 6, 3);
    assert_eq!((picture(&rendering).as_str(), points(&rendering)), (".##... .##... .###..", vec![[0.5, 0.0]]));
}

#[test]
fn a_part_has_its_own_stream_and_pays_for_its_canvas() {
    let rendering = render(with_part("9 0.0 0.0 part.draw:0", "stream.state i32.to.f32 rng.unit drop 0.0 out.point:1"));
    assert_eq!((rendering.stream, rendering.fuel_used), (0, 4 + 6 + 6));
    assert_eq!(rendering.outputs[1].shapes, [Shape::Point([9.0, 0.0])]);
}

#[test]
fn without_instances_outputs_are_turned_but_not_placed() {
    let mut module = with_part("0 5.0 5.0 part.draw:0:4", "1.0 0.0 out.point:1");
    module.parts[0].instance = None;
    assert_eq!(render(module).outputs[1].shapes, [Shape::Point([2.0, 0.0])]);
}

#[test]
fn only_written_outputs_of_the_last_part_can_be_read() {
    assert_eq!(trap(with_part("part.get.point:1 drop drop", "")).fault, Fault::NotLastPart);
    assert_eq!(trap(with_part("0 0.0 0.0 part.draw:0 part.get.point:1 drop drop", "")).fault, Fault::OutputNotWritten);
    assert_eq!(trap(with_part("0 NaN 0.0 part.draw:0", "")).fault, Fault::Coordinate);
}

#[test]
fn a_layer_exported_through_two_parts_lands_where_their_drawing_does() {
    for (outer, inner) in (0..8).flat_map(|outer| (0..8).map(move |inner| (outer, inner))) {
        let build = |root_end: &str, middle_end: &str, leaf: &str| {
            let mut module = module(6, 6, &format!("0 1.0 0.0 part.draw:0:{outer} {root_end}"));
            add_part(&mut module, None, 5, 4, &format!("0 2.0 1.0 part.draw:1:{inner} {middle_end}"));
            add_part(&mut module, Some(0), 3, 2, leaf);
            module.exports =
                [0, 1].map(|part| Export { name: "image".into(), kind: Resource::Layer, owner: Some(part) }).into();
            picture(&draw_scaled(module, 12, 6))
        };
        let leaf = format!("layer.begin:2 {FLAG} end local.get:2 out.layer:1");
        let exported =
            build("part.get.layer:0 mask.from #ffffffff surface.paint.mask", "part.get.layer:1 out.layer:0", &leaf);
        // Under the doubled scale the direct drawing can be cut by the middle canvas; an export never is.
        let drawn = build("", "", FLAG);
        assert!(
            drawn.contains('#') && drawn.chars().zip(exported.chars()).all(|(a, b)| a == b || a == '.'),
            "{outer} {inner}"
        );
    }
}
