//! Drawing an imported part, and reading its outputs.

use retablo_base::{File, Fix, TextRange};
use retablo_iprop::Transform;

use super::arguments::Callee;
use super::{Checker, PART_ARGUMENTS, Target, type_error};
use crate::hir::{Expr, ExprKind, PartDraw};
use crate::items::Parameter;
use crate::syntax::ast::{self, Argument, Name};
use crate::types::Type;
use crate::{nearest, scope};

impl<'a> Checker<'a> {
    /// The import that `base.member` goes through. A value of the same name keeps its own members.
    fn part(&mut self, base: &ast::Expr, member: Name) -> Option<Option<File>> {
        let part = (base.kind == ast::ExprKind::Name).then(|| self.symbol(self.text(base.range)).part).flatten()?;
        let key = match self.text(member) {
            "draw" => ".draw",
            "outputs" => ".outputs",
            _ if self.is_free_name(base) => "",
            _ => return None,
        };
        self.refer(base.range, Target::Part, Type::Unknown);
        if !key.is_empty() {
            self.refer(member, Target::Word(key), Type::Unknown);
        }
        Some(part)
    }

    fn refuse_part_member(&mut self, alias: Name, member: Name, meant: &str) -> Expr {
        let (alias, word) = (self.text(alias), self.text(member));
        let help =
            format!("a part is drawn with `{alias}.draw(seed, at = {{x, y}})`, and read with `{alias}.outputs.name`");
        let message = if matches!(word, "draw" | "outputs") {
            format!("'{alias}.{word}' cannot be used like this")
        } else {
            format!("part '{alias}' has no member '.{word}'")
        };
        self.refuse(nearest::suggest(type_error(member, message).with_help(help), word, [meant]))
    }

    /// `alias.outputs.name`, or a wrong member of a part.
    pub(super) fn part_member(&mut self, base: &'a ast::Expr, name: Name, range: TextRange) -> Option<Expr> {
        if let Some(part) = self.part(base, name) {
            let (alias, word) = (self.text(base.range), self.text(name));
            if !part
                .is_some_and(|part| scope::interface(self.db, part).outputs.iter().any(|(output, _)| output == word))
            {
                return Some(self.refuse_part_member(base.range, name, "outputs"));
            }
            let fix = Fix::replace(format!("Write `outputs.{word}`"), name, format!("outputs.{word}")).certain_if(true);
            let fault = type_error(name, format!("a part's output is read as '{alias}.outputs.{word}'"));
            return Some(self.refuse(fault.with_fix(fix)));
        }
        let ast::ExprKind::Member { base: alias, name: outputs } = &base.kind else { return None };
        if self.text(*outputs) != "outputs" {
            return None;
        }
        let Some(part) = self.part(alias, *outputs) else { return self.unknown_part(alias) };
        let (alias, word) = (self.text(alias.range), self.text(name));
        let is_refused = self.refuse_effect(range, |owner| format!("{owner} cannot read '{alias}.outputs.{word}'"));
        let Some(file) = part.filter(|_| !is_refused) else { return Some(Expr::unknown(range)) };
        let interface = scope::interface(self.db, file);
        let Some((_, output)) = interface.outputs.iter().find(|(output, _)| output == word) else {
            let readable =
                || interface.outputs.iter().filter(|(_, output)| !output.is_list).map(|(name, _)| name.as_str());
            let help = if readable().next().is_none() {
                "it declares none that can be read".to_owned()
            } else {
                format!("it has {}", nearest::one_of(readable()))
            };
            let fault = nearest::suggest(
                type_error(name, format!("part '{alias}' has no output '{word}'")).with_help(help),
                word,
                readable(),
            );
            return Some(if interface.is_whole { self.refuse(fault) } else { Expr::unknown(range) });
        };
        self.refer(name, Target::Global(file), output.value);
        if output.is_list {
            let fault = type_error(name, format!("cannot read list output '{word}' of part '{alias}'"));
            return Some(self.refuse(
                fault.with_help("a list output goes only to the game; have the part write a single output too"),
            ));
        }
        Some(Expr {
            kind: ExprKind::PartOutput { alias: alias.to_owned(), output: word.to_owned() },
            ty: output.value,
            range,
        })
    }

    fn unknown_part(&mut self, alias: &ast::Expr) -> Option<Expr> {
        let word = self.text(alias.range);
        if !self.is_free_name(alias) || self.symbol(word).is_doubtful {
            return None;
        }
        let parts = scope::scope(self.db, self.file).candidates().filter(|(_, symbol)| symbol.part.is_some());
        let fault = type_error(alias.range, format!("unknown part '{word}'"))
            .with_help(format!("import it first: `import {word} from \"{word}.ips\"`"));
        Some(self.refuse(nearest::suggest(fault, word, parts.map(|(name, _)| name.as_str()))))
    }

    pub(super) fn part_call(
        &mut self,
        base: &'a ast::Expr,
        name: Name,
        arguments: &'a [Argument],
        range: TextRange,
    ) -> Option<Expr> {
        let part = self.part(base, name)?;
        let (alias, at) = (self.text(base.range), base.range.cover(name));
        let interface =
            part.map(|file| (file, scope::interface(self.db, file))).filter(|(_, interface)| interface.is_whole);
        let is_draw = self.text(name) == "draw";
        if !is_draw {
            self.refuse_part_member(base.range, name, "draw");
        }
        let is_sound = is_draw
            && !self.refuse_effect(at, |owner| format!("user helper and part calls are not allowed in {owner}"));
        let Some((file, interface)) = interface.filter(|_| is_sound) else {
            self.loose_arguments(arguments);
            return Some(Expr::unknown(range));
        };
        let own = PART_ARGUMENTS.iter().map(|&(name, ty)| Parameter { name: name.to_owned(), ty });
        let parameters: Vec<Parameter> = own.chain(interface.inputs.iter().cloned()).collect();
        let usage = || {
            let inputs: String = interface.inputs.iter().map(|input| format!(", {} = …", input.name)).collect();
            format!("{alias}.draw(seed, at = {{x, y}}{inputs})")
        };
        let title = format!("{alias}.draw");
        let callee = Callee { positional: 1, required: 2, ..Callee::new(&title, at, &usage) };
        if self.refuse_selectors(&callee, &interface.inputs, arguments) {
            return Some(Expr::invalid(Type::Void, range));
        }
        let labels = self.checked.references.len();
        let bound = self.bind(&callee, &parameters, arguments);
        self.retarget_labels(labels, at, file);
        let folds = self.folds;
        let mut given = parameters.iter().zip(bound).map(|(parameter, argument)| {
            // A transform is an operand of the instruction, so it is always evaluated now.
            self.folds = folds || matches!(parameter.name.as_str(), "rot" | "mirror_x" | "mirror_y");
            argument.map(|_| self.argument(&callee, parameter, argument))
        });
        let [seed, place, rot, mirror_x, mirror_y] = std::array::from_fn(|_| given.next().flatten());
        let inputs = given.collect();
        self.folds = folds;
        let turns = self.transform_choice(rot, "rot", &[0, 90, 180, 270]);
        let mirrors = [(mirror_x, "mirror_x"), (mirror_y, "mirror_y")]
            .map(|(mirror, name)| self.transform_choice(mirror, name, &[0, 1]) == 1);
        let transform = Transform::new(turns, mirrors[0], mirrors[1]);
        let kind = seed.zip(place).map_or(ExprKind::Invalid, |(seed, at)| {
            ExprKind::PartDraw(Box::new(PartDraw { alias: alias.to_owned(), inputs, seed, at, transform }))
        });
        Some(Expr { kind, ty: Type::Void, range })
    }

    /// A part call's labels name words of the language, or the part's own inputs.
    fn retarget_labels(&mut self, from: usize, callee: TextRange, part: File) {
        for reference in
            self.checked.references[from..].iter_mut().filter(|reference| reference.target == Target::Parameter(callee))
        {
            let word = PART_ARGUMENTS.iter().find(|(word, _)| *word == &self.text[reference.range]);
            reference.target = word.map_or(Target::Global(part), |(word, _)| Target::Word(word));
        }
    }

    /// The position of a transform's value among its `choices`.
    fn transform_choice(&mut self, argument: Option<Expr>, name: &str, choices: &[i32]) -> usize {
        let Some(argument) = argument.filter(|argument| argument.kind != ExprKind::Invalid) else { return 0 };
        if let Some(position) = choices.iter().position(|&choice| Some(choice) == argument.integer()) {
            return position;
        }
        let choices: Vec<String> = choices.iter().map(i32::to_string).collect();
        let choices = nearest::one_of(choices.iter().map(String::as_str)).replace('`', "");
        self.report(match argument.integer() {
            Some(value) => type_error(argument.range, format!("'{name}' must be {choices}, got {value}")),
            None => type_error(argument.range, format!("'{name}' must be a constant: {choices}"))
                .with_help("to choose while drawing, put a call in each branch of an `if`"),
        });
        0
    }
}
