//! Measures Cardpress beside its peers. `docs/performance.md` gives the method.

mod art;
mod command;
mod compare;
mod corpus;
mod fixture;
mod gallery;
mod memory;
mod peers;
mod report;
mod scale;
mod session;
mod shipping;
mod soak;
mod studio;
mod timing;
mod works;

use fixture::Fixture;
use report::Format;
use std::io::Write;
use std::process::ExitCode;
use works::WORKS;

/// The repository's folder.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

const GAMES: [&corpus::Corpus; 2] = [&corpus::YGO, &corpus::MTG];

type Trial = fn(&Fixture, &mut std::io::Stdout) -> Result<()>;

/// These have no peer, and run only when one is named alone.
const TRIALS: [(&str, Trial); 5] = [
    ("soak", soak::run),
    ("many-cards", scale::cards),
    ("much-art", scale::art),
    ("sizes", shipping::sizes),
    ("zoom", shipping::zoom),
];

fn trial(chosen: &[String]) -> Option<Trial> {
    TRIALS.into_iter().find(|(name, _)| chosen == [*name]).map(|(_, trial)| trial)
}

fn main() -> ExitCode {
    let (flags, chosen): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|a| a == "--json");
    let names = [&WORKS.map(|(name, _)| name)[..], &GAMES.map(|corpus| corpus.game)].concat();
    if trial(&chosen).is_none() && !chosen.iter().all(|name| names.contains(&name.as_str())) {
        eprintln!(
            "usage: tools/bench/run [--json] [NAME...], or tools/bench/run {}\nworks and games: {}",
            TRIALS.map(|(name, _)| name).join("|"),
            names.join(", ")
        );
        return ExitCode::from(2);
    }
    match run(if flags.is_empty() { Format::Table } else { Format::Json }, &chosen) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(format: Format, chosen: &[String]) -> Result<()> {
    let mut out = std::io::stdout();
    if let Some(trial) = trial(chosen) {
        return trial(&Fixture::pool(&corpus::YGO)?, &mut out);
    }
    let is_chosen = |name: &str, among: &[&str]| {
        chosen.iter().any(|word| word == name)
            || !chosen.iter().any(|word| among.contains(&word.as_str()))
    };
    write!(out, "{}", format.heading())?;
    for corpus in
        GAMES.into_iter().filter(|corpus| is_chosen(corpus.game, &GAMES.map(|corpus| corpus.game)))
    {
        let pool = Fixture::pool(corpus)?;
        for (work, measure) in WORKS {
            if is_chosen(work, &WORKS.map(|(name, _)| name)) && !corpus.without.contains(&work) {
                for row in measure(&pool).map_err(|error| format!("{work}: {error}"))? {
                    writeln!(out, "{}", format.line(work, corpus.game, &row))?;
                }
            }
        }
    }
    Ok(())
}
