//! Lets a frame be cancelled while it waits for a decoder or a prop.
//!
//! Pixels are fetched deep inside the rasterizer, whose results are kept. A wait that gave up and
//! returned would leave a blank in those caches, so it unwinds instead, as a cancelled query does.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use retablo_base::{Cancel, Cancelled};

thread_local! {
    static CANCEL: RefCell<Cancel> = RefCell::default();
}

pub fn cancellable<T>(cancel: &Cancel, draw: impl FnOnce() -> Result<T, Cancelled>) -> Result<T, Cancelled> {
    let outer = CANCEL.replace(cancel.clone());
    let drawn = panic::catch_unwind(AssertUnwindSafe(draw));
    CANCEL.set(outer);
    drawn.unwrap_or_else(|cause| if cause.is::<Cancelled>() { Err(Cancelled) } else { panic::resume_unwind(cause) })
}

/// Outside [`cancellable`], it is never cancelled.
pub fn wait<T>(slow: impl FnOnce(&Cancel) -> Result<T, Cancelled>) -> T {
    slow(&CANCEL.with_borrow(Cancel::clone)).unwrap_or_else(|cancelled| panic::resume_unwind(Box::new(cancelled)))
}

#[cfg(test)]
mod tests {
    use std::sync::OnceLock;

    use super::*;

    #[test]
    fn a_cancelled_wait_leaves_nothing_in_a_cache() {
        let (cache, cancel) = (OnceLock::new(), Cancel::default());
        let draw = || Ok(*cache.get_or_init(|| wait(|cancel| cancel.check().map(|()| 7))));
        cancel.cancel();
        assert_eq!(cancellable(&cancel, draw), Err(Cancelled));
        assert_eq!(cancellable(&Cancel::default(), draw), Ok(7));
    }
}
