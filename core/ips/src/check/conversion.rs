//! Fitting a value to the type that is wanted, and what to say when it does not fit.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};
use retablo_iprop::Instr;

use super::Checker;
use crate::hir::Expr;
use crate::syntax::{ast, parse_color};
use crate::types::Type;

impl<'a> Checker<'a> {
    /// An expression that must fit `wanted`. `needs` starts the message, as in "a component needs".
    pub(super) fn typed(&mut self, expr: &'a ast::Expr, wanted: Type, needs: impl FnOnce() -> String) -> Expr {
        let checked = self.value(expr, wanted);
        self.convert(checked, wanted, needs)
    }

    pub(super) fn convert(&mut self, expr: Expr, wanted: Type, needs: impl FnOnce() -> String) -> Expr {
        if expr.ty.fits(wanted) {
            return self.widen(expr, wanted);
        }
        let fault =
            self.wrong_type(expr.range, Some(wanted), expr.ty, format!("{} {wanted}, got {}", needs(), expr.ty));
        self.report(self.with_conversion(fault, expr.ty, wanted));
        Expr::invalid(wanted, expr.range)
    }

    pub(super) fn widen(&mut self, expr: Expr, wanted: Type) -> Expr {
        let range = expr.range;
        if (expr.ty, wanted) == (Type::I32, Type::F32) {
            self.op(Instr::I32ToF32, vec![expr], wanted, range)
        } else {
            expr
        }
    }

    /// Adds the way from one type to the other, where there is a usual one.
    pub(super) fn with_conversion(&self, fault: Diagnostic, got: Type, wanted: Type) -> Diagnostic {
        let range = fault.range;
        let wrap = |function: &str| {
            let edits =
                vec![TextEdit::insert(range.start(), format!("{function}(")), TextEdit::insert(range.end(), ")")];
            Fix::new(format!("Wrap it in `{function}(…)`"), edits)
        };
        match (got, wanted) {
            (Type::F32, Type::I32) => fault
                .with_help("`int(…)` drops the fraction, and `round(…)` takes the nearest")
                .with_fixes([wrap("int"), wrap("round")]),
            (Type::I32, Type::F32) => match self.float_spelling(range) {
                Some(fix) => fault.with_fix(fix),
                None => fault.with_fix(wrap("float")),
            },
            (Type::Layer, Type::Mask) => {
                fault.with_help("`mask.from(…)` gives a layer's coverage").with_fix(wrap("mask.from"))
            }
            (Type::Sampler(scalar), _) if Type::from_stored(scalar).fits(wanted) => {
                let fix = Fix::new("Add `.pick()`", vec![TextEdit::insert(range.end(), ".pick()")]);
                fault.with_help("a sampler only describes a draw; `.pick()` makes one").with_fix(fix)
            }
            (Type::Distribution, Type::I32 | Type::F32) => {
                fault.with_help("a distribution only shapes a draw: write `0.0 to 1.0 with shape`")
            }
            (Type::Vec2, Type::I32 | Type::F32) => fault.with_help("read a component with `.x` or `.y`"),
            (Type::Color, Type::I32 | Type::F32) => {
                fault.with_help("read a channel with `.r`, `.g`, `.b` or `.a`, or check the order of the arguments")
            }
            (Type::I32 | Type::F32, Type::Vec2) => fault.with_help("a point is written `{x, y}`"),
            (Type::I32 | Type::F32, Type::Color) => {
                let digits = self.text(range).trim_start_matches("0x");
                let color =
                    Some(format!("#{digits}")).filter(|color| digits.len() >= 6 && parse_color(color).is_some());
                let fix = color.map(|color| Fix::replace(format!("Write `{color}`"), range, color));
                fault.with_help("a color is written `#9dc`, or built with `rgb(r, g, b)`").with_fixes(fix)
            }
            _ => fault,
        }
    }

    /// Turns a plain decimal `3` into `3.0`.
    pub(super) fn float_spelling(&self, range: TextRange) -> Option<Fix> {
        let text = self.text(range);
        let is_decimal = text.parse::<i32>().is_ok_and(|value| value.to_string() == text);
        is_decimal.then(|| Fix::replace(format!("Write `{text}.0`"), range, format!("{text}.0")))
    }
}
