//! The queries on one item. They read no input, so salsa confirms each at a glance.

use std::sync::Arc;

use retablo_base::Db;
use rustc_hash::FxHashMap;

use crate::check::{self, Checked, Goal, Read};
use crate::scope::Context;
use crate::syntax::Item;

#[salsa::interned]
pub struct ItemText<'db> {
    #[returns(deref)]
    text: String,
}

/// An item, and what it is told of its file.
#[salsa::interned]
pub struct Task<'db> {
    #[returns(copy)]
    item: ItemText<'db>,
    context: Context,
}

#[salsa::tracked]
pub fn parse_item<'db>(db: &'db dyn Db, item: ItemText<'db>) -> Arc<Item> {
    Arc::new(Item::parse(item.text(db)))
}

#[salsa::tracked]
pub fn declare_item<'db>(db: &'db dyn Db, task: Task<'db>) -> Checked {
    check::check(parse_item(db, task.item(db)), task.context(db).clone(), Goal::Declarations)
}

#[salsa::tracked]
pub fn check_item<'db>(db: &'db dyn Db, task: Task<'db>) -> Arc<Checked> {
    db.weigh(task.item(db).text(db));
    Arc::new(check::check(parse_item(db, task.item(db)), task.context(db).clone(), Goal::Everything))
}

#[salsa::tracked(no_eq)]
pub fn read_item<'db>(db: &'db dyn Db, task: Task<'db>) -> Arc<FxHashMap<usize, Read>> {
    Arc::new(check::readings(parse_item(db, task.item(db)), task.context(db).clone()))
}
