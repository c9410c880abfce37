//! Which fields may be renamed, and to what.

use crate::cards::SHEET_ORDER;
use cardpress_compiler::Diagnostic;
use cardpress_core::model::schema::{ID, NAME, Schema};
use cardpress_core::names::same_name;
use cardpress_frontend::lang::STAMP_KEY;
use cardpress_source::diagnostic::{DiagnosticExt, brief, suggest};

/// An import finds these fields by their names.
const IMPORT_FIELDS: [&str; 2] = ["key", SHEET_ORDER];
/// These mean something else in a query, on a card or in a translation.
const RESERVED: [&str; 7] = ["has", "is", "order", "or", "and", "faces", STAMP_KEY];

/// The index of the field that was typed.
pub(super) fn field_to_rename(schema: &Schema, typed: &str) -> Result<usize, Diagnostic> {
    let Some(field) = schema.find(typed) else {
        let hint = match schema.find_or_alias(typed) {
            Some(field) => format!("did you mean `{}`?", schema.fields[field].name),
            None => suggest(typed, schema.field_names().skip(NAME + 1)),
        };
        let message = format!("`{}` is not a field of `{}`", brief(typed), schema.game);
        return Err(Diagnostic::error(message).with_hint(hint));
    };
    let name = &schema.fields[field].name;
    let (reason, hint) = if matches!(field, ID | NAME) {
        ("every card has it", "name one of the `fields` of game.yaml")
    } else if is_among(&IMPORT_FIELDS, name) {
        ("an import finds it by that name", "to show people another name, give it a `label`")
    } else {
        return Ok(field);
    };
    Err(Diagnostic::error(format!("`{name}` cannot be renamed: {reason}")).with_hint(hint))
}

pub(super) fn check_new_name(schema: &Schema, field: usize, new: &str) -> Result<(), Diagnostic> {
    let refuse = |problem: &str, hint: &str| {
        Err(Diagnostic::error(format!("`{}` {problem}", brief(new))).with_hint(hint))
    };
    let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | ' ');
    if !new.starts_with(char::is_alphabetic) || new.ends_with(' ') || !new.chars().all(is_allowed) {
        return refuse(
            "cannot name a field",
            "start with a letter, and use letters, digits and `_`",
        );
    }
    if is_among(&RESERVED, new) || is_among(&IMPORT_FIELDS, new) {
        return refuse("is a word of Cardpress's own", "choose another name");
    }
    let Some(owner) = schema.find_or_alias(new) else { return Ok(()) };
    let name = &schema.fields[owner].name;
    if !same_name(name, new) {
        let hint = "choose another name, or take it out of that field's `short` first";
        refuse(&format!("is already short for the field `{name}`"), hint)
    } else if owner != field || name == new {
        refuse(&format!("already names the field `{name}`"), "choose another name")
    } else {
        // Only its case or its spacing changes.
        Ok(())
    }
}

fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|known| same_name(known, name))
}
