//! The `cardpress` command.

mod build;
mod codegen;
mod deck;
mod diff;
mod export;
mod fix;
mod import;
mod init;
mod layout;
mod look;
mod open;
mod render;
mod search;
mod stats;
mod terminal;
mod translate;
mod verify;
mod watch;

use cardpress_compiler::Diagnostic;
use clap::{Parser, Subcommand};
use std::path::PathBuf;
use std::process::ExitCode;
use terminal::{MessageFormat, Terminal};

/// Compiles trading cards from YAML to one file that a game draws in real time.
#[derive(Parser)]
#[command(
    version,
    after_help = "Start with:\n  cardpress init ygo my-cards\n  cardpress -C my-cards render ygo"
)]
struct Arguments {
    /// Run as if started in this folder
    #[arg(short = 'C', global = true, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// How errors and warnings are printed, on standard error
    #[arg(long, global = true, value_enum, default_value_t, value_name = "FORMAT")]
    message_format: MessageFormat,
    /// Fail if there is any warning
    #[arg(long, global = true)]
    deny_warnings: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a project from a built-in game
    #[command(after_help = "Example:\n  cardpress init ygo my-cards")]
    Init(init::Arguments),
    /// Validate the cards, and write no blob
    #[command(after_help = "Example:\n  cardpress check --deny-warnings")]
    Check(build::Arguments),
    /// Validate the cards, and write build/<game>.cards
    #[command(after_help = "Example:\n  cardpress build ygo")]
    Build(build::Arguments),
    /// Write a picture of each card, or a contact sheet
    #[command(
        after_help = "Example:\n  cardpress render ygo 'level>=7' --width 401 --out pictures"
    )]
    Render(render::Arguments),
    /// List the cards that match a query
    #[command(after_help = search::HELP)]
    Search(search::Arguments),
    /// Print where each element of each card lies, as JSON Lines
    #[command(after_help = "Example:\n  cardpress layout ygo id=420017 --width 401")]
    Layout(render::Arguments),
    /// Check every byte of a blob
    #[command(after_help = "Example:\n  cardpress verify build/ygo.cards")]
    Verify(verify::Arguments),
    /// Give new cards ids, and quote the values that need it
    #[command(after_help = "Example:\n  cardpress fix ygo")]
    Fix(build::Arguments),
    /// Write card YAML from another tool's files, or update it
    #[command(after_help = "Example:\n  cardpress import ygo cards.cdb --dry-run")]
    Import(import::Arguments),
    /// Print typed accessors and enums for a game's fields
    #[command(after_help = "Example:\n  cardpress codegen rust ygo --out src/ygo.rs")]
    Codegen(codegen::Arguments),
    /// Write the cards in another tool's format
    #[command(after_help = "Example:\n  cardpress export pdf ygo --deck mine.deck --out mine.pdf")]
    Export(export::Arguments),
    /// Check that a deck is legal, or convert it
    #[command(after_help = "Example:\n  cardpress deck convert ygo mine.ydk --to ydke")]
    Deck(deck::Arguments),
    /// Count the cards by any field
    #[command(after_help = "Example:\n  cardpress stats ygo is:monster --by level")]
    Stats(stats::Arguments),
    /// List the cards that were added, removed and changed between two builds
    #[command(after_help = "Example:\n  cardpress diff released.cards ygo --format markdown")]
    Diff(diff::Arguments),
    /// Rebuild build/live/<game>.cards at each save, and serve the studio
    #[command(after_help = "Example:\n  cardpress watch ygo")]
    Watch(watch::Arguments),
}

/// Why a command stopped.
enum Stop {
    Error(Diagnostic),
    /// Its errors are printed already.
    Reported,
    /// Whoever read its output has gone, as `head` does.
    OutputClosed,
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

impl From<cardpress_runtime::Error> for Stop {
    fn from(error: cardpress_runtime::Error) -> Self {
        Self::Error(Diagnostic::error(error.to_string()))
    }
}

/// Only for standard output. An error about a file must name it.
impl From<std::io::Error> for Stop {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Error(Diagnostic::io("write", "standard output", &error)),
        }
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let terminal = Terminal::new(arguments.message_format, arguments.deny_warnings);
    // Ctrl-C is how `watch` ends. For the rest it has the status that shells give it.
    let status = if matches!(arguments.command, Command::Watch(_)) { 0 } else { 130 };
    // With no handler, Ctrl-C only leaves a hidden file, which a later build deletes.
    let _ = ctrlc::set_handler(move || cardpress_compiler::internal::exit_cleanly(status));
    match run(arguments, &terminal) {
        Ok(()) | Err(Stop::OutputClosed) => return ExitCode::SUCCESS,
        Err(Stop::Error(error)) => terminal.show(&error),
        Err(Stop::Reported) => {}
    }
    ExitCode::FAILURE
}

fn run(arguments: Arguments, terminal: &Terminal) -> Result<(), Stop> {
    if let Some(folder) = &arguments.folder {
        std::env::set_current_dir(folder)
            .map_err(|error| Diagnostic::io("open", folder, &error))?;
    }
    match arguments.command {
        Command::Init(arguments) => init::run(&arguments, terminal),
        Command::Check(arguments) => build::check(&arguments, terminal),
        Command::Build(arguments) => build::run(&arguments, terminal),
        Command::Render(arguments) => render::run(&arguments, terminal),
        Command::Search(arguments) => search::run(&arguments, terminal),
        Command::Layout(arguments) => layout::run(&arguments, terminal),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Fix(arguments) => fix::run(&arguments, terminal),
        Command::Import(arguments) => import::run(&arguments, terminal),
        Command::Codegen(arguments) => codegen::run(&arguments, terminal),
        Command::Export(arguments) => export::run(&arguments, terminal),
        Command::Deck(arguments) => deck::run(&arguments, terminal),
        Command::Stats(arguments) => stats::run(&arguments, terminal),
        Command::Diff(arguments) => diff::run(&arguments, terminal),
        Command::Watch(arguments) => watch::run(&arguments, terminal),
    }
}
