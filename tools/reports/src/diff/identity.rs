//! Ids that no longer mean the card that they did, which breaks saved decks.

use super::spelled;
use cardpress_core::fold::fold_into;
use cardpress_runtime::{Card, CardId, Changes, Database, FieldKind};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// A card with a new name that keeps less of its content than this is another card.
const STILL_ITSELF: f64 = 0.4;
/// A card under another id and another name must keep this much to be taken for the old one.
const SAME_ELSEWHERE: f64 = 0.7;
/// A trait that more of the newcomers have leads to none of them, and following it is quadratic.
const MAX_LEADS: usize = 16;

pub struct Break<'a> {
    pub was: Card<'a>,
    /// What has its id now.
    pub now: Option<Card<'a>>,
    /// Where it seems to have gone.
    pub moved_to: Option<Card<'a>>,
}

impl Break<'_> {
    pub fn hint(&self) -> String {
        let id = self.was.id();
        match (self.moved_to, self.now) {
            (Some(moved), _) => {
                format!("saved decks hold ids; give card {} the id {id} again", moved.id())
            }
            (None, Some(_)) => "saved decks hold ids; give a new card an id of its own".into(),
            (None, None) => "saved decks that hold this id lose the card; put it back".into(),
        }
    }
}

impl fmt::Display for Break<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "id {} was \"{}\", and ", self.was.id(), self.was.name())?;
        match self.now {
            Some(now) => write!(f, "now seems to be another card, \"{}\"", now.name())?,
            None => write!(f, "is gone")?,
        }
        self.moved_to.map_or(Ok(()), |moved| {
            write!(f, "; the old card seems to be id {} now, \"{}\"", moved.id(), moved.name())
        })
    }
}

type Traits = BTreeSet<String>;

fn words(text: &str) -> Vec<String> {
    let mut folded = String::new();
    fold_into(text, &mut folded);
    let mut words = Vec::new();
    for word in folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        // Chinese and Japanese have no spaces.
        if word.chars().any(cardpress_core::text::script::is_wide) {
            words.extend(word.chars().map(String::from));
        } else {
            words.push(word.into());
        }
    }
    words
}

/// The words and values of a card, but for its name, in the fields that both builds have.
fn traits(card: Card<'_>, other: &Database) -> Traits {
    let (name, mut traits) = (words(card.name()), Traits::new());
    for row in card.faces().chain([card]) {
        for (field, _) in row.values().filter(|(field, _)| other.field(field.id()).is_some()) {
            let value = spelled(row, field).unwrap_or_default();
            match (field.name(), field.kind()) {
                ("id" | "name", _) => {}
                (_, FieldKind::Text | FieldKind::RichText) => {
                    traits.extend(words(&value).into_iter().filter(|word| !name.contains(word)));
                }
                (key, _) => traits.extend([format!("{key}={value}")]),
            }
        }
    }
    traits
}

/// Whether one name is the other respelled, or shares most of its words.
fn names_agree(a: &str, b: &str) -> bool {
    let [own, other] = [a, b].map(|name| BTreeSet::from_iter(words(name)));
    own.intersection(&other).count() * 2 > own.len().min(other.len())
        || cardpress_core::names::nearest(a, [b]).is_some()
}

/// How many cards have each trait. One that most have, such as a default, says little.
struct Rarity {
    having: BTreeMap<String, usize>,
    cards: usize,
}

impl Rarity {
    fn new(old: &Database, new: &Database) -> Self {
        let mut having = BTreeMap::new();
        for each in old.cards().flat_map(|card| traits(card, new)) {
            *having.entry(each).or_default() += 1;
        }
        Self { having, cards: old.len() }
    }

    fn weight<'a>(&self, traits: impl Iterator<Item = &'a String>) -> f64 {
        let having = |each: &String| self.having.get(each).copied().unwrap_or(1) as f64;
        traits.map(|each| (1.0 + self.cards as f64 / having(each)).ln()).sum()
    }

    /// From 0 to 1. `None` if neither card has anything but a name.
    fn likeness(&self, a: &Traits, b: &Traits) -> Option<f64> {
        let both = self.weight(a.iter().chain(b));
        (both > 0.0).then(|| 2.0 * self.weight(a.intersection(b)) / both)
    }
}

pub fn breaks<'a>(
    old: &'a Database,
    new: &'a Database,
    changes: &Changes,
) -> BTreeMap<CardId, Break<'a>> {
    let name = |database: &'a Database, id: CardId| database.card(id).map(|card| card.name());
    let renamed = changes.changed().iter().filter(|&&id| name(old, id) != name(new, id));
    let suspects = changes.removed().iter().chain(renamed.clone());
    let suspects: Vec<_> = suspects.filter_map(|&id| old.card(id)).collect();
    if suspects.is_empty() {
        return BTreeMap::new();
    }
    let rarity = Rarity::new(old, new);
    let newcomers = changes.added().iter().chain(renamed).filter_map(|&id| new.card(id));
    let newcomers: Vec<_> = newcomers.map(|card| (card, traits(card, old))).collect();
    let (mut by_name, mut by_trait) = (BTreeMap::new(), BTreeMap::new());
    for (at, (card, traits)) in newcomers.iter().enumerate() {
        by_name.entry(card.name()).or_insert_with(Vec::new).push(at);
        traits.iter().for_each(|each| by_trait.entry(each).or_insert_with(Vec::new).push(at));
    }
    let judge = |was: Card<'a>| {
        let (own, now) = (traits(was, new), new.card(was.id()));
        let leads = own.iter().filter_map(|each| by_trait.get(each));
        let leads = leads.filter(|leads| leads.len() <= MAX_LEADS).chain(by_name.get(was.name()));
        let leads: BTreeSet<_> = leads.flatten().collect();
        let scored = leads.into_iter().filter_map(|&at| {
            let (card, traits) = &newcomers[at];
            let (named, likeness) = (card.name() == was.name(), rarity.likeness(&own, traits));
            let likeness = likeness.unwrap_or(1.0);
            (card.id() != was.id() && (named || likeness >= SAME_ELSEWHERE))
                .then_some((*card, named, likeness))
        });
        let best = scored.max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
        let is_broken = now.is_none_or(|now| {
            let kept = rarity.likeness(&own, &traits(now, old)).unwrap_or(1.0);
            best.is_some_and(|(_, named, likeness)| named && likeness >= kept)
                || kept < STILL_ITSELF && (best.is_some() || !names_agree(was.name(), now.name()))
        });
        is_broken.then(|| (was.id(), Break { was, now, moved_to: best.map(|(card, ..)| card) }))
    };
    suspects.into_iter().filter_map(judge).collect()
}
