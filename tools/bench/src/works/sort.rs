//! Sorting the cards of a database that is already open.

use crate::Result;
use crate::fixture::Fixture;
use crate::peers::sqlite;
use crate::report::{Row, Target};
use crate::timing::race;
use cardpress_runtime::Database;
use std::hint::black_box;

const ROUNDS: usize = 41;

/// A query, and the end of the statement that does the same.
struct Sort {
    against: &'static str,
    query: String,
    sql: &'static str,
}

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let (db, table) = (Database::open(pool.blob())?, pool.path("sort.sqlite"));
    let (entries, stat) = (pool.corpus.entries()?, pool.corpus.stat);
    sqlite::create(&table, &entries)?;
    let number = |id: u32| db.card(id)?.get(stat)?.as_number();
    sqlite::add_sort_indexes(&table, entries.iter().map(|entry| (entry.id, number(entry.id))))?;
    let connection = sqlite::open_for_searching(&table)?;
    let by_name = "ORDER BY name COLLATE NOCASE";
    let sorts = [
        Sort { against: "sqlite", query: "order:name".into(), sql: by_name },
        Sort {
            against: "sqlite-by-number",
            query: format!("order:-{stat}"),
            sql: "ORDER BY stat DESC",
        },
        Sort {
            against: "sqlite-with-text",
            query: "text:destroy order:name".into(),
            sql: "WHERE text LIKE '%destroy%' ORDER BY name COLLATE NOCASE",
        },
    ];
    let search = |db: &Database, query: &str| -> Result<Vec<u32>> {
        Ok(db.search(query)?.iter().map(|card| card.id().get()).collect())
    };

    let mut rows = Vec::new();
    for Sort { against, query, sql } in sorts {
        let mut statement = sqlite::Ids::prepare(&connection, sql)?;
        check_alike(&search(&db, &query)?, &statement.all([])?)
            .map_err(|why| format!("`{query}`: {why}"))?;
        let times = race(
            ROUNDS,
            1,
            |_| black_box(search(&db, &query)).map(drop),
            |_| black_box(statement.all([])).map(drop),
        )?;
        rows.push(Row { width: None, against, times, target: Target::Faster(1.0) });
    }
    // The first sort by a field ranks the cards, which SQLite did when its index was made.
    let mut statement = sqlite::Ids::prepare(&connection, by_name)?;
    let first = |_| black_box(search(&Database::open(pool.blob())?, "order:name")).map(drop);
    let times = race(ROUNDS, 1, first, |_| black_box(statement.all([])).map(drop))?;
    rows.push(Row { width: None, against: "sqlite-at-first", times, target: Target::None });
    Ok(rows)
}

/// SQLite sorts accents, and numbers in names, in another way. So a few cards lie elsewhere.
fn check_alike(ours: &[u32], theirs: &[u32]) -> Result<(), &'static str> {
    let sorted = |ids: &[u32]| std::collections::BTreeSet::from_iter(ids.iter().copied());
    if ours.len() != theirs.len() || sorted(ours) != sorted(theirs) {
        return Err("the two sides find different cards");
    }
    let neighbours = std::collections::BTreeSet::from_iter(theirs.windows(2));
    let moved = ours.windows(2).filter(|two| !neighbours.contains(two)).count();
    if moved * 20 > ours.len() { Err("over 5% of the cards follow another card") } else { Ok(()) }
}
