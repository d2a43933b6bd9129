//! The live bindings of §5.7: who goes with whom, from one beat to the next.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Presence;
use crate::ir::{Destination, Movement, Phrase, PieceId, Place, Target, Word};

/// What makes a piece go where another goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tie {
    /// The relational verb that made it, `se encaja` or `clava`.
    pub verb: Word,
    pub follower: PieceId,
    pub leader: PieceId,
    /// When it was made. It is negative for one that an earlier beat made.
    pub since: f64,
}

impl Tie {
    /// The one that a movement makes, if it does.
    pub fn of(movement: &Movement, since: f64) -> Option<Self> {
        let (verb, subject, object) = (movement.verb, movement.subject, movement.destination.as_ref()?.piece()?);
        let (follower, leader) = match verb {
            "agarra" | "empuja" | "arrastra" => (object, subject),
            "sigue" | "orbita" | "cuelga" | "se apoya" | "se encaja" | "clava" => (subject, object),
            _ => return None,
        };
        (follower != leader).then_some(Self { verb, follower, leader, since })
    }

    /// Whether a `suelta` undoes it. With no object, its subject lets go of everything.
    pub fn is_undone_by(&self, release: &Movement) -> bool {
        let object = release.destination.as_ref().and_then(Destination::piece);
        let joins = |one, other| one == release.subject && object.is_none_or(|object| object == other);
        joins(self.leader, self.follower) || joins(self.follower, self.leader)
    }

    /// Whether it bears the follower's weight, which falls when it is undone.
    pub fn supports(&self) -> bool {
        matches!(self.verb, "agarra" | "cuelga" | "clava" | "orbita")
    }
}

impl Presence {
    /// What binds it as the beat opens: an earlier beat's tie, or being placed on a body.
    pub fn first_tie(&self) -> Option<Tie> {
        self.tie.or_else(|| {
            let Some(Place::Body { owner, .. }) = &self.placement.place else { return None };
            let tie = Tie { verb: "agarra", follower: self.piece.id, leader: owner.piece()?, since: 0.0 };
            self.moved_to.is_none().then_some(tie)
        })
    }
}

/// `clava X en Y`, as the movement that it is.
pub fn pinning(phrase: &Phrase) -> Option<Movement> {
    let ("clava", [subject, object]) = (phrase.name, &phrase.targets[..]) else { return None };
    let destination = Some(Destination::Target(object.clone()));
    Some(Movement { destination, ..Movement::plain(subject.piece()?, "clava") })
}

#[derive(Default)]
pub(super) struct Ties {
    by_follower: FxHashMap<PieceId, Tie>,
    /// Those that were dropped in the beat that has just played.
    fallen: FxHashSet<PieceId>,
}

impl Ties {
    pub fn cut(&mut self, follower: PieceId) {
        self.by_follower.remove(&follower);
    }

    /// Makes or undoes what a movement says.
    pub fn apply(&mut self, movement: &Movement, start: f64, pieces: &[Presence]) {
        if movement.verb == "suelta" {
            let on_bodies = pieces.iter().filter(|presence| presence.tie.is_none()).filter_map(Presence::first_tie);
            let all = self.by_follower.values().copied().chain(on_bodies);
            let undone: Vec<Tie> = all.filter(|tie| tie.is_undone_by(movement)).collect();
            self.fallen.extend(undone.iter().filter(|tie| tie.supports()).map(|tie| tie.follower));
            undone.iter().for_each(|tie| self.cut(tie.follower));
            // What was not held is taken to have been.
            self.fallen
                .extend(movement.destination.as_ref().and_then(Destination::piece).filter(|_| undone.is_empty()));
        } else if let Some(tie) = Tie::of(movement, start) {
            // A new tie wins over an old one that would close a cycle with it.
            if self.leaders_of(tie.leader).any(|leader| leader == tie.follower) {
                self.cut(tie.leader);
            }
            self.fallen.remove(&tie.follower);
            self.by_follower.insert(tie.follower, tie);
        } else if movement.destination.is_some() {
            self.fallen.remove(&movement.subject);
            self.cut(movement.subject);
        }
    }

    /// `> congela` ends those that never rest.
    pub fn freeze(&mut self) {
        self.by_follower.retain(|_, tie| tie.verb != "orbita");
    }

    /// Nearest first.
    pub fn leaders_of(&self, piece: PieceId) -> impl Iterator<Item = PieceId> {
        let leader = |piece: &PieceId| self.by_follower.get(piece).map(|tie| tie.leader);
        std::iter::successors(leader(&piece), leader).take(self.by_follower.len())
    }

    /// Whether `presence` goes where `leader` does.
    pub fn goes_with(&self, presence: &Presence, leader: PieceId) -> bool {
        let id = presence.piece.id;
        let is_carried = presence.tie.is_none() && presence.cues.is_empty() && !self.fallen.contains(&id);
        let carrier = presence.first_tie().filter(|_| is_carried).map(|tie| tie.leader);
        let mut leaders = self.leaders_of(id).chain(carrier);
        leaders.any(|other| other == leader)
    }

    /// Hands the pieces that stay their ties, and the places that those give them. `elapsed` is the last beat's length.
    pub fn carry_over(&mut self, pieces: &mut [Presence], staying: &FxHashSet<PieceId>, elapsed: f64) {
        self.by_follower.retain(|follower, tie| staying.contains(follower) && staying.contains(&tie.leader));
        self.by_follower.values_mut().for_each(|tie| tie.since -= elapsed);
        let has_hands: FxHashSet<PieceId> =
            pieces.iter().filter(|presence| presence.piece.is_cast()).map(|presence| presence.piece.id).collect();
        for presence in pieces {
            presence.tie = self.by_follower.get(&presence.piece.id).copied();
            if let Some(tie) = presence.tie {
                let target = Target::Piece(tie.leader);
                let place = match tie.verb {
                    "agarra" if has_hands.contains(&tie.leader) && !presence.piece.is_cast() => {
                        Place::Body { part: "las manos", owner: target }
                    }
                    "cuelga" => Place::Beside { relation: "bajo", target, gap: Some(0.5) },
                    _ => Place::Beside { relation: "junto a", target, gap: None },
                };
                (presence.placement.place, presence.moved_to, presence.has_moved) = (Some(place), None, true);
            } else if self.fallen.contains(&presence.piece.id) {
                let floor = Some(Destination::Place("suelo"));
                (presence.placement.place, presence.moved_to, presence.has_moved) = (None, floor, true);
            }
        }
        self.fallen.clear();
    }
}
