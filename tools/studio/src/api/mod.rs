//! What the page asks for, a module a route. `page/types.js` describes the replies.

pub(crate) mod art;
pub(crate) mod card;
pub(crate) mod deck;
pub(crate) mod design;
mod fields;
mod look;
pub(crate) mod picture;
pub(crate) mod search;
pub(crate) mod start;
pub(crate) mod state;
pub(crate) mod stats;
pub(crate) mod symbol;
mod values;

use cardpress_compiler::{Diagnostic, Severity};
use cardpress_runtime::Card;
use cardpress_source::diagnostic::DiagnosticJson;

/// More than anyone reads, where one slip in `game.yaml` can fault every card.
const MAX_DIAGNOSTICS: usize = 100;

/// What the page calls a card's `stamp`: its fingerprint, as text because JavaScript's numbers
/// cannot hold it. Another version of Cardpress may draw the same card differently.
fn picture_version(card: &Card<'_>) -> String {
    format!("{:x}-{}", card.fingerprint(), env!("CARGO_PKG_VERSION"))
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity() == Severity::Error
}

/// The first few, errors first.
fn diagnostics<'a>(all: impl Iterator<Item = &'a Diagnostic>) -> Vec<DiagnosticJson<'a>> {
    let (errors, warnings): (Vec<_>, Vec<_>) = all.partition(|diagnostic| is_error(diagnostic));
    let first = errors.into_iter().chain(warnings).take(MAX_DIAGNOSTICS);
    first.map(DiagnosticJson::new).collect()
}

/// The page shows these as one line, so the place comes before the message.
fn located_message(error: &Diagnostic) -> String {
    error.place().map(|place| format!("{place}: ")).unwrap_or_default() + error.message()
}
