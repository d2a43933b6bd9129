//! Unary and binary operators.

use retablo_base::{Diagnostic, TextRange};
use retablo_iprop::Instr;

use super::{Checker, integer, type_error};
use crate::hir::{Expr, ExprKind};
use crate::syntax::ast;
use crate::types::Type;

/// The instruction on integers, that on floats, and whether it compares.
fn numeric(operator: &str) -> (Instr, Option<Instr>, bool) {
    match operator {
        "+" => (Instr::I32Add, Some(Instr::F32Add), false),
        "-" => (Instr::I32Sub, Some(Instr::F32Sub), false),
        "*" => (Instr::I32Mul, Some(Instr::F32Mul), false),
        "/" => (Instr::I32DivS, Some(Instr::F32Div), false),
        "%" => (Instr::I32RemS, None, false),
        "&" => (Instr::I32And, None, false),
        "|" => (Instr::I32Or, None, false),
        "^" => (Instr::I32Xor, None, false),
        "<<" => (Instr::I32Shl, None, false),
        ">>" => (Instr::I32ShrU, None, false),
        "==" => (Instr::I32Eq, Some(Instr::F32Eq), true),
        "!=" => (Instr::I32Ne, Some(Instr::F32Ne), true),
        "<" => (Instr::I32LtS, Some(Instr::F32Lt), true),
        "<=" => (Instr::I32LeS, Some(Instr::F32Le), true),
        ">" => (Instr::I32GtS, Some(Instr::F32Gt), true),
        _ => (Instr::I32GeS, Some(Instr::F32Ge), true),
    }
}

impl<'a> Checker<'a> {
    pub(super) fn unary(&mut self, operator: TextRange, operand: &'a ast::Expr, range: TextRange) -> Expr {
        let operand = self.value(operand, Type::Unknown);
        let (symbol, ty) = (self.text(operator), operand.ty);
        let instr = match (symbol, ty) {
            (_, Type::Unknown) => return operand,
            ("-", Type::I32) => Instr::I32Neg,
            ("-", Type::F32) => Instr::F32Neg,
            ("-", Type::Vec2) => Instr::Vec2Neg,
            ("~", Type::I32) => Instr::I32Not,
            ("!", Type::I32) => return self.op(Instr::I32Eq, vec![operand, integer(0, range)], ty, range),
            ("-", _) => {
                let fault = self.wrong_type(operator, None, ty, format!("'-' needs a number or a vec2, got {ty}"));
                return self.refuse(fault);
            }
            _ => {
                let fault = self.wrong_type(operator, Some(Type::I32), ty, format!("'{symbol}' needs i32, got {ty}"));
                return self.refuse(fault.with_help("compare it first, as in `!(x > 0.5)`"));
            }
        };
        self.op(instr, vec![operand], ty, range)
    }

    pub(super) fn binary(&mut self, operator: TextRange, [left, right]: &'a [ast::Expr; 2], range: TextRange) -> Expr {
        let symbol = self.text(operator);
        if matches!(symbol, "&&" | "||") {
            return self.logical(symbol, left, right, range);
        }
        let left = self.value(left, Type::Unknown);
        let right = self.value(right, if left.ty == Type::I32 { Type::F32 } else { left.ty });
        let (on_integers, on_floats, compares) = numeric(symbol);
        let result = |ty| if compares { Type::I32 } else { ty };
        match (left.ty.common(right.ty), on_floats) {
            (Some(Type::Unknown), _) => Expr::invalid(result(Type::Unknown), range),
            (Some(Type::I32), _) => self.op(on_integers, vec![left, right], Type::I32, range),
            (Some(Type::F32), Some(instr)) => {
                let operands = vec![self.widen(left, Type::F32), self.widen(right, Type::F32)];
                self.op(instr, operands, result(Type::F32), range)
            }
            _ => self
                .vector_operation(operator, left, right, range)
                .unwrap_or(Expr::invalid(result(Type::Unknown), range)),
        }
    }

    fn vector_operation(&mut self, operator: TextRange, left: Expr, right: Expr, range: TextRange) -> Option<Expr> {
        let symbol = self.text(operator);
        let instr = match (left.ty, symbol, right.ty) {
            (Type::Vec2, "+", Type::Vec2) => Instr::Vec2Add,
            (Type::Vec2, "-", Type::Vec2) => Instr::Vec2Sub,
            (Type::Vec2, "*", Type::Vec2 | Type::I32 | Type::F32) | (Type::I32 | Type::F32, "*", Type::Vec2) => {
                Instr::Vec2Mul
            }
            (Type::Vec2, "/", Type::Vec2 | Type::I32 | Type::F32) => Instr::Vec2Div,
            _ => {
                self.report(mismatch(operator, symbol, left.ty, right.ty));
                return None;
            }
        };
        let (left, right) = (self.widen(left, Type::F32), self.widen(right, Type::F32));
        let operands = match (left.ty, left.value()) {
            (Type::Vec2, _) => vec![left, right],
            (_, Some(_)) => vec![right, left],
            // The machine wants the vector first, but the scalar must still run first.
            (_, None) => vec![Expr { range: left.range, ty: Type::Vec2, kind: ExprKind::Splat(Box::new(left)) }, right],
        };
        Some(self.op(instr, operands, Type::Vec2, range))
    }

    fn logical(&mut self, symbol: &str, left: &'a ast::Expr, right: &'a ast::Expr, range: TextRange) -> Expr {
        let is_and = symbol == "&&";
        let left = self.truth(left, symbol);
        let faults = self.faults.len();
        let right = self.truth(right, symbol);
        match left.integer().filter(|_| self.folds) {
            Some(known) if (known != 0) == is_and => right,
            Some(_) => {
                self.faults.truncate(faults);
                left
            }
            None => {
                Expr { kind: ExprKind::Logical { is_and, operands: Box::new([left, right]) }, ty: Type::I32, range }
            }
        }
    }

    /// An operand of `&&` or `||`, as 0 or 1.
    fn truth(&mut self, operand: &'a ast::Expr, symbol: &str) -> Expr {
        let checked = self.value(operand, Type::I32);
        let range = checked.range;
        if !checked.ty.fits(Type::I32) {
            let fault = self.wrong_type(
                range,
                Some(Type::I32),
                checked.ty,
                format!("'{symbol}' needs i32, got {}", checked.ty),
            );
            return self.refuse(fault.with_help("compare it first, as in `x > 0.5`"));
        }
        let is_zero_or_one = match &operand.without_parentheses().kind {
            ast::ExprKind::Binary { operator, .. } | ast::ExprKind::Unary { operator, .. } => {
                matches!(self.text(*operator), "!" | "&&" | "||" | "==" | "!=" | "<" | "<=" | ">" | ">=")
            }
            _ => false,
        };
        if is_zero_or_one { checked } else { self.op(Instr::I32Ne, vec![checked, integer(0, range)], Type::I32, range) }
    }
}

fn mismatch(operator: TextRange, symbol: &str, left: Type, right: Type) -> Diagnostic {
    let compares = numeric(symbol).2;
    let help = [left, right].into_iter().find_map(|ty| match ty {
        Type::Color if compares => Some("compare channels instead, as in `tint.a == 0`"),
        Type::Color => Some("change a color with `color.shade`, `color.scale`, `color.mix` or `color.mul`"),
        Type::Vec2 if compares => Some("compare components instead, as in `a.x == b.x`"),
        Type::Vec2 => Some("a vec2 adds to a vec2, as in `p + {1, 1}`, and multiplies or divides by a number"),
        Type::Sampler(_) => Some("a sampler only describes a draw; `.pick()` makes one"),
        Type::Distribution => {
            Some("a distribution only shapes a draw: write `0.0 to 1.0 with shape`, in parentheses inside a sum")
        }
        Type::Mask => Some("combine masks with `mask.union`, `mask.intersect` or `mask.subtract`"),
        Type::List(_) => Some("read one element, as in `items[0]`"),
        _ => None,
    });
    let help = help.or(match symbol {
        _ if !left.is_number() || !right.is_number() => None,
        "%" => Some("'%' is for integers: convert with `int(…)`, or write `x - floor(x / m) * m`"),
        "^" => Some("'^' is a bitwise exclusive or; for a power, write `pow(x, 2)`"),
        _ => Some("it works on integers only; convert with `int(…)`"),
    });
    Diagnostic {
        help: help.map(str::to_owned),
        ..type_error(operator, format!("cannot apply '{symbol}' to {left} and {right}"))
    }
}
