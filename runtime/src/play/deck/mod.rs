//! Decks, and the rules that they keep.

mod check;
mod format;
mod text;
mod violation;

pub use check::BanList;
pub use format::{DeckFormat, Zone};
pub use violation::Violation;

use crate::card::{Card, CardId};
use crate::database::Database;
use cardpress_core::model::schema::MAX_COPIES;
use cardpress_core::names::same_name;

/// A list of cards by zone. It holds ids, so it outlives renamed and added cards.
///
/// `Display` writes it as text, and `parse` reads that back.
///
/// ```no_run
/// # use cardpress_runtime::{Database, Deck};
/// # let db = Database::open("build/ygo.cards")?;
/// let deck: Deck = "[main]\n3 420017 Cinder Wyrm".parse()?;
/// for broken in db.deck_format(deck.format.as_deref())?.check(&deck, None) {
///     println!("{broken}");
/// }
/// # Ok::<(), cardpress_runtime::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deck {
    /// Its name for people. It may be empty.
    pub name: String,
    /// The name of its format, or `None` for the game's first.
    pub format: Option<String>,
    /// In the order that they are listed.
    pub entries: Vec<DeckEntry>,
}

/// Some copies of one card in one zone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckEntry {
    /// The zone's name.
    pub zone: String,
    /// How many copies.
    pub count: u32,
    /// `None` for a card that is known only by its name.
    pub id: Option<CardId>,
    /// The card's name when it was listed. Only the id counts, where there is one.
    pub name: String,
    /// Which artwork, from 0.
    pub art: usize,
}

impl DeckEntry {
    /// Copies of a card that may be in no database.
    pub fn new(zone: &str, count: u32, id: Option<CardId>, name: &str) -> Self {
        Self { zone: zone.into(), count, id, name: name.into(), art: 0 }
    }

    /// Copies of a card.
    pub fn of(zone: &str, count: u32, card: &Card<'_>) -> Self {
        Self::new(zone, count, Some(card.id()), card.whole().name())
    }

    /// Its card: by id, or else the first with its name.
    pub fn card<'a>(&self, db: &'a Database) -> Option<Card<'a>> {
        self.id.map_or_else(|| db.named(&self.name).next(), |id| db.card(id))
    }

    /// Whether both are of one card and artwork in one zone.
    fn is_same_as(&self, other: &Self) -> bool {
        (self.id, self.art) == (other.id, other.art)
            && (self.id.is_some() || self.name == other.name)
            && same_name(&self.zone, &other.zone)
    }
}

impl Deck {
    /// An empty deck.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds copies, to those of the same card and artwork if the zone has any.
    pub fn add(&mut self, entry: DeckEntry) {
        match self
            .entries
            .iter_mut()
            .find(|listed| listed.is_same_as(&entry))
            .filter(|listed| listed.count.saturating_add(entry.count) <= MAX_COPIES)
        {
            Some(own) => own.count += entry.count,
            None => self.entries.extend((entry.count > 0).then_some(entry)),
        }
    }

    /// Undoes [`Self::add`], as far as the zone has such copies. It says how many it took out.
    pub fn remove(&mut self, entry: &DeckEntry) -> u32 {
        let mut left = entry.count;
        for own in self.entries.iter_mut().rev().filter(|listed| listed.is_same_as(entry)) {
            let taken = own.count.min(left);
            own.count -= taken;
            left -= taken;
        }
        self.entries.retain(|listed| listed.count > 0 || !listed.is_same_as(entry));
        entry.count - left
    }

    /// The entries of one zone.
    pub fn zone<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a DeckEntry> + Clone {
        self.entries.iter().filter(move |entry| same_name(&entry.zone, name))
    }

    /// Gives each entry its card's id and present name, as before saving. Unknown cards stay.
    pub fn refresh(&mut self, db: &Database) {
        for entry in &mut self.entries {
            if let Some(card) = entry.card(db) {
                (entry.id, entry.name) = (Some(card.id()), card.name().into());
            }
        }
    }
}
