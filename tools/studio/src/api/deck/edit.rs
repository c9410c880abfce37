//! `POST /api/deck`: a deck after one edit. Nothing is saved.

use super::{refused, report, sent, text};
use crate::Context;
use crate::http::{Params, Refusal, Reply};
use cardpress_runtime::{CardId, Database, Deck, DeckEntry};
use serde_json::Value;

pub(crate) fn post(context: &Context, params: &Params, body: &Value) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let database = game.database()?;
    let mut deck = sent(database, body)?;
    if !body["edit"].is_null() {
        apply(database, &mut deck, &body["edit"])?;
    }
    Ok(report::reply(context, &game, game.translated(params)?, &deck))
}

fn apply(database: &Database, deck: &mut Deck, edit: &Value) -> Result<(), Refusal> {
    let id = edit["id"].as_u64().and_then(|id| u32::try_from(id).ok()).map(CardId::from);
    match text(edit, "do")? {
        "name" => deck.name = text(edit, "to")?.into(),
        "format" => {
            deck.format = Some(database.deck_format(Some(text(edit, "to")?))?.name().into());
        }
        "paste" => {
            let bytes = text(edit, "text")?.as_bytes();
            let pasted = cardpress_interchange::deck::read(database, bytes, "the pasted list")
                .map_err(refused)?;
            deck.entries = pasted.entries;
            deck.format = pasted.format.or(deck.format.take());
            if deck.name.is_empty() {
                deck.name = pasted.name;
            }
        }
        "add" => {
            let card = id.and_then(|id| database.card(id));
            let card = card.ok_or_else(|| Refusal::missing("the game has no such card"))?;
            let format = database.deck_format(deck.format.as_deref())?;
            let zone = format.zone_for(&card).ok_or_else(|| {
                Refusal::bad(format!("no zone of {} holds \"{}\"", format.label(), card.name()))
            })?;
            deck.add(DeckEntry::of(zone.name(), 1, &card));
        }
        "remove" => {
            if let Some(entry) = deck.entries.iter_mut().find(|own| id.is_some() && own.id == id) {
                entry.count -= 1;
            }
        }
        action @ ("more" | "fewer" | "move") => {
            // A line is known by its content, as quick clicks can outrun the page's numbering.
            let is_meant = |own: &&mut DeckEntry| {
                (own.id == id && edit["zone"] == own.zone && edit["art"] == own.art)
                    && (id.is_some() || edit["name"] == own.name)
            };
            let Some(entry) = deck.entries.iter_mut().find(is_meant) else { return Ok(()) };
            let mut copy = entry.clone();
            copy.count = 1;
            if action == "move" {
                copy.zone = text(edit, "to")?.into();
            }
            if action != "more" {
                entry.count -= 1;
            }
            if action != "fewer" {
                deck.add(copy);
            }
        }
        other => return Err(Refusal::bad(format!("`{other}` is not an edit of a deck"))),
    }
    deck.entries.retain(|entry| entry.count > 0);
    Ok(())
}
