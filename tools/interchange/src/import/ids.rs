//! Giving each found card its id, and finding the card that it was before.

use super::found::Collected;
use crate::cards::{Card, Value, Written, WrittenFile, line};
use crate::import::Report;
use cardpress_source::diagnostic::Location;
use std::collections::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Derived ids run from this to twice this: above every password, and within a signed 32 bits.
const FIRST_DERIVED: u32 = 1_000_000_000;

/// A found card that has its id.
pub(crate) struct Entry<'a> {
    pub id: u32,
    pub card: Card,
    pub pictures: Vec<(String, Vec<u8>)>,
    pub before: Option<&'a Written>,
    /// Where the source has it.
    pub location: Location,
}

/// Projects hold these ids, so this never changes.
pub(crate) fn derive(key: &str, attempt: u64) -> u32 {
    let hash = xxh3_64_with_seed(key.to_lowercase().as_bytes(), attempt);
    FIRST_DERIVED + (hash % u64::from(FIRST_DERIVED)) as u32
}

pub(crate) fn is_derived(id: u32) -> bool {
    id >= FIRST_DERIVED
}

/// Whether the card that has the id which `key` gives is that key's, and not another's that
/// collides with it. A card with no `key` has its name for one. If that does not give its id, it
/// was renamed.
pub(crate) fn is_card_of(key: &str, id: u32, card: &Card) -> bool {
    match card.text("key") {
        Some(own) => is_name(key, own),
        None => is_name(key, &card.name()) || derive(&line(&card.name()), 0) != id,
    }
}

/// Ids for cards that are known to be new, in the order that they come.
pub(crate) struct Fresh {
    ids: HashSet<u32>,
    keys: HashSet<String>,
    /// The last number that each stem was given, from which the next search goes on.
    numbers: HashMap<String, usize>,
}

impl Fresh {
    /// It gives none of these ids, and no key that one of these cards has.
    pub fn new<'a>(ids: impl Iterator<Item = u32>, cards: impl Iterator<Item = &'a Card>) -> Self {
        let key = |card: &Card| card.text("key").map_or_else(|| card.name(), String::from);
        let keys = cards.map(|card| key(card).to_lowercase()).collect();
        Self { ids: ids.collect(), keys, numbers: HashMap::new() }
    }

    /// An id, and the key to record if `stem` does not give it. A stem that is taken is numbered.
    pub fn take(&mut self, stem: &str) -> (u32, Option<String>) {
        let mut key = stem.to_owned();
        while !self.keys.insert(key.to_lowercase()) {
            let number = self.numbers.entry(stem.to_lowercase()).or_insert(1);
            *number += 1;
            key = format!("{stem} ({number})");
        }
        let mut ids = (0..).map(|attempt| derive(&key, attempt));
        let id = ids.find(|&id| self.ids.insert(id)).unwrap_or_default();
        (id, (key != stem || id != derive(&key, 0)).then_some(key))
    }
}

/// For found cards, whose keys say which cards they are.
pub(crate) fn assign<'a>(
    found_cards: Vec<Collected>,
    files: &'a [WrittenFile],
    report: &mut Report,
) -> Vec<Entry<'a>> {
    let all = || files.iter().flat_map(|file| &file.cards);
    let project: HashMap<_, _> = all().map(|card| (card.id, card)).collect();
    let key_of = |card: &Written| card.card.text("key").map(String::from);
    let by_key: HashMap<_, _> = all().filter_map(|card| Some((key_of(card)?, card.id))).collect();
    let is_free_for = |id: u32, key: &str| {
        project
            .get(&id)
            .is_none_or(|old| old.card.text("key").is_none() && is_card_of(key, id, &old.card))
    };

    let keys: Vec<_> = found_cards.iter().map(|found| line(&found.card.key)).collect();
    let known =
        |(own, key): (&Collected, &String)| own.card.id.or_else(|| by_key.get(key).copied());
    let mut ids: Vec<_> = found_cards.iter().zip(&keys).map(known).collect();
    let mut taken: HashSet<_> = ids.iter().flatten().copied().collect();
    // By key, so that the order of the source does not decide who wins a collision.
    let mut rest: Vec<_> = (0..ids.len()).filter(|&index| ids[index].is_none()).collect();
    rest.sort_by_key(|&index| &keys[index]);
    for index in rest {
        let (key, first) = (&keys[index], derive(&keys[index], 0));
        let later = (1..).map(|attempt| derive(key, attempt));
        ids[index] = is_free_for(first, key)
            .then_some(first)
            .into_iter()
            .chain(later.filter(|id| !project.contains_key(id)))
            .find(|&id| taken.insert(id));
    }

    let (mut entries, mut used) = (Vec::new(), HashSet::new());
    for ((Collected { card: found, location }, key), id) in
        found_cards.into_iter().zip(keys).zip(ids.into_iter().flatten())
    {
        let mut card = Card::from_values(found.values, found.faces);
        if !used.insert(id) {
            report.skip(&card.name(), &location, "another card of this import has its id", None);
            continue;
        }
        card.fields.retain(|(field, _)| field != "key");
        card.fields.insert(0, ("id".into(), Some(Value::Number(id.into()))));
        if found.id.is_none() && (id != derive(&key, 0) || !is_name(&key, &card.name())) {
            card.fields.push(("key".into(), Some(Value::Text(key))));
        }
        entries.push(Entry {
            id,
            card,
            pictures: found.pictures,
            location,
            before: project.get(&id).copied(),
        });
    }
    entries
}

fn is_name(key: &str, name: &str) -> bool {
    key.to_lowercase() == line(name).to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::found::FoundCard;

    #[test]
    fn two_names_whose_ids_collide_are_both_kept_in_any_order() {
        let mut seen = HashMap::new();
        let names = (0..).map(|number| format!("Moth {number}"));
        let pair = |name: String| Some([seen.insert(derive(&name, 0), name.clone())?, name]);
        let [a, b] = names.filter_map(pair).next().unwrap();
        let found = |name: &String| {
            let values = vec![("name", Some(Value::Text(name.clone())))];
            let card = FoundCard { key: name.clone(), values, ..FoundCard::default() };
            Collected { card, location: Location::file("moths.json") }
        };
        let run = |x, y| assign(vec![found(x), found(y)], &[], &mut Report::default());
        let (forth, back) = (run(&a, &b), run(&b, &a));
        assert_ne!(forth[0].id, forth[1].id);
        assert_eq!([forth[0].id, forth[1].id], [back[1].id, back[0].id]);
        assert_eq!(forth.iter().filter(|entry| entry.card.knows("key")).count(), 1);
    }
}
