//! Kept lists, drawn once in tiles and then copied.
//!
//! A tile is a function of the list's content and of a transform that comes from the one asked
//! for. So whether it was kept or is drawn anew, the pixels are the same.

mod store;
mod tile;

use std::ops::Range;
use std::sync::Arc;

use retablo_base::{Cancel, Cancelled};
use tiny_skia::{IntRect, Pixmap, Rect, Transform};

use self::tile::{HEIGHT, Tile, WIDTH};
use crate::content::Content;
use crate::painter::Painter;
use crate::sample::Mapping;
use crate::{DisplayList, digest, rows};

/// A list that is resampled has at least this many pixels for each one shown.
const OVERSAMPLING: f32 = 1.05;

/// Beyond this many pixels from the origin, an `f32` cannot place a tile.
const FARTHEST: f32 = 4e6;

pub(crate) struct Sprite<'a> {
    list: &'a DisplayList,
    /// Takes the list to its kept pixels.
    space: Transform,
    /// Takes those to the target.
    to_target: Transform,
    mapping: Mapping,
    /// All the kept pixels, with a clear border.
    bounds: IntRect,
}

impl<'a> Sprite<'a> {
    /// `usual` takes the list to pixels when it is at rest, and `view` does so now.
    pub fn new(list: &'a DisplayList, usual: Transform, view: Transform) -> Option<Self> {
        let moved = view.pre_concat(usual.invert()?);
        let is_near = |value: f32, wanted: f32| (value - wanted).abs() < 1e-5;
        let is_shift = is_near(moved.sx, 1.0) && is_near(moved.sy, 1.0) && is_near(moved.kx.hypot(moved.ky), 0.0);
        let (space, to_target) = if is_shift {
            let snap = |shift: f32| (shift * 64.0).round() / 64.0;
            (usual, Transform::from_translate(snap(moved.tx), snap(moved.ty)))
        } else {
            let zoom = moved.sx.hypot(moved.ky).max(moved.kx.hypot(moved.sy));
            let step = (((zoom * OVERSAMPLING).log2() * 2.0).ceil() / 2.0).exp2();
            (usual.post_scale(step, step), moved.pre_scale(1.0 / step, 1.0 / step))
        };
        let bounds = list.bounds()?.transform(space)?.outset(2.0, 2.0)?;
        let is_near_origin =
            [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(|at| at.abs() < FARTHEST);
        let bounds = whole_pixels(bounds).filter(|_| is_near_origin == [true; 4])?;
        Some(Self { list, space, to_target, mapping: Mapping::new(to_target)?, bounds })
    }

    /// Those that fall in `area`.
    pub fn tiles(&self, target: &Pixmap, area: IntRect, cancel: &Cancel) -> Result<Tiles, Cancelled> {
        let mut found = Tiles { tiles: Vec::new(), mapping: self.mapping };
        let seen = self.to_target.invert().and_then(|back| area.to_rect().transform(back)?.outset(1.0, 1.0));
        let seen = seen.and_then(|seen| whole_pixels(seen.intersect(&self.bounds.to_rect())?));
        let Some(seen) = seen else { return Ok(found) };
        let identity = digest((self.list.digest(), Content(&self.space)));
        let tiles = |from: i32, to: i32, origin: i32, size: i32| {
            ((from - origin) / size..=(to - 1 - origin) / size).map(move |index| origin + index * size)
        };
        for top in tiles(seen.top(), seen.bottom(), self.bounds.top(), HEIGHT) {
            for left in tiles(seen.left(), seen.right(), self.bounds.left(), WIDTH) {
                let region = IntRect::from_xywh(left, top, WIDTH as u32, HEIGHT as u32);
                let Some(region) = region.and_then(|region| region.intersect(&self.bounds)) else { continue };
                cancel.check()?;
                let tile = store::tile((identity, left, top), target.data().len(), || self.tile(region, cancel))?;
                found.tiles.push(tile);
            }
        }
        Ok(found)
    }

    fn tile(&self, region: IntRect, cancel: &Cancel) -> Result<Tile, Cancelled> {
        let mut pixmap = Tile::blank(region);
        let view = self.space.post_translate(-region.x() as f32, -region.y() as f32);
        Painter { at_rest: None, cancel }.draw(&mut pixmap, self.list, view)?;
        Ok(Tile::new(region, pixmap))
    }
}

pub(crate) struct Tiles {
    tiles: Vec<Arc<Tile>>,
    mapping: Mapping,
}

impl Tiles {
    pub fn draw(&self, target: &mut Pixmap, area: IntRect, opacity: f32) {
        self.tiles.iter().for_each(|tile| tile.draw(target, area, &self.mapping, rows::weight(opacity)));
    }

    pub fn hide(&self, area: IntRect, mut hide: impl FnMut(usize, Range<usize>)) {
        self.tiles.iter().for_each(|tile| tile.hide(area, &self.mapping, &mut hide));
    }
}

fn whole_pixels(rect: Rect) -> Option<IntRect> {
    let (left, top) = (rect.left().floor() as i32, rect.top().floor() as i32);
    IntRect::from_ltrb(left, top, rect.right().ceil() as i32, rect.bottom().ceil() as i32)
}
