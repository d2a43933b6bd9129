//! `pasa página`: the old shot is lifted by its corner and turned over.

use glam::{FloatExt, Vec2};
use retablo_canvas::{DisplayList, Group, Transform};

use super::Join;
use crate::canon::CANON;
use crate::easing::ease;
use crate::geometry::placed;
use crate::material::outline;
use crate::montage::paper::{SHADOW, beyond, drawn, gradient, shade};

/// The turned part stands off the page, so it looks this much shorter.
const FORESHORTENED: f32 = 0.8;

pub fn turn(join: &Join, list: &mut DisplayList) {
    let (whole, turned) = (join.whole, ease(join.progress).lerp(join.progress, 0.4));
    // The fold starts across the corner, and ends along the spine.
    let way = Vec2::from_angle(38.0_f32.lerp(3.0, turned).to_radians());
    let reach = whole.size().dot(way) / 2.0;
    let fold = whole.center() + way * reach.lerp(-reach - 4.0, turned);
    let (flat, lifted) = (beyond(&whole.corners(), fold, -way), beyond(&whole.corners(), fold, way));
    let back = |point: Vec2| point - way * (1.0 + FORESHORTENED) * (point - fold).dot(way);
    let (origin, across, down) = (back(Vec2::ZERO), back(Vec2::X * 1e3), back(Vec2::Y * 1e3));
    let (across, down) = ((across - origin) / 1e3, (down - origin) / 1e3);
    let reversed = Transform::from_row(across.x, across.y, down.x, down.y, origin.x, origin.y);

    let width = (2.0 * reach * turned * FORESHORTENED).clamp(1.0, 420.0);
    let (gutter, dark) = (fold + way * width * 0.4, |alpha: f32| CANON.ink.mix(CANON.gold, 0.25).with_alpha(alpha));
    let depth = 0.5 * (8.0 * (1.0 - turned)).min(1.0);
    list.fill(outline(beyond(&lifted, gutter, -way)), gradient(fold, gutter, &[(0.0, dark(depth)), (1.0, dark(0.0))]));
    join.old.paste(outline(flat), Transform::identity(), list);

    // The free corners droop, as those of a leaf that is held by one of them do.
    let flap: Vec<Vec2> = lifted
        .iter()
        .zip(lifted.iter().cycle().skip(1))
        .flat_map(|(&from, &to)| {
            let (from, to) = (back(from), back(to));
            let is_the_fold = (from - fold).dot(way).abs() + (to - fold).dot(way).abs() < 1.0;
            let sag = if is_the_fold { Vec2::ZERO } else { (from - to).perp() * 0.16 };
            (0..12)
                .map(move |step| step as f32 / 12.0)
                .map(move |along| from.lerp(to, along) + sag * along * (1.0 - along))
        })
        .collect();
    let edge = outline(flap.iter().copied());
    list.fill(
        edge.clone().and_then(|edge| edge.transform(placed((SHADOW - way * 12.0) * width / 160.0, 0.0))),
        shade(),
    );
    list.group(Group::new(drawn(join.lab, "dorso", |art| art.paper(edge.clone(), CANON.leaf, 0.0))));
    join.old.ghost(edge.clone(), reversed, 0.12, list);
    let curl = [
        (0.0, dark(0.38)),
        (0.1, dark(0.12)),
        (0.24, dark(0.0)),
        (0.34, dark(0.0)),
        (0.7, dark(0.09)),
        (1.0, dark(0.0)),
    ];
    let crest = fold - way * width;
    list.fill(outline(beyond(&flap, crest, way)), gradient(fold, crest, &curl));
}
