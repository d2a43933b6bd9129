//! Everything but the instructions: sizes, names, signatures and pools.

// A file chooses what is hashed here, so the hasher is the one that cannot be made to collide.
use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;

use super::{Invalid, at_most, require};
use crate::retained::Retained;
use crate::{Asset, Distribution, Fault, Function, Instr, Module, Uniform, Value, limits};

pub fn check(module: &Module) -> Result<(), Invalid> {
    require(module.fuel > 0, "the fuel budget is zero")?;
    at_most(module.functions.len(), limits::FUNCTIONS, "functions")?;
    at_most(module.parts.len(), limits::PARTS, "parts")?;
    at_most(module.output_slots().count(), limits::POOL_ENTRIES, "outputs")?;
    at_most(module.exports.len(), limits::POOL_ENTRIES, "mask and layer outputs")?;
    let instructions = module.functions.iter().map(|function| function.code.len()).sum();
    at_most(instructions, limits::INSTRUCTIONS, "instructions")?;

    let entry = module.functions.first().filter(|function| function.name.as_deref() == Some("draw"));
    check_asset(&module.root, entry.ok_or_else(|| Invalid::new("the first function must be `draw`"))?)?;
    for part in &module.parts {
        let draw = module.functions.get(usize::from(part.function));
        check_asset(&part.asset, draw.ok_or_else(|| Invalid::new("a part names a function that does not exist"))?)?;
    }
    for (index, function) in module.functions.iter().enumerate() {
        check_function(function).map_err(|invalid| invalid.at(index, 0))?;
    }
    check_instances(module)?;
    check_exports(module)?;
    check_names(module)?;
    check_scalars(module)?;
    check_pools(module)
}

fn unique<T: Eq + Hash>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

fn check_asset(asset: &Asset, draw: &Function) -> Result<(), Invalid> {
    require(asset.width > 0 && asset.height > 0, "a canvas must be at least 1x1")?;
    at_most(asset.width.max(asset.height) as usize, limits::CANVAS_SIDE as usize, "pixels on a side of the canvas")?;
    at_most(asset.outputs.len(), u16::MAX.into(), "outputs in one asset")?;
    require(unique(asset.inputs.iter().map(|input| &input.name)), "two inputs of one asset share a name")?;
    require(unique(asset.outputs.iter().map(|output| &output.name)), "two outputs of one asset share a name")?;
    let takes_inputs = asset.inputs.iter().map(|input| Uniform::ty(input.default)).eq(draw.params.iter().copied());
    require(takes_inputs && draw.results.is_empty(), "a `draw` must take its asset's inputs and return nothing")
}

fn check_function(function: &Function) -> Result<(), Invalid> {
    at_most(function.params.len() + function.locals.len(), limits::LOCALS, "variables in one function")?;
    at_most(function.results.len(), limits::OPERAND_STACK, "results of one function")?;
    let is_mapped = function.spans.is_empty() || function.spans.len() == function.code.len();
    require(is_mapped, "the debug data does not match the code")
}

fn check_instances(module: &Module) -> Result<(), Invalid> {
    let instances = || module.parts.iter().filter_map(|part| part.instance.as_ref());
    let all_named = instances().count() == module.parts.len();
    let none_needed = instances().next().is_none() && module.exports.is_empty();
    require(all_named || none_needed, "a part has no instance name")?;
    require(instances().all(|instance| !instance.name.is_empty()), "a part's instance name is empty")?;
    require(unique(instances().map(|instance| &instance.name)), "two parts share an instance name")?;
    let mut numbered = instances().enumerate();
    let ordered = numbered.all(|(index, instance)| instance.parent.is_none_or(|parent| usize::from(parent) < index));
    require(ordered, "a part comes before its parent")
}

fn check_exports(module: &Module) -> Result<(), Invalid> {
    if module.exports.is_empty() {
        return Ok(());
    }
    let owners = module.exports.iter().map(|export| export.owner).chain(module.functions.iter().map(|f| f.owner));
    require(owners.flatten().all(|part| usize::from(part) < module.parts.len()), "an owner is not a part")?;
    let geometry = module.output_slots().map(|(owner, output)| (owner, &output.name));
    let exports = module.exports.iter().map(|export| (export.owner, &export.name));
    require(unique(geometry.chain(exports)), "two outputs of one asset share a name")?;
    let mut parts = module.parts.iter().zip(0..);
    let parts_own = parts.all(|(part, index)| module.functions[usize::from(part.function)].owner == Some(index));
    require(parts_own && module.functions[0].owner.is_none(), "a `draw` belongs to another asset")
}

/// Names sit inline here, but a file must be able to pool them.
fn check_names(module: &Module) -> Result<(), Invalid> {
    let assets = module.parts.iter().map(|part| &part.asset).chain([&module.root]);
    let names: HashSet<&String> = (assets.flat_map(|asset| &asset.inputs).map(|input| &input.name))
        .chain(module.output_slots().map(|(_, output)| &output.name))
        .chain(module.exports.iter().map(|export| &export.name))
        .chain(module.functions.iter().flat_map(|function| &function.name))
        .chain(module.parts.iter().flat_map(|part| &part.instance).map(|instance| &instance.name))
        .collect();
    at_most(names.len(), limits::POOL_ENTRIES, "names")
}

/// So do scalars.
fn check_scalars(module: &Module) -> Result<(), Invalid> {
    let code = || module.functions.iter().flat_map(|function| &function.code);
    let is_scalar = |instr: &&Instr| matches!(instr, Instr::ConstI32(_) | Instr::ConstF32(_) | Instr::ConstColor(_));
    if code().filter(is_scalar).count() <= limits::POOL_ENTRIES {
        return Ok(());
    }
    let mut counts = [0; 256];
    for constant in code().filter(is_scalar).collect::<HashSet<_>>() {
        counts[usize::from(constant.opcode())] += 1;
    }
    counts.into_iter().try_for_each(|count| at_most(count, limits::POOL_ENTRIES, "different constants of one type"))
}

fn check_pools(module: &Module) -> Result<(), Invalid> {
    let (mut all, mut bytes) = (Retained::default(), 0);
    for value in module.pools.values() {
        bytes += all.add(&value).bytes as usize;
        at_most(bytes, limits::DATA_BYTES as usize, "bytes of constants")?;
    }
    let pools = &module.pools;
    let is_distinct = unique(pools.lists.iter().map(Arc::as_ptr))
        && unique(pools.samplers.iter().map(Arc::as_ptr))
        && unique(pools.steppers.iter().map(Arc::as_ptr))
        && unique(pools.distributions.iter().map(Arc::as_ptr));
    require(is_distinct, "a pool lists one allocation twice")?;
    let descriptions = all.samplers.iter().len().max(all.steppers.iter().len());
    let most = descriptions.max(all.lists.iter().len()).max(all.distributions.iter().len());
    at_most(most, limits::POOL_ENTRIES, "constants of one kind")?;

    // Shared entries are checked here once, not once for each holder.
    let broken = |fault: Fault| Invalid::new(fault.to_string());
    all.distributions.iter().try_for_each(|table| table.check()).map_err(broken)?;
    for description in all.samplers.iter().chain(all.steppers.iter()) {
        require(description.scalar().is_some(), "a constant's ends are not scalars of one type")?;
        description.check().map_err(broken)?;
    }
    for list in all.lists.iter() {
        at_most(list.items.len(), limits::LIST_LENGTH, "elements in a list")?;
        for item in &list.items {
            require(item.ty() == Some(list.element.into()), "a constant list holds an element of another type")?;
            match item {
                Value::Distribution(Distribution::Points(_)) => {}
                Value::Distribution(analytic) => analytic.check().map_err(broken)?,
                _ => {}
            }
        }
    }
    Ok(())
}
