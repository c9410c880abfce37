//! The formats that a game's decks are built to. Here an empty query holds for every card.

/// One line of a deck has at most this many copies of its card, so that no sum of them overflows.
pub const MAX_COPIES: u32 = 9999;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeckFormatDef {
    pub name: String,
    pub label: String,
    pub zones: Vec<ZoneDef>,
    /// How many cards all the zones may have together.
    pub size: CountRange,
    /// The first limit whose query holds is a card's. A card that matches none has no limit.
    pub limits: Vec<CopyLimit>,
    /// Cards with the same value in this field share a limit. A card with none goes by its id.
    pub count_by: usize,
    pub within: Option<FlagsWithin>,
}

/// One part of a deck, such as its sideboard.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ZoneDef {
    pub name: String,
    pub label: String,
    pub size: CountRange,
    /// A query for the cards that may go here.
    pub holds: String,
    /// Its cards do not count towards the size of the whole deck.
    pub is_outside: bool,
    /// A query for the cards that may be the only one here.
    pub alone: String,
    /// If there are any, and the zone has two cards, they must be one of these.
    pub pairs: Vec<CardPair>,
}

/// Two cards that may share a zone, each as a query. In one, `${other}` is the other card's name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardPair {
    pub first: String,
    pub second: String,
}

/// The least and the most cards, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CountRange {
    pub min: u32,
    pub max: u32,
}

impl Default for CountRange {
    fn default() -> Self {
        Self { min: 0, max: u32::MAX }
    }
}

/// The most copies of each card that matches a query. Zero bans it, and `u32::MAX` is no limit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CopyLimit {
    pub when: String,
    pub copies: u32,
}

/// No card of a deck may have a flag that the cards of one zone lack, as with a leader's colours.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FlagsWithin {
    pub field: usize,
    /// An index into [`DeckFormatDef::zones`].
    pub zone: usize,
}
