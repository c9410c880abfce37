//! Accessors and enums in C#, for the binding in `runtime/ffi/unity`.

use crate::names::{Case, Scope};
use crate::{fill, has_values, one_line, own_fields};
use cardpress_runtime::{Database, Field, FieldKind, Variant};

/// The template's own. No keyword starts with a capital.
const MEMBERS: &str = "Fields Stat Name Label Equals ReferenceEquals GetHashCode GetType ToString \
    MemberwiseClone Finalize";

/// C# source for a game's fields: one static class, in the namespace `Cardpress.Games`.
pub fn csharp(db: &Database) -> String {
    let mut members = Scope::new(Case::Pascal, MEMBERS);
    let mut methods = Scope::new(Case::Pascal, "Fields Bind");
    // A member may not have the name of its class.
    let class = members.claim(db.game());
    let fields: Vec<_> = own_fields(db)
        .map(|field| (field, has_values(field).then(|| members.claim(field.name()))))
        .collect();
    let [mut types, mut wanted, mut accessors] = [const { String::new() }; 3];
    for (index, (field, type_name)) in fields.into_iter().enumerate() {
        types.extend(type_name.iter().map(|name| values(field, index, name, &mut members)));
        let names =
            if has_values(field) { format!("names{index}") } else { "new string[0]".into() };
        let (name, kind) = (literal(field.name()), field.kind());
        wanted += &format!(
            "                    find(db, {name}, global::Cardpress.FieldKind.{kind:?}, {names}, differences),\n"
        );
        accessors += &accessor(field, index, &methods.claim(field.name()), type_name.as_deref());
    }
    let parts = [
        ("game", &*comment(db.game())),
        ("class", &class),
        ("types", &types),
        ("wanted", &wanted),
        ("accessors", &accessors),
    ];
    fill(include_str!("template.cs.in"), &parts)
}

/// The enum of a field's values, with their count, their list, and their names and labels.
fn values(field: Field<'_>, index: usize, type_name: &str, members: &mut Scope) -> String {
    let is_flags = field.kind() == FieldKind::Flags;
    let mut scope = Scope::new(Case::Pascal, "None");
    let (mut declared, mut all) = (String::new(), Vec::new());
    for variant in field.variants() {
        let (name, at) = (scope.claim(variant.name()), variant.index());
        let number = if is_flags { format!("1UL << {at}") } else { (at + 1).to_string() };
        declared += &format!("            /// <summary>{}</summary>\n", comment(variant.label()));
        declared += &format!("            {name} = {number},\n");
        all.push(format!("{type_name}.{name}"));
    }
    let texts = |text: fn(Variant<'_>) -> &str| {
        field.variants().map(|variant| literal(text(variant))).collect::<Vec<_>>().join(", ")
    };
    let (names, labels) = (texts(|variant| variant.name()), texts(|variant| variant.label()));
    let [count, list] = ["Count", "Values"].map(|end| members.claim(&format!("{type_name} {end}")));
    let (attribute, base, pick) = match is_flags {
        true => ("[global::System.Flags] ", "ulong", "many"),
        false => ("", "int", "one"),
    };
    let (about, length, all) = (comment(field.name()), all.len(), all.join(", "));
    format!(
        "
        /// <summary>The values of <c>{about}</c>.</summary>
        {attribute}public enum {type_name} : {base}
        {{
            /// <summary>The card has no value.</summary>
            None = 0,
{declared}        }}

        /// <summary>How many values <c>{about}</c> has, without <c>None</c>.</summary>
        public const int {count} = {length};
        /// <summary>The values of <c>{about}</c> in the game's order, without <c>None</c>.</summary>
        public static readonly IReadOnlyList<{type_name}> {list} = global::System.Array.AsReadOnly(new[] {{ {all} }});
        /// <summary>The name as <c>game.yaml</c> spells it.</summary>
        public static string Name(this {type_name} value) => {pick}(names{index}, ({base})value);
        /// <summary>The name to show to people.</summary>
        public static string Label(this {type_name} value) => {pick}(labels{index}, ({base})value);
        static readonly string[] names{index} = {{ {names} }};
        static readonly string[] labels{index} = {{ {labels} }};
"
    )
}

fn accessor(field: Field<'_>, index: usize, method: &str, type_name: Option<&str>) -> String {
    use FieldKind::{Art, Boolean, Enum, Flags, Integer, List, Set, Stat};
    let get = |what: &str| format!("own(card).Get{what}(fields[{index}])");
    let number = get("Number");
    let (result, body) = match (field.kind(), type_name) {
        (Integer, _) => ("long?".into(), number),
        (Stat, _) => ("Stat?".into(), format!("stat({number}, {})", get("Text"))),
        (Boolean, _) => ("bool".into(), format!("{number} == 1")),
        (Enum, Some(name)) => (name.into(), format!("({name})(({number} ?? -1) + 1)")),
        (Flags, Some(name)) => (name.into(), format!("unchecked(({name})({number} ?? 0))")),
        (List | Set, Some(name)) => (
            format!("IReadOnlyList<{name}>"),
            format!("typed({}, names{index}, number => ({name})number)", get("Items")),
        ),
        (List | Set | Art, _) => ("IReadOnlyList<string>".into(), get("Items")),
        _ => ("string".into(), get("Text")),
    };
    let name = comment(field.name());
    format!(
        "
            /// <summary>The card's <c>{name}</c>.</summary>
            public {result} {method}(global::Cardpress.Card card) => {body};
"
    )
}

/// In ASCII, so that it means the same whatever encoding a compiler assumes.
fn literal(text: &str) -> String {
    let escaped = text.encode_utf16().map(|unit| match u8::try_from(unit).map(char::from) {
        Ok(c @ ('"' | '\\')) => format!("\\{c}"),
        Ok(c @ ' '..='~') => c.into(),
        _ => format!("\\u{unit:04x}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn comment(text: &str) -> String {
    one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
