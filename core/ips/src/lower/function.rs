//! Emits one function: its locals and its statements.

use retablo_base::{TextRange, TextSize};
use retablo_iprop::{self as iprop, Function, Instr, Span};

use super::optimize::{Facts, conjuncts, is_harmless};
use super::{DRAW, Linker, Loop, Optimization, operand, part_index};
use crate::check::{Meaning, check, unfolded};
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
    /// `None` unless it optimizes.
    pub facts: Option<Facts>,
    /// How many blocks of the source are open.
    depth: usize,
}

impl<'a, 'db> Emitter<'a, 'db> {
    pub fn emit(linker: &'a mut Linker<'db>, unit: usize, name: &str) -> (Function, Vec<Loop>) {
        let (db, placed) = (linker.db, linker.units[unit].bodies[name]);
        let (file, optimizes) = (linker.units[unit].file, linker.optimization == Optimization::On);
        let checked = if optimizes { check(db, file, placed.item) } else { unfolded(db, file, placed.item) };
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
        let body = if let Meaning::Body(body) = &checked.meaning { &body[..] } else { &[] };
        let facts = optimizes.then(|| Facts::of(body, checked.locals.len()));
        let (spare, labels, jumps, loops, depth) = Default::default();
        let mut emitter =
            Self { linker, unit, function, item_start, first_local, spare, labels, jumps, loops, facts, depth };
        emitter.block(body);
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
            if let (Some(_), Some(last), Instr::LocalGet(slot)) = (&self.facts, self.function.code.last_mut(), instr)
                && *last == Instr::LocalSet(slot)
            {
                *last = Instr::LocalTee(slot);
                continue;
            }
            self.labels = self.labels + usize::from(instr.opens_label()) - usize::from(instr == Instr::End);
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
        let mark = self.facts.as_ref().map_or(0, Facts::mark);
        self.depth += 1;
        for statement in statements {
            self.statement(statement);
            let leaves =
                matches!(statement.kind, StatementKind::Break | StatementKind::Continue | StatementKind::Return(_));
            if leaves && self.facts.is_some() {
                break;
            }
        }
        self.depth -= 1;
        self.facts.iter_mut().for_each(|facts| facts.forget_since(mark));
    }

    /// Whether an assignment needs no code. Nothing is read past the end of the outermost block.
    fn is_needless(&mut self, local: usize, value: &Expr) -> bool {
        let is_outermost = self.depth == 1;
        self.facts
            .as_mut()
            .is_some_and(|facts| facts.is_dead(local, value) || facts.learn(local, value) && is_outermost)
    }

    fn truth(&self, condition: &Expr) -> Option<bool> {
        self.facts.as_ref()?.truth(condition)
    }

    fn conditional(&mut self, arms: &'db [(Expr, Vec<Statement>)], mut otherwise: &'db [Statement], head: TextRange) {
        let mut open = Vec::new();
        for arm @ (condition, body) in arms {
            match self.truth(condition) {
                Some(true) => {
                    otherwise = body;
                    break;
                }
                Some(false) => {}
                None => open.push(arm),
            }
        }
        let labels = self.labels;
        for (nth, (condition, body)) in open.iter().copied().enumerate() {
            let has_else = nth + 1 < open.len() || !otherwise.is_empty();
            // With nothing else to go to, each side of a `&&` can be a test of its own.
            for test in if has_else || self.facts.is_none() { vec![condition] } else { conjuncts(condition) } {
                self.expr(test);
                self.push(condition.range, [Instr::If]);
            }
            self.block(body);
            self.push(condition.range, has_else.then_some(Instr::Else));
        }
        self.block(otherwise);
        self.push(head, std::iter::repeat_n(Instr::End, self.labels - labels));
    }

    fn statement(&mut self, statement: &'db Statement) {
        let head = statement.head;
        match &statement.kind {
            StatementKind::Set { local, value } => {
                if !self.is_needless(*local, value) {
                    self.expr(value);
                    self.push(head, [Instr::LocalSet(self.local(*local))]);
                }
            }
            StatementKind::Write { output, value } => self.write(output, value, head),
            StatementKind::Discard(call) if self.facts.is_some() && is_harmless(call) => {}
            StatementKind::Discard(call) => {
                self.expr(call);
                self.push(head, (call.ty != Type::Void).then_some(Instr::Drop));
            }
            StatementKind::If { arms, otherwise } => self.conditional(arms, otherwise, head),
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
        match self.truth(condition) {
            Some(false) => return,
            Some(true) => self.push(head, [Instr::Loop, Instr::Block]),
            None => {
                self.push(head, [Instr::Loop]);
                self.expr(condition);
                self.push(head, [Instr::If]);
            }
        }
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
        if let Some(iprop::Value::Vec2(point)) = self.known(value) {
            return self.push(value.range, [point.x, point.y].map(|x| Instr::ConstF32(iprop::Float(x))));
        }
        match &value.kind {
            ExprKind::Op(Instr::Vec2Make, coordinates) => {
                coordinates.iter().for_each(|coordinate| self.expr(coordinate))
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
