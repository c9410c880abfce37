//! Reading one card of a blob, or one of its faces.

use super::Blob;
use crate::error::Error;
use crate::format::columns::{ArchivedColumn, NO_NUMBER};
use crate::layout::{SceneBuilder, SceneRequest};
use crate::model::layout::{CardStyle, Finish};
use crate::model::pictures::StoredArt;
use crate::model::record::{Cell, MAX_FACES, OwnedCell, Record};
use crate::model::schema::{FieldKind, ID};
use crate::wording::WRITTEN_SEPARATOR;
use std::cmp::Ordering;
use std::ops::Range;

/// A whole card or one of its faces. It reads its values from the blob, but for its overrides.
#[derive(Clone, Copy)]
pub struct CardView<'a> {
    blob: &'a Blob,
    row: u32,
    /// The row of the whole card.
    owner: u32,
    overrides: &'a [Override],
    /// Its values are those of the source, whatever the blob's language. What it shows is not.
    is_untranslated: bool,
}

/// A value that a game has changed in play.
#[derive(Clone, Debug)]
pub struct Override {
    /// The row of the card, or of the face, that has it.
    pub row: usize,
    pub field: usize,
    pub cell: OwnedCell,
    /// The cell's text as queries see it.
    pub folded: String,
    /// What a column's `marked` would hold for it.
    pub marked: String,
    /// It holds only in the blob's language, and comes before the override of the source's text.
    pub is_translation: bool,
}

impl Blob {
    /// The whole card in a row.
    #[inline]
    pub fn card(&self, row: usize) -> CardView<'_> {
        let row = row as u32;
        CardView { blob: self, row, owner: row, overrides: &[], is_untranslated: false }
    }
}

impl<'a> CardView<'a> {
    #[inline]
    pub fn blob(&self) -> &'a Blob {
        self.blob
    }

    #[inline]
    pub fn row(&self) -> usize {
        self.row as usize
    }

    #[inline]
    pub fn id(&self) -> u32 {
        self.blob.cards().ids.get(self.owner as usize).map_or(0, |id| id.to_native())
    }

    /// The same card with these overrides, in place of any that it had.
    pub fn with_overrides(self, overrides: &'a [Override]) -> Self {
        Self { overrides, ..self }
    }

    /// The card as a layout's queries and derived fields see it, so that a translation changes
    /// nothing but words.
    pub fn in_source(self) -> Self {
        Self { is_untranslated: true, ..self }
    }

    /// The value of a field.
    #[inline]
    pub fn stored(&self, field: usize) -> Cell<'a> {
        if let Some(changed) = self.override_of(field) {
            return changed.cell.get();
        }
        let text = self.column(field).and_then(|column| column.texts.get(self.row()));
        Cell { number: self.number(field), text: text.unwrap_or_default() }
    }

    /// A value as it is drawn: in the blob's language, and with its ruby and its marks.
    pub fn drawn(&self, field: usize) -> Cell<'a> {
        let translated = Self { is_untranslated: false, ..*self };
        let (cell, marked) = (translated.stored(field), translated.marked(field));
        if marked.is_empty() {
            return cell;
        }
        Cell { text: marked.split(WRITTEN_SEPARATOR).next().unwrap_or_default(), ..cell }
    }

    /// A rich text with its keywords and its `${field}`s not filled in. It gives `None` if the text
    /// has neither, and so is written just as it is stored.
    pub fn written(&self, field: usize) -> Option<&'a str> {
        Some(self.marked(field).split_once(WRITTEN_SEPARATOR)?.1)
    }

    /// What the column of marked texts has for a field. Most often that is nothing.
    #[inline]
    pub fn marked(&self, field: usize) -> &'a str {
        match self.override_of(field) {
            Some(changed) => &changed.marked,
            None => self
                .column(field)
                .and_then(|column| column.marked.get(self.row()))
                .unwrap_or_default(),
        }
    }

    /// The file names that its art fields give.
    pub fn art_names(self) -> impl Iterator<Item = &'a str> {
        let fields = self.blob.schema.fields.iter().enumerate();
        let art_fields = fields.filter(|(_, field)| field.kind == FieldKind::Art);
        art_fields.flat_map(move |(index, _)| self.stored(index).items())
    }

    /// Whether an older build has other pixels, or another crop, under the name of one of this card's artworks.
    pub fn is_repainted_since(self, old: &Blob) -> bool {
        let differs =
            |name| old.artwork(name).is_some_and(|art| Some(art) != self.blob.artwork(name));
        self.rows().any(|row| row.art_names().any(differs))
    }

    /// The faces of a whole card. A plain card has none, and neither has a face.
    pub fn faces(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let rows = if self.row == self.owner { self.face_rows() } else { 0..0 };
        rows.map(move |row| Self { row, ..self })
    }

    /// What is drawn on each side of the card, with its front first.
    pub fn sides(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let faces = self.face_rows();
        let sided =
            self.blob.cards().sided.binary_search_by_key(&self.owner, |row| row.to_native());
        let rows = match sided {
            _ if faces.is_empty() => self.owner..self.owner.saturating_add(1),
            Ok(_) => faces,
            Err(_) => faces.start..faces.start + 1,
        };
        rows.map(move |row| Self { row, ..self })
    }

    /// The card that this is a face of, or else itself.
    pub fn whole(self) -> Self {
        Self { row: self.owner, ..self }
    }

    /// The first face of a whole card, or else itself.
    pub fn front(self) -> Self {
        self.faces().next().unwrap_or(self)
    }

    /// The whole card, and then its faces.
    pub fn rows(self) -> impl Iterator<Item = Self> {
        std::iter::once(self.whole()).chain(self.whole().faces())
    }

    /// The finish that the layout gives this side of the card, if any.
    pub fn own_finish(self) -> Result<Option<&'a Finish>, Error> {
        Ok(self.blob.prepared_layout()?.own_finish(&self.front().in_source()))
    }

    /// The card style that the layout gives this side of the card.
    pub fn own_style(self) -> Result<&'a CardStyle, Error> {
        Ok(self.blob.prepared_layout()?.own_style(&self.front().in_source()))
    }

    /// Builds the scene of this face, or of a whole card's front.
    pub fn lay_out(
        self,
        request: SceneRequest<'_>,
        builder: &mut SceneBuilder,
    ) -> Result<(), Error> {
        let side = self.front().in_source();
        let face = |index: Option<usize>| match index {
            None => Some(side),
            Some(0) => Some(side.whole().front()),
            Some(index) => side.whole().faces().nth(index),
        };
        builder.build(self.blob.prepared_layout()?, request, None, face);
        Ok(())
    }

    fn face_rows(&self) -> Range<u32> {
        let table = self.blob.cards();
        let faces_before =
            |owner: usize| Some(table.face_ends.get(owner.checked_sub(1)?)?.to_native());
        let start = faces_before(self.owner as usize).unwrap_or(0);
        let count =
            faces_before(self.owner as usize + 1).map_or(0, |end| end.saturating_sub(start));
        let first = (table.ids.len() as u32).saturating_add(start);
        first..first.saturating_add(count.min(MAX_FACES as u32))
    }

    #[inline]
    fn column(&self, field: usize) -> Option<&'a ArchivedColumn> {
        if self.is_untranslated {
            self.blob.cards().columns.get(field)
        } else {
            self.blob.column(field)
        }
    }

    #[inline]
    fn override_of(&self, field: usize) -> Option<&'a Override> {
        self.overrides.iter().find(|changed| {
            let is_for_language = !(changed.is_translation && self.is_untranslated);
            changed.row == self.row() && changed.field == field && is_for_language
        })
    }
}

impl Blob {
    /// The artwork with this file name.
    pub fn artwork(&self, name: &str) -> Option<StoredArt> {
        self.prepared_layout().ok()?.resources.pictures.artwork(name)
    }
}

impl Record for CardView<'_> {
    #[inline]
    fn cell(&self, field: usize) -> Cell<'_> {
        self.stored(field)
    }

    #[inline]
    fn number(&self, field: usize) -> Option<i64> {
        if field == ID {
            return Some(self.id().into());
        }
        if let Some(changed) = self.override_of(field) {
            return changed.cell.number;
        }
        let number = self.blob.cards().columns.get(field)?.numbers.get(self.row())?.to_native();
        (number != NO_NUMBER).then_some(number)
    }

    fn shown(&self, field: usize) -> Cell<'_> {
        self.drawn(field)
    }

    fn against_printed(&self, field: usize) -> Ordering {
        let printed = || self.with_overrides(&[]).number(field).unwrap_or(0);
        let now = self.override_of(field).and_then(|changed| changed.cell.number);
        now.map_or(Ordering::Equal, |now| now.cmp(&printed()))
    }

    fn wordings(&self, field: usize) -> [&str; 2] {
        let translated = Self { is_untranslated: false, ..*self };
        [self.in_source(), translated].map(|view| view.marked(field))
    }

    fn face(&self) -> Option<usize> {
        (self.row != self.owner).then(|| self.row.saturating_sub(self.face_rows().start) as usize)
    }

    fn any_face(&self, passes: &dyn Fn(&dyn Record) -> bool) -> bool {
        self.faces().any(|face| passes(&face))
    }

    fn folded(&self, field: usize) -> Option<&str> {
        match self.override_of(field) {
            Some(changed) => Some(&changed.folded),
            None => self.column(field)?.folded.get(self.row()),
        }
    }
}
