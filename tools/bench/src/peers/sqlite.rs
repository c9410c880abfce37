//! Cards in an SQLite table.

use crate::Result;
use crate::corpus::Entry;
use rusqlite::{Connection, OpenFlags, Params, Statement};
use std::path::Path;

/// The id is the row id, and the table holds only what is asked of it.
pub fn create(path: &Path, entries: &[Entry]) -> Result<()> {
    let connection = Connection::open(path)?;
    connection.execute_batch(
        "BEGIN; CREATE TABLE cards (id INTEGER PRIMARY KEY, name TEXT, text TEXT)",
    )?;
    let mut insert = connection.prepare("INSERT INTO cards VALUES (?, ?, ?)")?;
    for entry in entries {
        insert.execute((entry.id, &entry.name, &entry.text))?;
    }
    Ok(connection.execute_batch("COMMIT; VACUUM")?)
}

/// Gives each card a number, and indexes the names and the numbers.
pub fn add_sort_indexes(
    path: &Path,
    numbers: impl Iterator<Item = (u32, Option<i64>)>,
) -> Result<()> {
    let connection = Connection::open(path)?;
    connection.execute_batch("BEGIN; ALTER TABLE cards ADD stat INTEGER")?;
    let mut update = connection.prepare("UPDATE cards SET stat = ?2 WHERE id = ?1")?;
    for id_and_number in numbers {
        update.execute(id_and_number)?;
    }
    Ok(connection.execute_batch(
        "CREATE INDEX by_name ON cards (name COLLATE NOCASE);
         CREATE INDEX by_stat ON cards (stat DESC); COMMIT; VACUUM",
    )?)
}

/// Indexes the texts with FTS5. Its trigrams find any phrase, as `LIKE` and Cardpress do.
pub fn add_text_index(path: &Path) -> Result<()> {
    Ok(Connection::open(path)?.execute_batch(
        "CREATE VIRTUAL TABLE texts USING fts5 (text, content=cards, content_rowid=id, tokenize=trigram);
         INSERT INTO texts (texts) VALUES ('rebuild'); INSERT INTO texts (texts) VALUES ('optimize')",
    )?)
}

/// An immutable file takes no locks and has no journal to look for.
fn open(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
        | OpenFlags::SQLITE_OPEN_NO_MUTEX
        | OpenFlags::SQLITE_OPEN_URI;
    Ok(Connection::open_with_flags(format!("file:{}?immutable=1", path.display()), flags)?)
}

/// Opens the file, reads one name, and closes it.
pub fn name(path: &Path, id: u32) -> Result<String> {
    Ok(open(path)?.query_row("SELECT name FROM cards WHERE id = ?", [id], |row| row.get(0))?)
}

/// Keeps the whole table in the page cache.
pub fn open_for_searching(path: &Path) -> Result<Connection> {
    let connection = open(path)?;
    connection.pragma_update(None, "cache_size", -256_000)?;
    Ok(connection)
}

/// A prepared statement that gives cards' ids.
pub struct Ids<'a>(Statement<'a>);

impl<'a> Ids<'a> {
    /// `clauses` say which cards, and in what order.
    pub fn prepare(connection: &'a Connection, clauses: &str) -> Result<Self> {
        Ok(Self(connection.prepare(&format!("SELECT id FROM cards {clauses}"))?))
    }

    /// It takes a quoted phrase, and reads only the index of texts.
    pub fn prepare_match(connection: &'a Connection) -> Result<Self> {
        Ok(Self(connection.prepare("SELECT rowid FROM texts WHERE texts MATCH ? ORDER BY rowid")?))
    }

    pub fn all(&mut self, params: impl Params) -> Result<Vec<u32>> {
        Ok(self.0.query_map(params, |row| row.get(0))?.collect::<Result<_, _>>()?)
    }
}
