//! Opening a game's packs.

use crate::database::CardpressIds;
use crate::handle::CardpressDatabase;
use crate::memory::{CardpressString, CardpressText, give, give_handle, need};
use crate::status::{CardpressStatus, Stop};
use std::mem::MaybeUninit;

/// The name of one of the game's `packs`. The first is the default.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_booster(
    db: Option<&CardpressDatabase>,
    index: usize,
    name: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(name, || Ok(need("db", db)?.0.boosters().nth(index).ok_or(Stop::Absent)?.into()))
}

/// The cards of a booster. A seed gives the same ones on every platform. A NULL name is the default.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_open_booster(
    db: Option<&CardpressDatabase>,
    name: CardpressString,
    seed: u64,
    ids: Option<&mut MaybeUninit<*mut CardpressIds>>,
) -> CardpressStatus {
    give_handle(ids, || {
        let booster = need("db", db)?.0.booster(name.read_optional("name")?)?;
        Ok(booster.open(seed).iter().map(|card| card.id()).collect())
    })
}
