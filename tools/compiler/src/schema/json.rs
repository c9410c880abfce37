//! The JSON Schema that gives editors completion in card files.

use super::{FieldRules, Game};
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::schema::FieldDef;
use serde_json::{Map, Value, json};

pub(crate) fn write(game: &Game) -> String {
    let fields = || game.schema.fields.iter().zip(&game.fields).filter(|(def, _)| !def.in_play);
    let mut properties: Map<_, _> =
        fields().map(|(def, rules)| (def.name.clone(), field(def, rules))).collect();
    // The schema is as lenient as the compiler, so that an editor never marks a good card.
    let spellings = loosely(fields().map(|(def, _)| &*def.name).chain(["<<", "faces"]));
    let card = json!({ "$ref": "#/definitions/card" });
    properties.insert("faces".into(), json!({ "type": "array", "items": card }));
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": format!("{} cards", game.schema.title),
        "anyOf": [{ "type": "array", "items": card }, card, { "type": "null" }],
        "definitions": {
            "card": { "type": "object", "properties": properties, "propertyNames": { "pattern": spellings } },
        },
    });
    format!("{schema:#}\n")
}

fn field(def: &FieldDef, rules: &FieldRules) -> Value {
    let scalar = json!({ "type": ["string", "number", "boolean", "null"] });
    let names = || def.variants.iter().map(|variant| &*variant.name);
    let labels = def.variants.iter().map(|variant| &*variant.label);
    let word = match def.variants.is_empty() {
        true => scalar.clone(),
        false => json!({ "anyOf": [
            { "enum": names().collect::<Vec<_>>() },
            { "pattern": loosely(names().chain(labels)), "type": scalar["type"] },
        ] }),
    };
    let mut schema = match def.kind() {
        FieldKind::Integer | FieldKind::Stat => json!({ "type": ["integer", "string", "null"] }),
        FieldKind::Flags => {
            let word = json!({ "anyOf": [{ "enum": names().collect::<Vec<_>>() }, scalar] });
            json!({ "anyOf": [{ "type": "array", "items": word }, word] })
        }
        FieldKind::Boolean => json!({ "anyOf": [{ "type": "boolean" }, scalar] }),
        FieldKind::List | FieldKind::Set | FieldKind::Art => {
            json!({ "anyOf": [{ "type": "array", "items": word }, word] })
        }
        _ => word,
    };
    schema["title"] = def.label.as_str().into();
    let extras = [
        ("description", rules.help.clone().map(Value::from)),
        ("minimum", def.min.map(Value::from)),
        ("maximum", def.max.map(Value::from)),
        ("examples", def.printed.clone().map(Value::from)),
    ];
    for (key, value) in extras {
        value.into_iter().for_each(|value| schema[key] = value);
    }
    schema
}

/// A pattern for any of the names, whatever their case and spacing.
pub(super) fn loosely<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let letter = |c: char| match c {
        _ if c.is_lowercase() || c.is_uppercase() => {
            format!("[{}{}]", c.to_lowercase(), c.to_uppercase())
        }
        _ if r"\^$.|?*+()[]{}/".contains(c) => format!("\\{c}"),
        _ => c.into(),
    };
    let pattern = |name: &str| {
        name.chars().filter(|c| !" _-".contains(*c)).map(letter).collect::<Vec<_>>().join("[ _-]*")
    };
    let mut patterns: Vec<_> = names.map(pattern).collect();
    patterns.sort();
    patterns.dedup();
    format!("^[ _-]*({})$", patterns.join("|"))
}
