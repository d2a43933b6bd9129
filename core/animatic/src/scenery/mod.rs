//! The place: its paper, its sets and its light.

pub mod backdrop;
mod sets;

use self::backdrop::Backdrop;
use crate::moment::Moment;
use crate::plane::Plane;

/// The paper and the sets, from back to front.
pub fn behind(moment: &Moment) -> Vec<Plane> {
    let draw = || Backdrop::of_beat(moment.script(), moment.index).draw(moment.take);
    vec![Plane::new(moment.film.keep_list(("backdrop", moment.index), draw))]
}

/// What stands between the pieces and the camera.
pub fn in_front(_moment: &Moment) -> Vec<Plane> {
    Vec::new()
}
