//! Typed accessors and enums for a game's fields, as source code. **This crate has no stable
//! API.** A game gets the code from `cardpress codegen`, or from `cardpress_compiler::build_script`.
//!
//! Each language has a template with all that is the same for every game, and a module that fills
//! in the rest.

mod csharp;
mod names;
mod rust;

pub use csharp::csharp;
pub use rust::rust;

use cardpress_runtime::{Database, Field};

/// The fields after `id` and `name`, which a card gives without help.
fn own_fields(db: &Database) -> impl Iterator<Item = Field<'_>> {
    db.fields().skip(2)
}

fn has_values(field: Field<'_>) -> bool {
    field.variants().len() > 0
}

/// A text with nothing that could end a comment, or hide in one.
fn one_line(text: &str) -> String {
    let shown = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        '`' => "'".into(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(shown).collect()
}

/// Fills each `«key»` of a template. What is filled in is never searched for keys.
fn fill(template: &str, parts: &[(&str, &str)]) -> String {
    let part = |key| parts.iter().find(|part| part.0 == key).expect("a template's key is given").1;
    let pieces = template.split(['«', '»']).enumerate();
    pieces.map(|(index, piece)| if index % 2 == 0 { piece } else { part(piece) }).collect()
}
