//! What can play in place of a file as it is written: one function alone, or the same lines on another body.

mod arguments;
mod surroundings;

use std::sync::Arc;

use retablo_base::{Diagnostic, Excerpt, Repertoire, RunOptions, Severity, Source, TextRange};

use self::surroundings::{clauses, presets, reachable};
use crate::body::Species;
use crate::file::Recast;
use crate::grammar::{self, Parsed};
use crate::program::{Actor, Call, Clause, Deed, Facing, Function, Line, Name, Play, Program, Social, Stmt, StmtKind};
use crate::reader::Reader;
use crate::report::{listed, quoted};
use crate::scope::{Context, Scope};
use crate::syntax::{self, Item};

/// A message names no more choices than this.
const MOST_CHOICES: usize = 20;

pub struct Staged {
    /// Its ranges are in the file.
    pub program: Arc<Program>,
    /// A warning for each line that plays on the file's own body, but not on this one.
    pub misfits: Vec<Diagnostic>,
}

pub fn repertoire(program: &Program, source: &Source) -> Repertoire {
    let layout = Item::parse(source.text());
    let excerpt = |(actor, function): (&Actor, &Function)| Excerpt {
        id: id(program, actor, function),
        range: extent(&layout, function),
        body: actor.species.word().to_owned(),
        parameters: arguments::parameters(program, actor, function),
    };
    Repertoire {
        bodies: Species::ALL.iter().map(|species| species.word().to_owned()).collect(),
        body: solo(program).map(|actor| actor.species.word().to_owned()),
        excerpts: functions(program).into_iter().map(excerpt).collect(),
    }
}

/// The program that `options` ask for, or the sentence that says why they do not fit.
pub fn stage(program: &Arc<Program>, source: &Arc<Source>, options: &RunOptions) -> Result<Staged, String> {
    let body = options.body.as_deref().map(species).transpose()?;
    let Some(wanted) = &options.excerpt else {
        if let Some((name, _)) = options.inputs.first() {
            let name = quoted(name);
            return Err(format!(
                "a .motion program takes no inputs unless a function plays alone, so {name} cannot be set"
            ));
        }
        return match (body, solo(program)) {
            (Some(species), Some(actor)) if species != actor.species => {
                let (program, _, misfits) = reread(source, actor, species);
                Ok(Staged { program, misfits })
            }
            (Some(_), None) => Err(format!(
                "a scene's cast chooses its bodies, but a function can play on another: {}",
                choices(program)
            )),
            _ => Ok(Staged { program: program.clone(), misfits: Vec::new() }),
        };
    };
    let (actor, function) = find(program, wanted)?;
    let arguments = arguments::given(program, actor, function, &options.inputs)?;
    let (read, errors, mut misfits) = match body.filter(|&species| species != actor.species) {
        Some(species) => reread(source, actor, species),
        None if program.has_errors => (program.clone(), Reader::of(source).errors(None), Vec::new()),
        None => (program.clone(), Vec::new(), Vec::new()),
    };
    let place = program.actors.iter().position(|other| other.name == actor.name).unwrap_or(0);
    let actor = &read.actors[place];
    let mut has_errors = false;
    if !errors.is_empty() {
        let layout = Item::parse(source.text());
        let extents: Vec<_> =
            reachable(actor, &function.name).iter().map(|function| extent(&layout, function)).collect();
        let is_played = |found: &Diagnostic| extents.iter().any(|extent| extent.contains_range(found.range));
        misfits.retain(is_played);
        has_errors = errors.iter().any(is_played);
    }
    let call = Call { function: function.name.clone(), in_library: false, arguments };
    Ok(Staged { program: Arc::new(Program { has_errors, ..alone(&read, actor, call, function.range) }), misfits })
}

/// Makes `call` from the function's own header. Of a cast it keeps only those whom the function names.
fn alone(program: &Program, actor: &Actor, call: Call, range: TextRange) -> Program {
    let (mut statements, played) = (presets(program, actor, &call.function), reachable(actor, &call.function));
    let line = Line { clauses: vec![Clause { range, deed: Deed::Call(call) }], over: None };
    statements.push(Stmt { range, kind: StmtKind::Line(line) });

    let named: Vec<&Name> = played.iter().flat_map(|function| clauses(&function.body)).filter_map(partner).collect();
    let others = program.actors.iter().filter(|other| other.name != actor.name && named.contains(&&other.name));
    let mut actors: Vec<Actor> = std::iter::once(actor).chain(others).cloned().collect();
    let present: Vec<Name> = actors.iter().map(|actor| actor.name.clone()).collect();
    for actor in &mut actors {
        if present.len() == 1 {
            actor.at = [0.0; 2];
        }
        if present.len() == 1 || matches!(&actor.facing, Facing::Toward(whom) if !present.contains(whom)) {
            actor.facing = Facing::Degrees(0.0);
        }
    }
    Program { actors, play: Play::Solo(statements), has_errors: program.has_errors }
}

fn partner(clause: &Clause) -> Option<&Name> {
    use Social::*;
    match &clause.deed {
        Deed::Social(LooksAt(whom) | TurnsTo(whom) | WalksTo(whom) | RunsTo(whom) | RidesTo(whom)) => Some(whom),
        _ => None,
    }
}

/// The file with `actor` on another body, its errors there, and as warnings those that it has only there.
fn reread(source: &Arc<Source>, actor: &Actor, species: Species) -> (Arc<Program>, Vec<Diagnostic>, Vec<Diagnostic>) {
    let (reader, recast) = (Reader::of(source), Recast { actor: actor.name.clone(), species });
    let (program, errors) = (reader.program(Some(&recast)), reader.errors(Some(&recast)));
    let line = |found: &Diagnostic| source.line_and_column(found.range.start()).0;
    let faulty: Vec<_> = reader.errors(None).iter().map(line).collect();
    // Their fixes are left out, since they would break the line on its own body.
    let misfit = |error: &Diagnostic| {
        let message = format!("this plays nothing on a {}: {}", species.word(), error.message);
        Diagnostic { help: error.help.clone(), ..Diagnostic::new(Severity::Warning, error.code, error.range, message) }
    };
    let misfits = errors.iter().filter(|error| faulty.binary_search(&line(error)).is_err()).map(misfit).collect();
    (program, errors, misfits)
}

fn solo(program: &Program) -> Option<&Actor> {
    program.actors.first().filter(|_| matches!(program.play, Play::Solo(_)))
}

/// In the order of the text.
fn functions(program: &Program) -> Vec<(&Actor, &Function)> {
    let own =
        program.actors.iter().flat_map(|actor| actor.functions.values().map(move |function| (actor, &**function)));
    let mut all: Vec<_> = own.collect();
    all.sort_by_key(|(_, function)| function.range.start());
    all
}

fn id(program: &Program, actor: &Actor, function: &Function) -> String {
    match program.play {
        Play::Solo(_) => function.name.to_string(),
        Play::Scene(_) => format!("{}.{}", actor.name, function.name),
    }
}

/// The header and the block.
fn extent(layout: &Item, function: &Function) -> TextRange {
    layout.line_at(function.range.start().into()).map_or(function.range, |header| layout.extent(header))
}

/// By its id, or in a scene by a name that only one character has.
fn find<'p>(program: &'p Program, wanted: &str) -> Result<(&'p Actor, &'p Function), String> {
    let name = wanted.split('.').map(spelling).collect::<Vec<_>>().join(".");
    let mut found = functions(program);
    found.retain(|(actor, function)| *function.name == name || id(program, actor, function) == name);
    match found[..] {
        [only] => Ok(only),
        [] => Err(format!("{} is not a function of this file: {}", quoted(wanted), choices(program))),
        _ => Err(format!("more than one character has {}: {}", quoted(wanted), choices(program))),
    }
}

/// A name as the language keeps it, whatever its case, and with `_` for spaces.
fn spelling(name: &str) -> String {
    syntax::tokens(name, 0.into()).iter().map(|token| &*token.text).collect::<Vec<_>>().join("_")
}

fn choices(program: &Program) -> String {
    let all = functions(program);
    let ids = all.iter().take(MOST_CHOICES).map(|(actor, function)| quoted(&id(program, actor, function)));
    let more = (all.len() > MOST_CHOICES).then(|| format!("one of {} more", all.len() - MOST_CHOICES));
    if all.is_empty() { "it defines none".to_owned() } else { format!("choose {}", listed(ids.chain(more), "or")) }
}

/// As an `on` line names it, but a person is only `person`, so that a misspelt animal is refused.
fn species(body: &str) -> Result<Species, String> {
    let scope = Scope::new(Context { opens: true, ..Context::solo(Species::Person) });
    match grammar::read(&syntax::tokens(&format!("on {body}"), 0.into()), &scope).result {
        Ok(Parsed::Body(who)) if *who.model == *who.species.word() => Ok(who.species),
        _ => {
            let bodies = listed(Species::ALL.iter().map(|species| quoted(species.word())), "or");
            Err(format!("{} is not a body: choose {bodies}", quoted(body)))
        }
    }
}
