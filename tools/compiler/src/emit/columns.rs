//! Turning cards into columns.

use crate::Diagnostic;
use crate::validate::Card;
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::cards::{Cards, Column, NO_NUMBER, Pool};
use cardpress_runtime::format::schema::{ID, NAME, Schema};
use cardpress_runtime::internal::{fold_value_into, without_ruby};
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
pub(crate) struct Table {
    pub cards: Cards,
    /// Each row's [`Card::hash`].
    hashes: Vec<u64>,
}

/// Where a stretch of rows comes from.
enum Rows<'a> {
    /// The last table, where they have the same values.
    Kept(Range<usize>),
    New(&'a Card),
}

/// `cards` are in id order. Rows that `last` has are copied from it, so a save costs little more
/// than a copy of the table.
pub(crate) fn build(
    schema: &Schema,
    cards: &[(u32, &Card)],
    wanted: impl Fn(usize) -> bool + Sync,
    last: &Table,
) -> Result<Table, Diagnostic> {
    let mut old = 0;
    let mut rows: Vec<_> = cards
        .iter()
        .map(|(id, card)| {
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
    let (mut runs, mut moved_to, mut new_rows) =
        (Vec::new(), vec![None; last.cards.by_name.len()], Vec::new());
    for (row, (card, old)) in (0..).zip(rows) {
        let Some(old) = old else {
            runs.push(Rows::New(card));
            new_rows.push(row);
            continue;
        };
        moved_to[old] = Some(row);
        match runs.last_mut() {
            Some(Rows::Kept(rows)) if rows.end == old => rows.end += 1,
            _ => runs.push(Rows::Kept(old..old + 1)),
        }
    }
    let none = Column::default();
    let make = |field: usize| match field {
        _ if field == ID || !wanted(field) => Column::default(),
        _ => column(
            schema.fields[field].kind(),
            field,
            &runs,
            last.cards.columns.get(field).unwrap_or(&none),
        ),
    };
    let columns: Vec<_> =
        (0..schema.fields.len()).into_par_iter().with_max_len(1).map(make).collect();

    // The kept rows are in order already, which the sort makes use of.
    let kept = last.cards.by_name.iter().filter_map(|&old| moved_to[old as usize]);
    let folded = &columns[NAME].folded;
    let name = |row: u32| &folded.bytes[span(folded, &(row as usize..row as usize + 1))];
    let mut names: Vec<_> = kept.chain(new_rows).map(|row| (name(row), row)).collect();
    names.sort();
    let by_name = names.into_iter().map(|(_, row)| row).collect();
    let (ids, hashes) = cards.iter().map(|(id, card)| (*id, card.hash)).unzip();
    let cards = Cards { ids, by_name, columns, face_ends, sided };
    if bytes(&cards) > MAX_BYTES { Err(too_large()) } else { Ok(Table { cards, hashes }) }
}

fn column(kind: FieldKind, field: usize, runs: &[Rows<'_>], last: &Column) -> Column {
    let mut column = Column::default();
    column.texts.bytes.reserve(last.texts.bytes.len() + 4096);
    column.folded.bytes.reserve(last.folded.bytes.len() + 4096);
    let (is_text, mut folded) =
        (matches!(kind, FieldKind::Text | FieldKind::RichText), String::new());
    for run in runs {
        match run {
            Rows::Kept(rows) => {
                match last.numbers.get(rows.clone()) {
                    Some(numbers) => column.numbers.extend_from_slice(numbers),
                    None => column.numbers.extend(rows.clone().map(|_| NO_NUMBER)),
                }
                copy(&last.texts, rows, &mut column.texts);
                copy(&last.folded, rows, &mut column.folded);
                if kind == FieldKind::Text {
                    copy(&last.marked, rows, &mut column.marked);
                }
            }
            Rows::New(card) => {
                let cell = &card.cells[field];
                column.numbers.push(cell.number.unwrap_or(NO_NUMBER));
                if kind == FieldKind::Text && cell.text.contains("<ruby>") {
                    column.texts.push(&without_ruby(&cell.text).collect::<String>());
                    column.marked.push(&cell.text);
                } else {
                    column.texts.push(&cell.text);
                    column.marked.push("");
                }
                folded.clear();
                if is_text {
                    fold_value_into(kind, &cell.text, &mut folded);
                }
                column.folded.push(&folded);
            }
        }
    }
    if column.numbers.iter().all(|&number| number == NO_NUMBER) {
        column.numbers = Vec::new();
    }
    for pool in
        [&mut column.texts, &mut column.marked].into_iter().filter(|pool| pool.bytes.is_empty())
    {
        *pool = Pool::default();
    }
    if column.texts.bytes.is_empty() || !is_text {
        column.folded = Pool::default();
    }
    column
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
