//! `decks:`, which declares the formats that a game's decks are built to.

use super::keys::{DECK_FORMAT, LIMIT, ZONE, deck_format, limit, part, top, within, zone};
use crate::keys::Parser;
use cardpress_core::model::schema::{
    CardPair, CopyLimit, CountRange, DeckFormatDef, FieldKind, FlagsWithin, Schema, ZoneDef,
};
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::suggest;
use cardpress_source::yaml::{Node, Reader, Table};

/// The count that `any` stands for.
const ANY: u32 = u32::MAX;

/// A number of cards, or `any`.
pub struct CardCount;

impl Parser for CardCount {
    type Value<'n> = u32;

    fn parse<'n>(&self, reader: &mut Reader<'_>, node: &'n Node<'n>) -> Option<u32> {
        if node.as_str().is_some_and(|word| same_name(word, "any")) {
            return Some(ANY);
        }
        let number = reader.integer(node)?.try_into().ok();
        number.or_else(|| {
            reader.fail(node, "this is no number of cards", "write 0 or more, or `any`")
        })
    }
}

/// A game that declares no format gets one with no rules, so that its cards can still be listed.
pub(super) fn read(
    reader: &mut Reader<'_>,
    game: &Table<'_>,
    schema: &Schema,
) -> Vec<DeckFormatDef> {
    let main = ZoneDef { name: "main".into(), label: "Main".into(), ..ZoneDef::default() };
    let open = DeckFormatDef {
        name: "open".into(),
        label: "Open".into(),
        zones: vec![main],
        ..DeckFormatDef::default()
    };
    let mut formats = Vec::<DeckFormatDef>::new();
    for (name, entry) in top::DECKS.read(reader, game).unwrap_or_default() {
        if formats.iter().any(|known| same_name(&known.name, &name)) {
            reader.reject(&entry.key, format!("there is already a format `{name}`"), "rename one");
        }
        let table = DECK_FORMAT.read(reader, &entry.value);
        let parent = deck_format::EXTEND.node(&table).and_then(|node| {
            position(
                reader,
                node,
                "a format above this one",
                formats.iter().map(|format| &*format.name),
            )
        });
        let parent = parent.map_or(&open, |index| &formats[index]).clone();
        let mut format = DeckFormatDef { label: label(reader, &table, &name), name, ..parent };
        read_zones(reader, &table, &mut format, schema);
        format.size = size(reader, &table, format.size);
        read_limits(reader, &table, &mut format, schema);
        if let Some(node) = deck_format::WITHIN.node(&table) {
            let within = deck_format::WITHIN.read(reader, &table).unwrap_or_default();
            format.within = read_within(reader, node, &within, &format, schema);
        }
        formats.push(format);
    }
    if formats.is_empty() { vec![open] } else { formats }
}

/// A format that lists zones has none of its parent's.
fn read_zones(
    reader: &mut Reader<'_>,
    table: &Table<'_>,
    format: &mut DeckFormatDef,
    schema: &Schema,
) {
    let Some(node) = deck_format::ZONES.node(table) else { return };
    format.zones.clear();
    format.within = None;
    for (name, entry) in deck_format::ZONES.read(reader, table).unwrap_or_default() {
        let is_taken = format.zones.iter().any(|zone| same_name(&zone.name, &name));
        if name.is_empty() || name.contains(['[', ']']) || is_taken {
            let message = format!("`{name}` cannot name this zone");
            reader.reject(&entry.key, message, "give each zone a word of its own");
        }
        let own = ZONE.read(reader, &entry.value);
        format.zones.push(ZoneDef {
            label: label(reader, &own, &name),
            name,
            size: size(reader, &own, CountRange::default()),
            holds: query(reader, zone::HOLDS.node(&own), schema),
            is_outside: zone::OUTSIDE.read(reader, &own).unwrap_or(false),
            alone: query(reader, zone::ALONE.node(&own), schema),
            pairs: read_pairs(reader, &own, schema),
        });
    }
    if format.zones.is_empty() {
        reader.reject(node, "a format needs a zone", "write `zones: { main: { min: 30 } }`");
    }
}

fn read_pairs(reader: &mut Reader<'_>, table: &Table<'_>, schema: &Schema) -> Vec<CardPair> {
    let read = |node: &Node<'_>| match node.items() {
        [first @ second] | [first, second] => Some(CardPair {
            first: query(reader, Some(first), schema),
            second: query(reader, Some(second), schema),
        }),
        _ => reader.fail(node, "a pair is two cards", "write one query for both, or a list of two"),
    };
    zone::PAIRS.node(table).map_or(&[][..], Node::items).iter().filter_map(read).collect()
}

/// A format's own limits come before its parent's, as the first that matches counts.
fn read_limits(
    reader: &mut Reader<'_>,
    table: &Table<'_>,
    format: &mut DeckFormatDef,
    schema: &Schema,
) {
    let mut limits = Vec::new();
    for node in deck_format::BANNED.node(table).map_or(&[][..], Node::items) {
        limits.push(CopyLimit { when: query(reader, Some(node), schema), copies: 0 });
    }
    for node in deck_format::LIMITS.read(reader, table).unwrap_or_default() {
        let own = LIMIT.read(reader, node);
        if limit::WHEN.node(&own).is_none() || limit::COPIES.node(&own).is_none() {
            let hint = "write `{ when: QUERY, copies: 1 }`";
            reader.lacks::<()>(&own, node, "a limit says which cards, and how many", hint);
            continue;
        }
        let when = query(reader, limit::WHEN.node(&own), schema);
        limits.push(CopyLimit { when, copies: limit::COPIES.read(reader, &own).unwrap_or(ANY) });
    }
    format.limits.splice(..0, limits);
    if let Some(copies) = deck_format::COPIES.read(reader, table) {
        format.limits.retain(|limit| !limit.when.is_empty());
        format.limits.push(CopyLimit { when: String::new(), copies });
    }
    let count_by = deck_format::COUNT_BY.node(table);
    let field = count_by.and_then(|node| position(reader, node, "a field", schema.field_names()));
    format.count_by = field.unwrap_or(format.count_by);
}

fn read_within(
    reader: &mut Reader<'_>,
    node: &Node<'_>,
    own: &Table<'_>,
    format: &DeckFormatDef,
    schema: &Schema,
) -> Option<FlagsWithin> {
    let Some((field_node, zone_node)) = within::FIELD.node(own).zip(within::OF.node(own)) else {
        let hint = "write `{ field: color, of: leader }`";
        return reader.lacks(own, node, "`within` names a field and a zone", hint);
    };
    let field = position(reader, field_node, "a field", schema.field_names())?;
    if schema.fields[field].kind != FieldKind::Flags {
        return reader.fail(field_node, "this field is not flags", "name one of `type: flags`");
    }
    let zones = format.zones.iter().map(|zone| &*zone.name);
    Some(FlagsWithin { field, zone: position(reader, zone_node, "a zone", zones)? })
}

/// The text of a query, which is empty if there is none.
fn query(reader: &mut Reader<'_>, node: Option<&Node<'_>>, schema: &Schema) -> String {
    node.and_then(|node| reader.query(node, schema)).map(|(text, _)| text).unwrap_or_default()
}

/// The index of the name that a value gives. `what` says what the names are of, with its article.
pub(super) fn position<'a>(
    reader: &mut Reader<'_>,
    node: &Node<'_>,
    what: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    let name = reader.word(node)?;
    let found = names.clone().position(|known| same_name(known, &name));
    found.or_else(|| reader.fail(node, format!("`{name}` is not {what}"), suggest(&name, names)))
}

fn label(reader: &mut Reader<'_>, table: &Table<'_>, name: &str) -> String {
    part::LABEL.read(reader, table).unwrap_or_else(|| super::field::label_of(name))
}

fn size(reader: &mut Reader<'_>, table: &Table<'_>, inherited: CountRange) -> CountRange {
    let min = part::MIN.read(reader, table).unwrap_or(inherited.min);
    let max = part::MAX.read(reader, table).unwrap_or(inherited.max);
    if let Some(node) = part::MAX.node(table).or(part::MIN.node(table)).filter(|_| min > max) {
        reader.reject(node, "`max` is below `min`", "swap them");
    }
    CountRange { min, max }
}
