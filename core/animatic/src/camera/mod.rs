//! The camera: what it frames, how it moves, and what its lens does.

use retablo_canvas::{DisplayList, Group};

use crate::moment::Moment;
use crate::plane::Plane;

/// Stacks `planes`, from back to front, as the camera sees them. The result is in the units of the sheet.
pub fn photograph(_moment: &Moment, planes: Vec<Plane>) -> DisplayList {
    let mut list = DisplayList::new();
    for plane in planes {
        list.group(Group::new(plane.list).transform(plane.transform).opacity(plane.opacity));
    }
    list
}
