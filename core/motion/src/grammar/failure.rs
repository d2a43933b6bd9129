//! Why a line is in no form, as data. Wording it is for [`crate::report`].

use std::ops::Range;
use std::sync::Arc;

use super::{Parser, Role};
use crate::body::{Bodies, Part};
use crate::program::{Kind, Name, Operator};
use crate::signatures::Signature;
use crate::syntax::TokenKind;
use crate::{library, spec};

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub problem: Problem,
    /// The tokens to blame. If the line is cut short, they begin past its last.
    pub tokens: Range<usize>,
    /// How many tokens of the line made sense.
    pub reach: usize,
    /// The name of the form that was being read.
    pub form: &'static str,
    /// The first token of the clause or condition.
    pub phrase: usize,
    pub in_condition: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    Misplaced(Misplaced),
    NotInCast,
    Unknown,
    /// `other`, with no side variable to be the opposite of.
    NoSideVariable,
    Foreign(Foreign, Bodies),
    Limb(Part, Limb),
    NoSuchAction(Part, &'static str),
    NoSuchWay(Part),
    NoUnit,
    NoSeconds,
    WrongKind {
        found: Kind,
        wanted: Kind,
    },
    /// A side or a word, where only a number or a length makes sense.
    NotNumeric(Kind),
    BadSum(Kind, Operator, Kind),
    UnitOnLength,
    KindChanged {
        name: Name,
        was: Kind,
        now: Kind,
    },
    NoFreeParameter(Arc<Signature>, Kind),
    /// A place or a size that is endless, or a size that is not above 0.
    OutOfBounds,
    Twice,
    Unexpected,
    SideAfterPart,
    SidelessTest,
    TimeNotLast,
    MissingArgument(Arc<Signature>, usize),
    Reserved,
    TooDeep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misplaced {
    Break,
    Else,
    Body,
    Cast,
    SceneWord,
    Camera,
    Character,
    MoveInScene,
}

/// What another body has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    Part,
    End,
    Action,
    /// An action said with no part.
    BareAction,
    Function,
}

/// How a side, an end or a plural misfits its part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limb {
    NeedsPlural,
    NeedsSingular,
    NotPaired,
    NeedsEnd,
    WrongEnd,
}

/// Where several codes fit, the first of these wins.
const PRECEDENCE: [&str; 11] = [
    "MOT-012", "MOT-006", "MOT-002", "MOT-003", "MOT-007", "MOT-008", "MOT-004", "MOT-005", "MOT-011", "MOT-009",
    "MOT-001",
];

impl Failure {
    pub fn code(&self) -> &'static str {
        use Problem::*;
        match self.problem {
            Misplaced(_) => "MOT-012",
            NotInCast => "MOT-006",
            Unknown | NoSideVariable => "MOT-002",
            Foreign(..) => "MOT-003",
            Limb(..) => "MOT-007",
            NoSuchAction(..) | NoSuchWay(_) => "MOT-008",
            NoUnit | NoSeconds => "MOT-004",
            WrongKind { .. } | NotNumeric(_) | BadSum(..) | UnitOnLength | KindChanged { .. } => "MOT-005",
            NoFreeParameter(..) | OutOfBounds => "MOT-005",
            Twice => "MOT-011",
            Unexpected | SidelessTest if self.in_condition => "MOT-009",
            Unexpected | SidelessTest | SideAfterPart | TimeNotLast | MissingArgument(..) | Reserved | TooDeep => {
                "MOT-001"
            }
        }
    }

    pub(super) fn outranks(&self, other: &Self) -> bool {
        let rank = |failure: &Self| PRECEDENCE.iter().position(|code| *code == failure.code());
        rank(self) < rank(other)
    }
}

impl Parser<'_> {
    /// Blames tokens that were understood, but are wrong.
    pub(super) fn blame(&self, tokens: Range<usize>, problem: Problem) -> Failure {
        let reach = tokens.end.max(self.position());
        Failure { problem, tokens, reach, form: self.form, phrase: self.phrase, in_condition: self.in_condition }
    }

    pub(super) fn blame_next(&self, problem: Problem) -> Failure {
        self.blame(self.position()..self.position() + 1, problem)
    }

    /// Blames the tokens taken since `start`.
    pub(super) fn blame_since(&self, start: usize, problem: Problem) -> Failure {
        self.blame(start..self.position(), problem)
    }

    /// The form cannot go on with the next token.
    pub(super) fn stuck(&self, problem: Problem) -> Failure {
        Failure { reach: self.position(), ..self.blame_next(problem) }
    }

    /// Like [`Self::stuck`], telling apart the words that this body, or every body, lacks.
    pub(super) fn unexpected(&self) -> Failure {
        // Of a word that is only tried, nobody asks why it does not fit.
        let problem = if self.partial { None } else { self.next_word_problem() };
        self.stuck(problem.unwrap_or(Problem::Unexpected))
    }

    /// What is wrong with the next word, wherever it might stand.
    pub(super) fn next_word_problem(&self) -> Option<Problem> {
        let word = self.peek();
        if !self.at_kind(TokenKind::Word) || self.is_name_in_scope(word) {
            return None;
        }
        if let Some((part, _)) = Part::named(word).filter(|&(part, _)| self.names.is_some() && !self.body.has(part)) {
            return Some(Problem::Foreign(Foreign::Part, Bodies::those(|body| body.has(part))));
        }
        let foreign = if matches!(word, "front" | "all") { Foreign::End } else { Foreign::Action };
        let closed = spec::bodies_with(word);
        if closed.is_some_and(|bodies| bodies.contains(self.body)) {
            return None;
        }
        let libraries = Bodies::those(|body| library::signatures(body).contains_key(word));
        match closed {
            _ if libraries.contains(self.body) => None,
            // With no actor at hand, no body's word is another's.
            _ if self.names.is_none() && (closed.is_some() || libraries.iter().next().is_some()) => None,
            Some(bodies) => Some(Problem::Foreign(foreign, bodies)),
            None if libraries.iter().next().is_some() => Some(Problem::Foreign(Foreign::Function, libraries)),
            None => Some(Problem::Unknown),
        }
    }

    fn is_name_in_scope(&self, word: &str) -> bool {
        let called = self.roles.get(self.phrase);
        self.lookup(word).is_some()
            || matches!(called, Some(Role::Function(signature)) if signature.slot(word).is_some())
            || self.names.is_some_and(|names| names.functions.contains_key(word))
            || self.scope.context.actors.contains_key(word)
    }
}
