//! The one cap on the cores and the memory that seeds take, whichever documents they belong to.

use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use retablo_base::{Cancel, Cancelled};

use super::cores;

/// For the runs in flight and the pictures kept, together.
const MEMORY_CAP: u64 = 1 << 30;
/// Pictures stay, so they must leave room for the runs.
const KEPT_SHARE: u64 = MEMORY_CAP / 4;
/// The most that one run may need if nobody waits for it.
pub const BACKGROUND_RUN_BYTES: u64 = MEMORY_CAP / 4;

/// Long enough for a keystroke's diagnostics and picture.
const RIGHT_OF_WAY: Duration = Duration::from_millis(60);
/// A [`Cancel`] wakes nobody, so those who wait look at it this often.
pub const GLANCE: Duration = Duration::from_millis(20);

pub static GATE: Gate = Gate::new();

pub struct Gate {
    load: Mutex<Load>,
    eased: Condvar,
}

struct Load {
    runs: usize,
    running_bytes: u64,
    kept_bytes: u64,
    hushed_until: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// A command or an export.
    Awaited,
    /// It gives way to typing.
    Background,
}

/// A core and some memory, until it is dropped.
pub struct Pass<'a> {
    gate: &'a Gate,
    bytes: u64,
}

/// Memory for a picture, until it is dropped.
pub struct Lease<'a> {
    gate: &'a Gate,
    bytes: u64,
}

impl Gate {
    const fn new() -> Self {
        let load = Load { runs: 0, running_bytes: 0, kept_bytes: 0, hushed_until: None };
        Self { load: Mutex::new(load), eased: Condvar::new() }
    }

    /// Waits for room. A run that needs more than there can ever be goes alone.
    pub fn admit(&self, bytes: u64, urgency: Urgency, cancel: &Cancel) -> Result<Pass<'_>, Cancelled> {
        let mut load = self.load.lock();
        loop {
            cancel.check()?;
            let is_hushed = urgency == Urgency::Background && load.hushed_until.is_some_and(|end| Instant::now() < end);
            let fits = load.running_bytes.saturating_add(bytes) <= MEMORY_CAP - KEPT_SHARE;
            if !is_hushed && (load.runs == 0 || (load.runs < cores() && fits)) {
                load.runs += 1;
                load.running_bytes += bytes;
                return Ok(Pass { gate: self, bytes });
            }
            self.eased.wait_for(&mut load, GLANCE);
        }
    }

    /// `None` if there is no room left for pictures.
    pub fn keep(&self, bytes: u64) -> Option<Lease<'_>> {
        let mut load = self.load.lock();
        (load.kept_bytes + bytes <= KEPT_SHARE).then(|| {
            load.kept_bytes += bytes;
            Lease { gate: self, bytes }
        })
    }

    /// Starts no background run for a moment, because the author is waiting for something else.
    pub fn hush(&self) {
        self.load.lock().hushed_until = Some(Instant::now() + RIGHT_OF_WAY);
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        let mut load = self.gate.load.lock();
        load.runs -= 1;
        load.running_bytes -= self.bytes;
        self.gate.eased.notify_all();
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.gate.load.lock().kept_bytes -= self.bytes;
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn runs_that_would_pass_the_cap_together_take_turns() {
        let (gate, cancel) = (Gate::new(), Cancel::default());
        let first = gate.admit(MEMORY_CAP / 2, Urgency::Awaited, &cancel).unwrap();
        thread::scope(|scope| {
            let second = scope.spawn(|| gate.admit(MEMORY_CAP / 2, Urgency::Awaited, &cancel).is_ok());
            thread::sleep(GLANCE * 3);
            assert!(!second.is_finished());
            drop(first);
            assert!(second.join().unwrap());
        });
    }

    #[test]
    fn pictures_are_refused_past_their_share_until_some_are_dropped() {
        let gate = Gate::new();
        let all = gate.keep(KEPT_SHARE).unwrap();
        assert!(gate.keep(1).is_none());
        drop(all);
        assert!(gate.keep(1).is_some());
    }
}
