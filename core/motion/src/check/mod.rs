//! Checks one item: walks its blocks, reads each line in its scope, and builds what will play.

mod blocks;
pub mod flow;
mod recovery;
pub mod slips;
pub mod tracks;

use std::ops::Range;

use retablo_base::{Diagnostic, TextRange, limits};
use rustc_hash::FxHashMap;

use crate::grammar::{self, Member, Parsed, Problem, Reading, Role};
use crate::names::{Named, Naming};
use crate::program::{Beat, Function, Kind, Name, Stmt};
use crate::report;
use crate::scope::{Context, Declaration, Level, Scope};
use crate::syntax::{Fault, Head, Item, Line};

/// What checking an item found. Every range is relative to the item.
#[derive(Debug, Default, PartialEq)]
pub struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    /// The words in error that a name from elsewhere in the file might mend.
    pub doubtful_words: Vec<Name>,
    /// Each with the name of its actor.
    pub declarations: Vec<(Name, Declaration)>,
    pub functions: Vec<(Name, Function)>,
    /// The cast, or the one body that the item chooses.
    pub members: Vec<(Member, TextRange)>,
    pub statements: Vec<Stmt>,
    pub beats: Vec<Beat>,
    pub has_tracks: bool,
    /// For each line of the item; `None` where it does not play.
    pub roles: Vec<Option<Vec<Role>>>,
    /// In the order of the text. A line with an error has those that it got as far as.
    pub namings: Vec<Naming>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Only [`Checked::declarations`] and [`Checked::members`].
    Declarations,
    Everything,
    /// Only the scope of the line with this index.
    ScopeOf(usize),
    /// Only how each line is read.
    Readings,
}

/// How a line was read, and where it stands.
pub struct Read {
    pub reading: Reading,
    pub level: Level,
    /// As [`Scope::header`].
    pub header: Option<usize>,
}

pub fn check(item: &Item, context: Context, goal: Goal) -> Checked {
    Walker::walk(item, context, goal).found
}

/// `None` under a character who is not in the cast, or past the deepest nesting.
pub fn scope_of(item: &Item, context: Context, line: usize) -> Option<Scope> {
    Walker::walk(item, context, Goal::ScopeOf(line)).wanted_scope
}

/// By the index of their line. Those with no [`scope_of`] are missing.
pub fn readings(item: &Item, context: Context) -> FxHashMap<usize, Read> {
    Walker::walk(item, context, Goal::Readings).readings
}

struct Walker<'a> {
    item: &'a Item,
    goal: Goal,
    scope: Scope,
    depth: usize,
    /// Lines that are indented under one that opens no block, with that line.
    stray_block: Option<(usize, usize)>,
    found: Checked,
    wanted_scope: Option<Scope>,
    readings: FxHashMap<usize, Read>,
}

/// A line that has been read, and whose error, if any, has been reported.
struct Visit<'a> {
    line: &'a Line,
    /// `None` if it is in no form.
    parsed: Option<Parsed>,
    plays: bool,
    /// The parameters or the loop variable, as far as they were read.
    declared: Vec<crate::program::Parameter>,
    block: Range<usize>,
}

impl<'a> Walker<'a> {
    fn walk(item: &'a Item, context: Context, goal: Goal) -> Self {
        let found = Checked { roles: vec![None; item.lines.len()], ..Checked::default() };
        let scope = Scope::new(context);
        let readings = FxHashMap::default();
        let mut walker = Self { item, goal, scope, depth: 0, stray_block: None, found, wanted_scope: None, readings };
        let all = 0..item.lines.len();
        if walker.scope.context.is_scene {
            walker.found.beats = walker.beats(all);
        } else {
            walker.found.statements = walker.statements(all);
        }
        walker
    }

    /// Visits the lines of one block, not those of the blocks within it.
    fn each_line(&mut self, lines: Range<usize>, mut handle: impl FnMut(&mut Self, Visit<'a>)) {
        if self.depth > limits::NESTING && !lines.is_empty() {
            self.found.diagnostics.push(report::too_deep(&self.item.lines[lines.start]));
            return;
        }
        self.depth += 1;
        let (mut index, mut after_if) = (lines.start, false);
        while index < lines.end {
            self.scope.after_if = after_if;
            let mut visit = self.visit(index);
            let line = visit.line;
            after_if = line.head.takes_else()
                || (visit.parsed.is_none() && !visit.block.is_empty() && line.head == Head::Plain);
            // Lines that are indented for no reason are still this block's own.
            let is_header = visit.parsed.as_ref().is_none_or(Parsed::is_header);
            if !is_header && !visit.block.is_empty() {
                self.stray_block = Some((index + 1, index));
                visit.block.end = index + 1;
            }
            index = visit.block.end;
            handle(self, visit);
        }
        self.depth -= 1;
    }

    fn visit(&mut self, index: usize) -> Visit<'a> {
        let line = &self.item.lines[index];
        let block = index + 1..line.block_end;
        if self.goal == Goal::ScopeOf(index) {
            self.wanted_scope = Some(self.scope.clone());
        }
        let declares_nothing =
            block.is_empty() && line.head == Head::Plain && !line.is_assignment() && line.word(0) != "on";
        if !matches!(self.goal, Goal::Everything | Goal::Readings) && declares_nothing {
            self.scope.context.opens = false;
            return Visit { line, parsed: None, plays: false, declared: Vec::new(), block };
        }
        let reading = grammar::read(&line.tokens, &self.scope);
        let error = if self.goal == Goal::Everything { self.error(index, &reading) } else { None };
        self.scope.context.opens = false;
        self.note_namings(index, &reading);
        if self.goal == Goal::Readings {
            let (level, header) = (self.scope.level.clone(), self.scope.header);
            self.readings.insert(index, Read { reading: reading.clone(), level, header });
        }
        let plays = error.is_none() && reading.result.is_ok() && !reading.leans_on_error;
        if plays {
            self.found.roles[index] = Some(reading.roles);
        }
        self.found.diagnostics.extend(error);
        self.scope.context.is_flooded |= self.found.diagnostics.len() >= report::SEARCHED_ERRORS;
        let parsed =
            reading.result.ok().filter(|parsed| !(reading.leans_on_error && matches!(parsed, Parsed::Assign(..))));
        Visit { line, parsed, plays, declared: reading.declared, block }
    }

    fn note_namings(&mut self, line: usize, reading: &Reading) {
        let is_define = self.item.lines[line].word(0) == "define";
        for (token, _) in reading.roles.iter().enumerate().filter(|(_, role)| **role == Role::NewName) {
            let named = match self.scope.level {
                Level::Cast => Named::Character,
                _ if is_define && token == 1 => Named::Function,
                _ => Named::Variable { header: if is_define { Some(line) } else { self.scope.header } },
            };
            self.found.namings.push(Naming { named, actor: self.actor(), line, token });
        }
    }

    /// A line has one error at most, and one of layout comes first.
    fn error(&mut self, index: usize, reading: &Reading) -> Option<Diagnostic> {
        let line = &self.item.lines[index];
        if let Some((_, above)) = self.stray_block.filter(|&(first, _)| first == index) {
            return Some(report::stray_block(self.item, above, &self.scope));
        }
        match line.fault {
            Some(Fault::Misaligned) => return Some(report::misaligned(self.item, index)),
            Some(Fault::StrayEnd) => return Some(report::stray_end(self.item, index)),
            None => {}
        }
        let is_header = match &reading.result {
            Ok(parsed) => parsed.is_header(),
            Err(_) => line.head != Head::Plain && line.head != Head::End && line.ends_with_colon(),
        };
        if is_header && line.block_end == index + 1 {
            return Some(report::empty_block(self.item, line));
        }
        let failure = reading.result.as_ref().err()?;
        if reading.leans_on_error && failure.problem != Problem::Unknown {
            return None;
        }
        self.found.doubtful_words.extend(line.tokens.get(failure.tokens.start).map(|token| token.text.clone()));
        Some(report::failure(self.item, line, &self.scope, reading, failure))
    }

    fn assign(&mut self, name: &Name, kind: Option<Kind>) {
        match &mut self.scope.function {
            Some((_, variables)) => variables.assign(name, kind),
            None => {
                let declaration = Declaration::Variable(name.clone(), kind);
                self.scope.context.declare(&self.actor(), &declaration);
                self.found.declarations.push((self.actor(), declaration));
            }
        }
    }

    fn actor(&self) -> Name {
        match &self.scope.level {
            Level::Actor(name) => name.clone(),
            Level::Cast | Level::Scene => Name::default(),
        }
    }
}

impl Checked {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}
