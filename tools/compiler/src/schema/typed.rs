//! The keys of flags, costs and derived fields, and a game's sequences.

use crate::diagnostic::suggest;
use crate::source::{Node, Reader, Table};
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::schema::{
    Combination, Derivation, FieldDef, Schema, Sequence, StageDef, SymbolDef,
};

/// The top bit of a cell marks no value.
const MAX_FLAGS: usize = 63;
/// Reading a cost searches them for each of its symbols.
const MAX_SYMBOLS: usize = 1000;

pub(super) fn flags<'n>(reader: &mut Reader<'_>, table: &Table<'n>, def: &mut FieldDef) {
    if let Some(node) = table.get("values").filter(|_| def.variants.len() > MAX_FLAGS) {
        reader.fail::<()>(node, format!("a field has at most {MAX_FLAGS} flags"), "make it a set");
    }
    if let Some(node) = table.get("letters") {
        def.letters = reader.word(node).unwrap_or_default();
        let distinct: std::collections::BTreeSet<_> = def.letters.to_lowercase().chars().collect();
        if [distinct.len(), def.letters.chars().count()] != [def.variants.len(); 2] {
            reader.fail::<()>(
                node,
                "`letters` has one letter for each value",
                "give them in the order of `values`, each once",
            );
        }
    }
    let ways = [("all", false), ("within", true)];
    def.within = table
        .get("match")
        .and_then(|node| reader.choice(node, "a way to match", &ways))
        .unwrap_or(false);
    for (name, entry) in
        table.get("combinations").map(|node| reader.entries(node)).unwrap_or_default()
    {
        let bits = crate::validate::value::flags(reader, &entry.value, def).unwrap_or(0) as u64;
        def.combinations.push(Combination { name, bits });
    }
}

/// Each is `NAME: [value, flag, …]`.
pub(super) fn symbols<'n>(reader: &mut Reader<'_>, node: &'n Node<'n>, def: &mut FieldDef) {
    for (name, entry) in reader.entries(node) {
        let Some((value, flags)) = entry.value.items().split_first() else {
            reader.fail::<()>(
                &entry.key,
                format!("`{name}` has no value"),
                "write `1`, or `[1, red]`",
            );
            continue;
        };
        if name.is_empty() || name.contains([' ', '{', '}']) || def.symbols.len() == MAX_SYMBOLS {
            let message =
                format!("a cost has at most {MAX_SYMBOLS} symbols, named with no space or brace");
            reader.fail::<()>(&entry.key, message, "rename or remove this one");
            continue;
        }
        let flags = flags.iter().filter_map(|flag| reader.word(flag)).collect();
        def.symbols.push(SymbolDef { name, value: reader.integer(value).unwrap_or(0), flags });
    }
}

/// A symbol's flag that no flags field has is a slip, if the game has such a field.
pub(super) fn check_symbol_flags<'n>(reader: &mut Reader<'_>, node: &'n Node<'n>, schema: &Schema) {
    let fields = || schema.fields.iter().filter(|field| field.kind() == FieldKind::Flags);
    for (_, entry) in reader.entries(node).into_iter().filter(|_| fields().count() > 0) {
        for flag in entry.value.items().iter().skip(1) {
            let name = flag.as_str().unwrap_or_default();
            if fields().all(|field| field.find_variant(name).is_none()) {
                let hint = suggest(
                    name,
                    fields().flat_map(|field| &field.variants).map(|variant| &*variant.name),
                );
                reader.fail::<()>(flag, format!("`{name}` is not a flag of any field"), hint);
            }
        }
    }
}

/// `schema` holds the fields above this one.
pub(super) fn derivation<'n>(
    reader: &mut Reader<'_>,
    node: &'n Node<'n>,
    kind: FieldKind,
    schema: &Schema,
) -> Option<Derivation> {
    use FieldKind::{Cost, Flags, Integer, List, RichText, Set, Stat, Text};
    let (kinds, keys): (&[_], &[_]) = match kind {
        Integer => (&[Cost, Flags, List, Set, Integer, Stat], &["from"]),
        Flags => (&[Cost, Flags, Text, RichText], &["from", "outside"]),
        _ => (&[Text], &["from", "before", "after"]),
    };
    let table = reader.table(node, "this `derive`", keys);
    let Some(sources) = table.get("from") else {
        return reader.lacks(
            &table,
            node,
            "this derives from nothing",
            "write `derive: { from: FIELD }`",
        );
    };
    let mut from = Vec::new();
    for source in sources.items() {
        let name = reader.word(source)?;
        let Some(index) = schema.find(&name) else {
            let hint = suggest(&name, schema.fields.iter().map(|field| &*field.name));
            return reader.fail(source, format!("`{name}` is not a field above this one"), hint);
        };
        if !kinds.contains(&schema.fields[index].kind()) {
            let hint = "an integer totals or counts; flags come from symbols or flags; a set takes a text's words";
            return reader.fail(
                source,
                format!("this field cannot be derived from `{name}`"),
                hint,
            );
        }
        from.push(index as u32);
    }
    let outside = table.get("outside").and_then(|node| {
        let pair = reader.word(node)?.chars().collect::<Vec<_>>().try_into().ok();
        pair.or_else(|| reader.fail(node, "two brackets belong here", "write `outside: \"()\"`"))
    });
    let [before, after] = ["before", "after"].map(|key| {
        let items = table.get(key).map_or(&[][..], Node::items);
        items.iter().filter_map(|item| Some(reader.text(item)?.into_owned())).collect()
    });
    Some(Derivation { from, outside, before, after })
}

/// Each is a list of stages, or a map from each stage to its steps.
pub(super) fn sequences<'n>(reader: &mut Reader<'_>, node: &'n Node<'n>) -> Vec<Sequence> {
    let mut sequences = Vec::new();
    for (name, entry) in reader.entries(node) {
        let stages: Vec<(_, &[_])> = match entry.value.is_map() {
            true => reader
                .entries(&entry.value)
                .into_iter()
                .map(|(_, stage)| (&stage.key, stage.value.items()))
                .collect(),
            false => entry.value.items().iter().map(|stage| (stage, &[][..])).collect(),
        };
        let stage = |(name, steps): (&Node<'_>, &[Node<'_>])| {
            Some(StageDef {
                name: reader.word(name)?,
                steps: steps.iter().filter_map(|step| reader.word(step)).collect(),
            })
        };
        sequences.push(Sequence { name, stages: stages.into_iter().filter_map(stage).collect() });
    }
    sequences
}
