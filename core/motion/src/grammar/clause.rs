//! Lines, and the choice of what each of their clauses is.

use retablo_base::{TextRange, limits};

use super::{Attempt, Failure, Foreign, Misplaced, Outcome, Parser, Problem, Role};
use crate::program::{Clause, Deed, Line};

impl<'a> Parser<'a> {
    /// Clauses and their time, to the end of the line.
    pub(super) fn whole_line(&mut self) -> Outcome<Line> {
        let mut clauses = vec![self.clause()?];
        while self.eat("and") {
            if clauses.len() == limits::NESTING {
                return Err(self.blame_next(Problem::TooDeep));
            }
            clauses.push(self.clause()?);
        }
        (self.form, self.phrase) = ("line", self.position());
        if !self.eat("over") {
            return Ok(Line { clauses, over: None });
        }
        let start = self.position();
        let seconds = self.number()?;
        if !self.eat_as("s", Role::Unit) {
            return Err(self.lacks_unit(start, Problem::NoSeconds));
        }
        if self.peek() == "and" {
            return Err(self.stuck(Problem::TimeNotLast));
        }
        self.expect_end()?;
        Ok(Line { clauses, over: Some(seconds) })
    }

    fn clause(&mut self) -> Outcome<Clause> {
        let start = self.position();
        (self.form, self.phrase) = ("joint", start);
        let call: Attempt<'a, Deed> = Self::call;
        let [act, joint]: [Attempt<'a, Deed>; 2] = [Self::act, Self::joint];
        let [first, second, third] = if self.calls_itself() { [act, joint, call] } else { [call, act, joint] };
        let readings =
            [first, second, third, Self::social, Self::camera_in_line, Self::foreign_function, Self::half_name];
        // Of two that get as far, a call wins, then one that names the cause, then the earlier.
        let deed = self.first_of(&readings, |new: &Failure, old| {
            let names_the_cause = matches!(new.problem, Problem::Misplaced(_) | Problem::Foreign(Foreign::Function, _));
            new.form == "call" || (names_the_cause && old.form != "call")
        })?;
        let range = TextRange::cover(self.tokens[start].range, self.tokens[self.position() - 1].range);
        Ok(Clause { range, deed })
    }

    pub(super) fn at_clause_end(&self) -> bool {
        matches!(self.peek(), "" | "and" | "over")
    }

    /// A reading counts only if it is the whole clause.
    pub(super) fn ended(&self, deed: Deed) -> Outcome<Deed> {
        if self.at_clause_end() { Ok(deed) } else { Err(self.unexpected()) }
    }

    fn camera_in_line(&mut self) -> Option<Outcome<Deed>> {
        let what = if self.scope.context.is_scene { Misplaced::Camera } else { Misplaced::SceneWord };
        (self.peek() == "camera").then(|| Err(self.misplaced(what)))
    }
}
