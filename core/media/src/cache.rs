//! Keeps what was slow to make, within a budget.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

/// What was used longest ago goes first. Threads that want the same value wait for one to make it.
pub struct Cache<K, V> {
    budget: usize,
    weigh: fn(&V) -> usize,
    state: Mutex<State<K, V>>,
}

struct State<K, V> {
    slots: HashMap<K, Slot<V>>,
    clock: u64,
}

struct Slot<V> {
    value: Arc<OnceLock<V>>,
    used: u64,
}

impl<K: Clone + Eq + Hash, V: Clone> Cache<K, V> {
    pub fn new(budget: usize, weigh: fn(&V) -> usize) -> Self {
        Self { budget, weigh, state: Mutex::new(State { slots: HashMap::new(), clock: 0 }) }
    }

    pub fn get(&self, key: &K, make: impl FnOnce() -> V) -> V {
        let cell = {
            let state = &mut *self.state.lock();
            state.clock += 1;
            let slot = state.slots.entry(key.clone()).or_insert_with(|| Slot { value: Arc::default(), used: 0 });
            slot.used = state.clock;
            slot.value.clone()
        };
        if let Some(value) = cell.get() {
            return value.clone();
        }
        let value = cell.get_or_init(make).clone();
        self.trim();
        value
    }

    /// The value, if it has been made.
    pub fn peek(&self, key: &K) -> Option<V> {
        let state = &mut *self.state.lock();
        let slot = state.slots.get_mut(key)?;
        state.clock += 1;
        slot.used = state.clock;
        slot.value.get().cloned()
    }

    pub fn forget(&self, key: &K) {
        self.state.lock().slots.remove(key);
    }

    fn trim(&self) {
        let slots = &mut self.state.lock().slots;
        let mut made: Vec<(u64, usize)> =
            slots.values().filter_map(|slot| Some((slot.used, (self.weigh)(slot.value.get()?)))).collect();
        made.sort_unstable_by(|a, b| b.cmp(a));
        let mut total = 0;
        let first_over = made.iter().enumerate().find(|(index, (_, weight))| {
            total += weight;
            *index > 0 && total > self.budget
        });
        if let Some((_, &(used, _))) = first_over {
            slots.retain(|_, slot| slot.used > used || slot.value.get().is_none());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stalest_value_goes_when_the_budget_is_passed() {
        let cache = Cache::new(10, |weight: &usize| *weight);
        for key in ['a', 'b', 'a', 'c'] {
            cache.get(&key, || 4);
        }
        assert_eq!(['a', 'b', 'c'].map(|key| cache.peek(&key)), [Some(4), None, Some(4)]);
        assert_eq!(cache.get(&'a', || unreachable!()), 4);
        cache.get(&'d', || 99);
        assert_eq!(['a', 'c', 'd'].map(|key| cache.peek(&key)), [None, None, Some(99)]);
    }
}
