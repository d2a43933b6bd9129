//! Reads a line past its faults, so that each gets one message and the rest keeps its meaning.

use retablo_base::suggest::nearest;

use super::Kind;
use super::grammar::{Form, Instruction, Literal, Op};
use super::matcher::{Expected, Matcher, Outcome, Step};
use super::shape::{Shape, joins_digits};
use super::stand_in::{is_separator, opens_field};
use super::token::{Tokens, unquote};
use crate::spec::synonyms;
use crate::text::normalize;

/// After this many faults in a line, the rest of it is not read.
const MOST_FAULTS: usize = 4;

/// The same, if they are all stand-ins for a mark, which one fix mends.
const MOST_STAND_INS: usize = 12;

/// The most tokens in one fault.
const WIDEST: usize = 24;

/// Tokens that are wrong, and how to read them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub from: usize,
    pub to: usize,
    guess: Guess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Guess {
    /// A slip for what is expected: a misspelling, or a mark that looks alike.
    Slip,
    /// Words that lack their `«»`.
    Unquoted,
    /// No tokens: something was left out. If the line could end here, only a mark was, and
    /// a keyword only if nothing else could go there.
    Omission {
        required: bool,
        only_choice: bool,
    },
    /// No tokens: a closed word lacks the keyword that brings it in, as `rojo` does for `de rojo`.
    Unintroduced(&'static str),
    /// Something else in the place of what is required.
    Substitute,
    Stray,
}

pub(crate) struct Fault {
    pub step: Step,
    /// The step before it.
    pub after: Option<Step>,
    /// What any form of the line would have taken there.
    pub expected: Vec<Expected>,
}

pub(crate) struct Reading {
    pub form: &'static Form,
    pub steps: Vec<Step>,
    pub faults: Vec<Fault>,
}

impl Gap {
    pub fn is_stray(&self) -> bool {
        self.guess == Guess::Stray
    }

    pub fn stands_for(&self, instruction: &Instruction, tokens: &Tokens<'_>) -> bool {
        let written = tokens.source(self.from, self.to);
        let within_field =
            || (self.from..self.to).all(|at| !is_stop(tokens, at) || at == self.from && tokens.is_quote(at));
        match (self.guess, &instruction.op) {
            _ if instruction.quiet => false,
            (_, Op::End | Op::Done) => false,
            (Guess::Slip, Op::Mark(mark)) => looks_like(mark, written) && self.to < tokens.len(),
            (Guess::Slip, _) if tokens.key(self.from) == ":" => false,
            (Guess::Slip, Op::Keyword(literal)) => is_slip(written, [literal]) || looks_like(&literal.key, written),
            (Guess::Slip, Op::Words(choice)) => is_slip(written, choice.members()),
            (Guess::Unquoted, Op::Slot(_, Shape::Quote)) => tokens.key(self.from) != "·" && !is_stop(tokens, self.from),
            (Guess::Slip, Op::Slot(_, Shape::Number | Shape::Time)) => {
                written.starts_with(|c: char| c.is_ascii_digit())
                    && (self.from + 1..self.to).all(|at| tokens.touches(at))
            }
            (Guess::Unintroduced(keyword), Op::Keyword(literal)) => literal.spelling == keyword,
            (Guess::Omission { .. }, Op::Mark(_)) => true,
            (Guess::Omission { required, only_choice }, Op::Keyword(_)) => required && only_choice,
            (Guess::Omission { required, .. }, _) => required && is_stop(tokens, self.from),
            (Guess::Substitute, Op::Keyword(_) | Op::Words(_) | Op::Slot(..)) => within_field(),
            _ => false,
        }
    }
}

fn is_stop(tokens: &Tokens<'_>, at: usize) -> bool {
    match tokens.key(at) {
        ":" | "," => !joins_digits(tokens, at),
        key => matches!(key, "·" | "—" | ")" | "==" | "--") || tokens.is_quote(at),
    }
}

/// What a keyboard without the mark offers in its place.
fn looks_like(mark: &str, written: &str) -> bool {
    let alike: &[&str] = match mark {
        "·" => &["-", ".", "|", "--", ",", ";", "•", "∙", "⋅", "・", "–", "—", "/"],
        "—" => &["-", "--", "---", "–", "―", "−", ":", "·", "|", ",", "."],
        "," => &["·", ";", ".", "-", "y"],
        "y" => &[",", "·", "&", "e"],
        ":" => &[";", ".", ",", "·", "-", "—", "="],
        "→" => &["-", ">", "=>", "-->", "—", "·"],
        _ => &[],
    };
    alike.contains(&written)
}

fn is_slip<'a>(written: &str, literals: impl IntoIterator<Item = &'a Literal>) -> bool {
    let written = normalize(unquote(written));
    let most_edits = match written.chars().count() {
        0..4 => 0,
        4..7 => 1,
        _ => 2,
    };
    let spellings: Vec<&str> = literals.into_iter().map(|literal| literal.spelling).collect();
    synonyms(&written).any(|word| spellings.contains(&word)) || !nearest(&written, spellings, most_edits).is_empty()
}

/// The first of the forms that fits as it is; else those that the line is of and gets furthest in.
pub(crate) fn attempt(
    matcher: Matcher<'_>,
    forms: impl IntoIterator<Item = &'static Form>,
) -> Result<Reading, Option<(Vec<&'static Form>, usize)>> {
    let mut stuck: Option<(Vec<&'static Form>, usize)> = None;
    for form in forms {
        match (matcher.run(form), &mut stuck) {
            (Outcome::Fits(steps), _) => return Ok(Reading { form, steps, faults: Vec::new() }),
            (Outcome::Stuck(at), Some((forms, furthest))) if at == *furthest => forms.push(form),
            (Outcome::Stuck(at), Some((_, furthest))) if at < *furthest => {}
            (Outcome::Stuck(at), _) => stuck = Some((vec![form], at)),
            (Outcome::Foreign, _) => {}
        }
    }
    Err(stuck)
}

/// Reads a line that [`attempt`] left stuck at a token.
pub(crate) fn repair(matcher: Matcher<'_>, (mut forms, mut at): (Vec<&'static Form>, usize)) -> Reading {
    let tokens = matcher.tokens;
    let (mut gaps, mut expectations) = (Vec::new(), Vec::new());
    let (form, steps) = 'faults: loop {
        let so_far = Matcher { gaps: &gaps, ..matcher };
        let mut expected: Vec<Expected> = forms.iter().flat_map(|form| so_far.expected(form, at)).collect();
        expected.retain(|expected| expected.at == at && expected.committed);
        let mut best: Option<(Gap, Vec<&'static Form>, usize)> = None;
        let most = if looks_like("·", tokens.key(at)) { MOST_STAND_INS } else { MOST_FAULTS };
        for gap in guesses(tokens, at, &expected).into_iter().filter(|_| gaps.len() < most) {
            // A likelier guess that gets further is kept, though the line has another fault.
            if best.as_ref().is_some_and(|(likelier, ..)| likelier.guess != gap.guess) {
                break;
            }
            let gaps = [&gaps[..], &[gap]].concat();
            match attempt(Matcher { gaps: &gaps, ..matcher }, forms.iter().copied()) {
                Ok(reading) => {
                    expectations.push(expected);
                    break 'faults (reading.form, reading.steps);
                }
                Err(Some((forms, next))) if next > best.as_ref().map_or(at, |best| best.2) => {
                    best = Some((gap, forms, next));
                }
                Err(_) => {}
            }
        }
        let mut steps = expected.first().map(|first| first.steps.clone()).unwrap_or_default();
        expectations.push(expected);
        let Some((gap, further, next)) = best else {
            steps.push(Step { instruction: None, literal: None, from: at, to: tokens.len(), wrong: true });
            break (forms[0], steps);
        };
        gaps.push(gap);
        (forms, at) = (further, next);
    };
    let wrong = steps.iter().enumerate().filter(|(_, step)| step.wrong);
    let fault = |((index, step), expected): ((usize, &Step), _)| Fault {
        step: *step,
        after: index.checked_sub(1).map(|before| steps[before]),
        expected,
    };
    let faults = wrong.zip(expectations).map(fault).collect();
    Reading { form, steps, faults }
}

/// The ways to read a fault at a token, the likeliest first.
fn guesses(tokens: &Tokens<'_>, from: usize, expected: &[Expected]) -> Vec<Gap> {
    let unled = || expected.iter().filter(|expected| expected.lead.is_empty());
    let required = !unled().any(|expected| matches!(expected.op(), Op::End | Op::Mark("·")));
    let only_choice = unled().filter(|expected| matches!(expected.op(), Op::Keyword(_) | Op::Words(_))).count() == 1;
    let lacks_only_a_mark = expected.iter().any(|expected| match expected.op() {
        Op::Words(choice) => !choice.fitting(tokens, from).is_empty(),
        _ => false,
    });
    let field_end = tokens.find(from + 1, |at| tokens.key(at) == "·" || opens_field(tokens, at)).min(from + WIDEST);
    let is_whole = |&end: &usize| !tokens.is_tied(end) && (end == field_end || tokens.key(end - 1) != "se");
    let ends: Vec<usize> = (from + 1..=field_end).filter(is_whole).collect();
    let spans = |guess| ends.iter().map(move |&to| Gap { from, to, guess });
    let omission =
        (from < tokens.len()).then_some(Gap { from, to: from, guess: Guess::Omission { required, only_choice } });
    // `REPARTO: EVA…` and `pon: tira · «SOL»` lack nothing, though a mark stands where a part should.
    let is_extra = match tokens.key(from) {
        ":" => from == 1 && tokens.len() > 2 && (tokens.key(0) != "reparto" || tokens.key(3) == ":"),
        key => key == "·" && tokens.is_quote(from + 1) && required,
    };
    let mut gaps = Vec::from_iter(is_extra.then_some(Gap { from, to: from + 1, guess: Guess::Stray }));
    gaps.extend(omission.filter(|_| lacks_only_a_mark));
    gaps.extend(unled().find_map(|expected| {
        match (expected.op(), &expected.form.program.get(expected.instruction + 1)?.op) {
            (Op::Keyword(keyword), Op::Words(choice)) if !choice.fitting(tokens, from).is_empty() => {
                Some(Gap { from, to: from, guess: Guess::Unintroduced(keyword.spelling) })
            }
            _ => None,
        }
    }));
    // In `REPARTO EVA, ANA: rosa` the colon is still to come, so the comma is no slip for it.
    let colon = tokens.find(0, |at| tokens.key(at) == ":");
    let is_naming = unled().any(|expected| expected.form.kind == Kind::Cast && matches!(expected.op(), Op::Mark(":")))
        && (from + 1..tokens.len()).contains(&colon)
        && tokens.key(colon - 1) != "alias";
    if is_naming {
        return vec![Gap { from, to: colon, guess: Guess::Stray }];
    }
    gaps.extend(is_separator(tokens, from).then_some(Gap { from, to: from + 1, guess: Guess::Slip }));
    gaps.extend(spans(Guess::Slip).rev().chain(spans(Guess::Unquoted)));
    gaps.extend(omission.filter(|_| !lacks_only_a_mark));
    let mut substitutes: Vec<Gap> = spans(Guess::Substitute).filter(|_| required).collect();
    // An event and an `id` take any words after them, so their first word alone would always do.
    if unled().any(|expected| matches!(expected.form.kind, Kind::Event | Kind::Piece)) {
        substitutes.reverse();
    }
    gaps.extend(substitutes.into_iter().chain(spans(Guess::Stray)));
    gaps
}
