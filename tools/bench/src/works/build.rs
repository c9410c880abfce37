//! Building the whole pool with a new compiler, beside merely parsing it.

use crate::Result;
use crate::fixture::Fixture;
use crate::report::{Row, Target};
use crate::timing::race;

const ROUNDS: usize = 15;

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let (files, cards) = (pool.corpus.files()?, pool.corpus.entries()?.len());
    let expect = |count: usize| -> Result<()> {
        if count == cards { Ok(()) } else { Err(format!("read {count} of {cards} cards").into()) }
    };
    let parse = |_| {
        let parsed = files.iter().map(|(_, text)| (pool.corpus.parse)(text));
        expect(parsed.collect::<Result<Vec<_>>>()?.iter().map(Vec::len).sum())
    };
    let times = race(ROUNDS, 1, |_| expect(pool.build()?), parse)?;
    Ok(vec![Row { width: None, against: "serde_yaml", times, target: Target::Faster(1.0) }])
}
