//! `decks:`, the formats that a game's decks are built to.

use crate::diagnostic::suggest;
use crate::source::{Node, Reader, Table};
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::schema::{FormatDef, Schema, ZoneDef};
use cardpress_runtime::internal::same_name;

const FORMAT_KEYS: [&str; 10] =
    ["label", "zones", "min", "max", "copies", "limits", "banned", "count_by", "within", "extend"];
const ZONE_KEYS: [&str; 4] = ["label", "min", "max", "holds"];
const LIMIT_KEYS: [&str; 2] = ["when", "copies"];
const WITHIN_KEYS: [&str; 2] = ["field", "of"];
const ANY: u32 = u32::MAX;

/// A game that declares none gets one with no rules, so that its cards can still be listed.
pub(super) fn read<'n>(
    reader: &mut Reader<'_>,
    node: Option<&'n Node<'n>>,
    schema: &Schema,
) -> Vec<FormatDef> {
    let main =
        ZoneDef { name: "main".into(), label: "Main".into(), size: [0, ANY], holds: String::new() };
    let open = FormatDef {
        name: "open".into(),
        label: "Open".into(),
        zones: vec![main],
        size: [0, ANY],
        ..FormatDef::default()
    };
    let mut formats = Vec::<FormatDef>::new();
    for (name, entry) in node.map(|node| reader.entries(node)).unwrap_or_default() {
        if formats.iter().any(|known| same_name(&known.name, &name)) {
            reader.fail::<()>(
                &entry.key,
                format!("there is already a format `{name}`"),
                "rename one",
            );
        }
        let table = reader.table(&entry.value, "a deck format", &FORMAT_KEYS);
        let parent = table.get("extend").and_then(|node| {
            position(reader, node, "a format above this one", formats.iter().map(|own| &*own.name))
        });
        let parent = parent.map_or(&open, |at| &formats[at]).clone();
        let label = label(reader, &table, &name);
        formats.push(format(reader, &table, FormatDef { name, label, ..parent }, schema));
    }
    if formats.is_empty() { vec![open] } else { formats }
}

/// What the table says, over what the format has from its parent.
fn format<'n>(
    reader: &mut Reader<'_>,
    table: &Table<'n>,
    mut format: FormatDef,
    schema: &Schema,
) -> FormatDef {
    let query = |reader: &mut Reader<'_>, node: Option<&Node<'_>>| {
        node.and_then(|node| reader.query(node, schema)).map(|(text, _)| text).unwrap_or_default()
    };
    if let Some(node) = table.get("zones") {
        (format.zones, format.within) = (Vec::new(), None);
        for (name, entry) in reader.entries(node) {
            if name.is_empty()
                || name.contains(['[', ']'])
                || format.zones.iter().any(|own| same_name(&own.name, &name))
            {
                reader.fail::<()>(
                    &entry.key,
                    format!("`{name}` cannot name this zone"),
                    "give each zone a word of its own",
                );
            }
            let zone = reader.table(&entry.value, "a zone", &ZONE_KEYS);
            let (label, size, holds) = (
                label(reader, &zone, &name),
                size(reader, &zone, [0, ANY]),
                query(reader, zone.get("holds")),
            );
            format.zones.push(ZoneDef { name, label, size, holds });
        }
        if format.zones.is_empty() {
            reader.fail::<()>(
                node,
                "a format needs a zone",
                "write `zones: { main: { min: 30 } }`",
            );
        }
    }
    format.size = size(reader, table, format.size);
    let mut limits = Vec::new();
    for node in table.get("banned").map_or(&[][..], Node::items) {
        limits.push((query(reader, Some(node)), 0));
    }
    for node in table.get("limits").map_or(&[][..], Node::items) {
        let limit = reader.table(node, "a limit", &LIMIT_KEYS);
        match limit.get("when").zip(limit.get("copies")) {
            Some((when, copies)) => {
                limits.push((query(reader, Some(when)), count(reader, copies).unwrap_or(ANY)))
            }
            None => reader
                .lacks(
                    &limit,
                    node,
                    "a limit says which cards, and how many",
                    "write `{ when: QUERY, copies: 1 }`",
                )
                .unwrap_or(()),
        }
    }
    format.limits.splice(..0, limits);
    if let Some(copies) = table.get("copies").and_then(|node| count(reader, node)) {
        format.limits.retain(|(when, _)| !when.is_empty());
        format.limits.push((String::new(), copies));
    }
    let fields = || schema.fields.iter().map(|field| &*field.name);
    format.count_by = table
        .get("count_by")
        .and_then(|node| position(reader, node, "a field", fields()))
        .map_or(format.count_by, |at| at as u32);
    if let Some(node) = table.get("within") {
        format.within = within(reader, node, &format, schema);
    }
    format
}

fn within<'n>(
    reader: &mut Reader<'_>,
    node: &'n Node<'n>,
    format: &FormatDef,
    schema: &Schema,
) -> Option<(u32, u32)> {
    let table = reader.table(node, "`within`", &WITHIN_KEYS);
    let Some((field, zone)) = table.get("field").zip(table.get("of")) else {
        return reader.lacks(
            &table,
            node,
            "`within` names a field and a zone",
            "write `{ field: color, of: leader }`",
        );
    };
    let index = position(reader, field, "a field", schema.fields.iter().map(|field| &*field.name))?;
    if schema.fields[index].kind() != FieldKind::Flags {
        return reader.fail(field, "this field is not flags", "name one of `type: flags`");
    }
    Some((
        index as u32,
        position(reader, zone, "a zone", format.zones.iter().map(|zone| &*zone.name))? as u32,
    ))
}

fn position<'a>(
    reader: &mut Reader<'_>,
    node: &Node<'_>,
    what: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    let name = reader.word(node)?;
    names
        .clone()
        .position(|own| same_name(own, &name))
        .or_else(|| reader.fail(node, format!("`{name}` is not {what}"), suggest(&name, names)))
}

fn label(reader: &mut Reader<'_>, table: &Table<'_>, name: &str) -> String {
    table
        .get("label")
        .and_then(|node| reader.word(node))
        .unwrap_or_else(|| super::field::label_of(name))
}

fn size(reader: &mut Reader<'_>, table: &Table<'_>, [min, max]: [u32; 2]) -> [u32; 2] {
    let [min, max] = [("min", min), ("max", max)]
        .map(|(key, own)| table.get(key).and_then(|node| count(reader, node)).unwrap_or(own));
    if let Some(node) = table.get("max").or(table.get("min")).filter(|_| min > max) {
        reader.fail::<()>(node, "`max` is below `min`", "swap them");
    }
    [min, max]
}

fn count(reader: &mut Reader<'_>, node: &Node<'_>) -> Option<u32> {
    if node.as_str().is_some_and(|word| same_name(word, "any")) {
        return Some(ANY);
    }
    let number = reader.integer(node)?.try_into().ok();
    number.or_else(|| reader.fail(node, "this is no number of cards", "write 0 or more, or `any`"))
}
