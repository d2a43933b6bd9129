//! What a run notes beside its curves, so that it can say afterwards what became of each line.

use retablo_base::TextRange;
use rustc_hash::{FxHashMap, FxHashSet};

use super::dial::{Channel, LimbDial};
use super::perform::Move;
use crate::body::{Row, Side, Way};
use crate::program::Value;

#[derive(Debug, Default)]
pub struct Ledger {
    /// One for each cue.
    pub deeds: Vec<Deeds>,
    /// Ordered by their start.
    pub passages: Vec<Passage>,
    /// The headers whose test was tried.
    pub tested: FxHashSet<TextRange>,
    /// The first and the last value that each assignment gave.
    pub values: FxHashMap<TextRange, [Value; 2]>,
    /// The statements whose block went on for good in them.
    pub endless: FxHashSet<TextRange>,
    /// Whether the run was cut short.
    pub cut: bool,
    /// The work that it took, in clauses played and poses solved.
    pub effort: usize,
    /// Of each warning about a body, by its code and its range.
    pub cases: FxHashMap<(&'static str, TextRange), Case>,
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub character: usize,
    /// When it was first found.
    pub at: f64,
    pub ailment: Ailment,
}

#[derive(Clone, Copy, Debug)]
pub enum Ailment {
    /// `standing` is the only foot that a body on two legs has down.
    Fall {
        standing: Option<Side>,
    },
    LowStep {
        lifting: f64,
        toe: f64,
    },
    /// Signed degrees, or metres: the furthest that was asked. A relative amount adds to where the part was.
    Range {
        asked: f64,
        limit: f64,
        is_relative: bool,
    },
    /// One that depends on the pose, and of which no more is known.
    Other,
}

/// One playing of a block, or of a statement that is no line.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub range: TextRange,
    pub character: Option<usize>,
    pub start: f64,
    /// Infinite if it was still playing as the run ended.
    pub end: f64,
    /// Only of a loop: how many have begun, and when the last did.
    pub rounds: Option<(usize, f64)>,
}

/// What one playing of a line asked of its body, with all that it called in the library.
#[derive(Clone, Debug, Default)]
pub struct Deeds {
    /// The cue whose function this line is in.
    pub caller: Option<usize>,
    pub calls: bool,
    /// It was still playing as the run ended.
    pub unfinished: bool,
    pub touches: Vec<Touch>,
    pub steps: usize,
    pub travels: bool,
    pub turns: bool,
    pub flies: bool,
    pub kicks: bool,
    pub squats: bool,
    pub shifts_weight: bool,
}

/// One angle or height that a line set.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub channel: Channel,
    pub from: f32,
    /// The part and the way, as the line said them.
    pub said: Option<(&'static Row, Option<Way>)>,
    pub stop: Option<Stop>,
}

/// Why a part is not where its amount alone would take it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// With the angle that was asked.
    Limit(f64),
    TestHeld,
    TestNeverHeld,
    /// A track or a `when` had it.
    Kept,
}

impl Deeds {
    /// What is first known of a channel stands.
    pub fn touch(&mut self, touch: Touch) {
        match self.touches.iter_mut().find(|known| known.channel == touch.channel) {
            Some(known) => (known.said, known.stop) = (known.said.or(touch.said), known.stop.or(touch.stop)),
            None => self.touches.push(touch),
        }
    }

    pub fn note(&mut self, what: &Move) {
        match what {
            Move::Step(_) => (self.steps, self.travels) = (self.steps + 1, true),
            Move::Push(..) | Move::Ride(_) => self.travels = true,
            Move::Fly(_) => (self.flies, self.travels, self.squats) = (true, true, true),
            &Move::PutDown(foot) => {
                self.touch(Touch { channel: (foot, LimbDial::Lift).into(), from: 0.0, said: None, stop: None })
            }
            Move::Turn(..) => (self.turns, self.travels) = (true, true),
            Move::Kick(..) => self.kicks = true,
            Move::Squat(_) | Move::Sit { .. } => self.squats = true,
            Move::Weight(_) => self.shifts_weight = true,
            _ => {}
        }
    }

    /// Adds what a line that it called did.
    pub fn absorb(&mut self, other: &Self) {
        other.touches.iter().for_each(|&touch| self.touch(touch));
        self.steps += other.steps;
        self.travels |= other.travels;
        self.turns |= other.turns;
        self.flies |= other.flies;
        self.kicks |= other.kicks;
        self.squats |= other.squats;
        self.shifts_weight |= other.shifts_weight;
    }
}
