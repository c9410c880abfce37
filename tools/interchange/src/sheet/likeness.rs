//! Comparing what a row says with what a card has.

use super::cell;
use super::columns::{Bound, Columns};
use super::order::SHEET_ORDER;
use super::table::Row;
use crate::cards::{Card, CardValidator, clean};
use cardpress_runtime::FieldKind;

/// Whether a row's cell is what an export of the card would put there, but for any signs that it lost.
pub(super) fn says(row: &Row<'_>, bound: &Bound, card: &Card, validator: &CardValidator) -> bool {
    let own = match bound.kind {
        Some(FieldKind::RichText) => row.styled(bound.column),
        _ => row.cell(bound.column),
    };
    let exported = exported(card, bound, validator);
    own.is_none_or(|text| text == exported || cell::has_lost_signs(text, &exported))
}

pub(super) fn exported(card: &Card, bound: &Bound, validator: &CardValidator) -> String {
    clean(&cell::of(card, bound.part, &bound.field, validator))
}

/// Puts the values of rows and of cards in one spelling, so that equal ones can be found.
pub(super) struct Contents<'a> {
    /// The columns besides the name that a card writes down just as its row has them.
    compared: Vec<&'a Bound>,
    columns: &'a Columns,
    validator: &'a CardValidator,
}

impl<'a> Contents<'a> {
    pub fn new(columns: &'a Columns, validator: &'a CardValidator) -> Self {
        let is_compared = |bound: &&Bound| {
            !matches!(&*bound.field, "name" | SHEET_ORDER)
                && bound.kind != Some(FieldKind::Art)
                && !validator.has_default(&bound.field)
                && !validator.is_derived(&bound.field)
        };
        Self { compared: columns.bound.iter().filter(is_compared).collect(), columns, validator }
    }

    pub fn of_row(&self, row: &Row<'_>) -> Vec<String> {
        let value = |bound: &&Bound| {
            let read = cell::read(&bound.text(row).unwrap_or_default(), bound.kind, &|_| true);
            spelled(&cell::write(read.as_ref(), bound.kind))
        };
        self.compared.iter().map(value).collect()
    }

    pub fn of_card(&self, card: &Card) -> Vec<String> {
        self.compared.iter().map(|bound| spelled(&exported(card, bound, self.validator))).collect()
    }

    /// A score that rises with each cell that a row and a card agree on, and most with a long one.
    pub fn agreement(&self, row: &Row<'_>, card: &Card) -> usize {
        let same = self.columns.bound.iter().filter(|bound| says(row, bound, card, self.validator));
        let (own, other) = (self.of_row(row), self.of_card(card));
        let shared = own.iter().zip(&other).filter(|(own, other)| own == other);
        same.count() + shared.map(|(own, _)| own.len()).sum::<usize>()
    }
}

fn spelled(value: &str) -> String {
    value.replace("\\[[", "[[")
}

/// How many values two contents share, if that shows that they are one card's: all of them, or
/// else most, with words among them and not only numbers.
pub(super) fn evidence(row: &[String], card: &[String]) -> Option<usize> {
    /// A value of this many bytes is hardly shared by chance.
    const TELLING_BYTES: usize = 12;
    let filled =
        || row.iter().zip(card).filter(|(own, other)| !own.is_empty() || !other.is_empty());
    let same = || filled().filter(|(own, other)| own == other).map(|(own, _)| own);
    let (shared, all) = (same().count(), filled().count());
    let is_most = shared * 2 >= all && same().any(|value| value.len() >= TELLING_BYTES);
    (shared > 0 && shared == all || is_most || shared >= 3 && shared + 1 == all).then_some(shared)
}
