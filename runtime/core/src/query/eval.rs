//! Testing one card against a query.

use super::order::{compare_texts, exact_value};
use super::{Expr, Op};
use crate::fold::{fold, fold_value_into};
use crate::model::cost::covers;
use crate::model::record::Record;
use crate::model::schema::{FieldKind, NAME, Schema};
use crate::names::same_name;
use crate::wording::has_keyword;
use std::borrow::Cow;

impl Expr {
    /// A term holds for a whole card if it holds for the card, or for any of its faces.
    pub(crate) fn holds<R: Record + ?Sized>(&self, schema: &Schema, card: &R) -> bool {
        match self {
            Self::All(terms) => terms.iter().all(|term| term.holds(schema, card)),
            Self::Any(terms) => terms.iter().any(|term| term.holds(schema, card)),
            Self::Not(term) => !term.holds(schema, card),
            Self::Front(term) if card.any_face(&|_| true) => {
                card.any_face(&|face| face.face() == Some(0) && term.holds(schema, face))
            }
            Self::Front(term) => term.holds(schema, card),
            _ => {
                self.holds_here(schema, card)
                    || card.any_face(&|face| self.holds_here(schema, face))
            }
        }
    }

    /// Tests one term on the values of one card or face.
    fn holds_here<R: Record + ?Sized>(&self, schema: &Schema, card: &R) -> bool {
        match self {
            Self::All(_) | Self::Any(_) | Self::Not(_) | Self::Front(_) => false,
            Self::Face(least) => card.face().is_some_and(|face| face >= *least),
            Self::Keyword(index) => (0..).zip(&schema.fields).any(|(field, def)| {
                let has = |text| has_keyword(&schema.keywords, text, *index);
                def.takes_keywords && card.wordings(field).into_iter().any(has)
            }),
            Self::Flags(field, op, bits) => card
                .number(*field)
                .is_some_and(|flags| op.accepts_set(bits & !flags == 0, flags & !bits == 0)),
            Self::Count(field, op, count) => card
                .number(*field)
                .is_some_and(|flags| op.accepts(i64::from(flags.count_ones()).cmp(count))),
            Self::Cost(field, op, cost) => {
                let own = card.cell(*field).text;
                !own.is_empty() && op.accepts_set(covers(own, cost), covers(cost, own))
            }
            Self::Has(field) => card.number(*field).is_some() || !card.cell(*field).is_empty(),
            Self::Number(field, op, value) => match card.number(*field) {
                Some(number)
                    if number == *value && schema.fields[*field].kind == FieldKind::Stat =>
                {
                    compares(exact_value(card.cell(*field)), *op, number as f64)
                }
                Some(number) => op.accepts(number.cmp(value)),
                // An unknown stat is no number, so it differs from all of them.
                None => *op == Op::NotEqual && !card.cell(*field).is_empty(),
            },
            Self::Contains(field, text) => folded(schema, card, *field).contains(&**text),
            Self::Decimal(field, op, value) => {
                compares(exact_value(card.cell(*field)), *op, *value)
            }
            Self::PlainNumber(field, value) => {
                card.number(*field) == Some(*value) && card.cell(*field).text.is_empty()
            }
            Self::ContainsOwnName(field, text) => {
                let (own, name) = (folded(schema, card, *field), folded(schema, card, NAME));
                // A text often calls `Ash, the Bold` only `Ash`.
                let names = ["~", &name, name.split(',').next().unwrap_or_default()];
                names.into_iter().any(|name| own.contains(&text.replace('~', name)))
            }
            Self::Text(field, ..) if card.cell(*field).is_empty() => false,
            Self::Text(field, op, text) if op.is_ordering() => {
                op.accepts(compare_texts(&folded(schema, card, *field), text))
            }
            Self::Text(field, op, text) => op.accepts((*folded(schema, card, *field)).cmp(text)),
            Self::Printed(field, op) => {
                !card.cell(*field).is_empty() && op.accepts(card.against_printed(*field))
            }
            Self::Item(field, item) => card.cell(*field).items().any(|held| same_item(held, item)),
            Self::Fields(a, op, b) => {
                card.number(*a).zip(card.number(*b)).is_some_and(|(a, b)| op.accepts(a.cmp(&b)))
            }
        }
    }

    pub(super) fn reads(&self, schema: &Schema, wanted: usize) -> bool {
        match self {
            Self::All(terms) | Self::Any(terms) => {
                terms.iter().any(|term| term.reads(schema, wanted))
            }
            Self::Not(term) | Self::Front(term) => term.reads(schema, wanted),
            Self::ContainsOwnName(field, _) => [*field, NAME].contains(&wanted),
            Self::Fields(a, _, b) => *a == wanted || *b == wanted,
            Self::Face(_) => false,
            Self::Keyword(_) => schema.fields.get(wanted).is_some_and(|def| def.takes_keywords),
            Self::Has(field)
            | Self::Printed(field, _)
            | Self::Flags(field, ..)
            | Self::Count(field, ..)
            | Self::Cost(field, ..)
            | Self::Number(field, ..)
            | Self::Decimal(field, ..)
            | Self::PlainNumber(field, _)
            | Self::Contains(field, _)
            | Self::Text(field, ..)
            | Self::Item(field, _) => *field == wanted,
        }
    }
}

fn compares(own: Option<f64>, op: Op, value: f64) -> bool {
    own.and_then(|number| number.partial_cmp(&value)).is_some_and(|order| op.accepts(order))
}

fn same_item(a: &str, b: &str) -> bool {
    a == b
        || if a.is_ascii() && b.is_ascii() {
            same_name(a, b)
        } else {
            same_name(&fold(a), &fold(b))
        }
}

/// A field's text as queries see it.
pub fn folded<'a, R>(schema: &Schema, card: &'a R, field: usize) -> Cow<'a, str>
where
    R: Record + ?Sized,
{
    card.folded(field).map(Cow::Borrowed).unwrap_or_else(|| {
        let mut text = String::new();
        fold_value_into(schema.fields[field].kind, card.cell(field).text, &mut text);
        Cow::Owned(text)
    })
}
