//! `POST /api/deck`: a deck after one edit. Nothing is saved.

use super::{refused, report, sent, text};
use crate::Context;
use crate::api::{art, search};
use crate::http::{Params, Refusal, Reply};
use cardpress_core::blob::Blob;
use cardpress_core::model::schema::MAX_COPIES;
use cardpress_runtime::{ArtChoices, Card, CardId, Database, Deck, DeckEntry};
use serde_json::Value;

/// A deck of this many different cards still fits in a request.
const MAX_ADDED: usize = 2000;

pub(crate) fn post(context: &Context, params: &Params, body: &Value) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let database = game.database()?;
    let mut deck = sent(database, body)?;
    let choices = art::load(context, &game).unwrap_or_default();
    match &body["edit"] {
        Value::Null => {}
        edit if edit["do"] == "add-all" => {
            let shown = search::matching(game.translated(params)?, params)?;
            let cards = Vec::from_iter(shown.iter().filter_map(|card| database.card(card.id())));
            add_all(database, &mut deck, &cards, &choices)?;
        }
        edit => apply(database, &mut deck, edit, &choices)?,
    }
    Ok(report::reply(context, &game, game.translated(params)?, &deck))
}

/// Adds copies of a card to the first zone that holds it, with the artwork that the gallery shows.
fn add(
    database: &Database,
    deck: &mut Deck,
    card: &Card<'_>,
    count: u32,
    choices: &ArtChoices,
) -> Result<(), Refusal> {
    let format = database.deck_format(deck.format.as_deref())?;
    let zone = format.zone_for(card).ok_or_else(|| {
        Refusal::bad(format!("no zone of {} holds \"{}\"", format.label(), card.name()))
    })?;
    let mut entry = DeckEntry::of(zone.name(), count, card);
    entry.art = art::chosen(choices, card);
    deck.add(entry);
    Ok(())
}

/// Adds as many copies of each card as the game's `quantity` says, or else one.
fn add_all(
    database: &Database,
    deck: &mut Deck,
    cards: &[Card<'_>],
    choices: &ArtChoices,
) -> Result<(), Refusal> {
    if cards.len() > MAX_ADDED {
        let refusal = Refusal::bad(format!("at most {MAX_ADDED} cards can be added at once"));
        return Err(refusal.with_hint("narrow the search"));
    }
    let Blob { schema, .. } = database.as_ref();
    let quantity = schema.quantity.map(|field| &*schema.fields[field].name);
    let format = database.deck_format(deck.format.as_deref())?;
    for card in cards.iter().filter(|card| format.zone_for(card).is_some()) {
        let count = quantity.and_then(|field| card.get(field)?.as_number()).unwrap_or(1);
        if count > 0 {
            add(database, deck, card, count.min(MAX_COPIES.into()) as u32, choices)?;
        }
    }
    Ok(())
}

fn apply(
    database: &Database,
    deck: &mut Deck,
    edit: &Value,
    choices: &ArtChoices,
) -> Result<(), Refusal> {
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
            add(database, deck, &card, 1, choices)?;
        }
        "remove" => {
            if let Some(entry) =
                deck.entries.iter_mut().find(|listed| id.is_some() && listed.id == id)
            {
                entry.count -= 1;
            }
        }
        action @ ("more" | "fewer" | "move") => {
            // A line is known by its content, as quick clicks can outrun the page's numbering.
            let is_meant = |listed: &&mut DeckEntry| {
                (listed.id == id && edit["zone"] == listed.zone && edit["art"] == listed.art)
                    && (id.is_some() || edit["name"] == listed.name)
            };
            let Some(entry) = deck.entries.iter_mut().find(is_meant) else {
                // The page keeps the row of a card whose last copy is gone, and its plus still works.
                let card = id.and_then(|id| database.card(id)).filter(|_| action == "more");
                let Some(card) = card else { return Ok(()) };
                let mut entry = DeckEntry::of(text(edit, "zone")?, 1, &card);
                entry.art = edit["art"].as_u64().unwrap_or(0) as usize;
                deck.add(entry);
                return Ok(());
            };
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
