//! Decks and ban lists, which JavaScript holds as plain objects.

use crate::describe::upper_limit;
use crate::failure::{Failure, Outcome};
use cardpress_core::model::schema::MAX_COPIES;
use cardpress_runtime::{BanList, Database, Deck, DeckEntry, Violation};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeckJson {
    name: Option<String>,
    format: Option<String>,
    entries: Vec<EntryJson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EntryJson {
    zone: String,
    count: u32,
    id: Option<u32>,
    name: Option<String>,
    art: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct BanListJson {
    name: Option<String>,
    limits: BTreeMap<u32, u32>,
    is_whitelist: Option<bool>,
}

impl DeckJson {
    /// The deck, with each card's id and present name.
    pub fn into_deck(self, db: &Database) -> Outcome<Deck> {
        let mut deck = Deck::new();
        (deck.name, deck.format) = (self.name.unwrap_or_default(), self.format);
        for EntryJson { zone, count, id, name, art } in self.entries {
            let has_card = id.is_some() || name.as_ref().is_some_and(|name| !name.is_empty());
            if count > MAX_COPIES || zone.is_empty() || !has_card {
                let needs = format!("a zone, an id or a name, and a count of at most {MAX_COPIES}");
                return Err(Failure::bad_argument(format!("each entry of a deck needs {needs}")));
            }
            let mut entry =
                DeckEntry::new(&zone, count, id.map(Into::into), &name.unwrap_or_default());
            entry.art = art.unwrap_or(0);
            deck.entries.extend((count > 0).then_some(entry));
        }
        deck.refresh(db);
        Ok(deck)
    }
}

impl From<BanListJson> for BanList {
    fn from(json: BanListJson) -> Self {
        let mut bans = Self::default();
        bans.name = json.name.unwrap_or_default();
        bans.limits = json.limits.into_iter().map(|(id, copies)| (id.into(), copies)).collect();
        bans.is_whitelist = json.is_whitelist.unwrap_or(false);
        bans
    }
}

pub fn read(db: &Database, text: &str) -> Outcome<Value> {
    let mut deck: Deck = text.parse()?;
    deck.refresh(db);
    let entries = deck.entries.iter().map(|entry| {
        json!({
            "zone": entry.zone,
            "count": entry.count,
            "id": entry.id.map(|id| id.get()),
            "name": entry.name,
            "art": entry.art,
        })
    });
    Ok(json!({ "name": deck.name, "format": deck.format, "entries": Value::from_iter(entries) }))
}

pub fn check(db: &Database, deck: DeckJson, bans: Option<BanListJson>) -> Outcome<Value> {
    let (deck, bans) = (deck.into_deck(db)?, bans.map(BanList::from));
    Ok(db
        .deck_format(deck.format.as_deref())?
        .check(&deck, bans.as_ref())
        .iter()
        .map(violation)
        .collect())
}

fn violation(broken: &Violation) -> Value {
    json!({
        "rule": broken.rule(),
        "message": broken.to_string(),
        "zone": broken.zone(),
        "cards": Value::from_iter(broken.cards().iter().map(|id| id.get())),
        "count": broken.count(),
        "min": broken.allowed().map(|allowed| *allowed.start()),
        "max": broken.allowed().and_then(|allowed| upper_limit(*allowed.end())),
        "names": broken.names(),
    })
}
