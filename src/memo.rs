//! What was worked out from a text, kept within a budget of memory. It holds no game state, so
//! losing an entry only costs the time to work it out again.

use std::{hash::Hash, sync::Arc};

use quick_cache::{Equivalent, Weighter, sync::Cache};

/// What an entry takes beside its value.
const OVERHEAD: u64 = 512;

pub struct Memo<K, V>(Cache<K, (Arc<V>, u64), BySize>);

#[derive(Clone)]
struct BySize;

impl<K, V> Weighter<K, (V, u64)> for BySize {
    fn weight(&self, _: &K, (_, bytes): &(V, u64)) -> u64 {
        bytes + OVERHEAD
    }
}

impl<K: Eq + Hash, V> Memo<K, V> {
    pub fn new(most_bytes: u64) -> Self {
        let usual_entries = most_bytes / (16 * OVERHEAD);
        Self(Cache::with_weighter(
            usual_entries as usize,
            most_bytes,
            BySize,
        ))
    }

    pub fn get(&self, key: &(impl Hash + Equivalent<K> + ?Sized)) -> Option<Arc<V>> {
        self.0.get(key).map(|(value, _)| value)
    }

    pub fn keep(&self, key: K, value: V, bytes: usize) -> Arc<V> {
        let value = Arc::new(value);
        self.0.insert(key, (value.clone(), bytes as u64));
        value
    }

    pub fn clear(&self) {
        self.0.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_within_its_budget() {
        let memo = Memo::new(1 << 20);
        for key in 0..1000 {
            memo.keep(key, key, 10_000);
        }
        let kept = (0..1000).filter(|key| memo.get(key).is_some()).count();
        assert!((1..=100).contains(&kept), "{kept}");
    }
}
