//! Finding every card whose text has a phrase, in a database that is already open.

use crate::Result;
use crate::fixture::Fixture;
use crate::peers::sqlite;
use crate::report::{Row, Target};
use crate::timing::race;
use cardpress_runtime::Database;
use std::hint::black_box;

const ROUNDS: usize = 21;
/// A phrase is in fewer than this share of the cards.
const MAX_SHARE: f64 = 0.05;

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let (db, table) = (Database::open(pool.blob())?, pool.path("search.sqlite"));
    sqlite::create(&table, &pool.corpus.entries()?)?;
    let connection = sqlite::open_for_searching(&table)?;
    let mut like = sqlite::Like::prepare(&connection)?;
    let search = |phrase: &str| -> Result<Vec<u32>> {
        Ok(db.search(&format!("text:\"{phrase}\""))?.iter().map(|card| card.id().get()).collect())
    };

    let phrases = pool.corpus.phrases;
    for phrase in phrases {
        let ids = search(phrase)?;
        if ids != like.ids(phrase)? {
            return Err(format!("the two sides find different cards for `{phrase}`").into());
        }
        if ids.len() as f64 >= db.len() as f64 * MAX_SHARE {
            return Err(format!("`{phrase}` is too common: {} cards have it", ids.len()).into());
        }
    }
    let times = race(
        ROUNDS,
        phrases.len(),
        |_| phrases.iter().try_for_each(|phrase| black_box(search(phrase)).map(drop)),
        |_| phrases.iter().try_for_each(|phrase| black_box(like.ids(phrase)).map(drop)),
    )?;
    Ok(vec![Row { width: None, against: "sqlite", times, target: Target::Faster(20.0) }])
}
