//! The queries. A file is split into items, and each item is checked knowing only the names that it mentions.

use std::sync::Arc;

use retablo_base::{Db, Diagnostic, File, Severity, TextRange, TextSize, range, suggest};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::body::Species;
use crate::check::{self, Checked, Goal, Read, flow, slips, tracks};
use crate::grammar::{Member, Who};
use crate::program::Name;
use crate::report::SEARCHED_ERRORS;
use crate::scope::{Context, Declaration, Names};
use crate::syntax::{self, Item, Stem};

#[salsa::interned]
struct ItemText<'db> {
    #[returns(deref)]
    text: String,
}

/// An item, and what it is told of its file.
#[salsa::interned]
struct Task<'db> {
    #[returns(copy)]
    item: ItemText<'db>,
    context: Context,
}

#[salsa::tracked]
fn parse_item<'db>(db: &'db dyn Db, item: ItemText<'db>) -> Arc<Item> {
    Arc::new(Item::parse(item.text(db)))
}

#[salsa::tracked]
fn declare_item<'db>(db: &'db dyn Db, task: Task<'db>) -> Checked {
    check::check(parse_item(db, task.item(db)), task.context(db).clone(), Goal::Declarations)
}

#[salsa::tracked]
fn check_item<'db>(db: &'db dyn Db, task: Task<'db>) -> Arc<Checked> {
    db.weigh(task.item(db).text(db));
    Arc::new(check::check(parse_item(db, task.item(db)), task.context(db).clone(), Goal::Everything))
}

#[salsa::tracked(no_eq)]
fn read_item<'db>(db: &'db dyn Db, task: Task<'db>) -> Arc<FxHashMap<usize, Read>> {
    Arc::new(check::readings(parse_item(db, task.item(db)), task.context(db).clone()))
}

/// How the lines of each item are read, those with errors too. Diagnostics do not need it.
#[salsa::tracked(no_eq)]
pub fn readings(db: &dyn Db, file: File) -> Vec<Arc<FxHashMap<usize, Read>>> {
    let analysis = analyse(db, file);
    let mut context = analysis.context.clone();
    let read = |(index, Placed { item, checked, .. }): (usize, &Placed)| {
        let opens = index == analysis.opening && (context.is_scene || item.lines[0].word(0) == "on");
        let task = Task::new(db, ItemText::new(db, &*item.text), context.narrowed(&item.mentions, opens));
        advance(&mut context, checked);
        read_item(db, task).clone()
    };
    analysis.items.iter().enumerate().map(read).collect()
}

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

#[derive(Debug, PartialEq)]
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

#[salsa::tracked(no_eq)]
pub fn analyse(db: &dyn Db, file: File) -> Analysis {
    analyse_as(db, file, None)
}

pub fn analyse_as(db: &dyn Db, file: File, recast: Option<&Recast>) -> Analysis {
    let text = file.text(db);
    let spans = syntax::split(text);
    let cast = spans.iter().position(|span| span.is_cast);
    let intern = |span: &syntax::Span| {
        db.unwind_if_revision_cancelled();
        let interned = ItemText::new(db, &text[span.range]);
        (interned, parse_item(db, interned))
    };
    let items: Vec<_> = spans.iter().map(intern).collect();
    let opening = cast.unwrap_or(0);
    let opens = |index: usize| index == opening && (cast.is_some() || items[index].1.lines[0].word(0) == "on");
    let task = |index: usize, context: &Context, words: &[Name]| {
        Task::new(db, items[index].0, context.narrowed(words, opens(index)))
    };

    let mut context =
        if cast.is_some() { Context { is_scene: true, ..Context::default() } } else { Context::solo(Species::Person) };
    let mut members = Vec::new();
    if !items.is_empty() && opens(opening) {
        let in_file = |(member, range): &(Member, TextRange)| (member.clone(), range + spans[opening].range.start());
        members.extend(declare_item(db, task(opening, &context, &[])).members.iter().map(in_file));
    }
    seat(&mut context, &mut members, recast);

    // Functions are visible before their lines, so every item declares before any is checked.
    let mut functions = Vec::new();
    for (index, (_, item)) in items.iter().enumerate().filter(|(_, (_, item))| item.may_declare()) {
        for (actor, declaration) in &declare_item(db, task(index, &context, &item.mentions)).declarations {
            match declaration {
                Declaration::Variable(..) => context.declare(actor, declaration),
                Declaration::Function(_) => functions.push((actor, declaration)),
            }
        }
    }
    functions.into_iter().for_each(|(actor, function)| context.declare(actor, function));
    context.rewind();

    // Most words of an item are the language's own, and a hash is the quickest way to pass over them.
    let stems: FxHashSet<Stem> = context.names().map(|name| Stem::of(name)).chain([Stem::of("other")]).collect();
    let mut errors = 0;
    let mut placed = Vec::with_capacity(items.len());
    for (index, (_, item)) in items.iter().enumerate() {
        let named = item.mentions.iter().zip(&item.stems).filter(|(_, stem)| stems.contains(stem));
        let named: Vec<Name> = named.map(|(word, _)| word.clone()).collect();
        let mut checked = check_item(db, task(index, &context, &named));
        let doubtful = checked.doubtful_words.iter().take(SEARCHED_ERRORS.saturating_sub(errors));
        let near: Vec<Name> = doubtful.flat_map(|word| near_names(&context, word)).collect();
        if !near.is_empty() {
            checked = check_item(db, task(index, &context, &[named, near].concat()));
        }
        errors += checked.diagnostics.len();
        context.is_flooded = errors >= SEARCHED_ERRORS;
        advance(&mut context, checked);
        placed.push(Placed { range: spans[index].range, item: Arc::clone(item), checked: checked.clone() });
    }
    context.rewind();
    Analysis { items: placed, context, members, opening }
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

/// Moves the context past an item.
fn advance(context: &mut Context, checked: &Checked) {
    for (actor, declaration) in &checked.declarations {
        if matches!(declaration, Declaration::Variable(..)) {
            context.declare(actor, declaration);
        }
    }
}

/// The names that a message about `word` may suggest or list.
fn near_names(context: &Context, word: &str) -> Vec<Name> {
    let near = suggest::nearest(word, context.names().map(|name| &**name), 2);
    near.iter().take(8).map(|near| near.word.into()).chain(context.cast().take(8).cloned()).collect()
}

impl Analysis {
    /// What each item found, with ranges in the file.
    pub fn findings(&self) -> impl Iterator<Item = Diagnostic> {
        self.items.iter().flat_map(|placed| {
            placed.checked.diagnostics.iter().map(|diagnostic| diagnostic.clone().shifted(placed.range.start()))
        })
    }

    /// Every name of the file, as known at the start of an item.
    pub fn context_before(&self, index: usize) -> Context {
        let mut context = Context { opens: index == self.opening, ..self.context.clone() };
        self.items[..index].iter().for_each(|placed| advance(&mut context, &placed.checked));
        context
    }

    /// The index of the last item that starts at or before an offset.
    pub fn item_before(&self, at: TextSize) -> Option<usize> {
        self.items.partition_point(|placed| placed.range.start() <= at).checked_sub(1)
    }
}

pub fn diagnostics(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let analysis @ Analysis { items, .. } = analyse(db, file);
    if items.is_empty() {
        let hint =
            Diagnostic::new(Severity::Hint, "MOT-201", range(0, 0), "nothing moves yet, so the figure only stands");
        return vec![hint.with_help("write a move such as `wave`, or choose another body with `on a dog`")];
    }
    let mut found = slips::gathered(analysis, file.text(db), analysis.findings().collect());
    let statements = items.iter().flat_map(|Placed { range, checked, .. }| {
        checked.statements.iter().map(|statement| (range.start(), statement, !checked.has_errors()))
    });
    found.extend(flow::unreachable(statements));
    if items.iter().any(|placed| placed.checked.has_tracks) {
        found.extend(tracks::conflicts(&crate::program(db, file), file.text(db)));
    }
    found.sort_by_key(|diagnostic| diagnostic.range.start());
    found
}
