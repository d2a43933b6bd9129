//! What the camera sees at one moment: the set, the poster and the pieces, before any montage.

use retablo_base::{Cancel, Cancelled, Size};
use retablo_canvas::{DisplayList, Surface};

use crate::geometry::area;
use crate::moment::Moment;
use crate::{camera, play, poster, scenery};

/// In the units of the sheet.
pub fn list(moment: &Moment) -> DisplayList {
    let mut planes = scenery::behind(moment);
    planes.extend(poster::fields(moment));
    planes.extend(play::pieces(moment));
    planes.extend(scenery::in_front(moment));
    planes.extend(play::annotations(moment));
    camera::photograph(moment, planes)
}

/// The beat's sheet, filling `size`.
pub fn expose(moment: &Moment, size: Size, cancel: &Cancel) -> Result<Surface, Cancelled> {
    let (page, screen) = (&moment.layout.page, area(0.0, 0.0, size.width as f32, size.height as f32));
    let mut surface = Surface::new(size, page.ground);
    surface.draw(&list(moment), screen.framing(page.sheet), cancel)?;
    Ok(surface)
}
