//! Spreadsheets, in and out.

pub(crate) mod grid;
