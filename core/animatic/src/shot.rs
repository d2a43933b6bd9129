//! What the camera sees at one moment: the set, the poster and the pieces, before any montage.

use retablo_base::{Cancel, Cancelled, Size};
use retablo_canvas::{Color, DisplayList, Group, Surface, Transform};

use crate::camera::{Photograph, clock};
use crate::geometry::area;
use crate::moment::Moment;
use crate::{camera, listening, materias, play, poster, scenery};

/// In the units of the sheet, before the lens distorts it.
pub fn list(moment: &Moment) -> DisplayList {
    gather(camera::intercut(moment).as_ref().unwrap_or(moment)).list
}

/// Each layer is on its own clock.
fn gather(moment: &Moment) -> Photograph {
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
    let page = &moment.layout.page;
    let flat = negative(moment, gather(moment).list, page.ground, size, [view, rest], cancel)?;
    Ok(camera::develop(moment, flat, size, page.sheet.transformed(view)))
}

/// Of that exposure, the pieces that have a materia of their own, as alpha. `None` if there are none.
pub fn matte(
    moment: &Moment,
    size: Size,
    view: Transform,
    rest: Transform,
    cancel: &Cancel,
) -> Result<Option<Surface>, Cancelled> {
    if !moment.beat.pieces.iter().any(|presence| materias::piece::is_spared(moment, presence)) {
        return Ok(None);
    }
    let flat = negative(moment, gather(moment).matte, Color::TRANSPARENT, size, [view, rest], cancel)?;
    let mut matte = camera::through_the_lens(moment, flat, size, moment.layout.page.sheet.transformed(view));
    // A piece's shadow and tape are faint, and what shows through them is the scene's.
    matte.pixels_mut().iter_mut().for_each(|pixel| *pixel = [pixel[3].saturating_sub(192).saturating_mul(5); 4]);
    Ok(Some(matte))
}

fn negative(
    moment: &Moment,
    list: DisplayList,
    ground: Color,
    size: Size,
    views: [Transform; 2],
    cancel: &Cancel,
) -> Result<Surface, Cancelled> {
    let negative = camera::negative(moment, size);
    let [across, down] = [negative.width - size.width, negative.height - size.height].map(|extra| extra as f32 / 2.0);
    let mut surface = Surface::new(negative, ground);
    let [now, rest] = views.map(|view| view.post_translate(across, down));
    draw_moved(&mut surface, list, now, rest, cancel)?;
    Ok(surface)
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
