//! Cards with several faces, and the sides that they are drawn on.

use crate::format::cards::MAX_FACES;
use crate::{Card, Database};
use std::ops::Range;

impl<'a> Card<'a> {
    /// The faces of a card that has several. A face has the card's id, its own values, and those
    /// that the faces share. A plain card, like a face itself, has none.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = Card<'a>> + Clone + use<'a> {
        let card = *self;
        let rows = if self.row == self.owner { self.face_rows() } else { 0..0 };
        rows.map(move |row| Self { row, ..card })
    }

    /// What to draw for each side of the card, front first. Drawing a card draws its front.
    pub fn sides(&self) -> impl ExactSizeIterator<Item = Card<'a>> + Clone + use<'a> {
        let (card, rows) = (self.whole(), self.face_rows());
        let sided =
            self.db.table().sided.binary_search_by_key(&self.owner, |row| row.to_native() as usize);
        let rows = match sided {
            _ if rows.is_empty() => self.owner..self.owner + 1,
            Ok(_) => rows,
            Err(_) => rows.start..rows.start + 1,
        };
        rows.map(move |row| Self { row, ..card })
    }

    /// The card that this is a face of, or else itself.
    pub fn whole(&self) -> Card<'a> {
        Self { row: self.owner, ..*self }
    }

    /// The first face of a whole card, or else itself.
    pub(crate) fn front(&self) -> Self {
        self.faces().next().unwrap_or(*self)
    }

    /// The face that shows when this one is turned over, if it is not the card back.
    pub fn other_side(&self) -> Option<Self> {
        let own = self.front().row;
        self.sides().find(|side| side.row != own).filter(|_| self.sides().len() > 1)
    }

    /// The whole card, then its faces.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Card<'a>> + use<'a> {
        std::iter::once(self.whole()).chain(self.whole().faces())
    }

    /// The face that an element reads: this one for 0, or else the one with that number, from 1.
    pub(crate) fn numbered(&self, number: u8) -> Option<Self> {
        match number {
            0 => Some(*self),
            1 => Some(self.whole().front()),
            _ => self.whole().faces().nth(usize::from(number) - 1),
        }
    }

    pub(crate) fn face_rows(&self) -> Range<usize> {
        let table = self.db.table();
        let end_before =
            |owner: usize| Some(table.face_ends.get(owner.checked_sub(1)?)?.to_native() as usize);
        let start = end_before(self.owner).unwrap_or(0);
        let len =
            end_before(self.owner + 1).map_or(0, |end| end.saturating_sub(start)).min(MAX_FACES);
        let first = table.ids.len().saturating_add(start);
        first..first.saturating_add(len)
    }
}

impl Database {
    /// The row of the card that a row belongs to.
    pub(crate) fn owner(&self, row: u32) -> u32 {
        let Some(face) = row.checked_sub(self.len() as u32) else { return row };
        self.table().face_ends.partition_point(|end| end.to_native() <= face) as u32
    }
}
