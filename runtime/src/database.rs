//! Opening a blob, and finding cards in it.

use crate::fold::fold;
use crate::format::cards::{ArchivedCards, ArchivedColumn};
use crate::format::container::{self, Section, Tag};
use crate::format::images::Images;
use crate::format::schema::{KINDS, NAME, Schema};
use crate::layout::Plan;
use crate::storage::Storage;
use crate::{Card, CardId, Error, Field, FieldKey, Query, QueryError};
use rkyv::api::high::{HighDeserializer, HighValidator};
use rkyv::rancor::Failure;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// One game's cards, with all that drawing them needs.
///
/// Opening costs the same for any number of cards, and copies none of them.
pub struct Database {
    blob: Blob,
    /// The bulk pixels of a live blob.
    pub(crate) pack: Option<Storage>,
    pub(crate) sections: Vec<Section>,
    pub(crate) schema: Schema,
    pub(crate) schema_hash: u64,
    /// Read at the first draw, so that a program that only searches never pays for it.
    /// An error is the damaged part, or `None` for a blob that is too new.
    drawing: OnceLock<Result<Drawing, Option<String>>>,
    /// Its place among the blob's languages, and this database in each of the others.
    pub(crate) language: usize,
    pub(crate) translations: Box<[OnceLock<Arc<Database>>]>,
}

struct View<'a> {
    bytes: &'a [u8],
    cards: &'a ArchivedCards,
    /// The same, or a translation's.
    words: &'a ArchivedCards,
}

self_cell::self_cell!(
    struct Blob {
        owner: Storage,
        #[covariant]
        dependent: View,
    }
);

pub(crate) struct Drawing {
    pub plan: Plan,
    pub images: Images,
}

impl Database {
    /// Maps a `.cards` file.
    ///
    /// A file that is truncated, foreign or damaged in its directory is refused. [`Self::verify`]
    /// finds any other damage. While the database is open, replace the file only by renaming
    /// another over it, as `cardpress build` does: the system ends a process whose map is cut.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::with_pack(path.as_ref(), Storage::map)
    }

    /// Reads a blob from memory, such as a `Vec<u8>` or what `include_bytes!` gives.
    ///
    /// The bytes are used in place if they lie at a multiple of 8, and are copied if not.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        let db = Self::new(Storage::adopt(bytes))?;
        if db.link()?.is_some() { Err(Error::Linked) } else { Ok(db) }
    }

    pub(crate) fn new(storage: Storage) -> Result<Self, Error> {
        Self::nth_language(storage, 0)
    }

    pub(crate) fn nth_language(storage: Storage, language: usize) -> Result<Self, Error> {
        let sections = container::read_head(storage.bytes())?;
        // Translations differ only in labels, so a query serves them all.
        let schema_hash = find(&sections, container::SCHEMA, 0)?.checksum;
        let schema: Schema =
            read_table(storage.bytes(), find(&sections, container::SCHEMA, language)?)?;
        if schema.fields.iter().any(|field| usize::from(field.kind) >= KINDS.len()) {
            return Err(Error::TooNew);
        }
        if !(1..=sections.len()).contains(&schema.languages.len()) {
            return Err(Error::damaged("its languages"));
        }
        if schema.fields.len() <= NAME || schema.formats.is_empty() {
            return Err(Error::damaged("its schema"));
        }
        let blob = Blob::try_new(storage, |storage| {
            let bytes = storage.bytes();
            let table = |language| {
                let section = find(&sections, container::CARDS, language)?;
                rkyv::access::<ArchivedCards, Failure>(
                    bytes.get(section.range()).unwrap_or_default(),
                )
                .ok()
                .filter(|cards| cards.columns.len() == schema.fields.len())
                .ok_or_else(|| section.damaged())
            };
            let cards = table(0)?;
            Ok::<_, Error>(View {
                bytes,
                cards,
                words: if language == 0 { cards } else { table(language)? },
            })
        })?;
        let translations = schema.languages.iter().map(|_| OnceLock::new()).collect();
        Ok(Self {
            blob,
            pack: None,
            sections,
            schema,
            schema_hash,
            drawing: OnceLock::new(),
            language,
            translations,
        })
    }

    /// The game's name, which is that of its folder.
    pub fn game(&self) -> &str {
        &self.schema.game
    }

    /// The game's name for people.
    pub fn title(&self) -> &str {
        &self.schema.title
    }

    /// The number of cards.
    pub fn len(&self) -> usize {
        self.table().ids.len()
    }

    /// Whether there are no cards.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every card, in id order.
    pub fn cards(&self) -> impl ExactSizeIterator<Item = Card<'_>> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|row| Card::new(self, row))
    }

    /// The card with this id.
    pub fn card(&self, id: impl Into<CardId>) -> Option<Card<'_>> {
        let id = id.into().get();
        let row = self.table().ids.binary_search_by_key(&id, |id| id.to_native()).ok()?;
        Some(Card::new(self, row))
    }

    /// The cards with this name, or a face of it, in id order. Case and accents do not count.
    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = Card<'a>> + use<'a> {
        let wanted = fold(name);
        let table = self.blob.borrow_dependent().words;
        let name_of = |row: u32| table.columns[NAME].folded.get(row as usize).unwrap_or_default();
        let start = table.by_name.partition_point(|row| name_of(row.to_native()) < &*wanted);
        let rows = table.by_name[start..].iter().map(|row| row.to_native());
        let rows = rows.take_while(|&row| name_of(row) == wanted);
        let mut owners: Vec<_> = rows.map(|row| self.owner(row) as usize).collect();
        owners.retain(|&row| row < self.len());
        owners.sort_unstable();
        owners.dedup();
        owners.into_iter().map(|row| Card::new(self, row))
    }

    /// The game's fields, in the order of `game.yaml`, after `id` and `name`.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = Field<'_>> + Clone {
        self.schema.fields.iter().enumerate().map(|(index, def)| Field::new(index, def))
    }

    /// One field, by name or id.
    pub fn field(&self, key: impl FieldKey) -> Option<Field<'_>> {
        let index = key.index(&self.schema)?;
        Some(Field::new(index, self.schema.fields.get(index)?))
    }

    /// Reads a query once, to test cards with it or to run it often.
    pub fn query(&self, text: &str) -> Result<Query, QueryError> {
        Query::parse(self, text)
    }

    /// The cards that match a query, in id order unless it has an `order:`.
    pub fn search(&self, query: &str) -> Result<Vec<Card<'_>>, QueryError> {
        self.query(query)?.search(self)
    }

    /// A card's width and height in card units.
    pub fn card_size(&self) -> Result<[f32; 2], Error> {
        Ok(self.drawing()?.plan.layout.size)
    }

    /// A printed card's width and height in millimetres, if the layout gives them.
    pub fn print_size(&self) -> Result<Option<[f32; 2]>, Error> {
        Ok(self.drawing()?.plan.layout.print)
    }

    /// The height in pixels of a card that is `width` pixels wide.
    pub fn height_for(&self, width: u32) -> Result<u32, Error> {
        Ok(self.drawing()?.plan.layout.height_for(width))
    }

    /// The width in pixels that pictures and glyphs were baked for. Wider cards are scaled up.
    pub fn max_width(&self) -> Result<u32, Error> {
        Ok(self.drawing()?.plan.layout.max_width)
    }

    /// The names of the ways to lay out a card, with `default` first.
    pub fn styles(&self) -> Result<impl ExactSizeIterator<Item = &str>, Error> {
        Ok(self.drawing()?.plan.layout.styles.iter().map(|style| &*style.name))
    }

    /// The names of the finishes, such as foil, that a card can be drawn with.
    pub fn finishes(&self) -> Result<impl ExactSizeIterator<Item = &str>, Error> {
        Ok(self.drawing()?.plan.layout.finishes.iter().map(|finish| &*finish.name))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.blob.borrow_dependent().bytes
    }

    pub(crate) fn table(&self) -> &ArchivedCards {
        self.blob.borrow_dependent().cards
    }

    /// A field's values in this database's language.
    pub(crate) fn column(&self, field: usize) -> Option<&ArchivedColumn> {
        let View { cards, words, .. } = self.blob.borrow_dependent();
        words
            .columns
            .get(field)
            .filter(|own| !own.texts.ends.is_empty())
            .or(cards.columns.get(field))
    }

    pub(crate) fn storage(&self) -> &Storage {
        self.blob.borrow_owner()
    }

    pub(crate) fn drawing(&self) -> Result<&Drawing, Error> {
        let load = || -> Result<Drawing, Error> {
            let (bytes, section) = (self.bytes(), |tag| find(&self.sections, tag, self.language));
            let layout = read_table(bytes, section(container::LAYOUT)?)?;
            let fonts = read_table(bytes, section(container::FONTS)?)?;
            let images = read_table(bytes, find(&self.sections, container::IMAGES, 0)?)?;
            Ok(Drawing { plan: Plan::new(&self.schema, layout, fonts)?, images })
        };
        let loaded = self.drawing.get_or_init(|| {
            load().map_err(|error| match error {
                Error::Damaged(part) => Some(part),
                _ => None,
            })
        });
        loaded.as_ref().map_err(|part| part.as_ref().map_or(Error::TooNew, Error::damaged))
    }

    /// The content hash and the bytes of a run of bulk pixels.
    pub(crate) fn chunk(&self, index: u32) -> Result<(u64, &[u8]), Error> {
        let pixels = match &self.pack {
            Some(pack) => pack.bytes(),
            None => &self.bytes()[find(&self.sections, container::PIXELS, 0)?.range()],
        };
        let found = self.drawing()?.images.chunks.get(index as usize).and_then(|chunk| {
            let rest = pixels.get(usize::try_from(chunk.offset).ok()?..)?;
            Some((chunk.hash, rest.get(..usize::try_from(chunk.len).ok()?)?))
        });
        found.ok_or_else(|| Error::damaged("its table of pictures"))
    }
}

impl std::fmt::Debug for Database {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Database").field("game", &self.game()).field("cards", &self.len()).finish()
    }
}

/// A tag comes once for each language that has a section of it.
fn find(sections: &[Section], tag: Tag, language: usize) -> Result<&Section, Error> {
    let section = sections.iter().filter(|section| section.tag == tag).nth(language);
    section.ok_or_else(|| Error::damaged("its directory"))
}

/// Checks a small table and makes plain values of it. One that has its checksum and still cannot
/// be read holds a kind of element, say, that a later version added.
fn read_table<T>(blob: &[u8], section: &Section) -> Result<T, Error>
where
    T: rkyv::Archive,
    T::Archived: for<'a> rkyv::bytecheck::CheckBytes<HighValidator<'a, Failure>>
        + rkyv::Deserialize<T, HighDeserializer<Failure>>,
{
    rkyv::from_bytes::<T, Failure>(section.checked(blob)?).map_err(|_| Error::TooNew)
}
