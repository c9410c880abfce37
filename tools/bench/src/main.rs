//! Measures Cardpress beside its peers. `docs/performance.md` gives the method.

mod art;
mod compare;
mod corpus;
mod fixture;
mod gallery;
mod peers;
mod report;
mod session;
mod soak;
mod timing;
mod works;

use fixture::Fixture;
use report::Format;
use std::io::Write;
use std::process::ExitCode;
use works::WORKS;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    let (flags, chosen): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|a| a == "--json");
    let names = WORKS.map(|(name, _)| name);
    if chosen != ["soak"] && !chosen.iter().all(|name| names.contains(&name.as_str())) {
        eprintln!(
            "usage: tools/bench/run [--json] [WORK...], or tools/bench/run soak\nworks: {}",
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
    let pool = Fixture::pool(&corpus::YGO)?;
    if chosen == ["soak"] {
        return soak::run(&pool, &mut out);
    }
    write!(out, "{}", format.heading())?;
    for (work, measure) in WORKS {
        if chosen.is_empty() || chosen.iter().any(|name| name == work) {
            for row in measure(&pool).map_err(|error| format!("{work}: {error}"))? {
                writeln!(out, "{}", format.line(work, pool.corpus.game, &row))?;
            }
        }
    }
    Ok(())
}
