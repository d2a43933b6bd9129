//! Pictures to cut up and paste, which are pixels for a frame and lists of their sources for a click.
//!
//! Everything here is in the units of the film's own sheet.

use std::sync::Arc;

use glam::{Vec2, vec2};
use retablo_base::{Cancel, Cancelled, Size, TextRange};
use retablo_canvas::{Color, DisplayList, Group, Image, Path, Point, Surface, Texture, Transform};

use crate::canon::CANON;
use crate::film::Film;
use crate::geometry::{Area, area};
use crate::materias::{self, Bath};
use crate::moment::Moment;
use crate::{camera, page, shot};

pub struct Lab<'a> {
    pub film: &'a Film,
    /// The film's sheet, to the nearest pixel.
    pub whole: Area,
    /// Pixels to a unit.
    scale: f32,
    size: Size,
    makes_pixels: bool,
    cancel: &'a Cancel,
}

/// What takes a beat's sheet to the film's.
#[derive(Clone, Copy)]
pub struct View {
    pub now: Transform,
    /// Where it will settle. Pixels are kept for that, so that a view on the move does not draw them all anew.
    pub rest: Transform,
}

impl View {
    pub fn still(view: Transform) -> Self {
        Self { now: view, rest: view }
    }
}

impl<'a> Lab<'a> {
    pub fn new(film: &'a Film, size: Size, cancel: &'a Cancel) -> Self {
        let (sheet, screen) = (page::sheet(film.timeline.script.format), vec2(size.width as f32, size.height as f32));
        let scale = (screen.max(Vec2::ONE) / sheet.size()).min_element();
        // A sliver of a letterbox is worse than a sliver more of the picture.
        let side = |wanted: f32, room: f32| if room - wanted < 2.0 { room } else { wanted.round() }.max(1.0) / scale;
        let whole = area(0.0, 0.0, side(sheet.width * scale, screen.x), side(sheet.height * scale, screen.y));
        Self { film, whole, scale, size, makes_pixels: true, cancel }
    }

    pub fn without_pixels(self) -> Self {
        Self { makes_pixels: false, ..self }
    }

    /// The frame's size, unless only sources are wanted.
    pub fn pixels(&self) -> Option<Size> {
        self.makes_pixels.then_some(self.size)
    }

    /// By how much two pieces must overlap for nothing to show along their seam.
    pub fn seam(&self) -> f32 {
        1.5 / self.scale
    }

    pub fn blank(&self, area: Area, color: Color) -> Print {
        let (area, size) = self.snapped(area);
        let matter = match self.makes_pixels {
            true => Matter::Pixels(Surface::new(size, color)),
            false => Matter::Sources(DisplayList::new()),
        };
        self.print(area, matter)
    }

    /// The part of a shot that `view` brings into `area`.
    pub fn shot(&self, moment: &Moment, area: Area, view: View) -> Result<Print, Cancelled> {
        let (area, size) = self.snapped(area);
        if !self.makes_pixels {
            let mut list = DisplayList::new();
            list.group(Group::new(shot::list(moment)).transform(view.now));
            return Ok(self.print(area, Matter::Sources(list)));
        }
        let (now, rest) =
            (view.now.post_concat(to_pixels(area, self.scale)), view.rest.post_scale(self.scale, self.scale));
        let mut surface = shot::expose_through(moment, size, now, rest, self.cancel)?;
        if let Some(press) = &self.film.press {
            let elsewhere = camera::intercut(moment);
            let moment = elsewhere.as_ref().unwrap_or(moment);
            let to_shares = view.rest.post_translate(-area.x, -area.y).post_scale(1.0 / area.width, 1.0 / area.height);
            let matte = || shot::matte(moment, size, now, rest, self.cancel);
            press.bathe_around(&mut surface, &materias::of_shot(moment, to_shares), matte, self.cancel)?;
        }
        Ok(self.print(area, Matter::Pixels(surface)))
    }

    /// Runs passes over a print, if the film is being drawn with its materias.
    pub fn bathe(&self, print: &mut Print, bath: impl FnOnce() -> Bath) -> Result<(), Cancelled> {
        match (&self.film.press, &mut print.matter) {
            (Some(press), Matter::Pixels(surface)) => press.bathe(surface, &bath(), self.cancel),
            _ => Ok(()),
        }
    }

    /// The frame, with ink around it if it was asked for in another shape than the film's.
    pub fn deliver(&self, print: Print) -> Surface {
        match print.matter {
            Matter::Pixels(surface) if surface.size() == self.size => surface,
            matter => {
                let (mut frame, corner) = (Surface::new(self.size, CANON.night), self.corner());
                if let Matter::Pixels(surface) = matter {
                    frame.paste(&surface, Transform::from_translate(corner.x, corner.y), 1.0);
                }
                frame
            }
        }
    }

    pub fn source_at(&self, print: &Print, pixel: Vec2) -> Option<TextRange> {
        let (Matter::Sources(list), point) = (&print.matter, (pixel - self.corner()) / self.scale) else { return None };
        let is_inside = point.cmpge(Vec2::ZERO).all() && point.cmple(self.whole.size()).all();
        list.source_at(Point::from_xy(point.x, point.y)).filter(|_| is_inside)
    }

    /// The pixel of the frame at which the sheet starts.
    fn corner(&self) -> Vec2 {
        let screen = vec2(self.size.width as f32, self.size.height as f32);
        ((screen - (self.whole.size() * self.scale).round()) / 2.0).floor()
    }

    fn print(&self, area: Area, matter: Matter) -> Print {
        Print { area, scale: self.scale, matter, cancel: self.cancel.clone() }
    }

    /// Grown to whole pixels, so that pasting it back blurs nothing.
    fn snapped(&self, wanted: Area) -> (Area, Size) {
        let from = (wanted.at(0.0, 0.0) * self.scale + 0.01).floor();
        let size = ((wanted.at(1.0, 1.0) * self.scale - 0.01).ceil() - from).max(Vec2::ONE);
        let (corner, sides) = (from / self.scale, size / self.scale);
        (area(corner.x, corner.y, sides.x, sides.y), Size { width: size.x as u32, height: size.y as u32 })
    }
}

/// An opaque picture that can be drawn on.
#[derive(Clone)]
pub struct Print {
    area: Area,
    scale: f32,
    matter: Matter,
    cancel: Cancel,
}

#[derive(Clone)]
enum Matter {
    Pixels(Surface),
    Sources(DisplayList),
}

impl Print {
    pub fn draw(&mut self, list: DisplayList) -> Result<(), Cancelled> {
        self.draw_through(list, View::still(Transform::identity()))
    }

    pub fn draw_through(&mut self, list: DisplayList, view: View) -> Result<(), Cancelled> {
        match &mut self.matter {
            Matter::Sources(sources) => sources.group(Group::new(list).transform(view.now)),
            Matter::Pixels(surface) => {
                let to_pixels = to_pixels(self.area, self.scale);
                let (now, rest) = (view.now.post_concat(to_pixels), view.rest.post_concat(to_pixels));
                shot::draw_moved(surface, list, now, rest, &self.cancel)?;
            }
        }
        Ok(())
    }

    pub fn tint(&mut self, color: Color, amount: f32) {
        if let Matter::Pixels(surface) = &mut self.matter {
            surface.tint(color, amount);
        }
    }

    pub fn retouch(&mut self, retouch: impl FnOnce(&mut Surface)) {
        if let Matter::Pixels(surface) = &mut self.matter {
            retouch(surface);
        }
    }

    pub fn smear(&mut self, stroke: Vec2) {
        if let Matter::Pixels(surface) = &mut self.matter {
            surface.smear(stroke.x * self.scale, stroke.y * self.scale);
        }
    }

    pub fn into_cutting(self) -> Cutting {
        let from_pixels =
            Transform::from_translate(self.area.x, self.area.y).pre_scale(1.0 / self.scale, 1.0 / self.scale);
        match self.matter {
            Matter::Pixels(surface) => Cutting::Pixels(surface.into_image(), from_pixels),
            Matter::Sources(list) => Cutting::Sources(list.into()),
        }
    }
}

/// A print that is done, from which any number of pieces can be cut.
#[derive(Clone)]
pub enum Cutting {
    Pixels(Image, Transform),
    Sources(Arc<DisplayList>),
}

impl Cutting {
    /// Fills `outline` with the picture as it lies under `place`.
    pub fn paste(&self, outline: Option<Path>, place: Transform, list: &mut DisplayList) {
        self.ghost(outline, place, 1.0, list);
    }

    /// The same, seen through. A click goes through a faint one.
    pub fn ghost(&self, outline: Option<Path>, place: Transform, opacity: f32, list: &mut DisplayList) {
        match self {
            Self::Pixels(image, from_pixels) => {
                list.fill(outline, Texture { opacity, ..Texture::new(image.clone(), place.pre_concat(*from_pixels)) });
            }
            Self::Sources(sources) if opacity >= 0.5 && outline.is_some() => {
                let mut placed = DisplayList::new();
                placed.group(Group::new(sources.clone()).transform(place));
                list.group(Group::new(placed).clip(outline));
            }
            Self::Sources(_) => {}
        }
    }

    /// Cuts `outline` out of it, and moves that piece by `place`.
    pub fn cut(&self, outline: Option<Path>, place: Transform, list: &mut DisplayList) {
        self.paste(outline.and_then(|outline| outline.transform(place)), place, list);
    }
}

fn to_pixels(area: Area, scale: f32) -> Transform {
    Transform::from_row(scale, 0.0, 0.0, scale, -(area.x * scale).round(), -(area.y * scale).round())
}
