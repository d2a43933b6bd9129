//! What is on the table from beat to beat: what stays, what gives way and what comes back.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::durations::{self, shortest_movement};
use super::ties::{Tie, Ties, pinning};
use super::{Cue, Presence, Span};
use crate::ir::{
    Beat, Destination, Movement, Piece, PieceId, PieceKind, Place, Placement, Script, Stratum, Target, Verb,
};
use crate::meaning::lists::is_transition;

/// The most pieces of one stratum that a beat inherits without naming them. The oldest go first.
const MOST_INHERITED: usize = 5;
const MOST_OLD_MARKS: usize = 8;
/// How long after a piece has gone out of the frame those that trail behind it have too.
const STRAGGLE: f64 = 0.4;

pub struct Table<'a> {
    script: &'a Script,
    pieces: Vec<Presence>,
    positions: FxHashMap<PieceId, usize>,
    /// `> queda` keeps these until `> barre`, a `respiro` or the end of the scene.
    kept: FxHashSet<PieceId>,
    /// How each piece was last placed, for when a later beat calls it back.
    placements: FxHashMap<PieceId, &'a Placement>,
    /// Those that walked off in this scene. They may speak or be looked at from out there.
    gone: FxHashSet<PieceId>,
    ties: Ties,
    /// `> congela` stopped the last beat, so nothing of its movement carries on.
    is_frozen: bool,
    scene: Option<usize>,
}

impl<'a> Table<'a> {
    pub fn new(script: &'a Script) -> Self {
        Self {
            script,
            pieces: Vec::new(),
            positions: FxHashMap::default(),
            kept: FxHashSet::default(),
            placements: FxHashMap::default(),
            gone: FxHashSet::default(),
            ties: Ties::default(),
            is_frozen: false,
            scene: None,
        }
    }

    /// Clears the table for a beat, and says which pieces stay. `elapsed` is the length of the one before.
    pub fn open(&mut self, beat: &Beat, has_transition: bool, elapsed: f64) -> FxHashSet<PieceId> {
        if self.scene.replace(beat.scene) != Some(beat.scene) {
            self.pieces.clear();
            self.gone.clear();
            self.kept.clear();
        }
        if beat.function.value == "respiro" {
            self.kept.clear();
        }
        let named = named_by(beat);
        let brings_its_own = beat.actions.iter().any(|action| match &action.verb {
            Verb::Place { piece, placement } => {
                placement.stratum == Stratum::Document
                    && !matches!(self.script.piece(*piece).kind, PieceKind::Caption { .. })
            }
            _ => false,
        });
        let turns_page = beat.cut || has_transition || brings_its_own || beat.function.value == "respiro";
        let turns_page = turns_page && !beat.has_event("queda") && !beat.has_event("continua");
        let dismisses = turns_page && (brings_its_own || beat.function.value == "respiro") && !self.is_staged(beat);
        let (mut figures, mut documents) = (0, 0);
        let mut stays = |presence: &Presence| {
            let count = if presence.placement.stratum == Stratum::World { &mut figures } else { &mut documents };
            let is_a_voice = matches!(&presence.piece.kind, PieceKind::Figure(figure) if figure.drawing.is_none());
            let lives_here = presence.placement.stratum == Stratum::World && !(dismisses && is_a_voice);
            let lasts = lives_here || self.kept.contains(&presence.piece.id);
            let inherited = (lasts || !(turns_page || is_fleeting(presence))) && *count < MOST_INHERITED;
            let is_here = presence.leaves.is_none();
            *count += usize::from(is_here && inherited);
            is_here && (inherited || named.contains(&presence.piece.id))
        };
        let mut staying: FxHashSet<PieceId> =
            self.pieces.iter().rev().filter(|presence| stays(presence)).map(|presence| presence.piece.id).collect();
        let is_tied = |presence: &&Presence| {
            presence.leaves.is_none() && self.ties.leaders_of(presence.piece.id).any(|leader| staying.contains(&leader))
        };
        let tied: Vec<PieceId> =
            self.pieces.iter().rev().filter(is_tied).take(MOST_INHERITED).map(|presence| presence.piece.id).collect();
        staying.extend(tied);
        self.pieces.retain(|presence| staying.contains(&presence.piece.id));
        let carries_on = beat.has_event("continua") && !self.is_frozen;
        for presence in &mut self.pieces {
            let again = if carries_on { carried_on(presence, beat) } else { None };
            settle(presence, &staying);
            presence.cues.extend(again);
            presence.rides &= !self.is_frozen;
        }
        self.is_frozen = false;
        self.ties.carry_over(&mut self.pieces, &staying, elapsed);
        self.positions = self.pieces.iter().enumerate().map(|(at, presence)| (presence.piece.id, at)).collect();
        staying
    }

    /// Whether the cast has a reason to stand by. In an essay, those who spoke make way for the next picture.
    fn is_staged(&self, beat: &Beat) -> bool {
        let has_cast = beat.actions.iter().any(|action| matches!(action.verb, Verb::Present { .. }));
        has_cast || self.script.scenes[beat.scene].title.is_some() || !beat.look.backdrop.is_empty()
    }

    /// Plays a beat's actions, and returns its pieces and the cues that belong to none of them.
    pub fn play(&mut self, beat: &'a Beat, windows: &[Span]) -> (Vec<Presence>, Vec<Cue>) {
        let mut cues = Vec::new();
        for (action, &span) in beat.actions.iter().zip(windows) {
            let cue = || Cue { span, verb: action.verb.clone(), range: action.range };
            match &action.verb {
                Verb::Place { piece, placement } => self.place(*piece, placement, span),
                Verb::Present { piece, placement } => self.present(*piece, placement, beat),
                _ => {}
            }
            for piece in action.verb.pieces() {
                self.summon(piece, beat.cut);
            }
            match &action.verb {
                Verb::Say(_) | Verb::Place { .. } | Verb::Present { .. } => {}
                Verb::Move(movement) => self.travel(movement, cue()),
                Verb::Mark { piece: subject, .. } | Verb::Act { subject, .. } | Verb::Look { subject, .. } => {
                    let presence = self.summon(*subject, beat.cut);
                    if removed_by(&action.verb).is_some() {
                        presence.leaves = Some(span);
                    }
                    presence.cues.push(cue());
                }
                Verb::Event(event) if is_transition(event.name) => {}
                verb => {
                    match verb {
                        Verb::Event(event) if event.name == "congela" => self.freeze(span.start),
                        Verb::Phrase(phrase) if let Some(pin) = pinning(phrase) => {
                            self.ties.apply(&pin, span.start, &self.pieces)
                        }
                        _ => self.clear_by(verb, span),
                    }
                    cues.push(cue());
                }
            }
        }
        if let Some(subject) = beat.subject() {
            self.summon(subject, beat.cut);
        }
        if beat.has_event("queda") {
            self.kept.extend(self.pieces.iter().map(|presence| presence.piece.id));
        }
        // A map is built up over many beats, until `mapa: se va`.
        let maps = self.pieces.iter().filter(|presence| matches!(presence.piece.kind, PieceKind::Map { .. }));
        self.kept.extend(maps.map(|presence| presence.piece.id));
        self.pieces.iter_mut().for_each(put_in_order);
        cues.sort_by(|a, b| a.span.start.total_cmp(&b.span.start));
        (self.in_frame(beat), cues)
    }

    /// A close shot of someone leaves out the figures that have no part in it. They are still there after it.
    fn in_frame(&self, beat: &Beat) -> Vec<Presence> {
        let size = beat.shot.as_ref().and_then(|shot| shot.size);
        if beat.subject().is_none() || !matches!(size, Some("corto" | "primer" | "detalle")) {
            return self.pieces.clone();
        }
        let mut needed = named_by(beat);
        for presence in &self.pieces {
            needed.extend(presence.placement.place.iter().flat_map(Place::pieces));
            needed.extend(presence.moved_to.as_ref().and_then(Destination::piece));
            needed.extend(presence.tie.map(|tie| tie.leader));
        }
        let is_shown = |presence: &&Presence| !presence.piece.is_cast() || needed.contains(&presence.piece.id);
        self.pieces.iter().filter(is_shown).cloned().collect()
    }

    fn place(&mut self, id: PieceId, placement: &'a Placement, span: Span) {
        self.placements.insert(id, placement);
        // A figure that is placed again only changes its place.
        let is_new = !self.positions.contains_key(&id);
        let piece = self.script.piece(id);
        if is_new && (piece.is_cast() || piece.by_house) {
            // The last sentence gives way, and so does the same member drawn with other arguments.
            let gives_way =
                |other: &Piece| if piece.by_house { other.by_house } else { other.identity == piece.identity };
            let earlier = self.pieces.iter_mut().rev().filter(|presence| gives_way(&presence.piece)).take(1);
            earlier.for_each(|presence| presence.leaves = presence.leaves.or(Some(span)));
        }
        let presence = self.summon(id, false);
        if is_new {
            presence.enters = Some(span);
        }
        if is_new || *placement != (Placement { stratum: placement.stratum, ..Placement::default() }) {
            (presence.placement, presence.moved_to) = (placement.clone(), None);
            (presence.has_moved, presence.tie) = (false, None);
            self.ties.cut(id);
        }
        self.summon(id, false).leaves = None;
    }

    fn present(&mut self, id: PieceId, placement: &'a Placement, beat: &Beat) {
        if self.positions.contains_key(&id) {
            return;
        }
        self.placements.insert(id, placement);
        if !self.gone.contains(&id) {
            self.summon(id, beat.cut);
        }
    }

    /// A piece's presence. One that is not on the table comes back as the beat opens.
    fn summon(&mut self, id: PieceId, is_cut: bool) -> &mut Presence {
        let at = *self.positions.entry(id).or_insert(self.pieces.len());
        if at == self.pieces.len() {
            let piece = Arc::clone(self.script.piece(id));
            let mut placement =
                self.placements.get(&id).map_or_else(Placement::default, |&placement| placement.clone());
            placement.place.take_if(|place| place.pieces().next().is_some());
            let enters =
                (!is_cut).then(|| Span { start: 0.0, end: durations::entrance(&piece.kind).min(shortest_movement()) });
            self.pieces.push(Presence {
                piece,
                placement,
                moved_to: None,
                has_moved: false,
                tie: None,
                rides: false,
                marks: Vec::new(),
                enters,
                leaves: None,
                cues: Vec::new(),
            });
        }
        &mut self.pieces[at]
    }

    fn travel(&mut self, movement: &Movement, cue: Cue) {
        self.ties.apply(movement, cue.span.start, &self.pieces);
        if movement.exits() {
            self.gone.insert(movement.subject);
            let behind = Span { start: cue.span.end, end: cue.span.end + STRAGGLE };
            for follower in self.pieces.iter_mut().filter(|other| self.ties.goes_with(other, movement.subject)) {
                follower.leaves = Some(behind);
            }
        }
        let presence = self.summon(movement.subject, false);
        if movement.exits() {
            presence.leaves = Some(cue.span);
        } else if movement.verb == "entra" && presence.leaves.take().is_none() && presence.cues.is_empty() {
            presence.enters = Some(cue.span);
        }
        presence.cues.push(cue);
    }

    /// `> congela`: what is on its way out stops short of the edge, and so stays.
    fn freeze(&mut self, at: f64) {
        self.is_frozen = true;
        self.ties.freeze();
        for presence in &mut self.pieces {
            let is_cut_short = |cue: &Cue| {
                matches!(&cue.verb, Verb::Move(movement) if movement.exits())
                    && cue.span.start < at
                    && at < cue.span.end
            };
            if presence.cues.iter().any(is_cut_short) {
                presence.leaves = None;
                self.gone.remove(&presence.piece.id);
            }
        }
    }

    fn clear_by(&mut self, verb: &Verb, span: Span) {
        let goes = |presence: &Presence| match verb {
            Verb::Event(event) => event.name == "barre" && presence.placement.stratum != Stratum::World,
            Verb::Phrase(_) if removed_by(verb) == Some(presence.piece.id) => true,
            Verb::Phrase(phrase) => {
                phrase.name == "mapa"
                    && phrase.words == ["se va"]
                    && matches!(presence.piece.kind, PieceKind::Map { .. })
            }
            _ => false,
        };
        if matches!(verb, Verb::Phrase(_)) || matches!(verb, Verb::Event(event) if event.name == "barre") {
            for presence in self.pieces.iter_mut().filter(|presence| presence.leaves.is_none() && goes(presence)) {
                presence.leaves = Some(span);
            }
        }
    }
}

/// The piece that a line takes off the table.
pub fn removed_by(verb: &Verb) -> Option<PieceId> {
    match verb {
        Verb::Move(movement) if movement.exits() => Some(movement.subject),
        Verb::Act { subject, action, .. } if action == "se va" || action == "se van" => Some(*subject),
        Verb::Phrase(phrase) if matches!(phrase.name, "recoge" | "se funde en") => {
            phrase.targets.first().and_then(Target::piece)
        }
        _ => None,
    }
}

/// `> continúa` plays again a piece's last movement, if it was in place and no line gives it another.
fn carried_on(presence: &Presence, beat: &Beat) -> Option<Cue> {
    let is_its_own = |verb: &Verb| matches!(verb, Verb::Move(movement) if movement.subject == presence.piece.id);
    let last = presence.cues.iter().rfind(|cue| is_its_own(&cue.verb))?;
    let is_in_place = matches!(&last.verb, Verb::Move(movement) if movement.destination.is_none());
    let span = Span { start: 0.0, end: last.span.length().max(shortest_movement()) };
    (is_in_place && !beat.actions.iter().any(|action| is_its_own(&action.verb))).then(|| Cue { span, ..last.clone() })
}

fn named_by(beat: &Beat) -> FxHashSet<PieceId> {
    beat.actions.iter().flat_map(|action| needs(&action.verb)).chain(beat.subject()).collect()
}

fn needs(verb: &Verb) -> Vec<PieceId> {
    match verb {
        Verb::Present { piece, .. } => vec![*piece],
        _ => verb.pieces().into_iter().chain(verb.aim()).collect(),
    }
}

/// It belongs to its own beat, even if the next brings nothing.
fn is_fleeting(presence: &Presence) -> bool {
    let kind = &presence.piece.kind;
    presence.piece.by_house || matches!(kind, PieceKind::Caption { .. } | PieceKind::Shout { .. } | PieceKind::Video(_))
}

/// Turns what a piece did in the last beat into how the next one finds it.
fn settle(presence: &mut Presence, staying: &FxHashSet<PieceId>) {
    presence.enters = None;
    for cue in std::mem::take(&mut presence.cues) {
        match cue.verb {
            Verb::Move(movement) => arrive(presence, movement),
            mark @ Verb::Mark { .. } if presence.marks.len() < MOST_OLD_MARKS => presence.marks.push(mark),
            _ => {}
        }
    }
    if let Some(Place::Flight { to, .. }) = &presence.placement.place {
        presence.placement.place = Some(Place::Beside { relation: "junto a", target: to.clone(), gap: None });
    }
    presence.placement.place.take_if(|place| place.pieces().any(|piece| !staying.contains(&piece)));
    presence.moved_to.take_if(|place| place.piece().is_some_and(|piece| !staying.contains(&piece)));
}

fn arrive(presence: &mut Presence, movement: Movement) {
    match movement.verb {
        "viaja" => presence.rides = movement.destination.is_none(),
        "se apea" => presence.rides = false,
        _ => {}
    }
    let leads = Tie::of(&movement, 0.0).is_some_and(|tie| tie.leader == movement.subject);
    let edge = presence.edge(&movement);
    presence.has_moved |= movement.destination.is_some();
    match if leads { movement.bearing } else { movement.destination } {
        Some(Destination::OffScreen(_)) => presence.moved_to = None,
        _ if matches!(movement.verb, "suelta" | "huye" | "esquiva") => {}
        Some(Destination::Place("borde")) => presence.moved_to = Some(Destination::Side(edge)),
        Some(destination) => presence.moved_to = Some(destination),
        None => {}
    }
}

/// Anchors can put a piece's actions out of their written order. It is in before the first, it
/// leaves after it is in, and no movement eats the turn of the next (the cap of §7.5).
fn put_in_order(presence: &mut Presence) {
    presence.cues.sort_by(|a, b| a.span.start.total_cmp(&b.span.start));
    if let (Some(enters), Some(first)) = (&mut presence.enters, presence.cues.first())
        && first.span.start < enters.start
    {
        let start = (first.span.start - enters.length()).max(0.0);
        *enters = Span { start, end: start + enters.length() };
    }
    if let (Some(enters), Some(leaves)) = (&mut presence.enters, presence.leaves)
        && leaves.start < enters.start
    {
        *enters = Span { start: 0.0, end: leaves.start.min(enters.length()) };
    }
    let mut next_start = f64::INFINITY;
    for cue in presence.cues.iter_mut().rev().filter(|cue| matches!(cue.verb, Verb::Move(_))) {
        cue.span.end = cue.span.end.min(next_start);
        next_start = cue.span.start;
    }
}
