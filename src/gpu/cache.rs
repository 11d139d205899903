//! GPU objects, each kept for as long as the shared value that it was made from.

use std::sync::{Arc, Weak};

pub struct Cache<K, V> {
    entries: Vec<(Weak<K>, V)>,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<K, V> Cache<K, V> {
    /// Drops the objects whose keys no longer exist.
    pub fn drop_orphans(&mut self) {
        self.entries.retain(|(owner, _)| owner.strong_count() > 0);
    }

    /// Keys are compared by address. A `Weak` keeps its address from being used again.
    pub fn get(&mut self, key: &Arc<K>, make: impl FnOnce() -> V) -> &mut V {
        let index =
            self.entries.iter().position(|(owner, _)| owner.as_ptr() == Arc::as_ptr(key)).unwrap_or_else(|| {
                self.entries.push((Arc::downgrade(key), make()));
                self.entries.len() - 1
            });
        &mut self.entries[index].1
    }
}
