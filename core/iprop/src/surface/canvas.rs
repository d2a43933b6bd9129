//! The surface being drawn on, with its blend and its clips (§11.1, §29 to §31).
//!
//! Only this module writes its pixels.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::trail::{Source, Trail, WEATHER_SHARE, Write, share};
use super::view::Pixels;
use super::{Area, View};
use crate::budget::{Budget, Lease, Stop};
use crate::kernel::color::{cover, legacy, partly, shade, source_over};
use crate::kernel::noise::lattice;
use crate::kernel::random::half_hash;
use crate::trace::marks::{MarkId, Marks};
use crate::{Blend, Color, Fault, Image, Vec2};

pub struct Canvas {
    area: Area,
    scale: Vec2,
    is_unscaled: bool,
    blend: Blend,
    pixels: Vec<[u8; 4]>,
    trail: Option<Trail>,
    /// Outermost first.
    pub clips: Vec<View>,
    /// Each attempted write costs a unit of fuel for each clip, burnt when the instruction ends.
    clip_fuel: u64,
    lease: Option<Lease>,
}

impl Canvas {
    pub fn root(width: u32, height: u32, scale: Vec2) -> Canvas {
        Canvas::new(Area::sized(width.into(), height.into()), scale, Blend::Legacy, None)
    }

    /// A blank canvas for a layer or a part, which costs `header_bytes` more than its pixels.
    pub fn child(
        &self,
        area: Area,
        scale: Vec2,
        blend: Blend,
        header_bytes: u64,
        budget: &mut Budget,
    ) -> Result<Canvas, Fault> {
        budget.burn(area.pixels())?;
        let lease = budget.lease(header_bytes + 4 * area.pixels())?;
        let trail = self.trail.as_ref().map(|trail| trail.sibling(area.pixels() as usize));
        Ok(Canvas { trail, ..Canvas::new(area, scale, self.resolve(blend), Some(lease)) })
    }

    fn new(area: Area, scale: Vec2, blend: Blend, lease: Option<Lease>) -> Canvas {
        let pixels = vec![[0; 4]; area.pixels() as usize];
        let is_unscaled = scale == Vec2::new(1.0, 1.0);
        Canvas { area, scale, is_unscaled, blend, pixels, trail: None, clips: Vec::new(), clip_fuel: 0, lease }
    }

    /// From now on, this canvas and every surface that comes of it keep marks.
    pub fn start_trail(&mut self, marks: Rc<RefCell<Marks>>) {
        self.trail = Some(Trail::new(marks, self.pixels.len()));
    }

    pub fn take_trail(&mut self) -> Vec<MarkId> {
        self.trail.take().map(|trail| trail.plane).unwrap_or_default()
    }

    /// Does a `pixel` of an untraced run, unless there are clips to pay for.
    #[inline(always)]
    pub fn try_pixel(&mut self, x: i32, y: i32, color: Color) -> bool {
        if !self.clips.is_empty() {
            return false;
        }
        let (column, width) = (u64::from(x.cast_unsigned()), self.area.width.cast_unsigned());
        let index = u64::from(y.cast_unsigned()) * width + column;
        if self.is_unscaled && color.alpha() == 255 && column < width && index < self.pixels.len() as u64 {
            self.pixels[index as usize] = color.0;
        } else {
            self.pixel(x, y, color);
        }
        true
    }

    pub fn area(&self) -> Area {
        self.area
    }

    /// Pixels per asset unit.
    pub fn scale(&self) -> Vec2 {
        self.scale
    }

    pub fn into_view(self) -> View {
        View::new(Pixels::Rgba(self.pixels), self.trail, self.area, self.scale, self.lease)
    }

    pub fn into_image(self) -> Image {
        Image { width: self.area.width as u32, height: self.area.height as u32, rgba: self.pixels.into_flattened() }
    }

    pub fn take_clip_fuel(&mut self) -> u64 {
        std::mem::take(&mut self.clip_fuel)
    }

    fn resolve(&self, blend: Blend) -> Blend {
        if blend == Blend::Inherit { self.blend } else { blend }
    }

    fn index(&self, x: i64, y: i64) -> usize {
        (y * self.area.width + x) as usize
    }

    #[inline]
    fn clip_coverage(&mut self, x: i64, y: i64) -> u8 {
        self.clip_fuel += self.clips.len() as u64;
        self.clips.iter().fold(255, |coverage, clip| cover(coverage, clip.coverage(x, y)))
    }

    /// The pixel must be on the canvas.
    #[inline]
    fn composite(&mut self, x: i64, y: i64, color: Color, blend: Blend, source: Source) {
        let color = match self.clip_coverage(x, y) {
            0 => return,
            255 => color,
            coverage => color.with_alpha(cover(color.alpha(), coverage)),
        };
        let index = self.index(x, y);
        let under = Color(self.pixels[index]);
        let result = if blend == Blend::Legacy { legacy(color, under) } else { source_over(color, under) };
        self.pixels[index] = result.0;
        self.note(x, y, source, || share(color, result, blend));
    }

    #[inline(always)]
    fn note(&mut self, x: i64, y: i64, source: Source, share: impl FnOnce() -> u8) {
        let index = self.index(x, y);
        if let Some(trail) = &mut self.trail {
            trail.note(index, Write { x, y, source, clips: &self.clips, share: share() });
        }
    }

    #[inline]
    pub(super) fn plot(&mut self, x: i64, y: i64, color: Color) {
        if self.area.contains(x, y) {
            self.composite(x, y, color, self.blend, Source::Shape);
        }
    }

    /// The pixels must be on the canvas.
    pub(super) fn plot_run(&mut self, columns: Range<i64>, y: i64, color: Color) {
        if color.alpha() == 255 && self.clips.is_empty() && self.trail.is_none() && !columns.is_empty() {
            let run = self.index(columns.start, y)..self.index(columns.end, y);
            self.pixels[run].fill(color.0);
        } else {
            columns.for_each(|x| self.composite(x, y, color, self.blend, Source::Shape));
        }
    }

    pub fn paint_layer(&mut self, layer: &View, blend: Blend, budget: &mut Budget) -> Result<(), Stop> {
        budget.burn(layer.area.pixels())?;
        self.blit(layer, blend, budget)
    }

    /// Paints a layer whose visits are already paid for.
    pub fn blit(&mut self, layer: &View, blend: Blend, budget: &Budget) -> Result<(), Stop> {
        let blend = self.resolve(blend);
        self.visit(layer.area, budget, |canvas, x, y| {
            let color = layer.get(x, y);
            if color.alpha() != 0 || blend == Blend::SourceOver {
                canvas.composite(x, y, color, blend, Source::Layer(layer));
            } else {
                canvas.note(x, y, Source::Layer(layer), || 0);
            }
        })
    }

    pub fn paint_mask(&mut self, mask: &View, color: Color, blend: Blend, budget: &mut Budget) -> Result<(), Stop> {
        budget.burn(mask.area.pixels())?;
        let blend = self.resolve(blend);
        self.visit(mask.area, budget, |canvas, x, y| match mask.coverage(x, y) {
            0 => {}
            coverage => {
                canvas.composite(x, y, color.with_alpha(cover(color.alpha(), coverage)), blend, Source::Mask(mask))
            }
        })
    }

    /// Lightens or darkens about a quarter of the 2×2 blocks, sparing bright reds and oranges (§11.6).
    pub fn weather(&mut self, seed: u32, amount: i32, budget: &mut Budget) -> Result<(), Stop> {
        budget.burn(self.area.pixels())?;
        let Ok(reach) = u32::try_from(amount) else { return Ok(()) };
        self.visit(self.area, budget, |canvas, x, y| {
            let index = canvas.index(x, y);
            let old @ Color([red, green, _, alpha]) = Color(canvas.pixels[index]);
            let bits = half_hash(lattice(seed, x as i32 / 2, y as i32 / 2));
            if alpha != 0 && !(red > 230 && green < 180) && bits.is_multiple_of(4) {
                let worn = shade(old, ((bits >> 8) % (reach * 2 + 1)).cast_signed() - amount);
                let result = partly(old, worn, canvas.clip_coverage(x, y));
                canvas.pixels[index] = result.0;
                if result != old {
                    canvas.note(x, y, Source::Shape, || WEATHER_SHARE);
                }
            }
        })
    }

    /// Calls `visitor` on each pixel of `area` that is on the canvas.
    pub(super) fn visit(
        &mut self,
        area: Area,
        budget: &Budget,
        mut visitor: impl FnMut(&mut Canvas, i64, i64),
    ) -> Result<(), Stop> {
        let area = area.intersection(self.area);
        for y in area.rows() {
            budget.check_cancel()?;
            area.columns().for_each(|x| visitor(self, x, y));
        }
        Ok(())
    }
}
