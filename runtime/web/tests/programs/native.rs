//! Does with the Rust API what the package's tests and its benchmark do in JavaScript.
//!
//! `native draw BLOB ID WIDTH [KEY=VALUE...]` writes a card's RGBA to standard output. A key is
//! `patch`, `language`, `finish`, `tilt`, `side` or `modify`.
//! `native time BLOB WIDTH ROUNDS` prints the microseconds of a redraw in each round.

use cardpress_runtime::{Chain, Database, DrawOptions, Modification, Renderer, Target};
use std::io::Write;
use std::time::Instant;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The benchmark redraws this many of the first cards in turn.
const TIMED_CARDS: usize = 40;

fn main() -> Result {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["draw", blob, id, width, choices @ ..] => draw(blob, id.parse()?, width.parse()?, choices),
        ["time", blob, width, rounds] => time(blob, width.parse()?, rounds.parse()?),
        _ => {
            Err("usage: native draw BLOB ID WIDTH [KEY=VALUE...], or time BLOB WIDTH ROUNDS".into())
        }
    }
}

fn draw(blob: &str, id: u32, width: u32, choices: &[&str]) -> Result {
    let all = |key: &'static str| {
        choices.iter().filter_map(move |choice| choice.strip_prefix(key)?.strip_prefix('='))
    };
    let db = all("patch").try_fold(Database::open(blob)?, |db, patch| db.patched(patch))?;
    let db = all("language").try_fold(&db, Database::in_language)?;
    let chain = all("modify").map(|text| Modification::parse(db, text));
    let chain = chain.collect::<std::result::Result<Chain, _>>()?;
    let modified = db.card(id).ok_or("no such card")?.modified(&chain)?;
    let side = all("side").next().unwrap_or("0").parse()?;
    let side = modified.card().sides().nth(side).ok_or("no such side")?;
    let options = all("finish").fold(DrawOptions::new(), DrawOptions::finish);
    let options = options.tilt(all("tilt").next().unwrap_or("0").parse()?);
    Ok(std::io::stdout()
        .write_all(Renderer::new().render_with(&side, width, &options)?.pixels())?)
}

fn time(blob: &str, width: u32, rounds: usize) -> Result {
    let (db, mut renderer) = (Database::open(blob)?, Renderer::new());
    let cards = Vec::from_iter(db.cards().take(TIMED_CARDS));
    let height = db.height_for(width)?;
    let mut pixels = vec![0; width as usize * height as usize * 4];
    for _ in 0..rounds {
        let start = Instant::now();
        for card in &cards {
            renderer.draw(card, &mut Target::new(&mut pixels, width, height)?)?;
        }
        println!("{}", start.elapsed().as_secs_f64() * 1e6 / cards.len() as f64);
    }
    Ok(())
}
