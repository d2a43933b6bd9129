//! The queries on a file. It is split into items, and each item is checked knowing only the names that it mentions.

mod items;
mod passages;

use std::sync::Arc;

use retablo_base::{Db, Diagnostic, File, Severity, TextRange, TextSize, range};
use rustc_hash::FxHashMap;

use self::items::{ItemText, Task, read_item};
use self::passages::{CheckedPassage, Defined, functions};
use crate::body::Species;
use crate::check::{Checked, Read, flow, slips, tracks};
use crate::grammar::{Member, Who};
use crate::program::Name;
use crate::report::SEARCHED_ERRORS;
use crate::scope::{Context, Declaration, Functions, Names};
use crate::syntax::{self, Item};

#[derive(Debug, PartialEq)]
pub struct Analysis {
    pub items: Vec<Placed>,
    /// Every name of the file, as known at its top.
    pub context: Context,
    /// The cast, or the one actor, with ranges in the file.
    pub members: Vec<(Member, TextRange)>,
    /// The index of the cast, or outside a scene of the first item.
    pub opening: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub range: TextRange,
    pub item: Arc<Item>,
    pub checked: Arc<Checked>,
}

/// Another body for one actor than the file gives it.
pub struct Recast {
    pub actor: Name,
    pub species: Species,
}

/// An [`Analysis`] that is still in passages, which is all that most diagnostics need.
struct CheckedFile {
    passages: Vec<(TextSize, Arc<CheckedPassage>)>,
    /// Without the functions.
    context: Context,
    functions: Arc<Functions>,
    members: Vec<(Member, TextRange)>,
    opening: usize,
}

pub fn diagnostics(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let passages = &check_file(db, file).passages;
    if passages.is_empty() {
        let hint =
            Diagnostic::new(Severity::Hint, "MOT-201", range(0, 0), "nothing moves yet, so the figure only stands");
        return vec![hint.with_help("write a move such as `wave`, or choose another body with `on a dog`")];
    }
    let faulty = items_of(passages.iter().filter(|(_, passage)| passage.diagnostics > 0));
    let mut found = slips::gathered(|| analyse(db, file), file.text(db), findings(faulty).collect());
    let from_barrier = items_of(passages.iter().skip_while(|(_, passage)| !passage.has_barrier));
    found.extend(flow::unreachable(from_barrier.flat_map(|(start, checked)| {
        checked.statements.iter().map(move |statement| (start, statement, !checked.has_errors()))
    })));
    if passages.iter().any(|(_, passage)| passage.has_tracks) {
        found.extend(tracks::conflicts(&crate::program(db, file), file.text(db)));
    }
    found.sort_by_key(|diagnostic| diagnostic.range.start());
    found
}

#[salsa::tracked(no_eq)]
pub fn analyse(db: &dyn Db, file: File) -> Analysis {
    check_file(db, file).flattened()
}

pub fn analyse_as(db: &dyn Db, file: File, recast: Option<&Recast>) -> Analysis {
    check_file_as(db, file, recast).flattened()
}

/// How the lines of each item are read, those with errors too. Diagnostics do not need it.
#[salsa::tracked(no_eq)]
pub fn readings(db: &dyn Db, file: File) -> Vec<Arc<FxHashMap<usize, Read>>> {
    let analysis = analyse(db, file);
    let mut context = analysis.context.clone();
    let read = |(index, Placed { item, checked, .. }): (usize, &Placed)| {
        let opens = index == analysis.opening && names_actors(item, &context);
        let task = Task::new(db, ItemText::new(db, &*item.text), context.narrowed(&item.mentions, opens));
        context.advance(&checked.declarations);
        read_item(db, task).clone()
    };
    analysis.items.iter().enumerate().map(read).collect()
}

#[salsa::tracked(no_eq)]
fn check_file(db: &dyn Db, file: File) -> CheckedFile {
    check_file_as(db, file, None)
}

fn check_file_as(db: &dyn Db, file: File, recast: Option<&Recast>) -> CheckedFile {
    let text = file.text(db);
    let spans = syntax::split(text);
    let cast = spans.iter().position(|span| span.is_cast);
    let opening = cast.unwrap_or(0);
    let passages = passages::cut(db, text, &spans, opening);

    let mut context =
        if cast.is_some() { Context { is_scene: true, ..Context::default() } } else { Context::solo(Species::Person) };
    let opener = passages.iter().find(|(start, _)| *start == spans[opening].range.start());
    let opener = opener.filter(|(_, passage)| names_actors(passage.first_item(db), &context));
    let opens = |start: TextSize| opener.is_some_and(|opener| opener.0 == start);
    let mut members = Vec::new();
    if let Some(&(start, passage)) = opener {
        members.extend(passage.members(db, &context).iter().map(|(member, range)| (member.clone(), range + start)));
    }
    seat(&mut context, &mut members, recast);

    // Functions are visible before their lines, so every item declares before any is checked.
    let mut signatures = Vec::new();
    for &(start, passage) in &passages {
        context.opens = opens(start);
        for (actor, declaration) in passage.declarations(db, &context) {
            match declaration {
                Declaration::Variable(..) => context.declare(actor, declaration),
                Declaration::Function(signature) => signatures.push((actor.clone(), signature.clone())),
            }
        }
    }
    let defined = Defined::new(db, signatures);
    let functions = functions(db, defined).clone();
    context.rewind();

    let (mut errors, mut checked_passages) = (0, Vec::with_capacity(passages.len()));
    for &(start, passage) in &passages {
        context.opens = opens(start);
        let mut checked = passage.check(db, &context, defined);
        if checked.diagnostics > 0 && errors < SEARCHED_ERRORS {
            checked = passage.with_fixes(db, &checked, functions.added_to(context.clone()), errors);
        }
        errors += checked.diagnostics;
        context.advance(&checked.variables);
        checked_passages.push((start, checked));
    }
    context.rewind();
    CheckedFile { passages: checked_passages, context, functions, members, opening }
}

/// Whether the opening item is a cast or chooses a body.
fn names_actors(opening: &Item, context: &Context) -> bool {
    context.is_scene || opening.lines[0].word(0) == "on"
}

/// Gives the context its actors. A file that chooses none has a person.
fn seat(context: &mut Context, members: &mut Vec<(Member, TextRange)>, recast: Option<&Recast>) {
    if members.is_empty() && !context.is_scene {
        let who = Who::of(Species::Person);
        members.push((Member::new(who.model.clone(), who), TextRange::default()));
    }
    if let Some(recast) = recast
        && let Some((member, _)) = members.iter_mut().find(|(member, _)| member.name == recast.actor)
    {
        member.who = Who::of(recast.species);
        if !context.is_scene {
            member.name = member.who.model.clone();
        }
    }
    if context.is_scene {
        context.actors =
            members.iter().map(|(member, _)| (member.name.clone(), Names::new(member.who.species))).collect();
    } else {
        *context = Context::solo(members[0].0.who.species);
    }
}

/// What each item found, and where in the file it starts.
fn items_of<'a>(
    passages: impl Iterator<Item = &'a (TextSize, Arc<CheckedPassage>)>,
) -> impl Iterator<Item = (TextSize, &'a Checked)> {
    passages.flat_map(|(start, passage)| {
        passage.items.iter().map(move |placed| (start + placed.range.start(), &*placed.checked))
    })
}

fn findings<'a>(items: impl Iterator<Item = (TextSize, &'a Checked)>) -> impl Iterator<Item = Diagnostic> {
    items.flat_map(|(start, checked)| checked.diagnostics.iter().map(move |found| found.clone().shifted(start)))
}

impl CheckedFile {
    fn flattened(&self) -> Analysis {
        let items = self.passages.iter().flat_map(|(start, passage)| {
            passage.items.iter().map(move |placed| Placed { range: placed.range + *start, ..placed.clone() })
        });
        let context = self.functions.added_to(self.context.clone());
        Analysis { items: items.collect(), context, members: self.members.clone(), opening: self.opening }
    }
}

impl Analysis {
    /// What each item found, with ranges in the file.
    pub fn findings(&self) -> impl Iterator<Item = Diagnostic> {
        findings(self.items.iter().map(|placed| (placed.range.start(), &*placed.checked)))
    }

    /// Every name of the file, as known at the start of an item.
    pub fn context_before(&self, index: usize) -> Context {
        let mut context = Context { opens: index == self.opening, ..self.context.clone() };
        self.items[..index].iter().for_each(|placed| context.advance(&placed.checked.declarations));
        context
    }

    /// The index of the last item that starts at or before an offset.
    pub fn item_before(&self, at: TextSize) -> Option<usize> {
        self.items.partition_point(|placed| placed.range.start() <= at).checked_sub(1)
    }
}
