//! An open blob, which is the file that `cardpress build` writes. Its cards are read where they lie.

mod card;
mod lazy;
mod link;
mod names;
mod patch;
mod pixels;
mod remote;
mod search;
mod sort;
mod storage;
mod verify;

pub use card::{CardView, Override};
pub use pixels::StoredChunk;
pub use remote::WantedChunk;

use crate::error::{self, Error};
use crate::fold::fold;
use crate::format::chunks::ChunkIndex;
use crate::format::columns::{ArchivedCards, ArchivedColumn};
use crate::format::container::{self, Directory};
use crate::format::{self, DrawingTables};
use crate::layout::PreparedLayout;
use crate::model::schema::{NAME, Schema};
use lazy::Lazy;
use remote::Downloads;
use rkyv::rancor::Failure;
use sort::Rankings;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use storage::{SharedBytes, Storage};
use yoke::{Yoke, Yokeable};

/// A blob in one of its languages. Opening costs the same for any number of cards.
pub struct Blob {
    file: File,
    /// The bulk pixels of a live blob, which lie in a file of their own.
    pack: Option<Storage>,
    /// The bulk pixels of a blob on a web server, as far as they have arrived.
    downloads: Option<Arc<Downloads>>,
    /// What this blob is a patch of.
    base: Option<Arc<Blob>>,
    /// Where the file was found, for errors to name.
    path: Option<Arc<Path>>,
    directory: Directory,
    pub schema: Schema,
    /// Two blobs with the same hash have the same fields, so a query that was read for one serves
    /// the other. It is the same in each language, as translations differ only in labels.
    pub schema_hash: u64,
    /// These two are read at the first draw, so that a program that only searches never pays for them.
    prepared: Lazy<PreparedLayout>,
    chunks: Lazy<ChunkIndex>,
    rankings: Rankings,
    /// The index of this language among the schema's.
    language: usize,
    /// The blob in each of its other languages, once that has been asked for.
    translations: Box<[OnceLock<Arc<Blob>>]>,
}

/// A blob's bytes, and the tables of cards that lie in them.
type File = Yoke<CardTables<'static>, SharedBytes>;

#[derive(Yokeable)]
struct CardTables<'a> {
    bytes: &'a [u8],
    /// The cards as they were written.
    source: &'a ArchivedCards,
    /// The columns of text in this language. In the source's own language, it is the same table.
    translated: &'a ArchivedCards,
}

impl Blob {
    /// Maps a file, and the pack beside it if it is a live blob.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::open_alone(path)?.unless_patch()
    }

    /// Reads a blob from memory. The bytes are copied only if they are not aligned.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        Self::alone_from_bytes(bytes)?.unless_patch()
    }

    fn new(storage: Storage) -> Result<Self, Error> {
        let directory = Directory::read(storage.bytes())?;
        Self::with_directory(storage, directory, 0)
    }

    fn with_directory(
        storage: Storage,
        directory: Directory,
        language: usize,
    ) -> Result<Self, Error> {
        let schema_hash = directory.find(container::SCHEMA, 0)?.checksum;
        let schema = format::read_schema(storage.bytes(), &directory, language)?;
        if !(1..=directory.sections.len()).contains(&schema.languages.len()) {
            return Err(error::damaged("its languages"));
        }
        let named = schema.order.iter().map(|key| key.field).chain(schema.quantity);
        if named.fold(NAME, usize::max) >= schema.fields.len() || schema.deck_formats.is_empty() {
            return Err(error::damaged("its schema"));
        }
        let file = File::try_attach_to_cart(storage.0, |shared| {
            let bytes = shared.as_ref();
            let table = |language| {
                let section = directory.find(container::CARDS, language)?;
                let own = bytes.get(section.range()).unwrap_or_default();
                let cards = rkyv::access::<ArchivedCards, Failure>(own).ok();
                let sound = cards.filter(|cards| cards.columns.len() == schema.fields.len());
                sound.ok_or_else(|| section.damaged())
            };
            let source = table(0)?;
            let translated = if language == 0 { source } else { table(language)? };
            Ok::<_, Error>(CardTables { bytes, source, translated })
        })?;
        Ok(Self {
            file,
            pack: None,
            downloads: None,
            base: None,
            path: None,
            directory,
            translations: schema.languages.iter().map(|_| OnceLock::new()).collect(),
            schema,
            schema_hash,
            prepared: Lazy::new(),
            chunks: Lazy::new(),
            rankings: Rankings::default(),
            language,
        })
    }

    /// The blob in the language with an index. It gives `None` for this blob's own language.
    pub fn translation(&self, language: usize) -> Result<Option<&Arc<Self>>, Error> {
        let slot = &self.translations[language];
        if language != self.language && slot.get().is_none() {
            let storage = Storage(self.file.backing_cart().clone());
            let other = Self::with_directory(storage, self.directory.clone(), language)?;
            let (pack, base, path) = (self.pack.clone(), self.base.clone(), self.path.clone());
            let downloads = self.downloads.clone();
            slot.get_or_init(|| Arc::new(Self { pack, downloads, base, path, ..other }));
        }
        Ok(slot.get())
    }

    /// The blob in the language that the cards are written in.
    pub fn in_source(&self) -> Result<&Self, Error> {
        Ok(self.translation(0)?.map_or(self, Arc::as_ref))
    }

    #[inline]
    pub fn card_count(&self) -> usize {
        self.cards().ids.len()
    }

    /// The row of the card with an id.
    #[inline]
    pub fn row_of(&self, id: u32) -> Option<usize> {
        self.cards().ids.binary_search_by_key(&id, |id| id.to_native()).ok()
    }

    /// The rows of the cards that have this name, or a face with it, in order.
    pub fn rows_named(&self, name: &str) -> Vec<usize> {
        let wanted = fold(name);
        let table = self.file.get().translated;
        let name_of = |row: u32| table.columns[NAME].folded.get(row as usize).unwrap_or_default();
        let start = table.by_name.partition_point(|row| name_of(row.to_native()) < &*wanted);
        let rows = table.by_name[start..].iter().map(|row| row.to_native());
        let rows = rows.take_while(|&row| name_of(row) == wanted);
        let mut owners: Vec<_> = rows.map(|row| self.owner(row) as usize).collect();
        owners.retain(|&row| row < self.card_count());
        owners.sort_unstable();
        owners.dedup();
        owners
    }

    /// For each card, whether it may have other values in `other`. It gives `None` unless both have
    /// the same fields, and the same cards and faces in the same rows.
    pub fn changed_cards(&self, other: &Self) -> Option<Vec<bool>> {
        let has_same_rows = self.schema_hash == other.schema_hash
            && self.cards().ids == other.cards().ids
            && self.cards().face_ends == other.cards().face_ends
            && self.cards().sided == other.cards().sided;
        let mut is_changed = has_same_rows.then(|| vec![false; self.card_count()])?;
        for field in 0..self.schema.fields.len() {
            for row in self.column(field)?.changed_rows(other.column(field)?) {
                *is_changed.get_mut(self.owner(row as u32) as usize)? = true;
            }
        }
        Some(is_changed)
    }

    /// A field's values in this blob's language.
    #[inline]
    pub fn column(&self, field: usize) -> Option<&ArchivedColumn> {
        let CardTables { source, translated, .. } = self.file.get();
        let own = translated.columns.get(field).filter(|column| !column.texts.ends.is_empty());
        own.or(source.columns.get(field))
    }

    /// The layout, with the fonts and the pictures that it uses.
    #[inline]
    pub fn prepared_layout(&self) -> Result<&PreparedLayout, Error> {
        self.prepared.get_or_load(|| {
            let DrawingTables { layout, fonts, pictures } =
                format::read_drawing_tables(self.bytes(), &self.directory, self.language)?;
            PreparedLayout::new(&self.schema, layout, fonts, pictures)
        })
    }

    fn bytes(&self) -> &[u8] {
        self.file.get().bytes
    }

    #[inline]
    fn cards(&self) -> &ArchivedCards {
        self.file.get().source
    }

    /// The row of the card that a row belongs to, which is itself unless it is a face's.
    fn owner(&self, row: u32) -> u32 {
        let Some(face) = row.checked_sub(self.card_count() as u32) else { return row };
        self.cards().face_ends.partition_point(|end| end.to_native() <= face) as u32
    }
}
