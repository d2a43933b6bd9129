//! Values: numbers, lengths, sides, words and sums, each with its kind.

use retablo_base::limits;

use super::{Failure, Outcome, Parser, Problem, Role};
use crate::body::{Side, Unit};
use crate::program::{Expr, Kind, Name, Operator, Value};
use crate::syntax::TokenKind;

pub struct Typed {
    pub expr: Expr,
    pub kind: Kind,
    /// Its first token.
    pub start: usize,
}

impl Parser<'_> {
    pub(super) fn at_value(&self) -> bool {
        self.at_kind(TokenKind::Number)
            || matches!(self.peek(), "-" | "(" | "left" | "right" | "other" | "forever" | "natural")
            || self.lookup(self.peek()).is_some()
    }

    pub(super) fn value(&mut self) -> Outcome<Typed> {
        let depth = self.depth;
        let value = self.sum();
        self.depth = depth;
        value
    }

    /// A value, where a name that is no variable stands for itself.
    pub(super) fn value_or_word(&mut self) -> Outcome<Typed> {
        if self.at_value() || !self.at_name() {
            return self.value();
        }
        let start = self.position();
        Ok(Typed { expr: Expr::Constant(Value::Word(self.take(Role::Word))), kind: Kind::Word, start })
    }

    /// Like [`Self::value_or_word`], but a word must be all that there is before one of `stops` or the end.
    pub(super) fn whole_value(&mut self, stops: &[&str]) -> Outcome<Typed> {
        if self.ahead(1).is_empty() || stops.contains(&self.ahead(1)) { self.value_or_word() } else { self.value() }
    }

    pub(super) fn number(&mut self) -> Outcome<Expr> {
        self.value_of(Kind::Number)
    }

    pub(super) fn length(&mut self) -> Outcome<Expr> {
        self.value_of(Kind::Length)
    }

    pub(super) fn value_of(&mut self, wanted: Kind) -> Outcome<Expr> {
        let value = if wanted == Kind::Word { self.value_or_word()? } else { self.value()? };
        match (value.kind, wanted) {
            (found, _) if found == wanted => Ok(value.expr),
            (Kind::Number, Kind::Length) => Err(self.lacks_unit(value.start, Problem::NoUnit)),
            (found, _) => Err(self.blame_since(value.start, Problem::WrongKind { found, wanted })),
        }
    }

    /// A number wants a unit, which may be yet to come, or misspelt.
    pub(super) fn lacks_unit(&self, start: usize, problem: Problem) -> Failure {
        if (self.partial && self.at_end()) || self.next_word_problem() == Some(Problem::Unknown) {
            return self.unexpected();
        }
        self.blame_since(start, problem)
    }

    pub(super) fn numeric(&self, value: &Typed) -> Outcome<()> {
        match value.kind {
            Kind::Number | Kind::Length => Ok(()),
            found => Err(self.blame_since(value.start, Problem::NotNumeric(found))),
        }
    }

    pub(super) fn is_side(&self, word: &str) -> bool {
        matches!(word, "left" | "right" | "other") || self.kind_of(word) == Some(Kind::Side)
    }

    /// `left`, `right`, `other` or a variable that holds a side.
    pub(super) fn side(&mut self, role: Role) -> Outcome<Expr> {
        if let Some(side) = self.one_of(Side::from_word, role.clone()) {
            return Ok(Expr::Constant(Value::Side(side)));
        }
        if self.peek() == "other" {
            let opposite = self.side_variable().ok_or_else(|| self.blame_next(Problem::NoSideVariable))?;
            self.opposites.push((self.position(), opposite.clone()));
            self.take(role);
            return Ok(Expr::Other(opposite));
        }
        match self.kind_of(self.peek()) {
            Some(Kind::Side) => Ok(self.variable()),
            Some(found) => Err(self.blame_next(Problem::WrongKind { found, wanted: Kind::Side })),
            None => Err(self.unexpected()),
        }
    }

    /// The variable that `other` is the opposite of.
    fn side_variable(&self) -> Option<Name> {
        let parameter = self.declared.iter().rev().find(|parameter| parameter.kind == Kind::Side);
        let own = match &self.scope.function {
            _ if self.in_parameters => parameter.map(|parameter| parameter.name.clone()),
            function => function.as_ref().and_then(|(_, variables)| variables.latest_side.clone()),
        };
        let top_level = self.names.and_then(|names| names.variables.latest_side.clone());
        let holds_side =
            |name: &Name| self.lookup(name).is_some_and(|found| found.kind.is_none_or(|kind| kind == Kind::Side));
        [Some("side".into()), own, top_level].into_iter().flatten().find(holds_side)
    }

    /// Takes the next word, which is a variable.
    pub(super) fn variable(&mut self) -> Expr {
        let kind = self.lookup(self.peek()).and_then(|variable| variable.kind);
        Expr::Variable(self.take(Role::Variable(kind)))
    }

    /// Counts one more level of the tree being built.
    pub(super) fn descend(&mut self) -> Outcome<()> {
        self.depth += 1;
        if self.depth > limits::NESTING { Err(self.blame_next(Problem::TooDeep)) } else { Ok(()) }
    }

    fn sum(&mut self) -> Outcome<Typed> {
        let mut total = self.term()?;
        loop {
            let operator = match self.peek() {
                "+" => Operator::Add,
                "-" if !self.at_kind(TokenKind::Sign) => Operator::Subtract,
                _ => return Ok(total),
            };
            self.descend()?;
            self.take(Role::Symbol);
            let right = self.term()?;
            total = self.combine(total, operator, right)?;
        }
    }

    fn term(&mut self) -> Outcome<Typed> {
        let mut product = self.atom()?;
        loop {
            let operator = match self.peek() {
                "*" => Operator::Multiply,
                "/" => Operator::Divide,
                _ if self.unit_after(&product).is_some() => {
                    product = self.with_unit(product)?;
                    continue;
                }
                _ => return Ok(product),
            };
            self.descend()?;
            self.take(Role::Symbol);
            let mut right = self.atom()?;
            // In `stride / 10 cm` the product is a length already, so the unit can only be the divisor's.
            if product.kind == Kind::Length && self.unit_after(&right).is_some() {
                right = self.with_unit(right)?;
            }
            product = self.combine(product, operator, right)?;
        }
    }

    fn unit_after(&self, value: &Typed) -> Option<Unit> {
        let unit = Unit::from_word(self.peek()).filter(|&unit| unit != Unit::Inches || self.ahead(1) != "the")?;
        let could_be_next_value = value.kind != Kind::Number && self.at_value();
        (matches!(value.kind, Kind::Number | Kind::Length) && !could_be_next_value).then_some(unit)
    }

    fn with_unit(&mut self, value: Typed) -> Outcome<Typed> {
        self.descend()?;
        let Some(unit) = self.one_of(Unit::from_word, Role::Unit) else { return Ok(value) };
        if value.kind != Kind::Number {
            return Err(self.blame_since(value.start, Problem::UnitOnLength));
        }
        Ok(Typed { expr: Expr::WithUnit(Box::new(value.expr), unit), kind: Kind::Length, start: value.start })
    }

    fn combine(&self, left: Typed, operator: Operator, right: Typed) -> Outcome<Typed> {
        let Some(kind) = operator.kind(left.kind, right.kind) else {
            let problem = Problem::BadSum(left.kind, operator, right.kind);
            return Err(match (left.kind, right.kind) {
                (Kind::Length, Kind::Number) => self.lacks_unit(right.start, problem),
                (Kind::Side | Kind::Word, _) => self.blame(left.start..right.start - 1, problem),
                _ => self.blame_since(right.start, problem),
            });
        };
        Ok(Typed { expr: Expr::Binary(Box::new(left.expr), operator, Box::new(right.expr)), kind, start: left.start })
    }

    fn atom(&mut self) -> Outcome<Typed> {
        let start = self.position();
        let (expr, kind) = match self.peek() {
            "-" => {
                self.descend()?;
                self.take(Role::Sign);
                let inner = self.atom()?;
                self.numeric(&inner)?;
                (Expr::Negate(Box::new(inner.expr)), inner.kind)
            }
            "(" => {
                self.descend()?;
                self.take(Role::Symbol);
                let inner = self.sum()?;
                self.expect(")")?;
                (inner.expr, inner.kind)
            }
            "left" | "right" | "other" => (self.side(Role::Constant)?, Kind::Side),
            "forever" => {
                self.take(Role::Constant);
                (Expr::Constant(Value::Number(f64::INFINITY)), Kind::Number)
            }
            "natural" => {
                self.take(Role::Constant);
                (Expr::Natural, Kind::Length)
            }
            digits if self.at_kind(TokenKind::Number) => {
                self.take(Role::Number);
                (Expr::Constant(Value::Number(digits.parse().unwrap_or_default())), Kind::Number)
            }
            word => {
                let kind = self.kind_of(word).ok_or_else(|| self.unexpected())?;
                (self.variable(), kind)
            }
        };
        Ok(Typed { expr, kind, start })
    }
}
