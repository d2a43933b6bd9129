//! Finds what a call calls, and checks calls of helpers.

use retablo_base::{Fix, TextEdit, TextRange};

use super::arguments::Callee;
use super::name::MOST_SUGGESTIONS;
use super::{Checker, Place, Target, type_error};
use crate::hir::{Expr, ExprKind};
use crate::items::{Parameter, Signature};
use crate::syntax::ast::{self, Argument, Name};
use crate::types::Type;
use crate::{nearest, scope, spec};

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, callee: &'a ast::Expr, arguments: &'a [Argument], range: TextRange) -> Expr {
        let path = callee.dotted_name(self.text).unwrap_or_default();
        let builtin = spec::builtin(&path);
        if callee.kind == ast::ExprKind::Name {
            self.probe_at(callee.range);
            let may_be_helper = !spec::outranks_helper(&path);
            if let Some(signature) =
                may_be_helper.then(|| self.symbol(self.text(callee.range)).helper.as_deref()).flatten()
            {
                return self.helper_call(callee.range, signature, arguments, range);
            }
        }
        if let Some(builtin) = builtin {
            return self.builtin_call(builtin, callee.range, arguments, range);
        }
        match &callee.kind {
            ast::ExprKind::Name => return self.unknown_call(&path, callee.range, arguments, range),
            ast::ExprKind::Member { base, name } => {
                if let Some(call) = self.part_call(base, *name, arguments, range) {
                    return call;
                }
                let root = root(callee);
                let is_namespaced =
                    !path.is_empty() && self.is_free_name(root) && self.symbol(self.text(root.range)).part.is_none();
                let is_method = spec::words()
                    .any(|word| word.is_method() && word.name() == self.text(*name) && word.name() != "draw");
                if !is_namespaced || is_method && !spec::is_namespace(self.text(root.range)) {
                    return self.method(base, *name, arguments, range);
                }
                return self.unknown_call(&path, callee.range, arguments, range);
            }
            _ => {
                if self.expr(callee, Type::Unknown).ty.is_known() {
                    let parentheses = TextRange::new(callee.range.end(), range.end());
                    let start =
                        parentheses.start() + retablo_base::offset(self.text(parentheses).find('(').unwrap_or(0));
                    self.report(
                        type_error(TextRange::new(start, range.end()), "only a function can be called")
                            .with_help("to multiply, write `*`"),
                    );
                }
            }
        }
        self.loose_arguments(arguments);
        Expr::unknown(range)
    }

    fn helper_call(&mut self, at: Name, signature: &Signature, arguments: &'a [Argument], range: TextRange) -> Expr {
        let name = self.text(at);
        self.refer(at, Target::Helper, signature.result);
        let is_refused =
            self.refuse_effect(at, |owner| format!("user helper and part calls are not allowed in {owner}"));
        if is_refused || !signature.is_whole {
            self.loose_arguments(arguments);
            return Expr::invalid(signature.result, range);
        }
        self.checked.calls.push((name.to_owned(), at));
        let usage = || signature.written(name);
        let callee = Callee::new(name, at, &usage);
        let bound = self.bind(&callee, &signature.parameters, arguments);
        let arguments = signature
            .parameters
            .iter()
            .zip(bound)
            .map(|(parameter, argument)| self.argument(&callee, parameter, argument));
        Expr {
            kind: ExprKind::Call { helper: name.to_owned(), arguments: arguments.collect() },
            ty: signature.result,
            range,
        }
    }

    fn unknown_call(&mut self, path: &str, at: TextRange, arguments: &'a [Argument], call: TextRange) -> Expr {
        let given: Vec<Expr> = arguments.iter().map(|argument| self.expr(&argument.value, Type::Unknown)).collect();
        self.unknown_function(path, at, &given, call);
        Expr::unknown(call)
    }

    fn unknown_function(&mut self, path: &str, at: TextRange, given: &[Expr], call: TextRange) {
        let first = &self.text(at)[..path.find('.').unwrap_or(path.len())];
        let symbol = self.symbol(first);
        if symbol.is_doubtful || self.is_damaged(at) {
            return;
        }
        let fault = type_error(at, format!("unknown function '{path}'"));
        let brackets = |open: &str, close: &str| {
            let opener = TextRange::new(
                at.end(),
                at.end() + retablo_base::offset(self.text[at.end().into()..].find('(').map_or(0, |at| at + 1)),
            );
            vec![
                TextEdit::replace(opener, open),
                TextEdit::replace(TextRange::new(call.end() - retablo_base::offset(1), call.end()), close),
            ]
        };
        let fault = if self.checked.diagnostics.len() > MOST_SUGGESTIONS {
            fault
        } else if symbol.part.is_some() {
            let fix = Fix::new(format!("Write `{path}.draw`"), vec![TextEdit::insert(at.end(), ".draw")]);
            type_error(at, format!("'{path}' is a part, not a function"))
                .with_help(format!("write `{path}.draw(seed, at = {{x, y}})`"))
                .with_fix(fix)
        } else if symbol.value == Some(scope::Global::Palette) {
            type_error(at, format!("'{path}' is a palette, not a function"))
                .with_help(format!("read an element with `{path}[0]`"))
                .with_fix(Fix::new("Use square brackets", brackets("[", "]")))
        } else if matches!(path, "vec2" | "point" | "vec") {
            let edits = [TextEdit::delete(at)].into_iter().chain(brackets("{", "}")).collect();
            fault.with_help("a point is written `{x, y}`").with_fix(Fix::new("Use braces", edits))
        } else if let ("circle" | "disc", [_, _, radius, _]) = (path, given) {
            let twice = TextEdit::insert(radius.range.end(), format!(", {}", self.text(radius.range)));
            let fix = Fix::new("Write `oval`, with the radius twice", vec![TextEdit::replace(at, "oval"), twice]);
            fault.with_help("a circle is an `oval` with equal radii").with_fix(fix)
        } else if let Some(("Math" | "math", bare)) = path.split_once('.')
            && spec::builtin(bare).is_some()
        {
            fault.with_help(format!("write `{bare}` alone")).with_fix(Fix::replace(format!("Write `{bare}`"), at, bare))
        } else {
            let unfit = unfit_synonyms(path, given);
            let callables = self.callables();
            let valid = callables.iter().map(String::as_str).filter(|name| !unfit.contains(name));
            match spec::way_without(path) {
                Some(way) => fault.with_help(way),
                None => nearest::suggest(fault.with_help(unknown_function_help(path)), path, valid),
            }
        };
        self.report(fault);
    }

    fn callables(&self) -> Vec<String> {
        let is_constant = matches!(self.place, Place::Constant(_));
        let symbols = scope::scope(self.db, self.file).candidates().filter(|_| !is_constant);
        let own = symbols.flat_map(|(name, symbol)| {
            [symbol.helper.as_ref().map(|_| name.clone()), symbol.part.map(|_| format!("{name}.draw"))]
        });
        let builtins =
            spec::builtins().filter(|builtin| builtin.is_pure() || !is_constant).map(|builtin| builtin.name.clone());
        own.flatten().chain(builtins).chain(["sampler", "stepper"].map(str::to_owned)).collect()
    }
}

fn root(expr: &ast::Expr) -> &ast::Expr {
    if let ast::ExprKind::Member { base, .. } = &expr.kind { root(base) } else { expr }
}

fn unknown_function_help(path: &str) -> String {
    match path.split_once('.') {
        Some((space, _)) if spec::is_namespace(space) => {
            let inside = spec::builtins().filter_map(|builtin| builtin.name.strip_prefix(space)?.strip_prefix('.'));
            format!("`{space}` has {}", nearest::one_of(inside))
        }
        Some((alias, _)) => format!("if `{alias}` is a part, import it first: `import {alias} from \"{alias}.ips\"`"),
        None => format!("it is no builtin; declare it as a helper, beside `draw`: `{path}(…) {{ … }}`"),
    }
}

/// The synonyms of `word` that cannot take these arguments, provided that another can.
fn unfit_synonyms(word: &str, given: &[Expr]) -> Vec<&'static str> {
    let takes = |overload: &spec::Overload| {
        let fits = |(parameter, given): (&Parameter, &Expr)| match overload.lowering {
            spec::Lowering::Length => matches!(given.ty, Type::List(_) | Type::Unknown),
            _ => given.ty.fits(parameter.ty),
        };
        overload.parameters.len() == given.len() && overload.parameters.iter().zip(given).all(fits)
    };
    let (fit, unfit): (Vec<_>, _) = spec::synonyms(word)
        .partition(|name| spec::builtin(name).is_some_and(|builtin| builtin.overloads.iter().any(takes)));
    if fit.is_empty() { Vec::new() } else { unfit }
}
