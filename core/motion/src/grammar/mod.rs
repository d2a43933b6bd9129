//! Reads one line. Which word is which depends on the body and on the names in scope, so parsing
//! and checking are one step.
//!
//! Completion and fixes have no grammar of their own: they try words here, with [`fit`].

mod act;
mod call;
mod clause;
mod condition;
mod failure;
mod joint;
mod scene;
mod statement;
mod value;

use std::sync::Arc;

pub use self::call::Argument;
pub use self::failure::{Failure, Foreign, Limb, Misplaced, Problem};
pub use self::scene::{Member, Who};
pub use self::statement::Parsed;
use crate::body::{Body, Part};
use crate::program::{Kind, Name, Parameter};
use crate::scope::{Names, Scope, Variable, body_of};
use crate::signatures::Signature;
use crate::spec;
use crate::syntax::{Token, TokenKind};

/// What a token was read as.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// With the name of the form that it is a word of.
    Keyword(&'static str),
    Action,
    End,
    /// Before a part.
    Side,
    Part(Part),
    Way,
    Unit,
    Feeling,
    Floor,
    Species,
    /// A word that is a value in itself, such as `forever`, or `left` in a call.
    Constant,
    Number,
    Text,
    /// A `-` that negates.
    Sign,
    Symbol,
    Variable(Option<Kind>),
    Function(Arc<Signature>),
    /// The first words of a function's name, without the rest.
    HalfName,
    Label(Arc<Signature>),
    Character,
    /// A variable, parameter, function or character where it gets its name.
    NewName,
    Person,
    Thing,
    Seat,
    /// A value of the kind word.
    Word,
}

#[derive(Clone)]
pub struct Reading {
    pub result: Result<Parsed, Failure>,
    /// One for each token, up to the failure.
    pub roles: Vec<Role>,
    /// The parameters or the loop variable of a header, as far as they were read.
    pub declared: Vec<Parameter>,
    /// That of the actor whose line it is, whom a line in a scene may itself name.
    pub body: Body,
    /// It uses a name whose own line has an error.
    pub leans_on_error: bool,
    /// The values of its calls, as far as they were read.
    pub arguments: Vec<Argument>,
    /// The token of each `other`, with the variable that it is the opposite of.
    pub opposites: Vec<(usize, Name)>,
}

/// How some tokens fit as the start of a line.
pub struct Fit {
    /// They are a whole line.
    pub complete: bool,
    pub last: Role,
}

pub fn read(tokens: &[Token], scope: &Scope) -> Reading {
    Parser::new(tokens, scope, false).finish()
}

/// `None` if no line begins with these tokens.
pub fn fit(tokens: &[Token], scope: &Scope) -> Option<Fit> {
    let mut parser = Parser::new(tokens, scope, true);
    let failure = parser.statement().err();
    let viable = failure.as_ref().is_none_or(|failure| failure.tokens.start == tokens.len());
    let last = parser.roles.pop().filter(|_| viable && parser.roles.len() + 1 == tokens.len())?;
    Some(Fit { complete: failure.is_none(), last })
}

type Outcome<T> = Result<T, Failure>;

/// One way to read what comes next. It gives `None` if it does not begin here at all.
type Attempt<'a, T> = fn(&mut Parser<'a>) -> Option<Outcome<T>>;

struct Parser<'a> {
    tokens: &'a [Token],
    scope: &'a Scope,
    names: Option<&'a Names>,
    body: Body,
    /// More may follow the last token, so running out beats every other failure.
    partial: bool,
    /// One for each token taken, so also the position.
    roles: Vec<Role>,
    /// The name, in `forms.toml`, of the form being read.
    form: &'static str,
    /// Where the clause or condition being read began.
    phrase: usize,
    in_condition: bool,
    /// Reading defaults, which see the parameters before them and no enclosing function.
    in_parameters: bool,
    declared: Vec<Parameter>,
    /// Brackets, operators and `not`s in the value or test being read.
    depth: usize,
    calls_broken_function: bool,
    /// These two also hold what readings that were given up found.
    arguments: Vec<Argument>,
    opposites: Vec<(usize, Name)>,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [Token], scope: &'a Scope, partial: bool) -> Self {
        Self {
            tokens,
            scope,
            names: scope.names(),
            body: body_of(scope.names()),
            partial,
            roles: Vec::with_capacity(tokens.len()),
            form: "line",
            phrase: 0,
            in_condition: false,
            in_parameters: false,
            declared: Vec::new(),
            depth: 0,
            calls_broken_function: false,
            arguments: Vec::new(),
            opposites: Vec::new(),
        }
    }

    fn finish(mut self) -> Reading {
        let result = self.statement();
        let read = result.as_ref().err().map_or(self.tokens.len(), |failure| failure.reach + 1);
        let is_broken = |(index, token): (usize, &Token)| {
            let as_variable = self.roles.get(index).is_none_or(|role| matches!(role, Role::Variable(_)));
            as_variable && self.lookup(&token.text).is_some_and(|variable| variable.kind.is_none())
        };
        let leans_on_error = self.calls_broken_function || self.tokens.iter().enumerate().take(read).any(is_broken);
        let Self { roles, declared, body, mut arguments, mut opposites, .. } = self;
        arguments.retain(|argument| matches!(roles.get(argument.call), Some(Role::Function(_))));
        opposites.retain(|(token, _)| *token < roles.len());
        opposites.sort_unstable();
        opposites.dedup();
        Reading { result, roles, declared, body, leans_on_error, arguments, opposites }
    }

    fn position(&self) -> usize {
        self.roles.len()
    }

    fn token(&self) -> Option<&'a Token> {
        self.tokens.get(self.position())
    }

    fn at_end(&self) -> bool {
        self.token().is_none()
    }

    /// Empty past the end.
    fn ahead(&self, distance: usize) -> &'a str {
        self.tokens.get(self.position() + distance).map_or("", |token| &token.text)
    }

    fn peek(&self) -> &'a str {
        self.ahead(0)
    }

    fn at_kind(&self, kind: TokenKind) -> bool {
        self.token().is_some_and(|token| token.kind == kind)
    }

    fn take(&mut self, role: Role) -> Name {
        let text = self.tokens[self.position()].text.clone();
        self.roles.push(role);
        text
    }

    fn eat_as(&mut self, text: &str, role: Role) -> bool {
        let found = self.peek() == text;
        if found {
            self.roles.push(role);
        }
        found
    }

    /// Takes a keyword or a symbol.
    fn eat(&mut self, text: &str) -> bool {
        self.eat_as(text, if self.at_kind(TokenKind::Word) { Role::Keyword(self.form) } else { Role::Symbol })
    }

    /// Takes each of the keywords or symbols, which spaces divide.
    fn expect(&mut self, phrase: &str) -> Outcome<()> {
        phrase.split(' ').try_for_each(|text| if self.eat(text) { Ok(()) } else { Err(self.unexpected()) })
    }

    /// Takes a part that is a fixed word of its form.
    fn expect_part(&mut self, word: &str) -> Outcome<()> {
        let Some((part, plural)) = Part::named(word) else { return Err(self.unexpected()) };
        if self.eat_as(word, Role::Part(part)) {
            return Ok(());
        }
        let before = &*self.tokens[self.position() - 1].text;
        if Part::named(self.peek()) == Some((part, !plural)) && (before == "both" || self.is_side(before)) {
            let misfit = if plural { Limb::NeedsPlural } else { Limb::NeedsSingular };
            return Err(self.blame_next(Problem::Limb(part, misfit)));
        }
        Err(self.unexpected())
    }

    fn expect_end(&mut self) -> Outcome<()> {
        if self.at_end() { Ok(()) } else { Err(self.unexpected()) }
    }

    /// Takes a word of a closed list.
    fn one_of<T>(&mut self, from_word: fn(&str) -> Option<T>, role: Role) -> Option<T> {
        let found = from_word(self.peek())?;
        self.roles.push(role);
        Some(found)
    }

    fn at_name(&self) -> bool {
        self.at_kind(TokenKind::Word) && !spec::is_reserved(self.peek())
    }

    fn new_name(&mut self) -> Outcome<Name> {
        match self.at_kind(TokenKind::Word) {
            true if self.at_name() => Ok(self.take(Role::NewName)),
            true => Err(self.blame_next(Problem::Reserved)),
            false => Err(self.unexpected()),
        }
    }

    /// The variable of this name that the line can read.
    fn lookup(&self, name: &str) -> Option<Variable> {
        let function = self.scope.function.as_ref().filter(|_| !self.in_parameters);
        let parameter = self.declared.iter().filter(|_| self.in_parameters).find(|parameter| &*parameter.name == name);
        let own = parameter.map(|parameter| Variable { kind: Some(parameter.kind), assigned: true });
        own.or_else(|| function?.1.by_name.get(name).copied()).or_else(|| {
            self.names?.variables.by_name.get(name).copied().filter(|variable| variable.assigned || function.is_some())
        })
    }

    fn kind_of(&self, name: &str) -> Option<Kind> {
        self.lookup(name).map(|variable| variable.kind.unwrap_or(Kind::Number))
    }

    /// Tries each reading from the same place. The first to succeed wins, else the one that got furthest.
    ///
    /// `wins_tie` may prefer a later failure.
    fn first_of<T>(&mut self, readings: &[Attempt<'a, T>], wins_tie: fn(&Failure, &Failure) -> bool) -> Outcome<T> {
        let (start, form, phrase, in_condition) = (self.position(), self.form, self.phrase, self.in_condition);
        let mut best: Option<(Failure, Vec<Role>)> = None;
        for reading in readings {
            let outcome = reading(self);
            (self.form, self.phrase, self.in_condition) = (form, phrase, in_condition);
            match outcome {
                Some(Ok(found)) => return Ok(found),
                Some(Err(failure)) if best.as_ref().is_none_or(|(best, _)| self.beats(&failure, best, wins_tie)) => {
                    best = Some((failure, self.roles.split_off(start)));
                }
                _ => self.roles.truncate(start),
            }
        }
        let (failure, roles) = best.unwrap_or_else(|| (self.unexpected(), Vec::new()));
        self.roles.extend(roles);
        Err(failure)
    }

    fn beats(&self, new: &Failure, old: &Failure, wins_tie: fn(&Failure, &Failure) -> bool) -> bool {
        let progress = |failure: &Failure| (self.partial && failure.tokens.start == self.tokens.len(), failure.reach);
        progress(new) > progress(old) || (progress(new) == progress(old) && wins_tie(new, old))
    }
}
