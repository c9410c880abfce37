//! The items of a cache, and how they stay inside its budget.

use super::key::{Identity, Key};
use std::any::Any;
use std::collections::{HashMap, VecDeque};
use std::hash::BuildHasherDefault;
use std::sync::Arc;

/// This is more than the cards that any screen shows at once.
const MAX_DROPPED: usize = 1024;

pub(super) type AnyItem = Arc<dyn Any + Send + Sync>;

/// How long an item stays in a cache.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Retention {
    /// Until it is what was used longest ago, and the cache is full.
    Kept,
    /// It may be wanted only once, as when a gallery scrolls by or a card zooms. Such items share a
    /// sixteenth of the budget until a second draw uses them. So they push out nothing that is in
    /// use, and each takes over memory that is already mapped.
    OnTrial,
    /// The same for what is quick to make again, or is seldom wanted again: a scaled backdrop, and
    /// decoded art. These share a sixty-fourth.
    OnShortTrial,
}

struct Entry {
    item: AnyItem,
    bytes: usize,
    /// The number of the draw that last used it.
    used: u64,
}

#[derive(Default)]
struct Trial {
    /// The oldest is first.
    items: VecDeque<TrialItem>,
    bytes: usize,
    /// An item that was dropped, and is made again, is kept.
    dropped: VecDeque<Key>,
}

struct TrialItem {
    key: Key,
    /// The number of the draw that made it.
    made: u64,
    bytes: usize,
}

#[derive(Default)]
pub(super) struct Store {
    pub budget: usize,
    /// How many renderers draw with this cache, and the bytes that they hold outside it.
    pub renderers: usize,
    pub renderer_bytes: usize,
    /// How many draws have started.
    pub draws: u64,
    entries: HashMap<Key, Entry, BuildHasherDefault<Identity>>,
    entry_bytes: usize,
    trial: Trial,
    short_trial: Trial,
    /// Giving memory back takes time, so the caller drops these once it has let go of the lock.
    pub evicted: Vec<AnyItem>,
}

impl Store {
    pub fn bytes(&self) -> usize {
        self.entry_bytes + self.renderer_bytes
    }

    #[inline]
    pub fn get(&mut self, key: Key, draw: u64) -> Option<AnyItem> {
        let entry = self.entries.get_mut(&key)?;
        entry.used = entry.used.max(draw);
        Some(entry.item.clone())
    }

    /// If another thread has just made the same item, that one stays.
    pub fn insert(
        &mut self,
        key: Key,
        item: AnyItem,
        bytes: usize,
        draw: u64,
        retention: Retention,
    ) {
        if self.entries.contains_key(&key) {
            return;
        }
        self.entries.insert(key, Entry { item, bytes, used: draw });
        self.entry_bytes += bytes;
        let (trial, room) = match retention {
            Retention::Kept => return,
            Retention::OnTrial => (&mut self.trial, self.budget / 16),
            Retention::OnShortTrial => (&mut self.short_trial, self.budget / 64),
        };
        if trial.dropped.contains(&key) {
            return;
        }
        while trial.bytes > room
            && let Some(oldest) = trial.items.pop_front()
        {
            trial.bytes -= oldest.bytes;
            if self.entries.get(&oldest.key).is_some_and(|entry| entry.used == oldest.made)
                && let Some(entry) = self.entries.remove(&oldest.key)
            {
                self.entry_bytes -= entry.bytes;
                self.evicted.push(entry.item);
                trial.dropped.truncate(MAX_DROPPED - 1);
                trial.dropped.push_front(oldest.key);
            }
        }
        trial.items.push_back(TrialItem { key, made: draw, bytes });
        trial.bytes += bytes;
    }

    /// Records that an item has grown, if the cache still has it.
    pub fn reweigh(&mut self, key: Key, item: &AnyItem, bytes: usize) {
        if let Some(entry) =
            self.entries.get_mut(&key).filter(|entry| Arc::ptr_eq(&entry.item, item))
        {
            self.entry_bytes += bytes.saturating_sub(entry.bytes);
            entry.bytes = entry.bytes.max(bytes);
        }
    }

    /// Drops what was used longest ago. It frees an eighth more than it must, so it runs seldom.
    /// The draw that has just ended keeps its items if the budget itself has room for them.
    pub fn trim(&mut self, draw: u64) {
        if self.bytes() <= self.budget {
            return;
        }
        let goal = self.budget - self.budget / 8;
        let mut ages: Vec<_> = self.entries.iter().map(|(key, own)| (own.used, *key)).collect();
        ages.sort_unstable();
        for (used, key) in ages {
            if self.bytes() <= if used >= draw { self.budget } else { goal } {
                break;
            }
            if let Some(entry) = self.entries.remove(&key) {
                self.entry_bytes -= entry.bytes;
                self.evicted.push(entry.item);
            }
        }
    }
}
