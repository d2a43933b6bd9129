//! What the validator refuses, each beside a neighbour that it accepts (§9.1, §14).

use retablo_iprop::*;

use crate::support::*;

#[track_caller]
fn check(valid: &str, invalid: &str, message: &str) {
    assert_eq!(validate(module(1, 1, valid)).err(), None);
    assert_eq!(validate(module(1, 1, invalid)).unwrap_err().message, message);
}

#[track_caller]
fn check_change(change: impl FnOnce(&mut Module), message: &str) {
    let mut module = module(4, 4, "0 0.0 0.0 part.draw:0");
    add_part(&mut module, None, 2, 2, "0 0.0 0.0 part.draw:1");
    add_part(&mut module, Some(0), 2, 2, "");
    assert_eq!(validate(module.clone()).err(), None);
    change(&mut module);
    assert_eq!(validate(module).unwrap_err().message, message);
}

#[test]
fn operands_on_the_stack_have_the_right_types() {
    check("1 2 i32.add drop", "1 2.0 i32.add drop", "`i32.add` needs i32, but finds f32");
    check("1 if end", "if end", "`if` needs i32, but the stack is empty");
    check("1 drop", "1", "`draw` can end without its result, or with values left over");
    check("1 dup drop drop", "0 list.begin:i32 dup", "`dup` needs a value on the stack");
    check(
        "0 list.begin:f32 list.end:f32 local.set:5",
        "0 list.begin:f32 local.set:5",
        "`local.set` needs list<f32>, but finds an unfinished list<f32>",
    );
}

#[test]
fn blocks_are_balanced_and_keep_the_stack() {
    check("block end", "block", "a function ends inside a block");
    check("block end", "end", "`end` closes no block");
    check("1 if else end", "1 if else else end", "`else` has no `if`");
    check(
        "1 block drop 2 end drop",
        "1 block drop 2.0 end drop",
        "`end` finds the stack changed since its block began",
    );
    check("block 1 br:0 end", "1 block drop br:0 end drop", "`br` has lost values that its block began with");
}

#[test]
fn unreachable_code_has_its_operands_checked_but_not_its_stack() {
    check("return i32.add", "return local.get:9", "`local.get` names something that does not exist");
    check("block return br:0 end", "return br:0", "`br` leaves more blocks than are open");
    check("loop br:0 end drop", "block br:0 end drop", "`drop` finds the stack empty");
    check("1 if return else return end drop", "1 if return end drop", "`drop` finds the stack empty");
    check(
        "return layer.begin:2 end",
        "return layer.begin:4 end",
        "`layer.begin` needs a layer local that is no parameter",
    );
    check("return list.sort:vec2", "return list.sort:distribution", "`list.sort` orders only scalars");
    check("return out.list.point:0", "return out.point:0", "`out.point` names an output of another kind");
    check("return poly:3", "return poly:2", "`poly` requires at least three vertices");
    check("return", "return part.get.point:0", "`part.get.point` names an output of the root");
}

#[test]
fn limits_are_named() {
    let deep = |n| format!("{} return", "1 ".repeat(n));
    check(&deep(512), &deep(513), "too many values waiting in one expression: the limit is 512");
    let layers = |n| "layer.begin:2 ".repeat(n) + &"end ".repeat(n);
    check(&layers(32), &layers(33), "too many layers and clips inside one another: the limit is 32");
    check_change(|m| m.root.width = 16_385, "too many pixels on a side of the canvas: the limit is 16384");
    check_change(
        |m| m.functions[1].locals = vec![Type::I32; 1025],
        "too many variables in one function: the limit is 1024",
    );
    let constants = (0..=65_536).flat_map(|n| [Instr::ConstI32(n), Instr::Drop]).collect();
    check_change(|m| m.functions[2].code = constants, "too many different constants of one type: the limit is 65536");
}

#[test]
fn declarations_agree() {
    check_change(|m| m.fuel = 0, "the fuel budget is zero");
    check_change(|m| m.functions[0].name = None, "the first function must be `draw`");
    check_change(|m| m.functions[2].params.push(Type::I32), "a `draw` must take its asset's inputs and return nothing");
    check_change(|m| m.parts[0].asset.outputs[1].name = "at".into(), "two outputs of one asset share a name");
    check_change(|m| m.parts[0].instance.as_mut().unwrap().parent = Some(1), "a part comes before its parent");
    let reversed = Description::Range(Value::I32(2), Value::I32(1)).into();
    check_change(|m| m.pools.samplers.push(reversed), "random range lower bound exceeds the upper bound");
}

#[test]
fn an_asset_uses_only_its_own_children() {
    check_change(
        |m| m.functions[0] = function("0 0.0 0.0 part.draw:1"),
        "an asset uses a part that it does not import",
    );
    let ring = |m: &mut Module| {
        m.parts.iter_mut().for_each(|part| part.instance = None);
        m.functions[2] = function("0 0.0 0.0 part.draw:0");
    };
    check_change(ring, "a part draws itself");
    let grandchild = |m: &mut Module| {
        m.exports.push(Export { name: "shape".into(), kind: Resource::Mask, owner: Some(1) });
        m.functions[0] = function("return part.get.mask:0");
    };
    check_change(grandchild, "`part.get.mask` reaches into another asset");
}

#[test]
fn a_refusal_points_at_the_source() {
    let (mut module, span) = (module(1, 1, ""), Some(Span { file: 0, start: 3, end: 8 }));
    module.functions[0].push(Instr::Nop, None);
    module.functions[0].push(Instr::Drop, span);
    let invalid = validate(module).unwrap_err();
    assert_eq!((invalid.location, invalid.span), (Some(Location { function: 0, instruction: 1 }), span));
}
