//! Lists, and what pooled constants cost (§24, §26, §27, §33).

use std::sync::Arc;

use retablo_iprop::*;

use crate::support::*;

fn floats(values: &[f32]) -> Value {
    let items = values.iter().map(|&value| Value::F32(Float(value))).collect();
    Value::List(Arc::new(List { element: Element::Scalar(Scalar::F32), items }))
}

#[test]
fn zeros_are_equal_and_nans_come_last_with_their_bits_kept() {
    let (list, element) = ([floats(&[f32::NAN, 0.0, 2.0, -0.0, -f32::NAN, -1.0])], Element::Scalar(Scalar::F32));
    assert_eq!(fold(Instr::ListSort(element), &list), Some(Ok(floats(&[-1.0, 0.0, -0.0, 2.0, f32::NAN, -f32::NAN]))));
    assert_eq!(fold(Instr::ListDistinct(element), &list), Some(Ok(floats(&[f32::NAN, 0.0, 2.0, -1.0]))));
}

#[test]
fn building_and_rearranging_cost_their_fixed_fuel() {
    let extra = |text: &str| {
        let text =
            format!("5 list.begin:color {} list.end:color {text} drop", "#112233ff list.append:color ".repeat(5));
        draw(1, 1, &text).fuel_used - code(&text).len() as u64
    };
    assert_eq!(
        [extra(""), extra("list.sort:color"), extra("list.distinct:color")],
        [5, 5 + 10 + 4 * 15, 5 + 10 + 4 * 10]
    );
}

#[test]
fn misused_lists_trap() {
    assert_eq!(fault("257 list.begin:i32 drop"), Fault::ListLength);
    assert_eq!(fault("1 list.begin:i32 list.end:i32 drop"), Fault::Builder);
    assert_eq!(fault("0 list.begin:i32 7 list.append:i32 drop"), Fault::Builder);
    assert_eq!(fault("0 list.begin:i32 list.end:i32 -1 list.get:i32 drop"), Fault::ListIndex { index: -1, length: 0 });
    assert_eq!(fault("local.get:5 list.len:f32 drop"), Fault::UnassignedList);
    assert_eq!(fault("0 list.begin:vec2 list.end:vec2 #ffffffff poly.list"), Fault::PolygonVertices);
}

#[test]
fn a_constant_is_pooled_once_and_paid_for_once() {
    let sampler = || {
        let points = [1, 2, 3].map(|key| Point { key: Number::I32(key), value: Number::I32(1) }).into();
        let shape = Distribution::Points(Arc::new(Points { family: Family::Weighted, points }));
        Value::Sampler(Arc::new(Description::With(Value::I32(1), Value::I32(3), shape)))
    };
    let list =
        Value::List(Arc::new(List { element: Element::Sampler(Scalar::I32), items: vec![sampler(), sampler()] }));
    let (mut pools, mut module) = (PoolBuilder::default(), module(1, 1, ""));
    for value in [&list, &sampler(), &list] {
        module.functions[0].code.extend(pools.load(value).into_iter().chain([Instr::Drop]));
    }
    module.pools = pools.finish();
    assert_eq!([module.pools.lists.len(), module.pools.samplers.len(), module.pools.distributions.len()], [1, 1, 1]);
    assert_eq!(render(module).fuel_used, 6 + 2 + 3);
}
