//! Opening a blob, and what it says of its game as a whole.

mod field;
mod language;
mod sequence;

pub use field::{Field, FieldId, FieldKey, Variant};
pub use sequence::Stage;

use cardpress_core::blob::Blob;
use cardpress_core::error::Error;
use cardpress_core::model::layout::Layout;
use cardpress_core::model::schema::Schema;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// One game's cards, with all that drawing them needs.
///
/// Opening costs the same for any number of cards, and copies none of them.
pub struct Database {
    pub(crate) blob: Arc<Blob>,
    /// This database in each of its other languages, once that has been asked for.
    translations: Box<[OnceLock<Arc<Database>>]>,
}

impl Database {
    /// Maps a `.cards` file.
    ///
    /// A file that is truncated, foreign or damaged in its directory is refused. [`Self::verify`]
    /// finds any other damage. While the database is open, replace the file only by renaming
    /// another over it, as `cardpress build` does: the system ends a process whose map is cut.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Blob::open(path.as_ref()).map(Self::from)
    }

    /// Reads a blob from memory, such as a `Vec<u8>` or what `include_bytes!` gives.
    ///
    /// The bytes are used in place if they lie at a multiple of 8, and are copied if not.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        Blob::from_bytes(bytes).map(Self::from)
    }

    /// Maps a patch, which `cardpress build --since` wrote, and lays it over this database.
    ///
    /// The result is the whole of the later build, in the language that its cards are written in.
    /// This database stays as it is. A patch that was made for another build is refused.
    ///
    /// ```no_run
    /// # use cardpress_runtime::Database;
    /// let db = Database::open("1.0.cards")?.patched("1.1-patch.cards")?;
    /// # Ok::<(), cardpress_runtime::Error>(())
    /// ```
    pub fn patched(&self, patch: impl AsRef<Path>) -> Result<Self, Error> {
        Blob::open_alone(patch.as_ref())?.over(self.blob.clone()).map(Self::from)
    }

    /// As [`Self::patched`], with a patch that is in memory.
    pub fn patched_from_bytes(
        &self,
        patch: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        Blob::alone_from_bytes(patch)?.over(self.blob.clone()).map(Self::from)
    }

    fn new(blob: Arc<Blob>) -> Self {
        Self { translations: blob.schema.languages.iter().map(|_| OnceLock::new()).collect(), blob }
    }

    /// Reads the whole blob and its patches and checks them, which opening does not. Use it after a
    /// download.
    pub fn verify(&self) -> Result<(), Error> {
        self.blob.verify()
    }

    /// The game's name, which is that of its folder.
    pub fn game(&self) -> &str {
        &self.schema().game
    }

    /// The game's name for people.
    pub fn title(&self) -> &str {
        &self.schema().title
    }

    /// The number of cards.
    pub fn len(&self) -> usize {
        self.blob.card_count()
    }

    /// Whether there are no cards.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The game's fields, in the order of `game.yaml`, after `id` and `name`.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = Field<'_>> + Clone {
        self.schema().fields.iter().enumerate().map(|(index, def)| Field::new(index, def))
    }

    /// One field, by name or id.
    pub fn field(&self, key: impl FieldKey) -> Option<Field<'_>> {
        let index = key.index(self.schema())?;
        Some(Field::new(index, self.schema().fields.get(index)?))
    }

    /// The width and height, in card units, of a card in the default style. In a game with cards of
    /// several sizes, ask [`crate::Card::size`].
    pub fn card_size(&self) -> Result<[f32; 2], Error> {
        Ok(self.layout()?.default_canvas().size.into())
    }

    /// The same in millimetres, if the layout says how large a printed card is.
    pub fn print_size(&self) -> Result<Option<[f32; 2]>, Error> {
        Ok(self.layout()?.default_canvas().print.map(Into::into))
    }

    /// The height in pixels of a card in the default style that is `width` pixels wide.
    pub fn height_for(&self, width: u32) -> Result<u32, Error> {
        Ok(self.layout()?.default_canvas().size.height_for(width))
    }

    /// The width in pixels that pictures and glyphs were baked for. Wider cards are scaled up.
    pub fn max_width(&self) -> Result<u32, Error> {
        Ok(self.layout()?.max_width)
    }

    /// The names of the ways to lay out a card, with `default` first.
    pub fn styles(&self) -> Result<impl ExactSizeIterator<Item = &str>, Error> {
        Ok(self.layout()?.card_styles.iter().map(|style| &*style.name))
    }

    /// The names of the finishes, such as foil, that a card can be drawn with.
    pub fn finishes(&self) -> Result<impl ExactSizeIterator<Item = &str>, Error> {
        Ok(self.layout()?.finishes.iter().map(|finish| &*finish.name))
    }

    pub(crate) fn schema(&self) -> &Schema {
        &self.blob.schema
    }

    pub(crate) fn layout(&self) -> Result<&Layout, Error> {
        Ok(&self.blob.prepared_layout()?.layout)
    }
}

/// Cardpress's own tools use this. `cardpress-core` has no stable API, so a game should not.
impl From<Blob> for Database {
    fn from(blob: Blob) -> Self {
        Self::new(Arc::new(blob))
    }
}

/// Cardpress's own tools use this. `cardpress-core` has no stable API, so a game should not.
impl From<Arc<Blob>> for Database {
    fn from(blob: Arc<Blob>) -> Self {
        Self::new(blob)
    }
}

/// Cardpress's own tools use this. `cardpress-core` has no stable API, so a game should not.
impl AsRef<Blob> for Database {
    fn as_ref(&self) -> &Blob {
        &self.blob
    }
}

impl std::fmt::Debug for Database {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Database").field("game", &self.game()).field("cards", &self.len()).finish()
    }
}
