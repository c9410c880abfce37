//! Telling the caller how far a build has come.

use std::sync::atomic::{AtomicUsize, Ordering};

/// How far one stage of a build has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, for people.
    pub stage: &'static str,
    /// How many of its steps are done.
    pub done: usize,
    /// How many it has.
    pub total: usize,
}

/// A function that is told of each step, from any thread.
pub type Listener = dyn Fn(Progress) + Send + Sync;

/// Gives a function to call, on any thread, after each step of a stage.
pub fn stage(listener: &Listener, stage: &'static str, total: usize) -> impl Fn() + Sync {
    listener(Progress { stage, done: 0, total });
    let done = AtomicUsize::new(0);
    move || listener(Progress { stage, done: done.fetch_add(1, Ordering::Relaxed) + 1, total })
}
