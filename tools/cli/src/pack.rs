//! `cardpress pack`.

use crate::Stop;
use crate::open::{Opened, Patches, open_game};
use crate::output::{json_line, save_or_print, spare, stream};
use crate::terminal::Terminal;
use crate::text::printable;
use cardpress_compiler::Diagnostic;
use cardpress_frontend::{read, resolve};
use cardpress_runtime::{Booster, Card, Deck, Error};
use cardpress_source::diagnostic::{DiagnosticExt, count, suggest};
use serde_json::json;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

/// This many is enough to measure any odds, and keeps a mistyped count from running for hours.
const MAX_COUNT: i64 = 1_000_000;
/// A seed that is chosen for the user is below this, so that it is easy to pass on.
const CHOSEN_SEEDS: u64 = 1_000_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's name, which is built first if stale, or the path of a .cards file
    game: PathBuf,
    /// One of the `packs` of game.yaml [default: the first]
    name: Option<String>,
    /// How many to open. Six make a sealed pool
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_COUNT))]
    count: u32,
    /// The same seed always gives the same cards [default: a new one, which the deck names]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the deck to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print each booster as a line of JSON, with its cards in the order of its slots
    #[arg(long, conflicts_with = "out")]
    json: bool,
    #[command(flatten)]
    patches: Patches,
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let inputs = || arguments.patches.files().chain([&*arguments.game]);
    arguments.out.iter().try_for_each(|out| spare(out, Some("deck"), inputs()))?;
    let opened = open_game(&arguments.game, &arguments.patches, terminal)?;
    let booster = opened.database.booster(arguments.name.as_deref());
    let booster = booster.map_err(|error| explain(&error, &opened))?;
    for query in booster.unmatched_queries() {
        terminal.note(&printable(&format!("no card matches `{query}`, so its fallback is used")));
    }
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % CHOSEN_SEEDS);
    let wanted = arguments.count as usize;
    if arguments.json {
        return print_json(&booster, seed, wanted);
    }

    let mut deck = booster.pool(seed, wanted);
    deck.name = format!("{} {}", opened.database.title(), booster.name());
    let (packs, name) = (count(wanted, "pack"), printable(booster.name()));
    let text = format!("# {packs} of `{name}`, opened with --seed {seed}\n{deck}");
    let too_long = text.parse::<Deck>().is_err().then(|| {
        Diagnostic::warning("this pool has more lines than any command reads as a deck")
            .with_hint("give a smaller `--count`, or use `--json`")
    });
    terminal.finish(too_long.as_slice(), || save_or_print(arguments.out.as_deref(), &text))
}

fn print_json(booster: &Booster<'_>, seed: u64, wanted: usize) -> Result<(), Stop> {
    let entry = |card: &Card<'_>| json!({ "id": card.id().get(), "name": card.name() });
    stream(|out| {
        for (number, cards) in (1..=wanted).zip(booster.open_many(seed)) {
            let (pack, cards) = (booster.name(), Vec::from_iter(cards.iter().map(entry)));
            let line = json!({ "pack": pack, "seed": seed, "number": number, "cards": cards });
            json_line(out, &line)?;
        }
        Ok(())
    })
}

/// Says why a booster cannot be opened, and what to do about it.
fn explain(error: &Error, opened: &Opened) -> Diagnostic {
    let plain = || Diagnostic::error(error.to_string());
    match error {
        Error::Unknown { known, .. } if known.is_empty() => Diagnostic::error(format!(
            "`{}` has no packs",
            opened.database.game()
        ))
        .with_hint(
            "add one to its game.yaml, as in `packs: { booster: [{ count: 10, from: QUERY }] }`",
        ),
        Error::Unknown { name, known, .. } => {
            let hint = match name.parse::<u32>() {
                Ok(number) => format!("to open that many, write `--count {number}`"),
                Err(_) => suggest(name, known.iter().map(String::as_str)),
            };
            Diagnostic::error(format!("the game has no pack `{name}`")).with_hint(hint)
        }
        Error::EmptySlot { booster, slot, query, .. } => {
            // A blob holds no line numbers, so game.yaml is read again to find the slot.
            let at_line = opened.sources.as_ref().and_then(|(project, compiler)| {
                let report = &mut Vec::new();
                let sources = read::sources(project.root(), compiler.game(), report);
                resolve::game(&sources, report)?.empty_slot_error(booster, *slot, query)
            });
            let hint = "add such a card or change `packs` in game.yaml, and build the game again";
            at_line.unwrap_or_else(|| plain().with_hint(hint))
        }
        _ => plain(),
    }
}
