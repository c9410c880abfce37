//! Turning cards into columns.

use cardpress_core::fold::fold_value_into;
use cardpress_core::format::columns::{Cards, Column, NO_NUMBER, Pool};
use cardpress_core::markup::{without_marks, without_ruby};
use cardpress_core::model::schema::{ID, NAME, Schema};
use cardpress_core::wording::WRITTEN_SEPARATOR;
use cardpress_frontend::cards::{Card, FiledCard};
use cardpress_runtime::FieldKind;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use rayon::prelude::*;
use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;
use std::ops::Range;

/// An archive ends at 2 GiB.
const MAX_BYTES: usize = 2000 << 20;

pub(super) fn too_large() -> Diagnostic {
    Diagnostic::error("the cards' values take more than the limit of 2 GB")
        .with_hint("split the game in two")
}

#[derive(Default)]
pub(super) struct CardTable {
    pub cards: Cards,
    /// Each row's [`Card::hash`].
    hashes: Vec<u64>,
}

/// Enough rows for a thread to be worth waking, and few enough for their columns to stay in its cache.
const BATCH: usize = 1024;

/// Some rows of the last table, or else of a batch of new ones.
struct Run {
    batch: Option<usize>,
    rows: Range<usize>,
}

/// `cards` are in id order. Rows that `last` has are copied from it, so a save costs little more
/// than a copy of the table.
pub(super) fn build(
    schema: &Schema,
    cards: &[FiledCard<'_>],
    wanted: impl Fn(usize) -> bool + Sync,
    last: &CardTable,
) -> Result<CardTable, Diagnostic> {
    let mut old = 0;
    let mut rows: Vec<_> = cards
        .iter()
        .map(|FiledCard { id, card, .. }| {
            old += last.cards.ids[old..].iter().take_while(|old_id| *old_id < id).count();
            (*card, (last.hashes.get(old) == Some(&card.hash)).then_some(old))
        })
        .collect();
    let (mut face_ends, mut sided) = (Vec::new(), Vec::new());
    for row in 0..cards.len() {
        let (card, old) = rows[row];
        let faces_before = |old: usize| {
            last.cards.face_ends.get(old.wrapping_sub(1)).map_or(0, |&end| end as usize)
        };
        let first = old.map(|old| last.hashes.len() + faces_before(old));
        rows.extend(
            card.faces
                .iter()
                .enumerate()
                .map(|(index, face)| (face, first.map(|first| first + index))),
        );
        face_ends.push((rows.len() - cards.len()) as u32);
        sided.extend(card.sided.then_some(row as u32));
    }
    if rows.len() == cards.len() {
        face_ends.clear();
    }
    let (mut runs, mut moved_to) = (Vec::<Run>::new(), vec![None; last.cards.by_name.len()]);
    let (mut new_rows, mut new_cards) = (Vec::new(), Vec::new());
    for (row, (card, old)) in (0..).zip(rows) {
        let (batch, from) = match old {
            Some(old) => (None, old),
            None => (Some(new_rows.len() / BATCH), new_rows.len() % BATCH),
        };
        match old {
            Some(old) => moved_to[old] = Some(row),
            None => {
                new_rows.push(row);
                new_cards.push(card);
            }
        }
        match runs.last_mut() {
            Some(run) if (run.batch, run.rows.end) == (batch, from) => run.rows.end += 1,
            _ => runs.push(Run { batch, rows: from..from + 1 }),
        }
    }
    let kinds = Vec::from_iter(
        (0..schema.fields.len())
            .map(|field| (field != ID && wanted(field)).then(|| schema.fields[field].kind)),
    );
    let batches: Vec<_> = new_cards.par_chunks(BATCH).map(|cards| batch(&kinds, cards)).collect();
    let join = |field: usize| {
        let source =
            |run: &Run| run.batch.map_or(&last.cards.columns, |at| &batches[at]).get(field);
        join(&Vec::from_iter(runs.iter().filter_map(|run| Some((source(run)?, &run.rows)))))
    };
    let columns: Vec<_> = (0..kinds.len()).into_par_iter().with_max_len(1).map(join).collect();

    // The kept rows are in order already, which the sort makes use of.
    let kept = last.cards.by_name.iter().filter_map(|&old| moved_to[old as usize]);
    let folded = &columns[NAME].folded;
    let name = |row: u32| &folded.bytes[span(folded, &(row as usize..row as usize + 1))];
    let mut names: Vec<_> = kept.chain(new_rows).map(|row| (name(row), row)).collect();
    names.sort();
    let by_name = names.into_iter().map(|(_, row)| row).collect();
    let (ids, hashes) = cards.iter().map(|filed| (filed.id, filed.card.hash)).unzip();
    let cards = Cards { ids, by_name, columns, face_ends, sided };
    if bytes(&cards) > MAX_BYTES { Err(too_large()) } else { Ok(CardTable { cards, hashes }) }
}

/// Reads each card once, for all its fields: cards lie all over memory. A field with no kind is left out.
fn batch(kinds: &[Option<FieldKind>], cards: &[&Card]) -> Vec<Column> {
    let mut columns = Vec::from_iter(kinds.iter().map(|_| Column::default()));
    let mut folded = String::new();
    let fill = |pool: &mut Pool, rows: usize| pool.ends.resize(rows, pool.bytes.len() as u32);
    for (row, card) in cards.iter().enumerate() {
        let push = |pool: &mut Pool, text: &str| {
            fill(pool, row);
            pool.push(text);
        };
        for (field, (column, kind)) in columns.iter_mut().zip(kinds).enumerate() {
            let (Some(kind), cell) = (*kind, &card.cells[field]) else { continue };
            if let Some(number) = cell.number {
                column.numbers.resize(cards.len(), NO_NUMBER);
                column.numbers[row] = number;
            }
            if let Some(written) = card.written.iter().find(|written| written.field == field) {
                push(&mut column.texts, &without_marks(&cell.text));
                push(
                    &mut column.marked,
                    &format!("{}{WRITTEN_SEPARATOR}{}", cell.text, written.text),
                );
            } else if cell.text.is_empty() {
                continue;
            } else if kind == FieldKind::Text
                && cell.text.contains('<')
                && cell.text.contains("<ruby>")
            {
                push(&mut column.texts, &without_ruby(&cell.text).collect::<String>());
                push(&mut column.marked, &cell.text);
            } else {
                push(&mut column.texts, &cell.text);
            }
            if matches!(kind, FieldKind::Text | FieldKind::RichText) {
                folded.clear();
                fold_value_into(kind, &cell.text, &mut folded);
                push(&mut column.folded, &folded);
            }
        }
    }
    for Column { texts, folded, marked, .. } in &mut columns {
        let used = [texts, folded, marked].into_iter().filter(|pool| !pool.ends.is_empty());
        used.for_each(|pool| fill(pool, cards.len()));
    }
    columns
}

/// Lays rows of columns end to end. A part that no row uses is left empty.
fn join(runs: &[(&Column, &Range<usize>)]) -> Column {
    let pool = |part: fn(&Column) -> &Pool| {
        let len = runs.iter().map(|(column, rows)| span(part(column), rows).len()).sum();
        let mut pool = Pool { bytes: Vec::with_capacity(len), ends: Vec::new() };
        if len > 0 {
            runs.iter().for_each(|(column, rows)| copy(part(column), rows, &mut pool));
        }
        pool
    };
    let mut numbers = Vec::new();
    let own = || runs.iter().map(|(column, rows)| (column.numbers.get((*rows).clone()), rows));
    if own().flat_map(|(numbers, _)| numbers).flatten().any(|&number| number != NO_NUMBER) {
        for (own, rows) in own() {
            let len = numbers.len() + rows.len();
            numbers.extend_from_slice(own.unwrap_or_default());
            numbers.resize(len, NO_NUMBER);
        }
    }
    let [texts, folded, marked] = [
        pool(|column| &column.texts),
        pool(|column| &column.folded),
        pool(|column| &column.marked),
    ];
    Column { numbers, texts, folded, marked }
}

/// The bytes of some rows. An empty pool stands for any number of empty strings.
fn span(pool: &Pool, rows: &Range<usize>) -> Range<usize> {
    let end_before = |row: usize| {
        row.checked_sub(1).and_then(|row| pool.ends.get(row)).map_or(0, |&end| end as usize)
    };
    end_before(rows.start)..end_before(rows.end)
}

fn copy(from: &Pool, rows: &Range<usize>, to: &mut Pool) {
    let (span, start) = (span(from, rows), to.bytes.len() as u32);
    let shift = start.wrapping_sub(span.start as u32);
    match from.ends.get(rows.clone()) {
        Some(ends) => to.ends.extend(ends.iter().map(|end| end.wrapping_add(shift))),
        None => to.ends.extend(rows.clone().map(|_| start)),
    }
    to.bytes.extend_from_slice(&from.bytes[span]);
}

/// A little more than the archive takes.
fn bytes(cards: &Cards) -> usize {
    let pool = |pool: &Pool| pool.bytes.len() + pool.ends.len() * 4;
    let column = |column: &Column| {
        column.numbers.len() * 8
            + pool(&column.texts)
            + pool(&column.folded)
            + pool(&column.marked)
            + 128
    };
    cards.columns.iter().map(column).sum::<usize>() + cards.by_name.len() * 16 + 128
}

pub(super) fn archive(cards: &Cards) -> Result<AlignedVec, Failure> {
    rkyv::api::high::to_bytes_in(cards, AlignedVec::with_capacity(bytes(cards)))
}
