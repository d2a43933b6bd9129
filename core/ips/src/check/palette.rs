//! Palette declarations, and the two ways to read one in place: by index and by `ramp`.

use std::sync::Arc;

use retablo_base::TextRange;
use retablo_iprop::{Description, Element, Float, Instr, List, Scalar, Value, limits};

use super::declaration::{not_literal, signed_literal};
use super::{Checker, Target, float, type_error};
use crate::hir::{Expr, ExprKind};
use crate::scope::Global;
use crate::syntax::ast::{self, Name};
use crate::types::Type;

impl<'a> Checker<'a> {
    pub(super) fn palette(&mut self, name: Name, list: &'a ast::Expr) -> Option<Value> {
        let ast::ExprKind::List(written) = &list.kind else { return None };
        let name = self.text(name);
        if written.is_empty() {
            self.report(
                type_error(list.range, format!("palette '{name}' is empty")).with_help("give it at least one element"),
            );
            return None;
        }
        let elements: Vec<Expr> = written.iter().map(|element| self.palette_element(element)).collect();
        let scalar = self.palette_scalar(name, &elements)?;
        let is_sampling = elements.iter().any(|element| matches!(element.ty, Type::Sampler(_)));
        let computed = written.iter().find(|element| signed_literal(element, self.text).is_none());
        if let Some(computed) = computed.filter(|_| !is_sampling && scalar != Scalar::Vec2) {
            let help = format!(
                "a plain palette holds only literals; for computed ones, write `const list<{}> {name} = […]`",
                Type::from_stored(scalar)
            );
            self.report(not_literal(computed.range).with_help(help));
            return None;
        }
        if is_sampling && elements.len() > limits::LIST_LENGTH {
            self.report(type_error(written[limits::LIST_LENGTH].range, "a sampling palette holds at most 256 entries"));
        }
        let items = elements.into_iter().map(|element| {
            let range = element.range;
            let is_lifted = is_sampling && element.ty.scalar().is_some();
            let own = element.ty.scalar().unwrap_or(scalar);
            let element = if is_lifted {
                self.op(Instr::SamplerValue(own), vec![element], Type::Sampler(own), range)
            } else {
                element
            };
            self.evaluated(&element).map(|value| if scalar == Scalar::F32 { widened(&value) } else { value })
        });
        let element = if is_sampling { Element::Sampler(scalar) } else { Element::Scalar(scalar) };
        Some(Value::List(Arc::new(List { element, items: items.collect::<Option<_>>()? })))
    }

    /// An outer range is captured, not drawn.
    fn palette_element(&mut self, element: &'a ast::Expr) -> Expr {
        match element.without_parentheses().kind {
            ast::ExprKind::Range(_) => self.description(false, element, element.range),
            _ => self.value(element, Type::Unknown),
        }
    }

    /// The type that all the elements give.
    fn palette_scalar(&mut self, name: &str, elements: &[Expr]) -> Option<Scalar> {
        let given = |element: &Expr| {
            if let Type::Sampler(scalar) = element.ty { Type::from_stored(scalar) } else { element.ty }
        };
        let mut shared = given(&elements[0]);
        for element in elements {
            if element.ty.is_known() && given(element).scalar().is_none() {
                let fault = type_error(element.range, format!("a palette cannot hold {}", element.ty));
                self.report(
                    fault.with_help(
                        "it holds numbers, colors, points, ranges and samplers; a `const list<…>` holds more",
                    ),
                );
                return None;
            }
            let Some(common) = shared.common(given(element)) else {
                let message = format!(
                    "palette '{name}' must have elements of one type, but this is {} after {shared}",
                    given(element)
                );
                let fault = self.wrong_type(element.range, Some(shared), given(element), message);
                self.report(fault);
                return None;
            };
            shared = common;
        }
        shared.scalar()
    }

    /// If `expr` is a palette's bare name: the palette, unless it has an error.
    pub(super) fn named_palette(&mut self, expr: &ast::Expr) -> Option<Option<Arc<List>>> {
        let expr = expr.without_parentheses();
        let name = self.text(expr.range);
        if expr.kind != ast::ExprKind::Name
            || self.slots.contains_key(name)
            || self.symbol(name).value != Some(Global::Palette)
        {
            return None;
        }
        let value = self.constant(name);
        self.refer(expr.range, Target::Global(self.file), value.map_or(Type::Unknown, Type::of));
        Some(if let Some(Value::List(list)) = value { Some(list.clone()) } else { None })
    }

    pub(super) fn palette_index(&mut self, palette: Arc<List>, index: Expr, range: TextRange) -> Expr {
        let ty = Type::from_stored(palette.element);
        match index.integer().filter(|_| self.folds).map(|index| (index as u32 as usize).min(palette.items.len() - 1)) {
            Some(position) => Expr::constant(palette.items[position].clone(), range),
            None => Expr { kind: ExprKind::Element { palette, index: Box::new(index) }, ty, range },
        }
    }

    pub(super) fn ramp(&mut self, palette: &'a ast::Expr, t: Expr, range: TextRange) -> Expr {
        let at = palette.range;
        let palette = match self.named_palette(palette) {
            Some(Some(palette)) => palette,
            Some(None) => return Expr::unknown(range),
            None => {
                let got = self.value(palette, Type::Unknown).ty;
                let fault = self.wrong_type(at, None, got, format!("ramp requires a color or f32 palette, got {got}"));
                return if got.is_known() {
                    self.refuse(fault.with_help("name a `palette` directly; a list will not do"))
                } else {
                    Expr::unknown(range)
                };
            }
        };
        let ty = Type::from_stored(palette.element);
        let mix = match ty {
            Type::Color => Instr::ColorMix,
            Type::F32 => Instr::Lerp,
            Type::Sampler(_) => {
                return self.refuse(
                    type_error(at, "ramp does not accept sampling palettes")
                        .with_help("its stops must be fixed values, not ranges"),
                );
            }
            _ => {
                let help = (ty == Type::I32).then(|| "write one of its elements as `1.0` to make it f32".to_owned());
                return self.refuse(retablo_base::Diagnostic {
                    help,
                    ..type_error(at, format!("ramp requires a color or f32 palette, got one of {ty}"))
                });
            }
        };
        let Some(t) = t.float().filter(|_| self.folds) else {
            return Expr { kind: ExprKind::Ramp { palette, t: Box::new(t) }, ty, range };
        };
        // §12.11, where a NaN selects the first stop.
        let position = if t > 0.0 { t.min(1.0) } else { 0.0 } * (palette.items.len() - 1) as f32;
        let mut stops =
            palette.items[position as usize..].iter().take(2).map(|stop| Expr::constant(stop.clone(), range));
        match (stops.next(), stops.next()) {
            (Some(from), Some(to)) => self.op(mix, vec![from, to, float(position.fract(), range)], ty, range),
            (last, _) => last.unwrap_or(Expr::unknown(range)),
        }
    }
}

/// The same value or description, with its integers as f32.
fn widened(value: &Value) -> Value {
    match value {
        Value::I32(value) => Value::F32(Float(*value as f32)),
        Value::Sampler(description) => Value::Sampler(Arc::new(match &**description {
            Description::Constant(value) => Description::Constant(widened(value)),
            Description::Range(lower, upper) => Description::Range(widened(lower), widened(upper)),
            Description::With(lower, upper, shape) => Description::With(widened(lower), widened(upper), shape.clone()),
        })),
        _ => value.clone(),
    }
}
