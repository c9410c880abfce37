//! Matching rows with cards, by the surest signs first.

use super::claims::{Claim, is_numbered_name};
use super::likeness::{Contents, evidence};
use super::pairing::{Old, Paired};
use crate::import::ids;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Comparing each of some rows with each of some cards is quadratic, so it stops at this many pairs.
const MAX_COMPARED: usize = 10_000;

/// A row, by its index, and the card that it seems to be.
pub(super) struct Likely<'a, 'b> {
    pub row: usize,
    pub old: &'b Old<'a>,
}

pub(super) struct Matcher<'a, 'b> {
    pub rows: Vec<Paired<'a, 'b>>,
    pub olds: &'b [Old<'a>],
    /// The ids of the cards that have a row.
    pub taken: HashSet<u32>,
    pub contents: Contents<'b>,
}

/// The rows and the cards that have one mark.
#[derive(Default)]
struct Group<'a, 'b> {
    rows: Vec<usize>,
    olds: Vec<&'b Old<'a>>,
}

impl<'a, 'b> Matcher<'a, 'b> {
    pub fn take(&mut self, row: usize, old: &'b Old<'a>) {
        if self.rows[row].old.is_none() && self.taken.insert(old.written.id) {
            self.rows[row].old = Some(old);
        }
    }

    /// Pairs by id, else by key, else by name. A row with none of those is known by its contents.
    pub fn pair_by_identity(&mut self) {
        let id = |_: &Self, old: &Old<'_>| Some(old.written.id);
        let key = |old: &Old<'_>| old.card.text("key").map(String::from);
        self.pair(|_, paired| paired.claim.id, id);
        self.pair(
            |_, paired| paired.claim.key.clone().or(paired.claim.id.map(|id| id.to_string())),
            |_, old| key(old),
        );
        // A game may have no `key` field to record it in.
        let by_id: HashMap<_, _> = self.olds.iter().map(|old| (old.written.id, old.card)).collect();
        let derived = |key: &String| {
            let id = ids::derive(key, 0);
            ids::is_card_of(key, id, by_id.get(&id)?).then_some(id)
        };
        self.pair(|_, paired| derived(paired.claim.key.as_ref()?), id);

        let bare_name =
            |claim: &Claim| (claim.is_bare() && claim.is_named).then(|| claim.name.to_lowercase());
        self.pair(
            |all, paired| Some((bare_name(&paired.claim)?, all.contents.of_row(paired.row))),
            |all, old| Some((old.name(), all.contents.of_card(old.card))),
        );
        self.pair(|_, paired| bare_name(&paired.claim), |_, old| Some(old.name()));
        let without_signs = |name: &str| name.replace(|c: char| !c.is_ascii() || c == '?', "");
        self.pair(
            |_, paired| {
                Some(without_signs(&bare_name(&paired.claim).filter(|name| name.contains('?'))?))
            },
            |_, old| Some(without_signs(&Some(old.name()).filter(|name| !name.is_ascii())?)),
        );

        let is_nameless = |claim: &Claim| claim.is_bare() && !claim.is_named;
        let is_numbered = |old: &Old<'_>| is_numbered_name(&old.card.name());
        for Likely { row, old } in self.likely(&is_nameless, &is_numbered) {
            self.take(row, old);
        }
        // A sheet may gain its ids after its first import, and a nameless row may change in its place.
        let had_none = |old: &Old<'_>| ids::is_derived(old.written.id) && key(old).is_none();
        self.pair(
            |_, paired| Some(paired.claim.name.to_lowercase()),
            |_, old| had_none(old).then(|| old.name()),
        );
    }

    /// Pairs the free rows and cards that have the same mark. Of several, the most alike go together.
    fn pair<Mark: Ord>(
        &mut self,
        of_row: impl Fn(&Self, &Paired<'_, '_>) -> Option<Mark>,
        of_card: impl Fn(&Self, &Old<'_>) -> Option<Mark>,
    ) {
        for Likely { row, old } in self.with_same_mark(of_row, of_card) {
            self.take(row, old);
        }
    }

    /// The best pairs come first, and a row or a card may be in several.
    fn with_same_mark<Mark: Ord>(
        &self,
        of_row: impl Fn(&Self, &Paired<'_, '_>) -> Option<Mark>,
        of_card: impl Fn(&Self, &Old<'_>) -> Option<Mark>,
    ) -> Vec<Likely<'a, 'b>> {
        let mut groups = BTreeMap::<Mark, Group<'a, 'b>>::new();
        if self.taken.len() == self.olds.len() {
            return Vec::new();
        }
        for (row, own) in self.rows.iter().enumerate().filter(|(_, own)| own.old.is_none()) {
            if let Some(mark) = of_row(self, own) {
                groups.entry(mark).or_default().rows.push(row);
            }
        }
        let is_wanted = !groups.is_empty();
        for old in self.free_cards().filter(|_| is_wanted) {
            if let Some(group) = of_card(self, old).and_then(|mark| groups.get_mut(&mark)) {
                group.olds.push(old);
            }
        }
        let mut found = Vec::new();
        for Group { rows, olds } in groups.into_values() {
            if !(2..=MAX_COMPARED).contains(&(rows.len() * olds.len())) {
                found.extend(rows.into_iter().zip(olds).map(|(row, old)| Likely { row, old }));
                continue;
            }
            let all = rows.iter().flat_map(|&row| olds.iter().map(move |&old| Likely { row, old }));
            let mut pairs = Vec::from_iter(all);
            pairs.sort_by_cached_key(|pair| {
                Reverse(self.contents.agreement(self.rows[pair.row].row, pair.old.card))
            });
            found.extend(pairs);
        }
        found
    }

    fn free_cards(&self) -> impl Iterator<Item = &'b Old<'a>> {
        self.olds.iter().filter(|old| !self.taken.contains(&old.written.id))
    }

    /// The free rows and cards whose contents show that they are the same, each in one pair at most.
    pub fn likely(
        &self,
        is_row: &dyn Fn(&Claim) -> bool,
        is_card: &dyn Fn(&Old<'_>) -> bool,
    ) -> Vec<Likely<'a, 'b>> {
        let filled =
            |values: Vec<String>| values.iter().any(|value| !value.is_empty()).then_some(values);
        let mut pairs = self.with_same_mark(
            |all, paired| is_row(&paired.claim).then(|| filled(all.contents.of_row(paired.row)))?,
            |all, old| is_card(old).then(|| filled(all.contents.of_card(old.card)))?,
        );
        let (mut used_rows, mut used_ids) = (HashSet::new(), HashSet::new());
        let mut is_first_use = |pair: &Likely<'_, '_>| {
            let is_free = !used_rows.contains(&pair.row) && used_ids.insert(pair.old.written.id);
            is_free && used_rows.insert(pair.row)
        };
        pairs.retain(&mut is_first_use);

        let paired_rows: HashSet<_> = pairs.iter().map(|pair| pair.row).collect();
        let paired_ids: HashSet<_> = pairs.iter().map(|pair| pair.old.written.id).collect();
        let is_left = |&row: &usize| {
            let own = &self.rows[row];
            own.old.is_none() && is_row(&own.claim) && !paired_rows.contains(&row)
        };
        let rows = Vec::from_iter((0..self.rows.len()).filter(is_left));
        let olds = self.free_cards().filter(|old| is_card(old));
        let olds = Vec::from_iter(olds.filter(|old| !paired_ids.contains(&old.written.id)));
        if !(1..=MAX_COMPARED).contains(&(rows.len() * olds.len())) {
            return pairs;
        }
        let cards = Vec::from_iter(olds.iter().map(|old| self.contents.of_card(old.card)));
        let mut close = Vec::new();
        for row in rows {
            let values = self.contents.of_row(self.rows[row].row);
            for (&old, card) in olds.iter().zip(&cards) {
                close.extend(evidence(&values, card).map(|shared| (shared, Likely { row, old })));
            }
        }
        close.sort_by_key(|(shared, _)| Reverse(*shared));
        pairs.extend(close.into_iter().map(|(_, pair)| pair).filter(is_first_use));
        pairs
    }
}
