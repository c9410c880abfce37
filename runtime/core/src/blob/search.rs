//! Running a query over all the cards of a blob, a column at a time.

use super::Blob;
use crate::format::columns::ArchivedPool;
use crate::query::{Expr, Search};

impl Blob {
    /// The rows of the cards that match a search, in its order, then in the game's, then by id.
    pub fn search(&self, search: &Search) -> Vec<u32> {
        let mut rows = filter(self, &search.filter, None);
        // Each sort is stable, so the first key decides last.
        for &key in search.order.iter().chain(&self.schema.order).rev() {
            self.sort_rows(&mut rows, key);
        }
        rows
    }
}

/// The rows of `among` that match, in order. `None` stands for every row.
fn filter(blob: &Blob, expr: &Expr, among: Option<&[u32]>) -> Vec<u32> {
    let candidates =
        || among.map_or_else(|| (0..blob.card_count() as u32).collect(), <[u32]>::to_vec);
    match expr {
        Expr::All(terms) => {
            let narrow =
                |rows: Option<Vec<u32>>, term| Some(filter(blob, term, rows.as_deref().or(among)));
            terms.iter().fold(None, narrow).unwrap_or_else(candidates)
        }
        Expr::Any(terms) => {
            let mut rows: Vec<_> =
                terms.iter().flat_map(|term| filter(blob, term, among)).collect();
            rows.sort();
            rows.dedup();
            rows
        }
        Expr::Not(term) => {
            let mut unwanted = filter(blob, term, among).into_iter().peekable();
            let mut rows = candidates();
            rows.retain(|row| unwanted.next_if_eq(row).is_none());
            rows
        }
        // One pass over the whole pool beats a search of each row, unless few rows are left.
        Expr::Contains(field, text)
            if !text.is_empty() && among.is_none_or(|rows| rows.len() > blob.card_count() / 4) =>
        {
            let mut rows =
                blob.column(*field).map(|column| scan(&column.folded, text)).unwrap_or_default();
            if rows.last().is_some_and(|&last| last as usize >= blob.card_count()) {
                rows.iter_mut().for_each(|row| *row = blob.owner(*row));
                rows.sort();
                rows.dedup();
            }
            rows.retain(|row| (*row as usize) < blob.card_count());
            rows.retain(|row| among.is_none_or(|among| among.binary_search(row).is_ok()));
            rows
        }
        _ => {
            let mut rows = candidates();
            rows.retain(|&row| expr.holds(&blob.schema, &blob.card(row as usize)));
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
