//! `cardpress export`.

mod clients;
mod csv;
mod paper;

use crate::Stop;
use crate::look::Look;
use crate::open::{Opened, Selection, open_game};
use crate::terminal::Terminal;
use cardpress_compiler::Diagnostic;
use cardpress_interchange::export::{Copies, Job};
use cardpress_runtime::{Changes, Database};
use std::io::Write;
use std::path::PathBuf;

/// As many as one line of a deck may have.
const MAX_COPIES: u32 = 9999;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Sheets to print and cut, at true size
    Pdf,
    /// One picture a face, for a print shop
    Print,
    /// Sheets and a saved object for Tabletop Simulator
    Tts,
    /// A custom set for Cockatrice
    Cockatrice,
    /// A custom set for EDOPro
    Cdb,
    /// A spreadsheet that `import` reads back; with --lang, a translator's sheet
    Csv,
}

#[derive(clap::Args)]
pub struct Arguments {
    format: Format,
    #[command(flatten)]
    pub selection: Selection,
    /// The file to write, or the folder of a format that has several
    #[arg(long, value_name = "PATH")]
    pub out: PathBuf,
    /// Only the cards of this deck, in its numbers and artworks
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,
    /// Only the cards that are new or changed since this older blob
    #[arg(long, value_name = "BLOB")]
    since: Option<PathBuf>,
    /// The field that says how many copies of a card there are, as a sheet's quantity does
    #[arg(long, value_name = "FIELD", conflicts_with = "deck")]
    quantity: Option<String>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    paper: paper::Arguments,
    #[command(flatten)]
    clients: clients::Arguments,
}

/// Writes one format, and says what it wrote.
type Exporter = fn(&Arguments, &Job<'_>) -> Result<String, Diagnostic>;

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let out = arguments.out.canonicalize().ok();
    let inputs =
        [arguments.deck.as_ref(), arguments.since.as_ref(), Some(&arguments.selection.game)];
    if out.is_some()
        && inputs.iter().flatten().any(|path| path.is_file() && path.canonicalize().ok() == out)
    {
        return Err(Diagnostic::error("`--out` names a file that this export reads")
            .with_hint("name another")
            .into());
    }
    let export: Exporter = match (arguments.format, &arguments.selection.lang) {
        (Format::Csv, Some(_)) if arguments.deck.is_some() || arguments.since.is_some() => {
            let error = Diagnostic::error("a translator's sheet takes no `--deck` or `--since`");
            return Err(error.with_hint("choose its cards with a query").into());
        }
        (Format::Csv, Some(tag)) => return crate::translate::export(arguments, tag, terminal),
        (Format::Csv, None) => return csv::run(arguments, terminal),
        (Format::Pdf, _) => paper::pdf,
        (Format::Print, _) => paper::print,
        (Format::Tts, _) => clients::tts,
        (Format::Cockatrice, _) => clients::cockatrice,
        (Format::Cdb, _) => clients::cdb,
    };
    let Opened { database, sources } = arguments.selection.open(terminal)?;
    let (name, cards) = arguments.cards(&database, terminal)?;
    if cards.is_empty() {
        return Err(Diagnostic::error("there is no card to export")
            .with_hint("widen the query")
            .into());
    }
    let translated = arguments.selection.translated(&database)?;
    let mut job =
        arguments.look.job(translated, cards, sources.map(|(_, compiler)| compiler), terminal)?;
    job.name = name.unwrap_or(job.name);
    let summary = export(arguments, &job)?;
    terminal.clear_progress();
    let warnings = job.warnings();
    warnings.iter().for_each(|warning| terminal.show(warning));
    writeln!(std::io::stdout(), "{summary}")?;
    if terminal.deny_warnings && !warnings.is_empty() { Err(Stop::Reported) } else { Ok(()) }
}

impl Arguments {
    /// The cards that the query, the deck and the older blob all leave, and the deck's name.
    fn cards<'a>(
        &self,
        source: &'a Database,
        terminal: &Terminal,
    ) -> Result<(Option<String>, Vec<Copies<'a>>), Stop> {
        let (database, matching) =
            (self.selection.translated(source)?, self.selection.cards(source)?);
        let (name, mut cards) = match &self.deck {
            Some(path) => {
                let mut deck = crate::deck::read(source, path)?;
                deck.refresh(source);
                let ids: std::collections::BTreeSet<_> =
                    matching.iter().map(|card| card.id()).collect();
                let mut cards = Copies::of_deck(database, &deck)?;
                cards.retain(|own| ids.contains(&own.card.id()));
                let stem = path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
                (Some(deck.name).filter(|name| !name.is_empty()).or(stem), cards)
            }
            None => (
                None,
                matching
                    .into_iter()
                    .map(|card| Copies { card, count: 1, art: self.look.art })
                    .collect(),
            ),
        };
        if let Some(name) = &self.quantity {
            let field = database
                .field(&**name)
                .filter(|field| field.kind() == cardpress_runtime::FieldKind::Integer);
            let field = field.ok_or_else(|| {
                Diagnostic::error(format!("`{name}` is not an integer field of this game"))
            })?;
            for own in &mut cards {
                let number =
                    own.card.get(field.id()).and_then(|value| value.as_number()).unwrap_or(1);
                own.count = u32::try_from(number)
                    .ok()
                    .filter(|&count| count <= MAX_COPIES)
                    .ok_or_else(|| {
                        Diagnostic::error(format!(
                            "\"{}\" asks for {number} copies, and the limit is {MAX_COPIES}",
                            own.card.name()
                        ))
                    })?;
            }
            cards.retain(|own| own.count > 0);
        }
        if let Some(old) = &self.since {
            let changes = Changes::between(&open_game(old, terminal)?.database, source);
            if changes.is_restyled() {
                terminal.note("the layout or the fields have changed too; cards that differ only in those are left out");
            }
            cards.retain(|own| {
                [changes.added(), changes.changed()]
                    .iter()
                    .any(|ids| ids.binary_search(&own.card.id()).is_ok())
            });
        }
        Ok((name, cards))
    }
}
