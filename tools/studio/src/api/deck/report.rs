//! What the page shows of a deck: its zones, the rules that it breaks, and its curves.

use super::export;
use crate::Context;
use crate::api::stamp;
use crate::library::Game;
use cardpress_interchange::deck::{ban_list, formats, played};
use cardpress_interchange::export::slug;
use cardpress_reports::counts::Tally;
use cardpress_runtime::{Database, Deck, DeckEntry, DeckFormat};
use serde_json::{Value, json};

/// A curve takes memory for each copy, and a few lines can ask for millions.
const MAX_COUNTED: usize = 10_000;

/// `database` is in the page's language.
pub(super) fn of(context: &Context, game: &Game, database: &Database, deck: &Deck) -> Value {
    // Rules are queries on the source's text, whatever language the page shows.
    let source = game.database().map_or(database, |source| &**source);
    let (format, mut broken) = match source.deck_format(deck.format.as_deref()) {
        Ok(format) => (Some(format), Vec::new()),
        Err(error) => (None, vec![json!({ "message": error.to_string(), "cards": [] })]),
    };
    let bans = ban_list(&context.project, game.name()).unwrap_or_else(|error| {
        let message = format!("the ban list cannot be read: {}", error.message());
        broken.push(json!({ "message": message, "cards": [] }));
        None
    });
    let played = played(deck, format);
    for found in format.iter().flat_map(|format| format.check(&played, bans.as_ref())) {
        let cards: Value = found.cards().iter().map(|id| id.get()).collect();
        broken.push(json!({ "message": found.to_string(), "cards": cards }));
    }

    let zones = zones(deck, format);
    let pile = zones.iter().position(|(name, ..)| *name == "main").unwrap_or(0);
    let drawn = zones.get(pile).into_iter().flat_map(|(name, ..)| deck.zone(name));
    let copies = drawn
        .filter_map(|entry| Some(std::iter::repeat_n(entry.card(database)?, entry.count as usize)));
    let cards: Vec<_> = copies.flatten().take(MAX_COUNTED).collect();
    let tallies = Tally::of_every_field(database, &cards);
    let curves = tallies.iter().filter(|tally| !tally.curve.is_empty()).map(Tally::to_json);

    let line = |entry: &DeckEntry| {
        let (card, shown) = (entry.card(source), entry.card(database));
        let own = format.iter().flat_map(|format| format.zones());
        let homes = own.filter(|zone| card.is_none_or(|card| zone.holds(&card)));
        json!({
            "zone": entry.zone,
            "count": entry.count,
            "id": entry.id.map(|id| id.get()),
            "name": shown.map_or(&*entry.name, |card| card.name()),
            "art": entry.art,
            "stamp": shown.as_ref().map(stamp),
            "homes": homes.map(|zone| zone.name()).collect::<Value>(),
        })
    };
    let zone = |&(name, label, [min, max]): &(&str, &str, [u32; 2])| {
        let lines: Value = deck.zone(name).map(line).collect();
        let max = (max < u32::MAX).then_some(max);
        json!({ "name": name, "label": label, "min": min, "max": max, "lines": lines })
    };
    let choice = |own: DeckFormat<'_>| json!({ "name": own.name(), "label": own.label() });
    json!({
        "text": deck.to_string(),
        "name": deck.name,
        "stem": if deck.name.contains(char::is_alphanumeric) { slug(&deck.name) } else { "deck".into() },
        "format": format.map(|format| format.name()),
        "formats": source.deck_formats().map(choice).collect::<Value>(),
        "zones": zones.iter().map(zone).collect::<Value>(),
        "pile": pile,
        "broken": broken,
        "curves": curves.collect::<Value>(),
        "lists": formats(source),
        "exports": export::offered(source),
    })
}

/// Each zone's name, label and limits: the format's, then any other that the deck has cards in.
fn zones<'a>(deck: &'a Deck, format: Option<DeckFormat<'a>>) -> Vec<(&'a str, &'a str, [u32; 2])> {
    let own = format.into_iter().flat_map(|format| format.zones());
    let mut zones = Vec::from_iter(
        own.map(|zone| (zone.name(), zone.label(), [*zone.size().start(), *zone.size().end()])),
    );
    let mut seen = Vec::from_iter(zones.iter().filter_map(|(name, ..)| deck.zone(name).next()));
    for entry in &deck.entries {
        // The deck decides which spellings are one zone, so a zone goes by its first line.
        let first = deck.zone(&entry.zone).next().unwrap_or(entry);
        if !seen.contains(&first) {
            seen.push(first);
            zones.push((first.zone.as_str(), first.zone.as_str(), [0, u32::MAX]));
        }
    }
    zones
}
