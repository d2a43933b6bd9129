//! Conditions, on values and on the body.

use super::joint::Use;
use super::{Failure, Outcome, Parser, Problem, Role};
use crate::body::Part;
use crate::program::{Comparison, Condition, FootState, Kind, PartRef};

impl Parser<'_> {
    /// The tests of a header, up to its colon.
    pub(super) fn condition(&mut self) -> Outcome<Condition> {
        self.in_condition_do(|parser| parser.joined("or", Self::conjunction, Condition::Any))
    }

    /// The one test of a clause's `until`.
    pub(super) fn single_test(&mut self) -> Outcome<Condition> {
        self.in_condition_do(Self::test)
    }

    fn in_condition_do(&mut self, read: fn(&mut Self) -> Outcome<Condition>) -> Outcome<Condition> {
        let (form, phrase) = (self.form, self.phrase);
        (self.form, self.phrase, self.in_condition) = ("comparison", self.position(), true);
        let condition = read(self);
        (self.form, self.phrase, self.in_condition) = (form, phrase, false);
        condition
    }

    fn conjunction(&mut self) -> Outcome<Condition> {
        self.joined("and", Self::test, Condition::All)
    }

    fn joined(
        &mut self,
        word: &str,
        read: fn(&mut Self) -> Outcome<Condition>,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Outcome<Condition> {
        let mut parts = vec![read(self)?];
        while self.eat(word) {
            parts.push(read(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn test(&mut self) -> Outcome<Condition> {
        if self.peek() != "not" {
            let readings = [Self::fixed_test, Self::part_test, Self::value_test];
            return self.first_of(&readings, Failure::outranks);
        }
        let depth = self.depth;
        self.descend()?;
        self.take(Role::Keyword(self.form));
        let inner = self.test();
        self.depth = depth;
        Ok(Condition::Not(Box::new(inner?)))
    }

    /// A reading counts only if it is the whole test.
    fn test_ended(&self, condition: Condition) -> Outcome<Condition> {
        if self.at_clause_end() || matches!(self.peek(), "or" | ":") { Ok(condition) } else { Err(self.unexpected()) }
    }

    fn fixed_test(&mut self) -> Option<Outcome<Condition>> {
        let test = match self.peek() {
            "it" => {
                self.begin("fall test");
                self.expect("would fall").map(|()| Condition::WouldFall)
            }
            "the" => {
                let is_before_part = self.is_part_or_side(1);
                self.begin(if is_before_part { self.part_test_form() } else { "weight test" });
                self.expect("weight is over").and_then(|()| self.the_side("foot")).map(Condition::WeightOver)
            }
            "a" => {
                self.begin("foot test");
                self.expect_part(self.body.foot().word()).and_then(|()| self.foot_state(None))
            }
            _ => return None,
        };
        Some(test.and_then(|test| self.test_ended(test)))
    }

    /// The form that the words to come are nearest to.
    fn part_test_form(&self) -> &'static str {
        let part = (0..4).find_map(|distance| Part::named(self.ahead(distance)));
        match part.map(|(part, _)| part) {
            Some(Part::Hand) => "touch test",
            Some(part) if part != self.body.foot() => "angle test",
            _ => "foot test",
        }
    }

    fn part_test(&mut self) -> Option<Outcome<Condition>> {
        self.at_part().then(|| {
            self.form = self.part_test_form();
            let named = self.part(Use::Move)?;
            if named.sideless {
                return Err(self.blame_since(named.token, Problem::SidelessTest));
            }
            self.test_of(named.reference).and_then(|test| self.test_ended(test))
        })
    }

    fn test_of(&mut self, part: PartRef) -> Outcome<Condition> {
        if part.part == Part::Hand && (self.eat("touch") || self.eat("touches")) {
            return self.expect("the floor").map(|()| Condition::Touches(part));
        }
        if self.eat("turned") {
            self.form = "angle test";
            let comparison =
                if self.eat("less") { Comparison::Under } else { self.expect("more").map(|()| Comparison::Over)? };
            self.expect("than")?;
            return Ok(Condition::Turned { part, comparison, degrees: self.number()? });
        }
        if part.part == self.body.foot() && !matches!(self.ahead(1), "over" | "under" | "at") {
            return self.foot_state(Some(part));
        }
        if !self.eat("are") {
            self.expect("is")?;
        }
        let comparison = self.comparison()?.ok_or_else(|| self.unexpected())?;
        Ok(Condition::Angle { part, comparison, degrees: self.number()? })
    }

    fn foot_state(&mut self, feet: Option<PartRef>) -> Outcome<Condition> {
        let state = match () {
            () if self.eat("is") || self.eat("are") => self.expect("down").map(|()| FootState::Down)?,
            () if self.eat("lands") => FootState::Lands,
            () if self.eat("lifts") => FootState::Lifts,
            () => self.expect("leaves the floor").map(|()| FootState::Lifts)?,
        };
        Ok(Condition::Foot { feet, state })
    }

    fn comparison(&mut self) -> Outcome<Option<Comparison>> {
        Ok(Some(match () {
            () if self.eat("over") => Comparison::Over,
            () if self.eat("under") => Comparison::Under,
            () if !self.eat("at") => return Ok(None),
            () if self.eat("least") => Comparison::AtLeast,
            () => self.expect("most").map(|()| Comparison::AtMost)?,
        }))
    }

    fn value_test(&mut self) -> Option<Outcome<Condition>> {
        let opposite = self.ahead(if self.ahead(2) == "not" { 3 } else { 2 });
        let is_word = self.at_name() && self.ahead(1) == "is" && self.kind_of(opposite) == Some(Kind::Word);
        (is_word || self.at_value()).then(|| self.compare_values())
    }

    fn compare_values(&mut self) -> Outcome<Condition> {
        let left = self.value_or_word()?;
        let left_tokens = left.start..self.position();
        self.expect("is")?;
        let (negated, comparison) = (self.eat("not"), self.comparison()?);
        if comparison.is_some() && matches!(left.kind, Kind::Side | Kind::Word) {
            return Err(self.blame(left_tokens, Problem::NotNumeric(left.kind)));
        }
        let right = if left.kind == Kind::Word { self.value_or_word()? } else { self.value()? };
        let problem = Problem::WrongKind { found: right.kind, wanted: left.kind };
        let test = match (left.kind, right.kind, comparison) {
            (Kind::Length, Kind::Number, _) => return Err(self.lacks_unit(right.start, problem)),
            _ if left.kind != right.kind => return Err(self.blame_since(right.start, problem)),
            (.., Some(comparison)) => Condition::Compare(left.expr, comparison, right.expr),
            (.., None) => Condition::Is(left.expr, right.expr),
        };
        self.test_ended(if negated { Condition::Not(Box::new(test)) } else { test })
    }
}
