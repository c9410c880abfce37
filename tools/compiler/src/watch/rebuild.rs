//! What one rebuild of one game came to.

use cardpress_frontend::baked_needs::BakedNeeds;
use cardpress_frontend::cards::CardFile;
use cardpress_frontend::requests::RebuildExt;
use cardpress_runtime::{CardId, Changes, Database};
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, Place};
use std::sync::Arc;
use std::time::Duration;

/// The state of a game after a rebuild. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Rebuild {
    pub(super) game: String,
    pub(super) diagnostics: Arc<[Diagnostic]>,
    pub(super) database: Option<Arc<Database>>,
    /// The card files of `database`.
    pub(super) files: Arc<[Arc<CardFile>]>,
    pub(super) needs: Arc<BakedNeeds>,
    pub(super) changes: Option<Arc<Changes>>,
    pub(super) elapsed: Duration,
    pub(super) removed: bool,
}

impl Rebuild {
    pub(super) fn removal(game: String) -> Self {
        Self { game, removed: true, ..Self::default() }
    }

    /// The game's name.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Whether the live blob now shows the sources.
    pub fn succeeded(&self) -> bool {
        !self.removed && !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Whether the game's folder is gone. Its last blob stays.
    pub fn is_removed(&self) -> bool {
        self.removed
    }

    /// The errors and warnings of the sources as they are now.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The last good build.
    pub fn database(&self) -> Option<&Arc<Database>> {
        self.database.as_ref()
    }

    /// How it differs from the good build before it. `None` for the first, and after an error.
    pub fn changes(&self) -> Option<&Changes> {
        self.changes.as_deref()
    }

    /// Where a card of the last good build is written.
    pub fn place_of(&self, id: impl Into<CardId>) -> Option<Place> {
        let id = Some(id.into().get());
        self.files.iter().find_map(|file| {
            Some(file.cards.iter().find(|card| card.id() == id)?.place(&file.source, None))
        })
    }

    /// How long it took to publish the blob, or to find the errors.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// Cardpress's own tools use this. The trait has no stable API.
impl RebuildExt for Rebuild {
    fn baked_needs(&self) -> &BakedNeeds {
        &self.needs
    }
}

impl std::fmt::Debug for Rebuild {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut out = f.debug_struct("Rebuild");
        out.field("game", &self.game)
            .field("changes", &self.changes)
            .field("diagnostics", &self.diagnostics)
            .finish()
    }
}
