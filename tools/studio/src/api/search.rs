//! `/api/search`: the cards of the gallery.

use super::{art, is_error, picture_version};
use crate::Context;
use crate::http::{Params, Refusal, Reply, json_reply};
use cardpress_runtime::{Card, Database, Query};
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;

/// A card as `[id, name, stamp, art, mark]`. It has no keys, as there may be tens of thousands.
#[derive(Serialize)]
struct CardRow<'a>(u32, &'a str, String, usize, Option<&'static str>);

pub(crate) fn get(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let cards = matching(game.translated(params)?, params)?;
    let choices = art::load(context, &game).unwrap_or_default();
    let mut has_error = BTreeMap::new();
    for diagnostic in game.rebuild.diagnostics() {
        if let Some(id) = diagnostic.card() {
            *has_error.entry(id).or_insert(false) |= is_error(diagnostic);
        }
    }
    let rows = cards.iter().take(params.number_or("limit", usize::MAX)?).map(|card| {
        let mark = has_error.get(&card.id()).map(|&error| if error { "error" } else { "warning" });
        CardRow(
            card.id().get(),
            card.name(),
            picture_version(card),
            art::chosen(&choices, card),
            mark,
        )
    });
    Ok(json_reply(&Vec::from_iter(rows)))
}

/// The cards that match both `q`, which was typed, and `filter`, which the page wrote. They are
/// read apart, so that a mistake is shown in the typed text alone. `order` overrides that of `q`,
/// and `-` alone reverses it.
pub(super) fn matching<'a>(
    database: &'a Database,
    params: &Params,
) -> Result<Vec<Card<'a>>, Refusal> {
    let (typed, filter) = (typed_query(database, params.text("q"))?, params.text("filter"));
    let (ordering, narrowing) = match params.text("order") {
        "" | "-" => (typed, database.query(filter).map_err(Refusal::bad)?),
        order => (database.query(&format!("{filter} order:{order}")).map_err(Refusal::bad)?, typed),
    };
    let mut cards = ordering.search(database).map_err(Refusal::bad)?;
    cards.retain(|card| narrowing.matches(card));
    if params.text("order") == "-" {
        cards.reverse();
    }
    Ok(cards)
}

fn typed_query(database: &Database, text: &str) -> Result<Query, Refusal> {
    database.query(text).map_err(|error| {
        // JavaScript counts a string in UTF-16.
        let units = |end: usize| text.get(..end).unwrap_or(text).encode_utf16().count();
        Refusal::bad(error.message())
            .with_hint(error.hint())
            .with("span", json!([units(error.span().start), units(error.span().end)]))
    })
}
