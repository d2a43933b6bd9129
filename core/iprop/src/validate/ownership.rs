//! Who may draw and read which part (§6.3, §10.6, §32).

use std::collections::BTreeSet;

use super::{Context, Invalid};
use crate::{Function, Instr, Module};

pub fn check(context: &Context) -> Result<(), Invalid> {
    let module = context.module;
    let summaries: Vec<Summary> = module.functions.iter().map(|function| Summary::new(context, function)).collect();
    if !module.exports.is_empty() {
        check_declared_owners(context)?;
    }
    let parts = module.parts.iter().zip(0..).map(|(part, index)| (Some(index), usize::from(part.function)));
    for (asset, draw) in [(None, 0)].into_iter().chain(parts) {
        // Without instances there is no tree to hold the parts to, so they could draw each other in a ring.
        let has_tree = module.parts.iter().all(|part| part.instance.is_some());
        for function in reachable(&summaries, draw, !has_tree) {
            let Summary { drawn, used, .. } = &summaries[function];
            if has_tree && used.iter().any(|&part| !is_child(module, part, asset)) {
                return Err(Invalid::new("an asset uses a part that it does not import").at(function, 0));
            }
            if asset.is_some() && drawn.contains(&draw) {
                return Err(Invalid::new("a part draws itself").at(function, 0));
            }
        }
    }
    Ok(())
}

fn is_child(module: &Module, part: u16, asset: Option<u16>) -> bool {
    module.parts[usize::from(part)].instance.as_ref().is_some_and(|instance| instance.parent == asset)
}

/// The part that an instruction draws or reads.
fn part_used(context: &Context, instr: Instr) -> Option<u16> {
    match instr {
        Instr::PartDraw(part, _) => Some(part),
        Instr::PartGetPoint(slot) | Instr::PartGetRect(slot) | Instr::PartGetCircle(slot) => {
            context.slots[usize::from(slot)].0
        }
        _ => None,
    }
}

/// What one function refers to.
#[derive(Default)]
struct Summary {
    called: BTreeSet<usize>,
    /// The `draw` functions of the parts that it draws.
    drawn: BTreeSet<usize>,
    used: BTreeSet<u16>,
}

impl Summary {
    fn new(context: &Context, function: &Function) -> Summary {
        let mut summary = Summary::default();
        for &instr in &function.code {
            match instr {
                Instr::Call(callee) => _ = summary.called.insert(callee.into()),
                Instr::PartDraw(part, _) => {
                    summary.drawn.insert(context.module.parts[usize::from(part)].function.into());
                }
                _ => {}
            }
            summary.used.extend(part_used(context, instr));
        }
        summary
    }
}

fn reachable(summaries: &[Summary], start: usize, through_parts: bool) -> Vec<usize> {
    let mut seen = vec![false; summaries.len()];
    seen[start] = true;
    let (mut found, mut next) = (vec![start], 0);
    while let Some(&function) = found.get(next) {
        let Summary { called, drawn, .. } = &summaries[function];
        let targets = called.iter().chain(drawn.iter().filter(|_| through_parts));
        found.extend(targets.filter(|&&target| !std::mem::replace(&mut seen[target], true)));
        next += 1;
    }
    found
}

/// With exports, every function declares its asset, and even unreachable ones are held to it.
fn check_declared_owners(context: &Context) -> Result<(), Invalid> {
    let module = context.module;
    for (index, function) in module.functions.iter().enumerate() {
        let export_owner = |slot: u16| module.exports[usize::from(slot)].owner;
        let is_allowed = |instr: Instr| match instr {
            Instr::Call(callee) => module.functions[usize::from(callee)].owner == function.owner,
            Instr::OutMask(slot) | Instr::OutLayer(slot) => export_owner(slot) == function.owner,
            Instr::PartGetMask(slot) | Instr::PartGetLayer(slot) => {
                export_owner(slot).is_some_and(|part| is_child(module, part, function.owner))
            }
            _ => part_used(context, instr).is_none_or(|part| is_child(module, part, function.owner)),
        };
        if let Some(position) = function.code.iter().position(|&instr| !is_allowed(instr)) {
            let message = format!("`{}` reaches into another asset", function.code[position].mnemonic());
            return Err(Invalid::new(message).at(index, position));
        }
    }
    Ok(())
}
