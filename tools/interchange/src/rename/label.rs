//! Keeping a field's label. One that has none written takes it from its name, so it would change.

use super::edits::{Edits, documents};
use super::mentions::Renaming;
use super::sites::get;
use crate::cards::SHEET_ORDER;
use cardpress_compiler::{Diagnostic, Place};
use cardpress_core::model::schema::{FieldKind, Schema};
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::{DiagnosticExt, PlaceExt};
use cardpress_source::yaml::write::{Within, scalar};
use cardpress_source::yaml::{Entry, Kind};

/// A label that must outlive the name that it came from.
pub(super) struct Kept {
    pub text: String,
    /// What it is kept for, as the end of a sentence.
    pub reason: &'static str,
}

/// Writes the field's label into `game.yaml`, if it has none and something depends on it.
/// `is_printed` says whether any text prints the field.
pub(super) fn keep(
    schema: &Schema,
    renaming: &Renaming,
    is_printed: bool,
    game_file: &mut Edits,
) -> Result<Option<Kept>, Diagnostic> {
    let (old, new) = (renaming.old_name(), renaming.new_name());
    let reason = if is_printed && renaming.field().kind == FieldKind::Boolean {
        "so that the cards print what they did"
    } else if schema.find(SHEET_ORDER).is_some() && !same_name(old, new) {
        "so that the sheet's column still fills it"
    } else {
        return Ok(None);
    };
    let source = game_file.source.clone();
    let documents = documents(&source)?;
    let mut fields = documents.iter().flat_map(|game| get(game, "fields").entries());
    let field = fields.find(|field| same_name(field.name(), old));
    let Some(field) = field.filter(|field| get(&field.value, "label").is_empty()) else {
        return Ok(None);
    };
    let text = renaming.field().label.clone();
    if add(field, &format!("label: {}", scalar(&text, Within::Flow)), game_file).is_none() {
        let message = format!("`{old}` needs a label of its own before it is renamed, {reason}");
        let error = Place::new(&source, field.key.span.clone()).error(message);
        return Err(error.with_hint(format!("give it `label: {text}`, and run this again")));
    }
    Ok(Some(Kept { text, reason }))
}

/// Adds an entry to a field, in the field's own style. It gives `None` for a field that shares its
/// keys with another through an anchor, as both would get the entry.
fn add(field: &Entry<'_>, entry: &str, file: &mut Edits) -> Option<()> {
    let source = file.source.clone();
    let after_key = source.text[field.key.span.end..].trim_start_matches([':', ' ']);
    if after_key.starts_with(['&', '*']) {
        return None;
    }
    let span = field.value.span.clone();
    let Kind::Map { entries, flow } = &field.value.kind else {
        file.replace(span.clone(), format!("{{ type: {}, {entry} }}", &source.text[span]));
        return Some(());
    };
    let first = entries.iter().find(|entry| !entry.merged)?.key.span.start;
    let indent = first - source.line_of(first).range.start;
    let separator = match flow {
        true => ", ".into(),
        false => format!("{}{:indent$}", source.newline_at(first), ""),
    };
    file.replace(first..first, format!("{entry}{separator}"));
    Some(())
}
