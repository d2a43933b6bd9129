//! Joins a file's checked items into one program, with ranges in the file.

use std::sync::Arc;

use retablo_base::{Db, File, TextRange, TextSize};
use rustc_hash::FxHashMap;

use crate::file::{Analysis, analyse};
use crate::grammar::Member;
use crate::library;
use crate::program::{Actor, Beat, BeatKind, Functions, Play, Program, Stmt, StmtKind};

/// Metres between characters that the cast gives no place.
const SPACING: f64 = 1.2;

/// All of the file that can play. A file with errors has a program too.
pub fn program(db: &dyn Db, file: File) -> Arc<Program> {
    link(db, file).clone()
}

#[salsa::tracked]
fn link(db: &dyn Db, file: File) -> Arc<Program> {
    join(db, analyse(db, file))
}

pub fn join(db: &dyn Db, analysis: &Analysis) -> Arc<Program> {
    let (mut statements, mut beats) = (Vec::new(), Vec::new());
    let mut functions: FxHashMap<&str, Functions> = FxHashMap::default();
    for placed in &analysis.items {
        db.unwind_if_revision_cancelled();
        let (start, first_statement, first_beat) = (placed.range.start(), statements.len(), beats.len());
        statements.extend_from_slice(&placed.checked.statements);
        shift(&mut statements[first_statement..], start);
        beats.extend_from_slice(&placed.checked.beats);
        shift_beats(&mut beats[first_beat..], start);
        for (actor, function) in &placed.checked.functions {
            let mut function = function.clone();
            function.range += start;
            shift(&mut function.body, start);
            let known = functions.entry(actor).or_default();
            // One that is defined inside another is finished first, but comes later in the file.
            if known.get(&function.name).is_none_or(|earlier| earlier.range.start() < function.range.start()) {
                known.insert(function.name.clone(), Arc::new(function));
            }
        }
    }
    let is_scene = analysis.context.is_scene;
    let actor = |(index, (member, range)): (usize, &(Member, TextRange))| Actor {
        name: member.name.clone(),
        drawn_as: member.drawn_as.as_ref().unwrap_or(&member.name).clone(),
        species: member.who.species,
        model: member.who.model.clone(),
        at: member.at.unwrap_or([index as f64 * SPACING, 0.0]),
        facing: member.facing.clone(),
        size: member.size,
        range: *range,
        functions: functions.remove(if is_scene { &*member.name } else { "" }).unwrap_or_default(),
        library: library::functions(member.who.species.body()).clone(),
    };
    let actors = analysis.members.iter().enumerate().map(actor).collect();
    let has_errors = analysis.items.iter().any(|placed| placed.checked.has_errors());
    let play = if is_scene { Play::Scene(beats) } else { Play::Solo(statements) };
    Arc::new(Program { actors, play, has_errors })
}

fn shift(statements: &mut [Stmt], by: TextSize) {
    for statement in statements {
        statement.range += by;
        match &mut statement.kind {
            StmtKind::Line(line) => line.clauses.iter_mut().for_each(|clause| clause.range += by),
            StmtKind::If(branches) => branches.iter_mut().for_each(|branch| {
                branch.range += by;
                shift(&mut branch.body, by);
            }),
            StmtKind::Repeat { body, .. }
            | StmtKind::For { body, .. }
            | StmtKind::Forever(body)
            | StmtKind::Together(body)
            | StmtKind::While { body, .. }
            | StmtKind::Until { body, .. }
            | StmtKind::When { body, .. }
            | StmtKind::Floor { body, .. }
            | StmtKind::Track { body, .. } => shift(body, by),
            StmtKind::Assign { .. } | StmtKind::Break => {}
        }
    }
}

fn shift_beats(beats: &mut [Beat], by: TextSize) {
    for beat in beats {
        beat.range += by;
        match &mut beat.kind {
            BeatKind::Actor { body, .. } => shift(body, by),
            BeatKind::Together(body) | BeatKind::Repeat { body, .. } => shift_beats(body, by),
            BeatKind::Wait(_) | BeatKind::Camera(_) => {}
        }
    }
}
