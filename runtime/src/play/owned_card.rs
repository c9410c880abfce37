//! A card that borrows nothing, so that a game can keep it in a component or send it to a thread.

use super::modify::{Chain, ModifyError};
use crate::card::{Card, CardId};
use crate::database::Database;
use cardpress_core::blob::Override;
use cardpress_core::model::record::Record;
use std::sync::Arc;

/// A card, or one of its faces, with its modifications and a share of its database.
///
/// It never changes, and is cheap to clone. After a reload it is still the card of the old build.
///
/// ```no_run
/// # use cardpress_runtime::{Database, Renderer};
/// # use std::sync::Arc;
/// let db = Arc::new(Database::open("build/ygo.cards")?);
/// let wyrm = db.owned_card(420017).ok_or("no such card")?;
/// let worker = std::thread::spawn(move || Renderer::new().render(&wyrm.card(), 401));
/// # worker.join().unwrap()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct OwnedCard {
    db: Arc<Database>,
    /// The row of the whole card.
    row: usize,
    face: Option<usize>,
    overrides: Arc<[Override]>,
}

impl Database {
    /// As [`Self::card`], to keep.
    pub fn owned_card(self: &Arc<Self>, id: impl Into<CardId>) -> Option<OwnedCard> {
        let row = self.card(id)?.view.row();
        Some(OwnedCard { db: self.clone(), row, face: None, overrides: Arc::default() })
    }
}

impl OwnedCard {
    /// The card, to read or to draw.
    pub fn card(&self) -> Card<'_> {
        let view = self.db.blob.card(self.row).with_overrides(&self.overrides);
        let face = self.face.and_then(|index| view.faces().nth(index));
        Card { db: &self.db, view: face.unwrap_or(view) }
    }

    /// The database that it is from.
    pub fn database(&self) -> &Arc<Database> {
        &self.db
    }

    /// As [`Card::modified`]. It starts from the printed card, and a face stays that face.
    pub fn modified(&self, chain: &Chain) -> Result<Self, ModifyError> {
        let overrides = self.card().modified(chain)?.into_overrides().into();
        Ok(Self { overrides, ..self.clone() })
    }

    /// One of [`Card::faces`], from 0.
    pub fn face(&self, index: usize) -> Option<Self> {
        self.card().faces().nth(index).map(|face| self.showing(face))
    }

    /// One of [`Card::sides`]. Side 0 is the front.
    pub fn side(&self, index: usize) -> Option<Self> {
        self.card().sides().nth(index).map(|side| self.showing(side))
    }

    fn showing(&self, part: Card<'_>) -> Self {
        Self { face: part.view.face(), ..self.clone() }
    }
}

impl std::fmt::Debug for OwnedCard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.card().fmt(f)
    }
}
