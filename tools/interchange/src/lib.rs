//! The importers and exporters of the `cardpress` command: other tools' cards, decks and sheets.
//!
//! **This crate has no stable API.** It exists for that command, which pins its exact version, and
//! any item may change in any release. Run `cardpress import`, `export` or `deck` instead.

mod card;
mod collect;
#[doc(hidden)]
pub mod deck;
mod detect;
mod draft;
mod edit;
#[doc(hidden)]
pub mod export;
mod ids;
mod import;
mod json;
mod mtg;
mod pictures;
mod plan;
mod report;
mod sheet;
#[doc(hidden)]
pub mod translation;
mod write;
mod yaml;
mod ygo;

#[doc(hidden)]
pub use {
    import::import,
    report::Report,
    sheet::{export_csv, import_sheets, is_sheet},
};
