//! `cardpress codegen`.

use crate::Stop;
use crate::open::{Patches, open_game};
use crate::output::{save_or_print, spare};
use crate::terminal::Terminal;
use cardpress_codegen::{csharp, rust};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The language to write
    language: Language,
    /// A game's name, which is built first if stale, or the path of a .cards file
    game: PathBuf,
    /// Write to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    patches: Patches,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Rust,
    Csharp,
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let inputs = || arguments.patches.files().chain([&*arguments.game]);
    arguments.out.iter().try_for_each(|out| spare(out, None, inputs()))?;
    let database = open_game(&arguments.game, &arguments.patches, terminal)?.database;
    let code = match arguments.language {
        Language::Rust => rust(&database),
        Language::Csharp => csharp(&database),
    };
    save_or_print(arguments.out.as_deref(), &code)
}
