//! Constants, spelt as a source would spell them.

use std::collections::HashMap;
use std::sync::Arc;

use crate::{Description, Distribution, Float, Number, Points, Pools, Value};

/// What no decimal carries exactly is given by its bits.
pub fn float(value: f32) -> String {
    if value.is_normal() || value == 0.0 { format!("{value:?}") } else { format!("bits:0x{:08X}", value.to_bits()) }
}

pub fn points(table: &Points) -> String {
    let number = |number| match number {
        Number::I32(value) => value.to_string(),
        Number::F32(Float(value)) => float(value),
    };
    let pairs = table.points.iter().map(|point| format!("{}: {}", number(point.key), number(point.value)));
    format!("{} {{ {} }}", table.family.keyword(), joined(pairs))
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// Spells an entry of one pool that another holds by its number, as the file does.
pub struct Speller {
    distributions: Numbers<Points>,
    samplers: Numbers<Description>,
    steppers: Numbers<Description>,
}

struct Numbers<T>(HashMap<*const T, usize>);

impl<T> Numbers<T> {
    fn new(pool: &[Arc<T>]) -> Self {
        Self(pool.iter().map(Arc::as_ptr).zip(0..).collect())
    }

    fn refer(&self, pool: &str, entry: &Arc<T>) -> Option<String> {
        self.0.get(&Arc::as_ptr(entry)).map(|number| format!("{pool} {number}"))
    }
}

impl Speller {
    pub fn new(pools: &Pools) -> Self {
        Self {
            distributions: Numbers::new(&pools.distributions),
            samplers: Numbers::new(&pools.samplers),
            steppers: Numbers::new(&pools.steppers),
        }
    }

    pub fn list(&self, items: &[Value]) -> String {
        format!("[{}]", joined(items.iter().map(|item| self.value(item))))
    }

    pub fn description(&self, description: &Description) -> String {
        match description {
            Description::Constant(value) => self.value(value),
            Description::Range(lower, upper) => format!("{} to {}", self.value(lower), self.value(upper)),
            Description::With(lower, upper, shape) => {
                format!("{} to {} with {}", self.value(lower), self.value(upper), self.distribution(shape))
            }
        }
    }

    fn value(&self, value: &Value) -> String {
        match value {
            Value::I32(value) => value.to_string(),
            Value::F32(Float(value)) => float(*value),
            Value::Color(value) => value.to_string(),
            Value::Vec2(value) => format!("{{{}, {}}}", float(value.x), float(value.y)),
            Value::Distribution(shape) => self.distribution(shape),
            Value::Sampler(entry) => self.samplers.refer("sampler", entry).unwrap_or_else(|| self.description(entry)),
            Value::Stepper(entry) => self.steppers.refer("stepper", entry).unwrap_or_else(|| self.description(entry)),
            Value::List(list) => self.list(&list.items),
            Value::Unassigned => "unassigned".to_owned(),
        }
    }

    fn distribution(&self, distribution: &Distribution) -> String {
        let (name, parameters): (_, &[Float]) = match distribution {
            Distribution::Gaussian(parameters) => ("gaussian", parameters),
            Distribution::Triangular(parameters) => ("triangular", parameters),
            Distribution::Beta(parameters) => ("beta", parameters),
            Distribution::Points(table) => {
                return self.distributions.refer("distribution", table).unwrap_or_else(|| points(table));
            }
        };
        format!("{name}({})", joined(parameters.iter().map(|parameter| float(parameter.0))))
    }
}
