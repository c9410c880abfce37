//! Turning cards into columns.

use crate::Diagnostic;
use crate::validate::Card;
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::cards::{Cards, Column, NO_NUMBER, Pool};
use cardpress_runtime::format::schema::{ID, NAME, Schema};
use cardpress_runtime::internal::fold_value_into;
use rayon::prelude::*;
use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;

/// An archive ends at 2 GiB.
const MAX_BYTES: usize = 2000 << 20;

pub(super) fn too_large() -> Diagnostic {
    Diagnostic::error("the cards' values take more than the limit of 2 GB")
        .with_hint("split the game in two")
}

/// `cards` are in id order.
pub(crate) fn build(schema: &Schema, cards: &[&Card]) -> Result<Cards, Diagnostic> {
    let columns: Vec<_> = (0..schema.fields.len())
        .into_par_iter()
        .map(|field| {
            if field == ID {
                Column::default()
            } else {
                column(schema.fields[field].kind(), field, cards)
            }
        })
        .collect();
    let mut names: Vec<_> =
        (0..cards.len()).map(|row| (columns[NAME].folded.get(row), row as u32)).collect();
    names.par_sort_unstable();
    let by_name = names.into_iter().map(|(_, row)| row).collect();
    let table =
        Cards { ids: cards.iter().filter_map(|card| card.id()).collect(), by_name, columns };
    if bytes(&table) > MAX_BYTES { Err(too_large()) } else { Ok(table) }
}

fn column(kind: FieldKind, field: usize, cards: &[&Card]) -> Column {
    let cells = || cards.iter().map(|card| &card.cells[field]);
    let mut column = Column::default();
    if cells().any(|cell| cell.number.is_some()) {
        column.numbers = cells().map(|cell| cell.number.unwrap_or(NO_NUMBER)).collect();
    }
    let len: usize = cells().map(|cell| cell.text.len()).sum();
    if len > 0 {
        column.texts.bytes.reserve(len);
        cells().for_each(|cell| column.texts.push(&cell.text));
    }
    if len > 0 && matches!(kind, FieldKind::Text | FieldKind::RichText) {
        let mut folded = String::with_capacity(len);
        let ends = cells().map(|cell| {
            fold_value_into(kind, &cell.text, &mut folded);
            folded.len() as u32
        });
        column.folded = Pool { ends: ends.collect(), bytes: folded.into_bytes() };
    }
    column
}

/// A little more than the archive takes.
fn bytes(cards: &Cards) -> usize {
    let pool = |pool: &Pool| pool.bytes.len() + pool.ends.len() * 4;
    let column = |column: &Column| {
        column.numbers.len() * 8 + pool(&column.texts) + pool(&column.folded) + 128
    };
    cards.columns.iter().map(column).sum::<usize>() + cards.ids.len() * 8 + 128
}

pub(super) fn archive(cards: &Cards) -> Result<AlignedVec, Failure> {
    rkyv::api::high::to_bytes_in(cards, AlignedVec::with_capacity(bytes(cards)))
}
