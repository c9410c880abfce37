//! Remembering results in memory, for a compiler that builds again and again.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A hash of all that decides a result.
pub fn key(inputs: impl Debug) -> u64 {
    cardpress_core::hash(format!("{inputs:?}").as_bytes())
}

/// Locks a mutex. A thread that panicked leaves nothing half changed in the ones that we use.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Results by their [`key`]. Any thread may use it.
pub struct Memo<V>(Mutex<BTreeMap<u64, Remembered<V>>>);

struct Remembered<V> {
    value: V,
    /// It has been used since the last sweep.
    is_used: bool,
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<V: Clone> Memo<V> {
    pub fn get(&self, key: u64) -> Option<V> {
        lock(&self.0).get_mut(&key).map(|known| {
            known.is_used = true;
            known.value.clone()
        })
    }

    pub fn insert(&self, key: u64, value: V) -> V {
        lock(&self.0).insert(key, Remembered { value: value.clone(), is_used: true });
        value
    }

    pub fn get_or_make<E>(&self, key: u64, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        self.get(key).map_or_else(|| Ok(self.insert(key, make()?)), Ok)
    }

    pub fn take_all(&mut self) -> Vec<V> {
        std::mem::take(&mut *lock(&self.0)).into_values().map(|known| known.value).collect()
    }

    pub fn retain(&mut self, keeps: impl Fn(&V) -> bool) {
        lock(&self.0).retain(|_, known| keeps(&known.value));
    }

    /// Forgets what was not used since the last sweep.
    pub fn sweep(&mut self) {
        lock(&self.0).retain(|_, known| std::mem::take(&mut known.is_used));
    }
}
