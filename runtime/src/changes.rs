//! What differs between two builds of a game.

use crate::format::cards::ArchivedColumn;
use crate::format::hash;
use crate::record::{Cell, Record};
use crate::{Card, CardId, Database, FieldKind};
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
        let mut changes = Self::in_one_language(old, new);
        changes.restyled |= !old.languages().eq(new.languages());
        for tag in new.languages().filter(|tag| *tag != new.language()) {
            if let (Ok(old), Ok(new)) = (old.in_language(tag), new.in_language(tag)) {
                let more = Self::in_one_language(old, new);
                changes.changed.extend(more.changed);
                changes.restyled |= more.restyled;
            }
        }
        changes.changed.sort();
        changes.changed.dedup();
        changes
    }

    fn in_one_language(old: &Database, new: &Database) -> Self {
        let mut changes = Self { restyled: old.look() != new.look(), ..Self::default() };
        let (fields, repainted) = (fields_to_compare(old, new), repainted(old, new));
        let rows_differ = |(a, b): (Card<'_>, Card<'_>)| {
            fields.iter().any(|&(in_a, in_b)| value(&a, in_a) != value(&b, in_b))
                || !repainted.is_empty()
                    && b.art_names().any(|name| repainted.binary_search(&name).is_ok())
        };
        let differ = |a: &Card<'_>, b: &Card<'_>| {
            (a.faces().len(), a.sides().len()) != (b.faces().len(), b.sides().len())
                || a.rows().zip(b.rows()).any(rows_differ)
        };
        let (mut before, mut after) = (old.cards().peekable(), new.cards().peekable());
        loop {
            let order = match (before.peek(), after.peek()) {
                (None, None) => return changes,
                (Some(a), Some(b)) => a.id().cmp(&b.id()),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
            };
            match (before.next_if(|_| order.is_le()), after.next_if(|_| order.is_ge())) {
                (Some(a), Some(b)) => changes.changed.extend(differ(&a, &b).then(|| b.id())),
                (Some(a), None) => changes.removed.push(a.id()),
                (None, b) => changes.added.extend(b.map(|b| b.id())),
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

/// Each field's index in the two databases, but for those whose whole columns are the same.
fn fields_to_compare(old: &Database, new: &Database) -> Vec<(Option<usize>, Option<usize>)> {
    let index = |db: &Database, key| db.schema.fields.iter().position(|field| field.key == key);
    let mut pairs: Vec<_> = [old, new]
        .iter()
        .flat_map(|db| &db.schema.fields)
        .map(|field| (index(old, field.key), index(new, field.key)))
        .collect();
    pairs.sort();
    pairs.dedup();
    if old.schema_hash == new.schema_hash
        && old.table().ids == new.table().ids
        && old.table().face_ends == new.table().face_ends
    {
        let same = |a: &ArchivedColumn, b: &ArchivedColumn| {
            let pools = [(&a.texts, &b.texts), (&a.marked, &b.marked)];
            a.numbers == b.numbers
                && pools.iter().all(|(a, b)| a.ends == b.ends && a.bytes == b.bytes)
        };
        let differs =
            |field| old.column(field).zip(new.column(field)).is_none_or(|(a, b)| !same(a, b));
        pairs.retain(|(field, _)| field.is_some_and(differs));
    }
    pairs
}

/// An enum's value is its name, as its number moves when `values` is reordered.
fn value<'a>(card: &Card<'a>, field: Option<usize>) -> Cell<'a> {
    let Some(field) = field else { return Cell::default() };
    let (def, cell) = (&card.db.schema.fields[field], card.drawn(field));
    let variant = def.variant(cell.number).filter(|_| def.kind() == FieldKind::Enum);
    variant.map_or(cell, |variant| Cell { number: None, text: &variant.name })
}

/// The sorted names of the artworks that both have, with other pixels.
fn repainted<'a>(old: &Database, new: &'a Database) -> Vec<&'a str> {
    let Ok(drawing) = new.drawing() else { return Vec::new() };
    let names =
        (0..drawing.images.art_chunks.len()).filter_map(|at| drawing.images.art_names.get(at));
    names
        .filter(|name| old.art_hash(name).is_some_and(|hash| Some(hash) != new.art_hash(name)))
        .collect()
}

/// Whether an artwork of a card has other pixels than it has, under that name, in an older build.
pub fn is_repainted(old: &Database, card: &Card<'_>) -> bool {
    let differs =
        |name| old.art_hash(name).is_some_and(|hash| Some(hash) != card.db.art_hash(name));
    card.rows().any(|row| row.art_names().any(differs))
}

impl Database {
    fn look(&self) -> u64 {
        self.drawing().map_or(0, |drawing| drawing.plan.layout.look)
    }

    fn art_hash(&self, name: &str) -> Option<u64> {
        let images = &self.drawing().ok()?.images;
        Some(images.chunks.get(images.art(name)? as usize)?.hash)
    }
}

impl<'a> Card<'a> {
    /// A number that changes when the card's values, its art or its game's look do: a key for
    /// pictures that you keep. It may differ between versions of Cardpress.
    pub fn fingerprint(&self) -> u64 {
        let mut parts = vec![
            self.db.look(),
            self.face().map_or(0, |face| face as u64 + 1),
            self.sides().len() as u64,
        ];
        for row in self.rows() {
            for cell in (0..self.db.schema.fields.len()).map(|field| row.drawn(field)) {
                parts.extend([cell.number.unwrap_or(i64::MIN) as u64, hash(cell.text.as_bytes())]);
            }
            parts.extend(row.art_names().filter_map(|name| self.db.art_hash(name)));
        }
        hash(&parts.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>())
    }

    fn art_names(&self) -> impl Iterator<Item = &'a str> {
        let fields = self.db.fields().filter(|field| field.kind() == FieldKind::Art);
        fields.flat_map(|field| self.stored(field.id().index).items())
    }
}
