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
    sqlite::add_text_index(&table)?;
    let connection = sqlite::open_for_searching(&table)?;
    let mut scan = sqlite::Ids::prepare(&connection, "WHERE text LIKE ? ORDER BY id")?;
    let mut index = sqlite::Ids::prepare_match(&connection)?;
    let mut like = |phrase: &str| scan.all([format!("%{phrase}%")]);
    let mut fts5 = |phrase: &str| index.all([format!("\"{phrase}\"")]);
    let search = |phrase: &str| -> Result<Vec<u32>> {
        Ok(db.search(&format!("text:\"{phrase}\""))?.iter().map(|card| card.id().get()).collect())
    };

    let phrases = pool.corpus.phrases;
    for phrase in phrases {
        let ids = search(phrase)?;
        if ids != like(phrase)? || ids != fts5(phrase)? {
            return Err(format!("the two sides find different cards for `{phrase}`").into());
        }
        if ids.len() as f64 >= db.len() as f64 * MAX_SHARE {
            return Err(format!("`{phrase}` is too common: {} cards have it", ids.len()).into());
        }
    }
    let row = |against, theirs: &mut dyn FnMut(&str) -> Result<Vec<u32>>, target| -> Result<Row> {
        let times = race(
            ROUNDS,
            phrases.len(),
            |_| phrases.iter().try_for_each(|phrase| black_box(search(phrase)).map(drop)),
            |_| phrases.iter().try_for_each(|phrase| black_box(theirs(phrase)).map(drop)),
        )?;
        Ok(Row { width: None, against, times, target })
    };
    Ok(vec![
        row("sqlite", &mut like, Target::Faster(20.0))?,
        row("sqlite-fts5", &mut fts5, Target::None)?,
    ])
}
