//! The threads on which anything slow happens, and what becomes of a panic there.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use retablo_base::limits;
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;

/// A runtime whose blocking threads have the stack that queries need.
pub fn runtime() -> io::Result<Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(limits::STACK_BYTES).build()
}

/// What is shown when retablo itself fails on a text. The panic's own words go to stderr.
pub const INTERNAL_ERROR: &str = "retablo failed on this text, which is a bug in retablo; the file is unharmed";

/// `None` if `work` panicked.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Runs `work` off the thread that reads messages. `None` if it panicked.
pub async fn on_worker<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    tokio::task::spawn_blocking(work).await.ok()
}

/// A few workers, for work that goes on when its asker gives up. Clones share them.
#[derive(Clone)]
pub struct Crew(Arc<Semaphore>);

impl Crew {
    pub fn of(workers: usize) -> Self {
        Self(Arc::new(Semaphore::new(workers)))
    }

    /// As [`on_worker`], once one is free. Work that is given up before then never starts.
    pub async fn run<T: Send + 'static>(self, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        let busy = self.0.acquire_owned().await.ok()?;
        on_worker(move || {
            let _busy = busy;
            work()
        })
        .await
    }
}
