//! Comparing cards, texts and stats as people do.

use super::folded;
use crate::model::record::{Cell, Record};
use crate::model::schema::{FieldKind, Schema, decimal};
use std::cmp::Ordering;

/// What a card is sorted by. It is worked out once, as a sort compares each card many times.
#[derive(Debug)]
pub enum SortValue {
    /// A stat's exact value has its fraction.
    Number { whole: i64, exact: Option<f64> },
    /// It is folded, and is empty for a card with no value.
    Text(Box<str>),
}

impl SortValue {
    pub fn of(schema: &Schema, card: &impl Record, field: usize) -> Self {
        let Some(whole) = card.number(field) else {
            return Self::Text(folded(schema, card, field).into());
        };
        let is_stat = schema.fields[field].kind == FieldKind::Stat;
        Self::Number { whole, exact: if is_stat { exact_value(card.cell(field)) } else { None } }
    }

    /// Numbers go first and cards with no value go last, whichever way the sort runs.
    pub fn compare(&self, other: &Self, descending: bool) -> Ordering {
        let directed = |order: Ordering| if descending { order.reverse() } else { order };
        match (self, other) {
            (Self::Number { whole: a, exact: x }, Self::Number { whole: b, exact: y }) => {
                directed(a.cmp(b).then(x.partial_cmp(y).unwrap_or(Ordering::Equal)))
            }
            (Self::Number { .. }, Self::Text(_)) => Ordering::Less,
            (Self::Text(_), Self::Number { .. }) => Ordering::Greater,
            (Self::Text(a), Self::Text(b)) => {
                a.is_empty().cmp(&b.is_empty()).then(directed(compare_texts(a, b)))
            }
        }
    }
}

/// Compares two texts, in which each run of digits counts as a number: `9` comes before `10`.
pub(super) fn compare_texts(a: &str, b: &str) -> Ordering {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    loop {
        let (order, lengths) = match (a.first(), b.first()) {
            (Some(x), Some(y)) if x.is_ascii_digit() && y.is_ascii_digit() => {
                let lengths =
                    [a, b].map(|digits| digits.iter().take_while(|c| c.is_ascii_digit()).count());
                let [x, y] = [&a[..lengths[0]], &b[..lengths[1]]].map(without_leading_zeros);
                (x.len().cmp(&y.len()).then(x.cmp(y)), lengths)
            }
            (Some(x), Some(y)) => (x.cmp(y), [1, 1]),
            (x, y) => return x.cmp(&y),
        };
        if order.is_ne() {
            return order;
        }
        (a, b) = (&a[lengths[0]..], &b[lengths[1]..]);
    }
}

fn without_leading_zeros(digits: &[u8]) -> &[u8] {
    &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..]
}

/// A stat's value with its fraction, which the number of its cell lacks.
pub(super) fn exact_value(stat: Cell<'_>) -> Option<f64> {
    decimal(stat.text).or(stat.number.map(|number| number as f64))
}
