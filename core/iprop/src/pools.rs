//! The constants that are too large to sit in an instruction (§23, §26, §27, §34).

use std::hash::Hash;
use std::sync::Arc;

use indexmap::IndexSet;

use crate::{Description, Distribution, Float, Instr, List, Points, Value};

/// Entries may hold one another. Those that share an allocation are charged once in a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pools {
    pub lists: Vec<Arc<List>>,
    pub samplers: Vec<Arc<Description>>,
    pub steppers: Vec<Arc<Description>>,
    pub distributions: Vec<Arc<Points>>,
}

impl Pools {
    /// The entry that an instruction loads, if it loads one.
    pub(crate) fn get(&self, instr: Instr) -> Option<Value> {
        fn at<T>(pool: &[Arc<T>], index: u16) -> Option<Arc<T>> {
            pool.get(usize::from(index)).cloned()
        }
        match instr {
            Instr::ConstList(index) => at(&self.lists, index).map(Value::List),
            Instr::ConstSampler(index) => at(&self.samplers, index).map(Value::Sampler),
            Instr::ConstStepper(index) => at(&self.steppers, index).map(Value::Stepper),
            Instr::ConstDistribution(index) => {
                at(&self.distributions, index).map(Distribution::Points).map(Value::Distribution)
            }
            _ => None,
        }
    }

    /// Every entry, each pool before those that can hold its entries.
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        let distributions = self.distributions.iter().cloned().map(Distribution::Points).map(Value::Distribution);
        distributions
            .chain(self.samplers.iter().cloned().map(Value::Sampler))
            .chain(self.steppers.iter().cloned().map(Value::Stepper))
            .chain(self.lists.iter().cloned().map(Value::List))
    }
}

/// Turns constants into instructions, keeping one copy of each.
#[derive(Debug, Default)]
pub struct PoolBuilder {
    lists: IndexSet<Arc<List>>,
    samplers: IndexSet<Arc<Description>>,
    steppers: IndexSet<Arc<Description>>,
    distributions: IndexSet<Arc<Points>>,
}

impl PoolBuilder {
    /// The instructions that push `value`. A pool that overflows is reported by the validator.
    pub fn load(&mut self, value: &Value) -> Vec<Instr> {
        fn built(parts: &[Float], make: Instr) -> Vec<Instr> {
            parts.iter().copied().map(Instr::ConstF32).chain([make]).collect()
        }
        match self.share(value) {
            Value::I32(value) => vec![Instr::ConstI32(value)],
            Value::F32(value) => vec![Instr::ConstF32(value)],
            Value::Color(value) => vec![Instr::ConstColor(value)],
            Value::Vec2(value) => built(&[Float(value.x), Float(value.y)], Instr::Vec2Make),
            Value::Distribution(Distribution::Gaussian(parts)) => built(&parts, Instr::Gaussian),
            Value::Distribution(Distribution::Triangular(parts)) => built(&parts, Instr::Triangular),
            Value::Distribution(Distribution::Beta(parts)) => built(&parts, Instr::Beta),
            Value::Distribution(Distribution::Points(points)) => {
                vec![Instr::ConstDistribution(index(&mut self.distributions, points))]
            }
            Value::Sampler(description) => vec![Instr::ConstSampler(index(&mut self.samplers, description))],
            Value::Stepper(description) => vec![Instr::ConstStepper(index(&mut self.steppers, description))],
            Value::List(list) => vec![Instr::ConstList(index(&mut self.lists, list))],
            Value::Unassigned => Vec::new(),
        }
    }

    pub fn finish(self) -> Pools {
        Pools {
            lists: self.lists.into_iter().collect(),
            samplers: self.samplers.into_iter().collect(),
            steppers: self.steppers.into_iter().collect(),
            distributions: self.distributions.into_iter().collect(),
        }
    }

    /// The same value, made of this builder's own allocations.
    fn share(&mut self, value: &Value) -> Value {
        match value {
            Value::Distribution(distribution) => Value::Distribution(self.share_distribution(distribution)),
            Value::Sampler(description) => {
                let description = self.share_description(description);
                Value::Sampler(shared(&mut self.samplers, description))
            }
            Value::Stepper(description) => {
                let description = self.share_description(description);
                Value::Stepper(shared(&mut self.steppers, description))
            }
            Value::List(list) => {
                let items = list.items.iter().map(|item| self.share(item)).collect();
                Value::List(shared(&mut self.lists, Arc::new(List { element: list.element, items })))
            }
            scalar => scalar.clone(),
        }
    }

    fn share_description(&mut self, description: &Arc<Description>) -> Arc<Description> {
        let Description::With(lower, upper, distribution) = &**description else { return description.clone() };
        Arc::new(Description::With(lower.clone(), upper.clone(), self.share_distribution(distribution)))
    }

    fn share_distribution(&mut self, distribution: &Distribution) -> Distribution {
        let Distribution::Points(points) = distribution else { return distribution.clone() };
        Distribution::Points(shared(&mut self.distributions, points.clone()))
    }
}

fn index<T: Eq + Hash>(pool: &mut IndexSet<T>, entry: T) -> u16 {
    u16::try_from(pool.insert_full(entry).0).unwrap_or(u16::MAX)
}

fn shared<T: Eq + Hash>(pool: &mut IndexSet<Arc<T>>, entry: Arc<T>) -> Arc<T> {
    let (index, _) = pool.insert_full(entry);
    pool[index].clone()
}
