//! The Cardpress runtime for C, and for any language that can call it. `include/cardpress.h` is
//! generated from this crate, and `docs/bindings.md` is its manual.
//!
//! Arguments have types that match C's pointers and say what the caller promises: `Option<&T>` is
//! `const T *`, `Option<&mut MaybeUninit<T>>` is a result, and `Option<Box<T>>` is a handle given
//! back. An enum comes in as an integer, as C can pass any. That leaves `unsafe` only where a
//! string or a buffer is read.

// Exporting a symbol is unsafe, and so is reading the caller's memory.
#![allow(unsafe_code)]

mod art_choices;
mod booster;
mod card;
mod chain;
mod database;
mod deck;
mod deck_rules;
mod draw;
mod field;
mod handle;
mod keyword;
mod layout;
mod line;
mod live;
mod memory;
mod options;
mod pose;
mod query;
mod sequence;
mod size;
mod span;
mod status;
mod tooltip;
mod value;

// The header lets any thread use or free a handle, which no signature here makes Rust check.
const _: () = {
    const fn shared<T: Send + Sync>() {}
    shared::<(card::CardpressCard, chain::CardpressChain, draw::CardpressRenderer)>();
    shared::<(handle::CardpressDatabase, database::CardpressIds, field::CardpressField)>();
    shared::<(layout::CardpressLayout, live::CardpressLive, live::CardpressChanges)>();
    shared::<(options::CardpressOptions, pose::CardpressPose)>();
    shared::<(keyword::CardpressKeyword, tooltip::CardpressImage)>();
    shared::<(deck::CardpressDeck, deck_rules::CardpressBanList, deck_rules::CardpressViolations)>(
    );
    shared::<(art_choices::CardpressArtChoices, query::CardpressQuery)>();
};
