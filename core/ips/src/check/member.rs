//! What follows a dot: components, channels and methods.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};
use retablo_iprop::{Element, Fault, Instr, limits};

use super::arguments::Callee;
use super::{Checker, Mismatch, Target, integer, type_error};
use crate::hir::Expr;
use crate::items::Parameter;
use crate::syntax::ast::{self, Argument, Name};
use crate::types::Type;
use crate::{nearest, spec};

impl<'a> Checker<'a> {
    pub(super) fn member(&mut self, base: &'a ast::Expr, name: Name, range: TextRange) -> Expr {
        if let Some(value) = self.part_member(base, name, range).or_else(|| self.namespace_member(base, name, range)) {
            return value;
        }
        let receiver = self.receiver(base, name);
        let (instr, key) = match (receiver.ty, self.text(name)) {
            (Type::Vec2, "x") => (Instr::Vec2X, ".x"),
            (Type::Vec2, "y") => (Instr::Vec2Y, ".y"),
            (Type::Color, "r") => (Instr::ColorR, ".r"),
            (Type::Color, "g") => (Instr::ColorG, ".g"),
            (Type::Color, "b") => (Instr::ColorB, ".b"),
            (Type::Color, "a") => (Instr::ColorA, ".a"),
            _ => return self.unknown_member(&receiver, name, None),
        };
        let ty = if receiver.ty == Type::Vec2 { Type::F32 } else { Type::I32 };
        self.refer(name, Target::Word(key), ty);
        self.op(instr, vec![receiver], ty, range)
    }

    fn receiver(&mut self, base: &'a ast::Expr, name: Name) -> Expr {
        let receiver = self.value(base, Type::Unknown);
        if let Some(probe) = self.probe_at(name) {
            probe.receiver = receiver.ty;
        }
        receiver
    }

    /// Whether `base` is a bare name that stands for no value.
    pub(super) fn is_free_name(&mut self, base: &ast::Expr) -> bool {
        let word = self.text(base.range);
        base.kind == ast::ExprKind::Name
            && word != "seed"
            && !self.slots.contains_key(word)
            && self.symbol(word).value.is_none()
    }

    /// A mode, or a builtin that lacks its call.
    fn namespace_member(&mut self, base: &ast::Expr, name: Name, range: TextRange) -> Option<Expr> {
        let space = self.text(base.range);
        if !spec::is_namespace(space) {
            return None;
        }
        let path = format!("{space}.{}", self.text(name));
        if let Some(mode) = spec::MODES.iter().position(|&mode| mode == path) {
            self.refer(range, Target::Word(spec::MODES[mode]), Type::I32);
            return Some(integer(mode as i32, range));
        }
        if !self.is_free_name(base) {
            return None;
        }
        let fault = match spec::builtin(&path) {
            Some(builtin) => {
                self.refer(range, Target::Builtin(builtin), Type::Unknown);
                type_error(range, format!("'{path}' is a function, not a value"))
                    .with_help(format!("call it: `{}`", builtin.overloads[0].written))
            }
            None if space == "surface" => {
                nearest::suggest(type_error(range, format!("unknown name '{path}'")), &path, spec::MODES)
            }
            None => return None,
        };
        Some(self.refuse(fault))
    }

    /// `call` is the range of the whole call, if the member is called.
    fn unknown_member(&mut self, receiver: &Expr, name: Name, call: Option<TextRange>) -> Expr {
        let (ty, word) = (receiver.ty, self.text(name));
        if !ty.is_known() {
            return Expr::unknown(name);
        }
        let members: Vec<&spec::Word> = spec::members(ty).collect();
        let message = match (ty, word) {
            _ if members.iter().any(|member| member.name() == word) => {
                let (message, fix) = match call {
                    Some(call) => (
                        "is a value, not a method",
                        Fix::new("Remove the call", vec![TextEdit::delete(TextRange::new(name.end(), call.end()))]),
                    ),
                    None => (
                        "is a method, and must be called",
                        Fix::new("Add `()`", vec![TextEdit::insert(name.end(), "()")]),
                    ),
                };
                return self.refuse(type_error(name, format!("'.{word}' {message}")).with_fix(fix));
            }
            (_, "pick") => {
                self.checked.mismatches.push(Mismatch { range: name, expected: None, actual: ty });
                format!(".pick needs a sampler<T> receiver, got {ty}")
            }
            (Type::List(_), "sort") => format!(".sort does not support {ty}"),
            _ if call.is_some() => format!("{ty} has no method '.{word}'"),
            (Type::Color, _) => format!("color has only .r, .g, .b and .a channels, not .{word}"),
            (Type::Vec2, _) => format!("vec2 has only .x and .y components, not .{word}"),
            _ => format!("{ty} has no member '.{word}'"),
        };
        let fault = self.with_member_advice(type_error(name, message), receiver, &members, call.unwrap_or(name).end());
        let alike = members.iter().filter(|member| member.is_method() == call.is_some());
        self.refuse(nearest::suggest(fault, word, alike.map(|member| member.name())))
    }

    /// Points to the builtin that does what a method would elsewhere.
    fn with_member_advice(
        &self,
        fault: Diagnostic,
        receiver: &Expr,
        members: &[&spec::Word],
        end: retablo_base::TextSize,
    ) -> Diagnostic {
        let (word, subject) = (self.text(fault.range), self.text(receiver.range));
        let word = if matches!(word, "length" | "size" | "count") { "len" } else { word };
        let space = if matches!(receiver.ty, Type::List(_)) { "list".to_owned() } else { receiver.ty.to_string() };
        match (spec::builtin(&format!("{space}.{word}")), receiver.ty, word) {
            (Some(builtin), ..) if builtin.overloads[0].parameters.len() == 1 => {
                let right = format!("{}({subject})", builtin.name);
                let fix = Fix::replace(format!("Write `{right}`"), TextRange::new(receiver.range.start(), end), &right);
                fault.with_help(format!("write `{right}`")).with_fix(fix)
            }
            (Some(builtin), ..) => fault.with_help(format!("write `{}({subject}, …)`", builtin.name)),
            (_, Type::List(_), "pick") => {
                fault.with_help(format!("choose an element with `{subject}[index(list.len({subject}))]`"))
            }
            (_, _, "pick") => {
                fault.with_help("this is a value already; only a range kept as `sampler(1 to 6)` is picked from")
            }
            (_, Type::Rect | Type::Circle, _) => fault.with_help("it can only be assigned whole, to an output"),
            _ if members.is_empty() || matches!(receiver.ty, Type::Color | Type::Vec2) => fault,
            _ => fault
                .with_help(format!("it has {}", nearest::one_of(members.iter().map(|member| member.word.as_str())))),
        }
    }

    pub(super) fn method(
        &mut self,
        base: &'a ast::Expr,
        name: Name,
        arguments: &'a [Argument],
        range: TextRange,
    ) -> Expr {
        let receiver = self.receiver(base, name);
        let (ty, word) = (receiver.ty, self.text(name));
        let Some(member) = spec::members(ty).find(|member| member.is_method() && member.name() == word) else {
            self.loose_arguments(arguments);
            return self.unknown_member(&receiver, name, Some(range));
        };
        let checked = match ty {
            Type::List(element) => {
                if let [first, ..] = arguments {
                    self.loose_arguments(arguments);
                    if let Some(probe) = self.probe_at(first.range()) {
                        probe.needs_label = true;
                    }
                    self.report(type_error(first.range(), format!(".{word} takes no arguments")));
                }
                let instr = if word == "sort" { Instr::ListSort(element) } else { Instr::ListDistinct(element) };
                self.op(instr, vec![receiver], ty, range)
            }
            Type::Layer | Type::Mask => self.blur(receiver, name, arguments, range),
            _ => self.pick(receiver, name, arguments, range),
        };
        self.refer(name, Target::Word(&member.word), checked.ty);
        checked
    }

    fn method_argument(
        &mut self,
        name: Name,
        label: &str,
        ty: Type,
        arguments: &'a [Argument],
    ) -> Option<&'a ast::Expr> {
        let method = format!(".{}", self.text(name));
        let usage = || format!("{method}({label}: {ty})");
        let callee = Callee::new(&method, name, &usage);
        self.bind(&callee, &[Parameter { name: label.to_owned(), ty }], arguments)[0]
    }

    fn blur(&mut self, image: Expr, name: Name, arguments: &'a [Argument], range: TextRange) -> Expr {
        let ty = image.ty;
        let Some(sigma) = self.method_argument(name, "sigma", Type::F32, arguments) else {
            return Expr::invalid(ty, range);
        };
        let sigma = self.typed(sigma, Type::F32, || "blur sigma must be".to_owned());
        if sigma.float().is_some_and(|sigma| !(0.0..=limits::BLUR_SIGMA).contains(&sigma)) {
            self.refuse_value(Fault::BlurSigma, sigma.range);
        }
        self.op(if ty == Type::Layer { Instr::LayerBlur } else { Instr::MaskBlur }, vec![image, sigma], ty, range)
    }

    fn pick(&mut self, description: Expr, name: Name, arguments: &'a [Argument], range: TextRange) -> Expr {
        let (noun, scalar, instr, bad_count) = match description.ty {
            Type::Sampler(scalar) => ("sampler", scalar, Instr::SamplerPickList(scalar), Fault::SamplerCount),
            Type::Stepper(scalar) => ("stepper", scalar, Instr::StepperPickList(scalar), Fault::StepperCount),
            _ => return Expr::unknown(range),
        };
        self.refuse_random(name, ".pick");
        if arguments.is_empty() && noun == "sampler" {
            return self.op(Instr::SamplerPick(scalar), vec![description], Type::from_stored(scalar), range);
        }
        if arguments.is_empty() {
            let fault = type_error(name, "a stepper's .pick requires one i32 count");
            return self.refuse(fault.with_help("it gives a list of steps: write `.pick(8)`"));
        }
        let ty = Type::List(Element::Scalar(scalar));
        let Some(count) = self.method_argument(name, "n", Type::I32, arguments) else {
            return Expr::invalid(ty, range);
        };
        let count = self.typed(count, Type::I32, || format!("{noun} result count must be"));
        if count.integer().is_some_and(|count| count as u32 as usize > limits::LIST_LENGTH) {
            self.refuse_value(bad_count, count.range);
        }
        self.op(instr, vec![description, count], ty, range)
    }
}
