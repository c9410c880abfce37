//! The importers and exporters of the `cardpress` command: other tools' cards, decks and sheets.
//!
//! **This crate has no stable API.** It exists for that command, which pins its exact version, and
//! any item may change in any release. Run `cardpress import`, `export` or `deck` instead.

#![allow(missing_docs, reason = "only our own crates use it")]

mod card;
mod collect;
pub mod deck;
mod detect;
mod draft;
mod edit;
pub mod export;
mod ids;
mod import;
mod json;
mod judge;
mod mtg;
mod pictures;
mod plan;
mod report;
mod sheet;
pub mod translation;
mod write;
mod yaml;
mod ygo;

pub use {
    import::import,
    report::Report,
    sheet::{export_csv, import_sheets, is_sheet},
};
