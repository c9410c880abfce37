//! One entry of `fields:` in `game.yaml`.

use super::{FieldRules, Test, typed};
use crate::source::{Node, Reader, Table};
use crate::validate::value;
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::schema::{FieldDef, Schema, Span, VariantDef};
use cardpress_runtime::internal::{Condition, same_name};

/// Every card has room for every field, and a key is found by a search of them.
const MAX_FIELDS: usize = 500;
const MAX_VALUES: usize = 10_000;

const KEYS: [&str; 20] = [
    "type",
    "label",
    "short",
    "help",
    "min",
    "max",
    "values",
    "printed",
    "default",
    "required",
    "forbidden",
    "letters",
    "combinations",
    "match",
    "symbols",
    "derive",
    "faces",
    "in_play",
    "override_only",
    "translate",
];

const REFERENCE: &str = "reference";
const TYPES: [(&str, FieldKind); 12] = [
    ("integer", FieldKind::Integer),
    ("stat", FieldKind::Stat),
    ("boolean", FieldKind::Boolean),
    ("text", FieldKind::Text),
    ("rich text", FieldKind::RichText),
    ("enum", FieldKind::Enum),
    ("list", FieldKind::List),
    ("set", FieldKind::Set),
    ("art", FieldKind::Art),
    ("flags", FieldKind::Flags),
    ("cost", FieldKind::Cost),
    (REFERENCE, FieldKind::Integer),
];

/// Words that mean something else in a query or on a card.
const RESERVED: [&str; 6] = ["has", "is", "order", "or", "and", "faces"];

/// Adds the fields to the schema, and gives each one's table.
pub(super) fn declare<'n>(
    reader: &mut Reader<'_>,
    node: &'n Node<'n>,
    schema: &mut Schema,
) -> Vec<Table<'n>> {
    let (first, mut tables) = (schema.fields.len(), Vec::new());
    for (name, entry) in reader.entries(node) {
        if tables.len() == MAX_FIELDS {
            reader.fail::<()>(
                &entry.key,
                format!("a game has at most {MAX_FIELDS} fields"),
                "remove some",
            );
            break;
        }
        // `flavor: text` is short for `flavor: { type: text }`.
        let short = entry.value.as_str().map(|_| &entry.value);
        let table = if short.is_some() {
            Table::default()
        } else {
            reader.table(&entry.value, "a field", &KEYS)
        };
        let kind = match short.or(table.get("type")) {
            Some(node) => reader.choice(node, "a type", &TYPES),
            None => reader.lacks(
                &table,
                &entry.key,
                format!("`{name}` has no type"),
                "add one, such as `type: text`",
            ),
        };
        if let (Some(()), Some(kind)) = (check_name(reader, &entry.key, &name, schema), kind) {
            let mut def = definition(reader, &entry.key, &name, kind, &table);
            if short
                .or(table.get("type"))
                .and_then(Node::as_str)
                .is_some_and(|own| same_name(own, REFERENCE))
            {
                (def.is_reference, def.override_only) = (true, true);
                (def.min, def.max) = (Some(1), Some(u32::MAX.into()));
            }
            def.derivation =
                table.get("derive").and_then(|node| typed::derivation(reader, node, kind, schema));
            schema.fields.push(def);
            tables.push(table);
        }
    }
    for (index, table) in (first..).zip(&tables) {
        for node in table.get("short").map_or(&[][..], Node::items) {
            let Some(alias) = reader.word(node) else { continue };
            if check_name(reader, node, &alias, schema).is_some() {
                schema.fields[index].aliases.push(alias);
            }
        }
    }
    tables
}

fn check_name(reader: &mut Reader<'_>, node: &Node<'_>, name: &str, schema: &Schema) -> Option<()> {
    let allowed = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | ' ');
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(allowed) {
        let hint = "start with a letter, and use letters, digits and `_`";
        return reader.fail(node, format!("`{name}` cannot name a field"), hint);
    }
    if RESERVED.iter().any(|word| same_name(word, name)) {
        return reader.fail(
            node,
            format!("`{name}` is a word of Cardpress's own"),
            "choose another name",
        );
    }
    match schema.find_or_alias(name) {
        None => Some(()),
        Some(0 | 1) => {
            reader.fail(node, format!("every card already has `{name}`"), "remove it from here")
        }
        Some(other) => {
            let message =
                format!("`{name}` already names the field `{}`", schema.fields[other].name);
            reader.fail(node, message, "choose another name")
        }
    }
}

fn definition(
    reader: &mut Reader<'_>,
    key: &Node<'_>,
    name: &str,
    kind: FieldKind,
    table: &Table<'_>,
) -> FieldDef {
    use FieldKind::{Cost, Enum, Flags, Integer, List, RichText, Set, Stat, Text};
    let only_for = [
        ("min", &[Integer, Stat][..], "an integer or a stat"),
        ("max", &[Integer, Stat], "an integer or a stat"),
        ("printed", &[Stat], "a stat"),
        ("values", &[Enum, Flags, List, Set], "an enum, flags, a list or a set"),
        ("translate", &[Text, RichText], "text"),
        ("letters", &[Flags], "flags"),
        ("combinations", &[Flags], "flags"),
        ("match", &[Flags], "flags"),
        ("symbols", &[Cost], "a cost"),
        ("derive", &[Integer, Flags, List, Set], "an integer, flags, a list or a set"),
    ];
    for (key, kinds, what) in only_for {
        if let Some(entry) = table.entry(key).filter(|_| !kinds.contains(&kind)) {
            reader.fail::<()>(
                &entry.key,
                format!("`{key}` is only for {what}"),
                "remove it, or change `type`",
            );
        }
    }
    let label =
        table.get("label").and_then(|node| reader.word(node)).unwrap_or_else(|| label_of(name));
    let mut def = FieldDef::new(name, &label, kind);
    [def.min, def.max] =
        ["min", "max"].map(|key| table.get(key).and_then(|node| reader.integer(node)));
    if let Some(node) = table.get("max").filter(|_| def.max.is_some() && def.min > def.max) {
        reader.fail::<()>(node, "`max` is below `min`", "swap them");
    }
    def.printed = (table.get("printed"))
        .map(|node| node.items().iter().filter_map(|item| reader.word(item)).collect());
    [def.in_play, def.override_only] = ["in_play", "override_only"]
        .map(|key| table.get(key).and_then(|node| reader.boolean(node)).unwrap_or(false));
    if let Some(entry) = table.entry("required").filter(|_| def.in_play) {
        let message = "a field that exists only in play cannot be required";
        reader.fail::<()>(&entry.key, message, "remove this, or give it a `default`");
    }
    table.get("values").into_iter().for_each(|node| variants(reader, node, &mut def));
    table.get("symbols").into_iter().for_each(|node| typed::symbols(reader, node, &mut def));
    if kind == Flags {
        typed::flags(reader, table, &mut def);
    }
    if matches!(kind, Enum | Flags) && def.variants.is_empty() {
        reader.lacks::<()>(
            table,
            key,
            format!("{}`{name}` has no values", if kind == Enum { "the enum " } else { "" }),
            "add `values: [one, two]`",
        );
    }
    def
}

/// What to show for a name that is given no label.
pub(super) fn label_of(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A list of names, or a map from names to labels.
fn variants<'n>(reader: &mut Reader<'_>, node: &'n Node<'n>, def: &mut FieldDef) {
    reader.check_commas(node);
    let pairs: Vec<_> = match node.is_map() {
        true => reader.entries(node).into_iter().map(|(_, e)| (&e.key, &e.value)).collect(),
        false => node.items().iter().map(|item| (item, item)).collect(),
    };
    if pairs.len() > MAX_VALUES {
        reader.fail::<()>(node, format!("a field has at most {MAX_VALUES} values"), "make it text");
        return;
    }
    for (key, value) in pairs {
        let label = if value.is_empty() { key } else { value };
        let (Some(name), Some(label)) = (reader.word(key), reader.word(label)) else { continue };
        if name.is_empty() {
            reader.fail::<()>(key, "a value needs a name", "name it, or remove it");
        } else if let Some(first) = def.variants.iter().find(|known| same_name(&known.name, &name))
        {
            let hint = "case, spaces, hyphens and underscores do not count";
            reader.fail::<()>(key, format!("`{name}` is the same value as `{}`", first.name), hint);
        } else {
            def.variants.push(VariantDef { name, source_label: label.clone(), label });
        }
    }
}

/// `true`, `false` or a query.
pub(super) fn condition(reader: &mut Reader<'_>, node: &Node<'_>, schema: &Schema) -> Option<Test> {
    match node.as_str().map(str::to_lowercase).as_deref() {
        Some("false" | "no") => None,
        Some("true" | "yes") => {
            let condition = Condition::parse(schema, "").ok()?;
            Some(Test { query: String::new(), condition, place: reader.place(node) })
        }
        _ => super::test(reader, node, schema),
    }
}

/// `sum`, or `{ when: QUERY, faces: sum }`.
fn span<'n>(
    reader: &mut Reader<'_>,
    node: &'n Node<'n>,
    def: &FieldDef,
    schema: &Schema,
) -> Option<(Option<Test>, Span)> {
    use FieldKind::{Cost, Flags, Integer, List, Set};
    let table = if node.is_map() {
        reader.table(node, "a case of `faces`", &["when", "faces"])
    } else {
        Table::default()
    };
    let (word, ways) = (
        table.get("faces").unwrap_or(node),
        [("own", Span::Own), ("front", Span::Front), ("sum", Span::Sum)],
    );
    let span = reader.choice(word, "a way to span faces", &ways)?;
    if span == Span::Sum && !matches!(def.kind(), Integer | Flags | Cost | List | Set) {
        return reader.fail(word, format!("`{}` has no sum", def.name), "write `own` or `front`");
    }
    Some((table.get("when").and_then(|node| super::test(reader, node, schema)), span))
}

/// The parts of a field that may name other fields.
pub(super) fn rules(
    reader: &mut Reader<'_>,
    def: &FieldDef,
    table: &Table<'_>,
    schema: &Schema,
) -> FieldRules {
    let [required, forbidden] =
        ["required", "forbidden"].map(|key| condition(reader, table.get(key)?, schema));
    table
        .get("symbols")
        .into_iter()
        .for_each(|node| typed::check_symbol_flags(reader, node, schema));
    let spans = table.get("faces").map_or(&[][..], Node::items);
    let spans = spans.iter().filter_map(|node| span(reader, node, def, schema)).collect();
    let help = table.get("help").and_then(|node| reader.word(node));
    let untranslated = table.get("translate").and_then(|node| reader.boolean(node)) == Some(false);
    let mut rules = FieldRules { required, forbidden, default: None, help, untranslated, spans };
    rules.default = table.get("default").and_then(|node| match def.kind() {
        FieldKind::Art => reader.fail(node, "art has no default", "use the layout's `placeholder`"),
        _ => value::read(reader, node, def),
    });
    rules
}
