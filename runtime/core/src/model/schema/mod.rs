//! What `game.yaml` declares: a game's fields, its named queries, its boosters and its deck rules.

mod boosters;
mod decks;
mod field;
mod keywords;

pub use boosters::{BoosterDef, MAX_BOOSTER_CARDS, MAX_BOOSTER_QUERIES, SlotDef, WeightedQuery};
pub use decks::{CardPair, CopyLimit, CountRange, DeckFormatDef, FlagsWithin, MAX_COPIES, ZoneDef};
pub use field::{
    Brackets, Combination, Derivation, FaceCase, FaceRule, FieldDef, FieldKind, MAX_STAT_CHARS,
    SymbolDef, VariantDef, decimal, stat_number,
};
pub use keywords::{KeywordDef, Keywords};

use crate::names::same_name;

/// The index of the `id` field, which every game has.
pub const ID: usize = 0;
/// The index of the `name` field, which every game has.
pub const NAME: usize = 1;

/// A game in one of its languages. Its translations differ from it only in their labels, and in the
/// words of their keywords.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schema {
    /// The name of the game's folder.
    pub game: String,
    pub title: String,
    /// What the designer calls this state of the game. It may be empty.
    pub version: String,
    /// The tag of the language that the labels are in.
    pub language: String,
    /// The tag of the language that the cards are written in, and then those of the translations.
    pub languages: Vec<String>,
    pub fields: Vec<FieldDef>,
    pub groups: Vec<QueryGroup>,
    pub sequences: Vec<Sequence>,
    /// The first format is the default.
    pub deck_formats: Vec<DeckFormatDef>,
    pub keywords: Keywords,
    /// How a search is sorted, where its own `order:` leaves that open.
    pub order: Vec<SortKey>,
    /// The index of the field that gives each card's copies, where no deck does.
    pub quantity: Option<usize>,
    /// The first booster is the default.
    pub boosters: Vec<BoosterDef>,
}

/// One `order:` of a query.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SortKey {
    pub field: usize,
    pub descending: bool,
}

/// A query that `is:name` stands for. It may use the groups before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct QueryGroup {
    pub name: String,
    pub query: String,
}

/// Ordered data for a game to walk through, such as the phases of a turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sequence {
    pub name: String,
    pub stages: Vec<StageDef>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StageDef {
    pub name: String,
    pub steps: Vec<String>,
}

impl Schema {
    /// The index of the field with this name, however it is cased or spaced.
    pub fn find(&self, name: &str) -> Option<usize> {
        let exact = self.fields.iter().position(|field| field.name == name);
        exact.or_else(|| self.fields.iter().position(|field| same_name(&field.name, name)))
    }

    /// Does what [`Self::find`] does, and also takes a field's short names.
    pub fn find_or_alias(&self, name: &str) -> Option<usize> {
        let has_alias = |field: &FieldDef| field.aliases.iter().any(|a| same_name(a, name));
        self.find(name).or_else(|| self.fields.iter().position(has_alias))
    }

    pub fn field_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| &*field.name)
    }
}
