//! The importers and exporters of the `cardpress` command: other tools' cards, decks and sheets.
//!
//! **This crate has no stable API.** It exists for that command, which pins its exact version, and
//! any item may change in any release. Run `cardpress import`, `export` or `deck` instead.

#![allow(missing_docs, reason = "only our own crates use it")]

mod cards;
pub mod deck;
pub mod export;
mod import;
pub mod rename;
mod sheet;
pub mod translation;

pub use cards::{clean as clean_text, picture_extension};
pub use import::{Report, import};
pub use sheet::{Look, SheetOptions, export_csv, import_sheets, is_sheet};
