//! Opening a file, reading one card's name by its id, and closing the file.

use crate::Result;
use crate::corpus::Entry;
use crate::fixture::Fixture;
use crate::peers::sqlite;
use crate::report::{Row, Target};
use crate::timing::race;
use cardpress_runtime::Database;
use std::path::Path;

const ROUNDS: usize = 101;
const LOOK_UPS: usize = 50;
/// Above every real id, so that each copy of the pool has ids of its own.
const ID_SPAN: u32 = 400_000_000;

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let entries = pool.corpus.entries()?;
    let table = pool.path("open.sqlite");
    sqlite::create(&table, &entries)?;
    let large = pool.sibling()?;
    for copy in 0..10 {
        large.add_cards(&format!("{copy}-"), |id| format!("- id: {}", id + copy * ID_SPAN))?;
    }
    if large.build()? != entries.len() * 10 {
        return Err("the large pool lacks cards".into());
    }

    let wanted = || entries.iter().step_by(entries.len() / LOOK_UPS).take(LOOK_UPS);
    let (small, large) = (pool.blob(), large.blob());
    let ours = |_| wanted().try_for_each(|entry| look_up(&small, entry.id, entry));
    let theirs = |_| wanted().try_for_each(|entry| expect(&sqlite::name(&table, entry.id)?, entry));
    let ours_large = |_| {
        let mut copies = wanted().zip((0..10).cycle());
        copies.try_for_each(|(entry, copy)| look_up(&large, entry.id + copy * ID_SPAN, entry))
    };
    let row = |against, times, target| Row { width: None, against, times, target };
    Ok(vec![
        row("sqlite", race(ROUNDS, LOOK_UPS, ours, theirs)?, Target::Faster(1.5)),
        row("ten-times-the-cards", race(ROUNDS, LOOK_UPS, ours, ours_large)?, Target::Scales(1.5)),
    ])
}

fn look_up(blob: &Path, id: u32, entry: &Entry) -> Result<()> {
    expect(Database::open(blob)?.card(id).ok_or("a card is missing")?.name(), entry)
}

fn expect(name: &str, entry: &Entry) -> Result<()> {
    if name == entry.name {
        Ok(())
    } else {
        Err(format!("`{name}` is not `{}`", entry.name).into())
    }
}
