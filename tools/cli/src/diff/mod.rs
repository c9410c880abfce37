//! `cardpress diff`.

mod compare;
mod identity;
mod write;

pub use write::printable;

use crate::Stop;
use crate::open::open_game;
use crate::terminal::Terminal;
use cardpress_compiler::Diagnostic;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The earlier build: the path of a .cards file, or a game's name
    old: PathBuf,
    /// The later build. A game that is named is built first if stale
    new: PathBuf,
    /// How the changes are printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For a terminal
    #[default]
    Text,
    /// For patch notes
    Markdown,
    /// One object
    Json,
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let old = open_game(&arguments.old, terminal)?.database;
    let new = open_game(&arguments.new, terminal)?.database;
    let report = compare::builds(&old, &new)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match arguments.format {
        Format::Text => write::text(&mut out, &report),
        Format::Markdown => write::markdown(&mut out, &report),
        Format::Json => writeln!(out, "{}", write::json(&report)),
    };
    let written = written.and_then(|()| out.flush());
    // Every break is told, and decides the status, even if the reader of the output has gone.
    let mut verdict = Ok(());
    for broken in report.entries.iter().filter_map(|entry| entry.broken.as_ref()) {
        let warning = Diagnostic::warning(printable(&broken.to_string())).with_hint(broken.hint());
        verdict = verdict.and(terminal.warn(&warning));
    }
    verdict?;
    Ok(written?)
}
