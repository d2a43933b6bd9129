//! When each line and block ends, as a hint after it.

use retablo_base::{Inlay, InlayKind, TextRange};
use rustc_hash::FxHashMap;

use super::Playing;
use crate::program::Program;
use crate::sim::Simulation;
use crate::sim::outline::{Node, Outline};
use crate::sim::report::numeral;

impl Simulation {
    /// In the order of the text. `program` is what was played. What never plays or takes no time has none.
    pub fn line_ends(&self, program: &Program) -> Vec<Inlay> {
        let (mut cues, mut passages) = (FxHashMap::default(), FxHashMap::default());
        let add =
            |all: &mut FxHashMap<TextRange, Vec<Playing>>, range, playing| all.entry(range).or_default().push(playing);
        (0..self.cues.len()).for_each(|cue| add(&mut cues, self.cues[cue].range, self.playing_of_cue(cue)));
        self.ledger.passages.iter().for_each(|passage| add(&mut passages, passage.range, self.playing_of(passage)));
        let inlay = |range: TextRange| {
            let playings = cues.get(&range).or_else(|| passages.get(&range))?;
            let playings: Vec<Playing> = playings.iter().copied().filter(|playing| self.has_played(playing)).collect();
            let label = self.label(range, &playings)?;
            let facts = self.times(&playings[0], playings[1..].last(), playings.len());
            let tooltip = facts.iter().map(|(name, fact)| format!("{name} {fact}")).collect::<Vec<_>>().join("; ");
            Some(Inlay { at: range.end(), label, kind: InlayKind::LineEnd, tooltip: Some(tooltip) })
        };
        // A function's times are on its calls.
        let places = Outline::of(program).places.into_iter().filter(|place| !matches!(place.node, Node::Function(_)));
        let mut inlays: Vec<Inlay> = places.filter_map(|place| inlay(place.range)).collect();
        inlays.sort_by_key(|inlay| inlay.at);
        inlays.dedup_by_key(|inlay| inlay.at);
        inlays
    }

    fn label(&self, range: TextRange, playings: &[Playing]) -> Option<String> {
        playings.iter().find(|playing| playing.end > playing.start)?;
        let (first, count, length) = (playings.first()?, numeral(playings.len() as f64), numeral(self.length));
        let last = playings.iter().max_by(|one, other| one.end.total_cmp(&other.end))?;
        let (first_end, last_end) = (numeral(first.end), numeral(last.end));
        // Of a run with no end only a sample is played, so its counts and its last times are not the whole story.
        Some(match self.duration {
            None if first.unfinished && self.ledger.endless.contains(&range) => "never ends".to_owned(),
            None if first.unfinished => format!("still playing at {length} s"),
            None if playings.len() > 1 => format!("first ends {first_end} s, {count}× in {length} s"),
            Some(_) if last.unfinished && self.ledger.cut => format!("cut at {last_end} s"),
            _ if playings.len() > 1 => format!("{count}×, last ends {last_end} s"),
            Some(_) if last.unfinished => format!("goes on until {last_end} s"),
            _ => format!("ends {last_end} s"),
        })
    }
}
