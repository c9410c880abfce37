//! Telling a designer to put a value in quotes.

use super::write::quoted;
use crate::diagnostic::{Diagnostic, DiagnosticExt, Fix, Place, PlaceExt};

/// Adds the quoted form of `meant` to a diagnostic, as its hint and its fix.
pub(super) fn offer(diagnostic: Diagnostic, place: &Place, meant: &str) -> Diagnostic {
    let quoted = quoted(meant);
    diagnostic
        .with_hint(format!("write {quoted}"))
        .with_fix(Fix::Replace(place.span.clone(), quoted))
}

pub(super) fn needed(place: &Place, meant: &str) -> Diagnostic {
    let typed = &place.source.text[place.span.clone()];
    let why = match typed.chars().next() {
        Some('"') if meant.len() < typed.len() && typed.contains('\\') => "it holds a `\\`".into(),
        Some('"' | '\'') => "it holds quotation marks".into(),
        Some(first) if "?*&!|>%@`{}[],-:#".contains(first) => format!("it starts with `{first}`"),
        _ if typed.contains(": ") || typed.ends_with(':') => "it holds a `:`".into(),
        _ if typed.contains(',') => "it holds a `,`".into(),
        _ => "it holds signs that YAML uses".into(),
    };
    offer(place.error(format!("quote this value: {why}")), place, meant)
}
