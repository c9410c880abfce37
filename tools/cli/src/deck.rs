//! `cardpress deck`.

use crate::Stop;
use crate::terminal::Terminal;
use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Database, Deck};
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments, _: &Terminal) -> Result<(), Stop> {
    todo!()
}

/// A deck in any format.
pub fn read(_: &Database, path: &Path) -> Result<Deck, Diagnostic> {
    let text =
        std::fs::read_to_string(path).map_err(|error| Diagnostic::io("read", path, &error))?;
    text.parse().map_err(|error| Diagnostic::error(format!("{}: {error}", path.display())))
}
