//! From shots to the finished frame: what joins, splits and frames them.

use glam::Vec2;
use retablo_base::{Cancel, Cancelled, Size, TextRange};
use retablo_canvas::{DisplayList, Point, Surface, Transform};

use crate::canon::CANON;
use crate::film::Film;
use crate::geometry::{Area, area};
use crate::moment::Moment;
use crate::page::{self, Page};
use crate::scenery::backdrop::Backdrop;
use crate::shot;

pub fn frame(film: &Film, at: f64, size: Size, cancel: &Cancel) -> Result<Surface, Cancelled> {
    let page = film.beat_at(at).map_or_else(|| scene(film, at).0, |index| film.layout(index).page.clone());
    let screen = area(0.0, 0.0, size.width as f32, size.height as f32);
    let shown = shown(film, &page, screen);
    let mut surface = Surface::new(size, page.ground);
    match film.beat_at(at) {
        Some(index) => {
            let moment = Moment::new(film, index, at - film.timeline.beats[index].span.start);
            let inner = Size { width: shown.width.ceil() as u32, height: shown.height.ceil() as u32 };
            let (shot, mut overlay) = (shot::expose(&moment, inner, cancel)?, DisplayList::new());
            match inner == size {
                true => surface = shot,
                false => surface.paste(&shot, Transform::from_translate(shown.x.floor(), shown.y.floor()), 1.0),
            }
            page::overlay(&moment, &mut overlay);
            page::subtitle(&moment, &moment.layout.page, &mut overlay);
            surface.draw(&overlay, shown.framing(page.sheet), cancel)?;
        }
        None => surface.draw(&scene(film, at).1, shown.framing(page.sheet), cancel)?,
    }
    surface.draw(&letterbox(screen, shown), Transform::identity(), cancel)?;
    Ok(surface)
}

/// The line behind what a frame shows at a pixel.
pub fn source_at(film: &Film, at: f64, size: Size, pixel: Vec2) -> Option<TextRange> {
    let ((page, list), mut point) = (scene(film, at), Point::from_xy(pixel.x, pixel.y));
    let screen = area(0.0, 0.0, size.width as f32, size.height as f32);
    shown(film, &page, screen).framing(page.sheet).invert()?.map_point(&mut point);
    list.source_at(point)
}

/// A scene in another format is framed inside the film's, and that inside the picture.
fn shown(film: &Film, page: &Page, screen: Area) -> Area {
    let whole = page::sheet(film.timeline.script.format);
    page.sheet.transformed(whole.transformed(screen.framing(whole)).framing(page.sheet))
}

/// The page at a time of the film, and all that lies on it.
pub fn scene(film: &Film, at: f64) -> (Page, DisplayList) {
    let Some(index) = film.beat_at(at) else {
        let backdrop = Backdrop::plain(&film.timeline.script);
        let mut list = backdrop.draw(film.take);
        page::closing(film, &backdrop.page, at - film.timeline.ending.start, &mut list);
        return (backdrop.page, list);
    };
    let moment = Moment::new(film, index, at - film.timeline.beats[index].span.start);
    let mut list = shot::list(&moment);
    page::overlay(&moment, &mut list);
    page::subtitle(&moment, &moment.layout.page, &mut list);
    (moment.layout.page.clone(), list)
}

/// Covers in ink the whole pixels of `screen` that lie outside `shown`.
fn letterbox(screen: Area, shown: Area) -> DisplayList {
    let mut list = DisplayList::new();
    let (across, down) = ((shown.x + 0.01).floor(), (shown.y + 0.01).floor());
    for x in [0.0, screen.width - across].into_iter().filter(|_| across > 0.0) {
        list.fill(Area { x, width: across, ..screen }.path(), CANON.night);
    }
    for y in [0.0, screen.height - down].into_iter().filter(|_| down > 0.0) {
        list.fill(Area { y, height: down, ..screen }.path(), CANON.night);
    }
    list
}
