//! What the camera sees at one moment: the set, the poster and the pieces, before any montage.

use retablo_base::{Cancel, Cancelled, Size};
use retablo_canvas::{DisplayList, Surface};

use crate::camera::clock;
use crate::geometry::area;
use crate::moment::Moment;
use crate::{camera, play, poster, scenery};

/// In the units of the sheet, before the lens distorts it.
pub fn list(moment: &Moment) -> DisplayList {
    gather(camera::intercut(moment).as_ref().unwrap_or(moment))
}

/// Each layer is on its own clock.
fn gather(moment: &Moment) -> DisplayList {
    let background = clock::layer(moment, "el fondo");
    let mut planes = Vec::from_iter(poster::fields(&background));
    planes.extend(clock::pieces(moment, play::pieces));
    planes.extend(scenery::in_front(&clock::layer(moment, "lo de delante")));
    planes.extend(clock::pieces(moment, play::annotations));
    camera::photograph(moment, scenery::behind(&background), planes)
}

/// The beat's sheet, filling `size`.
pub fn expose(moment: &Moment, size: Size, cancel: &Cancel) -> Result<Surface, Cancelled> {
    let elsewhere = camera::intercut(moment);
    let moment = elsewhere.as_ref().unwrap_or(moment);
    let (page, screen) = (&moment.layout.page, area(0.0, 0.0, size.width as f32, size.height as f32));
    let (view, negative) = (screen.framing(page.sheet), camera::negative(moment, size));
    let [across, down] = [negative.width - size.width, negative.height - size.height].map(|extra| extra as f32 / 2.0);
    let mut surface = Surface::new(negative, page.ground);
    surface.draw(&gather(moment), view.post_translate(across, down), cancel)?;
    Ok(camera::develop(moment, surface, size, page.sheet.transformed(view)))
}
