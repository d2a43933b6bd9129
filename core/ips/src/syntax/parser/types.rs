//! Written types.

use retablo_base::{Diagnostic, Fix, TextRange, TextSize};

use super::Parser;
use crate::syntax::{Kind, Role, Token, TypeSlot};
use crate::types::Type;
use crate::{code, nearest};

impl Parser<'_> {
    pub(super) fn ty(&mut self, slot: TypeSlot) -> Type {
        let Some(word) = self.type_word(slot) else { return Type::Unknown };
        match word {
            "list" => self.type_argument(word, TypeSlot::ListElement).element().map_or(Type::Unknown, Type::List),
            "sampler" => self.type_argument(word, TypeSlot::Described).scalar().map_or(Type::Unknown, Type::Sampler),
            "stepper" => self.type_argument(word, TypeSlot::Described).scalar().map_or(Type::Unknown, Type::Stepper),
            _ => Type::named(word),
        }
    }

    /// The word that starts a type. A wrong one is taken too, unless it must be the name that follows.
    pub(super) fn type_word(&mut self, slot: TypeSlot) -> Option<&'static str> {
        self.mark(Role::Type(slot));
        let word = self.word();
        if let Some(&known) = slot.words().iter().find(|&&known| known == word) {
            self.bump();
            return Some(known);
        }
        let choices = format!("here a type is {}", nearest::one_of(slot.words().iter().copied()));
        let is_the_name = self.nth(1).kind == Kind::Equals
            || matches!(slot, TypeSlot::Output | TypeSlot::ListOutput) && self.nth(1).indent.is_some();
        if !self.kind().is_word() || self.starts_line() {
            self.report(self.expected("a type").with_help(choices));
            return None;
        }
        if self.nth(1).kind == Kind::Colon && slot != TypeSlot::Value && slot.words().contains(&self.nth_text(2)) {
            let (both, right) = (self.nth(0).range.cover(self.nth(2).range), format!("{} {word}", self.nth_text(2)));
            let fault = Diagnostic::error(code::SYNTAX, both, "here the type comes before the name");
            let fix = (self.nth_text(3) != "<").then(|| Fix::replace(format!("Write `{right}`"), both, right));
            self.report(fault.with_fixes(fix));
            return None;
        }
        if is_the_name {
            let fault =
                Diagnostic::error(code::EXPECTED, self.nth(0).range, format!("expected a type before '{word}'"));
            let fix = self
                .type_of_literal()
                .map(|ty| Fix::replace(format!("Make it `{ty}`"), self.nth(0).range, format!("{ty} {word}")));
            self.report(fault.with_help(choices).with_fixes(fix));
            return None;
        }
        let range = self.bump();
        let is_surface = matches!(word, "layer" | "mask");
        let message = match slot {
            TypeSlot::Constant if is_surface => format!("a {word} cannot be const"),
            TypeSlot::ListOutput if is_surface => "resource exports cannot be lists".to_owned(),
            TypeSlot::ListElement if is_surface || word == "list" => format!("a list cannot hold {word}s"),
            TypeSlot::Input => format!("'{word}' is not a type of input"),
            TypeSlot::Output | TypeSlot::ListOutput => format!("'{word}' is not a kind of output"),
            TypeSlot::Described => format!("a sampler or a stepper cannot give '{word}'"),
            _ if word == "u32" => "u32 is a type of input only".to_owned(),
            _ => format!("unknown type '{word}'"),
        };
        let fault = Diagnostic::error(code::TYPE, range, message).with_help(choices);
        self.report(nearest::suggest(fault, word, slot.words().iter().copied()));
        self.skip_type_arguments();
        None
    }

    /// The type that `name = literal` implies.
    fn type_of_literal(&self) -> Option<Type> {
        match (self.nth(1).kind, self.nth(2).kind) {
            (Kind::Equals, Kind::Integer) => Some(Type::I32),
            (Kind::Equals, Kind::Float) => Some(Type::F32),
            (Kind::Equals, Kind::Color) => Some(Type::Color),
            _ => None,
        }
    }

    fn type_argument(&mut self, of: &str, slot: TypeSlot) -> Type {
        self.mark(Role::Angle);
        let help = format!("write the type as `{of}<i32>`");
        if !self.expect("<", &help) {
            return Type::Unknown;
        }
        let argument = self.ty(slot);
        self.split_angle();
        self.mark(Role::Angle);
        self.expect(">", &help);
        argument
    }

    fn skip_type_arguments(&mut self) {
        let mut depth = 0;
        while self.word() == "<" || depth > 0 && (self.kind().is_word() || self.word().starts_with('>')) {
            self.split_angle();
            depth += i32::from(self.word() == "<") - i32::from(self.word() == ">");
            self.bump();
        }
    }

    /// Here `>>` is two closing angles.
    fn split_angle(&mut self) {
        if self.word() == ">>" {
            let token = self.nth(0);
            let one = TextSize::new(1);
            let first = TextRange::at(token.range.start(), one);
            self.tokens[self.at].0.range = first;
            self.tokens.insert(self.at + 1, (Token { range: first + one, indent: None, ..token }, Role::Other));
        }
    }
}
