//! What a run may spend: fuel (§8.3), memory (§24.1) and the host's patience.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Fault, limits};

/// What a list, a table or a surface costs before its contents.
pub const HEADER_BYTES: u64 = 128;

/// Why work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Fault(Fault),
    Cancelled,
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Fault(fault)
    }
}

pub struct Budget<'a> {
    fuel: u64,
    fuel_left: u64,
    bytes_held: Rc<Cell<u64>>,
    cancel: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(fuel: u64, cancel: &'a AtomicBool) -> Budget<'a> {
        Budget { fuel, fuel_left: fuel, bytes_held: Rc::default(), cancel }
    }

    pub fn fuel_left(&self) -> u64 {
        self.fuel_left
    }

    pub fn fuel_used(&self) -> u64 {
        self.fuel - self.fuel_left
    }

    #[inline]
    pub fn burn(&mut self, fuel: u64) -> Result<(), Fault> {
        self.fuel_left = self.fuel_left.checked_sub(fuel).ok_or(Fault::Fuel { budget: self.fuel })?;
        Ok(())
    }

    /// Takes memory until the run ends.
    pub fn keep(&mut self, bytes: u64) -> Result<(), Fault> {
        let held = self.bytes_held.get().saturating_add(bytes);
        if held > limits::DATA_BYTES {
            return Err(Fault::Memory);
        }
        self.bytes_held.set(held);
        Ok(())
    }

    /// Takes memory until the lease is dropped.
    pub fn lease(&mut self, bytes: u64) -> Result<Lease, Fault> {
        self.keep(bytes)?;
        Ok(Lease { bytes, bytes_held: self.bytes_held.clone() })
    }

    #[inline]
    pub fn check_cancel(&self) -> Result<(), Stop> {
        if self.cancel.load(Ordering::Relaxed) { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

pub struct Lease {
    bytes: u64,
    bytes_held: Rc<Cell<u64>>,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.bytes_held.set(self.bytes_held.get() - self.bytes);
    }
}
