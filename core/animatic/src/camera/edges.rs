//! Keeps the edge of the world out of the picture.

use retablo_canvas::Transform;

use crate::geometry::{Area, area};
use crate::plane::Plane;

/// How much of a plane's rim may be torn or in shadow.
const RIM: f32 = 16.0;

const ENDLESS: f32 = 2e4;

/// `view`, slid and enlarged as little as keeps `plane` bleeding off the edges that it bleeds off at rest.
/// Only a plane that spans the sheet is part of the world: any other may come into view whole.
pub fn covering(view: Transform, plane: &Plane, sheet: Area, frame: Area) -> Transform {
    let (Some(bounds), Some(back)) = (plane.list.bounds(), view.invert()) else { return view };
    let bounds = Area::from(bounds).transformed(plane.transform);
    let overhang = |by: f32| (by > -0.5).then_some((by - RIM).max(0.0));
    let (Some(left), Some(right)) = (overhang(-bounds.x), overhang(bounds.right() - sheet.width)) else { return view };
    let [top, bottom] = [-bounds.y, bounds.bottom() - sheet.height].map(|by| overhang(by).unwrap_or(ENDLESS));
    let world = area(-left, -top, sheet.width + left + right, sheet.height + top + bottom);
    let seen = frame.transformed(back);
    let size = seen.size() * world.scale_for(seen.size()).min(1.0);
    let allowed = Area::around(seen.center(), size.x, size.y).kept_in(world);
    let is_inside = allowed.center().abs_diff_eq(seen.center(), 0.01) && size.abs_diff_eq(seen.size(), 0.01);
    if is_inside { view } else { view.pre_concat(seen.framing(allowed)) }
}
