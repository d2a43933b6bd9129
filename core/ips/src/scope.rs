//! What crosses items: the asset's names, the values of its constants and what importers see.

use std::sync::Arc;

use retablo_base::{Db, File, paths};
use retablo_iprop::Value;
use rustc_hash::FxHashMap;

use crate::check::{self, Meaning};
use crate::graph;
use crate::items::{Declares, Item, Parameter, Placed, Signature, items, summaries, summary};
use crate::types::{InputType, OutputType, Type};

const MOST_CANDIDATES: usize = 1024;

/// All that one name means. A helper, a part and a value may share a name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symbol {
    pub value: Option<Global>,
    pub helper: Option<Arc<Signature>>,
    /// The inner `None` is an import with no path yet.
    pub part: Option<Option<File>>,
    /// The cycle that keeps this constant from being evaluated.
    pub cycle: Option<Vec<String>>,
    /// A broken item may declare it, so its uses are not blamed.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Global {
    Input(Type),
    Output(OutputType),
    Palette,
    Constant(Type),
}

impl Global {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Input(_) => "input",
            Self::Output(_) => "output",
            Self::Palette => "palette",
            Self::Constant(_) => "const",
        }
    }
}

/// Every name of the asset, in order. Of two declarations that collide, the first counts.
#[derive(Debug, Default, PartialEq)]
pub struct Scope {
    pub symbols: Vec<(String, Symbol)>,
    positions: FxHashMap<String, usize>,
    /// Each symbol after those that its initializer reads.
    order: Vec<usize>,
}

impl Scope {
    /// The names that "did you mean" tries. Each error tries them all, so their number is bounded.
    pub fn candidates(&self) -> impl Iterator<Item = &(String, Symbol)> {
        self.symbols.iter().take(MOST_CANDIDATES)
    }

    fn entry(&mut self, name: &str) -> &mut Symbol {
        let next = self.symbols.len();
        let position = *self.positions.entry(name.to_owned()).or_insert(next);
        if position == next {
            self.symbols.push((name.to_owned(), Symbol::default()));
        }
        &mut self.symbols[position].1
    }

    fn sort(&mut self, initializers: &[(&str, &[String])]) {
        let mut edges = vec![Vec::new(); self.symbols.len()];
        for (name, mentions) in initializers {
            edges[self.positions[*name]] =
                mentions.iter().filter_map(|name| self.positions.get(name).copied()).collect();
        }
        let graph::Sorted { order, cycles } = graph::sort(&edges);
        for (position, cycle) in cycles.into_iter().enumerate() {
            self.symbols[position].1.cycle =
                cycle.map(|cycle| cycle.iter().map(|&other| self.symbols[other].0.clone()).collect());
        }
        self.order = order;
    }
}

#[salsa::tracked]
pub fn scope(db: &dyn Db, file: File) -> Scope {
    let mut scope = Scope::default();
    let mut initializers = Vec::new();
    for summary in summaries(db, file) {
        let name = summary.name.as_str();
        let (value, mentions) = match &summary.declares {
            Declares::Input(ty) => (Global::Input(ty.map_or(Type::Unknown, InputType::value_type)), &[][..]),
            Declares::Output(ty) => (Global::Output(*ty), &[][..]),
            Declares::Palette { mentions } => (Global::Palette, &mentions[..]),
            Declares::Constant { ty, mentions } => (Global::Constant(*ty), &mentions[..]),
            Declares::Part { path } => {
                scope.entry(name).part.get_or_insert(path.as_ref().map(|path| imported(db, file, path)));
                continue;
            }
            Declares::Helper(signature) => {
                scope.entry(name).helper.get_or_insert_with(|| signature.clone());
                continue;
            }
            Declares::Unknown(names) => {
                names.iter().for_each(|name| scope.entry(name).is_doubtful = true);
                continue;
            }
            Declares::Asset | Declares::Size | Declares::Origin | Declares::Draw => continue,
        };
        let symbol = scope.entry(name);
        if symbol.value.is_none() {
            symbol.value = Some(value);
            initializers.push((name, mentions));
        }
    }
    scope.sort(&initializers);
    scope
}

pub fn imported(db: &dyn Db, importer: File, path: &str) -> File {
    db.file(&paths::beside(importer.path(db), path))
}

#[salsa::interned]
struct Key<'db> {
    #[returns(copy)]
    file: File,
    #[returns(deref)]
    name: String,
}

/// Salsa keeps for good what a query interns before it has read any input.
fn key<'db>(db: &'db dyn Db, file: File, name: &str) -> Key<'db> {
    let _ = file.path(db);
    Key::new(db, file, name)
}

/// A body depends on the names that it uses, and not on the whole scope.
pub fn symbol<'db>(db: &'db dyn Db, file: File, name: &str) -> &'db Symbol {
    symbol_of(db, key(db, file, name))
}

#[salsa::tracked]
fn symbol_of<'db>(db: &'db dyn Db, key: Key<'db>) -> Symbol {
    let scope = scope(db, key.file(db));
    scope.positions.get(key.name(db)).map(|&position| scope.symbols[position].1.clone()).unwrap_or_default()
}

/// The value of a constant or of a palette, unless it has an error.
pub fn constant<'db>(db: &'db dyn Db, file: File, name: &str) -> Option<&'db Value> {
    evaluate_constants(db, file);
    dependency(db, file, name)
}

/// Evaluates each constant after those that it reads, so that a long chain does not deepen the stack.
#[salsa::tracked]
pub fn evaluate_constants(db: &dyn Db, file: File) {
    let scope = scope(db, file);
    for (name, symbol) in scope.order.iter().map(|&position| &scope.symbols[position]) {
        if matches!(symbol.value, Some(Global::Constant(_) | Global::Palette)) {
            dependency(db, file, name);
        }
    }
}

/// As [`constant`], for an initializer, which [`evaluate_constants`] may be waiting on.
pub fn dependency<'db>(db: &'db dyn Db, file: File, name: &str) -> Option<&'db Value> {
    let key = key(db, file, name);
    // Skipping those in a cycle is what keeps these queries free of one.
    if symbol_of(db, key).cycle.is_some() { None } else { constant_of(db, key).as_ref() }
}

#[salsa::tracked]
fn constant_of<'db>(db: &'db dyn Db, key: Key<'db>) -> Option<Value> {
    let item = (*initializer(db, key))?;
    match &check::check_item(db, key.file(db), item).meaning {
        Meaning::Value(value) => Some(value.clone()),
        _ => None,
    }
}

#[salsa::tracked]
fn initializer<'db>(db: &'db dyn Db, key: Key<'db>) -> Option<Item<'db>> {
    let Initializers(initializers) = initializers(db, key.file(db));
    let position = initializers.binary_search_by_key(&key.name(db), |(name, _)| name).ok()?;
    Some(initializers[position].1)
}

/// The first value declared under each name, sorted by name.
#[derive(PartialEq, salsa::SalsaValue)]
struct Initializers<'db>(Vec<(String, Item<'db>)>);

#[salsa::tracked]
fn initializers(db: &dyn Db, file: File) -> Initializers<'_> {
    let all = summaries(db, file).iter().zip(items(db, file).placed.iter().map(|placed| placed.item));
    let values =
        all.filter(|(summary, _)| matches!(summary.declares, Declares::Palette { .. } | Declares::Constant { .. }));
    let mut initializers: Vec<_> = values.map(|(summary, item)| (summary.name.clone(), item)).collect();
    initializers.sort_by(|(a, _), (b, _)| a.cmp(b));
    initializers.dedup_by(|(a, _), (b, _)| a == b);
    Initializers(initializers)
}

/// The first item that declares `name` as something that `is_wanted`.
pub fn declaration<'db>(
    db: &'db dyn Db,
    file: File,
    name: &str,
    is_wanted: impl Fn(&Declares) -> bool,
) -> Option<Placed<'db>> {
    items(db, file).placed.iter().copied().find(|placed| {
        let summary = summary(db, placed.item);
        summary.name == name && is_wanted(&summary.declares)
    })
}

/// What an importer sees of an asset.
#[derive(Debug, Default, PartialEq)]
pub struct Interface {
    pub inputs: Vec<Parameter>,
    pub outputs: Vec<(String, OutputType)>,
    /// Nothing is missing from it for being broken or unreadable.
    pub is_whole: bool,
}

#[salsa::tracked]
pub fn interface(db: &dyn Db, file: File) -> Interface {
    let mut interface = Interface { is_whole: items(db, file).diagnostics.is_empty(), ..Interface::default() };
    for summary in summaries(db, file) {
        let name = || summary.name.clone();
        match summary.declares {
            Declares::Input(ty) => {
                interface.inputs.push(Parameter { name: name(), ty: ty.map_or(Type::Unknown, InputType::value_type) })
            }
            Declares::Output(ty) => interface.outputs.push((name(), ty)),
            Declares::Unknown(_) => interface.is_whole = false,
            _ => {}
        }
    }
    interface
}
