//! Sorting a search's cards. The first large sort by a field ranks every card by it. After that,
//! a sort only counts ranks, and compares nothing.

use super::Blob;
use crate::model::record::Record;
use crate::model::schema::SortKey;
use crate::query::SortValue;
use std::sync::OnceLock;

/// So few cards are compared in less time than a frame can spare, so they need no ranks.
const FEW_CARDS: usize = 256;

/// For each field, the ranks from its least value and the ranks from its greatest.
#[derive(Default)]
pub(super) struct Rankings(OnceLock<Box<[[OnceLock<Ranks>; 2]]>>);

struct Ranks {
    /// Cards with equal values have the same rank, and no rank is skipped.
    of_rows: Vec<u32>,
    count: usize,
}

impl Blob {
    /// Sorts the rows of some cards. Those with equal values keep their order.
    pub(super) fn sort_rows(&self, rows: &mut Vec<u32>, key: SortKey) {
        if rows.len() <= FEW_CARDS {
            let sorted = self.sorted_values(rows.iter().copied(), key);
            *rows = sorted.into_iter().map(|(_, row)| row).collect();
            return;
        }
        let unranked = || self.schema.fields.iter().map(|_| Default::default()).collect();
        let slot = &self.rankings.0.get_or_init(unranked)[key.field][usize::from(key.descending)];
        let ranks = slot.get_or_init(|| self.rank(key));
        let rank_of = |row: u32| ranks.of_rows[row as usize] as usize;

        let mut places = vec![0_u32; ranks.count + 1];
        rows.iter().for_each(|&row| places[rank_of(row) + 1] += 1);
        for rank in 1..ranks.count {
            places[rank] += places[rank - 1];
        }
        for row in rows.clone() {
            let place = &mut places[rank_of(row)];
            rows[*place as usize] = row;
            *place += 1;
        }
    }

    fn rank(&self, key: SortKey) -> Ranks {
        let sorted = self.sorted_values(0..self.card_count() as u32, key);
        let mut ranks = Ranks { of_rows: vec![0; sorted.len()], count: 0 };
        for equal in sorted.chunk_by(|(a, _), (b, _)| a.compare(b, key.descending).is_eq()) {
            equal.iter().for_each(|&(_, row)| ranks.of_rows[row as usize] = ranks.count as u32);
            ranks.count += 1;
        }
        ranks
    }

    /// Each row with its value. A card that has no value of its own takes that of its first face.
    fn sorted_values(
        &self,
        rows: impl Iterator<Item = u32>,
        key: SortKey,
    ) -> Vec<(SortValue, u32)> {
        let with_value = |row: u32| {
            let card = self.card(row as usize);
            let card = if card.cell(key.field).is_empty() { card.front() } else { card };
            (SortValue::of(&self.schema, &card, key.field), row)
        };
        let mut values: Vec<_> = rows.map(with_value).collect();
        values.sort_by(|(a, _), (b, _)| a.compare(b, key.descending));
        values
    }
}
