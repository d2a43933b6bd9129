//! A call as its tokens give it, finished or not, and the forms that it may be meant to take.

use std::ops::Range;

use retablo_base::{Explanation, File};
use retablo_iprop::{Element, Scalar};

use crate::check::PART_ARGUMENTS;
use crate::editor::describe;
use crate::items::{Declares, Parameter};
use crate::names::{Named, Names};
use crate::spec::{self, Builtin, Overload, Word};
use crate::syntax::ast::Declaration;
use crate::syntax::{Kind, Role};
use crate::types::Type;
use crate::{items, scope};

/// Stands for any number of further arguments.
pub const MORE: &str = "…";

pub struct Call<'db> {
    names: Names<'db>,
    opener: usize,
    pub callee: Callee,
    /// The tokens of each, with its label. The last may have none yet.
    pub arguments: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
pub enum Callee {
    Builtin(&'static Builtin),
    Helper,
    Part(File),
    /// A method, or a keyword that takes parentheses.
    Word(&'static Word),
}

pub struct Form {
    /// What is shown before the `(`, and after the `)`.
    pub head: String,
    pub tail: String,
    pub slots: Vec<Slot>,
    /// How many of the first slots take an argument with no name.
    positional: usize,
}

pub struct Slot {
    pub name: String,
    pub written: String,
    ty: Type,
}

impl<'db> Call<'db> {
    /// The call that this token opens, if it is the `(` of one.
    pub fn at(names: Names<'db>, opener: usize) -> Option<Self> {
        let (tokens, name) = (names.tokens, opener.checked_sub(1)?);
        if tokens.kind(opener) != Kind::OpenParen || !tokens.kind(name).is_word() || tokens.role(name) == Role::Item {
            return None;
        }
        let word = tokens.word(name);
        let callee = match (names.named(name), tokens.before(name, 1)) {
            (Some(Named::Helper), _) => Callee::Helper,
            (Some(Named::Draw(part)), ".") => Callee::Part(part),
            (_, "layer") => Callee::Word(spec::word("alpha")?),
            (_, before) => match spec::builtin(&tokens.path(name)) {
                Some(builtin) => Callee::Builtin(builtin),
                None if before == "." => Callee::Word(spec::word(&format!(".{word}")).filter(|word| word.is_method())?),
                None => Callee::Word(spec::word(word).filter(|_| matches!(word, "clip" | "sampler" | "stepper"))?),
            },
        };
        Some(Self { names, opener, callee, arguments: tokens.separated(opener) })
    }

    fn name(&self) -> &'db str {
        self.names.tokens.word(self.opener - 1)
    }

    pub fn label(&self, argument: usize) -> Option<&'db str> {
        let first = self.arguments[argument].start;
        self.names.tokens.is_label(first).then(|| self.names.tokens.word(first))
    }

    /// The likeliest first.
    pub fn forms(&self) -> Vec<Form> {
        let Names { db, file, tokens, .. } = self.names;
        let mut forms: Vec<Form> = match self.callee {
            Callee::Builtin(builtin) => builtin.overloads.iter().map(Form::of_overload).collect(),
            Callee::Helper => Vec::from_iter(scope::symbol(db, file, self.name()).helper.as_ref().map(|signature| {
                let tail =
                    if signature.result == Type::Void { String::new() } else { format!(" -> {}", signature.result) };
                Form { tail, ..Form::new(self.name(), signature.parameters.iter().map(Slot::typed)) }
            })),
            Callee::Part(part) => vec![self.part_form(part, tokens.path(self.opener - 1))],
            Callee::Word(word) => self.word_forms(word),
        };
        forms.sort_by_cached_key(|form| self.misfits(form));
        forms
    }

    /// The part's own inputs come before the transforms, which are seldom given.
    fn part_form(&self, part: File, head: String) -> Form {
        let db = self.names.db;
        let own = PART_ARGUMENTS.map(|(name, ty)| Parameter { name: name.to_owned(), ty });
        let optional = |parameter: &Parameter, default: &str| {
            let slot = Slot::typed(parameter);
            Slot { written: format!("{} = {default}", slot.written), ..slot }
        };
        let inputs = scope::interface(db, part).inputs.iter().map(|input| {
            let placed = scope::declaration(db, part, &input.name, |declares| matches!(declares, Declares::Input(_)));
            match placed.map(|placed| (placed.item.text(db), &items::parse(db, placed.item).declaration)) {
                Some((text, Declaration::Input { default, .. })) => optional(input, &text[default.range]),
                _ => Slot::typed(input),
            }
        });
        let transforms = own[2..].iter().map(|it| optional(it, if it.name == "rot" { "0" } else { "false" }));
        Form { positional: 1, ..Form::new(&head, own[..2].iter().map(Slot::typed).chain(inputs).chain(transforms)) }
    }

    fn word_forms(&self, word: &Word) -> Vec<Form> {
        let head = if word.word == "alpha" { format!("layer {}", self.name()) } else { word.word.clone() };
        let form = |slots: &[&str]| Form::new(&head, slots.iter().copied().map(Slot::written));
        let receiver = self.opener.checked_sub(3).and_then(|at| self.names.get(at)).map(|receiver| receiver.ty);
        match word.name() {
            "pick" if matches!(receiver, Some(Type::Stepper(_))) => vec![form(&["n: i32"])],
            "pick" => vec![form(&[]), form(&["n: i32"])],
            "blur" => vec![form(&["sigma: f32"])],
            "clip" => vec![form(&["mask"])],
            "alpha" => vec![form(&["alpha: mode"])],
            "sampler" | "stepper" => vec![form(&["lower to upper"])],
            "draw" => vec![Form { positional: 1, ..form(&["seed: i32", "at: vec2", MORE]) }],
            _ => vec![form(&[])],
        }
    }

    /// The slot of each argument.
    pub fn bind(&self, form: &Form) -> Vec<Option<usize>> {
        let more = form.slots.iter().position(|slot| slot.name == MORE);
        let mut positions = 0..form.positional.min(form.slots.len());
        let slot = |argument| match self.label(argument) {
            Some(label) => form.slots.iter().position(|slot| slot.name == label).or(more),
            None => positions.next().or(more),
        };
        (0..self.arguments.len()).map(slot).collect()
    }

    /// How many arguments have no slot, and how many have the wrong type for theirs.
    fn misfits(&self, form: &Form) -> (usize, usize) {
        let bound = self.bind(form).into_iter().enumerate();
        let bound: Vec<_> = bound.filter(|&(nth, _)| nth > 0 || !self.arguments[0].is_empty()).collect();
        let is_wrong =
            |(nth, slot): &&(usize, Option<usize>)| slot.is_some_and(|slot| !self.ty(*nth).fits(form.slots[slot].ty));
        (bound.iter().filter(|(_, slot)| slot.is_none()).count(), bound.iter().filter(is_wrong).count())
    }

    /// An argument's type, where its tokens make that plain.
    fn ty(&self, argument: usize) -> Type {
        let (tokens, Range { start, end }) = (self.names.tokens, self.arguments[argument].clone());
        let first = start + 2 * usize::from(self.label(argument).is_some());
        let last = end.saturating_sub(1);
        // The last word of a name, a call or an index is the one that has its type.
        let head =
            if tokens.kind(last).is_closer() { tokens.openers(last).next().map(|at| at - 1) } else { Some(last) };
        let is_alone = |head: &usize| *head == first || tokens.before(*head, 1) == ".";
        let named = head.filter(is_alone).and_then(|head| self.names.get(head)).map(|occurrence| occurrence.ty);
        match (tokens.kind(first), tokens.kind(last), named) {
            _ if first >= end => Type::Unknown,
            (Kind::OpenBrace, Kind::CloseBrace, _) => Type::Vec2,
            (Kind::OpenBracket, ..) if tokens.word(first + 1) == "{" => Type::List(Element::Scalar(Scalar::Vec2)),
            (Kind::Integer, ..) if first == last => Type::I32,
            (Kind::Float, ..) if first == last => Type::F32,
            (Kind::Color, ..) if first == last => Type::Color,
            (_, Kind::CloseBracket, Some(Type::List(element))) => Type::from_stored(element),
            _ => named.unwrap_or_default(),
        }
    }

    pub fn explanation(&self) -> Option<Explanation> {
        let Names { db, file, tokens, .. } = self.names;
        match self.callee {
            Callee::Builtin(builtin) => Some(Explanation::new(&builtin.name).prose(&builtin.says)),
            Callee::Word(word) => Some(Explanation::new(&word.usage).prose(&word.says)),
            Callee::Helper => describe::helper(db, file, self.name()),
            Callee::Part(_) => describe::part(db, file, tokens.before(self.opener, 3)),
        }
    }
}

impl Form {
    fn new(head: &str, slots: impl Iterator<Item = Slot>) -> Self {
        Self { head: head.to_owned(), tail: String::new(), slots: slots.collect(), positional: usize::MAX }
    }

    fn of_overload(overload: &Overload) -> Self {
        let (head, rest) = overload.written.split_once('(').unwrap_or_default();
        let (list, tail) = rest.split_once(')').unwrap_or_default();
        let slots = list.split(", ").filter(|written| !written.is_empty()).enumerate().map(|(nth, written)| Slot {
            ty: match overload.parameters.get(nth) {
                _ if written.ends_with(": mode") => Type::I32,
                parameter => parameter.map_or(Type::Unknown, |parameter| parameter.ty),
            },
            ..Slot::written(written)
        });
        Self { tail: tail.to_owned(), ..Self::new(head, slots) }
    }
}

impl Slot {
    fn typed(Parameter { name, ty }: &Parameter) -> Self {
        Self { name: name.clone(), written: format!("{name}: {ty}"), ty: *ty }
    }

    fn written(written: &str) -> Self {
        let name = written.split_once(':').map_or(written, |(name, _)| name);
        Self { name: name.to_owned(), written: written.to_owned(), ty: Type::Unknown }
    }
}
