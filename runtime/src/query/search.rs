//! Running a query over a whole database, a column at a time.

use super::eval::folded;
use super::{Expr, Parsed, SortKey};
use crate::format::cards::ArchivedPool;
use crate::record::Record;
use crate::{Card, Database};
use std::cmp::Ordering;

pub(super) fn run<'a>(db: &'a Database, query: &Parsed) -> Vec<Card<'a>> {
    let rows = filter(db, &query.filter, None);
    let mut cards: Vec<_> = rows.into_iter().map(|row| Card::new(db, row as usize)).collect();
    if !query.order.is_empty() {
        cards.sort_by(|a, b| {
            let orders = query.order.iter().map(|key| compare(a, b, *key));
            orders.fold(Ordering::Equal, Ordering::then)
        });
    }
    cards
}

/// The rows of `among` that match, in order. `None` stands for every row.
fn filter(db: &Database, expr: &Expr, among: Option<&[u32]>) -> Vec<u32> {
    let candidates = || among.map_or_else(|| (0..db.len() as u32).collect(), <[u32]>::to_vec);
    match expr {
        Expr::All(terms) => {
            let narrow =
                |rows: Option<Vec<u32>>, term| Some(filter(db, term, rows.as_deref().or(among)));
            terms.iter().fold(None, narrow).unwrap_or_else(candidates)
        }
        Expr::Any(terms) => {
            let mut rows: Vec<_> = terms.iter().flat_map(|term| filter(db, term, among)).collect();
            rows.sort();
            rows.dedup();
            rows
        }
        Expr::Not(term) => {
            let mut unwanted = filter(db, term, among).into_iter().peekable();
            let mut rows = candidates();
            rows.retain(|row| unwanted.next_if_eq(row).is_none());
            rows
        }
        // One pass over the whole pool beats a search of each row, unless few rows are left.
        Expr::Contains(field, text)
            if !text.is_empty() && among.is_none_or(|rows| rows.len() > db.len() / 4) =>
        {
            let mut rows = db.column(*field).map(|own| scan(&own.folded, text)).unwrap_or_default();
            if rows.last().is_some_and(|&last| last as usize >= db.len()) {
                rows.iter_mut().for_each(|row| *row = db.owner(*row));
                rows.sort();
                rows.dedup();
            }
            rows.retain(|row| (*row as usize) < db.len());
            rows.retain(|row| among.is_none_or(|among| among.binary_search(row).is_ok()));
            rows
        }
        _ => {
            let mut rows = candidates();
            rows.retain(|&row| expr.holds(&db.schema, &Card::new(db, row as usize)));
            rows
        }
    }
}

/// The rows of a pool that hold `text`.
fn scan(pool: &ArchivedPool, text: &str) -> Vec<u32> {
    let finder = memchr::memmem::Finder::new(text);
    let (mut rows, mut at, mut row) = (Vec::new(), 0, 0);
    while let Some(found) = pool.bytes.get(at..).and_then(|rest| finder.find(rest)) {
        let start = at + found;
        row += pool.ends[row..].partition_point(|end| end.to_native() as usize <= start);
        let Some(end) = pool.ends.get(row).map(|end| end.to_native() as usize) else { break };
        // A match that runs on into the next row is no match, and neither is a later one here.
        if start + text.len() <= end {
            rows.push(row as u32);
        }
        (at, row) = (end.max(start + 1), row + 1);
    }
    rows
}

/// Cards with no value go last, whichever way the sort runs.
fn compare<'a>(a: &Card<'a>, b: &Card<'a>, SortKey { field, descending }: SortKey) -> Ordering {
    let schema = &a.db.schema;
    let [a, b] = &[a, b].map(|card| if card.cell(field).is_empty() { card.front() } else { *card });
    let directed = |order: Ordering| if descending { order.reverse() } else { order };
    match (a.number(field), b.number(field)) {
        (Some(x), Some(y)) => directed(x.cmp(&y)),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        (None, None) => {
            let (x, y) = (folded(schema, a, field), folded(schema, b, field));
            x.is_empty().cmp(&y.is_empty()).then(directed(x.cmp(&y)))
        }
    }
}
