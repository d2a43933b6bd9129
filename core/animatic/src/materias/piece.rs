//! The materia of one piece, which is baked on it and so moves with it.

use std::sync::Arc;

use glam::{Vec2, vec2};
use retablo_base::{Cancel, Cancelled, Size};
use retablo_canvas::{Color, DisplayList, Image, Memo, Surface, Texture, Transform, digest};
use retablo_materia::Chain;
use retablo_mesa::ir::random::seed_in_take;
use retablo_mesa::timeline::Presence;

use super::{Bath, Press, words};
use crate::canon::CANON;
use crate::compose::Actor;
use crate::geometry::Area;
use crate::media;
use crate::moment::Moment;

/// The most pixels to a unit of the sheet. A smaller frame asks for half as many, or fewer.
const DENSITY: f32 = 2.0;
const LONGEST_SIDE: f32 = 4096.0;

/// A plate grows by this many units at a time, so that its grain holds still while a puppet moves on it.
const STEP: f32 = 64.0;

/// Enough for a table of pieces, each in the three poses of its boil.
const KEPT: usize = 48;

struct Baked(Memo);

/// Whether the scene's materia leaves it alone. `en ninguna:` does only that.
pub fn is_spared(moment: &Moment, presence: &Presence) -> bool {
    moment.film.press.is_some() && !presence.placement.material.is_empty()
}

pub fn bath(moment: &Moment, actor: &Actor) -> Option<Bath> {
    let mut link = words::materia(&actor.presence.placement.material, moment.look())?;
    if link.name() == "acuarela" {
        words::set(&mut link, "margen", 0);
    }
    let seed = seed_in_take(actor.presence.piece.seed, moment.take);
    Some(Bath { chain: Chain { links: vec![link] }, sparing: 0, time: 0.0, seed })
}

/// `clean` is the piece in its own coordinates, with its shadow.
pub fn baked(moment: &Moment, actor: &Actor, clean: DisplayList) -> DisplayList {
    let Some(press) = moment.film.press.clone() else { return clean };
    let (Some(bath), Some(bounds)) = (bath(moment, actor), clean.bounds().map(Area::from)) else { return clean };
    let scale = actor.home.scale.max(0.01);
    let plate = plate(bounds, actor.art.bounds().center(), moment.layout.page.sheet.height / scale, STEP / scale);
    let pixels = plate.size() * (DENSITY * scale).min(LONGEST_SIDE / plate.size().max_element());
    let size = Size { width: pixels.x.ceil() as u32, height: pixels.y.ceil() as u32 };
    let place = [plate.x, plate.y, plate.width, plate.height].map(f32::to_bits);
    let key = digest((clean.digest(), bath.chain.to_string(), bath.seed, place, size));
    let image = moment.film.index(|| Baked(Memo::new(KEPT))).0.keep(key, || {
        let print = move |size| media::wait(|cancel| print(&press, &clean, plate, size, &bath, cancel));
        Arc::new(Image::deferred(size, key, print))
    });
    let unit = plate.size() / vec2(size.width as f32, size.height as f32);
    let mut list = DisplayList::new();
    list.set_source(Some(actor.presence.piece.range));
    let from_pixels = Transform::from_translate(plate.x, plate.y).pre_scale(unit.x, unit.y);
    list.fill(bounds.grown(2.0, 2.0).path(), Texture::new(Image::clone(&image), from_pixels));
    list
}

/// What is printed around `middle`. A pass measures in heights of its picture, so it is at least as tall as the sheet.
fn plate(bounds: Area, middle: Vec2, least_height: f32, step: f32) -> Area {
    let reach = (bounds.at(1.0, 1.0) - middle).max(middle - bounds.at(0.0, 0.0)) + step / 4.0;
    let size = (reach / step).ceil() * step * 2.0;
    Area::around(middle, size.x, size.y.max(least_height))
}

/// Passes expect an opaque sheet, so the piece is laid on the house's paper, and lifted off it afterwards.
fn print(
    press: &Press,
    clean: &DisplayList,
    plate: Area,
    size: Size,
    bath: &Bath,
    cancel: &Cancel,
) -> Result<Image, Cancelled> {
    let unit = vec2(size.width as f32, size.height as f32) / plate.size();
    let mut piece = Surface::new(size, Color::BLACK.with_alpha(0.0));
    piece.draw(clean, Transform::from_scale(unit.x, unit.y).pre_translate(-plate.x, -plate.y), cancel)?;
    let mut sheet = Surface::new(size, CANON.paper);
    sheet.paste(&piece, Transform::identity(), 1.0);
    press.bathe(&mut sheet, bath, cancel)?;
    let paper = [CANON.paper.red, CANON.paper.green, CANON.paper.blue];
    for (pixel, printed) in piece.pixels_mut().iter_mut().zip(sheet.pixels()) {
        let alpha = pixel[3];
        for channel in 0..3 {
            let behind = u16::from(paper[channel]) * u16::from(u8::MAX - alpha) / 255;
            pixel[channel] = printed[channel].saturating_sub(behind as u8).min(alpha);
        }
    }
    Ok(piece.into_image())
}
