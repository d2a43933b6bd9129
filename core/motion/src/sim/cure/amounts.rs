//! The numbers in the text that an amount may come from, and edits that change them.

use retablo_base::{Fix, TextEdit, TextRange};

use super::remedies::Patient;
use crate::body::Unit;
use crate::program::{Deed, StmtKind};
use crate::sim::outline::{Node, Place};
use crate::syntax::{self, Token, TokenKind};

/// How many assignments or calls an amount is followed back through, and how many lines that may take in.
const MOST_HOPS: usize = 3;
const MOST_SOURCES: usize = 12;
/// In characters, of what a fix's title quotes.
const LONGEST_QUOTE: usize = 56;

/// A number as it is written.
#[derive(Clone)]
pub struct Knob {
    /// With its sign.
    range: TextRange,
    /// The clause or the line that it is in.
    within: TextRange,
    pub value: f64,
    /// The metres in its unit, or 1 if it has none.
    pub unit: f64,
    /// The word before it.
    pub label: String,
}

impl Knob {
    /// Whether it says `amount`, whichever way.
    pub fn says(&self, amount: f64) -> bool {
        ((self.value * self.unit).abs() - amount.abs()).abs() < 1e-4
    }
}

impl Patient<'_, '_> {
    /// Those of `clause`, then those that its variables are given.
    pub fn knobs(&self, clause: TextRange) -> Vec<Knob> {
        let mut sources = vec![(clause, self.place)];
        let mut traced = 0;
        for _ in 0..MOST_HOPS {
            let latest = traced..sources.len();
            traced = latest.end;
            for index in latest {
                for origin in self.origins(sources[index].0, sources[index].1) {
                    if sources.len() < MOST_SOURCES && sources.iter().all(|(known, _)| *known != origin.0) {
                        sources.push(origin);
                    }
                }
            }
        }
        sources.into_iter().flat_map(|(range, _)| self.numbers(range)).collect()
    }

    /// Each knob with its new value, as one fix. `None` if that changes nothing, or leaves nothing of a move.
    pub fn turn(&self, changes: &[(&Knob, f64)]) -> Option<Fix> {
        let &(knob, value) = changes.first()?;
        if changes
            .iter()
            .any(|&(knob, value)| value == knob.value || (value == 0.0 && knob.value > 0.0) || !value.is_finite())
        {
            return None;
        }
        let mut edits: Vec<_> =
            changes.iter().map(|&(knob, value)| TextEdit::replace(knob.range, value.to_string())).collect();
        edits.sort_by_key(|edit| edit.range.start());
        let (text, within) = (self.source.text(), knob.within);
        let (head, tail) =
            (TextRange::new(within.start(), knob.range.start()), TextRange::new(knob.range.end(), within.end()));
        let quote = format!("{}{value}{}", &text[head], &text[tail]);
        let line = self.source.line_and_column(within.start()).0;
        let elsewhere =
            if self.place.range.contains_range(within) { String::new() } else { format!(" on line {line}") };
        let title = match changes.len() {
            1 if quote.chars().count() <= LONGEST_QUOTE => format!("Write `{quote}`{elsewhere}"),
            1 => format!("Change {} to {value}{elsewhere}", knob.value),
            count => format!("Bring the {count} amounts that it is given within its range"),
        };
        Some(Fix::new(title, edits))
    }

    /// Up to an `until`, whose numbers are its test's.
    fn tokens(&self, range: TextRange) -> Vec<Token> {
        let tokens = syntax::tokens(&self.source.text()[range], range.start());
        tokens.into_iter().take_while(|token| &*token.text != "until").collect()
    }

    fn numbers(&self, within: TextRange) -> Vec<Knob> {
        let tokens = self.tokens(within);
        let knob = |(index, token): (usize, &Token)| {
            let value: f64 = token.text.parse().ok().filter(|_| token.kind == TokenKind::Number)?;
            let sign = tokens[..index].last().filter(|sign| sign.kind == TokenKind::Sign);
            let label = tokens[..index].iter().rfind(|token| token.kind == TokenKind::Word);
            Some(Knob {
                range: sign.map_or(token.range, |sign| sign.range.cover(token.range)),
                within,
                value: if sign.is_some() { -value } else { value },
                unit: tokens.get(index + 1).and_then(|unit| Unit::from_word(&unit.text)).map_or(1.0, Unit::metres),
                label: label.map(|label| label.text.to_string()).unwrap_or_default(),
            })
        };
        tokens.iter().enumerate().filter_map(knob).collect()
    }

    /// The calls, defaults, assignments and lists that give the variables of `range` their values.
    fn origins<'a>(&'a self, range: TextRange, place: &'a Place<'a>) -> Vec<(TextRange, &'a Place<'a>)> {
        let tokens = self.tokens(range);
        let mentions = |name: &str| tokens.iter().any(|token| &*token.text == name);
        let function = self.outline.outwards(place).find_map(|place| match place.node {
            Node::Function(function) if function.parameters.iter().any(|parameter| mentions(&parameter.name)) => {
                Some((function, place))
            }
            _ => None,
        });
        let mut origins = Vec::new();
        for other in &self.outline.places {
            match (other.statement(), function) {
                (Some(StmtKind::Assign { name, .. } | StmtKind::For { name, .. }), _) if mentions(name) => {
                    origins.push((other.range, other));
                }
                (Some(StmtKind::Line(line)), Some((function, _))) => {
                    let calls = |deed: &Deed| matches!(deed, Deed::Call(call) if call.function == function.name);
                    origins.extend(
                        line.clauses.iter().filter(|clause| calls(&clause.deed)).map(|clause| (clause.range, other)),
                    );
                }
                _ => {}
            }
        }
        origins.extend(function.map(|(_, header)| (header.range, header)));
        origins
    }
}

/// Towards 0, to as many digits as one would write.
pub fn truncated(value: f64) -> f64 {
    let scale = if value.abs() >= 10.0 { 1.0 } else { 100.0 };
    (value * scale + 1e-3 * value.signum()).trunc() / scale + 0.0
}

/// To the nearest number that one would choose.
pub fn round_number(value: f64) -> f64 {
    match value.abs() {
        20.0.. => (value / 5.0).round() * 5.0,
        2.0.. => value.round(),
        _ => (value * 100.0).round() / 100.0,
    }
}
