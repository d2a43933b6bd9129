//! Binds a call's arguments to its parameters.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};

use super::{Checker, Target, type_error};
use crate::hir::Expr;
use crate::items::Parameter;
use crate::nearest;
use crate::syntax::ast::{self, Argument};
use crate::types::Type;

pub(super) struct Callee<'c> {
    pub name: &'c str,
    pub range: TextRange,
    /// How a call is written, for the help of a wrong one.
    pub usage: &'c dyn Fn() -> String,
    /// How many of the first parameters take an argument with no name.
    pub positional: usize,
    /// How many of the first parameters must be given.
    pub required: usize,
}

impl<'c> Callee<'c> {
    pub fn new(name: &'c str, range: TextRange, usage: &'c dyn Fn() -> String) -> Self {
        Self { name, range, usage, positional: usize::MAX, required: usize::MAX }
    }

    pub fn error(&self, range: TextRange, message: String) -> Diagnostic {
        type_error(range, message).with_help(format!("it is called as `{}`", (self.usage)()))
    }

    /// Where no argument has a name, the types that are `given` tell which were left out.
    fn too_few(&self, parameters: &[Parameter], given: Option<&[Type]>, unbound: &[&str]) -> Diagnostic {
        let points = given.into_iter().flatten().filter(|&&ty| ty == Type::Vec2).count();
        if points == unbound.len()
            && parameters.iter().all(|parameter| parameter.ty.is_known() && parameter.ty != Type::Vec2)
        {
            return self.error(self.range, format!("{} takes a point as two numbers, such as `p.x, p.y`", self.name));
        }
        let skipped = given.and_then(|given| skipped(parameters, given));
        let names: Vec<String> = skipped.as_deref().unwrap_or(unbound).iter().map(|name| format!("'{name}'")).collect();
        let noun = if names.len() == 1 { "argument" } else { "arguments" };
        self.error(self.range, format!("{} is missing its {noun} {}", self.name, names.join(", ")))
    }
}

impl<'a> Checker<'a> {
    /// The argument of each parameter, not yet checked. Arguments that fit none are checked here.
    ///
    /// When the count is wrong, the positions cannot be trusted, so none is bound.
    pub(super) fn bind(
        &mut self,
        callee: &Callee<'_>,
        parameters: &[Parameter],
        arguments: &'a [Argument],
    ) -> Vec<Option<&'a ast::Expr>> {
        let mut bound: Vec<Option<&'a ast::Expr>> = vec![None; parameters.len()];
        let mut positions = 0..parameters.len().min(callee.positional);
        let mut strays = Vec::new();
        for argument in arguments {
            let slot = match argument.label {
                Some(label) => parameters.iter().position(|parameter| parameter.name == self.text(label)),
                None => positions.next(),
            };
            if let Some((label, slot)) = argument.label.zip(slot) {
                self.refer(label, Target::Parameter(callee.range), parameters[slot].ty);
            }
            match slot {
                Some(slot) if bound[slot].is_none() => bound[slot] = Some(&argument.value),
                _ => strays.push((argument, slot)),
            }
        }
        self.probe_labels(parameters, arguments, &bound);
        let unbound: Vec<&str> = parameters
            .iter()
            .zip(&bound)
            .filter(|(_, bound)| bound.is_none())
            .map(|(parameter, _)| parameter.name.as_str())
            .collect();
        let missing = bound.iter().take(callee.required).filter(|bound| bound.is_none()).count();
        for (nth, &(argument, slot)) in strays.iter().enumerate() {
            if nth == 0 || argument.label.is_some() {
                self.report(self.stray_argument(
                    callee,
                    argument,
                    slot.map(|slot| &parameters[slot]),
                    &unbound,
                    parameters.len(),
                ));
            }
            self.expr(&argument.value, Type::Unknown);
        }
        let is_short = missing > 0 && strays.is_empty();
        if is_short || strays.iter().any(|(argument, _)| argument.label.is_none()) {
            let given = parameters.iter().zip(&mut bound);
            let given: Vec<Type> =
                given.filter_map(|(parameter, argument)| Some(self.expr(argument.take()?, parameter.ty).ty)).collect();
            if is_short {
                let is_positional = arguments.iter().all(|argument| argument.label.is_none());
                let required = &parameters[..callee.required.min(parameters.len())];
                let newer = is_positional.then(|| self.point_overload(callee, parameters, arguments, &given)).flatten();
                let fault = || callee.too_few(required, is_positional.then_some(&given), &unbound[..missing]);
                self.report(newer.unwrap_or_else(fault));
            }
        }
        bound
    }

    fn stray_argument(
        &self,
        callee: &Callee<'_>,
        argument: &Argument,
        taken: Option<&Parameter>,
        unbound: &[&str],
        count: usize,
    ) -> Diagnostic {
        let name = callee.name;
        match (taken, argument.label) {
            (Some(parameter), label) => {
                let fault = type_error(
                    label.unwrap_or(argument.value.range),
                    format!("duplicate '{}' argument of {name}", parameter.name),
                );
                fault.with_help(format!(
                    "arguments with no name fill `{}` from its start, whatever is named",
                    (callee.usage)()
                ))
            }
            (None, Some(label)) => {
                let fault = callee.error(label, format!("{name} has no argument '{}'", self.text(label)));
                nearest::suggest(fault, self.text(label), unbound.iter().copied())
            }
            (None, None) if callee.positional < count => {
                let at = argument.value.range;
                let is_point =
                    matches!(&argument.value.kind, ast::ExprKind::Compound(components) if components.len() == 2);
                let fix = (is_point && unbound.contains(&"at"))
                    .then(|| Fix::new("Name it `at`", vec![TextEdit::insert(at.start(), "at = ")]));
                callee.error(at, format!("this argument of {name} must be named")).with_fixes(fix)
            }
            (None, None) => {
                let takes = if count == 1 { "1 argument".to_owned() } else { format!("{count} arguments") };
                callee.error(argument.value.range, format!("{name} takes {takes}, so this is one too many"))
            }
        }
    }

    fn probe_labels(&mut self, parameters: &[Parameter], arguments: &[Argument], bound: &[Option<&ast::Expr>]) {
        for argument in
            arguments.iter().filter(|argument| argument.label.is_some() || argument.value.kind == ast::ExprKind::Name)
        {
            let Some(probe) = self.probe_at(argument.label.unwrap_or(argument.value.range)) else { continue };
            let is_this = |bound: &Option<&ast::Expr>| bound.is_some_and(|bound| bound.range == argument.value.range);
            let open = parameters.iter().zip(bound).filter(|(_, bound)| bound.is_none() || is_this(bound));
            probe.labels = open.map(|(parameter, _)| parameter.clone()).collect();
            probe.needs_label = !bound.iter().any(is_this);
        }
    }

    /// Checks the arguments of a call that is already known to be wrong.
    pub(super) fn loose_arguments(&mut self, arguments: &'a [Argument]) {
        for argument in arguments {
            self.expr(&argument.value, Type::Unknown);
        }
    }

    /// An argument as its parameter's type, or a stand-in if it is absent.
    pub(super) fn argument(
        &mut self,
        callee: &Callee<'_>,
        parameter: &Parameter,
        argument: Option<&'a ast::Expr>,
    ) -> Expr {
        let checked = argument.map_or(Expr::unknown(callee.range), |argument| self.value(argument, parameter.ty));
        self.fit_argument(callee, parameter, checked)
    }

    pub(super) fn fit_argument(&mut self, callee: &Callee<'_>, parameter: &Parameter, argument: Expr) -> Expr {
        self.convert(argument, parameter.ty, || format!("argument '{}' of {} needs", parameter.name, callee.name))
    }
}

/// The parameters that are passed over when each argument goes to the next one that it fits.
fn skipped<'p>(parameters: &'p [Parameter], given: &[Type]) -> Option<Vec<&'p str>> {
    let mut given = given.iter().peekable();
    let passed = parameters.iter().filter(|parameter| given.next_if(|ty| ty.fits(parameter.ty)).is_none());
    let names = passed.map(|parameter| parameter.name.as_str()).collect();
    given.next().is_none().then_some(names)
}
