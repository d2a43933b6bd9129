//! Control flow, layers and clips.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};
use retablo_iprop::{Blend, limits};

use super::{Checker, Place, Target, type_error};
use crate::hir::{Expr, Statement, StatementKind};
use crate::items::Parameter;
use crate::spec::MODES;
use crate::syntax::ast::{self, Name};
use crate::types::Type;
use crate::{code, nearest};

impl<'a> Checker<'a> {
    pub(super) fn block(&mut self, statements: &'a [ast::Statement]) -> Vec<Statement> {
        statements
            .iter()
            .filter_map(|statement| Some(Statement { kind: self.statement(statement)?, head: statement.head }))
            .collect()
    }

    fn statement(&mut self, statement: &'a ast::Statement) -> Option<StatementKind> {
        let head = statement.head;
        self.probe_at(head);
        Some(match &statement.kind {
            ast::StatementKind::Assign { ty, name, value } => self.assign(*ty, *name, value)?,
            ast::StatementKind::AssignInto { target, value } => {
                self.assign_into(target, value);
                return None;
            }
            ast::StatementKind::Expr(call) => StatementKind::Discard(self.expr(call, Type::Unknown)),
            ast::StatementKind::If { arms, otherwise } => {
                let arms = arms.iter().map(|(condition, body)| (self.condition(condition), self.block(body))).collect();
                StatementKind::If { arms, otherwise: self.block(otherwise) }
            }
            ast::StatementKind::While { condition, body } => {
                StatementKind::While { condition: self.condition(condition), body: self.loop_body(body) }
            }
            ast::StatementKind::For { counter, start, end, body } => {
                let start = self.typed(start, Type::I32, || "a loop's bound must be".to_owned());
                let counter = counter.map(|counter| self.bind_local(counter, Type::I32, "counter"));
                let end = self.typed(end, Type::I32, || "a loop's bound must be".to_owned());
                let body = self.loop_body(body);
                StatementKind::For { counter: counter?, start, end, body }
            }
            ast::StatementKind::Layer { name, options, body } => self.layer(*name, options, body, head),
            ast::StatementKind::Clip { mask, body } => {
                let mask = self.typed(mask, Type::Mask, || "clip requires".to_owned());
                StatementKind::Clip { mask, body: self.scope_body(body, head) }
            }
            ast::StatementKind::Break => self.jump(StatementKind::Break, head),
            ast::StatementKind::Continue => self.jump(StatementKind::Continue, head),
            ast::StatementKind::Return(value) => StatementKind::Return(self.returned(value.as_ref(), head)),
            // It may have been meant as a loop.
            ast::StatementKind::Broken(body) => {
                self.loop_body(body);
                return None;
            }
        })
    }

    fn condition(&mut self, condition: &'a ast::Expr) -> Expr {
        let checked = self.value(condition, Type::I32);
        if checked.ty.fits(Type::I32) {
            return checked;
        }
        let fault = self.wrong_type(
            checked.range,
            Some(Type::I32),
            checked.ty,
            format!("a condition must be an integer, got {}", checked.ty),
        );
        let fix = (checked.ty == Type::F32)
            .then(|| Fix::new("Compare it with zero", vec![TextEdit::insert(checked.range.end(), " != 0.0")]));
        self.refuse(fault.with_help("compare it, as in `x > 0.5` or `tint.a == 0`").with_fixes(fix))
    }

    fn loop_body(&mut self, body: &'a [ast::Statement]) -> Vec<Statement> {
        self.loops += 1;
        let body = self.block(body);
        self.loops -= 1;
        body
    }

    fn scope_body(&mut self, body: &'a [ast::Statement], head: TextRange) -> Vec<Statement> {
        if self.scopes == limits::SCOPES {
            self.report(Diagnostic::error(
                code::LIMIT,
                head,
                format!("layers and clips nest at most {} deep", limits::SCOPES),
            ));
        }
        self.scopes += 1;
        let body = self.block(body);
        self.scopes -= 1;
        body
    }

    fn jump(&mut self, jump: StatementKind, head: TextRange) -> StatementKind {
        if self.loops == 0 {
            let fault = type_error(head, format!("'{}' is outside any loop", self.text(head)));
            self.report(fault.with_help(
                "it works only in a `for` or a `while` of the same function; `return;` leaves the function",
            ));
        }
        jump
    }

    fn returned(&mut self, value: Option<&'a ast::Expr>, head: TextRange) -> Option<Expr> {
        let keyword = TextRange::at(head.start(), 6.into());
        let (name, result) = match self.place {
            Place::Helper { name, result } => (name, result),
            _ => ("draw", Type::Void),
        };
        match (value, result) {
            (None, Type::Void | Type::Unknown) => {}
            (None, _) => self.report(type_error(keyword, format!("'{name}' must return {result} here"))),
            (Some(value), Type::Void) => {
                let got = self.expr(value, Type::Unknown).ty;
                let fault = type_error(keyword, format!("'{name}' returns no value"));
                let is_next_line =
                    self.text(TextRange::new(keyword.end(), value.range.start().max(keyword.end()))).contains('\n');
                self.report(if is_next_line || got == Type::Void {
                    let fix = Fix::new("Insert `;`", vec![TextEdit::insert(keyword.end(), ";")]);
                    fault.with_help("a line break ends nothing: write `return;`").with_fix(fix)
                } else if self.place == Place::Draw {
                    fault.with_help("to hand a value to the game, declare an `output` and assign it")
                } else {
                    fault.with_help(format!(
                        "declare its result after the parameters: `-> {}`",
                        if got.is_known() { got } else { Type::F32 }
                    ))
                });
            }
            (Some(value), _) => return Some(self.typed(value, result, || format!("'{name}' must return"))),
        }
        None
    }

    fn layer(
        &mut self,
        name: Name,
        options: &'a [ast::Argument],
        body: &'a [ast::Statement],
        head: TextRange,
    ) -> StatementKind {
        let mut blend = Blend::Inherit;
        for option in options {
            let Some(label) = option.label else {
                if let Some(probe) = self.probe_at(option.value.range) {
                    (probe.labels, probe.needs_label) =
                        (vec![Parameter { name: "alpha".to_owned(), ty: Type::Unknown }], true);
                }
                continue;
            };
            if self.text(label) == "alpha" {
                self.refer(label, Target::Word("alpha"), Type::Unknown);
                blend = self.blend(&option.value, "a layer's alpha");
            } else {
                let fault = type_error(label, format!("a layer has no option '{}'", self.text(label)));
                self.report(fault.with_help("its one option is `alpha`").with_fix(Fix::replace(
                    "Write `alpha`",
                    label,
                    "alpha",
                )));
            }
        }
        let body = self.scope_body(body, head);
        StatementKind::Layer { local: self.bind_local(name, Type::Layer, "layer"), blend, body }
    }

    /// A mode must be written out: its number, or a constant that holds it, will not do.
    pub(super) fn blend(&mut self, mode: &ast::Expr, what: &str) -> Blend {
        if let Some(probe) = self.probe_at(mode.range) {
            probe.needs_mode = true;
        }
        let mode = mode.without_parentheses();
        let written = mode.dotted_name(self.text).unwrap_or_default();
        let mut modes = MODES.into_iter().zip([Blend::Legacy, Blend::SourceOver]);
        if let Some((word, blend)) = modes.find(|&(word, _)| word == written) {
            self.refer(mode.range, Target::Word(word), Type::I32);
            return blend;
        }
        let fault = type_error(mode.range, format!("{what} must be surface.legacy or surface.source_over"));
        let meant = if written.contains('.') { written } else { format!("surface.{written}") };
        let exact = MODES.contains(&meant.as_str());
        let exact = exact.then(|| Fix::replace(format!("Write `{meant}`"), mode.range, &meant).certain_if(true));
        self.report(if exact.is_some() { fault.with_fixes(exact) } else { nearest::suggest(fault, &meant, MODES) });
        Blend::Inherit
    }
}
