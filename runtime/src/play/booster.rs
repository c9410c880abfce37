//! Opening the boosters that `game.yaml` declares as `packs`.
//!
//! A seed must give the same cards in every version, so the order in which random numbers are drawn
//! here is fixed. `docs/decks.md` states it.

use super::deck::{Deck, DeckEntry};
use super::random::Random;
use crate::card::Card;
use crate::database::Database;
use cardpress_core::error::{self, Error};
use cardpress_core::model::schema::BoosterDef;
use cardpress_core::model::schema::MAX_COPIES;
use cardpress_core::names::same_name;
use cardpress_core::query::Condition;
use std::collections::{BTreeMap, BTreeSet};

/// One of a game's `packs`, with the cards that each of its slots may hold. Keep it to open many.
///
/// ```no_run
/// # let db = cardpress_runtime::Database::open("build/ygo.cards")?;
/// for card in db.booster(None)?.open(7) {
///     println!("{}", card.name());
/// }
/// # Ok::<(), cardpress_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booster<'a> {
    db: &'a Database,
    name: &'a str,
    slots: Vec<Slot>,
    unmatched: Vec<&'a str>,
}

#[derive(Clone, Debug)]
struct Slot {
    count: u32,
    choices: Vec<Choice>,
}

/// The cards that one query of a slot finds.
#[derive(Clone, Debug)]
struct Choice {
    /// The sum of its weight and those of the slot's choices before it.
    weight_so_far: u64,
    /// They are in id order, and there is at least one.
    rows: Vec<usize>,
}

impl Database {
    /// The names of the game's `packs`, with the default first. There may be none.
    pub fn boosters(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.schema().boosters.iter().map(|def| &*def.name)
    }

    /// The booster with this name, or the first for `None`. It fails if a slot cannot be filled.
    pub fn booster(&self, name: Option<&str>) -> Result<Booster<'_>, Error> {
        let is_wanted = |def: &&BoosterDef| name.is_none_or(|name| same_name(&def.name, name));
        match self.schema().boosters.iter().find(is_wanted) {
            Some(def) if def.is_sound() => Booster::new(self, def),
            Some(_) => Err(error::damaged("its packs")),
            None => Err(error::unknown("pack", name.unwrap_or("booster"), self.boosters())),
        }
    }
}

impl<'a> Booster<'a> {
    fn new(db: &'a Database, def: &'a BoosterDef) -> Result<Self, Error> {
        let mut booster = Self { db, name: &def.name, slots: Vec::new(), unmatched: Vec::new() };
        for (number, slot) in (1..).zip(&def.slots) {
            let (mut choices, mut weight_so_far) = (Vec::new(), 0);
            for weighted in &slot.queries {
                let mut query = &*weighted.query;
                let mut rows = matching_rows(db, query)?;
                if let Some(fallback) = slot.fallback.as_deref().filter(|_| rows.is_empty()) {
                    booster.unmatched.push(query);
                    query = fallback;
                    rows = matching_rows(db, query)?;
                }
                if rows.is_empty() {
                    return Err(error::empty_slot(&def.name, number, query));
                }
                weight_so_far += weighted.weight;
                choices.push(Choice { weight_so_far, rows });
            }
            booster.slots.push(Slot { count: slot.count, choices });
        }
        Ok(booster)
    }

    /// Its name, as `game.yaml` spells it.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The queries that no card matches, for each of which its slot's `fallback` stands in.
    pub fn unmatched_queries(&self) -> impl Iterator<Item = &'a str> {
        self.unmatched.iter().copied()
    }

    /// The cards of one booster, in the order of its slots.
    ///
    /// While the game's cards and packs stay as they are, a seed gives the same cards on every
    /// platform, in every language and in every version of Cardpress.
    pub fn open(&self, seed: u64) -> Vec<Card<'a>> {
        self.draw(&mut Random::new(seed))
    }

    /// Boosters without end. The first is the one that [`Self::open`] gives for this seed.
    pub fn open_many(&self, seed: u64) -> impl Iterator<Item = Vec<Card<'a>>> {
        let mut random = Random::new(seed);
        std::iter::repeat_with(move || self.draw(&mut random))
    }

    /// The first `count` boosters of a seed as one deck, such as a sealed pool. Each card is in the
    /// first zone of the game's default format that may hold it, or else in its first zone.
    pub fn pool(&self, seed: u64, count: usize) -> Deck {
        let (mut first_drawn, mut copies) = (Vec::new(), BTreeMap::<_, u64>::new());
        for card in self.open_many(seed).take(count).flatten() {
            *copies.entry(card.id()).or_insert_with(|| {
                first_drawn.push(card);
                0
            }) += 1;
        }
        let (format, mut deck) = (self.db.deck_formats().next(), Deck::new());
        for card in first_drawn {
            let zone =
                format.and_then(|rules| rules.zone_for(&card).or_else(|| rules.zones().next()));
            let zone = zone.map_or("main", |zone| zone.name());
            // One line of a deck holds only so many copies.
            let mut left = copies[&card.id()];
            while left > 0 {
                let on_line = left.min(MAX_COPIES.into());
                deck.entries.push(DeckEntry::of(zone, on_line as u32, &card));
                left -= on_line;
            }
        }
        deck
    }

    fn draw(&self, random: &mut Random) -> Vec<Card<'a>> {
        let (mut cards, mut taken) = (Vec::new(), BTreeSet::new());
        for slot in &self.slots {
            for _ in 0..slot.count {
                // The query is settled before the card, so avoiding a repeat cannot skew the weights.
                let row = slot.choose(random).draw(random, &taken);
                taken.insert(row);
                cards.push(Card::new(self.db, row));
            }
        }
        cards
    }
}

impl Slot {
    fn choose(&self, random: &mut Random) -> &Choice {
        let point = random.below(self.choices.last().map_or(1, |last| last.weight_so_far));
        &self.choices[self.choices.partition_point(|choice| choice.weight_so_far <= point)]
    }
}

impl Choice {
    /// Each row that is not `taken` is equally likely. If all are taken, so is each of those.
    fn draw(&self, random: &mut Random, taken: &BTreeSet<usize>) -> usize {
        let row = random.choose(&self.rows);
        if !taken.contains(&row) {
            return row;
        }
        let left = Vec::from_iter(self.rows.iter().copied().filter(|row| !taken.contains(row)));
        if left.is_empty() { row } else { random.choose(&left) }
    }
}

/// Queries read the source, so a booster holds the same cards in any language.
fn matching_rows(db: &Database, query: &str) -> Result<Vec<usize>, Error> {
    let schema = db.schema();
    let condition = Condition::parse(schema, query).map_err(|_| error::damaged("its packs"))?;
    let matches = |&row: &usize| condition.holds(schema, &db.blob.card(row).in_source());
    Ok((0..db.len()).filter(matches).collect())
}
