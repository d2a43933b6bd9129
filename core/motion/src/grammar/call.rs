//! Calls: a function's name, in one word or several, and the binding of its values.

use std::ops::Range;
use std::sync::Arc;

use super::{Foreign, Outcome, Parser, Problem, Role};
use crate::body::{Bodies, Body};
use crate::library;
use crate::program::{Call, Deed, Expr, Kind};
use crate::signatures::{Signature, Signatures};

/// A value in a call, and the parameter that it goes to.
#[derive(Clone, Debug)]
pub struct Argument {
    /// The first token of the call.
    pub call: usize,
    /// With its label.
    pub tokens: Range<usize>,
    pub slot: usize,
    pub is_labelled: bool,
}

/// The values of a call, as far as it has been read.
struct Binding {
    signature: Arc<Signature>,
    /// By parameter.
    labelled: Vec<Option<Expr>>,
    unlabelled: Vec<(Expr, Kind, Range<usize>)>,
}

impl<'a> Parser<'a> {
    pub(super) fn call(&mut self) -> Option<Outcome<Deed>> {
        let (signature, words) = self.function()?;
        self.form = "call";
        self.roles.extend(std::iter::repeat_n(Role::Function(signature.clone()), words));
        let call = |arguments| Call { function: signature.name.clone(), in_library: signature.in_library, arguments };
        if signature.broken {
            self.calls_broken_function = true;
            while !self.at_clause_end() {
                self.take(Role::Word);
            }
            return Some(Ok(Deed::Call(call(Vec::new()))));
        }
        Some(self.arguments(signature).map(|arguments| Deed::Call(call(arguments))))
    }

    pub(super) fn calls_itself(&self) -> bool {
        let Some((enclosing, _)) = &self.scope.function else { return false };
        self.function().is_some_and(|(signature, _)| signature.name == *enclosing)
    }

    /// A function of another body's library, named in more words than one.
    pub(super) fn foreign_function(&mut self) -> Option<Outcome<Deed>> {
        if !library::may_begin_long_name(self.peek()) {
            return None;
        }
        let named = |body: Body| self.longest_name(library::signatures(body)).filter(|&(_, words)| words > 1);
        let (_, words) = Body::ALL.iter().filter(|_| named(self.body).is_none()).find_map(|&body| named(body))?;
        let problem = Problem::Foreign(Foreign::Function, Bodies::those(|body| named(body).is_some()));

        Some(Err(self.blame(self.position()..self.position() + words, problem)))
    }

    /// The first words of a function's name, where no form of the language begins.
    pub(super) fn half_name(&mut self) -> Option<Outcome<Deed>> {
        let is_foreign = || matches!(self.next_word_problem(), Some(Problem::Foreign(..)));
        let begun = self.tables().flat_map(|table| table.begun_by(self.peek()));
        let words = begun.map(|signature| self.spelt(&signature.name)).filter(|&(_, whole)| !whole).max()?.0;
        if words == 0 || (!self.partial && is_foreign() && self.is_part_or_side(words)) {
            return None;
        }
        self.form = "function name";
        self.roles.extend(std::iter::repeat_n(Role::HalfName, words));
        Some(Err(self.unexpected()))
    }

    /// The file's functions, then the library's.
    fn tables(&self) -> impl Iterator<Item = &'a Signatures> + use<'a> {
        self.names.map(|names| &*names.functions).into_iter().chain([library::signatures(self.body)])
    }

    /// The function whose name comes next, and how many words say it. The longest name wins.
    fn function(&self) -> Option<(&'a Arc<Signature>, usize)> {
        let found = self.tables().filter_map(|table| self.longest_name(table));
        found.reduce(|own, library| if library.1 > own.1 { library } else { own })
    }

    fn longest_name(&self, table: &'a Signatures) -> Option<(&'a Arc<Signature>, usize)> {
        let spelt = table.begun_by(self.peek()).map(|signature| (signature, self.spelt(&signature.name)));
        spelt.filter_map(|(signature, (words, whole))| whole.then_some((signature, words))).max_by_key(|found| found.1)
    }

    /// How many of the next words spell the start of `name`, and whether they spell all of it.
    fn spelt(&self, name: &str) -> (usize, bool) {
        let mut rest = name;
        for words in 0.. {
            let word = self.ahead(words);
            match rest.strip_prefix(word).filter(|_| !word.is_empty()) {
                Some("") => return (words + 1, true),
                Some(more) if more.starts_with('_') => rest = &more[1..],
                _ => return (words, false),
            }
        }
        (0, false)
    }

    fn arguments(&mut self, signature: &Arc<Signature>) -> Outcome<Vec<Option<Expr>>> {
        let labelled = vec![None; signature.parameters.len()];
        let mut binding = Binding { signature: signature.clone(), labelled, unlabelled: Vec::new() };
        let read = self.values(&mut binding);
        let call = self.phrase;
        let arguments =
            binding.bind(|tokens, slot| self.arguments.push(Argument { call, tokens, slot, is_labelled: false }));
        read?;
        match signature.parameters.iter().zip(&arguments).position(|(slot, given)| slot.required && given.is_none()) {
            Some(missing) => Err(self.stuck(Problem::MissingArgument(signature.clone(), missing))),
            None => Ok(arguments),
        }
    }

    fn values(&mut self, binding: &mut Binding) -> Outcome<()> {
        let signature = &binding.signature.clone();
        while !self.at_clause_end() {
            let kind = match self.label(signature) {
                Some(slot) if binding.labelled[slot].is_some() => return Err(self.blame_next(Problem::Twice)),
                Some(slot) => {
                    let (start, kind) = (self.position(), signature.parameters[slot].kind);
                    self.take(Role::Label(signature.clone()));
                    let value = self.value_of(kind);
                    let tokens = start..self.position();
                    self.arguments.push(Argument { call: self.phrase, tokens, slot, is_labelled: true });
                    binding.labelled[slot] = Some(value?);
                    kind
                }
                None => {
                    let value = if binding.room(Kind::Word) > 0 { self.value_or_word()? } else { self.value()? };
                    binding.unlabelled.push((value.expr, value.kind, value.start..self.position()));
                    value.kind
                }
            };
            self.has_room(binding, kind)?;
        }
        Ok(())
    }

    /// Refuses the last unlabelled value of a kind that has more values than parameters.
    fn has_room(&self, binding: &Binding, kind: Kind) -> Outcome<()> {
        let last = binding.unlabelled.iter().rfind(|(_, found, _)| *found == kind);
        let Some((_, _, tokens)) = last.filter(|_| binding.room(kind) < 0) else { return Ok(()) };
        let problem = Problem::NoFreeParameter(binding.signature.clone(), kind);
        if kind == Kind::Number && binding.room(Kind::Length) > 0 && tokens.end == self.position() {
            return Err(self.lacks_unit(tokens.start, problem));
        }
        Err(self.blame(tokens.clone(), problem))
    }

    /// A parameter's name is its label, unless it is also a variable and no value of its kind follows.
    fn label(&mut self, signature: &Signature) -> Option<usize> {
        let slot = signature.slot(self.peek())?;
        if self.lookup(self.peek()).is_none() {
            return Some(slot);
        }
        let (start, kind) = (self.position(), signature.parameters[slot].kind);
        self.take(Role::Word);
        let subtracts = self.peek() == "-" && !self.at_kind(crate::syntax::TokenKind::Sign);
        let is_next_label = !self.at_value() && signature.slot(self.peek()).is_some();
        let value_follows = !subtracts && !is_next_label && self.value_of(kind).is_ok();
        self.roles.truncate(start);
        value_follows.then_some(slot)
    }
}

impl Binding {
    /// How many more values of this kind it could take.
    fn room(&self, kind: Kind) -> isize {
        let slots = self.signature.parameters.iter().zip(&self.labelled);
        let free = slots.filter(|(slot, given)| slot.kind == kind && given.is_none()).count();
        free.cast_signed() - self.unlabelled.iter().filter(|(_, found, _)| *found == kind).count().cast_signed()
    }

    /// Fills the parameters that no label took with the unlabelled values, kind by kind.
    fn bind(mut self, mut note: impl FnMut(Range<usize>, usize)) -> Vec<Option<Expr>> {
        for (value, kind, tokens) in self.unlabelled {
            let mut slots = self.signature.parameters.iter().zip(&self.labelled);
            if let Some(free) = slots.position(|(slot, given)| slot.kind == kind && given.is_none()) {
                self.labelled[free] = Some(value);
                note(tokens, free);
            }
        }
        self.labelled
    }
}
