//! Reading the values of a JSON card, for Scryfall and MTGJSON alike.

use super::notation::{self, Colors};
use cardpress_compiler::Diagnostic;
use serde_json::Value;
use std::path::Path;

/// The start of a file, in the form that `compact` gives.
pub(super) fn head(path: &Path) -> Result<String, Diagnostic> {
    Ok(compact(&crate::import::detect::head(path)?))
}

/// The start of a JSON file with no spaces, to look for keys in. Empty for another kind of file.
pub(super) fn compact(head: &[u8]) -> String {
    let text: String = String::from_utf8_lossy(head).split_whitespace().collect();
    if text.starts_with(['{', '[']) { text } else { String::new() }
}

/// The first of these keys that has text or a number.
pub(super) fn text(object: &Value, keys: &[&str]) -> String {
    let found = keys.iter().find_map(|&key| match &object[key] {
        Value::String(text) => Some(text.trim().into()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    });
    found.unwrap_or_default()
}

pub(super) fn number(object: &Value, keys: &[&str]) -> Option<f64> {
    keys.iter().find_map(|&key| object[key].as_f64())
}

pub(super) fn colors(list: &Value) -> Option<Colors> {
    list.as_array().map(|list| notation::colors(list.iter().filter_map(Value::as_str)))
}
