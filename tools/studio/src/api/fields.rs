//! A game's fields, as the page's filters and buttons need them.

use cardpress_runtime::{Database, Field, FieldKind};
use serde_json::{Value, json};

pub(super) fn all(database: &Database) -> Value {
    database.fields().map(|each| field(database, each)).collect()
}

fn field(database: &Database, field: Field<'_>) -> Value {
    let kind = kind(field);
    let numbers = if kind == "number" { numbers(database, field) } else { Vec::new() };
    let choices =
        field.variants().map(|variant| json!({ "name": variant.name(), "label": variant.label() }));
    json!({
        "name": field.name(),
        "label": field.label(),
        "kind": kind,
        "choices": choices.collect::<Value>(),
        "range": numbers.iter().min().zip(numbers.iter().max()),
        "step": step(&numbers),
    })
}

/// As much of a field's type as the page needs.
pub(super) fn kind(field: Field<'_>) -> &'static str {
    match field.kind() {
        FieldKind::Integer | FieldKind::Stat => "number",
        FieldKind::Boolean => "boolean",
        FieldKind::Enum => "enum",
        FieldKind::List | FieldKind::Set | FieldKind::Flags => "list",
        FieldKind::RichText => "prose",
        FieldKind::Art => "art",
        _ => "text",
    }
}

fn numbers(database: &Database, field: Field<'_>) -> Vec<i64> {
    let rows = database.cards().flat_map(|card| card.faces().chain([card]));
    rows.filter_map(|card| card.get(field.id())?.as_number()).collect()
}

/// What a plus button adds: the greatest power of ten that divides most of the cards' numbers.
fn step(numbers: &[i64]) -> i64 {
    let counted = || numbers.iter().filter(|&&number| number != 0);
    let most = counted().count() * 2 / 3;
    let fits = |step: &i64| counted().filter(|&number| number % step == 0).count() > most;
    [1000, 100, 10].into_iter().find(fits).unwrap_or(1)
}
