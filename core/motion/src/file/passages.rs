//! Items are taken in passages, so that after an edit the rest are confirmed a passage at a time.

use std::hash::BuildHasher;
use std::sync::Arc;

use retablo_base::{Db, TextRange, TextSize, suggest};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Placed;
use super::items::{ItemText, Task, check_item, declare_item, parse_item};
use crate::check::flow;
use crate::grammar::Member;
use crate::program::Name;
use crate::report::SEARCHED_ERRORS;
use crate::scope::{Context, Declaration, Functions};
use crate::signatures::Signature;
use crate::syntax::{Item, Span};

#[salsa::interned]
pub struct Passage<'db> {
    #[returns(deref)]
    text: String,
    /// Those of its items, from its own start.
    #[returns(deref)]
    ranges: Vec<TextRange>,
}

/// Every function of a file in order, each with the name of its actor.
#[salsa::interned]
pub struct Defined<'db> {
    #[returns(deref)]
    signatures: Vec<(Name, Arc<Signature>)>,
}

/// A passage, and what it is told of its file.
#[salsa::interned]
struct Turn<'db> {
    #[returns(copy)]
    passage: Passage<'db>,
    context: Context,
}

#[derive(salsa::SalsaValue)]
struct Contents<'db> {
    items: Vec<ItemText<'db>>,
    /// The words of all its items, once each.
    mentions: Vec<Name>,
    may_declare: bool,
}

/// The items of a passage, with ranges from its start, and what spares looking at each of them.
pub struct CheckedPassage {
    pub items: Vec<Placed>,
    pub variables: Vec<(Name, Declaration)>,
    pub diagnostics: usize,
    pub has_barrier: bool,
    pub has_tracks: bool,
}

/// Each passage, and where it starts. The item `opening` is one by itself.
pub fn cut<'db>(db: &'db dyn Db, text: &str, spans: &[Span], opening: usize) -> Vec<(TextSize, Passage<'db>)> {
    // An edit costs a glance at each passage and a look into one, so the best size grows as a square root.
    let usual = (spans.len().isqrt() / 3).next_power_of_two();
    let (mut passages, mut ranges) = (Vec::new(), Vec::new());
    for (index, span) in spans.iter().enumerate() {
        let start = spans[index - ranges.len()].range.start();
        ranges.push(span.range - start);
        // An item's own text says whether it ends a passage, so an edit moves no end but its own.
        if [opening, opening + 1, spans.len()].contains(&(index + 1))
            || ranges.len() == 2 * usual
            || FxBuildHasher.hash_one(&text[span.range]).is_multiple_of(usual as u64)
        {
            passages.push((start, Passage::new(db, &text[TextRange::new(start, span.range.end())], &ranges[..])));
            ranges.clear();
        }
    }
    passages
}

#[salsa::tracked(no_eq)]
pub fn functions<'db>(db: &'db dyn Db, defined: Defined<'db>) -> Arc<Functions> {
    Arc::new(Functions::new(defined.signatures(db)))
}

#[salsa::tracked(no_eq)]
fn contents<'db>(db: &'db dyn Db, passage: Passage<'db>) -> Contents<'db> {
    let items: Vec<_> = passage.ranges(db).iter().map(|&range| ItemText::new(db, &passage.text(db)[range])).collect();
    let parsed = || items.iter().map(|&item| parse_item(db, item));
    let mut seen = FxHashSet::default();
    let mentions = parsed().flat_map(|item| &item.mentions).filter(|&word| seen.insert(word)).cloned().collect();
    Contents { mentions, may_declare: parsed().any(|item| item.may_declare()), items }
}

#[salsa::tracked(no_eq)]
fn declare_passage<'db>(db: &'db dyn Db, turn: Turn<'db>) -> Vec<(Name, Declaration)> {
    let (mut context, mut all) = (turn.context(db).clone(), Vec::new());
    for &text in &contents(db, turn.passage(db)).items {
        let item = parse_item(db, text);
        if item.may_declare() {
            let declared = declare_item(db, Task::new(db, text, context.narrowed(&item.mentions, context.opens)));
            context.advance(&declared.declarations);
            all.extend_from_slice(&declared.declarations);
        }
    }
    all
}

/// The same turn, told also of the functions that it can call. An edit to another's header stops here.
#[salsa::tracked(returns(copy))]
fn with_functions<'db>(db: &'db dyn Db, turn: Turn<'db>, defined: Defined<'db>) -> Turn<'db> {
    let passage = turn.passage(db);
    // As much is kept of a passage as of one item.
    db.weigh(&passage.text(db)[passage.ranges(db)[0]]);
    let context = functions(db, defined).narrowed_into(turn.context(db).clone(), &contents(db, passage).mentions);
    Turn::new(db, passage, context)
}

/// Its errors get no search for fixes: see [`Passage::with_fixes`].
#[salsa::tracked(no_eq)]
fn check_passage<'db>(db: &'db dyn Db, turn: Turn<'db>) -> Arc<CheckedPassage> {
    let (passage, mut context) = (turn.passage(db), Context { is_flooded: true, ..turn.context(db).clone() });
    let check = |(&text, &range): (&ItemText<'db>, &TextRange)| {
        let item = parse_item(db, text);
        let checked = check_item(db, Task::new(db, text, context.narrowed(&item.mentions, context.opens)));
        context.advance(&checked.declarations);
        Placed { range, item: item.clone(), checked: checked.clone() }
    };
    CheckedPassage::new(contents(db, passage).items.iter().zip(passage.ranges(db)).map(check).collect())
}

impl<'db> Passage<'db> {
    pub fn first_item(self, db: &'db dyn Db) -> &'db Item {
        parse_item(db, contents(db, self).items[0])
    }

    /// The cast or the body that its first item names.
    pub fn members(self, db: &'db dyn Db, context: &Context) -> &'db [(Member, TextRange)] {
        &declare_item(db, Task::new(db, contents(db, self).items[0], context.narrowed(&[], true))).members
    }

    /// Here and in [`Self::check`], `context` has no functions.
    pub fn declarations(self, db: &'db dyn Db, context: &Context) -> &'db [(Name, Declaration)] {
        if contents(db, self).may_declare { declare_passage(db, self.turn(db, context)) } else { &[] }
    }

    pub fn check(self, db: &'db dyn Db, context: &Context, defined: Defined<'db>) -> Arc<CheckedPassage> {
        check_passage(db, with_functions(db, self.turn(db, context), defined)).clone()
    }

    /// Checks each faulty item again, knowing the names that its message may offer, until there have been too
    /// many errors. `context` has every name of the file.
    pub fn with_fixes(
        self,
        db: &'db dyn Db,
        checked: &CheckedPassage,
        mut context: Context,
        mut errors: usize,
    ) -> Arc<CheckedPassage> {
        let search = |(&text, placed): (&ItemText<'db>, &Placed)| {
            let mut placed = placed.clone();
            if errors < SEARCHED_ERRORS && placed.checked.has_errors() {
                let doubtful = placed.checked.doubtful_words.iter().take(SEARCHED_ERRORS - errors);
                let near = doubtful.flat_map(|word| near_names(&context, word));
                let words: Vec<Name> = placed.item.mentions.iter().cloned().chain(near).collect();
                placed.checked = check_item(db, Task::new(db, text, context.narrowed(&words, context.opens))).clone();
            }
            errors += placed.checked.diagnostics.len();
            context.advance(&placed.checked.declarations);
            placed
        };
        CheckedPassage::new(contents(db, self).items.iter().zip(&checked.items).map(search).collect())
    }

    fn turn(self, db: &'db dyn Db, context: &Context) -> Turn<'db> {
        Turn::new(db, self, context.narrowed(&contents(db, self).mentions, context.opens))
    }
}

impl CheckedPassage {
    fn new(items: Vec<Placed>) -> Arc<Self> {
        let all = || items.iter().map(|placed| &placed.checked);
        let declarations = all().flat_map(|checked| &checked.declarations);
        Arc::new(Self {
            variables: declarations.filter(|(_, one)| matches!(one, Declaration::Variable(..))).cloned().collect(),
            diagnostics: all().map(|checked| checked.diagnostics.len()).sum(),
            has_barrier: all().flat_map(|checked| &checked.statements).any(|one| flow::is_barrier(one, true)),
            has_tracks: all().any(|checked| checked.has_tracks),
            items,
        })
    }
}

/// The names that a message about `word` may suggest or list.
fn near_names(context: &Context, word: &str) -> Vec<Name> {
    let near = suggest::nearest(word, context.names().map(|name| &**name), 2);
    near.iter().take(8).map(|near| near.word.into()).chain(context.cast().take(8).cloned()).collect()
}
