//! Calls of builtins: choosing the overload, and what each is made of.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};
use retablo_iprop::{Blend, Color, Fault, Instr, Value, limits};

use super::arguments::Callee;
use super::{Checker, Target, float, integer, type_error};
use crate::code;
use crate::hir::{Expr, ExprKind};
use crate::items::Parameter;
use crate::spec::{Builtin, Lowering, Overload};
use crate::syntax::ast::{self, Argument};
use crate::types::Type;

/// The most vertices whose coordinates and color fit on the machine's stack.
const MOST_VERTICES: usize = (limits::OPERAND_STACK - 1) / 2;

impl<'a> Checker<'a> {
    pub(super) fn builtin_call(
        &mut self,
        builtin: &'static Builtin,
        at: TextRange,
        arguments: &'a [Argument],
        range: TextRange,
    ) -> Expr {
        let mark = self.checked.diagnostics.len();
        let usage =
            || builtin.overloads.iter().map(|overload| overload.written.as_str()).collect::<Vec<_>>().join("` or `");
        let callee = Callee::new(&builtin.name, at, &usage);
        let overload = self.overload(builtin, arguments);
        let checked = if !builtin.is_pure() && self.refuse_random(at, &builtin.name) {
            self.loose_arguments(arguments);
            Expr::unknown(range)
        } else if arguments.len() > limits::LOCALS {
            self.refuse(Diagnostic::error(
                code::LIMIT,
                at,
                format!("a call takes at most {} arguments", limits::LOCALS),
            ))
        } else {
            match overload.lowering {
                Lowering::Pick | Lowering::Choose => self.choice(&callee, overload, arguments, range),
                Lowering::Polygon => self.polygon(&callee, arguments, range),
                Lowering::Paint => self.paint(&callee, builtin, arguments, range),
                Lowering::Ramp => {
                    let bound = self.bind(&callee, &overload.parameters, arguments);
                    let t = self.argument(&callee, &overload.parameters[1], bound[1]);
                    bound[0].map_or(Expr::unknown(range), |palette| self.ramp(palette, t, range))
                }
                _ => self.plain_call(&callee, builtin, overload, arguments, range),
            }
        };
        self.refer(at, Target::Builtin(builtin), checked.ty);
        if mark < self.checked.diagnostics.len() && self.symbol(&builtin.name).helper.is_some() {
            self.checked.diagnostics[mark].help =
                Some(format!("the builtin `{}` wins over your helper of that name; rename the helper", builtin.name));
        }
        checked
    }

    /// The first overload with room for these arguments and their names.
    fn overload(&self, builtin: &'static Builtin, arguments: &[Argument]) -> &'static Overload {
        let has_room = |overload: &&Overload| overload.parameters.len() >= arguments.len();
        let has_labels = |overload: &&Overload| {
            let has = |label| overload.parameters.iter().any(|parameter| parameter.name == self.text(label));
            arguments.iter().filter_map(|argument| argument.label).all(has)
        };
        let (overloads, last) = (builtin.overloads.iter(), &builtin.overloads[builtin.overloads.len() - 1]);
        let is_variadic = matches!(last.lowering, Lowering::Pick | Lowering::Polygon);
        let fitting = overloads.clone().filter(has_room).find(has_labels);
        fitting.or(overloads.clone().find(has_room).filter(|_| !is_variadic)).unwrap_or(last)
    }

    fn plain_call(
        &mut self,
        callee: &Callee<'_>,
        builtin: &Builtin,
        first: &Overload,
        arguments: &'a [Argument],
        range: TextRange,
    ) -> Expr {
        let rivals = builtin.overloads.iter().filter(|other| other.parameters.len() == first.parameters.len());
        let bound = self.bind(callee, &first.parameters, arguments);
        let given = first.parameters.iter().zip(bound).map(|(parameter, argument)| {
            argument.map_or(Expr::unknown(range), |argument| self.value(argument, parameter.ty))
        });
        let given: Vec<Expr> = given.collect();
        if self.refuse_leading_color(callee, first, &given, arguments) {
            return Expr::invalid(first.result, range);
        }
        let misfits = |overload: &&Overload| {
            overload.parameters.iter().zip(&given).filter(|(parameter, given)| !given.ty.fits(parameter.ty)).count()
        };
        let overload = rivals
            .clone()
            .min_by_key(|overload| {
                (misfits(overload), given.first().is_some_and(|given| !given.ty.fits(overload.parameters[0].ty)))
            })
            .unwrap_or(first);
        let is_undecided =
            rivals.count() > 1 && (misfits(&overload) > 0 || given.iter().any(|given| !given.ty.is_known()));
        let operands = overload
            .parameters
            .iter()
            .zip(given)
            .map(|(parameter, given)| self.fit_argument(callee, parameter, given))
            .collect();
        if is_undecided { Expr::unknown(range) } else { self.lowered(overload, operands, range) }
    }

    /// Refuses a color that is written first, as for `poly`, but goes last. Says whether it did.
    fn refuse_leading_color(
        &mut self,
        callee: &Callee<'_>,
        overload: &Overload,
        given: &[Expr],
        arguments: &[Argument],
    ) -> bool {
        let ([color, next, .., last], [wanted_first, .., wanted_last]) = (given, &overload.parameters[..]) else {
            return false;
        };
        let is_misplaced = (color.ty, wanted_last.ty) == (Type::Color, Type::Color)
            && wanted_first.ty != Type::Color
            && !last.ty.fits(Type::Color)
            && arguments.iter().all(|argument| argument.label.is_none());
        if is_misplaced {
            let edits = vec![
                TextEdit::delete(TextRange::new(color.range.start(), next.range.start())),
                TextEdit::insert(last.range.end(), format!(", {}", self.text(color.range))),
            ];
            let fault = callee.error(color.range, format!("{} takes its color last", callee.name));
            self.report(fault.with_fix(Fix::new("Move it to the end", edits)));
        }
        is_misplaced
    }

    fn lowered(&mut self, overload: &Overload, mut operands: Vec<Expr>, range: TextRange) -> Expr {
        let ty = overload.result;
        let instr = match overload.lowering {
            Lowering::Instr(instr @ (Instr::MaskExpand | Instr::MaskShrink)) => {
                if operands[1].integer().is_some_and(|radius| !(0..=limits::MASK_RADIUS).contains(&radius)) {
                    self.refuse_value(Fault::MaskRadius, operands[1].range);
                }
                instr
            }
            Lowering::Instr(instr) => instr,
            Lowering::UnitBeta => {
                operands.extend([float(0.0, range), float(1.0, range)]);
                Instr::Beta
            }
            Lowering::Chance => {
                operands.push(self.op(Instr::RngUnit, Vec::new(), Type::F32, range));
                Instr::F32Gt
            }
            Lowering::Length => match operands[0].ty {
                Type::List(element) => Instr::ListLen(element),
                Type::Unknown => return Expr::invalid(ty, range),
                other => {
                    return self.refuse(type_error(
                        operands[0].range,
                        format!("list.len needs a list or a palette, got {other}"),
                    ));
                }
            },
            Lowering::Rgb => return self.color(operands, range),
            Lowering::Round => {
                return match operands[0].float().filter(|_| self.folds) {
                    Some(value) => integer(value.round() as i32, range),
                    None => Expr { kind: ExprKind::Round(Box::new(operands.remove(0))), ty, range },
                };
            }
            Lowering::Roll => {
                return Expr { kind: operands.try_into().map_or(ExprKind::Invalid, ExprKind::Roll), ty, range };
            }
            _ => return operands.remove(0),
        };
        self.op(instr, operands, ty, range)
    }

    /// No instruction builds a color. Each channel is shaded into a color that is 255 in the other
    /// two, and 255 is exactly neutral when the three are multiplied.
    fn color(&mut self, channels: Vec<Expr>, range: TextRange) -> Expr {
        let mut color = None;
        for (position, channel) in channels.into_iter().enumerate() {
            let (instr, operand) = if position == 3 {
                (Instr::ColorSetA, channel)
            } else {
                let base = Expr::constant(
                    Value::Color(Color(std::array::from_fn(|at| if at == position { 0 } else { 255 }))),
                    range,
                );
                let amount = self.op(Instr::I32Max, vec![channel, integer(0, range)], Type::I32, range);
                (Instr::ColorMul, self.op(Instr::ColorShade, vec![base, amount], Type::Color, range))
            };
            color = Some(match color {
                Some(color) => self.op(instr, vec![color, operand], Type::Color, range),
                None => operand,
            });
        }
        color.unwrap_or(Expr::unknown(range))
    }

    fn choice(
        &mut self,
        callee: &Callee<'_>,
        overload: &Overload,
        arguments: &'a [Argument],
        range: TextRange,
    ) -> Expr {
        let seeds = usize::from(overload.lowering == Lowering::Choose);
        let values =
            (0..arguments.len().max(2) - seeds).map(|nth| Parameter { name: format!("value{nth}"), ty: Type::Unknown });
        let parameters: Vec<Parameter> = overload.parameters[..seeds].iter().cloned().chain(values).collect();
        let bound = self.bind(callee, &parameters, arguments);
        let mut values: Vec<Expr> = parameters
            .iter()
            .zip(bound)
            .map(|(parameter, argument)| self.argument(callee, parameter, argument))
            .collect();
        let seed = (seeds == 1).then(|| Box::new(values.remove(0)));
        let ty = values
            .iter()
            .map(|value| value.ty)
            .reduce(|shared, ty| shared.common(ty).unwrap_or(shared))
            .unwrap_or_default();
        if ty.is_known() && ty.stored().is_none() {
            return self.refuse(type_error(values[0].range, format!("{} cannot choose a {ty}", callee.name)));
        }
        let values = values.into_iter().map(|value| {
            self.convert(value, ty, || format!("the choices of {} share one type, so this needs", callee.name))
        });
        Expr { kind: ExprKind::Choice { seed, values: values.collect() }, ty, range }
    }

    /// The color is written first, but runs last.
    fn polygon(&mut self, callee: &Callee<'_>, arguments: &'a [Argument], range: TextRange) -> Expr {
        if let Some(point) = arguments.iter().find(|argument| matches!(argument.value.kind, ast::ExprKind::Compound(_)))
        {
            self.loose_arguments(arguments);
            return self.refuse(
                type_error(point.range(), "poly takes points only in a list")
                    .with_help("write `poly([{0, 0}, {4, 0}, {4, 4}], color)`"),
            );
        }
        let vertices = (arguments.len() / 2).max(3);
        if vertices > MOST_VERTICES {
            self.report(Diagnostic::error(
                code::LIMIT,
                callee.range,
                format!("poly takes at most {MOST_VERTICES} vertices this way"),
            ));
        }
        let coordinates = (0..vertices)
            .flat_map(|nth| ["x", "y"].map(|axis| Parameter { name: format!("{axis}{nth}"), ty: Type::F32 }));
        let parameters: Vec<Parameter> =
            [Parameter { name: "color".to_owned(), ty: Type::Color }].into_iter().chain(coordinates).collect();
        let bound = self.bind(callee, &parameters, arguments);
        let given = parameters.iter().zip(bound).map(|(parameter, argument)| {
            argument.map_or(Expr::unknown(range), |argument| self.value(argument, parameter.ty))
        });
        let given: Vec<Expr> = given.collect();
        if let Some(fault) = self.trailing_color(&given, arguments) {
            self.report(fault);
            return Expr::invalid(Type::Void, range);
        }
        let mut operands: Vec<Expr> = parameters
            .iter()
            .zip(given)
            .map(|(parameter, given)| self.fit_argument(callee, parameter, given))
            .collect();
        operands.rotate_left(1);
        self.op(Instr::Poly(vertices as u16), operands, Type::Void, range)
    }

    /// The image's type decides whether a color follows it.
    fn paint(&mut self, callee: &Callee<'_>, builtin: &Builtin, arguments: &'a [Argument], range: TextRange) -> Expr {
        let named = arguments.iter().find(|argument| argument.label.is_some_and(|label| self.text(label) == "image"));
        let written: Option<&'a ast::Expr> =
            named.or(arguments.iter().find(|argument| argument.label.is_none())).map(|argument| &argument.value);
        let image = written.map_or(Expr::unknown(range), |image| self.value(image, Type::Layer));
        let is_mask = image.ty == Type::Mask || !image.ty.is_known() && arguments.len() > 2;
        let parameters = &builtin.overloads[usize::from(is_mask)].parameters;
        let mark = self.checked.diagnostics.len();
        let bound = self.bind(&Callee { required: parameters.len() - 1, ..*callee }, parameters, arguments);
        if written.is_some() && !image.ty.is_known() {
            self.checked.diagnostics.truncate(mark);
            return Expr::invalid(Type::Void, range);
        }
        if let Some(color) =
            bound[1].filter(|second| !is_mask && matches!(second.kind, ast::ExprKind::Literal(ast::Literal::Color(_))))
        {
            return self.refuse(
                type_error(color.range, "a layer is painted in its own colors")
                    .with_help("to paint its shape in one color, pass `mask.from(…)` of it"),
            );
        }
        let mut operands = vec![self.fit_argument(callee, &parameters[0], image)];
        operands.extend(is_mask.then(|| self.argument(callee, &parameters[1], bound[1])));
        let blend = bound[parameters.len() - 1].map_or(Blend::Inherit, |mode| self.blend(mode, "surface.paint blend"));
        self.op(
            if is_mask { Instr::SurfacePaintMask(blend) } else { Instr::SurfacePaint(blend) },
            operands,
            Type::Void,
            range,
        )
    }
}
