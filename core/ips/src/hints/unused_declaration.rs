//! Helpers, constants, palettes, imports, inputs and outputs that no other item names.

use retablo_base::{Db, Diagnostic, File, Fix, TextRange, offset};
use rustc_hash::FxHashSet;

use super::view::View;
use super::{Findings, code, edit, faded, hint};
use crate::check::Target;
use crate::items::{Declares, Placed, summaries};
use crate::spec;

#[derive(Debug, PartialEq)]
pub struct Use(Namespace, String);

/// A helper, a part and a value may share a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Namespace {
    Helper,
    Part,
    Value,
}

pub fn uses(view: &View<'_>) -> Vec<Use> {
    let own_name = view.parsed.declaration.name();
    let others = view.checked.references.iter().filter(|reference| Some(reference.range) != own_name);
    let named = others.filter_map(|reference| {
        let namespace = match reference.target {
            Target::Helper => Namespace::Helper,
            Target::Part => Namespace::Part,
            Target::Global(owner) if owner == view.file => Namespace::Value,
            _ => return None,
        };
        Some((namespace, view.text(reference.range)))
    });
    let mut named: Vec<_> = named.collect();
    named.sort_unstable();
    named.dedup();
    named.into_iter().map(|(namespace, name)| Use(namespace, name.to_owned())).collect()
}

pub fn find(db: &dyn Db, file: File, found: &[(Placed<'_>, &Findings)], hints: &mut Vec<Diagnostic>) {
    let uses = found.iter().flat_map(|(_, findings)| &findings.uses);
    let used: FxHashSet<(Namespace, &str)> = uses.map(|Use(namespace, name)| (*namespace, name.as_str())).collect();
    for (declares, word) in [(Declares::Size, "size"), (Declares::Origin, "origin")] {
        let all = found.iter().zip(summaries(db, file)).filter(|(_, summary)| summary.declares == declares);
        hints.extend(all.rev().skip(1).map(|((placed, _), _)| {
            let (message, help) =
                (format!("a later '{word}' replaces this one"), "only the last counts; remove the others");
            faded(hint(code::UNUSED_DECLARATION, placed.name_range(db), message, help))
        }));
    }
    for ((placed, _), summary) in found.iter().zip(summaries(db, file)) {
        let name = summary.name.as_str();
        let (namespace, noun, fault) = match summary.declares {
            Declares::Helper(_) => (Namespace::Helper, "helper", "called"),
            Declares::Part { .. } => (Namespace::Part, "part", "drawn"),
            Declares::Constant { .. } => (Namespace::Value, "const", "read"),
            Declares::Palette { .. } => (Namespace::Value, "palette", "read"),
            Declares::Input(_) => (Namespace::Value, "input", "read"),
            Declares::Output(_) => (Namespace::Value, "output", "assigned"),
            _ => continue,
        };
        if used.contains(&(namespace, name))
            || name.starts_with('_')
            || namespace == Namespace::Helper && spec::outranks_helper(name)
        {
            continue;
        }
        let told = |code, help| hint(code, placed.name_range(db), format!("{noun} '{name}' is never {fault}"), help);
        // A game knows inputs and outputs by name, so no fix removes one.
        hints.push(faded(match summary.declares {
            Declares::Input(_) => told(
                code::UNUSED_INPUT,
                "setting it changes nothing; read it in `draw`, or remove it once no game or parent sets it".to_owned(),
            ),
            Declares::Output(_) => told(
                code::UNASSIGNED_OUTPUT,
                format!("a game gets nothing from it, and a parent that reads it traps; write `{name} = …` in `draw`"),
            ),
            _ => {
                let text = file.text(db);
                let whole =
                    if namespace == Namespace::Helper { with_comment(text, placed.range) } else { placed.range };
                // A game is given the outputs of every part, drawn or not.
                let fix = if namespace == Namespace::Part { edit::changing_outputs } else { Fix::new };
                told(code::UNUSED_DECLARATION, format!("remove it, or name it `_{name}` to keep it"))
                    .with_fix(fix(format!("Remove `{name}`"), vec![edit::removal(text, whole)]))
            }
        }));
    }
}

/// Takes in the `//` lines right above.
fn with_comment(text: &str, range: TextRange) -> TextRange {
    let mut lines = text[..range.start().into()].split_inclusive('\n').rev().peekable();
    let indent = lines.next_if(|line| line.trim_start_matches([' ', '\t']).is_empty()).map_or(0, str::len);
    let is_comment = |line: &&str| line.ends_with('\n') && line.trim_start().starts_with("//") && !line.contains("*/");
    let comments: usize = lines.take_while(is_comment).map(str::len).sum();
    if comments == 0 { range } else { TextRange::new(range.start() - offset(indent + comments), range.end()) }
}
