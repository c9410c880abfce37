//! Finding a chunk of pixels: in a blob, in its pack, among its downloads, or in a blob that it patches.

use super::Blob;
use crate::error::{self, Error};
use crate::format::chunks::{ChunkIndex, Codec};
use crate::format::{self, container, deflated};
use crate::model::ids::ChunkId;
use std::borrow::Cow;
use std::collections::BTreeSet;

/// A chunk as it is stored.
#[derive(Clone, Copy)]
pub struct StoredChunk<'a> {
    pub codec: Codec,
    pub bytes: &'a [u8],
}

impl<'a> StoredChunk<'a> {
    /// The rows of a page of frames, symbols or glyphs.
    pub fn to_page(self) -> Result<Cow<'a, [u8]>, Error> {
        let rows = match self.codec {
            Codec::Raw => Some(self.bytes.into()),
            Codec::Deflated => deflated::decode(self.bytes).map(Cow::Owned),
            Codec::JpegLevels => None,
        };
        rows.ok_or_else(|| error::damaged("an atlas"))
    }
}

impl Blob {
    /// It is false for a blob that was built with `--data-only`, and for any patch of that.
    pub fn has_pixels(&self) -> bool {
        self.layers().all(|layer| layer.downloads.is_some() || layer.own_pixels().is_some())
    }

    pub fn chunk(&self, id: ChunkId) -> Result<StoredChunk<'_>, Error> {
        for layer in self.layers() {
            if let Some(chunk) = layer.own_chunk(id)? {
                return Ok(chunk);
            }
        }
        Err(damaged_index())
    }

    /// The levels of an artwork, as [`format::art`] lays them out.
    pub fn art_levels(&self, id: ChunkId) -> Result<&[u8], Error> {
        let chunk = self.chunk(id)?;
        if chunk.codec == Codec::JpegLevels { Ok(chunk.bytes) } else { Err(damaged_index()) }
    }

    /// Every chunk that the tables of any language name.
    pub fn named_chunks(&self) -> Result<BTreeSet<ChunkId>, Error> {
        let mut named = BTreeSet::new();
        for language in 0..self.schema.languages.len() {
            let blob = self.translation(language)?.map_or(self, |other| other);
            let resources = &blob.prepared_layout()?.resources;
            named.extend(resources.fonts.iter().flat_map(|font| font.face.chunks()));
            named.extend(resources.pictures.chunks());
        }
        Ok(named)
    }

    fn own_chunk(&self, id: ChunkId) -> Result<Option<StoredChunk<'_>>, Error> {
        if let Some(downloads) = &self.downloads {
            let chunks = &self.chunk_index()?.chunks;
            let Ok(index) = chunks.binary_search_by_key(&id, |chunk| chunk.id) else {
                return Ok(None);
            };
            return Ok(Some(StoredChunk {
                codec: chunks[index].codec,
                bytes: downloads.get(index)?,
            }));
        }
        let pixels = self.own_pixels().ok_or(Error::NoPixels)?;
        let Some(chunk) = self.chunk_index()?.get(id) else { return Ok(None) };
        let bytes = usize::try_from(chunk.offset)
            .ok()
            .and_then(|offset| pixels.get(offset..)?.get(..usize::try_from(chunk.len).ok()?));
        Ok(Some(StoredChunk { codec: chunk.codec, bytes: bytes.ok_or_else(damaged_index)? }))
    }

    pub(super) fn chunk_index(&self) -> Result<&ChunkIndex, Error> {
        self.chunks.get_or_load(|| format::read_chunk_index(self.bytes(), &self.directory))
    }

    fn own_pixels(&self) -> Option<&[u8]> {
        match &self.pack {
            Some(pack) => Some(pack.bytes()),
            None => Some(&self.bytes()[self.directory.get(container::PIXELS, 0)?.range()]),
        }
    }
}

fn damaged_index() -> Error {
    error::damaged("its table of pictures")
}
