//! What is said of a rule that a deck breaks.

use crate::card::CardId;
use std::fmt;
use std::ops::RangeInclusive;

/// One rule that a deck breaks. `Display` says it in English, and the rest is there so that a
/// game can word it in its own language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    rule: &'static str,
    message: String,
    zone: Option<String>,
    cards: Vec<CardId>,
    count: Option<u64>,
    allowed: Option<RangeInclusive<u32>>,
    names: Vec<String>,
}

impl Violation {
    /// Which kind of rule: `unknown-card`, `unknown-zone`, `size`, `zone`, `copies`, `banned`,
    /// `within` or `pair`. More may come.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// The zone that it is about, if it is about one.
    pub fn zone(&self) -> Option<&str> {
        self.zone.as_deref()
    }

    /// The cards that it is about.
    pub fn cards(&self) -> &[CardId] {
        &self.cards
    }

    /// For `size`, how many cards there are. For `copies` and `banned`, how many copies.
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// What that count may be. With no upper limit, it ends at `u32::MAX`.
    pub fn allowed(&self) -> Option<RangeInclusive<u32>> {
        self.allowed.clone()
    }

    /// For `unknown-card`, the name that the deck gives. For `zone`, the zone that the card goes in.
    /// For `within`, the flags that lie outside. Each may be missing.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn with_numbers(self, count: u64, allowed: RangeInclusive<u32>) -> Self {
        Self { count: Some(count), allowed: Some(allowed), ..self }
    }

    pub(super) fn with_names<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { names: names.into_iter().map(String::from).collect(), ..self }
    }

    pub(super) fn new(
        rule: &'static str,
        message: String,
        zone: Option<&str>,
        cards: impl IntoIterator<Item = CardId>,
    ) -> Self {
        let (zone, cards) = (zone.map(String::from), cards.into_iter().collect());
        Self { rule, message, zone, cards, count: None, allowed: None, names: Vec::new() }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
