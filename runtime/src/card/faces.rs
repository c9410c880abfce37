//! Cards with several faces, and the sides that they are drawn on.

use super::Card;

impl<'a> Card<'a> {
    /// The faces of a card that has several. A face has the card's id, its own values, and those
    /// that the faces share. A plain card, like a face itself, has none.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = Card<'a>> + Clone + use<'a> {
        let db = self.db;
        self.view.faces().map(move |view| Self { db, view })
    }

    /// What to draw for each side of the card, front first. Drawing a card draws its front.
    pub fn sides(&self) -> impl ExactSizeIterator<Item = Card<'a>> + Clone + use<'a> {
        let db = self.db;
        self.view.sides().map(move |view| Self { db, view })
    }

    /// The card that this is a face of, or else itself.
    pub fn whole(&self) -> Card<'a> {
        Self { view: self.view.whole(), ..*self }
    }

    /// The face that shows when this one is turned over, if it is not the card back.
    pub fn other_side(&self) -> Option<Self> {
        let own = self.view.front().row();
        self.sides().find(|side| side.view.row() != own).filter(|_| self.sides().len() > 1)
    }
}
