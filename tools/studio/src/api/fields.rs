//! A game's fields, as the page's filters and buttons need them.

use cardpress_runtime::{Database, Field, FieldKind};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct FieldJson<'a> {
    name: &'a str,
    label: &'a str,
    kind: &'static str,
    choices: Vec<Choice<'a>>,
    /// The least and the greatest number that a card has.
    range: Option<[i64; 2]>,
    step: i64,
    /// What a filter puts between its name and a choice, so that it finds what a chart counts.
    operator: &'static str,
}

/// One of the things that a menu offers.
#[derive(Serialize)]
pub(super) struct Choice<'a> {
    pub name: &'a str,
    pub label: &'a str,
}

pub(super) fn all(database: &Database) -> Vec<FieldJson<'_>> {
    database.fields().map(|each| field(database, each)).collect()
}

fn field<'a>(database: &Database, field: Field<'a>) -> FieldJson<'a> {
    let kind = kind(field);
    let numbers = if kind == "number" { numbers(database, field) } else { Vec::new() };
    let choices =
        field.variants().map(|variant| Choice { name: variant.name(), label: variant.label() });
    FieldJson {
        name: field.name(),
        label: field.label(),
        kind,
        choices: choices.collect(),
        range: numbers.iter().min().zip(numbers.iter().max()).map(|(least, most)| [*least, *most]),
        step: step(&numbers),
        operator: if field.kind() == FieldKind::Flags { ">=" } else { ":" },
    }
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
