//! What has no recorded results, against the specification's formulas written out naively, and against its own laws.

use proptest::prelude::*;
use retablo_iprop::*;

use crate::support::*;

/// Rows of straight RGBA.
type Grid = Vec<Vec<[u8; 4]>>;

fn grids() -> impl Strategy<Value = Grid> {
    let pixel = (any::<[u8; 3]>(), prop_oneof![Just(0), Just(255), any::<u8>()]);
    let pixel = pixel.prop_map(|([r, g, b], a)| if a == 0 { [0; 4] } else { [r, g, b, a] });
    (1..9usize, 1..9usize).prop_flat_map(move |(width, height)| {
        prop::collection::vec(prop::collection::vec(pixel.clone(), width), height)
    })
}

fn size(grid: &Grid) -> (i32, i32) {
    (grid[0].len() as i32, grid.len() as i32)
}

fn grid_of(width: i32, height: i32, pixel: impl Fn(i32, i32) -> [u8; 4]) -> Grid {
    (0..height).map(|y| (0..width).map(|x| pixel(x, y)).collect()).collect()
}

fn at(grid: &Grid, x: i32, y: i32) -> Option<[u8; 4]> {
    grid.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?).copied()
}

fn seen(rendering: &Rendering) -> Grid {
    rendering.image.rgba.as_chunks().0.chunks(rendering.image.width as usize).map(<[_]>::to_vec).collect()
}

/// Code that leaves the grid as a layer.
fn layer(grid: &Grid) -> String {
    let (width, height) = size(grid);
    let pixel = |(x, y)| format!("{x} {y} #{:08x} pixel ", u32::from_be_bytes(at(grid, x, y).unwrap()));
    let writes: String = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(pixel).collect();
    format!("layer.begin:2:2 {writes} end local.get:2")
}

fn after(grid: &Grid, text: &str) -> Grid {
    let (width, height) = size(grid);
    seen(&draw(width as u32, height as u32, &format!("{} {text}", layer(grid))))
}

fn alphas(grid: &Grid) -> Vec<u8> {
    grid.iter().flatten().map(|pixel| pixel[3]).collect()
}

/// The pixel table of §10.5.
fn turned(grid: &Grid, kind: usize) -> Grid {
    let (w, h) = size(grid);
    let mut result = if [1, 3, 6, 7].contains(&kind) { grid_of(h, w, |_, _| [0; 4]) } else { grid.clone() };
    for (x, y) in (0..h).flat_map(|y| (0..w).map(move |x| (x, y))) {
        let (left, up) = (w - 1 - x, h - 1 - y);
        let (dx, dy) = [(x, y), (y, left), (left, up), (up, x), (left, y), (x, up), (y, x), (up, left)][kind];
        result[dy as usize][dx as usize] = at(grid, x, y).unwrap();
    }
    result
}

/// The point table of §10.5.
fn turned_point([x, y]: [f32; 2], [w, h]: [f32; 2], kind: usize) -> [f32; 2] {
    [[x, y], [y, w - x], [w - x, h - y], [h - y, x], [w - x, y], [x, h - y], [y, x], [h - y, w - x]][kind]
}

/// §35 as one sum over the square of taps, with the host's `exp`, before the last rounding.
fn blurred(grid: &Grid, sigma: f64, x: i32, y: i32) -> [f64; 4] {
    let ((width, height), radius) = (size(grid), (3.0 * sigma).ceil() as i32);
    let (mut sums, mut total) = ([0.0; 4], 0.0);
    for (dx, dy) in (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy))) {
        let weight = (-f64::from(dx * dx + dy * dy) / (2.0 * sigma * sigma)).exp();
        let pixel = at(grid, (x + dx).clamp(0, width - 1), (y + dy).clamp(0, height - 1)).unwrap().map(f64::from);
        total += weight;
        sums = [0, 1, 2, 3].map(|i| sums[i] + weight * pixel[3] * if i < 3 { pixel[i] } else { 1.0 });
    }
    [sums[0] / sums[3], sums[1] / sums[3], sums[2] / sums[3], sums[3] / total]
}

/// Quarters, so that halves and whole numbers come up often.
fn quarters() -> impl Strategy<Value = f32> {
    (-8..32).prop_map(|quarters| quarters as f32 / 4.0)
}

/// Which pixels a shape covers on an asset of 6 by 6, drawn at another size.
fn covered(shape: &str, (width, height): (u32, u32)) -> Vec<(i32, i32)> {
    let drawn = pixels(&draw_scaled(module(6, 6, shape), width, height));
    all_pixels((width, height)).zip(drawn).filter(|(_, pixel)| *pixel != 0).map(|(position, _)| position).collect()
}

fn all_pixels((width, height): (u32, u32)) -> impl Iterator<Item = (i32, i32)> {
    (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)))
}

fn steps(ty: &str, capture: &str, count: usize, read: &str) -> Rendering {
    let reads: String = (0..count).map(|index| format!("dup {index} list.get:{ty} {read} out.list.point:0 ")).collect();
    draw(1, 1, &format!("{capture} {count} stepper.pick.list:{ty} {reads} drop"))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn blur_is_the_rounded_gaussian_sum(grid in grids(), sigma in 0.05f32..3.0) {
        let result = after(&grid, &format!("{sigma:?} layer.blur surface.paint:2"));
        let (width, height) = size(&grid);
        for (x, y) in all_pixels((width as u32, height as u32)) {
            let (pixel, exact) = (at(&result, x, y).unwrap(), blurred(&grid, sigma.into(), x, y));
            for channel in if pixel[3] == 0 { 3..4 } else { 0..4 } {
                prop_assert!((f64::from(pixel[channel]) - exact[channel]).abs() <= 0.5 + 1e-9, "{pixel:?} {exact:?}");
            }
        }
        let as_mask = after(&grid, &format!("mask.from {sigma:?} mask.blur #ffffffff surface.paint.mask:2"));
        prop_assert_eq!(alphas(&as_mask), alphas(&result));
    }

    #[test]
    fn blur_commutes_with_turns_and_mirrors(grid in grids(), sigma in 0.05f32..3.0, kind in 1..8usize) {
        let blur = |grid: &Grid| after(grid, &format!("{sigma:?} layer.blur surface.paint:2"));
        let (first, last) = (turned(&blur(&grid), kind), blur(&turned(&grid, kind)));
        // The sums run in another order, so an exact half may round either way.
        let channels = |grid: Grid| grid.into_iter().flatten().flatten();
        prop_assert!(channels(first).zip(channels(last)).all(|(a, b)| a.abs_diff(b) <= 1));
    }

    #[test]
    fn a_blur_of_no_width_changes_nothing(grid in grids(), sigma in prop::sample::select(&[0.0f32, -0.0, 1e-45, 0.01])) {
        prop_assert_eq!(after(&grid, &format!("{sigma:?} layer.blur surface.paint:2")), grid);
    }

    #[test]
    fn morphology_is_the_extreme_over_a_disk(grid in grids(), radius in 0..5i32, shift in (-3..4, -3..4)) {
        let (width, height) = size(&grid);
        let disk = |x: i32, y: i32| {
            let square = (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy)));
            let inside = square.filter(|(dx, dy)| dx * dx + dy * dy <= radius * radius);
            inside.map(|(dx, dy)| at(&grid, x - shift.0 + dx, y - shift.1 + dy).map_or(0, |pixel| pixel[3])).collect::<Vec<_>>()
        };
        let morphed = |name| {
            let paint = format!("{} {} mask.offset #ffffffff surface.paint.mask:2", shift.0, shift.1);
            alphas(&after(&grid, &format!("mask.from {radius} mask.{name} {paint}")))
        };
        prop_assert_eq!(morphed("expand"), alphas(&grid_of(width, height, |x, y| [*disk(x, y).iter().max().unwrap(); 4])));
        prop_assert_eq!(morphed("shrink"), alphas(&grid_of(width, height, |x, y| [*disk(x, y).iter().min().unwrap(); 4])));
    }

    #[test]
    fn weather_is_its_formula(grid in grids(), seed in any::<i32>(), amount in 0..300i32) {
        let (width, height) = size(&grid);
        let worn = grid_of(width, height, |x, y| {
            let pixel @ [r, g, b, a] = at(&grid, x, y).unwrap();
            let mut h = (seed ^ (x / 2).wrapping_mul(73_856_093) ^ (y / 2).wrapping_mul(19_349_663)) as u32;
            h = (h ^ (h >> 16)).wrapping_mul(0x7feb_352d);
            h ^= h >> 15;
            let tone = |v: u8| (i32::from(v) + (h >> 8) as i32 % (amount * 2 + 1) - amount).clamp(0, 255) as u8;
            if a == 0 || (r > 230 && g < 180) || h & 3 != 0 { pixel } else { [tone(r), tone(g), tone(b), a] }
        });
        prop_assert_eq!(after(&grid, &format!("surface.paint:2 {seed} {amount} weather")), worn);
    }

    /// The part, drawn alone at the size that §10 gives it, is what lands on the canvas.
    #[test]
    fn a_part_is_scaled_then_turned_then_placed(
        kind in 0..8usize,
        target in (3..20u32, 3..20u32),
        scale in (1..7u32, 1..7u32),
        [x, y, origin_x, origin_y, point_x, point_y] in [(); 6].map(|()| quarters()),
    ) {
        let shape = "0.0 0.0 4.0 1.0 #102030ff rect 0.0 0.0 1.0 2.0 #405060ff rect 3 1 #708090ff pixel";
        let mut parent = module(2 * target.0, 2 * target.1, &format!("0 {x:?} {y:?} part.draw:0:{kind}"));
        add_part(&mut parent, None, 4, 2, &format!("{shape} {point_x:?} {point_y:?} out.point:1"));
        parent.parts[0].asset.origin = Vec2::new(origin_x, origin_y);
        let (width, height) = (target.0 * scale.0, target.1 * scale.1);
        let rendering = draw_scaled(parent, width, height);

        let own = if [1, 3, 6, 7].contains(&kind) { (scale.1, scale.0) } else { scale };
        let alone = turned(&seen(&draw_scaled(module(4, 2, shape), 2 * own.0, own.1)), kind);
        let (scale_x, scale_y) = (scale.0 as f32 / 2.0, scale.1 as f32 / 2.0);
        let (left, top) = ((x - origin_x * scale_x).round(), (y - origin_y * scale_y).round());
        let placed = |x, y| at(&alone, x - left as i32, y - top as i32).unwrap_or_default();
        prop_assert_eq!(seen(&rendering), grid_of(width as i32, height as i32, placed));
        let [point_x, point_y] = turned_point([point_x, point_y], [4.0, 2.0], kind);
        prop_assert_eq!(&rendering.outputs[1].shapes, &[Shape::Point([point_x + left / scale_x, point_y + top / scale_y])]);
    }

    #[test]
    fn nested_transforms_compose_for_pixels_and_for_exports(grid in grids(), inner in 0..8usize, outer in 0..8usize) {
        let (middle, expected) = (turned(&grid, inner), turned(&turned(&grid, inner), outer));
        let build = |root_end: &str, middle_end: &str, leaf_end: &str| {
            let [leaf, middle, root] = [&grid, &middle, &expected].map(size).map(|(w, h)| (w as u32, h as u32));
            let text = format!("layer.begin:3:2 0 0.0 0.0 part.draw:0:{outer} end {root_end} surface.paint:2");
            let mut module = module(root.0, root.1, &text);
            add_part(&mut module, None, middle.0, middle.1, &format!("0 0.0 0.0 part.draw:1:{inner} {middle_end}"));
            add_part(&mut module, Some(0), leaf.0, leaf.1, &format!("{} {leaf_end}", layer(&grid)));
            let export = |part| Export { name: "image".into(), kind: Resource::Layer, owner: Some(part) };
            module.exports = vec![export(0), export(1)];
            seen(&render(module))
        };
        prop_assert_eq!(&build("local.get:3", "", "surface.paint"), &expected);
        prop_assert_eq!(&build("part.get.layer:0", "part.get.layer:1 out.layer:0", "out.layer:1"), &expected);
    }

    #[test]
    fn a_whole_scale_turns_each_pixel_of_a_whole_rect_into_a_block(
        [x, y, width, height] in [(); 4].map(|()| -3..8),
        scale in (1..5, 1..5),
    ) {
        let shape = format!("{x}.0 {y}.0 {width}.0 {height}.0 #ffffffff rect");
        let (small, target) = (covered(&shape, (6, 6)), (6 * scale.0 as u32, 6 * scale.1 as u32));
        let blocks = all_pixels(target).filter(|(x, y)| small.contains(&(x / scale.0, y / scale.1)));
        prop_assert_eq!(covered(&shape, target), blocks.collect::<Vec<_>>());
    }

    #[test]
    fn scaled_shapes_are_their_formulas(
        [a, b, c, d] in [(); 4].map(|()| quarters()),
        target in (1..20u32, 1..20u32),
        thickness in 1..4,
    ) {
        let numbers = format!("{a:?} {b:?} {c:?} {d:?}");
        let (scale_x, scale_y) = (target.0 as f32 / 6.0, target.1 as f32 / 6.0);
        let [a, b, c, d] = [a * scale_x, b * scale_y, c * scale_x, d * scale_y];
        let wherever = |holds: &dyn Fn(f32, f32) -> bool| {
            all_pixels(target).filter(|&(x, y)| holds(x as f32, y as f32)).collect::<Vec<_>>()
        };

        let in_oval = |x: f32, y: f32| {
            let is_visited = (a - c).floor() <= x && x <= (a + c).ceil() && (b - d).floor() <= y && y <= (b + d).ceil();
            is_visited && ((x - a) / c) * ((x - a) / c) + ((y - b) / d) * ((y - b) / d) <= 1.0
        };
        prop_assert_eq!(covered(&format!("{numbers} #ffffffff oval"), target), wherever(&in_oval));

        let in_rect = |x: f32, y: f32| (x + 0.5 < a) != (x + 0.5 < a + c) && (y + 0.5 < b) != (y + 0.5 < b + d);
        prop_assert_eq!(covered(&format!("{numbers} #ffffffff rect"), target), wherever(&in_rect));

        let steps = (c - a).abs().max((d - b).abs()).ceil().max(1.0);
        let on_line = |x: f32, y: f32| {
            (0..=steps as i32).map(|step| step as f32 / steps).any(|t| {
                (a + (c - a) * t).round() == x && (0..thickness).any(|q| (b + (d - b) * t).round() + q as f32 == y)
            })
        };
        prop_assert_eq!(covered(&format!("{numbers} {thickness} #ffffffff line"), target), wherever(&on_line));
    }

    #[test]
    fn a_scaled_curve_covers_the_pixels_within_its_radius(
        controls in [(); 4].map(|()| (quarters(), quarters())),
        is_cubic in any::<bool>(),
        target in (1..14u32, 1..14u32),
        thickness in 0.1f32..5.0,
    ) {
        let (controls, suffix) = if is_cubic { (&controls[..], ".cubic") } else { (&controls[..3], "") };
        let written = |scale_x: f32, scale_y: f32| -> String {
            controls.iter().map(|(x, y)| format!("{:?},{:?} ", x * scale_x, y * scale_y)).collect()
        };
        let scaled = written(target.0 as f32 / 6.0, target.1 as f32 / 6.0);
        let is_near = |(x, y): &(i32, i32)| {
            let distance = evaluate(&format!("{x},{y} {scaled} dist.bezier{suffix}"));
            matches!(distance, Ok(Value::F32(Float(distance))) if distance <= thickness * 0.5)
        };
        let shape = format!("{} {thickness:?} #ffffffff curve{suffix}", written(1.0, 1.0));
        prop_assert_eq!(covered(&shape, target), all_pixels(target).filter(is_near).collect::<Vec<_>>());
    }

    #[test]
    fn integer_steps_are_the_rounded_line_between_their_ends([a, b] in any::<[i32; 2]>(), shift in 0..32, count in 0..20usize) {
        let (lower, upper) = (a.min(b) >> shift, a.max(b) >> shift);
        let halves = "local.tee:0 16 i32.shr_s i32.to.f32 local.get:0 65535 i32.and i32.to.f32";
        let rendering = steps("i32", &format!("{lower} {upper} stepper.range:i32"), count, halves);
        let values: Vec<_> = points(&rendering).into_iter().map(|[high, low]| (high as i32) << 16 | low as i32).collect();
        let step = |index: usize| {
            let t = if index == 0 { 0.0 } else { index as f64 / (count - 1) as f64 };
            (f64::from(lower) * (1.0 - t) + f64::from(upper) * t).round() as i32
        };
        prop_assert_eq!(&values, &(0..count).map(step).collect::<Vec<_>>());
        prop_assert!(values.is_sorted() && rendering.stream == 0);
    }

    #[test]
    fn shaped_steps_rise_from_one_end_of_the_support_to_the_other(
        family in 0..5usize,
        (lower, upper) in (-2.0f32..0.9, 1.1f32..6.0),
        count in 2..30usize,
    ) {
        let table_points = [(0.0, 1.0), (1.0, 3.0), (2.0, 0.5), (4.0, 2.0)];
        let shape = match family {
            0 => "1.0 0.7 distribution.gaussian".into(),
            1 => "0.0 3.0 4.0 distribution.triangular".into(),
            2 => "0.6 2.5 0.0 4.0 distribution.beta".into(),
            3 => table(Family::Density, &table_points),
            _ => table(Family::Weighted, &table_points),
        };
        let mut atoms = table_points.into_iter().map(|(key, _)| key).filter(|key| (lower..=upper).contains(key));
        let ends = match family {
            0 => (lower, upper),
            4 => (atoms.clone().next().unwrap(), atoms.next_back().unwrap()),
            _ => (lower.max(0.0), upper.min(4.0)),
        };
        let rendering = steps("f32", &format!("{lower:?} {upper:?} {shape} stepper.with:f32"), count, "0.0");
        let values: Vec<_> = points(&rendering).into_iter().map(|[x, _]| x).collect();
        prop_assert!(values.is_sorted() && values.len() == count);
        prop_assert_eq!((values[0], values[count - 1]), ends);
    }
}

#[test]
fn blur_keeps_the_total_coverage_away_from_the_edges() {
    let text = "layer.begin:2 9.0 9.0 6.0 6.0 #ffffffff rect end local.get:2 2.0 layer.blur surface.paint:2";
    let total: u32 = alphas(&seen(&draw(24, 24, text))).into_iter().map(u32::from).sum();
    assert!(total.abs_diff(36 * 255) < 30, "{total}");
}

#[test]
fn steps_keep_the_bits_of_their_ends_and_cost_what_they_should() {
    let bits = |rendering: &Rendering| points(rendering).concat().into_iter().map(f32::to_bits).collect::<Vec<_>>();
    let vectors =
        steps("vec2", "-0.0,3e38 1e-45,-3e38 stepper.range:vec2", 3, "dup vec2.y local.set:1 vec2.x local.get:1");
    assert_eq!(bits(&vectors), [-0.0, 3e38, 0.0, 0.0, 1e-45, -3e38].map(f32::to_bits));
    let floats = steps("f32", "-0.0 3e38 stepper.range:f32", 2, "0.0");
    assert_eq!(bits(&floats), [-0.0, 0.0, 3e38, 0.0].map(f32::to_bits));

    let extra = |capture: &str, ty: &str| {
        let text = format!("{capture}:{ty} 10 stepper.pick.list:{ty} drop");
        draw(1, 1, &text).fuel_used - code(&text).len() as u64
    };
    assert_eq!(extra("4 stepper.value", "i32"), 10);
    assert_eq!(extra("0 5 stepper.range", "i32"), 20);
    assert_eq!(extra("0,0 1,1 stepper.range", "vec2"), 30);
    let three = [(0.0, 1.0), (1.0, 1.0), (2.0, 1.0)];
    assert_eq!(extra(&format!("0 5 {} stepper.with", table(Family::Weighted, &three)), "i32"), 3 + 20 + 10 * 6);
    assert_eq!(extra(&format!("0 5 {} stepper.with", table(Family::Density, &three)), "i32"), 3 + 20 + 10 * 4);
}
