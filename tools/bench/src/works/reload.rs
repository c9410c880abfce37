//! From saving one card to its new pixels in a running reader, beside parsing the pool.

use crate::fixture::Fixture;
use crate::report::{Row, Target};
use crate::session::Session;
use crate::timing::race;
use crate::{Result, art};

const ARTWORKS: usize = 1000;
const ROUNDS: usize = 41;
/// The second project's art takes at least this many times the bytes.
const HEAVIER: u64 = 3;

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let files = pool.corpus.files()?;
    let parse = |_| files.iter().try_for_each(|(_, text)| (pool.corpus.parse)(text).map(drop));
    let (project, heavy) =
        (pool.with_art(ARTWORKS, art::jpeg)?, pool.with_art(ARTWORKS, art::grainy)?);
    let (mut session, mut heavy) = (Session::start(&project)?, Session::start(&heavy)?);
    if heavy.pack_bytes()? < session.pack_bytes()? * HEAVIER {
        return Err("the heavy art is not heavy enough".into());
    }
    let against_parsing = race(ROUNDS, 1, |_| session.save_and_see(), parse)?;
    let against_more_art = race(ROUNDS, 1, |_| session.save_and_see(), |_| heavy.save_and_see())?;
    let width = Some(Session::WIDTH);
    Ok(vec![
        Row { width, against: "serde_yaml", times: against_parsing, target: Target::Within(0.2) },
        Row {
            width,
            against: "three-times-the-art",
            times: against_more_art,
            target: Target::Scales(1.2),
        },
    ])
}
