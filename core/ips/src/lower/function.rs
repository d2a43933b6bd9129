//! Emits one function: its locals and its statements.

use retablo_base::{TextRange, TextSize};
use retablo_iprop::{self as iprop, Function, Instr, Span};

use super::{DRAW, Linker, Loop, operand, part_index};
use crate::check::{Meaning, check};
use crate::hir::{Expr, ExprKind, Statement, StatementKind};
use crate::items::{Declares, summary};
use crate::types::Type;

pub(super) struct Emitter<'a, 'db> {
    pub linker: &'a mut Linker<'db>,
    pub unit: usize,
    function: Function,
    item_start: TextSize,
    /// The slot of the first local of the source: in `draw`, the inputs come before it.
    first_local: usize,
    /// Scratch locals that are free again.
    spare: Vec<u16>,
    /// How many labels are open.
    labels: usize,
    /// For each open loop, the labels that `break` and `continue` go to.
    jumps: Vec<(usize, usize)>,
    loops: Vec<Loop>,
}

impl<'a, 'db> Emitter<'a, 'db> {
    pub fn emit(linker: &'a mut Linker<'db>, unit: usize, name: &str) -> (Function, Vec<Loop>) {
        let (db, placed) = (linker.db, linker.units[unit].bodies[name]);
        let checked = check(db, linker.units[unit].file, placed.item);
        let summary = summary(db, placed.item);
        let stored = |is_parameter| {
            checked
                .locals
                .iter()
                .filter(move |local| local.is_parameter == is_parameter)
                .filter_map(|local| local.ty.stored())
        };
        let inputs = if name == DRAW { &linker.units[unit].asset.inputs[..] } else { &[] };
        let function = Function {
            name: Some(
                linker.units[unit]
                    .instance
                    .as_ref()
                    .map_or(summary.name.clone(), |instance| format!("{}.{}", instance.name, summary.name)),
            ),
            owner: part_index(unit),
            params: inputs.iter().map(|input| input.default.ty()).chain(stored(true)).collect(),
            results: if let Declares::Helper(signature) = &summary.declares {
                signature.result.stored().into_iter().collect()
            } else {
                Vec::new()
            },
            locals: stored(false).collect(),
            ..Function::default()
        };
        let (first_local, item_start) = (inputs.len(), placed.range.start());
        let (spare, jumps, loops) = Default::default();
        let mut emitter = Self { linker, unit, function, item_start, first_local, spare, labels: 0, jumps, loops };
        if let Meaning::Body(body) = &checked.meaning {
            emitter.block(body);
        }
        (emitter.function, emitter.loops)
    }

    fn span(&self, range: TextRange) -> Span {
        let range = range + self.item_start;
        Span { file: self.linker.units[self.unit].file_index, start: range.start().into(), end: range.end().into() }
    }

    pub fn is_full(&self) -> bool {
        self.function.code.len() > self.linker.room
    }

    pub fn push(&mut self, range: TextRange, instructions: impl IntoIterator<Item = Instr>) {
        let span = self.span(range);
        for instr in instructions {
            match instr {
                Instr::Block | Instr::Loop | Instr::If | Instr::LayerBegin(..) | Instr::ClipBegin => self.labels += 1,
                Instr::End => self.labels -= 1,
                _ => {}
            }
            self.function.push(instr, Some(span));
        }
    }

    pub fn local(&self, index: usize) -> u16 {
        operand(self.first_local + index)
    }

    /// A local that no source names, to be given back with [`Self::release`].
    pub fn scratch(&mut self, ty: Type) -> u16 {
        let ty = ty.stored().unwrap_or(iprop::Type::I32);
        let Function { params, locals, .. } = &mut self.function;
        if let Some(position) =
            self.spare.iter().rposition(|&slot| locals.get(usize::from(slot).wrapping_sub(params.len())) == Some(&ty))
        {
            return self.spare.swap_remove(position);
        }
        locals.push(ty);
        operand(params.len() + locals.len() - 1)
    }

    pub fn release(&mut self, slot: u16) {
        self.spare.push(slot);
    }

    fn block(&mut self, statements: &'db [Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &'db Statement) {
        let head = statement.head;
        match &statement.kind {
            StatementKind::Set { local, value } => {
                self.expr(value);
                self.push(head, [Instr::LocalSet(self.local(*local))]);
            }
            StatementKind::Write { output, value } => self.write(output, value, head),
            StatementKind::Discard(call) => {
                self.expr(call);
                self.push(head, (call.ty != Type::Void).then_some(Instr::Drop));
            }
            StatementKind::If { arms, otherwise } => {
                for (nth, (condition, body)) in arms.iter().enumerate() {
                    self.expr(condition);
                    self.push(condition.range, [Instr::If]);
                    self.block(body);
                    self.push(condition.range, (nth + 1 < arms.len() || !otherwise.is_empty()).then_some(Instr::Else));
                }
                self.block(otherwise);
                self.push(head, arms.iter().map(|_| Instr::End));
            }
            StatementKind::While { condition, body } => self.while_loop(condition, body, head),
            StatementKind::For { counter, start, end, body } => {
                self.for_loop(self.local(*counter), start, end, body, head)
            }
            StatementKind::Layer { local, blend, body } => {
                self.scope(Instr::LayerBegin(self.local(*local), *blend), body, head)
            }
            StatementKind::Clip { mask, body } => {
                self.expr(mask);
                self.scope(Instr::ClipBegin, body, head);
            }
            StatementKind::Break | StatementKind::Continue => {
                let (exit, next) = self.jumps.last().copied().unwrap_or_default();
                let label = if statement.kind == StatementKind::Break { exit } else { next };
                self.push(head, [Instr::Br(operand(self.labels - label))]);
            }
            StatementKind::Return(value) => {
                value.iter().for_each(|value| self.expr(value));
                self.push(head, [Instr::Return]);
            }
        }
    }

    fn scope(&mut self, opener: Instr, body: &'db [Statement], head: TextRange) {
        self.push(head, [opener]);
        self.block(body);
        self.push(head, [Instr::End]);
    }

    fn while_loop(&mut self, condition: &'db Expr, body: &'db [Statement], head: TextRange) {
        let first = self.function.code.len();
        self.push(head, [Instr::Loop]);
        self.expr(condition);
        self.push(head, [Instr::If]);
        self.jumps.push((self.labels, self.labels - 1));
        self.block(body);
        self.close_loop(first, head, false);
    }

    fn for_loop(&mut self, counter: u16, start: &'db Expr, end: &'db Expr, body: &'db [Statement], head: TextRange) {
        self.expr(start);
        self.push(head, [Instr::LocalSet(counter)]);
        let end = self.keep(end);
        let first = self.function.code.len();
        self.push(head, [Instr::Loop, Instr::LocalGet(counter)]);
        self.fetch(&end, head);
        self.push(head, [Instr::I32LtS, Instr::If]);
        // `continue` must still count, so it leaves a block of its own.
        let exit = self.labels;
        self.jumps.push((exit, exit + 1));
        if continues(body) {
            self.scope(Instr::Block, body, head)
        } else {
            self.block(body)
        }
        self.push(head, [Instr::LocalGet(counter), Instr::ConstI32(1), Instr::I32Add, Instr::LocalSet(counter)]);
        self.close_loop(first, head, true);
        self.forget(end);
    }

    fn close_loop(&mut self, first: usize, head: TextRange, is_counted: bool) {
        self.jumps.pop();
        self.push(head, [Instr::Br(1), Instr::End, Instr::End]);
        self.loops.push(Loop { instructions: first..self.function.code.len(), head: self.span(head), is_counted });
    }

    fn write(&mut self, output: &str, value: &'db Expr, head: TextRange) {
        let (slot, ty) = self.linker.units[self.unit].outputs[output];
        self.components(value);
        let instr = match (ty.value, ty.is_list) {
            (Type::Vec2, false) => Instr::OutPoint,
            (Type::Vec2, true) => Instr::OutListPoint,
            (Type::Rect, false) => Instr::OutRect,
            (Type::Rect, true) => Instr::OutListRect,
            (Type::Circle, false) => Instr::OutCircle,
            (Type::Circle, true) => Instr::OutListCircle,
            (Type::Mask, _) => Instr::OutMask,
            _ => Instr::OutLayer,
        };
        self.push(head, [instr(slot)]);
    }

    /// Pushes a value as outputs and parts take it: a point as its two coordinates.
    pub fn components(&mut self, value: &'db Expr) {
        match &value.kind {
            ExprKind::Op(Instr::Vec2Make, coordinates) => {
                coordinates.iter().for_each(|coordinate| self.expr(coordinate))
            }
            ExprKind::Value(iprop::Value::Vec2(point)) => {
                self.push(value.range, [point.x, point.y].map(|x| Instr::ConstF32(iprop::Float(x))))
            }
            _ if value.ty == Type::Vec2 => {
                self.expr(value);
                let point = self.scratch(Type::Vec2);
                self.push(value.range, [Instr::LocalTee(point), Instr::Vec2X, Instr::LocalGet(point), Instr::Vec2Y]);
                self.release(point);
            }
            _ => self.expr(value),
        }
    }
}

/// Whether a `continue` in these belongs to the loop around them.
fn continues(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match &statement.kind {
        StatementKind::Continue => true,
        StatementKind::If { arms, otherwise } => continues(otherwise) || arms.iter().any(|(_, body)| continues(body)),
        StatementKind::Layer { body, .. } | StatementKind::Clip { body, .. } => continues(body),
        _ => false,
    })
}
