//! Adding a sheet's new columns and values to `game.yaml`.

use super::cell;
use super::columns::{Bound, Columns};
use super::design::capital;
use super::infer::{self, Field, Kind};
use super::table::Table;
use crate::cards::{CardValidator, Value};
use crate::import::Report;
use crate::import::report::listed;
use cardpress_compiler::Diagnostic;
use cardpress_core::names::{name_hash, same_name};
use cardpress_runtime::FieldKind;
use cardpress_source::yaml::{Document, Entry, Node, Shared};
use std::collections::HashSet;

/// Longer text is no printed form of a number.
const MAX_STAT_CHARS: usize = 12;

/// The text of a `game.yaml` that takes the whole sheet. `None` if it does already.
pub(super) fn definition(
    document: &Document,
    table: &Table<'_>,
    columns: &Columns,
    validator: &CardValidator,
    report: &mut Report,
) -> Result<Option<String>, Diagnostic> {
    let mut roots = document.roots().to_vec();
    let Some(root) = roots.iter_mut().find(|root| root.is_map()) else { return Ok(None) };
    for bound in &columns.bound {
        let texts = Vec::from_iter(table.rows.iter().filter_map(|row| bound.text(row)));
        let values =
            Vec::from_iter(texts.iter().filter_map(|text| cell::read(text, bound.kind, &|_| true)));
        let (new_values, wider) =
            (new_values(bound, &values, validator), wider_type(bound, &values, validator));
        if !new_values.is_empty() {
            report.extend(&format!("{} to `{}`", listed(&new_values, "value"), bound.field));
            let list = child(child(child(root, "fields"), &bound.field), "values");
            for value in new_values {
                match list.is_map() {
                    true => *list.entry(&value) = Node::text(&value),
                    false => {
                        *list = Node::list(list.items().iter().cloned().chain([Node::text(value)]))
                    }
                }
            }
        }
        if let Some(wider) = wider {
            report.extend(&format!(
                "`type: {wider}` to `{}`, as the sheet has other values for it",
                bound.field
            ));
            let field = child(child(root, "fields"), &bound.field);
            *(if field.is_map() { child(field, "type") } else { field }) = Node::plain(wider);
        }
    }

    let declared = Vec::from_iter(validator.fields().map(|(name, _)| name));
    for field in infer::fields(table, columns.unbound.iter().copied(), &declared) {
        let (name, kind) = (&field.name, field.kind.name());
        let place = match field.kind {
            Kind::Quantity => "counts the copies",
            Kind::Art => "is drawn where layout.yaml has `art`",
            _ => "is printed once layout.yaml names it",
        };
        report.extend(&format!("the field `{name}`, {kind}, which {place}"));
        *child(child(root, "fields"), name) = declaration(&field);
        if field.kind == Kind::Quantity && child(root, "quantity").is_empty() {
            *child(root, "quantity") = Node::plain(name);
        }
    }
    (roots != document.roots()).then(|| document.rewrite(&roots, Shared::Refuse)).transpose()
}

/// The value of a key, however the file spells it. A key that is absent is added.
fn child<'n>(map: &'n mut Node<'static>, key: &str) -> &'n mut Node<'static> {
    let spelled = map.entries().iter().map(Entry::name).find(|name| same_name(name, key));
    let spelled = spelled.unwrap_or(key).to_owned();
    map.entry(&spelled)
}

/// The words of a column that a field with a closed list of values lacks.
fn new_values(bound: &Bound, values: &[Value], validator: &CardValidator) -> Vec<String> {
    let Some(field) = validator.field(&bound.field).filter(|def| !def.variants.is_empty()) else {
        return Vec::new();
    };
    let words = values.iter().flat_map(|value| match value {
        Value::Text(word) => std::slice::from_ref(word),
        Value::List(words) => words,
        _ => &[],
    });
    let mut seen = HashSet::new();
    let is_new = |word: &&String| {
        let is_flags = field.kind == FieldKind::Flags && field.parse_flags(word).is_some();
        field.find_variant(word).is_none() && !is_flags && seen.insert(name_hash(word))
    };
    words.filter(is_new).map(|word| capital(word)).collect()
}

/// The type that an integer or a boolean must become to hold a column. One that the designer has
/// given a range, a default or a derivation stays.
fn wider_type(bound: &Bound, values: &[Value], validator: &CardValidator) -> Option<&'static str> {
    let field = validator.field(&bound.field)?;
    let is_plain = field.min.is_none() && field.max.is_none() && field.derivation.is_none();
    let words = values.iter().filter_map(|value| match value {
        Value::Text(word) => Some(word.chars().count()),
        _ => None,
    });
    match (field.kind, words.max()?) {
        _ if !is_plain || validator.has_default(&bound.field) => None,
        (FieldKind::Integer, ..=MAX_STAT_CHARS) => Some("stat"),
        (FieldKind::Integer | FieldKind::Boolean, _) => Some("text"),
        _ => None,
    }
}

fn declaration(field: &Field<'_>) -> Node<'static> {
    let mut node = Node::map([Entry::new("type", Node::text(field.kind.name()))]);
    if capital(&field.label) != capital(&field.name.replace('_', " ")) {
        *node.entry("label") = Node::text(capital(&field.label));
    }
    if field.kind == Kind::Enum {
        *node.entry("values") =
            Node::list(field.values().into_iter().map(|value| Node::text(capital(value))));
    }
    if field.kind == Kind::Quantity {
        *node.entry("min") = Node::plain(0);
        *node.entry("default") = Node::plain(1);
    }
    node
}
