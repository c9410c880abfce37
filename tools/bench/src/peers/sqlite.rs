//! Cards in an SQLite table.

use crate::Result;
use crate::corpus::Entry;
use rusqlite::{Connection, OpenFlags, Statement};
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

/// A prepared search of all texts.
pub struct Like<'a>(Statement<'a>);

impl<'a> Like<'a> {
    pub fn prepare(connection: &'a Connection) -> Result<Self> {
        Ok(Self(connection.prepare("SELECT id FROM cards WHERE text LIKE ? ORDER BY id")?))
    }

    pub fn ids(&mut self, phrase: &str) -> Result<Vec<u32>> {
        let rows = self.0.query_map([format!("%{phrase}%")], |row| row.get(0))?;
        Ok(rows.collect::<Result<_, _>>()?)
    }
}
