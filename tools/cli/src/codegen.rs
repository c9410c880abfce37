//! `cardpress codegen`.

use crate::Stop;
use crate::open::open_game;
use crate::terminal::Terminal;
use cardpress_compiler::Diagnostic;
use cardpress_compiler::internal::{csharp, publish, rust};
use std::io::Write;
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
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Rust,
    Csharp,
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let database = open_game(&arguments.game, terminal)?.database;
    let code = match arguments.language {
        Language::Rust => rust(&database),
        Language::Csharp => csharp(&database),
    };
    match &arguments.out {
        // A file that is left alone makes nothing compile again.
        Some(path)
            if path.is_file() && std::fs::read(path).is_ok_and(|old| old == code.as_bytes()) =>
        {
            Ok(())
        }
        Some(path) => publish(path, |file| file.write_all(code.as_bytes()))
            .map_err(|error| Diagnostic::io("write", path, &error).into()),
        None => Ok(std::io::stdout().write_all(code.as_bytes())?),
    }
}
