//! Accessors and enums in Rust.

use crate::names::{Case, Scope};
use crate::{fill, has_values, one_line, own_fields};
use cardpress_runtime::{Database, Field, FieldKind};

/// The keywords of every edition, and the methods that `Fields` has already.
const METHODS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield bind clone";
/// What the template uses without a path.
const TYPES: &str = "Self Fields Mismatch Wanted Option Some None Result Ok Err String Vec From \
    Iterator Clone Copy Default";

/// Rust source for a game's fields, to be a module or to be included in one.
pub fn rust(db: &Database) -> String {
    let mut type_names = Scope::new(Case::Pascal, TYPES);
    let mut method_names = Scope::new(Case::Snake, METHODS);
    let [mut types, mut wanted, mut accessors] = [const { String::new() }; 3];
    for (index, field) in own_fields(db).enumerate() {
        let type_name = has_values(field).then(|| type_names.claim(field.name()));
        types.extend(type_name.iter().map(|name| values(field, name)));
        let names = type_name.as_ref().map_or("&[]".into(), |name| format!("{name}::NAMES"));
        let (name, kind) = (field.name(), field.kind());
        wanted += &format!("        Wanted({name:?}, rt::FieldKind::{kind:?}, {names}),\n");
        accessors += &accessor(field, index, &method_names.claim(name), type_name.as_deref());
    }
    let game = one_line(db.game());
    let parts =
        [("game", &*game), ("types", &types), ("wanted", &wanted), ("accessors", &accessors)];
    fill(include_str!("template.rs.in"), &parts)
}

/// A call of one of the template's macros, which declares the type of a field's values.
fn values(field: Field<'_>, type_name: &str) -> String {
    let is_flags = field.kind() == FieldKind::Flags;
    let (declare, mut scope) = match is_flags {
        true => ("flags", Scope::new(Case::Upper, "NONE ALL COUNT NAMES LABELS")),
        false => ("values", Scope::new(Case::Pascal, "Self None ALL COUNT NAMES LABELS")),
    };
    let about = one_line(field.name());
    let mut code = format!("\n    {declare}! {{\n        /// The values of `{about}`.\n");
    code += &format!("        {type_name} {{\n");
    for variant in field.variants() {
        let (name, label) = (variant.name(), variant.label());
        let number = variant.index() + usize::from(!is_flags);
        code += &format!("            /// `{}`\n", one_line(label));
        code += &format!("            {} = ({number}, {name:?}, {label:?}),\n", scope.claim(name));
    }
    code + "        }\n    }\n"
}

fn accessor(field: Field<'_>, index: usize, method: &str, type_name: Option<&str>) -> String {
    use FieldKind::{Art, Boolean, Cost, Enum, Flags, Integer, List, RichText, Set, Stat, Text};
    let get = format!("card.get(self.0[{index}])");
    let option = |of: &str, read: &str| (format!("Option<{of}>"), format!("{get}?.{read}()"));
    let iterator = |of: &str| format!("impl Iterator<Item = {of}> + Clone + use<'a>");
    let (result, body) = match (field.kind(), type_name) {
        (Integer, _) => option("i64", "as_number"),
        (Text | RichText, _) => option("&'a str", "as_str"),
        (Cost, _) => option("rt::Cost<'a>", "as_cost"),
        (Stat, _) => ("Option<rt::Stat<'a>>".into(), format!("stat({get})")),
        (Boolean, _) => ("bool".into(), format!("{get} == Some(rt::Value::Boolean(true))")),
        (Enum | Flags, Some(name)) => (name.into(), format!("{name}::read({get})")),
        (List | Set, Some(name)) => {
            (iterator(name), format!("items({get}).filter_map({name}::from_name)"))
        }
        (List | Set | Art, _) => (iterator("&'a str"), format!("items({get})")),
        _ => ("Option<rt::Value<'a>>".into(), get.clone()),
    };
    let name = one_line(field.name());
    format!(
        "
        /// The card's `{name}`.
        pub fn {method}<'a>(&self, card: &rt::Card<'a>) -> {result} {{
            {body}
        }}
"
    )
}
