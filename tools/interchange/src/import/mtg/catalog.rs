//! Giving cards their keys: one for all reprints, and another for each different card of a name.
//!
//! A key is the card's name wherever that is enough, so that every format gives the same one. Only
//! at the end of a file is that known, so one printing of each card is held until then.

use super::card::{Card, Face};
use crate::import::found::{SHARED_NAME, Sink};
use std::collections::HashMap;
use xxhash_rust::xxh3::xxh3_64;

#[derive(Default)]
pub(super) struct Catalog {
    /// In the order of the file: a key, and the different cards that would have it.
    keys: Vec<(String, Vec<Entry>)>,
    positions: HashMap<String, usize>,
}

struct Entry {
    card: Card,
    rules: u32,
    printings: usize,
}

impl Catalog {
    pub fn add(&mut self, mut card: Card) {
        card.tidy();
        let rules = fingerprint(&card);
        // Most tokens share their name with others, in this file or in the next.
        let key =
            if card.token { format!("{} (token {rules:08x})", card.name()) } else { card.name() };
        let position = *self.positions.entry(key.clone()).or_insert(self.keys.len());
        if position == self.keys.len() {
            self.keys.push((key, Vec::new()));
        }
        let entries = &mut self.keys[position].1;
        let is_reprint = |entry: &&mut Entry| {
            entry.rules == rules
                || !card.oracle_id.is_empty() && entry.card.oracle_id == card.oracle_id
        };
        match entries.iter_mut().find(is_reprint) {
            Some(entry) => {
                entry.printings += 1;
                // An ordinary printing is better than a translated or reversible one.
                if card.notes.len() < entry.card.notes.len() {
                    entry.card = card;
                }
            }
            None => entries.push(Entry { card, rules, printings: 1 }),
        }
    }

    pub fn finish(self, sink: &mut dyn Sink) {
        for (key, entries) in self.keys {
            let marks = marks(&entries);
            for (Entry { mut card, printings, .. }, mark) in entries.into_iter().zip(&marks) {
                let mut key = key.clone();
                if marks.len() > 1 {
                    key = format!("{key} ({mark})");
                    card.notes.push(SHARED_NAME);
                }
                deliver(card, key, printings, sink);
            }
        }
    }
}

/// Hands a card over once for each printing, so that its reprints are counted.
pub(super) fn deliver(card: Card, key: String, printings: usize, sink: &mut dyn Sink) {
    let name = card.name();
    let (found, notes) = card.into_found(key);
    std::iter::repeat_n(found, printings).for_each(|found| sink.card(found));
    notes.iter().for_each(|note| sink.note(&name, note));
}

/// What tells cards of one name apart. Numbers come first, as they outlast a change of wording.
fn marks(entries: &[Entry]) -> Vec<String> {
    let printed = |entry: &Entry| format!("{} {}", entry.card.set, entry.card.number);
    let mark = |entry: &Entry| {
        let is_alone = entries.iter().filter(|other| printed(other) == printed(entry)).count() == 1;
        if is_alone && !entry.card.number.is_empty() {
            printed(entry)
        } else {
            format!("{:08x}", entry.rules)
        }
    };
    entries.iter().map(mark).collect()
}

fn fingerprint(card: &Card) -> u32 {
    let mut rules: String = card.faces.iter().map(Face::rules).collect();
    if card.token {
        rules.extend(card.faces.iter().flat_map(|face| face.color.iter().flatten().copied()));
    }
    xxh3_64(rules.as_bytes()) as u32
}
