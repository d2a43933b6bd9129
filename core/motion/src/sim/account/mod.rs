//! What became of one line: when it played, and how far each part really went.

mod effect;
mod line_ends;
mod unplayed;

use retablo_base::{Account, Source, TextRange, TextSize};

use self::effect::Effect;
use super::curve::INSTANT;
use super::ledger::{Deeds, Passage};
use super::outline::{Node, Outline, Place};
use super::report::numeral;
use super::{Cue, Simulation};
use crate::program::{Program, StmtKind, Value};

type Facts = Vec<(String, String)>;

/// One time that a line or a block played.
#[derive(Clone, Copy)]
pub(super) struct Playing {
    pub character: Option<usize>,
    pub start: f64,
    pub end: f64,
    /// It was still playing as the run ended.
    unfinished: bool,
    cue: Option<usize>,
    rounds: Option<usize>,
}

impl Simulation {
    /// Of the line at `cursor`. `program` is what was played, and `source` its text.
    pub fn account(&self, program: &Program, source: &Source, cursor: TextSize) -> Option<Account> {
        let outline = Outline::of(program);
        let place = place_at(&outline, source.text(), cursor)?;
        let playings = self.playings(place.range);
        let Some(first) = playings.first() else {
            let why = unplayed::why(self, &outline, place, source);
            let never = why.map_or("never".to_owned(), |why| format!("never: {why}"));
            return Some(Account { range: place.range, facts: vec![("plays".to_owned(), never)], pose: None });
        };
        let last = playings[1..].iter().rfind(|playing| !playing.unfinished).or(playings[1..].last());
        let mut facts = self.times(first, last, playings.len());
        facts.extend(
            self.ledger
                .values
                .get(&place.range)
                .map(|[first, last]| ("value".to_owned(), first_and_last(spelt(first), Some(spelt(last))))),
        );

        let effect = self.effect(place, first);
        let later = last.and_then(|last| self.effect(place, last)).map(|effect| effect.facts());
        facts.extend(merged(effect.as_ref().map(Effect::facts).unwrap_or_default(), later));
        let moment = effect.map_or((first.end - 1e-3).max(first.start), |effect| effect.telling_moment());
        Some(Account { range: place.range, facts, pose: first.character.map(|character| (moment, character)) })
    }

    pub(super) fn playings(&self, range: TextRange) -> Vec<Playing> {
        let cues = (0..self.cues.len()).filter(|&cue| self.cues[cue].range == range);
        let mut playings: Vec<_> = cues.map(|cue| self.playing_of_cue(cue)).collect();
        if playings.is_empty() {
            let passages = self.ledger.passages.iter().filter(|passage| passage.range == range);
            playings.extend(passages.map(|passage| self.playing_of(passage)));
        }
        playings.retain(|playing| self.has_played(playing));
        playings
    }

    fn playing_of_cue(&self, index: usize) -> Playing {
        let Cue { character, start, end, .. } = self.cues[index];
        Playing {
            character,
            start,
            end,
            unfinished: self.ledger.deeds[index].unfinished,
            cue: Some(index),
            rounds: None,
        }
    }

    fn playing_of(&self, passage: &Passage) -> Playing {
        Playing {
            character: passage.character,
            start: passage.start,
            end: passage.end.min(self.length),
            unfinished: passage.end.is_infinite(),
            cue: None,
            rounds: passage.rounds.map(|(rounds, since)| {
                rounds - usize::from(rounds > 0 && passage.end.is_infinite() && since > self.length - INSTANT)
            }),
        }
    }

    /// One that only begins as the sample ends has not.
    fn has_played(&self, playing: &Playing) -> bool {
        playing.start < self.length - INSTANT || !playing.unfinished
    }

    fn times(&self, first: &Playing, last: Option<&Playing>, count: usize) -> Facts {
        let seconds = |time: f64| format!("{} s", numeral(time));
        let end = |playing: &Playing| match self.duration {
            _ if !playing.unfinished => seconds(playing.end),
            None if count == 1 => "never".to_owned(),
            None => format!("after {}", seconds(playing.end)),
            Some(_) if self.ledger.cut => format!("{}, where the run is cut", seconds(playing.end)),
            Some(_) => format!("{}, with the scene", seconds(playing.end)),
        };
        let span = |playing: &Playing| match playing.start == playing.end {
            true => format!("at {}", seconds(playing.start)),
            false => format!("{} to {}", seconds(playing.start), end(playing)),
        };
        let within =
            if self.duration.is_none() { format!(" in the first {}", seconds(self.length)) } else { "".into() };
        let mut facts = match last {
            Some(last) => {
                let plays = format!("{} times{within}", numeral(count as f64));
                vec![("plays", plays), ("first", span(first)), ("last", span(last))]
            }
            None if first.start == first.end => vec![("plays", span(first))],
            None => vec![("starts", seconds(first.start)), ("ends", end(first))],
        };
        if let Some(rounds) = first.rounds {
            let counted = |rounds: usize| numeral(rounds as f64);
            let said = first_and_last(counted(rounds), last.and_then(|last| last.rounds).map(counted));
            facts.push(("rounds", if first.unfinished { said + &within } else { said }));
        }
        facts.into_iter().map(|(label, value)| (label.to_owned(), value)).collect()
    }

    fn effect(&self, place: &Place<'_>, playing: &Playing) -> Option<Effect<'_>> {
        let figure = &self.figures[playing.character?];
        let deeds = match playing.cue {
            Some(cue) => self.deeds_with_calls(cue),
            // What plays beside a track is not its doing.
            None if place.statement().is_some_and(StmtKind::is_alongside) => Deeds::default(),
            None if matches!(place.node, Node::Stmt(statement) if statement.kind.blocks().is_empty()) => return None,
            None => self.travels_within(playing),
        };
        Some(Effect { figure, deeds, start: playing.start, end: playing.end, unfinished: playing.unfinished })
    }

    fn deeds_with_calls(&self, cue: usize) -> Deeds {
        let (all, end) = (&self.ledger.deeds, self.cues[cue].end);
        let (mut deeds, mut family) = (all[cue].clone(), vec![cue]);
        for index in (cue + 1..self.cues.len()).take_while(|&index| self.cues[index].start <= end) {
            if all[index].caller.is_some_and(|caller| family.binary_search(&caller).is_ok()) {
                family.push(index);
                deeds.absorb(&all[index]);
            }
        }
        deeds
    }

    /// Of a block, only where it takes the whole body.
    fn travels_within(&self, block: &Playing) -> Deeds {
        let mut whole = Deeds { calls: true, ..Deeds::default() };
        for (cue, deeds) in self.cues.iter().zip(&self.ledger.deeds) {
            if cue.character == block.character && (block.start - 1e-6..block.end - 1e-6).contains(&cue.start) {
                (whole.travels, whole.turns) = (whole.travels | deeds.travels, whole.turns | deeds.turns);
            }
        }
        whole
    }
}

/// The place under the cursor, or else the nearest on its line: `rex: wave` has two.
fn place_at<'a, 'p>(outline: &'a Outline<'p>, text: &str, cursor: TextSize) -> Option<&'a Place<'p>> {
    let (before, after) = text.split_at_checked(cursor.into())?;
    let line = before.rfind('\n').map_or(0, |at| at + 1)..=before.len() + after.find('\n').unwrap_or(after.len());
    let on_line = || outline.places.iter().filter(|place| line.contains(&place.range.start().into()));
    on_line().rfind(|place| place.range.start() <= cursor).or_else(|| on_line().next())
}

fn first_and_last(first: String, last: Option<String>) -> String {
    match last {
        Some(last) if last != first => format!("{first} the first time, {last} the last"),
        _ => first,
    }
}

fn merged(first: Facts, last: Option<Facts>) -> Facts {
    let Some(mut last) = last else { return first };
    let mut facts = Facts::new();
    for (label, value) in first {
        let value = match last.iter().position(|(other, _)| *other == label) {
            Some(index) => first_and_last(value, Some(last.remove(index).1)),
            None => format!("{value} the first time"),
        };
        facts.push((label, value));
    }
    facts.extend(last.into_iter().map(|(label, value)| (label, format!("{value} the last time"))));
    facts
}

fn spelt(value: &Value) -> String {
    match value {
        Value::Side(side) => side.word().to_owned(),
        Value::Number(number) => numeral(*number),
        Value::Length(metres) if metres.abs() < 1.0 => format!("{} cm", numeral(metres * 100.0)),
        Value::Length(metres) => format!("{} m", numeral(*metres)),
        Value::Word(word) => word.to_string(),
    }
}
