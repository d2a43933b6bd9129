//! Checkpoints of persistent state. A state is a pure function of its key and its tick, so any
//! earlier one is a place to replay from, and seeking equals playing.

use std::collections::VecDeque;

use parking_lot::Mutex;
use retablo_base::{Size, limits};

pub const TICKS_A_SECOND: u32 = 60;
const MOST_BYTES: u64 = 256 << 20;
const MOST_KEPT: usize = 512;
/// Those between whole seconds serve only the next frames of each thread that is playing.
const MOST_BETWEEN_SECONDS: usize = 16;

/// The one used last comes last.
#[derive(Default)]
pub struct Checkpoints(Mutex<VecDeque<Checkpoint>>);

#[derive(Clone)]
pub struct Checkpoint {
    /// Stands for all that the steps can read.
    pub key: u128,
    pub tick: u32,
    pub size: Size,
    /// Nothing writes to it again.
    pub state: wgpu::TextureView,
}

/// How many have ended at a time. One that ends just then counts, however its time was rounded.
pub fn ticks_at(seconds: f64) -> u32 {
    (seconds.clamp(0.0, limits::FILM_SECONDS) * f64::from(TICKS_A_SECOND) + 1e-6) as u32
}

pub fn bytes(size: Size) -> u64 {
    8 * u64::from(size.width) * u64::from(size.height)
}

impl Checkpoints {
    /// The latest that is not past `tick`.
    pub fn before(&self, key: u128, tick: u32) -> Option<Checkpoint> {
        let mut kept = self.0.lock();
        let usable = kept.iter().enumerate().filter(|(_, one)| one.key == key && one.tick <= tick);
        let (index, _) = usable.max_by_key(|(_, one)| one.tick)?;
        let found = kept.remove(index)?;
        kept.push_back(found.clone());
        Some(found)
    }

    pub fn keep(&self, checkpoint: Checkpoint) {
        let mut kept = self.0.lock();
        kept.retain(|one| (one.key, one.tick) != (checkpoint.key, checkpoint.tick));
        kept.push_back(checkpoint);
        let is_between = |one: &Checkpoint| !one.tick.is_multiple_of(TICKS_A_SECOND);
        if kept.iter().filter(|one| is_between(one)).count() > MOST_BETWEEN_SECONDS
            && let Some(stalest) = kept.iter().position(is_between)
        {
            kept.remove(stalest);
        }
        while kept.len() > MOST_KEPT || kept.iter().map(|one| bytes(one.size)).sum::<u64>() > MOST_BYTES {
            kept.pop_front();
        }
    }
}
