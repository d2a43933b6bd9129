//! The tiles that were shown last, shared by every picture of the process.

use std::sync::{Arc, LazyLock};

use hashlink::LruCache;
use parking_lot::Mutex;
use retablo_base::Cancelled;

use super::tile::Tile;

/// The store holds about this many times the picture that is being drawn, within these bytes.
const PICTURES: usize = 24;
const LEAST_BYTES: usize = 64 << 20;
const MOST_BYTES: usize = 512 << 20;

/// What an entry weighs besides its pixels.
const OVERHEAD: usize = 512;

/// A sprite, and a tile's top left corner in it.
type Key = (u128, i32, i32);

/// Locked while the tile is drawn, so that other threads wait for it and do not draw it too.
type Slot = Arc<Mutex<Option<Arc<Tile>>>>;

struct Store {
    slots: LruCache<Key, (Slot, usize)>,
    bytes: usize,
}

static STORE: LazyLock<Mutex<Store>> =
    LazyLock::new(|| Mutex::new(Store { slots: LruCache::new_unbounded(), bytes: 0 }));

pub(super) fn tile(
    key: Key,
    picture_bytes: usize,
    draw: impl FnOnce() -> Result<Tile, Cancelled>,
) -> Result<Arc<Tile>, Cancelled> {
    let slot = STORE.lock().slot(key);
    let mut slot = slot.lock();
    if let Some(tile) = &*slot {
        return Ok(tile.clone());
    }
    let tile = slot.insert(Arc::new(draw()?)).clone();
    STORE.lock().weigh(key, tile.bytes(), (picture_bytes * PICTURES).clamp(LEAST_BYTES, MOST_BYTES));
    Ok(tile)
}

impl Store {
    fn slot(&mut self, key: Key) -> Slot {
        if let Some((slot, _)) = self.slots.get(&key) {
            return slot.clone();
        }
        let slot = Slot::default();
        self.slots.insert(key, (slot.clone(), OVERHEAD));
        self.bytes += OVERHEAD;
        slot
    }

    fn weigh(&mut self, key: Key, bytes: usize, budget: usize) {
        if let Some((_, weight)) = self.slots.get_mut(&key) {
            *weight += bytes;
            self.bytes += bytes;
        }
        while self.bytes > budget
            && let Some((_, (_, weight))) = self.slots.remove_lru()
        {
            self.bytes -= weight;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tiles_shown_longest_ago_make_room() {
        let mut store = Store { slots: LruCache::new_unbounded(), bytes: 0 };
        for index in 0..100 {
            store.slot((0, 0, 0));
            store.slot((1, index, 0));
            store.weigh((1, index, 0), 10_000, 50_000);
            assert!(store.bytes <= 50_000);
        }
        let has = |key| store.slots.contains_key(&key);
        assert!(has((0, 0, 0)) && has((1, 99, 0)) && !has((1, 90, 0)));
    }
}
