//! All that comes before the code: the assets, their exports and the pools.

use std::fmt::{self, Formatter};
use std::ops::RangeFrom;

use super::values::{self, Speller, float};
use super::{Name, commented};
use crate::{Asset, Emission, Module, OutputKind, Pools, Resource, Scalar, Type, Uniform};

pub fn write(f: &mut Formatter<'_>, module: &Module) -> fmt::Result {
    for (number, name) in module.files.iter().enumerate() {
        commented(f, format_args!("source: {}", Name::whole(name)), format_args!("file {number}"))?;
    }
    writeln!(f, "fuel: {}", module.fuel)?;
    if let Some(Emission { color, centre, radius }) = module.emission {
        writeln!(f, "emission: {color} {} {} {}", float(centre.x), float(centre.y), float(radius.0))?;
    }
    let mut slots = 0..;
    asset(f, "", &module.root, &mut slots)?;
    for (number, part) in module.parts.iter().enumerate() {
        let heading = match &part.instance {
            Some(instance) => {
                let parent = instance.parent.map(|parent| format!(" {}", part_name(module, parent)));
                format!("part {} instance{}:", Name::whole(&instance.name), parent.unwrap_or_default())
            }
            None => format!("part {number}:"),
        };
        writeln!(f)?;
        commented(f, heading, format_args!("part {number}"))?;
        writeln!(f, "  function: {}", part.function)?;
        asset(f, "  ", &part.asset, &mut slots)?;
    }
    exports(f, module)?;
    pools(f, &module.pools)
}

/// Its number, if it has no name.
pub fn part_name(module: &Module, part: u16) -> String {
    let instance = module.parts.get(usize::from(part)).and_then(|part| part.instance.as_ref());
    instance.map_or_else(|| part.to_string(), |instance| Name::brief(&instance.name).to_string())
}

/// Its number, if it has no name.
pub fn function_name(module: &Module, function: usize) -> String {
    let name = module.functions.get(function).and_then(|function| function.name.as_deref());
    name.map_or_else(|| function.to_string(), |name| Name::brief(name).to_string())
}

fn asset(f: &mut Formatter<'_>, indent: &str, asset: &Asset, slots: &mut RangeFrom<usize>) -> fmt::Result {
    writeln!(f, "{indent}size: {} {}", asset.width, asset.height)?;
    writeln!(f, "{indent}origin: {} {}", float(asset.origin.x), float(asset.origin.y))?;
    for input in &asset.inputs {
        let (ty, default) = match input.default {
            Uniform::Color(value) => ("color", value.to_string()),
            Uniform::F32(value) => ("f32", float(value.0)),
            Uniform::U32(bits) => ("u32", bits.to_string()),
        };
        let line = format_args!("{indent}input: {ty} {} {default}", Name::whole(&input.name));
        match input.default {
            Uniform::U32(bits) if bits.cast_signed() < 0 => {
                commented(f, line, format_args!("{} as i32", bits.cast_signed()))?;
            }
            _ => writeln!(f, "{line}")?,
        }
    }
    for (output, slot) in asset.outputs.iter().zip(slots) {
        let kind = match output.kind {
            OutputKind::Point => "point",
            OutputKind::Rect => "rect",
            OutputKind::Circle => "circle",
        };
        let ty = if output.is_list { format!("list<{kind}>") } else { kind.to_owned() };
        commented(f, format_args!("{indent}output: {ty} {}", Name::whole(&output.name)), format_args!("slot {slot}"))?;
    }
    Ok(())
}

fn exports(f: &mut Formatter<'_>, module: &Module) -> fmt::Result {
    if module.exports.is_empty() {
        return Ok(());
    }
    let owner = |owner: Option<u16>| owner.map_or_else(|| "root".to_owned(), |part| part.to_string());
    writeln!(f)?;
    for (number, export) in module.exports.iter().enumerate() {
        let ty = if export.kind == Resource::Layer { Type::Layer } else { Type::Mask };
        let line = format_args!("export: {ty} {} {}", Name::whole(&export.name), owner(export.owner));
        commented(f, line, format_args!("export {number}"))?;
    }
    for (number, function) in module.functions.iter().enumerate() {
        let line = format_args!("owner: {} {}", function_name(module, number), owner(function.owner));
        commented(f, line, format_args!("function {number}"))?;
    }
    Ok(())
}

fn pools(f: &mut Formatter<'_>, pools: &Pools) -> fmt::Result {
    let speller = Speller::new(pools);
    let described = |entry: &crate::Description, ty: fn(Scalar) -> Type| {
        let ty = entry.scalar().map_or_else(|| "untyped".to_owned(), |scalar| ty(scalar).to_string());
        format!("{ty} {}", speller.description(entry))
    };
    pool(f, "distribution", pools.distributions.iter().map(|table| values::points(table)))?;
    pool(f, "sampler", pools.samplers.iter().map(|entry| described(entry, Type::Sampler)))?;
    pool(f, "stepper", pools.steppers.iter().map(|entry| described(entry, Type::Stepper)))?;
    let lists = pools.lists.iter().map(|list| format!("{} {}", Type::List(list.element), speller.list(&list.items)));
    pool(f, "collection", lists)
}

fn pool(f: &mut Formatter<'_>, word: &str, entries: impl ExactSizeIterator<Item = String>) -> fmt::Result {
    if entries.len() > 0 {
        writeln!(f)?;
    }
    entries
        .enumerate()
        .try_for_each(|(number, entry)| commented(f, format_args!("{word}: {entry}"), format_args!("{word} {number}")))
}
