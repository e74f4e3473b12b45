//! Things that no world owns, by a number that is never used twice.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::RwLock;

use super::guard::{Outcome, fail};

/// The top byte of an id is its kind. Kinds are below 16, where those within a world start.
const KIND_SHIFT: u32 = 56;

pub(super) struct Registry<T> {
    kind: u64,
    /// What an item is called in messages.
    pub noun: &'static str,
    made: AtomicU64,
    items: RwLock<BTreeMap<u64, Arc<T>>>,
}

impl<T> Registry<T> {
    pub const fn new(kind: u64, noun: &'static str) -> Self {
        Self { kind, noun, made: AtomicU64::new(0), items: RwLock::new(BTreeMap::new()) }
    }

    pub fn insert(&self, item: Arc<T>) -> u64 {
        let id = self.kind << KIND_SHIFT | self.made.fetch_add(1, Ordering::Relaxed);
        self.items.write().insert(id, item);
        id
    }

    pub fn get(&self, id: u64) -> Outcome<Arc<T>> {
        self.items.read().get(&id).cloned().map_or_else(|| self.missing(id), Ok)
    }

    pub fn remove(&self, id: u64) -> Outcome<Arc<T>> {
        let mut items = self.items.write();
        let item = items.remove(&id);
        if items.is_empty() {
            // An emptied map keeps a node, which a host's leak checker would report.
            *items = BTreeMap::new();
        }
        item.map_or_else(|| self.missing(id), Ok)
    }

    fn missing(&self, id: u64) -> Outcome<Arc<T>> {
        let noun = self.noun;
        if id == 0 {
            fail!(InvalidHandle, "the {noun} handle is null");
        }
        if id >> KIND_SHIFT != self.kind {
            fail!(InvalidHandle, "the {noun} handle {id:#x} is of the wrong kind");
        }
        fail!(
            InvalidHandle,
            "the {noun} handle {id:#x} is stale: it was destroyed or never existed"
        )
    }
}
