//! `/api/art`: choosing a card's artwork, which is the one thing that the studio saves.

use crate::Context;
use crate::http::{Params, Refusal};
use crate::library::Game;
use cardpress_compiler::internal::publish;
use cardpress_runtime::{ArtChoices, Card};
use serde_json::{Value, json};
use std::io::Write;
use std::sync::PoisonError;

/// From the project's root.
fn file(game: &Game) -> String {
    format!("cards-src/{}/art-choices.txt", game.name())
}

/// Reads the file each time, as an editor or a checkout may have changed it.
pub(super) fn load(context: &Context, game: &Game) -> Result<ArtChoices, Refusal> {
    ArtChoices::load(context.project.root().join(file(game)))
        .map_err(|error| Refusal::conflict(format!("{} is left as it is: {error}", file(game))))
}

/// A choice of an artwork that has since been deleted shows the first.
pub(super) fn chosen(choices: &ArtChoices, card: &Card<'_>) -> usize {
    Some(choices.get(card.id())).filter(|&art| art > 0 && art < card.art_count()).unwrap_or(0)
}

pub(crate) fn put(context: &Context, params: &Params, body: &Value) -> Result<Value, Refusal> {
    let game = context.library.game(params)?;
    let card = game.card(params.number("id")?)?;
    let art = body["art"].as_u64().filter(|&art| art < card.art_count() as u64);
    let art = art.ok_or_else(|| Refusal::bad("the card has no such artwork"))?;

    let _saving = context.saving.lock().unwrap_or_else(PoisonError::into_inner);
    let mut choices = load(context, &game)?;
    choices.set(card.id(), art as usize);
    let path = context.project.root().join(file(&game));
    publish(&path, |out| out.write_all(choices.to_string().as_bytes()))
        .map_err(|error| Refusal::failed(format!("cannot write {}: {error}", file(&game))))?;
    context.library.touch(game.name());
    Ok(json!({ "art": art }))
}
