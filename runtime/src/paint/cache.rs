//! What renderers keep between cards, and may share between threads.
//!
//! The lock is held to find or to add an item, and to get back inside the budget after a draw. It is
//! never held while an item is made, so a thread that decodes art holds up no thread that draws.

use super::key::Key;
use super::store::{AnyItem, Retention, Store};
use cardpress_core::error::Error;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// This holds the frames at two sizes, and the art of a few hundred cards at 400 pixels.
const DEFAULT_BUDGET: usize = 256 << 20;
/// The renderers' shaped texts and working memory may take this part of the budget, between them.
const RENDERERS_SHARE: usize = 3;

/// Flattened frames, scaled art, shapes, effects and glyph masks, under a budget in bytes.
///
/// A clone is the same cache. Give one to the [`Renderer`](crate::Renderer) of each thread, and
/// what any of them has drawn is ready for all. What is cached never changes the pixels, and one
/// cache can serve any number of databases.
#[derive(Clone)]
pub struct RenderCache(Arc<Mutex<Store>>);

impl RenderCache {
    /// An empty cache. Between draws, it and its renderers hold at most `budget` bytes.
    pub fn new(budget: usize) -> Self {
        let cache = Self(Arc::default());
        cache.lock().budget = budget;
        cache
    }

    /// How many bytes it and its renderers hold now.
    pub fn cached_bytes(&self) -> usize {
        self.lock().bytes()
    }

    /// How many bytes they may hold between draws.
    pub(super) fn budget(&self) -> usize {
        self.lock().budget
    }

    #[inline]
    fn lock(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a change that may evict items, and frees those after the lock.
    pub(super) fn change(&self, change: impl FnOnce(&mut Store)) {
        let mut store = self.lock();
        change(&mut store);
        let evicted = std::mem::take(&mut store.evicted);
        drop(store);
        drop(evicted);
    }
}

impl Default for RenderCache {
    /// An empty cache with a budget of 256 MiB.
    fn default() -> Self {
        Self::new(DEFAULT_BUDGET)
    }
}

impl std::fmt::Debug for RenderCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "RenderCache({} of {} bytes)", self.cached_bytes(), self.budget())
    }
}

/// Something that a cache can hold.
pub(super) trait Item: Send + Sync + 'static {
    /// The memory that it takes.
    fn bytes(&self) -> usize;
}

/// One renderer's use of a cache.
pub(super) struct CacheUser {
    pub shared: RenderCache,
    /// The number of the draw that is under way.
    draw: u64,
    /// The cache's budget as that draw started.
    pub budget: usize,
    /// The bytes that the renderer holds outside the cache, as it last said.
    own_bytes: usize,
    /// The game has said that it will want this card.
    pub is_warming: bool,
}

impl CacheUser {
    pub fn new(shared: RenderCache) -> Self {
        shared.lock().renderers += 1;
        Self { shared, draw: 0, budget: 0, own_bytes: 0, is_warming: false }
    }

    /// How long to keep what a draw of this card will ask for again, given its usual `trial`.
    pub fn unless_warming(&self, trial: Retention) -> Retention {
        if self.is_warming { Retention::Kept } else { trial }
    }

    pub fn start_draw(&mut self) {
        let mut store = self.shared.lock();
        store.draws += 1;
        (self.draw, self.budget) = (store.draws, store.budget);
    }

    /// Brings the cache inside its budget. `shrink` is told how many bytes the renderer may hold
    /// outside the cache, and says how many it holds once it has let go of the rest.
    pub fn end_draw(&mut self, shrink: impl FnOnce(usize) -> usize) {
        self.shared.change(|store| {
            let others = store.renderer_bytes - self.own_bytes;
            let share = store.budget / RENDERERS_SHARE / store.renderers;
            self.own_bytes = shrink(share.min(store.budget.saturating_sub(others)));
            store.renderer_bytes = others + self.own_bytes;
            store.trim(self.draw);
        });
    }

    #[inline]
    pub fn get_or_make<T: Item>(
        &self,
        key: Key,
        retention: Retention,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        let found = self.shared.lock().get(key, self.draw);
        if let Some(Ok(item)) = found.map(Arc::downcast) {
            return Ok(item);
        }
        let item = Arc::new(make()?);
        self.insert(key, item.clone(), item.bytes(), retention);
        Ok(item)
    }

    fn insert(&self, key: Key, item: AnyItem, bytes: usize, retention: Retention) {
        /// The cache's own record of an item takes about this much.
        const OVERHEAD: usize = 128;
        self.shared.change(|store| store.insert(key, item, bytes + OVERHEAD, self.draw, retention));
    }

    /// Records that an item has grown.
    pub fn reweigh<T: Item>(&self, key: Key, item: &Arc<T>) {
        let (bytes, item): (_, AnyItem) = (item.bytes(), item.clone());
        self.shared.lock().reweigh(key, &item, bytes);
    }
}

impl Drop for CacheUser {
    fn drop(&mut self) {
        let mut store = self.shared.lock();
        store.renderers -= 1;
        store.renderer_bytes -= self.own_bytes;
    }
}
