//! The diagnostics that only a run can give, in their words.

use glam::Vec2;
use retablo_base::{Diagnostic, TextRange};

use super::balance::Topple;
use super::run::{CAST, DEPTH, ROUNDS, SECONDS, STATEMENTS};
use crate::body::{Body, Row, Side};

/// Why a line plays nothing.
#[derive(Clone, Debug)]
pub enum Failure {
    Value(crate::program::Fault),
    NegativeTime(f64),
    TooDeep,
    /// A word variable holds this, which is no way that fits.
    NoSuchWay(String),
}

/// Why a run was cut short.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    Seconds,
    Statements,
    Effort,
    Cast,
}

pub fn failure(line: TextRange, failure: &Failure) -> Diagnostic {
    use crate::program::Fault;
    let (message, help) = match failure {
        Failure::Value(Fault::DivisionByZero) => {
            ("this line divides by zero".to_owned(), "test the divisor first, as in `if n is not 0:`")
        }
        Failure::Value(Fault::NotANumber) => {
            ("a sum on this line has no answer".to_owned(), "`forever` cannot be taken from itself, or multiplied by 0")
        }
        Failure::Value(Fault::Unset(name)) => (
            format!("`{name}` has no value yet when this line plays"),
            "give it a value on a line that plays before this one",
        ),
        Failure::NegativeTime(seconds) => {
            (format!("this line would last {} s", numeral(*seconds)), "a time must be 0 or more")
        }
        Failure::TooDeep => (
            format!("calls go more than {DEPTH} deep here"),
            "a function that calls itself needs an `if` that stops it; to go round for good, use `forever:`",
        ),
        Failure::NoSuchWay(word) => (
            format!("`{word}` is not a way that this can go"),
            "give the variable a way that the line takes, such as `forward`",
        ),
    };
    Diagnostic::error("MOT-013", line, message).with_help(help)
}

/// `standing` is the only foot that a body on two legs has down.
pub fn would_fall(line: TextRange, topple: Topple, standing: Option<Side>, body: Body) -> Diagnostic {
    let message = match topple {
        Topple::Unsupported => "it would fall: it has nothing to stand on".to_owned(),
        Topple::Towards(beyond) => format!(
            "it would fall {}: its weight is {} outside what it stands on",
            direction(beyond),
            length(beyond.length())
        ),
    };
    let help = match (topple, standing) {
        (Topple::Unsupported, _) => "keep a foot down, or leave the floor with `jump` or `in the air`".to_owned(),
        _ if body == Body::FourLegs => "keep three paws down, or two that are diagonal to each other".to_owned(),
        _ if body == Body::Wings => "keep both feet down, or lean less far".to_owned(),
        (Topple::Towards(beyond), Some(side)) if beyond.x.abs() > beyond.y.abs() => {
            format!("first `shift weight onto the {} foot`", side.word())
        }
        _ => "lean or shift less far, or `step` that way".to_owned(),
    };
    Diagnostic::warning("MOT-101", line, message).with_help(help)
}

pub fn direction(towards: Vec2) -> String {
    let across = if towards.x > 0.0 { "to its left" } else { "to its right" };
    let along = if towards.y > 0.0 { "forward" } else { "back" };
    match (towards.x.abs(), towards.y.abs()) {
        (x, y) if x > 2.0 * y => across.to_owned(),
        (x, y) if y > 2.0 * x => along.to_owned(),
        _ => format!("{along} and {across}"),
    }
}

pub fn low_step_trips(clause: TextRange, side: Side, clearance: f64, needed: f64) -> Diagnostic {
    let message =
        format!("the {} foot catches its toe: `lifting` and `toe` add up to {}", side.word(), numeral(clearance));
    Diagnostic::warning("MOT-102", clause, message)
        .with_help(format!("they need {needed} between them, as in `lifting 40`"))
}

pub fn swung_foot_trips(line: TextRange, side: Side) -> Diagnostic {
    let side = side.word();
    Diagnostic::warning("MOT-102", line, format!("the {side} foot catches its toe as the leg swings through"))
        .with_help(format!("bend the {side} knee on this line, or first `point {side} toes up 15`"))
}

/// `asked` is signed as the row's range is.
pub fn past_its_range(clause: TextRange, row: &Row, asked: f64) -> Diagnostic {
    let limit = row.clamp(asked);
    let ways = if asked > limit { &row.plus } else { &row.minus };
    let part = row.part.word();
    let message = match ways.first() {
        Some(way) => {
            let (limit, asked) = (numeral(limit.abs()), numeral(asked.abs()));
            format!("the {part} can go no further {} than {limit}, and this asks for {asked}", way.word())
        }
        None => format!("the {part} can go no lower than {}, and this asks for {}", numeral(limit), numeral(asked)),
    };
    Diagnostic::warning("MOT-103", clause, message).with_help("it stops at its limit")
}

/// `what` is such as "a step".
pub fn out_of_reach(clause: TextRange, what: &str, limit: f32) -> Diagnostic {
    Diagnostic::warning("MOT-103", clause, format!("{what} on this body goes no further than {}", length(limit)))
        .with_help("it stops at its limit")
}

pub fn pushed_too_far(line: TextRange, limit: f32) -> Diagnostic {
    let message = format!("a pushed foot goes no further than {} from under the body", length(limit));
    Diagnostic::warning("MOT-103", line, message).with_help("it stops there; `step` it back under the body to go on")
}

pub fn loop_never_ends(header: TextRange) -> Diagnostic {
    Diagnostic::warning("MOT-104", header, format!("this loop's test has not ended it after {ROUNDS} rounds"))
        .with_help("it stops here; make its lines change what it tests, or use `repeat` or `forever:`")
}

pub fn until_never_holds(clause: TextRange, row: &Row, reached: f64) -> Diagnostic {
    let message =
        format!("with the {} at {}, the test has still not come true", row.part.word(), numeral(reached.abs()));
    Diagnostic::warning("MOT-104", clause, message)
        .with_help("it stops there; test for something that this part can bring about")
}

pub fn unreachable(statement: TextRange, endless: TextRange) -> Diagnostic {
    Diagnostic::warning("MOT-106", statement, "this never plays, as what comes before it never ends")
        .with_help("give that an end, as in `walk steps 4`, or play both at once with `together:`")
        .with_related(retablo_base::Related::here(endless, "this goes on forever"))
}

pub fn cut_short(line: TextRange, limit: Limit) -> Diagnostic {
    let (message, help) = match limit {
        Limit::Seconds => {
            (format!("the run is cut here, at {SECONDS} s"), "shorten it, or use `forever:` for a move that loops")
        }
        Limit::Statements => (
            format!("the run is cut here, after {} statements", numeral(STATEMENTS as f64)),
            "look for a loop with a huge count, or one whose lines take no time",
        ),
        Limit::Effort => {
            ("the run is cut here: too much is moving for too long".to_owned(), "play less at once, or split it")
        }
        Limit::Cast => (format!("only the first {CAST} of the cast play"), "split the scene"),
    };
    Diagnostic::warning("MOT-107", line, message).with_help(help)
}

/// To two decimals at most, with its thousands set off.
pub fn numeral(number: f64) -> String {
    if !number.is_finite() {
        return "forever".to_owned();
    }
    let mut text = ((number * 100.0).round() / 100.0).to_string();
    let (first, point) = (usize::from(text.starts_with('-')), text.find('.').unwrap_or(text.len()));
    (first + 1..point).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
    text
}

fn length(metres: f32) -> String {
    format!("{} cm", numeral((metres * 100.0 + 1e-3).floor().into()))
}
