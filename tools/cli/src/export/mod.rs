//! `cardpress export`: a subcommand for each format, with only the options that it uses.

mod choice;
mod clients;
mod csv;
mod drawn;
mod paper;

use crate::Stop;
use crate::terminal::Terminal;

#[derive(clap::Args)]
#[command(subcommand_value_name = "FORMAT", subcommand_help_heading = "Formats")]
pub struct Arguments {
    #[command(subcommand)]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Format {
    /// Sheets to print and cut, at true size
    #[command(after_help = "Example:
  cardpress export pdf starter --deck cards-src/starter/decks/sample.deck --duplex --out deck.pdf")]
    Pdf(paper::Pdf),
    /// A picture of each side of each card, for a print shop
    #[command(after_help = "Example:\n  cardpress export print starter --bleed 3 --out shop")]
    Print(paper::Print),
    /// Sheets and a saved object, for Tabletop Simulator
    #[command(after_help = "Example:\n  cardpress export tts starter --out table")]
    Tts(clients::Tts),
    /// A custom set for Cockatrice, of a game with the fields of mtg
    #[command(after_help = "Example:\n  cardpress export cockatrice mtg c:red --out set")]
    Cockatrice(clients::Cockatrice),
    /// A custom set for EDOPro, of a game with the fields of ygo
    #[command(after_help = "Example:\n  cardpress export cdb ygo frame:spell --out set")]
    Cdb(clients::Cdb),
    /// A spreadsheet that `import` reads back, or a translator's sheet
    #[command(after_help = "Examples:
  cardpress export csv starter --out all.csv
  cardpress export csv starter --lang de --out de.csv")]
    Csv(csv::Arguments),
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    match &arguments.format {
        Format::Pdf(pdf) => pdf.run(terminal),
        Format::Print(print) => print.run(terminal),
        Format::Tts(tts) => tts.run(terminal),
        Format::Cockatrice(cockatrice) => cockatrice.run(terminal),
        Format::Cdb(cdb) => cdb.run(terminal),
        Format::Csv(csv) => csv.run(terminal),
    }
}
