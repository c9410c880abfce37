//! Telling the page what is wrong with an edit, and at which field.

use crate::api::located_message;
use crate::edit::EditError;
use crate::http::Refusal;
use cardpress_compiler::{Diagnostic, Place};
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::{DiagnosticExt, PlaceExt, count};
use cardpress_source::yaml::{Document, Node};
use serde::Serialize;
use serde_json::json;

/// One slip in a layout can fault every card, and each of these is looked up in its file.
const MAX_PROBLEMS: usize = 8;
/// How many of a value's aliases are named.
const MAX_ALIASES: usize = 12;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Problem<'a> {
    message: &'a str,
    hint: Option<&'a str>,
    is_error: bool,
    card: Option<u32>,
    /// The file and the line, which help if the card is not the one that is being edited.
    place: Option<String>,
    #[serde(flatten)]
    slot: Slot,
}

/// The value of a card that a place lies in.
#[derive(Default, Serialize)]
struct Slot {
    face: Option<usize>,
    field: Option<String>,
}

/// The first few, errors first.
pub(super) fn listed(diagnostics: &[Diagnostic]) -> Vec<Problem<'_>> {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        diagnostics.iter().partition(|found| found.is_error());
    let first = errors.into_iter().chain(warnings).take(MAX_PROBLEMS);
    first
        .map(|found| Problem {
            message: found.message(),
            hint: found.hint(),
            is_error: found.is_error(),
            card: found.card().map(|id| id.get()),
            place: found.place().map(|place| format!("{}:{}", place.path(), place.line())),
            slot: found.place().and_then(slot_at).unwrap_or_default(),
        })
        .collect()
}

fn slot_at(place: &Place) -> Option<Slot> {
    let at = place.span().start;
    let holds = |node: &Node<'_>| (node.span.start..=node.span.end).contains(&at);
    let document = Document::parse(place.source().clone())
        .ok()
        .filter(|_| place.path().starts_with("cards-src/"))?;
    let card = document.roots().iter().flat_map(Node::items).rfind(|card| holds(card))?;
    let entry = card.entries().iter().find(|entry| holds(&entry.value))?;
    if !same_name(entry.name(), "faces") {
        return Some(Slot { face: None, field: Some(entry.name().into()) });
    }
    let face = entry.value.items().iter().rposition(holds)?;
    let entry = entry.value.items()[face].entries().iter().find(|entry| holds(&entry.value))?;
    Some(Slot { face: Some(face), field: Some(entry.name().into()) })
}

pub(super) fn refusal(error: EditError) -> Refusal {
    match error {
        EditError::Invalid(errors) => {
            let problems = json!(listed(&errors));
            Refusal::bad(errors[0].message()).with_hint(errors[0].hint()).with("problems", problems)
        }
        EditError::Conflict { change, theirs } => {
            Refusal::conflict("this has been changed in its file meanwhile")
                .with("conflict", json!({ "change": change, "theirs": theirs }))
        }
        EditError::Shared(mut others) => {
            let message = format!(
                "this value is shared, through a YAML alias, with {}",
                count(others.len(), "other")
            );
            others.dedup();
            others.truncate(MAX_ALIASES);
            Refusal::conflict(message).with("shared", json!(others))
        }
        EditError::Overwritten(file) => {
            Refusal::conflict(format!("{file} has been changed there meanwhile"))
                .with("overwritten", json!(true))
        }
        EditError::Failed(error) => {
            Refusal::conflict(located_message(&error)).with_hint(error.hint())
        }
    }
}
