//! `/api/deck`: the deck builder. The page holds a deck as text, and sends it with each request.

pub(crate) mod edit;
pub(crate) mod export;
pub(crate) mod files;
mod report;

use crate::api::located_message;
use crate::http::Refusal;
use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Database, Deck};
use serde_json::Value;

/// Room for a cube of a few thousand different cards.
pub(crate) const MAX_BYTES: usize = 256 << 10;

/// The deck of a request, with its cards' present names.
fn sent(database: &Database, body: &Value) -> Result<Deck, Refusal> {
    let mut deck: Deck = text(body, "text")?.parse().map_err(Refusal::bad)?;
    deck.refresh(database);
    Ok(deck)
}

fn text<'a>(object: &'a Value, key: &str) -> Result<&'a str, Refusal> {
    object[key].as_str().ok_or_else(|| Refusal::bad(format!("`{key}` must be text")))
}

fn refused(error: Diagnostic) -> Refusal {
    Refusal::bad(located_message(&error)).with_hint(error.hint())
}
