//! What a beat is composed by: its template, its shot and its poster.

use retablo_mesa::ir::{PieceId, PieceKind, Word};
use retablo_mesa::timeline::{Presence, Timeline};

use super::travel;
use crate::poster;

pub struct Setup<'a> {
    pub template: Word,
    pub shot: Option<Word>,
    pub subject: Option<PieceId>,
    pub compositions: &'a [Word],
    /// Some piece goes somewhere, and needs the room for it.
    pub has_travel: bool,
    /// Something has lain between the figures in this shot, so they keep their distance.
    pub keeps_middle: bool,
    pub has_subtitles: bool,
    pub has_forest: bool,
    pub has_threads: bool,
}

impl<'a> Setup<'a> {
    /// A beat that brings nothing new keeps the setup of the last that did, so that nothing shifts.
    pub fn of(timeline: &'a Timeline, beat: usize) -> Self {
        let is_cut = |index: usize| index == 0 || timeline.direction(index).cut;
        let brings = |index: usize| {
            let is_new = |presence: &Presence| timeline.beats[index - 1].presence(presence.piece.id).is_none();
            timeline.beats[index].pieces.iter().filter(|presence| !is_caption(presence)).any(is_new)
        };
        let opening = (0..=beat).rev().find(|&index| is_cut(index) || brings(index)).unwrap_or(0);
        let cut = (0..=opening).rev().find(|&index| is_cut(index)).unwrap_or(0);
        let (own, direction) = (timeline.direction(beat), timeline.direction(opening));
        let shot = direction.shot.as_ref();
        let since = |first: usize| timeline.beats[first..=beat].iter().flat_map(|beat| &beat.pieces);
        let is_figure_or_sign =
            |presence: &Presence| matches!(presence.piece.kind, PieceKind::Figure(_) | PieceKind::Letters { .. });
        Self {
            template: if own.reasons.template.is_none() { own.template.value } else { direction.template.value },
            shot: shot.and_then(|shot| shot.size),
            subject: direction.subject(),
            compositions: own.look.words("cartel"),
            has_travel: since(opening).any(|presence| presence.cues.iter().any(travel::goes_somewhere)),
            keeps_middle: since(cut).any(|presence| !is_figure_or_sign(presence) && !is_caption(presence)),
            has_subtitles: !timeline.beats[beat].subtitles.is_empty(),
            has_forest: poster::in_force(timeline, beat, "bosque").is_some(),
            has_threads: poster::in_force(timeline, beat, "hilos").is_some(),
        }
    }

    pub fn has(&self, composition: Word) -> bool {
        self.compositions.contains(&composition)
    }

    /// Whether some of the ground is in the accent.
    pub fn has_field(&self) -> bool {
        self.has_forest || self.compositions.iter().any(|composition| poster::fields::is_a_field(composition))
    }
}

pub fn is_caption(presence: &Presence) -> bool {
    matches!(presence.piece.kind, PieceKind::Caption { .. })
}

/// The affect of the beat that brought a piece, which gave it its tilt.
pub fn affect_on_arrival(timeline: &Timeline, beat: usize, piece: PieceId) -> Word {
    let was_there =
        |index: usize| !timeline.direction(index).cut && timeline.beats[index - 1].presence(piece).is_some();
    timeline.direction((1..=beat).rev().find(|&index| !was_there(index)).unwrap_or(0)).affect.value
}
