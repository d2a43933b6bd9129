//! Track conflicts: two owners of one part, and clauses that name a part that is not theirs to move.
//!
//! A side held in a variable conflicts only where it must, whatever its value.

use std::collections::BTreeMap;

use retablo_base::{Diagnostic, Related, TextRange, TextSize, limits};
use rustc_hash::FxHashSet;

use crate::body::{Body, End};
use crate::program::{Actor, Beat, BeatKind, Clause, Deed, Expr, PartRef, Play, Program, Stmt, StmtKind};

/// Calls under tracks under calls multiply. After this many comparisons the search ends with what it has.
const BUDGET: usize = 2_000_000;

pub fn conflicts(program: &Program, text: &str) -> Vec<Diagnostic> {
    let mut search =
        Search { text, owners: Vec::new(), visited: FxHashSet::default(), spent: 0, depth: 0, found: BTreeMap::new() };
    match &program.play {
        Play::Solo(statements) => program.actors.iter().for_each(|actor| search.block(actor, statements, None)),
        Play::Scene(beats) => search.beats(program, beats),
    }
    for actor in &program.actors {
        actor.functions.values().for_each(|function| search.block(actor, &function.body, None));
    }
    search.found.into_values().collect()
}

#[derive(Clone, Copy)]
struct Track<'a> {
    owner: &'a PartRef,
    header: TextRange,
    /// The line being looked at is inside it.
    entered: bool,
}

struct Search<'a> {
    text: &'a str,
    /// The tracks of every block around the line being looked at.
    owners: Vec<Track<'a>>,
    /// Functions, each with the tracks that it has been called under.
    visited: FxHashSet<(TextRange, Vec<(TextRange, bool)>)>,
    spent: usize,
    depth: usize,
    found: BTreeMap<TextSize, Diagnostic>,
}

impl<'a> Search<'a> {
    fn beats(&mut self, program: &'a Program, beats: &'a [Beat]) {
        for beat in beats {
            match &beat.kind {
                BeatKind::Actor { name, body } => {
                    program
                        .actor_named(name)
                        .into_iter()
                        .for_each(|index| self.block(&program.actors[index], body, None));
                }
                BeatKind::Together(body) | BeatKind::Repeat { body, .. } => self.beats(program, body),
                BeatKind::Wait(_) | BeatKind::Camera(_) => {}
            }
        }
    }

    /// `own` is the innermost track that the block is in.
    fn block(&mut self, actor: &'a Actor, statements: &'a [Stmt], own: Option<Track<'a>>) {
        if self.depth > 2 * limits::NESTING {
            return;
        }
        self.depth += 1;
        let outer = self.owners.len();
        for statement in statements {
            if let StmtKind::Track { owner, .. } = &statement.kind {
                self.claim(actor.species.body(), Track { owner, header: statement.range, entered: false });
            }
        }
        let mut next_track = outer;
        for statement in statements {
            match &statement.kind {
                StmtKind::Line(line) => line.clauses.iter().for_each(|clause| self.clause(actor, clause, own)),
                StmtKind::Track { body, .. } => {
                    self.owners[next_track].entered = true;
                    self.block(actor, body, Some(self.owners[next_track]));
                    self.owners[next_track].entered = false;
                    next_track += 1;
                }
                // A `when` overrides whatever it moves.
                StmtKind::When { body, .. } => {
                    let owners = std::mem::take(&mut self.owners);
                    self.block(actor, body, None);
                    self.owners = owners;
                }
                other => other.blocks().into_iter().for_each(|body| self.block(actor, body, own)),
            }
        }
        self.owners.truncate(outer);
        self.depth -= 1;
    }

    fn claim(&mut self, body: Body, track: Track<'a>) {
        let clashes =
            |other: &Track<'_>| meets(body, other.owner, track.owner) || meets(body, track.owner, other.owner);
        if let Some(rival) = self.rival(|other| other.header != track.header && clashes(other)) {
            let message = format!("this track and `{}` own the same part", &self.text[rival.header]);
            self.warn(track.header, message, "put the lines of both in one track, or give each its own part", rival);
        }
        self.owners.push(track);
    }

    fn clause(&mut self, actor: &'a Actor, clause: &'a Clause, own: Option<Track<'a>>) {
        let body = actor.species.body();
        match &clause.deed {
            Deed::Joint(joint) => {
                let part = &joint.part;
                // Where its own track owns the part too, the two headers have the warning.
                let is_own = own.is_some_and(|own| meets(body, own.owner, part));
                if let Some(rival) = self.rival(|track| !is_own && meets(body, track.owner, part)) {
                    let message = format!("the track `{}` owns {part}", &self.text[rival.header]);
                    self.warn(clause.range, message, "move the clause into that track", rival);
                } else if let Some(own) = own.filter(|own| strays(body, own.owner, &joint.part)) {
                    let message = format!("this track, `{}`, does not own {part}", &self.text[own.header]);
                    self.warn(
                        clause.range,
                        message,
                        "move the clause out of the track, or into a track of its own",
                        own,
                    );
                }
            }
            Deed::Call(call) if !call.in_library && !self.owners.is_empty() && self.spend() => {
                let tracks = self.owners.iter().map(|track| (track.header, track.entered)).collect();
                let Some(function) = actor.called(call) else { return };
                let recurses =
                    self.owners.iter().any(|track| function.body.iter().any(|first| first.range == track.header));
                if !recurses && self.visited.insert((function.range, tracks)) {
                    self.block(actor, &function.body, own);
                }
            }
            _ => {}
        }
    }

    /// A track that the line is not inside.
    fn rival(&mut self, matches: impl Fn(&Track<'a>) -> bool) -> Option<Track<'a>> {
        self.spend().then(|| self.owners.iter().copied().find(|track| !track.entered && matches(track)))?
    }

    fn spend(&mut self) -> bool {
        self.spent += self.owners.len();
        self.spent < BUDGET
    }

    fn warn(&mut self, range: TextRange, message: String, help: &str, track: Track<'_>) {
        let related = Related::here(track.header, "the track is here");
        let warning = Diagnostic::warning("MOT-105", range, message).with_help(help).with_related(related);
        self.found.entry(range.start()).or_insert(warning);
    }
}

/// Whether a track on `owner` surely owns some of `named`.
fn meets(body: Body, owner: &PartRef, named: &PartRef) -> bool {
    let sides_meet = owner.side.is_none() || named.side.is_none() || owner.side == named.side;
    let ends_meet = owner.end.is_none_or(|end| ends(body, named).is_empty() || ends(body, named).contains(&end));
    body.owns(owner.part, named.part) && sides_meet && ends_meet
}

/// Whether some of `named` is surely not `owner`'s.
fn strays(body: Body, owner: &PartRef, named: &PartRef) -> bool {
    let other_side = match (&owner.side, &named.side) {
        (Some(_), None) => true,
        (Some(Expr::Constant(owned)), Some(Expr::Constant(side))) => owned != side,
        (Some(Expr::Variable(a)), Some(Expr::Other(b))) | (Some(Expr::Other(a)), Some(Expr::Variable(b))) => a == b,
        _ => false,
    };
    let other_end = owner.end.is_some_and(|owned| ends(body, named).iter().any(|&end| end != owned));
    !body.owns(owner.part, named.part) || other_side || other_end
}

fn ends(body: Body, reference: &PartRef) -> &[End] {
    if reference.end.is_some() { reference.end.as_slice() } else { body.ends(reference.part) }
}
