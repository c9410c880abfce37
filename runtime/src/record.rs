//! A card's values in their stored form, which queries and layout read.

use crate::format::cards::ITEM_SEPARATOR;

/// One field of one card.
///
/// Integers, booleans and enums are a number. Text is text. Lists and art are their items,
/// joined. A stat is a number, or a printed form with the number that it counts as, if any.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Cell<'a> {
    pub number: Option<i64>,
    pub text: &'a str,
}

impl<'a> Cell<'a> {
    /// Whether the card has no value here.
    pub fn is_empty(&self) -> bool {
        self.number.is_none() && self.text.is_empty()
    }

    /// The items of a list.
    pub fn items(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.text.split_terminator(ITEM_SEPARATOR)
    }
}

impl From<Cell<'_>> for OwnedCell {
    fn from(cell: Cell<'_>) -> Self {
        Self { number: cell.number, text: cell.text.into() }
    }
}

/// A [`Cell`] that owns its text.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct OwnedCell {
    pub number: Option<i64>,
    pub text: Box<str>,
}

impl OwnedCell {
    /// A number alone.
    pub fn of_number(number: i64) -> Self {
        Self { number: Some(number), text: Box::default() }
    }

    /// A list.
    pub fn of_items<S: std::borrow::Borrow<str>>(items: &[S]) -> Self {
        Self { number: None, text: items.join(&*ITEM_SEPARATOR.encode_utf8(&mut [0; 4])).into() }
    }

    /// Borrows it.
    pub fn get(&self) -> Cell<'_> {
        Cell { number: self.number, text: &self.text }
    }
}

/// A card in a blob, or one that the compiler is checking.
pub trait Record {
    /// The value of the field with this index.
    fn cell(&self, field: usize) -> Cell<'_>;

    /// The number alone, which can be cheaper.
    fn number(&self, field: usize) -> Option<i64> {
        self.cell(field).number
    }

    /// The value as a text prints it.
    fn shown(&self, field: usize) -> Cell<'_> {
        self.cell(field)
    }

    /// How a number stands to the one that the card was printed with.
    fn against_printed(&self, _field: usize) -> std::cmp::Ordering {
        std::cmp::Ordering::Equal
    }

    /// Which face of its card this is, from 0. `None` for a whole card.
    fn face(&self) -> Option<usize>;

    /// Whether this is a whole card with a face that passes.
    fn any_face(&self, _passes: &dyn Fn(&dyn Record) -> bool) -> bool {
        false
    }

    /// The field's folded text, where it is at hand.
    fn folded(&self, _field: usize) -> Option<&str> {
        None
    }
}

/// A card, or one of its faces, that the compiler is checking.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Cells<'a> {
    pub cells: &'a [OwnedCell],
    /// The same, or their translations.
    pub shown: &'a [OwnedCell],
    pub face: Option<usize>,
}

impl Record for Cells<'_> {
    fn cell(&self, field: usize) -> Cell<'_> {
        self.cells.get(field).map(OwnedCell::get).unwrap_or_default()
    }

    fn shown(&self, field: usize) -> Cell<'_> {
        self.shown.get(field).map(OwnedCell::get).unwrap_or_default()
    }

    fn face(&self) -> Option<usize> {
        self.face
    }
}
