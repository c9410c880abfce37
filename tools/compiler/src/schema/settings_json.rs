//! The JSON Schemas that give editors completion in `game.yaml` and `layout.yaml`.

use super::json::loosely;
use super::{game_keys, layout_keys};
use serde_json::{Map, Value, json};

/// A key's name, what it holds, and what an editor says of it.
pub(super) type Key = (&'static str, Shape, &'static str);

/// A kind of map, and its keys in groups that several kinds can share.
pub(super) type Definition = (&'static str, &'static [&'static [Key]]);

pub(super) enum Shape {
    /// Left to the compiler to judge.
    Any,
    Boolean,
    /// Words to offer. The compiler takes other spellings of them.
    Words(&'static [&'static str]),
    /// The definition of this name, or its short form.
    One(&'static str),
    /// A list of those, or one alone.
    List(&'static str),
    /// A map to those from the user's own names.
    Named(&'static str),
}

/// Each file's name in `build/`, and its text. A game's own schema ends in `.schema.json`, so no
/// game's can take these names.
pub(crate) fn files() -> [(&'static str, String); 2] {
    [
        ("game-schema.json", write("game.yaml", game_keys::TOP, game_keys::DEFINITIONS)),
        ("layout-schema.json", write("layout.yaml", layout_keys::TOP, layout_keys::DEFINITIONS)),
    ]
}

fn write(title: &str, top: &[Key], definitions: &[Definition]) -> String {
    let definitions: Map<_, _> =
        definitions.iter().map(|(name, keys)| (name.to_string(), table(keys))).collect();
    let mut schema = table(&[top]);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = title.into();
    schema["definitions"] = definitions.into();
    format!("{schema:#}\n")
}

/// Marks only a key that the compiler would refuse too.
fn table(groups: &[&[Key]]) -> Value {
    let keys = || groups.iter().copied().flatten();
    let property = |(name, shape, description): &Key| {
        let mut schema = value(shape);
        schema["description"] = (*description).into();
        (name.to_string(), schema)
    };
    json!({
        "type": ["object", "string", "number", "boolean", "null"],
        "properties": keys().map(property).collect::<Map<_, _>>(),
        "propertyNames": { "pattern": loosely(keys().map(|key| key.0).chain(["<<"])) },
    })
}

fn value(shape: &Shape) -> Value {
    let link = |name: &str| json!({ "$ref": format!("#/definitions/{name}") });
    match shape {
        Shape::Any => json!({}),
        Shape::Boolean => json!({ "anyOf": [{ "type": "boolean" }, {}] }),
        Shape::Words(words) => json!({ "anyOf": [{ "enum": words }, {}] }),
        // Draft 7 ignores a description that stands beside `$ref`.
        Shape::One(name) => json!({ "anyOf": [link(name)] }),
        Shape::List(name) => {
            json!({ "anyOf": [{ "type": "array", "items": link(name) }, link(name)] })
        }
        Shape::Named(name) => {
            json!({ "patternProperties": { "^<<$": {} }, "additionalProperties": link(name) })
        }
    }
}
