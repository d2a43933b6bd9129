//! Builds statements, functions, beats and the cast from lines and their blocks.

use std::mem::replace;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Goal, Visit, Walker, flow, recovery};
use crate::body::Species;
use crate::grammar::{Member, Parsed};
use crate::program::{Beat, BeatKind, Branch, Function, Name, Stmt, StmtKind};
use crate::scope::{Declaration, Level, Names, Variables};
use crate::signatures::{Signature, Slot};
use crate::syntax::Head;
use crate::{drawn_as, report};

impl<'a> Walker<'a> {
    pub(super) fn statements(&mut self, lines: Range<usize>) -> Vec<Stmt> {
        let mut statements: Vec<Stmt> = Vec::new();
        // The last statement is an `if` of which every branch so far plays.
        let mut takes_branch = false;
        self.each_line(lines, |walker, visit| {
            let (range, continues) = (visit.line.code(), matches!(visit.line.head, Head::Else | Head::ElseIf));
            let kind = walker.statement(visit);
            takes_branch = kind.is_some() && (takes_branch || !continues);
            match (kind, statements.last_mut()) {
                (Some(kind), _) if !continues => statements.push(Stmt { range, kind }),
                (Some(StmtKind::If(more)), Some(Stmt { kind: StmtKind::If(branches), .. })) if takes_branch => {
                    branches.extend(more);
                }
                _ => {}
            }
        });
        statements
    }

    /// Statements that play one after another.
    fn sequence(&mut self, lines: Range<usize>, in_loop: bool) -> Vec<Stmt> {
        let was_in_loop = replace(&mut self.scope.in_loop, in_loop);
        let reported = self.found.diagnostics.len();
        let statements = self.statements(lines);
        self.scope.in_loop = was_in_loop;
        let whole = !self.found.diagnostics[reported..].iter().any(|diagnostic| diagnostic.is_error());
        self.found
            .diagnostics
            .extend(flow::unreachable(statements.iter().map(|statement| (0.into(), statement, whole))));
        statements
    }

    /// An `else` comes back as an `if` of one branch.
    fn statement(&mut self, visit: Visit<'a>) -> Option<StmtKind> {
        let (range, block, in_loop) = (visit.line.code(), visit.block.clone(), self.scope.in_loop);
        let Some(parsed) = visit.parsed.clone() else {
            self.faulty_statement(visit);
            return None;
        };
        if !matches!(parsed, Parsed::Define(_)) {
            visit.declared.iter().for_each(|variable| self.assign(&variable.name, Some(variable.kind)));
        }
        let branch = |condition, body| StmtKind::If(vec![Branch { range, condition, body }]);
        let kind = match parsed {
            Parsed::Line(line) => StmtKind::Line(line),
            Parsed::Assign(name, value, kind) => {
                self.assign(&name, Some(kind));
                StmtKind::Assign { name, value }
            }
            Parsed::Break => StmtKind::Break,
            Parsed::If(condition) | Parsed::ElseIf(condition) => branch(Some(condition), self.sequence(block, in_loop)),
            Parsed::Else => branch(None, self.sequence(block, in_loop)),
            Parsed::Repeat(times, counter) => StmtKind::Repeat { times, counter, body: self.sequence(block, true) },
            Parsed::For(name, values) => StmtKind::For { name, values, body: self.sequence(block, true) },
            Parsed::Forever => StmtKind::Forever(self.sequence(block, true)),
            Parsed::Together => StmtKind::Together(self.statements(block)),
            Parsed::While(condition) => StmtKind::While { condition, body: self.sequence(block, true) },
            Parsed::Until(condition) => StmtKind::Until { condition, body: self.sequence(block, true) },
            Parsed::When(condition) => StmtKind::When { condition, body: self.sequence(block, false) },
            Parsed::Floor(floor) => StmtKind::Floor { floor, body: self.sequence(block, in_loop) },
            Parsed::Track(owner) => {
                self.found.has_tracks = true;
                StmtKind::Track { owner, body: self.sequence(block, false) }
            }
            Parsed::Define(name) => {
                self.define(name, visit);
                return None;
            }
            Parsed::Body(who) => {
                self.found.members.push((Member::new(who.model.clone(), who), range));
                return None;
            }
            Parsed::End
            | Parsed::Cast
            | Parsed::Member(_)
            | Parsed::Character(..)
            | Parsed::Wait(_)
            | Parsed::Camera(_) => {
                return None;
            }
        };
        visit.plays.then_some(kind)
    }

    /// A faulty line still declares its names, and its block is checked, though not played.
    fn faulty_statement(&mut self, visit: Visit<'a>) {
        let line = visit.line;
        let keyword = recovery::keyword(line, !visit.block.is_empty());
        if keyword == "define" {
            return self.define(recovery::name_at(line, 1).unwrap_or_default(), visit);
        }
        if let Some(who) = recovery::body(line).filter(|_| line.whole.start() == 0.into()) {
            self.found.members.push((Member::new(who.model.clone(), who), line.code()));
        }
        if let Some(name) = recovery::variable(line, keyword) {
            self.assign(&name, visit.declared.first().map(|variable| variable.kind));
        }
        // A character's lines, where no character's can stand, are not this actor's to check.
        if !(line.word(1) == ":" && self.scope.context.actors.contains_key(line.word(0))) && line.head != Head::Cast {
            self.sequence(visit.block, true);
        }
    }

    fn define(&mut self, name: Name, visit: Visit<'a>) {
        let broken = visit.parsed.is_none();
        let mut variables = Variables::default();
        visit.declared.iter().for_each(|parameter| variables.assign(&parameter.name, Some(parameter.kind)));
        if broken {
            recovery::parameters(visit.line).for_each(|name| variables.assign(name, None));
        }
        let slot = |parameter: &crate::program::Parameter| Slot {
            name: parameter.name.clone(),
            kind: parameter.kind,
            required: parameter.default.is_none(),
        };
        let parameters = visit.declared.iter().map(slot).collect();
        let signature = Signature { name: name.clone(), parameters, in_library: false, broken };
        if !name.is_empty() {
            self.found.declarations.push((self.actor(), Declaration::Function(Arc::new(signature))));
        }
        let enclosing = self.scope.function.replace((name.clone(), variables));
        let enclosing_header = self.scope.header.replace(visit.block.start - 1);
        let mut body = self.sequence(visit.block, false);
        (self.scope.function, self.scope.header) = (enclosing, enclosing_header);
        if !visit.plays {
            body.clear();
        }
        if !broken {
            let function =
                Function { name, parameters: visit.declared, body, range: visit.line.code(), in_library: false };
            self.found.functions.push((self.actor(), function));
        }
    }

    pub(super) fn beats(&mut self, lines: Range<usize>) -> Vec<Beat> {
        let mut beats = Vec::new();
        self.each_line(lines, |walker, visit| {
            let (range, plays) = (visit.line.code(), visit.plays);
            beats.extend(walker.beat(visit).filter(|_| plays).map(|kind| Beat { range, kind }));
        });
        beats
    }

    fn beat(&mut self, visit: Visit<'a>) -> Option<BeatKind> {
        let Visit { line, parsed, block, .. } = visit;
        match parsed {
            Some(Parsed::Character(name, Some(said))) => {
                Some(BeatKind::Actor { name, body: vec![Stmt { range: line.code(), kind: StmtKind::Line(said) }] })
            }
            Some(Parsed::Character(name, None)) => Some(BeatKind::Actor { body: self.character(&name, block), name }),
            Some(Parsed::Together) => Some(BeatKind::Together(self.beats(block))),
            Some(Parsed::Repeat(times, _)) => Some(BeatKind::Repeat { times, body: self.beats(block) }),
            Some(Parsed::Wait(seconds)) => Some(BeatKind::Wait(seconds)),
            Some(Parsed::Camera(camera)) => Some(BeatKind::Camera(camera)),
            _ => {
                match recovery::keyword(line, true) {
                    _ if line.head == Head::Cast => self.cast(block),
                    _ if self.scope.context.actors.contains_key(line.word(0)) => {
                        self.character(&line.tokens[0].text, block);
                    }
                    "together" | "repeat" => drop(self.beats(block)),
                    // Whose lines these are is not known, so neither are their words.
                    _ => {}
                }
                None
            }
        }
    }

    fn character(&mut self, name: &Name, lines: Range<usize>) -> Vec<Stmt> {
        let level = replace(&mut self.scope.level, Level::Actor(name.clone()));
        let statements = self.sequence(lines, false);
        self.scope.level = level;
        statements
    }

    fn cast(&mut self, lines: Range<usize>) {
        // A character may face one that is listed later.
        for name in self.item.lines[lines.clone()].iter().filter_map(|line| recovery::name_at(line, 0)) {
            self.scope.context.actors.entry(name).or_insert_with(|| Names::new(Species::Person));
        }
        let level = replace(&mut self.scope.level, Level::Cast);
        let mut first_lines = FxHashMap::default();
        self.each_line(lines, |walker, visit| {
            let member = match visit.parsed {
                Some(Parsed::Member(member)) => Some(member),
                _ => recovery::member(visit.line),
            };
            let Some(mut member) = member else { return };
            member.drawn_as = drawn_as::find(&walker.item.text[visit.line.whole]).map(|(_, name)| name);
            match first_lines.get(&member.name) {
                None => {
                    first_lines.insert(member.name.clone(), visit.line);
                    walker.found.members.push((member, visit.line.code()));
                }
                Some(first) if visit.plays && walker.goal == Goal::Everything => {
                    walker.found.roles[visit.block.start - 1] = None;
                    walker.found.diagnostics.push(report::cast_twice(first, visit.line));
                }
                Some(_) => {}
            }
        });
        self.scope.level = level;
    }
}
