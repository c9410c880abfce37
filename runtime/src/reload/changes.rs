//! What differs between two builds of a game.

use crate::card::{Card, CardId};
use crate::database::Database;
use cardpress_core::blob::{Blob, CardView};
use cardpress_core::hash;
use cardpress_core::markup::without_marks;
use cardpress_core::model::pictures::StoredArt;
use cardpress_core::model::record::{Cell, Record};
use cardpress_core::model::schema::FieldKind;
use std::cmp::Ordering;

/// The cards that differ between two databases. Each list is in id order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    added: Vec<CardId>,
    removed: Vec<CardId>,
    changed: Vec<CardId>,
    restyled: bool,
}

impl Changes {
    /// Compares two builds, in all their languages. Fields are matched by name.
    pub fn between(old: &Database, new: &Database) -> Self {
        let mut changes = Self::in_one_language(&old.blob, &new.blob);
        changes.restyled |= !old.languages().eq(new.languages());
        for tag in new.languages().filter(|tag| *tag != new.language()) {
            if let (Ok(old), Ok(new)) = (old.in_language(tag), new.in_language(tag)) {
                let more = Self::in_one_language(&old.blob, &new.blob);
                changes.changed.extend(more.changed);
                changes.restyled |= more.restyled;
            }
        }
        changes.changed.sort();
        changes.changed.dedup();
        changes
    }

    fn in_one_language(old: &Blob, new: &Blob) -> Self {
        let mut changes = Self { restyled: look(old) != look(new), ..Self::default() };
        let (fields, repainted) = (fields_to_compare(old, new), repainted(old, new));
        let rows_differ = |(a, b): (CardView<'_>, CardView<'_>)| {
            fields.iter().any(|field| !is_same(value(a, field.old), value(b, field.new)))
                || !repainted.is_empty()
                    && b.art_names().any(|name| repainted.binary_search(&name).is_ok())
        };
        let differ = |a: CardView<'_>, b: CardView<'_>| {
            (a.faces().len(), a.sides().len()) != (b.faces().len(), b.sides().len())
                || a.rows().zip(b.rows()).any(rows_differ)
        };
        // Most saves change one card and move none, which whole columns are quick to show.
        let is_changed = old.changed_cards(new).filter(|_| repainted.is_empty());
        let may_differ = |row: &usize| is_changed.as_ref().is_none_or(|cards| cards[*row]);
        let mut before =
            (0..old.card_count()).filter(may_differ).map(|row| old.card(row)).peekable();
        let mut after =
            (0..new.card_count()).filter(may_differ).map(|row| new.card(row)).peekable();
        loop {
            let order = match (before.peek(), after.peek()) {
                (None, None) => return changes,
                (Some(a), Some(b)) => a.id().cmp(&b.id()),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
            };
            match (before.next_if(|_| order.is_le()), after.next_if(|_| order.is_ge())) {
                (Some(a), Some(b)) if differ(a, b) => changes.changed.push(b.id().into()),
                (Some(a), None) => changes.removed.push(a.id().into()),
                (None, Some(b)) => changes.added.push(b.id().into()),
                _ => {}
            }
        }
    }

    /// The cards that are new.
    pub fn added(&self) -> &[CardId] {
        &self.added
    }

    /// The cards that are gone.
    pub fn removed(&self) -> &[CardId] {
        &self.removed
    }

    /// The cards with another value, or with other pixels in their art.
    pub fn changed(&self) -> &[CardId] {
        &self.changed
    }

    /// Whether the fields, layout, frames, symbols or fonts changed, so that any card may look new.
    pub fn is_restyled(&self) -> bool {
        self.restyled
    }

    /// Whether nothing differs.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether a picture of this card that you have kept is out of date.
    pub fn affects(&self, id: impl Into<CardId>) -> bool {
        let (id, lists) = (id.into(), [&self.added, &self.removed, &self.changed]);
        self.restyled || lists.iter().any(|ids| ids.binary_search(&id).is_ok())
    }
}

/// The index of one field in each of two builds. A build that lacks the field has `None`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FieldPair {
    old: Option<usize>,
    new: Option<usize>,
}

/// The fields of either build.
fn fields_to_compare(old: &Blob, new: &Blob) -> Vec<FieldPair> {
    let index = |blob: &Blob, key| blob.schema.fields.iter().position(|field| field.key == key);
    let fields = old.schema.fields.iter().chain(&new.schema.fields);
    let mut pairs: Vec<_> = fields
        .map(|field| FieldPair { old: index(old, field.key), new: index(new, field.key) })
        .collect();
    pairs.sort();
    pairs.dedup();
    pairs
}

/// Marks change nothing that a card prints, and a blob of format 1 has none.
fn is_same(a: Cell<'_>, b: Cell<'_>) -> bool {
    a == b || a.number == b.number && without_marks(a.text) == without_marks(b.text)
}

/// An enum's value is compared by its name, as its number moves when `values` is reordered.
fn value(card: CardView<'_>, field: Option<usize>) -> Cell<'_> {
    let Some(field) = field else { return Cell::default() };
    let (def, cell) = (&card.blob().schema.fields[field], card.drawn(field));
    let variant = def.variant(cell.number).filter(|_| def.kind == FieldKind::Enum);
    variant.map_or(cell, |variant| Cell { number: None, text: &variant.name })
}

/// The sorted names of the artworks that both builds have, with other pixels or another crop.
fn repainted<'a>(old: &Blob, new: &'a Blob) -> Vec<&'a str> {
    let Ok(prepared) = new.prepared_layout() else { return Vec::new() };
    let artworks = prepared.resources.pictures.artworks();
    let changed = artworks.filter(|(name, art)| old.artwork(name).is_some_and(|old| old != *art));
    changed.map(|(name, _)| name).collect()
}

fn look(blob: &Blob) -> u64 {
    blob.prepared_layout().map_or(0, |prepared| prepared.layout.look)
}

impl<'a> Card<'a> {
    /// A number that changes when the card's values, its art or its game's look do: a key for
    /// pictures that you keep. It may differ between versions of Cardpress.
    pub fn fingerprint(&self) -> u64 {
        let (card, blob) = (self.view, &*self.db.blob);
        let face = card.face().map_or(0, |face| face as u64 + 1);
        let mut parts = vec![look(blob), face, card.sides().len() as u64];
        for row in card.rows() {
            for cell in (0..blob.schema.fields.len()).map(|field| row.drawn(field)) {
                parts.extend([cell.number.unwrap_or(i64::MIN) as u64, hash(cell.text.as_bytes())]);
            }
            for StoredArt { chunk, crop } in row.art_names().filter_map(|name| blob.artwork(name)) {
                let numbers = crop.focus.into_iter().flat_map(|focus| [focus.x, focus.y]);
                parts.push(chunk.0);
                parts.extend(numbers.chain([crop.zoom]).map(|number| u64::from(number.to_bits())));
            }
        }
        hash(&parts.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>())
    }
}
