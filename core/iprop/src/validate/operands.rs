//! The operand of every instruction, reachable or not.

use super::{Context, Invalid, require};
use crate::{Element, Function, Instr, OutputKind, Resource, Type};

pub fn check(context: &Context, index: usize) -> Result<(), Invalid> {
    let function = &context.module.functions[index];
    for (position, &instr) in function.code.iter().enumerate() {
        if let Err(Invalid { message, .. }) = check_operand(context, function, instr) {
            return Err(Invalid::new(format!("`{}` {message}", instr.mnemonic())).at(index, position));
        }
    }
    Ok(())
}

fn check_operand(context: &Context, function: &Function, instr: Instr) -> Result<(), Invalid> {
    const MISSING: &str = "names something that does not exist";
    let module = context.module;
    let exists = |index: u16, count: usize| require(usize::from(index) < count, MISSING);
    let slot = |index: u16| context.slots.get(usize::from(index)).ok_or_else(|| Invalid::new(MISSING));
    let writes = |index: u16, kind: OutputKind, is_list: bool| {
        let (_, output) = slot(index)?;
        require(output.kind == kind && output.is_list == is_list, "names an output of another kind")
    };
    let reads = |index: u16, kind: OutputKind| {
        let (owner, output) = slot(index)?;
        require(owner.is_some(), "names an output of the root")?;
        require(output.kind == kind, "names an output of another kind")
    };
    let exports = |index: u16, kind: Resource| {
        exists(index, module.exports.len())?;
        require(module.exports[usize::from(index)].kind == kind, "names an output of another kind")
    };
    match instr {
        Instr::Call(index) => exists(index, module.functions.len()),
        Instr::PartDraw(index, _) => exists(index, module.parts.len()),
        Instr::LocalGet(index) | Instr::LocalSet(index) | Instr::LocalTee(index) => {
            exists(index, function.params.len() + function.locals.len())
        }
        Instr::LayerBegin(index, _) => {
            let is_local = usize::from(index) >= function.params.len();
            require(is_local && function.local(index) == Some(Type::Layer), "needs a layer local that is no parameter")
        }
        Instr::ConstList(index) => exists(index, module.pools.lists.len()),
        Instr::ConstSampler(index) => exists(index, module.pools.samplers.len()),
        Instr::ConstStepper(index) => exists(index, module.pools.steppers.len()),
        Instr::ConstDistribution(index) => exists(index, module.pools.distributions.len()),
        Instr::ListSort(element) => require(matches!(element, Element::Scalar(_)), "orders only scalars"),
        Instr::Poly(vertices) => require(vertices >= 3, "requires at least three vertices"),
        Instr::OutPoint(index) => writes(index, OutputKind::Point, false),
        Instr::OutRect(index) => writes(index, OutputKind::Rect, false),
        Instr::OutCircle(index) => writes(index, OutputKind::Circle, false),
        Instr::OutListPoint(index) => writes(index, OutputKind::Point, true),
        Instr::OutListRect(index) => writes(index, OutputKind::Rect, true),
        Instr::OutListCircle(index) => writes(index, OutputKind::Circle, true),
        Instr::PartGetPoint(index) => reads(index, OutputKind::Point),
        Instr::PartGetRect(index) => reads(index, OutputKind::Rect),
        Instr::PartGetCircle(index) => reads(index, OutputKind::Circle),
        Instr::OutMask(index) | Instr::PartGetMask(index) => exports(index, Resource::Mask),
        Instr::OutLayer(index) | Instr::PartGetLayer(index) => exports(index, Resource::Layer),
        _ => Ok(()),
    }
}
