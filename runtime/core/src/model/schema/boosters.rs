//! The boosters that a game's cards come in, which `game.yaml` calls `packs`.

/// The most cards in one booster. A whole cube has fewer.
pub const MAX_BOOSTER_CARDS: u32 = 1000;
/// The most queries in one booster, as each is tested against every card.
pub const MAX_BOOSTER_QUERIES: usize = 256;
/// The greatest weight, in millionths. It keeps the sum of a slot's weights far from overflowing.
const MAX_WEIGHT: u64 = 1_000_000_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoosterDef {
    pub name: String,
    /// They are filled in this order.
    pub slots: Vec<SlotDef>,
}

impl BoosterDef {
    pub fn card_count(&self) -> u32 {
        self.slots.iter().fold(0, |sum, slot| sum.saturating_add(slot.count))
    }

    /// The queries of all its slots, without their fallbacks.
    pub fn queries(&self) -> impl Iterator<Item = &WeightedQuery> {
        self.slots.iter().flat_map(|slot| &slot.queries)
    }

    /// Whether it is within the limits that a build keeps, as one in a damaged blob may not be.
    pub fn is_sound(&self) -> bool {
        self.card_count() <= MAX_BOOSTER_CARDS
            && self.queries().count() <= MAX_BOOSTER_QUERIES
            && self.queries().all(|query| (1..=MAX_WEIGHT).contains(&query.weight))
            && self.slots.iter().all(|slot| !slot.queries.is_empty())
    }
}

/// Some cards of a booster that are all chosen in the same way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlotDef {
    pub count: u32,
    /// One of these is chosen afresh for each of the slot's cards.
    pub queries: Vec<WeightedQuery>,
    /// This query stands in for each of the others that no card matches.
    pub fallback: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WeightedQuery {
    /// An empty one holds for every card.
    pub query: String,
    /// The weight in millionths. It is whole so that every platform makes the same choice.
    pub weight: u64,
}
