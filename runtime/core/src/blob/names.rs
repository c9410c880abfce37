//! Finding the cards that a text which is set in play names.

use super::{Blob, CardView};
use crate::fold::fold;
use crate::model::schema::NAME;
use crate::wording::{CardNames, NamedCard};

fn named(card: CardView<'_>) -> NamedCard<'_> {
    NamedCard { id: card.id(), name: card.drawn(NAME).text }
}

impl CardNames for Blob {
    fn by_id(&self, id: u32) -> Option<NamedCard<'_>> {
        Some(named(self.card(self.row_of(id)?)))
    }

    fn by_name(&self, name: &str) -> Option<NamedCard<'_>> {
        let in_source = || self.in_source().ok()?.rows_named(name).first().copied();
        let card = self.card(self.rows_named(name).first().copied().or_else(in_source)?);
        let has_name = |row: &CardView<'_>| {
            [*row, row.in_source()].iter().any(|view| fold(view.stored(NAME).text) == fold(name))
        };
        card.rows().find(has_name).map(named)
    }
}
