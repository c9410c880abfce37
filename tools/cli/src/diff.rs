//! `cardpress diff`.

use crate::Stop;
use crate::open::{Patches, open_earlier, open_game};
use crate::output::{json_line, stream};
use crate::terminal::Terminal;
use crate::text::printable;
use cardpress_compiler::Diagnostic;
use cardpress_reports::diff::{self, write};
use cardpress_source::diagnostic::DiagnosticExt;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The earlier build: the path of a .cards file or of a patch, or a game's name
    old: PathBuf,
    /// The later build. A game that is named is built first if stale. Any patches lie over this
    new: PathBuf,
    /// How the changes are printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    patches: Patches,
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
    let old = open_earlier(&arguments.old, terminal)?;
    let new = open_game(&arguments.new, &arguments.patches, terminal)?.database;
    let report = diff::builds(&old, &new)?;
    let written = stream(|out| {
        Ok(match if arguments.json { Format::Json } else { arguments.format } {
            Format::Text => write::text(out, &report),
            Format::Markdown => write::markdown(out, &report),
            Format::Json => json_line(out, &write::json(&report)),
        }?)
    });
    // Every break is told, and decides the status, even if the reader of the output has gone.
    let breaks = report.entries.iter().filter_map(|entry| entry.broken.as_ref());
    let warnings = breaks
        .map(|broken| Diagnostic::warning(printable(&broken.to_string())).with_hint(broken.hint()));
    terminal.warn(&Vec::from_iter(warnings)).and(written)
}
