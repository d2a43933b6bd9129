//! Points, shapes and lists, and indexing.

use std::sync::Arc;

use retablo_base::TextRange;
use retablo_iprop::{Instr, List, Value, limits};

use super::{Checker, type_error};
use crate::hir::{Expr, ExprKind};
use crate::syntax::ast;
use crate::types::Type;

impl<'a> Checker<'a> {
    pub(super) fn compound(&mut self, components: &'a [ast::Expr], range: TextRange) -> Expr {
        let components: Vec<Expr> = components
            .iter()
            .map(|component| self.typed(component, Type::F32, || "a component needs".to_owned()))
            .collect();
        let ty = match components.len() {
            2 => return self.op(Instr::Vec2Make, components, Type::Vec2, range),
            3 => Type::Circle,
            4 => Type::Rect,
            count => {
                let fault = type_error(range, format!("braces hold 2, 3 or 4 numbers, not {count}"));
                return self.refuse(fault.with_help(
                    "write a point `{x, y}`, a circle `{x, y, r}`, a rect `{x, y, w, h}`, or a list `[…]`",
                ));
            }
        };
        Expr { kind: ExprKind::Shape(components), ty, range }
    }

    pub(super) fn list(&mut self, written: &'a [ast::Expr], wanted: Type, range: TextRange) -> Expr {
        let wanted = if let Type::List(element) = wanted { Some(Type::from_stored(element)) } else { None };
        let elements: Vec<Expr> =
            written.iter().map(|element| self.value(element, wanted.unwrap_or_default())).collect();
        if let Some(extra) = elements.get(limits::LIST_LENGTH) {
            return self.refuse(type_error(extra.range, "a list holds at most 256 elements"));
        }
        let shared = elements.iter().map(|element| element.ty).reduce(|shared, ty| shared.common(ty).unwrap_or(shared));
        let Some(ty) = wanted.or(shared) else {
            let fault = type_error(range, "an empty list needs a known list<T> type");
            return self.refuse(fault.with_help("state it, as in `list<i32> items = []`"));
        };
        let Some(element) = ty.element() else {
            let message =
                format!("list elements must be i32, f32, color, vec2, distribution, sampler or stepper, got {ty}");
            return if ty.is_known() {
                let fault = self.wrong_type(elements[0].range, None, ty, message);
                self.refuse(fault)
            } else {
                Expr::unknown(range)
            };
        };
        let elements: Vec<Expr> =
            elements.into_iter().map(|value| self.convert(value, ty, || "list element needs".to_owned())).collect();
        let known: Option<_> = elements.iter().map(|element| element.value().cloned()).collect();
        match known.filter(|_| self.folds) {
            Some(items) => Expr::constant(Value::List(Arc::new(List { element, items })), range),
            None => Expr { kind: ExprKind::List(elements), ty: Type::List(element), range },
        }
    }

    pub(super) fn index(&mut self, base: &'a ast::Expr, index: &'a ast::Expr, range: TextRange) -> Expr {
        if let Some(palette) = self.named_palette(base) {
            let index = self.typed(index, Type::I32, || "palette index must be".to_owned());
            return palette.map_or(Expr::unknown(range), |palette| self.palette_index(palette, index, range));
        }
        let list = self.value(base, Type::Unknown);
        let index = self.typed(index, Type::I32, || "list index must be".to_owned());
        match list.ty {
            Type::List(element) => {
                self.op(Instr::ListGet(element), vec![list, index], Type::from_stored(element), range)
            }
            Type::Unknown => Expr::unknown(range),
            ty => {
                let help = if ty == Type::Vec2 {
                    "read a component with `.x` or `.y`"
                } else {
                    "only a list or a palette has elements"
                };
                self.refuse(type_error(list.range, format!("{ty} cannot be indexed")).with_help(help))
            }
        }
    }
}
