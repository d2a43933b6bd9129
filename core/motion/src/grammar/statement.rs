//! Statements: headers, assignments and lines.

use retablo_base::limits;

use super::{Member, Misplaced, Outcome, Parser, Problem, Role, Who};
use crate::body::Floor;
use crate::program::{Camera, Condition, Expr, Kind, Line, Name, Parameter, PartRef};
use crate::scope::Level;

/// One line, without its block.
#[derive(Clone, Debug, PartialEq)]
pub enum Parsed {
    Line(Line),
    Assign(Name, Expr, Kind),
    Break,
    End,
    If(Condition),
    ElseIf(Condition),
    Else,
    /// Its parameters are in [`super::Reading::declared`].
    Define(Name),
    Repeat(Expr, Option<Name>),
    For(Name, Vec<Expr>),
    Forever,
    Together,
    While(Condition),
    Until(Condition),
    When(Condition),
    Floor(Floor),
    Track(PartRef),
    Body(Who),
    Cast,
    Member(Member),
    /// A character's name, with its line if that follows the colon.
    Character(Name, Option<Line>),
    Wait(Expr),
    Camera(Camera),
}

impl Parsed {
    pub fn is_header(&self) -> bool {
        use Parsed::*;
        !matches!(
            self,
            Line(_) | Assign(..) | Break | End | Body(_) | Member(_) | Character(_, Some(_)) | Wait(_) | Camera(_)
        )
    }
}

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Outcome<Parsed> {
        let parsed = match self.scope.level {
            _ if self.peek() == "end" && self.ahead(1) != "=" => self.keyword("end", Parsed::End),
            Level::Cast => self.member(),
            Level::Scene => self.beat(),
            Level::Actor(_) => self.actors_statement(),
        }?;
        if parsed.is_header() {
            self.expect(":")?;
        }
        self.expect_end()?;
        Ok(parsed)
    }

    fn actors_statement(&mut self) -> Outcome<Parsed> {
        if self.ahead(1) == "=" {
            return self.assignment();
        }
        match self.peek() {
            "break" if !self.scope.in_loop => Err(self.misplaced(Misplaced::Break)),
            "break" => self.keyword("break", Parsed::Break),
            "else" if !self.scope.after_if => Err(self.misplaced(Misplaced::Else)),
            "else" => self.otherwise(),
            "if" => self.conditional("if", Parsed::If),
            "while" => self.conditional("while", Parsed::While),
            "until" => self.conditional("until", Parsed::Until),
            "when" => self.conditional("when", Parsed::When),
            "forever" => self.keyword("forever", Parsed::Forever),
            "together" => self.keyword("together", Parsed::Together),
            "define" => self.define(),
            "repeat" => self.repeat(),
            "for" => self.for_each(),
            "on" => self.on(),
            "cast" if self.ahead(1) == ":" || (self.partial && self.scope.context.opens) => self.cast(),
            name if self.ahead(1) == ":" && self.scope.context.actors.contains_key(name) => {
                Err(self.misplaced(Misplaced::Character))
            }
            _ if self.tokens.last().is_some_and(|last| &*last.text == ":") => {
                self.first_of(&[Self::track, |parser| Some(parser.whole_line().map(Parsed::Line))], |_, _| false)
            }
            _ => self.whole_line().map(Parsed::Line),
        }
    }

    pub(super) fn misplaced(&self, what: Misplaced) -> super::Failure {
        self.blame_next(Problem::Misplaced(what))
    }

    /// Takes the word that begins a form of the same name.
    pub(super) fn begin(&mut self, form: &'static str) {
        self.form = form;
        self.take(Role::Keyword(self.form));
    }

    pub(super) fn keyword(&mut self, word: &'static str, parsed: Parsed) -> Outcome<Parsed> {
        self.begin(word);
        Ok(parsed)
    }

    fn conditional(&mut self, word: &'static str, build: fn(Condition) -> Parsed) -> Outcome<Parsed> {
        self.begin(word);
        self.condition().map(build)
    }

    fn otherwise(&mut self) -> Outcome<Parsed> {
        self.begin("else");
        if self.eat("if") { self.condition().map(Parsed::ElseIf) } else { Ok(Parsed::Else) }
    }

    fn assignment(&mut self) -> Outcome<Parsed> {
        self.form = "assignment";
        let name = self.new_name()?;
        self.expect("=")?;
        let value = self.whole_value(&[])?;
        self.keeps_kind(&name, value.kind, value.start)?;
        Ok(Parsed::Assign(name, value.expr, value.kind))
    }

    /// Refuses the tokens since `start` if they would give a variable a new kind.
    fn keeps_kind(&self, name: &Name, now: Kind, start: usize) -> Outcome<()> {
        let own = match &self.scope.function {
            Some((_, variables)) => variables.by_name.get(name).copied(),
            None => self.lookup(name),
        };
        let first_value = self.declared.first().map(|declared| declared.kind);
        let Some(was) = own.and_then(|variable| variable.kind).or(first_value).filter(|&was| was != now) else {
            return Ok(());
        };
        let problem = Problem::KindChanged { name: name.clone(), was, now };
        Err(if (was, now) == (Kind::Length, Kind::Number) {
            self.lacks_unit(start, problem)
        } else {
            self.blame_since(start, problem)
        })
    }

    fn repeat(&mut self) -> Outcome<Parsed> {
        self.begin("repeat");
        let times = self.number()?;
        if !self.eat("as") {
            return Ok(Parsed::Repeat(times, None));
        }
        let name = self.new_name()?;
        self.keeps_kind(&name, Kind::Number, self.position() - 1)?;
        self.declared.push(Parameter { name: name.clone(), kind: Kind::Number, default: None });
        Ok(Parsed::Repeat(times, Some(name)))
    }

    fn for_each(&mut self) -> Outcome<Parsed> {
        self.begin("for");
        let name = self.new_name()?;
        self.expect("in")?;
        let mut values = Vec::new();
        while values.is_empty() || self.eat(",") {
            let value = self.whole_value(&[",", ":"])?;
            self.keeps_kind(&name, value.kind, value.start)?;
            self.declared = vec![Parameter { name: name.clone(), kind: value.kind, default: None }];
            values.push(value.expr);
        }
        Ok(Parsed::For(name, values))
    }

    fn define(&mut self) -> Outcome<Parsed> {
        self.begin("define");
        self.in_parameters = true;
        let name = self.new_name()?;
        if self.eat("(") && !self.eat(")") {
            self.parameter()?;
            while self.eat(",") {
                self.parameter()?;
            }
            self.expect(")")?;
        }
        Ok(Parsed::Define(name))
    }

    fn parameter(&mut self) -> Outcome<()> {
        if self.declared.len() == limits::NESTING {
            return Err(self.blame_next(Problem::TooDeep));
        }
        if self.declared.iter().any(|earlier| &*earlier.name == self.peek()) {
            return Err(self.blame_next(Problem::Twice));
        }
        let name = self.new_name()?;
        let (kind, default) = match self.eat("=") {
            true => self.whole_value(&[",", ")"]).map(|value| (value.kind, Some(value.expr)))?,
            false if &*name == "side" => (Kind::Side, None),
            false => (Kind::Number, None),
        };
        self.declared.push(Parameter { name, kind, default });
        Ok(())
    }

    /// With a colon, or before a floor, `on` opens a block; otherwise it chooses the body.
    fn on(&mut self) -> Outcome<Parsed> {
        let may_choose_body = self.scope.context.opens && !self.scope.context.is_scene;
        let has_colon = self.tokens.iter().any(|token| &*token.text == ":");
        if has_colon || Floor::from_word(self.ahead(1)).is_some() || (self.ahead(1).is_empty() && !may_choose_body) {
            self.begin("floor");
            return self.one_of(Floor::from_word, Role::Floor).map(Parsed::Floor).ok_or_else(|| self.unexpected());
        }
        if !may_choose_body {
            return Err(self.misplaced(Misplaced::Body));
        }
        self.begin("body");
        self.who().map(Parsed::Body)
    }

    fn track(&mut self) -> Option<Outcome<Parsed>> {
        self.form = "track";
        self.at_part().then(|| {
            let owner = self.part(super::joint::Use::Track)?;
            if self.peek() == ":" { Ok(Parsed::Track(owner.reference)) } else { Err(self.unexpected()) }
        })
    }
}
