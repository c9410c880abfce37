//! Following a blob as it is rebuilt.

use crate::database::CardpressIds;
use crate::handle::CardpressDatabase;
use crate::memory::{CardpressString, free, give, give_handle, need};
use crate::status::{CardpressStatus, Stop, choose};
use cardpress_runtime::{Changes, Live};
use std::mem::MaybeUninit;

/// A database that follows its file, which a thread of its own watches.
pub struct CardpressLive(Live);

/// How a database differs from the one before it.
pub struct CardpressChanges(Changes);

/// A way for a card to differ.
#[repr(u32)]
pub enum CardpressChange {
    /// It is new.
    Added = 0,
    /// It is gone.
    Removed = 1,
    /// It has another value, or other pixels in its art.
    Changed = 2,
}

/// Opens a blob, and starts to watch it. `cardpress watch` keeps `build/live/<game>.cards` current.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_live_open(
    path: CardpressString,
    live: Option<&mut MaybeUninit<*mut CardpressLive>>,
) -> CardpressStatus {
    give_handle(live, || Ok(CardpressLive(Live::open(path.read("path")?)?)))
}

/// Stops watching. The thread ends soon after, so do not unload the library straight away.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_live_free(live: Option<Box<CardpressLive>>) {
    free(live);
}

/// A new handle to the database in use. It stays whole through any number of reloads.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_live_database(
    live: Option<&CardpressLive>,
    db: Option<&mut MaybeUninit<*mut CardpressDatabase>>,
) -> CardpressStatus {
    give_handle(db, || Ok(CardpressDatabase(need("live", live)?.0.database().clone())))
}

/// Swaps in a new database if one is ready, or gives ABSENT. It never blocks. An error means that
/// the file is bad and the old database stays; it is given once.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_live_poll(
    live: Option<&mut CardpressLive>,
    changes: Option<&mut MaybeUninit<*mut CardpressChanges>>,
) -> CardpressStatus {
    give_handle(changes, || {
        Ok(CardpressChanges(need("live", live)?.0.poll().ok_or(Stop::Absent)??))
    })
}

/// Frees changes.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_changes_free(changes: Option<Box<CardpressChanges>>) {
    free(changes);
}

/// The cards with a `CardpressChange`, in id order.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_changes_ids(
    changes: Option<&CardpressChanges>,
    which: u32,
    ids: Option<&mut MaybeUninit<*mut CardpressIds>>,
) -> CardpressStatus {
    give_handle(ids, || {
        let changes = &need("changes", changes)?.0;
        let lists = [
            (CardpressChange::Added as u32, changes.added()),
            (CardpressChange::Removed as u32, changes.removed()),
            (CardpressChange::Changed as u32, changes.changed()),
        ];
        Ok(choose("which", which, &lists)?.iter().copied().collect())
    })
}

/// Whether the fields, layout, frames, symbols or fonts changed, so that any card may look new.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_changes_is_restyled(
    changes: Option<&CardpressChanges>,
    restyled: Option<&mut MaybeUninit<bool>>,
) -> CardpressStatus {
    give(restyled, || Ok(need("changes", changes)?.0.is_restyled()))
}

/// Whether a picture of this card that you have kept is out of date.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_changes_affects(
    changes: Option<&CardpressChanges>,
    id: u32,
    affects: Option<&mut MaybeUninit<bool>>,
) -> CardpressStatus {
    give(affects, || Ok(need("changes", changes)?.0.affects(id)))
}
