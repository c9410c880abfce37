//! `cardpress export`.

mod csv;

use crate::Stop;
use crate::open::Selection;
use crate::terminal::Terminal;
use std::path::PathBuf;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A spreadsheet that `import` reads back; with --lang, a translator's sheet
    Csv,
}

#[derive(clap::Args)]
pub struct Arguments {
    format: Format,
    #[command(flatten)]
    pub selection: Selection,
    /// The file to write
    #[arg(long, value_name = "PATH")]
    pub out: PathBuf,
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    match (arguments.format, &arguments.selection.lang) {
        (Format::Csv, Some(tag)) => crate::translate::export(arguments, tag, terminal),
        (Format::Csv, None) => csv::run(arguments, terminal),
    }
}
