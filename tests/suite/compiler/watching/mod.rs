//! `watch`, and the runtime's handle that follows it.

mod command;
mod files;
mod property;
mod reader;

use crate::support::{PATIENCE, Sandbox};
use cardpress_compiler::{Project, Rebuild, Watcher};
use cardpress_runtime::{Changes, Error, Live};
use std::time::Instant;

const LIVE: &str = "build/live/mini.cards";

fn watcher(sandbox: &Sandbox) -> Watcher {
    Watcher::new(&Project::open(sandbox.root()).unwrap(), None).unwrap()
}

/// The first rebuild that passes. Those before it saw a save half done.
#[track_caller]
fn until(watcher: &mut Watcher, mut passes: impl FnMut(&Rebuild) -> bool) -> Rebuild {
    loop {
        let rebuild = watcher.next_within(PATIENCE).expect("a rebuild");
        if passes(&rebuild) {
            return rebuild;
        }
    }
}

/// Polls as a game does, until there is news.
#[track_caller]
fn news(live: &mut Live) -> Result<Changes, Error> {
    let start = Instant::now();
    loop {
        if let Some(news) = live.poll() {
            return news;
        }
        assert!(start.elapsed() < PATIENCE, "no reload came");
        std::thread::yield_now();
    }
}

fn names(rebuild: &Rebuild) -> Vec<String> {
    let cards =
        rebuild.database().filter(|_| rebuild.succeeded()).into_iter().flat_map(|db| db.cards());
    cards.map(|card| card.name().into()).collect()
}

/// A square of one grey. Every shade has the same length.
fn square(shade: u8) -> String {
    crate::support::square(&format!("#{shade:02x}{shade:02x}{shade:02x}"))
}
