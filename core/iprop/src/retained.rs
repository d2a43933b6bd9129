//! What constants cost, and which of them a run has already paid for (§24.1).

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::budget::HEADER_BYTES;
use crate::{Description, Distribution, Element, List, Points, Value};

pub const DESCRIPTION_BYTES: u64 = 256;

pub fn list_bytes(length: usize) -> u64 {
    HEADER_BYTES + 64 * length as u64
}

pub fn points_bytes(count: usize) -> u64 {
    HEADER_BYTES + 32 * count as u64
}

/// What a constant costs by the fixed accounting, without the constants that it holds.
fn own_bytes(value: &Value) -> u64 {
    match value {
        Value::List(list) => list_bytes(list.items.len()),
        Value::Sampler(_) | Value::Stepper(_) => DESCRIPTION_BYTES,
        Value::Distribution(Distribution::Points(table)) => points_bytes(table.points.len()),
        _ => 0,
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub fuel: u64,
    pub bytes: u64,
}

/// A set of constants and of all that they hold, told apart by allocation and numbered as they come.
#[derive(Default)]
pub struct Retained {
    pub lists: Identities<List>,
    pub samplers: Identities<Description>,
    pub steppers: Identities<Description>,
    pub distributions: Identities<Points>,
}

pub struct Identities<T>(IndexMap<usize, Arc<T>, FxBuildHasher>);

impl<T> Default for Identities<T> {
    fn default() -> Self {
        Identities(IndexMap::default())
    }
}

impl<T> Identities<T> {
    /// Whether it is new.
    fn insert(&mut self, entry: &Arc<T>) -> bool {
        self.0.insert(Arc::as_ptr(entry).addr(), entry.clone()).is_none()
    }

    pub fn index_of(&self, entry: &Arc<T>) -> Option<usize> {
        self.0.get_index_of(&Arc::as_ptr(entry).addr())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Arc<T>> {
        self.0.values()
    }
}

impl Retained {
    /// Adds a constant, and says what its parts that are new here cost to load (§26, §27).
    pub fn add(&mut self, value: &Value) -> Cost {
        let own = |fuel: usize| Cost { fuel: fuel as u64, bytes: own_bytes(value) };
        let sum = |a: Cost, b: Cost| Cost { fuel: a.fuel + b.fuel, bytes: a.bytes + b.bytes };
        let description = match value {
            Value::Distribution(Distribution::Points(table)) if self.distributions.insert(table) => {
                return own(table.points.len());
            }
            Value::List(list) if self.lists.insert(list) => {
                let is_described = matches!(list.element, Element::Sampler(_) | Element::Stepper(_));
                let fuel = if is_described { list.items.len() } else { 0 };
                return list.items.iter().map(|item| self.add(item)).fold(own(fuel), sum);
            }
            Value::Sampler(description) if self.samplers.insert(description) => description,
            Value::Stepper(description) if self.steppers.insert(description) => description,
            _ => return Cost::default(),
        };
        let shape = description.distribution().map(|shape| self.add(&Value::Distribution(shape.clone())));
        sum(own(0), shape.unwrap_or_default())
    }
}
