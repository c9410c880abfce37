//! What the page shows of a deck: its zones, the rules that it breaks, and its curves.

use super::export;
use crate::Context;
use crate::api::fields::Choice;
use crate::api::{located_message, picture_version};
use crate::http::{Reply, json_reply};
use crate::library::Game;
use cardpress_interchange::deck::{ban_list, formats, played};
use cardpress_interchange::export::slug;
use cardpress_reports::counts::Tally;
use cardpress_runtime::{Database, Deck, DeckEntry, DeckFormat};
use serde::Serialize;

/// A curve takes memory for each copy, and a few lines can ask for millions.
const MAX_COUNTED: usize = 10_000;

#[derive(Serialize)]
struct DeckJson<'a> {
    text: String,
    name: &'a str,
    /// What its files are named after.
    stem: String,
    format: Option<&'a str>,
    formats: Vec<Choice<'a>>,
    zones: Vec<ZoneJson<'a>>,
    /// The index of the zone that hands are drawn from.
    pile: usize,
    broken: Vec<BrokenRule>,
    curves: Vec<Tally<'a>>,
    lists: Vec<&'static str>,
    exports: Vec<&'static str>,
}

#[derive(Serialize)]
struct ZoneJson<'a> {
    name: &'a str,
    label: &'a str,
    min: u32,
    max: Option<u32>,
    lines: Vec<LineJson<'a>>,
}

#[derive(Serialize)]
struct LineJson<'a> {
    zone: &'a str,
    count: u32,
    id: Option<u32>,
    name: &'a str,
    art: usize,
    stamp: Option<String>,
    /// The zones that may hold the card.
    homes: Vec<&'a str>,
}

#[derive(Serialize)]
struct BrokenRule {
    message: String,
    cards: Vec<u32>,
}

/// `database` is in the page's language.
pub(super) fn reply<'a>(
    context: &Context,
    game: &'a Game,
    database: &'a Database,
    deck: &'a Deck,
) -> Reply {
    // Rules are queries on the source's text, whatever language the page shows.
    let source = game.database().map_or(database, |source| &**source);
    let (format, mut broken) = match source.deck_format(deck.format.as_deref()) {
        Ok(format) => (Some(format), Vec::new()),
        Err(error) => (None, vec![BrokenRule { message: error.to_string(), cards: Vec::new() }]),
    };
    let bans = ban_list(&context.project, game.name()).unwrap_or_else(|error| {
        let message = format!("the ban list cannot be read: {}", located_message(&error));
        broken.push(BrokenRule { message, cards: Vec::new() });
        None
    });
    let played = played(deck, format);
    for found in format.iter().flat_map(|format| format.check(&played, bans.as_ref())) {
        let cards = found.cards().iter().map(|id| id.get()).collect();
        broken.push(BrokenRule { message: found.to_string(), cards });
    }

    let mut zones = zones(deck, format);
    let pile = zones.iter().position(|zone| zone.name == "main").unwrap_or(0);
    let drawn = zones.get(pile).into_iter().flat_map(|zone| deck.zone(zone.name));
    let copies = drawn
        .filter_map(|entry| Some(std::iter::repeat_n(entry.card(database)?, entry.count as usize)));
    let cards: Vec<_> = copies.flatten().take(MAX_COUNTED).collect();
    let mut curves = Tally::of_every_field(database, &cards);
    curves.retain(|tally| !tally.curve.is_empty());

    let line = |entry: &'a DeckEntry| {
        let (card, shown) = (entry.card(source), entry.card(database));
        let own = format.iter().flat_map(|format| format.zones());
        let homes = own.filter(|zone| card.is_none_or(|card| zone.holds(&card)));
        LineJson {
            zone: &entry.zone,
            count: entry.count,
            id: entry.id.map(|id| id.get()),
            name: shown.map_or(&*entry.name, |card| card.name()),
            art: entry.art,
            stamp: shown.as_ref().map(picture_version),
            homes: homes.map(|zone| zone.name()).collect(),
        }
    };
    for zone in &mut zones {
        zone.lines = deck.zone(zone.name).map(line).collect();
    }
    let choice = |format: DeckFormat<'a>| Choice { name: format.name(), label: format.label() };
    json_reply(&DeckJson {
        text: deck.to_string(),
        name: &deck.name,
        stem: if deck.name.contains(char::is_alphanumeric) {
            slug(&deck.name)
        } else {
            "deck".into()
        },
        format: format.map(|format| format.name()),
        formats: source.deck_formats().map(choice).collect(),
        zones,
        pile,
        broken,
        curves,
        lists: formats(source),
        exports: export::offered(source),
    })
}

/// The format's zones, and then any other that the deck has cards in. They have no lines yet.
fn zones<'a>(deck: &'a Deck, format: Option<DeckFormat<'a>>) -> Vec<ZoneJson<'a>> {
    let own = format.into_iter().flat_map(|format| format.zones());
    let mut zones = Vec::from_iter(own.map(|zone| ZoneJson {
        name: zone.name(),
        label: zone.label(),
        min: *zone.size().start(),
        max: Some(*zone.size().end()).filter(|max| *max < u32::MAX),
        lines: Vec::new(),
    }));
    let mut seen = Vec::from_iter(zones.iter().filter_map(|zone| deck.zone(zone.name).next()));
    for entry in &deck.entries {
        // The deck decides which spellings are one zone, so a zone goes by its first line.
        let first = deck.zone(&entry.zone).next().unwrap_or(entry);
        if !seen.contains(&first) {
            seen.push(first);
            let name = &first.zone;
            zones.push(ZoneJson { name, label: name, min: 0, max: None, lines: Vec::new() });
        }
    }
    zones
}
