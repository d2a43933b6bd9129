//! Part calls, and the outputs that travel out through them (§9.9, §10, §32).

use std::mem;

use super::code::Register;
use super::drawing::Scope;
use super::frames::Values;
use super::handles::Handle;
use super::machine::{Machine, Operands};
use super::word::Word;
use super::{OutputValue, RunError, Shape};
use crate::budget::Stop;
use crate::kernel::math::{canonical, max, min};
use crate::kernel::random::Stream;
use crate::surface::{Area, Canvas, View, coordinate};
use crate::{Blend, Fault, Instr, Module, Transform, Vec2, limits};

pub struct Composition {
    /// Outermost first.
    calls: Vec<PartCall>,
    /// What the host gets, in the root's units.
    outputs: Vec<OutputValue>,
    /// What a parent reads from each singular slot, in its own units.
    readable: Vec<Option<Shape>>,
    list_values: usize,
    exports: Vec<Option<View>>,
}

struct PartCall {
    part: u16,
    transform: Transform,
    /// In the part's units.
    size: Vec2,
    /// The size of the part's canvas, at the place in the caller's where it goes once transformed.
    pixels: Area,
    /// That place in the caller's units, if the module has instances and so places its outputs.
    offset: Option<Vec2>,
    /// How many layers and clips were open when it began.
    outer_scopes: usize,
    caller_canvas: Canvas,
    caller_stream: Stream,
}

impl PartCall {
    /// The shape in the caller's units.
    fn map(&self, shape: Shape) -> Shape {
        let turn = |x, y| self.transform.point(Vec2::new(x, y), self.size);
        let place = |point: Vec2| self.offset.map_or(point, |offset| point + offset);
        match shape {
            Shape::Point([x, y]) => {
                let point = place(turn(x, y));
                Shape::Point([point.x, point.y])
            }
            Shape::Circle([x, y, radius]) => {
                let centre = place(turn(x, y));
                Shape::Circle([centre.x, centre.y, radius])
            }
            Shape::Rect([x, y, width, height]) => {
                let (a, b) = (turn(x, y), turn(x + width, y + height));
                let near = Vec2::new(min(a.x, b.x), min(a.y, b.y));
                let (corner, far) = (place(near), Vec2::new(max(a.x, b.x), max(a.y, b.y)));
                Shape::Rect([corner.x, corner.y, canonical(far.x - near.x), canonical(far.y - near.y)])
            }
        }
    }
}

impl Composition {
    pub fn new(module: &Module) -> Composition {
        let outputs: Vec<_> = module
            .output_slots()
            .map(|(part, output)| OutputValue {
                name: output.name.clone(),
                part,
                kind: output.kind,
                is_list: output.is_list,
                shapes: Vec::new(),
            })
            .collect();
        let (readable, exports) = (vec![None; outputs.len()], vec![None; module.exports.len()]);
        Composition { calls: Vec::new(), outputs, readable, list_values: 0, exports }
    }

    pub fn into_outputs(self) -> Vec<OutputValue> {
        self.outputs
    }

    fn write(&mut self, slot: u16, written: Shape) -> Result<(), Fault> {
        let output = &mut self.outputs[usize::from(slot)];
        let (for_parent, for_host) = match self.calls.split_last() {
            Some((call, outer)) if output.part == Some(call.part) => {
                let mapped = call.map(written);
                let outward = outer.iter().rev().filter(|call| call.offset.is_some());
                (mapped, outward.fold(mapped, |shape, call| call.map(shape)))
            }
            _ => (written, written),
        };
        if output.is_list {
            self.list_values += 1;
        } else {
            self.readable[usize::from(slot)] = Some(for_parent);
            output.shapes.clear();
        }
        output.shapes.push(for_host);
        if self.list_values > limits::RECORDS { Err(Fault::Records) } else { Ok(()) }
    }

    /// Only the asset being drawn can write an export: the validator sees to that.
    fn export(&mut self, slot: u16, view: View) -> Result<(), Fault> {
        self.exports[usize::from(slot)] = Some(match self.calls.last() {
            Some(call) => view.placed(call.transform, call.pixels).checked()?,
            None => view,
        });
        Ok(())
    }
}

impl Machine<'_> {
    pub fn enter_part(&mut self, index: u16, transform: Transform, arguments: Values) -> Result<(), Fault> {
        let part = &self.module.parts[usize::from(index)];
        let placing = self.frames.row(arguments[0] + part.asset.inputs.len() as Register, 3);
        let (seed, at) = (placing[0].get(), Vec2::new(placing[1].get(), placing[2].get()));
        let caller_scale = self.canvas.scale();
        let scale = transform.orient_scale(caller_scale);
        let size = Vec2::new(part.asset.width as f32, part.asset.height as f32);
        let area = Area::sized(canvas_side(size.x * scale.x)?, canvas_side(size.y * scale.y)?);
        let corner = at - part.asset.origin * caller_scale;
        let (x, y) = (coordinate(corner.x.round())?, coordinate(corner.y.round())?);
        let canvas = self.canvas.child(area, scale, Blend::Inherit, 0, &mut self.budget)?;

        self.frames.top.last_part = Some(index);
        self.call(part.function, arguments, 0, true)?;
        self.composition.calls.push(PartCall {
            part: index,
            transform,
            size,
            pixels: area.moved(x, y),
            offset: part.instance.is_some().then(|| Vec2::new(x as f32, y as f32) / caller_scale),
            outer_scopes: self.scopes.len(),
            caller_canvas: mem::replace(&mut self.canvas, canvas),
            caller_stream: mem::replace(&mut self.stream, Stream(seed)),
        });
        Ok(())
    }

    pub fn leave_part(&mut self) -> Result<(), Stop> {
        let Some(call) = self.composition.calls.pop() else { return Ok(()) };
        self.stream = call.caller_stream;
        let drawn = mem::replace(&mut self.canvas, call.caller_canvas).into_view();
        self.canvas.blit(&drawn.placed(call.transform, call.pixels), Blend::Inherit, &self.budget)
    }

    /// Lays every open layer and part on what is under it, for a look at a run that has stopped early.
    pub fn flatten(&mut self) -> Result<(), RunError> {
        loop {
            let laid = if self.composition.calls.last().is_some_and(|call| call.outer_scopes == self.scopes.len()) {
                self.leave_part()
            } else {
                match self.scopes.pop() {
                    Some(Scope::Layer(under, _)) => {
                        let layer = mem::replace(&mut self.canvas, under).into_view();
                        self.canvas.blit(&layer, Blend::SourceOver, &self.budget)
                    }
                    Some(Scope::Clip) => Ok(_ = self.canvas.clips.pop()),
                    None => return Ok(()),
                }
            };
            laid.map_err(|_| RunError::Cancelled)?;
        }
    }

    /// Writes or reads an output, or passes the instruction on.
    pub fn perform_on_outputs(&mut self, instr: Instr, operands: &Operands) -> Result<(), Fault> {
        let &Operands { registers: [first, ..], words, result } = operands;
        let [a, b, c, d, ..] = words.map(Word::get::<f32>);
        let composition = &mut self.composition;
        let drawn_last = |owner| if owner == self.frames.top.last_part { Ok(()) } else { Err(Fault::NotLastPart) };
        match instr {
            Instr::OutPoint(slot) | Instr::OutListPoint(slot) => composition.write(slot, Shape::Point([a, b])),
            Instr::OutRect(slot) | Instr::OutListRect(slot) => composition.write(slot, Shape::Rect([a, b, c, d])),
            Instr::OutCircle(slot) | Instr::OutListCircle(slot) => composition.write(slot, Shape::Circle([a, b, c])),
            Instr::OutLayer(slot) => composition.export(slot, self.frames.take_surface(first, Fault::UnassignedLayer)?),
            Instr::OutMask(slot) => composition.export(slot, self.frames.take_surface(first, Fault::UnassignedMask)?),
            Instr::PartGetPoint(slot) | Instr::PartGetRect(slot) | Instr::PartGetCircle(slot) => {
                drawn_last(composition.outputs[usize::from(slot)].part)?;
                let shape = composition.readable[usize::from(slot)].ok_or(Fault::OutputNotWritten)?;
                (result..).zip(shape.components()).for_each(|(register, &value)| self.frames.set(register, value));
                Ok(())
            }
            Instr::PartGetLayer(slot) | Instr::PartGetMask(slot) => {
                drawn_last(self.module.exports[usize::from(slot)].owner)?;
                let view = composition.exports[usize::from(slot)].clone().ok_or(Fault::ExportNotWritten)?;
                *self.frames.handle(result) = Handle::Surface(view);
                Ok(())
            }
            _ => self.perform_on_collections(instr, operands),
        }
    }
}

fn canvas_side(pixels: f32) -> Result<i64, Fault> {
    let side = pixels.round();
    if side <= limits::CANVAS_SIDE as f32 { Ok((side as i64).max(1)) } else { Err(Fault::PartSize) }
}
