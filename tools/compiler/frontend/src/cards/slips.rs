//! Valid YAML that is not shaped as cards are. Each slip gets one message, not one a field.

use cardpress_core::model::schema::Schema;
use cardpress_source::diagnostic::{DiagnosticExt, Place, PlaceExt};
use cardpress_source::yaml::{Entry, Kind, Node, Reader};

pub(crate) fn entries<'n>(node: &'n Node<'n>) -> &'n [Entry<'n>] {
    if let Kind::Map { entries, .. } = &node.kind { entries } else { &[] }
}

/// The nodes of a document that are cards.
pub(crate) fn cards<'n>(
    reader: &mut Reader<'_>,
    document: &'n Node<'n>,
    schema: &Schema,
) -> Vec<&'n Node<'n>> {
    let lone_key = |node: &'n Node<'n>| match &node.kind {
        Kind::Map { entries, flow: false } if entries.len() == 1 => entries[0].key.as_str(),
        _ => None,
    };
    let dashed = |a, b| lone_key(a).zip(lone_key(b)).is_some_and(|(a, b)| a != b);
    let (mut cards, mut rest) = (Vec::new(), document.items());
    while let [node, after @ ..] = rest {
        let run = rest.iter().zip(after).take_while(|(a, b)| dashed(a, b)).count();
        rest = &after[run..];
        if let Some(key) = heading(node, schema) {
            let message = format!("cards do not go under `{}:`", key.as_str().unwrap_or_default());
            let hint = "remove this line, and start each card with `- `, as in `- name: …`";
            reader.reject(key, message, hint);
        } else if run > 0 {
            let hint = "keep the `-` before a card's first field only";
            reader.reject(&after[0], "each `-` starts a new card", hint);
        } else if node.is_map() {
            cards.push(node);
        } else if !node.is_empty() {
            let hint = "a card is `- id: 1`, with `name: …` under it";
            reader.reject(node, "this is not a card", hint);
        }
    }
    cards
}

/// The key of `cards:` over a list of them, or of a card's name over its fields.
fn heading<'n>(node: &'n Node<'n>, schema: &Schema) -> Option<&'n Node<'n>> {
    let is_field = |entry: &Entry<'_>| {
        entry.key.as_str().is_some_and(|key| key == "faces" || schema.find(key).is_some())
    };
    let holds_cards =
        |entry: &&'n Entry<'n>| entry.value.items().iter().flat_map(entries).any(is_field);
    let holder = entries(node).iter().find(holds_cards)?;
    (!entries(node).iter().any(is_field)).then_some(&holder.key)
}

/// How many of the entries after a value in `{ … }` are only the rest of it, past a comma.
pub(super) fn split_by_commas(reader: &Reader<'_>, after: &[Entry<'_>], schema: &Schema) -> usize {
    let is_rest = |entry: &&Entry<'_>| {
        let key = entry.key.as_str().unwrap_or_default();
        entry.value.is_empty()
            && !reader.source.text[entry.key.span.end..].trim_start().starts_with(':')
            && schema.find(key.split([':', ' ']).next().unwrap_or_default()).is_none()
    };
    after.iter().take_while(is_rest).count()
}

/// Whether a line of a text starts as a field does. Under `|`, it would be taken for a slip of
/// indentation, so such a text is written in quotes.
pub fn has_line_like_a_field(text: &str, schema: &Schema) -> bool {
    let is_field = |(start, _): (&str, &str)| schema.find(start.trim_start()).is_some();
    text.lines().any(|line| line.split_once(": ").is_some_and(is_field))
}

/// Warns of a field that is indented so far that it is a line of the text above it.
pub(super) fn check_swallowed(reader: &mut Reader<'_>, value: &Node<'_>, schema: &Schema) {
    let typed = &reader.source.text[value.span.clone()];
    for start in memchr::memchr_iter(b'\n', typed.as_bytes()).map(|end| end + 1) {
        let line = typed[start..].trim_start_matches(' ');
        let starts = |name: &&str| line.strip_prefix(*name).is_some_and(|r| r.starts_with(": "));
        if let Some(name) = schema.fields.iter().map(|field| &*field.name).find(starts) {
            let at = value.span.end - line.len();
            let warning = Place::new(reader.source, at..at + name.len())
                .warning(format!("this `{name}` is read as part of the text above it"));
            let hint = "line it up with the card's other fields, and close any open quote";
            reader.report.push(warning.with_hint(hint));
        }
    }
}
