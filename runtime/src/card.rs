//! One card of a database.

use crate::format::cards::{ArchivedColumn, NO_NUMBER};
use crate::format::schema::{ID, NAME, Schema};
use crate::modify::Altered;
use crate::record::{Cell, Record};
use crate::{Database, DrawList, DrawOptions, Error, Field, FieldId, FieldKind, Value};
use std::cmp::Ordering;
use std::fmt;

/// A card's identity. It is written in the source, so it outlives renames and rebuilds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardId(u32);

impl CardId {
    /// The id as a number.
    pub const fn get(self) -> u32 {
        self.0
    }
}

impl From<u32> for CardId {
    fn from(id: u32) -> Self {
        Self(id)
    }
}

impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Names a field: a `&str`, or a [`FieldId`], which saves the search.
pub trait FieldKey: sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        fn index(&self, schema: &super::Schema) -> Option<usize>;
    }
}

impl FieldKey for &str {}
impl sealed::Sealed for &str {
    fn index(&self, schema: &Schema) -> Option<usize> {
        schema.find_or_alias(self)
    }
}

impl FieldKey for FieldId {}
impl sealed::Sealed for FieldId {
    fn index(&self, schema: &Schema) -> Option<usize> {
        let same = schema.fields.get(self.index).is_some_and(|field| field.key == self.key);
        same.then_some(self.index).or_else(|| schema.fields.iter().position(|f| f.key == self.key))
    }
}

/// A view of one card, or of one of its faces. It is cheap to copy, and reads its values straight
/// from the blob, but for those that are [modified](Self::modified).
#[derive(Clone, Copy)]
pub struct Card<'a> {
    pub(crate) db: &'a Database,
    pub(crate) row: usize,
    /// The row of the whole card.
    pub(crate) owner: usize,
    pub(crate) altered: Option<&'a Altered>,
    /// Its values are the source's, whatever the database's language. What it shows is not.
    pub(crate) untranslated: bool,
}

impl<'a> Card<'a> {
    pub(crate) fn new(db: &'a Database, row: usize) -> Self {
        Self { db, row, owner: row, altered: None, untranslated: false }
    }

    /// The card's id.
    pub fn id(&self) -> CardId {
        CardId(self.db.table().ids.get(self.owner).map_or(0, |id| id.to_native()))
    }

    /// The card's name. Two cards may share one.
    pub fn name(&self) -> &'a str {
        self.stored(NAME).text
    }

    /// A field's value. `None` if this card has none, or the game has no such field. What only a
    /// face has is among that face's values.
    pub fn get(&self, key: impl FieldKey) -> Option<Value<'a>> {
        let field = self.db.field(key)?;
        Value::new(field, self.stored(field.id().index))
    }

    /// Each field that has a value, in the game's order.
    pub fn values(&self) -> impl Iterator<Item = (Field<'a>, Value<'a>)> + use<'a> {
        let card = *self;
        self.db.fields().filter_map(move |field| Some((field, card.get(field.id())?)))
    }

    /// How many artworks there are to choose from.
    pub fn art_count(&self) -> usize {
        let fields = self.db.fields().filter(|field| field.kind() == FieldKind::Art);
        let counts = |field: Field<'_>| {
            let index = field.id().index;
            self.rows().map(move |row| row.stored(index).items().count())
        };
        fields.flat_map(counts).max().unwrap_or(0)
    }

    /// Where each element lies, in card units. It is the same at every size.
    pub fn layout(&self) -> Result<DrawList<'a>, Error> {
        self.layout_with(&DrawOptions::new())
    }

    /// As [`Self::layout`], for the style and the side that the options choose.
    pub fn layout_with(&self, options: &DrawOptions) -> Result<DrawList<'a>, Error> {
        let plan = &self.db.drawing()?.plan;
        Ok(DrawList::new(plan, options.elements(plan)?, &self.front().in_source()))
    }

    /// The name of the finish that the layout gives this card, if any.
    pub fn finish(&self) -> Result<Option<&'a str>, Error> {
        let finish = self.db.drawing()?.plan.own_finish(&self.db.schema, &self.front().in_source());
        Ok(finish.map(|finish| &*finish.name))
    }

    pub(crate) fn stored(&self, field: usize) -> Cell<'a> {
        if let Some((cell, _)) = self.change(field) {
            return cell;
        }
        let text = self.column(field).and_then(|column| column.texts.get(self.row));
        Cell { number: self.number(field), text: text.unwrap_or_default() }
    }

    /// A value as it is drawn: in the database's language, and with its ruby.
    pub(crate) fn drawn(&self, field: usize) -> Cell<'a> {
        let cell = Self { untranslated: false, ..*self }.stored(field);
        let marked = self.db.column(field).and_then(|column| column.marked.get(self.row));
        let marked = marked.filter(|text| !text.is_empty() && self.change(field).is_none());
        Cell { text: marked.unwrap_or(cell.text), ..cell }
    }

    /// The card as a layout's queries and derived fields see it, so that a translation changes
    /// nothing but words.
    pub(crate) fn in_source(&self) -> Self {
        Self { untranslated: true, ..*self }
    }

    fn column(&self, field: usize) -> Option<&'a ArchivedColumn> {
        if self.untranslated { self.db.table().columns.get(field) } else { self.db.column(field) }
    }

    /// A modified value, and its folded text.
    fn change(&self, field: usize) -> Option<(Cell<'a>, &'a str)> {
        self.altered?.get(self.row, field)
    }
}

#[doc(hidden)]
impl Record for Card<'_> {
    fn cell(&self, field: usize) -> Cell<'_> {
        self.stored(field)
    }

    fn number(&self, field: usize) -> Option<i64> {
        if field == ID {
            return Some(self.id().get().into());
        }
        if let Some((cell, _)) = self.change(field) {
            return cell.number;
        }
        let number = self.db.table().columns.get(field)?.numbers.get(self.row)?.to_native();
        (number != NO_NUMBER).then_some(number)
    }

    fn shown(&self, field: usize) -> Cell<'_> {
        self.drawn(field)
    }

    fn against_printed(&self, field: usize) -> Ordering {
        let now = self.change(field).and_then(|(cell, _)| cell.number);
        now.map_or(Ordering::Equal, |now| now.cmp(&self.printed().number(field).unwrap_or(0)))
    }

    fn face(&self) -> Option<usize> {
        (self.row != self.owner).then(|| self.row.saturating_sub(self.face_rows().start))
    }

    fn any_face(&self, passes: &dyn Fn(&dyn Record) -> bool) -> bool {
        self.faces().any(|face| passes(&face))
    }

    fn folded(&self, field: usize) -> Option<&str> {
        if let Some((_, folded)) = self.change(field) {
            return Some(folded);
        }
        self.column(field)?.folded.get(self.row)
    }
}

impl fmt::Debug for Card<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.values().map(|(field, value)| (field.name(), value))).finish()
    }
}
