//! Finding each rule that a deck breaks.

use super::format::holds;
use super::{Deck, DeckEntry, DeckFormat, Violation};
use crate::card::{Card, CardId};
use cardpress_core::model::record::Record;
use cardpress_core::model::schema::{CardPair, CountRange, FlagsWithin, NAME};
use cardpress_core::names::{nearest, same_name};
use std::collections::BTreeMap;

/// Limits on single cards, on top of a format's own. It changes more often than the cards do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BanList {
    /// Its name for people.
    pub name: String,
    /// The most copies of each card. One that counts as another goes by that one's, if it has none.
    pub limits: BTreeMap<CardId, u32>,
    /// Whether a card that it does not list is banned.
    pub is_whitelist: bool,
}

/// Finding the nearest name reads every card's, and a deck of another game has nothing near.
const MAX_SUGGESTIONS: usize = 100;

impl DeckFormat<'_> {
    /// Each rule that a deck breaks. A legal deck has none.
    pub fn check(&self, deck: &Deck, bans: Option<&BanList>) -> Vec<Violation> {
        let (mut found, mut known) = (Vec::new(), Vec::new());
        for entry in &deck.entries {
            match entry.card(self.db) {
                Some(card) => known.push((entry, card)),
                None => found.push(self.unknown(entry, found.len() < MAX_SUGGESTIONS)),
            }
        }
        self.check_sizes(deck, &mut found);
        for (entry, card) in &known {
            let zone = self.zones().find(|zone| same_name(zone.name(), &entry.zone));
            if let Some(zone) = zone.filter(|zone| !zone.holds(card)) {
                let other =
                    self.zone_for(card).map(|other| format!("; it goes in {}", other.label()));
                let message = format!(
                    "\"{}\" cannot go in {}{}",
                    card.name(),
                    zone.label(),
                    other.unwrap_or_default()
                );
                let broken = Violation::new("zone", message, Some(zone.name()), [card.id()]);
                found.push(broken.with_names(self.zone_for(card).map(|other| other.name())));
            }
        }
        self.check_pairs(&known, &mut found);
        self.check_copies(&known, bans, &mut found);
        self.check_within(&known, &mut found);
        found
    }

    fn unknown(&self, entry: &DeckEntry, suggests: bool) -> Violation {
        let names = self.db.cards().map(|card| card.name());
        let near =
            (suggests && !entry.name.is_empty()).then(|| nearest(&entry.name, names)).flatten();
        let what = match (entry.id, &*entry.name) {
            (None, name) => format!("no card is named \"{name}\""),
            (Some(id), "") => format!("no card has the id {id}"),
            (Some(id), name) => format!("no card has the id {id}, which was \"{name}\""),
        };
        let near = near.map(|name| format!("; did you mean \"{name}\"?")).unwrap_or_default();
        Violation::new("unknown-card", what + &near, Some(&entry.zone), entry.id)
            .with_names(Some(&*entry.name).filter(|name| !name.is_empty()))
    }

    fn check_sizes(&self, deck: &Deck, found: &mut Vec<Violation>) {
        let mut strays = Vec::<&str>::new();
        for DeckEntry { zone, .. } in &deck.entries {
            if !self
                .zones()
                .map(|known| known.name())
                .chain(strays.iter().copied())
                .any(|known| same_name(known, zone))
            {
                let zones = Vec::from_iter(self.zones().map(|known| known.name())).join(", ");
                let message = format!("{} has no zone `{zone}`; it has {zones}", self.label());
                found.push(Violation::new("unknown-zone", message, Some(zone), []));
                strays.push(zone);
            }
        }
        let count = |zone: &str| deck.zone(zone).map(|entry| u64::from(entry.count)).sum::<u64>();
        let zones = self
            .def
            .zones
            .iter()
            .map(|zone| (Some(&*zone.name), &*zone.label, count(&zone.name), zone.size));
        let inside = self.def.zones.iter().filter(|zone| !zone.is_outside);
        let total = inside.map(|zone| count(&zone.name)).sum();
        for (zone, label, count, CountRange { min, max }) in
            zones.chain([(None, "The deck", total, self.def.size)])
        {
            let needs = match count {
                _ if (min.into()..=max.into()).contains(&count) => continue,
                _ if min == max => format!("needs exactly {min}"),
                _ if count < min.into() => format!("needs at least {min}"),
                _ => format!("may have at most {max}"),
            };
            let message = format!(
                "{label} has {count} card{}, and {needs}",
                if count == 1 { "" } else { "s" }
            );
            found.push(Violation::new("size", message, zone, []).with_numbers(count, min..=max));
        }
    }

    fn check_pairs(&self, known: &[(&DeckEntry, Card<'_>)], found: &mut Vec<Violation>) {
        for zone in &self.def.zones {
            let own = known.iter().filter(|(entry, _)| same_name(&entry.zone, &zone.name));
            let copies = own.flat_map(|(entry, card)| (0..entry.count).map(move |_| card));
            // A third card shows that there is no pair to judge.
            let cards = Vec::from_iter(copies.take(3));
            // A card that may not be here at all has been reported as that.
            if !cards.iter().all(|card| holds(&zone.holds, card)) {
                continue;
            }
            let is_pair = |a, b| zone.pairs.iter().any(|pair| fits(pair, a, b) || fits(pair, b, a));
            let message = match cards[..] {
                [only] if !holds(&zone.alone, only) => {
                    format!("\"{}\" cannot be alone in {}", only.name(), zone.label)
                }
                [a, b] if !zone.pairs.is_empty() && !is_pair(a, b) => {
                    format!("\"{}\" and \"{}\" cannot share {}", a.name(), b.name(), zone.label)
                }
                _ => continue,
            };
            let ids = cards.iter().map(|card| card.id());
            found.push(Violation::new("pair", message, Some(&zone.name), ids));
        }
    }

    fn check_copies(
        &self,
        known: &[(&DeckEntry, Card<'_>)],
        bans: Option<&BanList>,
        found: &mut Vec<Violation>,
    ) {
        let mut groups = BTreeMap::<_, (u64, Vec<Card<'_>>)>::new();
        for (entry, card) in known {
            let (source, field) = (card.view.in_source(), self.def.count_by);
            let key = match source.stored(field) {
                cell if cell.is_empty() || cell.number == Some(0) => {
                    (Some(card.id().get().into()), "")
                }
                cell => (cell.number, if cell.number.is_some() { "" } else { cell.text }),
            };
            let (count, cards) = groups.entry(key).or_default();
            *count += u64::from(entry.count);
            cards.extend(cards.iter().all(|listed| listed.id() != card.id()).then_some(*card));
        }
        for ((alias, _), (count, cards)) in groups {
            let alias = alias.and_then(|id| u32::try_from(id).ok()).map(CardId::from);
            let listed = |card: &Card<'_>| {
                let bans = bans?;
                // Being treated as a listed card gives no place on a whitelist.
                let other = if bans.is_whitelist {
                    Some(&0)
                } else {
                    alias.and_then(|id| bans.limits.get(&id))
                };
                bans.limits.get(&card.id()).or(other).copied()
            };
            let (own, listed) = (
                cards.iter().filter_map(|card| self.copies(card)).min(),
                cards.iter().filter_map(listed).min(),
            );
            let Some(limit) =
                own.into_iter().chain(listed).min().filter(|&limit| count > limit.into())
            else {
                continue;
            };
            let by = bans
                .filter(|bans| own != Some(limit) && !bans.name.is_empty())
                .map_or(self.label(), |bans| &bans.name);
            let names = Vec::from_iter(cards.iter().map(|card| format!("\"{}\"", card.name())))
                .join(" and ");
            let (rule, message) = match limit {
                0 => ("banned", format!("{by} does not allow {names}")),
                _ => (
                    "copies",
                    format!("there are {count} copies of {names}, and {by} allows {limit}"),
                ),
            };
            let broken = Violation::new(rule, message, None, cards.iter().map(Card::id));
            found.push(broken.with_numbers(count, 0..=limit));
        }
    }

    fn check_within(&self, known: &[(&DeckEntry, Card<'_>)], found: &mut Vec<Violation>) {
        let Some(FlagsWithin { field, zone }) = self.def.within else { return };
        let (Some(field), Some(zone)) = (self.db.fields().nth(field), self.zones().nth(zone))
        else {
            return;
        };
        let bits = |card: &Card<'_>| {
            card.view
                .rows()
                .filter_map(|row| row.number(field.index))
                .fold(0, |all, more| all | more)
        };
        let leaders = known.iter().filter(|(entry, _)| same_name(&entry.zone, zone.name()));
        // With no leader, the zone's size is what is wrong.
        let Some(allowed) = leaders.map(|(_, card)| bits(card)).reduce(|all, more| all | more)
        else {
            return;
        };
        for (entry, card) in known.iter().filter(|(_, card)| bits(card) & !allowed != 0) {
            let outside = field
                .variants()
                .take(63)
                .filter(|flag| (bits(card) & !allowed) >> flag.index() & 1 == 1);
            let labels = Vec::from_iter(outside.clone().map(|flag| flag.label())).join(", ");
            let what = field.label().to_lowercase();
            let message = format!(
                "\"{}\" has {labels}, which is outside the {what} of {}",
                card.name(),
                zone.label()
            );
            let broken = Violation::new("within", message, Some(&entry.zone), [card.id()]);
            found.push(broken.with_names(outside.map(|flag| flag.name())));
        }
    }
}

fn fits(pair: &CardPair, first: &Card<'_>, second: &Card<'_>) -> bool {
    let beside = |query: &str, other: &Card<'_>| {
        let name = other.view.in_source().front().stored(NAME).text;
        query.replace("${other}", &name.replace('\\', "\\\\").replace('"', "\\\""))
    };
    holds(&beside(&pair.first, second), first) && holds(&beside(&pair.second, first), second)
}
