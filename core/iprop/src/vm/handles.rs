//! The values that do not fit a register, for all frames.

use std::mem;

use crate::surface::View;
use crate::{List, Points, Value};

/// A value that is not a scalar. An instruction takes the handles that it pops, so that a surface
/// gives its memory back exactly when the specification says.
#[derive(Clone, Default)]
pub enum Handle {
    #[default]
    Empty,
    Value(Value),
    Surface(View),
    /// With the length that it was begun with.
    UnfinishedList(List, usize),
    UnfinishedPoints(Points, usize),
}

/// A call costs one unit of fuel however many locals it has, so a return clears only the slots that were used.
#[derive(Default)]
pub struct Handles {
    /// `None` until it is used.
    slots: Vec<Option<Handle>>,
    /// The slots in use. Those of a call come after those of its callers.
    used: Vec<usize>,
}

impl Handles {
    pub fn slot(&mut self, index: usize) -> &mut Handle {
        if index >= self.slots.len() {
            self.slots.resize(index + 1, None);
        }
        self.slots[index].get_or_insert_with(|| {
            self.used.push(index);
            Handle::Empty
        })
    }

    pub fn take(&mut self, index: usize) -> Handle {
        self.slots.get_mut(index).and_then(Option::as_mut).map(mem::take).unwrap_or_default()
    }

    /// Lets go of the slots from `first` on, which are those of the innermost call.
    pub fn release_from(&mut self, first: usize) {
        while let Some(index) = self.used.pop_if(|&mut index| index >= first) {
            self.slots[index] = None;
        }
    }
}
