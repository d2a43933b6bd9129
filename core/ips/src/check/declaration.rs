//! Sizes, origins, inputs, constants and the heads of functions.

use retablo_base::{Diagnostic, Fix, TextRange};
use retablo_iprop::{Color, Float, Uniform, Value, Vec2, limits};

use super::{Checker, Meaning, Place, type_error};
use crate::code;
use crate::graph::describe_cycle;
use crate::hir::{self, Expr};
use crate::items::mentions;
use crate::scope::{self, Global};
use crate::syntax::ast::{self, Declaration, ExprKind, Literal, Name};
use crate::types::{InputType, Type};

/// What every part call takes besides the part's inputs, so that no input, constant or palette has these names.
pub const PART_ARGUMENTS: [(&str, Type); 5] =
    [("seed", Type::I32), ("at", Type::Vec2), ("rot", Type::I32), ("mirror_x", Type::I32), ("mirror_y", Type::I32)];

impl<'a> Checker<'a> {
    pub(super) fn declaration(&mut self) -> Meaning {
        let meaning = match &self.parsed.declaration {
            Declaration::Size(Some(sides)) => self.size(*sides),
            Declaration::Origin(point) => self.origin(point),
            Declaration::Input { ty, name, default } => {
                self.refuse_reserved_name(*name, "an input");
                ty.and_then(|ty| self.default(ty, *name, default)).map(Meaning::Default)
            }
            Declaration::Output { name, .. } => {
                self.warn_of_seed(*name, "this output can never be assigned");
                None
            }
            Declaration::Palette { name, list } => {
                self.refuse_reserved_name(*name, "a palette");
                self.enter_initializer(format!("palette '{}'", self.text(*name)), Some(*name));
                self.palette(*name, list).map(Meaning::Value)
            }
            Declaration::Constant { ty, name, value } => {
                self.refuse_reserved_name(*name, "a constant");
                let owner = format!("const '{}'", self.text(*name));
                self.enter_initializer(owner.clone(), Some(*name));
                let value = self.typed(value, *ty, || format!("{owner} needs"));
                self.evaluated(&value).map(Meaning::Value)
            }
            Declaration::Function(function) => Some(Meaning::Body(self.function(function))),
            Declaration::Import { alias, .. } if self.text(*alias) == "surface" => {
                let fault = type_error(*alias, "the import name 'surface' conflicts with the surface namespace");
                self.report(fault.with_help("it groups builtins since 0.7; give the part another name"));
                None
            }
            _ => None,
        };
        meaning.unwrap_or_default()
    }

    /// The language lets it be declared, but the word keeps its meaning.
    fn warn_of_seed(&mut self, name: Name, so: &str) {
        if self.text(name) == "seed" {
            let warning = Diagnostic::warning(code::TYPE, name, format!("'seed' is always the random stream, so {so}"));
            self.report(warning.with_help("give it another name, such as `salt`"));
        }
    }

    fn refuse_reserved_name(&mut self, name: Name, what: &str) {
        let word = self.text(name);
        if PART_ARGUMENTS.iter().any(|&(reserved, _)| reserved == word) {
            let help = if word == "seed" {
                "`seed` already reads the random stream"
            } else {
                "it places a part in `part.draw(…)`"
            };
            self.report(type_error(name, format!("'{word}' is reserved, and cannot name {what}")).with_help(help));
        }
    }

    fn size(&mut self, sides @ [(width, first), (height, last)]: [(u64, TextRange); 2]) -> Option<Meaning> {
        let wrong = sides.into_iter().filter(|(side, _)| !(1..=limits::CANVAS_SIDE.into()).contains(side));
        if let Some(range) = wrong.map(|(_, range)| range).reduce(TextRange::cover) {
            let message = format!("a side of the canvas must be from 1 to {} pixels", limits::CANVAS_SIDE);
            self.report(type_error(range, message));
            return None;
        }
        // The language allows it, and it can still be drawn at a smaller size.
        if width * height > limits::CANVAS_PIXELS {
            let message = format!("a canvas over {} megapixels is not drawn", limits::CANVAS_PIXELS / 1_000_000);
            let warning = Diagnostic::warning(code::LIMIT, first.cover(last), message);
            self.report(warning.with_help("make it smaller, or render it with a smaller `--size`"));
        }
        Some(Meaning::Size(width as u32, height as u32))
    }

    fn origin(&mut self, point: &'a [ast::Expr; 2]) -> Option<Meaning> {
        self.enter_initializer("the origin".to_owned(), None);
        let [x, y] =
            point.each_ref().map(|coordinate| self.typed(coordinate, Type::F32, || "the origin needs".to_owned()));
        self.evaluated(&x).and(self.evaluated(&y))?;
        let origin = Vec2::new(x.float()?, y.float()?);
        if !origin.is_finite() {
            self.report(Diagnostic::error(code::BAD_VALUE, x.range.cover(y.range), "the origin must be finite"));
        }
        Some(Meaning::Origin(origin))
    }

    /// Evaluates what the initializer reads now, while the stack is shallow.
    fn enter_initializer(&mut self, owner: String, name: Option<Name>) {
        self.place = Place::Constant(owner);
        let mentions: Vec<Name> = mentions(self.text, self.parsed).collect();
        for &mention in &mentions {
            let word = self.text(mention);
            if matches!(self.symbol(word).value, Some(Global::Constant(_) | Global::Palette)) {
                self.constants.insert(word, scope::dependency(self.db, self.file, word));
            }
        }
        let Some(name) = name else { return };
        if let Some(cycle) = &self.symbol(self.text(name)).cycle {
            let next = &cycle[1 % cycle.len()];
            let at = mentions.into_iter().find(|&mention| self.text(mention) == next).unwrap_or(name);
            let message = format!("cyclic const dependency: {}", describe_cycle(cycle));
            let fault = Diagnostic::error(code::CONSTANT_CYCLE, at, message);
            self.report(fault.with_help("give one of them a value that needs none of the others"));
        }
    }

    /// The value of an initializer. If it has none, some error says why.
    pub(super) fn evaluated(&mut self, expr: &Expr) -> Option<Value> {
        let faults = std::mem::take(&mut self.faults);
        if let Some(&(fault, range)) = faults.first().filter(|_| self.checked.diagnostics.is_empty()) {
            self.refuse_value(fault, range);
        }
        expr.value().cloned()
    }

    fn default(&mut self, (ty, written): (InputType, TextRange), name: Name, default: &ast::Expr) -> Option<Uniform> {
        let (name, range) = (self.text(name), default.range);
        let Some((is_negated, literal)) = signed_literal(default, self.text) else {
            self.report(
                not_literal(range)
                    .with_help("a default is one literal, such as `2`, `-0.5` or `#9dc`; compute the rest in `draw`"),
            );
            return None;
        };
        let signed = |magnitude: u64| if is_negated { -i128::from(magnitude) } else { magnitude.into() };
        let fault = match (ty, literal) {
            (InputType::Color, Literal::Color(channels)) => return Some(Uniform::Color(Color(channels))),
            (InputType::F32, Literal::Float(value)) => {
                return Some(Uniform::F32(Float(if is_negated { -value } else { value })));
            }
            (InputType::F32, Literal::Integer(value)) => return Some(Uniform::F32(Float(signed(value) as f32))),
            (InputType::U32, Literal::Integer(value)) if signed(value) >= 0 => return Some(Uniform::U32(value as u32)),
            (InputType::U32, Literal::Integer(value)) => {
                let fix =
                    i32::try_from(signed(value)).is_ok().then(|| Fix::replace("Make it an `i32`", written, "i32"));
                let fault = Diagnostic::error(
                    code::NEGATIVE_UNSIGNED,
                    range,
                    format!("negative default of input u32 '{name}'"),
                );
                fault.with_help("declare a signed input with `input i32`").with_fixes(fix)
            }
            (InputType::I32, Literal::Integer(value)) => match i32::try_from(signed(value)) {
                Ok(value) => return Some(Uniform::U32(value as u32)),
                Err(_) => {
                    let message = format!("the default of input i32 '{name}' must be in [-2147483648, 2147483647]");
                    Diagnostic::error(code::SIGNED_RANGE, range, message)
                        .with_help("for a pattern of 32 bits, declare `input u32`")
                }
            },
            (_, Literal::Boolean(value)) => {
                let number = if value { "1" } else { "0" };
                let fix = (ty != InputType::Color)
                    .then(|| Fix::replace(format!("Write `{number}`"), range, number).certain_if(true));
                type_error(range, format!("the default of input {} '{name}' cannot be {value}", ty.word()))
                    .with_fixes(fix)
            }
            _ => {
                let got = Type::of(&super::literal_value(literal));
                let fault = self.wrong_type(
                    range,
                    Some(ty.value_type()),
                    got,
                    format!("the default of input '{name}' must be {}, got {got}", ty.word()),
                );
                fault.with_fix(Fix::replace(format!("Make the input `{got}`"), written, got.to_string()))
            }
        };
        self.report(fault);
        None
    }

    fn function(&mut self, function: &'a ast::Function) -> Vec<hir::Statement> {
        let name = self.text(function.name);
        if !function.is_draw {
            self.place = Place::Helper { name, result: function.result };
        }
        for &(parameter, ty) in &function.parameters {
            let word = self.text(parameter);
            self.warn_of_seed(parameter, "this parameter can never be read");
            if self.slots.contains_key(word) {
                self.report(
                    type_error(parameter, format!("duplicate parameter '{word}'"))
                        .with_help("give each parameter its own name"),
                );
            } else if let Some(Global::Constant(_)) = self.symbol(word).value {
                let fault = type_error(parameter, format!("parameter '{word}' has the name of a const"));
                self.report(fault.with_help("a helper sees every constant already; rename or remove the parameter"));
            }
            self.declare(parameter, ty, true);
        }
        let body = self.block(&function.body);
        let gives_value = function.result != Type::Void && function.result.is_known();
        if gives_value && self.parsed.diagnostics.is_empty() && !hir::always_returns(&body) {
            let message = format!("'{name}' must return {} on every path", function.result);
            let help = "end it with a `return`; one inside a loop, or in an `if` with no `else`, is not enough";
            self.report(Diagnostic::error(code::INVALID, function.name, message).with_help(help));
        }
        body
    }
}

/// A literal in any parentheses, with at most one minus if it is a number.
pub(super) fn signed_literal(expr: &ast::Expr, text: &str) -> Option<(bool, Literal)> {
    match &expr.without_parentheses().kind {
        ExprKind::Literal(literal) => Some((false, *literal)),
        ExprKind::Unary { operator, operand } if &text[*operator] == "-" => match operand.without_parentheses().kind {
            ExprKind::Literal(literal @ (Literal::Integer(_) | Literal::Float(_))) => Some((true, literal)),
            _ => None,
        },
        _ => None,
    }
}

pub(super) fn not_literal(range: TextRange) -> Diagnostic {
    Diagnostic::error(code::NOT_LITERAL, range, "declaration constants must be literals")
}
