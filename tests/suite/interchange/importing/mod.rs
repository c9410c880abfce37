//! `cardpress import`.

mod files;
mod mtg;
mod updating;
mod ygo;

use crate::support::{Run, Sandbox};
use serde_json::{Value, json};

const CARDS: &str = "cards-src/ygo/in.yaml";

/// A monster as YGOPRODeck gives it, with some of its values replaced.
fn monster(id: u32, name: &str, changes: Value) -> Value {
    let mut card = json!({
        "id": id, "name": name, "type": "Effect Monster", "desc": "Draw 1 card.",
        "atk": 100, "def": 200, "level": 3, "race": "Insect", "attribute": "WIND",
    });
    card.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    card
}

#[track_caller]
fn import(sandbox: &Sandbox, cards: &[Value]) -> Run {
    sandbox.write("in.json", json!({ "data": cards }).to_string());
    sandbox.run(&["import", "ygo", "in.json"]).ok()
}

/// The built cards, in the order of their ids.
#[track_caller]
fn built(sandbox: &Sandbox) -> Vec<Value> {
    let mut cards = sandbox.run(&["search", "ygo", "--json"]).ok().json();
    cards.sort_by_key(|card| card["id"].as_u64());
    cards
}
