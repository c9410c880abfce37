//! Values that follow from a card's other values.

use super::formula::{Formula, FormulaFault};
use super::record::{Cell, OwnedCell, Record};
use super::schema::{Brackets, Derivation, FieldDef, FieldKind, Schema};
use crate::markup::{Token, tokens};
use crate::names::same_name;

/// Works out a derived field for a card. The result is empty for a field that is not derived.
pub fn derive(schema: &Schema, field: usize, card: &impl Record) -> OwnedCell {
    let def = &schema.fields[field];
    let Some(how) = &def.derivation else { return OwnedCell::default() };
    let source = |&index: &usize| Some((schema.fields.get(index)?, card.cell(index)));
    let sources = how.from.iter().filter_map(source);
    let number = |number| OwnedCell { number, text: Box::default() };
    match def.kind {
        FieldKind::Flags => {
            // The symbols in a text take their flags from a cost field.
            let cost_field = sources
                .clone()
                .map(|(def, _)| def)
                .chain(&schema.fields)
                .find(|def| def.kind == FieldKind::Cost);
            number(Some(sources.fold(0, |bits, source| bits | flags(def, how, cost_field, source))))
        }
        FieldKind::List | FieldKind::Set => {
            let mut items = Vec::<&str>::new();
            for word in sources.flat_map(|(_, cell)| stretch(how, cell.text).split_whitespace()) {
                let known = def.find_variant(word).map(|index| &*def.variants[index].name);
                let item = if def.variants.is_empty() { Some(word) } else { known };
                let is_new = |item: &&str| {
                    def.kind == FieldKind::List || !items.iter().any(|held| same_name(held, item))
                };
                items.extend(item.filter(is_new));
            }
            OwnedCell::of_items(&items)
        }
        _ if let Some(formula) = &how.formula => {
            let result = work_out(formula, schema, card).ok().flatten();
            number(result.map(|result| def.clamped(result)))
        }
        _ => number(sources.filter_map(amount).reduce(i64::saturating_add)),
    }
}

/// A formula's result for a card. It has none if the card has none of the values that it reads.
pub fn work_out(
    formula: &Formula,
    schema: &Schema,
    card: &impl Record,
) -> Result<Option<i64>, FormulaFault> {
    let value = |field: usize| amount((schema.fields.get(field)?, card.cell(field)));
    let is_given = |field: usize| !card.cell(field).is_empty();
    if formula.fields().next().is_some() && !formula.fields().any(is_given) {
        return Ok(None);
    }
    formula.evaluate(|field| value(field).unwrap_or(0)).map(Some)
}

/// The value that two faces have together.
pub fn sum_faces(kind: FieldKind, sum: OwnedCell, cell: &OwnedCell) -> OwnedCell {
    let numbers = sum.number.into_iter().chain(cell.number);
    let number = if kind == FieldKind::Flags {
        numbers.reduce(|a, b| a | b)
    } else {
        numbers.reduce(i64::saturating_add)
    };
    if kind == FieldKind::Cost {
        return OwnedCell { number, text: format!("{}{}", sum.text, cell.text).into() };
    }
    let is_new =
        |item: &&str| kind == FieldKind::List || sum.get().items().all(|held| held != *item);
    let items: Vec<_> = sum.get().items().chain(cell.get().items().filter(is_new)).collect();
    OwnedCell { number, ..OwnedCell::of_items(&items) }
}

/// What a value adds to a derived integer: a cost's total, how many flags or items it has, or its
/// own number. A card with no cost adds 0.
fn amount((def, cell): (&FieldDef, Cell<'_>)) -> Option<i64> {
    match def.kind {
        FieldKind::Cost => Some(cell.number.unwrap_or(0)),
        FieldKind::Flags => cell.number.map(|bits| bits.count_ones().into()),
        FieldKind::List | FieldKind::Set => (!cell.is_empty()).then(|| cell.items().count() as i64),
        _ => cell.number,
    }
}

/// The flags of `target` that another flags field has, or that the words and symbols of a text have.
fn flags(
    target: &FieldDef,
    how: &Derivation,
    cost_field: Option<&FieldDef>,
    (def, cell): (&FieldDef, Cell<'_>),
) -> i64 {
    let bit = |name: &str| {
        target.find_variant(name).and_then(|index| 1_i64.checked_shl(index as u32)).unwrap_or(0)
    };
    if def.kind == FieldKind::Flags {
        return def.flags_in(cell.number).fold(0, |bits, flag| bits | bit(&flag.name));
    }
    let (mut bits, mut depth) = (0, 0_usize);
    if def.kind == FieldKind::Text && !how.words.is_empty() {
        for word in cell.text.split_whitespace() {
            bits |= how
                .words
                .iter()
                .find(|known| known.name == word)
                .map_or(0, |known| known.bits as i64);
        }
    }
    // Most texts have no symbol, and what follows the last one cannot matter.
    let Some(last) = cell.text.rfind('}') else { return bits };
    for token in tokens(&cell.text[..=last]) {
        match (token, how.outside) {
            (Token::Text(text), Some(Brackets { open, close })) => {
                depth = text.chars().fold(depth, |depth, c| {
                    (depth + usize::from(c == open)).saturating_sub((c == close).into())
                });
            }
            (Token::Symbol(braced), _) if depth == 0 => {
                let symbol = cost_field
                    .and_then(|cost_field| cost_field.find_symbol(&braced[1..braced.len() - 1]));
                bits = symbol
                    .iter()
                    .flat_map(|symbol| &symbol.flags)
                    .fold(bits, |bits, name| bits | bit(name));
            }
            _ => {}
        }
    }
    bits
}

/// The part of a text that lies after and before the first of the separators.
fn stretch<'a>(how: &Derivation, text: &'a str) -> &'a str {
    let split = |text: &'a str, separators: &[String]| {
        separators
            .iter()
            .filter_map(|separator| text.split_once(&**separator))
            .min_by_key(|(start, _)| start.len())
    };
    let rest = if how.after.is_empty() {
        text
    } else {
        split(text, &how.after).map_or("", |(_, end)| end)
    };
    split(rest, &how.before).map_or(rest, |(start, _)| start)
}
