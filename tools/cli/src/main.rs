//! The `cardpress` command.

mod build;
mod codegen;
mod completions;
mod deck;
mod diff;
mod export;
mod fix;
mod import;
mod init;
mod layout;
mod look;
mod open;
mod output;
mod pack;
mod rename;
mod render;
mod search;
mod stats;
mod terminal;
mod text;
mod verify;
mod watch;

use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use clap::{Parser, Subcommand};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use terminal::{MessageFormat, Terminal};

/// Compiles trading cards from YAML to one file that a game draws in real time.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:
  cardpress init starter my-cards
  cardpress -C my-cards render starter
  cardpress -C my-cards watch"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Run as if started in this folder
    #[arg(short = 'C', global = true, help_heading = EVERYWHERE, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// How errors and warnings are printed, on standard error
    #[arg(long, global = true, help_heading = EVERYWHERE, value_name = "FORMAT")]
    #[arg(value_enum, default_value_t)]
    message_format: MessageFormat,
    /// Fail if there is any warning
    #[arg(long, global = true, help_heading = EVERYWHERE)]
    deny_warnings: bool,
}

const EVERYWHERE: &str = "Options of every command";

#[derive(Subcommand)]
enum Command {
    /// Start a project from a built-in game
    #[command(after_help = "Example:\n  cardpress init starter my-cards")]
    Init(init::Arguments),
    /// Rebuild at each save, and show the cards in a browser
    #[command(after_help = "Example:\n  cardpress watch starter")]
    Watch(watch::Arguments),
    /// Report every mistake in the cards, and build nothing
    #[command(after_help = "Example:\n  cardpress check starter --deny-warnings")]
    Check(build::Arguments),
    /// Give new cards ids, quote the values that need it, and mark new translations
    #[command(after_help = "Example:\n  cardpress fix starter")]
    Fix(build::Arguments),
    /// Rename a field in the game, cards, translations, layout and queries
    #[command(after_help = "Example:\n  cardpress rename starter flavor lore")]
    Rename(rename::Arguments),
    /// Check the cards, and write build/<game>.cards, the file that a game ships
    #[command(after_help = "Examples:
  cardpress build starter --out released.cards
  cardpress build starter --since released.cards --out patch.cards
  cardpress build starter --max-width 400 --out phone.cards")]
    Build(build::BuildArguments),
    /// Write a picture of each card, or a contact sheet
    #[command(after_help = "Examples:
  cardpress render starter 'cost>=4' --width 400 --out pictures
  cardpress render starter --contact-sheet")]
    Render(render::Arguments),
    /// List the cards that match a query
    #[command(after_help = search::HELP)]
    Search(search::Arguments),
    /// Count the cards by any field
    #[command(after_help = "Example:\n  cardpress stats starter kind:ally --by cost")]
    Stats(stats::Arguments),
    /// List the cards that were added, removed and changed between two builds
    #[command(after_help = "Example:\n  cardpress diff released.cards starter --format markdown")]
    Diff(diff::Arguments),
    /// Write or update card YAML from a spreadsheet, or from another tool's files
    #[command(after_help = "Examples:
  cardpress import mygame cards.csv
  cardpress import ygo cards.cdb --dry-run")]
    Import(import::Arguments),
    /// Write the cards for a printer, a virtual table or a spreadsheet
    #[command(after_help = "Example:\n  cardpress export pdf starter --out cards.pdf")]
    Export(export::Arguments),
    /// Check that a deck is legal, or convert it
    #[command(after_help = "Example:
  cardpress deck check starter cards-src/starter/decks/sample.deck")]
    Deck(deck::Arguments),
    /// Open boosters, and print their cards as a deck
    #[command(after_help = "Examples:
  cardpress pack mtg
  cardpress pack mtg booster --count 6 --seed 7 --out sealed.deck")]
    Pack(pack::Arguments),
    /// Print where `render` draws each element of each card, as JSON Lines
    #[command(after_help = "Example:\n  cardpress layout starter id=1 --width 400")]
    #[command(mut_args(layout::hide_file_options))]
    Layout(render::Arguments),
    /// Print typed accessors and enums for a game's fields
    #[command(after_help = "Example:\n  cardpress codegen rust starter --out src/starter.rs")]
    Codegen(codegen::Arguments),
    /// Check every byte of a .cards file
    #[command(after_help = "Example:\n  cardpress verify build/starter.cards")]
    Verify(verify::Arguments),
    /// Print a script with which a shell completes commands and options
    #[command(after_help = completions::HELP)]
    Completions(completions::Arguments),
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
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(usage) if usage.use_stderr() => open::mistyped_option().unwrap_or(usage).exit(),
        // Help and the version are results, and clap's own exit hides a failure to write them.
        Err(help) => {
            let printed = help.print().and_then(|()| std::io::stdout().flush());
            let terminal = Terminal::new(MessageFormat::Human, false);
            return status(printed.map_err(Stop::from), &terminal);
        }
    };
    let terminal = Terminal::new(arguments.message_format, arguments.deny_warnings);
    // Ctrl-C is how `watch` ends. For the rest it has the status that shells give it.
    let interrupted = if matches!(arguments.command, Command::Watch(_)) { 0 } else { 130 };
    // With no handler, Ctrl-C only leaves a hidden file, which a later build deletes.
    let _ = ctrlc::set_handler(move || cardpress_source::files::exit_cleanly(interrupted));
    status(run(arguments, &terminal), &terminal)
}

fn status(result: Result<(), Stop>, terminal: &Terminal) -> ExitCode {
    match result {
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
        Command::Rename(arguments) => rename::run(&arguments, terminal),
        Command::Import(arguments) => import::run(&arguments, terminal),
        Command::Codegen(arguments) => codegen::run(&arguments, terminal),
        Command::Export(arguments) => export::run(&arguments, terminal),
        Command::Deck(arguments) => deck::run(&arguments, terminal),
        Command::Pack(arguments) => pack::run(&arguments, terminal),
        Command::Stats(arguments) => stats::run(&arguments, terminal),
        Command::Diff(arguments) => diff::run(&arguments, terminal),
        Command::Watch(arguments) => watch::run(&arguments, terminal),
        Command::Completions(arguments) => completions::run(&arguments),
    }
}
