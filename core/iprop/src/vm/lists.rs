//! Indexing, sorting and removing duplicates (§24, §33).

use std::cmp::Ordering;

use crate::{Description, Distribution, Element, Fault, List, Value};

pub fn get(list: &List, index: i32) -> Result<Value, Fault> {
    let item = usize::try_from(index).ok().and_then(|index| list.items.get(index));
    item.cloned().ok_or(Fault::ListIndex { index, length: list.items.len() })
}

pub fn distinct(list: &List) -> List {
    let mut items: Vec<Value> = Vec::new();
    for item in &list.items {
        if !items.iter().any(|kept| order(kept, item).map_or_else(|| kept == item, Ordering::is_eq)) {
            items.push(item.clone());
        }
    }
    List { element: list.element, items }
}

pub fn sort(list: &List) -> List {
    let mut sorted = list.clone();
    sorted.items.sort_by(|a, b| order(a, b).unwrap_or(Ordering::Equal));
    sorted
}

/// Only scalars have an order. The two zeros are equal, and all NaNs are equal and last.
fn order(a: &Value, b: &Value) -> Option<Ordering> {
    let floats = |a: f32, b: f32| a.partial_cmp(&b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()));
    match (a, b) {
        (Value::I32(a), Value::I32(b)) => Some(a.cmp(b)),
        (Value::F32(a), Value::F32(b)) => Some(floats(a.0, b.0)),
        (Value::Color(a), Value::Color(b)) => Some(a.cmp(b)),
        (Value::Vec2(a), Value::Vec2(b)) => Some(floats(a.x, b.x).then(floats(a.y, b.y))),
        _ => None,
    }
}

pub fn distinct_comparisons(length: u64) -> u64 {
    length * length.saturating_sub(1) / 2
}

pub fn sort_comparisons(length: u64) -> u64 {
    length * u64::from(length.next_power_of_two().ilog2())
}

/// The fuel for one comparison of this list's elements, all of which must be assigned.
pub fn comparison_width(list: &List) -> Result<u64, Fault> {
    if list.items.contains(&Value::Unassigned) {
        return Err(match list.element {
            Element::Sampler(_) => Fault::UnassignedSampler,
            Element::Stepper(_) => Fault::UnassignedStepper,
            _ => Fault::UnassignedDistribution,
        });
    }
    Ok(list.items.iter().map(width).fold(1, u64::max))
}

fn width(value: &Value) -> u64 {
    match value {
        Value::Color(_) => 4,
        Value::Vec2(_) => 2,
        Value::Distribution(distribution) => distribution_width(distribution),
        Value::Sampler(description) | Value::Stepper(description) => match &**description {
            Description::Constant(value) => 2 + width(value),
            Description::Range(lower, _) => 2 + 2 * width(lower),
            Description::With(lower, _, distribution) => 2 + 2 * width(lower) + distribution_width(distribution),
        },
        _ => 1,
    }
}

fn distribution_width(distribution: &Distribution) -> u64 {
    match distribution {
        Distribution::Points(table) => 7 + 4 * table.points.len() as u64,
        _ => 7,
    }
}
