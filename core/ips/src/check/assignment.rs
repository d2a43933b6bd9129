//! Assignments, which also declare locals and write outputs.

use retablo_base::{Diagnostic, Related, TextRange};
use retablo_iprop::limits;

use super::{Checker, Local, Place, Target, type_error};
use crate::code;
use crate::hir::{Expr, StatementKind};
use crate::scope::Global;
use crate::syntax::Kind;
use crate::syntax::ast::{self, Name};
use crate::types::{OutputType, Type};

impl<'a> Checker<'a> {
    pub(super) fn declare(&mut self, name: Name, ty: Type, is_parameter: bool) -> usize {
        let slot = self.checked.locals.len();
        if slot == limits::LOCALS {
            let fault =
                Diagnostic::error(code::LIMIT, name, format!("a function has at most {} locals", limits::LOCALS));
            self.report(fault.with_help("move some of its work to a helper"));
        }
        self.slots.entry(self.text(name)).or_insert(slot);
        self.checked.locals.push(Local { name, ty, is_parameter });
        self.refer(name, Target::Local(slot), ty);
        slot
    }

    /// What keeps `name` from being written, as a noun and advice.
    fn read_only(&mut self, name: Name) -> Option<(&'static str, &'static str)> {
        const COPY: &str = "it is read-only; copy it to a local of another name, and change that";
        let word = self.text(name);
        if let Some(&slot) = self.slots.get(word) {
            return self.checked.locals[slot].is_parameter.then_some(("parameter", COPY));
        }
        match self.symbol(word).value {
            _ if word == "seed" => Some(("the reserved name", "switch to another stream with `stream_push(…)`")),
            Some(Global::Input(_)) if self.place != Place::Draw => None,
            Some(global @ Global::Output(_)) => {
                Some((global.noun(), "use a local of another name, then assign the output from it"))
            }
            global => Some((global?.noun(), COPY)),
        }
    }

    /// The local that a loop counts with or that a layer goes to.
    pub(super) fn bind_local(&mut self, name: Name, ty: Type, role: &str) -> usize {
        let word = self.text(name);
        if let Some((noun, help)) = self.read_only(name) {
            self.report(type_error(name, format!("cannot use {noun} '{word}' as a {role}")).with_help(help));
            return self.declare(name, ty, false);
        }
        let Some(&slot) = self.slots.get(word) else {
            return self.declare(name, if self.is_damaged(name) { Type::Unknown } else { ty }, false);
        };
        let held = self.checked.locals[slot].ty;
        self.refer(name, Target::Local(slot), held);
        if held.is_known() && held != ty {
            let fault = type_error(name, format!("{role} '{word}' conflicts with a local of type {held}"));
            self.report(
                fault
                    .with_help("locals belong to the whole function; choose another name")
                    .with_related(self.first_assignment(slot)),
            );
            self.checked.locals[slot].ty = Type::Unknown;
        }
        slot
    }

    fn first_assignment(&self, slot: usize) -> Related {
        Related::here(self.checked.locals[slot].name, "its type is fixed here")
    }

    pub(super) fn assign(&mut self, written: Option<Type>, name: Name, value: &'a ast::Expr) -> Option<StatementKind> {
        let word = self.text(name);
        let slot = self.slots.get(word).copied();
        if let (None, None, Some(Global::Output(output))) = (slot, written, self.symbol(word).value)
            && word != "seed"
        {
            self.refer(name, Target::Global(self.file), output.value);
            return Some(StatementKind::Write {
                output: word.to_owned(),
                value: self.output_value(word, output, value),
            });
        }
        let held = slot.map(|slot| self.checked.locals[slot].ty);
        let source = value;
        let mut value = self.value(source, written.or(held).unwrap_or_default());
        if let Some((noun, help)) = self.read_only(name) {
            self.refer(name, slot.map_or(Target::Global(self.file), Target::Local), held.unwrap_or_default());
            let verb = if noun == "output" { "declare a local over" } else { "assign to" };
            self.report(type_error(name, format!("cannot {verb} {noun} '{word}'")).with_help(help));
            return None;
        }
        if matches!(value.ty, Type::Rect | Type::Circle) {
            value = self.refuse_shape(name, &value);
        }
        if let Some(written) = written {
            value = self.convert(value, written, || format!("local '{word}' needs"));
            value.ty = written;
        }
        let Some((slot, held)) = slot.zip(held) else {
            let ty = if self.is_damaged(name) { Type::Unknown } else { value.ty };
            return Some(StatementKind::Set { local: self.declare(name, ty, false), value });
        };
        self.refer(name, Target::Local(slot), held);
        if held.is_known() && value.ty.is_known() && held != value.ty {
            self.refuse_reassignment(slot, &value, source);
        }
        Some(StatementKind::Set { local: slot, value })
    }

    fn refuse_shape(&mut self, name: Name, value: &Expr) -> Expr {
        let (word, ty) = (self.text(name), value.ty);
        if self.symbol(word).is_doubtful {
            return Expr::unknown(value.range);
        }
        let fault = type_error(name, format!("cannot store {ty} in local '{word}'"))
            .with_help(format!("only an output takes one: declare `output {ty} {word}`"));
        let scope = crate::scope::scope(self.db, self.file);
        let fitting = scope
            .candidates()
            .filter(|(_, symbol)| matches!(symbol.value, Some(Global::Output(output)) if output.value == ty));
        self.refuse(crate::nearest::suggest(fault, word, fitting.map(|(name, _)| name.as_str())))
    }

    fn refuse_reassignment(&mut self, slot: usize, value: &Expr, written: &ast::Expr) {
        let Local { name, ty: held, .. } = self.checked.locals[slot];
        let word = self.text(name);
        let mut fault = self.wrong_type(
            value.range,
            Some(held),
            value.ty,
            format!("local '{word}' is {held}, cannot assign {}", value.ty),
        );
        if (held, value.ty) == (Type::I32, Type::F32) {
            fault = fault.with_fixes(self.first_literal(name).and_then(|literal| self.float_spelling(literal)).map(
                |mut fix| {
                    fix.title += &format!(" where `{word}` is first assigned");
                    fix
                },
            ));
        }
        let was_float = (held, value.ty) == (Type::F32, Type::I32) && self.gave_float(written);
        let help = match (held, value.ty) {
            _ if was_float => "since 0.7, `min`, `max` and `clamp` of integers give an i32; convert it with `float(…)`",
            (Type::I32, Type::F32) => {
                "a local keeps the type of its first value; start it as an f32, or convert this with `int(…)`"
            }
            (Type::F32, Type::I32) => "a local keeps the type of its first value; convert this with `float(…)`",
            _ => "a local keeps the type of its first value, in the whole function; use another name",
        };
        let mut fault = self.with_conversion(fault, value.ty, held);
        fault.fixes.iter_mut().for_each(|fix| fix.certain |= was_float);
        self.report(fault.with_help(help).with_related(self.first_assignment(slot)));
    }

    /// The integer that follows `name =`.
    fn first_literal(&self, name: Name) -> Option<TextRange> {
        let at = self.parsed.tokens.partition_point(|(token, _)| token.range.start() < name.start());
        let [_, (equals, _), ref value @ ..] = self.parsed.tokens[at..] else { return None };
        let is_negated = self.text(value.first()?.0.range) == "-";
        let [(literal, _), (next, _), ..] = value[usize::from(is_negated)..] else { return None };
        let is_alone = next.indent.is_some() || matches!(next.kind, Kind::Semicolon | Kind::CloseBrace | Kind::Name);
        (equals.kind == Kind::Equals && literal.kind == Kind::Integer && is_alone).then_some(literal.range)
    }

    fn output_value(&mut self, name: &str, output: OutputType, value: &'a ast::Expr) -> Expr {
        let value = self.value(value, output.value);
        if value.ty.fits(output.value) {
            return value;
        }
        let kind = OutputType { is_list: false, ..output };
        let fault = self.wrong_type(
            value.range,
            Some(output.value),
            value.ty,
            format!("output '{name}' expects {kind}, got {}", value.ty),
        );
        self.refuse(match output.value {
            Type::Vec2 => fault.with_help("a point is written `{x, y}`"),
            Type::Rect => fault.with_help("a rect is written `{x, y, width, height}`"),
            Type::Circle => fault.with_help("a circle is written `{x, y, radius}`"),
            _ => self.with_conversion(fault, value.ty, output.value),
        })
    }

    pub(super) fn assign_into(&mut self, target: &'a ast::Expr, value: &'a ast::Expr) {
        let mark = self.checked.diagnostics.len();
        let held = self.expr(target, Type::Unknown).ty;
        let is_sound = mark == self.checked.diagnostics.len();
        self.expr(value, held);
        let fault = match &target.kind {
            ast::ExprKind::Member { name, .. } => {
                let help = match self.text(*name) {
                    "x" | "y" => "assign a whole new point, as in `p = {3, p.y}`",
                    "r" | "g" | "b" | "a" => "assign a whole new color, as in `c = rgba(100, c.g, c.b, c.a)`",
                    _ => "only a local or one of this asset's outputs can be assigned",
                };
                type_error(*name, format!("cannot assign to '.{}'", self.text(*name))).with_help(help)
            }
            _ => {
                type_error(target.range, "list elements are immutable").with_help("assign a whole new list to a local")
            }
        };
        if is_sound {
            self.report(fault);
        }
    }
}
