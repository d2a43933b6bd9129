//! Puts a call's arguments in the order that they are evaluated in.
//!
//! That order never depends on the written one, so moving an argument moves no random draw.

use retablo_base::{Db, File, TextRange};
use rustc_hash::FxHashMap;

use crate::check::{PART_ARGUMENTS, Target, check};
use crate::items::Item;
use crate::scope;
use crate::spec::{Builtin, Lowering};
use crate::syntax::ast::{Argument, Expr, ExprKind};

/// An argument, and the name that it needs where it now stands, if it has none.
pub type Placed<'a> = (&'a Argument, Option<String>);

/// What the calls of one item call.
pub struct Callees<'a> {
    db: &'a dyn Db,
    file: File,
    text: &'a str,
    targets: FxHashMap<TextRange, Target>,
}

/// A callee's parameters.
struct Plan {
    /// As arguments with no name fill them.
    names: Vec<String>,
    /// How many of the first are evaluated after all the others.
    deferred: usize,
}

impl<'a> Callees<'a> {
    pub fn new(db: &'a dyn Db, file: File, item: Item<'a>) -> Self {
        let references = check(db, file, item).references.iter();
        let called =
            references.filter(|found| matches!(found.target, Target::Helper | Target::Builtin(_) | Target::Part));
        Self { db, file, text: item.text(db), targets: called.map(|found| (found.range, found.target)).collect() }
    }

    /// `None` if the parameters are not known, as with a part that cannot be read.
    pub fn arranged(&self, callee: &Expr, arguments: &'a [Argument]) -> Option<Vec<Placed<'a>>> {
        let Plan { names, deferred } = self.plan(callee, arguments)?;
        let mut positions = 0..names.len();
        let slots = arguments.iter().map(|argument| {
            let slot = match argument.label {
                Some(label) => names.iter().position(|name| *name == self.text[label]),
                None => positions.next(),
            };
            Some((slot?, argument))
        });
        let mut slots: Vec<(usize, &Argument)> = slots.collect::<Option<_>>()?;
        slots.sort_by_key(|&(slot, _)| (slot < deferred, slot));
        let placed = slots.into_iter().enumerate().map(|(position, (slot, argument))| {
            (argument, (argument.label.is_none() && position != slot).then(|| names[slot].clone()))
        });
        Some(placed.collect())
    }

    fn plan(&self, callee: &Expr, arguments: &[Argument]) -> Option<Plan> {
        let symbol = |name: TextRange| scope::symbol(self.db, self.file, &self.text[name]);
        match (self.targets.get(&callee.range), &callee.kind) {
            (Some(Target::Builtin(builtin)), _) => self.builtin_plan(builtin, arguments),
            (Some(Target::Helper), _) => {
                let parameters = symbol(callee.range).helper.as_ref()?.parameters.iter();
                Some(Plan { names: parameters.map(|parameter| parameter.name.clone()).collect(), deferred: 0 })
            }
            (_, ExprKind::Member { base, .. }) if self.targets.get(&base.range) == Some(&Target::Part) => {
                let interface = scope::interface(self.db, symbol(base.range).part??);
                let inputs = interface.inputs.iter().map(|input| input.name.clone());
                let names = PART_ARGUMENTS.iter().map(|&(name, _)| name.to_owned()).chain(inputs).collect();
                interface.is_whole.then_some(Plan { names, deferred: PART_ARGUMENTS.len() })
            }
            _ => None,
        }
    }

    /// Overloads that both fit differ only in their types, or in what comes after these arguments.
    fn builtin_plan(&self, builtin: &Builtin, arguments: &[Argument]) -> Option<Plan> {
        let count = arguments.len();
        let values = || (0..count).map(|nth| format!("value{nth}"));
        let mut plans = builtin.overloads.iter().map(|overload| {
            let mut names: Vec<String> = overload.parameters.iter().map(|parameter| parameter.name.clone()).collect();
            match overload.lowering {
                Lowering::Pick => names = values().collect(),
                Lowering::Choose => drop(names.splice(1.., values())),
                Lowering::Polygon => {
                    names.splice(1.., (0..count / 2).flat_map(|nth| [format!("x{nth}"), format!("y{nth}")]));
                }
                _ => {}
            }
            Plan { names, deferred: usize::from(overload.lowering == Lowering::Polygon) }
        });
        plans.find(|Plan { names, .. }| {
            let mut labels = arguments.iter().filter_map(|argument| argument.label);
            names.len() >= count && labels.all(|label| names.iter().any(|name| *name == self.text[label]))
        })
    }
}
