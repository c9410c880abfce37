//! What the page asks for, a module a route. `page/types.js` describes the replies.

pub(crate) mod art;
pub(crate) mod card;
pub(crate) mod deck;
mod fields;
mod look;
pub(crate) mod picture;
pub(crate) mod search;
pub(crate) mod state;
pub(crate) mod stats;
mod values;

use cardpress_compiler::{Diagnostic, Severity};
use cardpress_runtime::Card;
use serde_json::Value;

/// More than anyone reads, where one slip in `game.yaml` can fault every card.
const MAX_DIAGNOSTICS: usize = 100;

/// A fingerprint as text, as JavaScript's numbers cannot hold it. Another version of Cardpress
/// may draw the same card differently.
fn stamp(card: &Card<'_>) -> String {
    format!("{:x}-{}", card.fingerprint(), env!("CARGO_PKG_VERSION"))
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity() == Severity::Error
}

/// The first few, errors first.
fn diagnostics<'a>(all: impl Iterator<Item = &'a Diagnostic>) -> Value {
    let (errors, warnings): (Vec<_>, Vec<_>) = all.partition(|diagnostic| is_error(diagnostic));
    let first = errors.into_iter().chain(warnings).take(MAX_DIAGNOSTICS);
    first.filter_map(|found| serde_json::from_str::<Value>(&found.to_json()).ok()).collect()
}
