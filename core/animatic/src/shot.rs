//! What the camera sees at one moment: the set, the poster and the pieces, before any montage.

use retablo_base::{Cancel, Cancelled, Size};
use retablo_canvas::{DisplayList, Group, Surface, Transform};

use crate::camera::clock;
use crate::geometry::area;
use crate::moment::Moment;
use crate::{camera, listening, play, poster, scenery};

/// In the units of the sheet, before the lens distorts it.
pub fn list(moment: &Moment) -> DisplayList {
    gather(camera::intercut(moment).as_ref().unwrap_or(moment))
}

/// Each layer is on its own clock.
fn gather(moment: &Moment) -> DisplayList {
    let background = clock::layer(moment, "el fondo");
    let mut planes = Vec::from_iter(poster::fields(&background));
    planes.extend(listening::landscape(moment));
    planes.extend(clock::pieces(moment, play::pieces));
    planes.extend(scenery::in_front(&clock::layer(moment, "lo de delante")));
    planes.extend(clock::pieces(moment, play::annotations));
    camera::photograph(moment, scenery::behind(&background), planes)
}

/// The beat's sheet, filling `size`.
pub fn expose(moment: &Moment, size: Size, cancel: &Cancel) -> Result<Surface, Cancelled> {
    let view = area(0.0, 0.0, size.width as f32, size.height as f32).framing(moment.layout.page.sheet);
    expose_through(moment, size, view, view, cancel)
}

/// Whatever `view` takes from the sheet to the pixels of `size`. It is on its way to `rest`.
pub fn expose_through(
    moment: &Moment,
    size: Size,
    view: Transform,
    rest: Transform,
    cancel: &Cancel,
) -> Result<Surface, Cancelled> {
    let elsewhere = camera::intercut(moment);
    let moment = elsewhere.as_ref().unwrap_or(moment);
    let (page, negative) = (&moment.layout.page, camera::negative(moment, size));
    let [across, down] = [negative.width - size.width, negative.height - size.height].map(|extra| extra as f32 / 2.0);
    let mut surface = Surface::new(negative, page.ground);
    let [now, rest] = [view, rest].map(|view| view.post_translate(across, down));
    draw_moved(&mut surface, gather(moment), now, rest, cancel)?;
    Ok(camera::develop(moment, surface, size, page.sheet.transformed(view)))
}

/// Draws under `view`, from the pixels that are kept for `rest`.
pub fn draw_moved(
    surface: &mut Surface,
    list: DisplayList,
    view: Transform,
    rest: Transform,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let Some(back) = rest.invert().filter(|_| view != rest) else { return surface.draw(&list, view, cancel) };
    let mut moved = DisplayList::new();
    moved.group(Group::new(list).transform(back.pre_concat(view)));
    surface.draw(&moved, rest, cancel)
}
