//! Values kept under the digest of their key, until newer ones crowd them out.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use hashlink::LruCache;
use parking_lot::Mutex;
use xxhash_rust::xxh3::xxh3_128;

/// A bounded store that threads share. Values of different types never share a key.
pub struct Memo(Mutex<LruCache<u128, Arc<dyn Any + Send + Sync>>>);

impl Memo {
    pub fn new(capacity: usize) -> Self {
        Self(Mutex::new(LruCache::new(capacity)))
    }

    /// `make` runs with no lock held, so it may use the memo, and two threads may both run it.
    pub fn keep<V: Any + Send + Sync>(&self, key: impl Hash, make: impl FnOnce() -> Arc<V>) -> Arc<V> {
        let key = digest((TypeId::of::<V>(), key));
        let known = self.0.lock().get(&key).cloned();
        known.and_then(|value| value.downcast().ok()).unwrap_or_else(|| {
            let value = make();
            self.0.lock().insert(key, value.clone());
            value
        })
    }
}

/// A hash long enough to stand for the value. It holds only within one build.
pub fn digest(value: impl Hash) -> u128 {
    let mut bytes = Bytes(Vec::with_capacity(128));
    value.hash(&mut bytes);
    xxh3_128(&bytes.0)
}

struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_128(&self.0) as u64
    }
}
