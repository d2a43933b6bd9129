//! The instructions that draw, and those on layers, masks and clips.

use std::mem;

use super::code::Register;
use super::handles::Handle;
use super::machine::{Machine, Operands};
use super::word::Word;
use crate::budget::{HEADER_BYTES, Stop};
use crate::kernel::distance::Bezier;
use crate::surface::{Canvas, Morphology, View};
use crate::{Fault, Instr, Resource, Value, Vec2, limits};

pub enum Scope {
    /// The canvas to go back to, and the local that gets the finished layer.
    Layer(Canvas, Register),
    Clip,
}

fn point(x: Word, y: Word) -> Vec2 {
    Vec2::new(x.get(), y.get())
}

impl Machine<'_> {
    /// Draws a shape, or passes the instruction on.
    pub fn perform_drawing(&mut self, instr: Instr, operands: &Operands) -> Result<(), Stop> {
        let &Operands { registers: [first, ..], words: [a, b, c, d, e, f], .. } = operands;
        let (canvas, budget) = (&mut self.canvas, &mut self.budget);
        match instr {
            Instr::Rect => canvas.rect(point(a, b), point(c, d), e.get(), budget),
            Instr::Oval => canvas.oval(point(a, b), point(c, d), e.get(), budget),
            Instr::Line => canvas.line(point(a, b), point(c, d), e.get(), f.get(), budget),
            Instr::Curve => canvas.curve(Bezier::Quadratic([a, b, c].map(Word::get)), d.get(), e.get(), budget),
            Instr::CurveCubic => canvas.curve(Bezier::Cubic([a, b, c, d].map(Word::get)), e.get(), f.get(), budget),
            Instr::Weather => canvas.weather(a.get(), b.get(), budget),
            Instr::Poly(count) => {
                let (vertices, color) = self.frames.row(first, 2 * usize::from(count) + 1).as_chunks();
                canvas.polygon(vertices.iter().map(|&[x, y]| point(x, y)), color[0].get(), budget)
            }
            Instr::PolyList => {
                let Handle::Value(Value::List(list)) = self.frames.take_handle(first) else {
                    return Err(Fault::UnassignedList.into());
                };
                canvas.polygon(list.items.iter().filter_map(Word::of).map(Word::get), b.get(), budget)
            }
            _ => self.perform_on_surfaces(instr, operands),
        }
    }

    /// Opens a scope, paints a surface or makes one, or passes the instruction on.
    fn perform_on_surfaces(&mut self, instr: Instr, operands: &Operands) -> Result<(), Stop> {
        let &Operands { registers: [first, second, ..], words: [_, b, c, ..], result } = operands;
        let surface = match instr {
            Instr::LayerBegin(local, blend) => {
                self.check_scope_depth()?;
                let (area, scale) = (self.canvas.area(), self.canvas.scale());
                let layer = self.canvas.child(area, scale, blend, HEADER_BYTES, &mut self.budget)?;
                self.scopes.push(Scope::Layer(mem::replace(&mut self.canvas, layer), local));
                return Ok(());
            }
            Instr::ClipBegin => {
                let mask = self.take_mask(first)?;
                self.check_scope_depth()?;
                self.canvas.clips.push(mask);
                self.scopes.push(Scope::Clip);
                return Ok(());
            }
            Instr::SurfacePaint(blend) => {
                let layer = self.frames.take_surface(first, Fault::UnassignedLayer)?;
                return self.canvas.paint_layer(&layer, blend, &mut self.budget);
            }
            Instr::SurfacePaintMask(blend) => {
                let mask = self.take_mask(first)?;
                return self.canvas.paint_mask(&mask, b.get(), blend, &mut self.budget);
            }
            Instr::MaskFrom => self.frames.take_surface(first, Fault::UnassignedLayer)?,
            Instr::MaskUnion => self.combine_masks(first, second, u8::max)?,
            Instr::MaskIntersect => self.combine_masks(first, second, u8::min)?,
            Instr::MaskSubtract => self.combine_masks(first, second, |a, b| a.min(255 - b))?,
            Instr::MaskInvert => self.take_mask(first)?.invert(&mut self.budget)?,
            Instr::MaskExpand => self.take_mask(first)?.morph(Morphology::Expand, b.get(), &mut self.budget)?,
            Instr::MaskShrink => self.take_mask(first)?.morph(Morphology::Shrink, b.get(), &mut self.budget)?,
            Instr::MaskOffset => self.take_mask(first)?.moved(b.get(), c.get())?,
            Instr::LayerBlur => self.blur(first, Resource::Layer, b.get())?,
            Instr::MaskBlur => self.blur(first, Resource::Mask, b.get())?,
            _ => return Ok(self.perform_on_outputs(instr, operands)?),
        };
        *self.frames.handle(result) = Handle::Surface(surface);
        Ok(())
    }

    fn check_scope_depth(&self) -> Result<(), Fault> {
        if self.scopes.len() < limits::SCOPES { Ok(()) } else { Err(Fault::ScopeDepth) }
    }

    /// Closes the innermost scopes, which are the top frame's own.
    pub fn close_scopes(&mut self, count: usize) {
        for _ in 0..count {
            if let Some(Scope::Layer(under, local)) = self.scopes.pop() {
                *self.frames.handle(local) = Handle::Surface(mem::replace(&mut self.canvas, under).into_view());
            } else {
                self.canvas.clips.pop();
            }
        }
    }

    fn take_mask(&mut self, register: Register) -> Result<View, Fault> {
        self.frames.take_surface(register, Fault::UnassignedMask)?.at_scale(self.canvas.scale())
    }

    fn combine_masks(&mut self, first: Register, second: Register, rule: fn(u8, u8) -> u8) -> Result<View, Stop> {
        self.take_mask(first)?.combine(&self.take_mask(second)?, rule, &mut self.budget)
    }

    fn blur(&mut self, register: Register, kind: Resource, sigma: f32) -> Result<View, Stop> {
        if !(0.0..=limits::BLUR_SIGMA).contains(&sigma) {
            return Err(Fault::BlurSigma.into());
        }
        let unassigned = if kind == Resource::Layer { Fault::UnassignedLayer } else { Fault::UnassignedMask };
        self.frames.take_surface(register, unassigned)?.blur(kind, sigma, &mut self.budget)
    }
}
