//! The pages of a blob's atlases, which are unpacked when they are first needed.

use super::cache::Item;
use super::key::Key;
use super::painter::Painter;
use super::store::Retention;
use cardpress_core::error::Error;
use cardpress_core::format::chunks::Codec;
use cardpress_core::model::ids::ChunkId;
use std::sync::Arc;

/// The rows of a page of frames, symbols or glyphs.
pub(super) enum Page<'a> {
    /// It is stored raw, and is read where it lies.
    Mapped(&'a [u8]),
    Unpacked(Arc<UnpackedPage>),
}

pub(super) struct UnpackedPage(Vec<u8>);

impl Item for UnpackedPage {
    fn bytes(&self) -> usize {
        self.0.capacity()
    }
}

impl Page<'_> {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Mapped(bytes) => bytes,
            Self::Unpacked(page) => &page.0,
        }
    }
}

impl<'a> Painter<'a> {
    pub(super) fn page(&self, id: ChunkId) -> Result<Page<'a>, Error> {
        let chunk = self.blob.chunk(id)?;
        if chunk.codec == Codec::Raw {
            return Ok(Page::Mapped(chunk.bytes));
        }
        let unpack = || Ok(UnpackedPage(chunk.to_page()?.into_owned()));
        self.cache.get_or_make(Key::new(id.0), Retention::Kept, unpack).map(Page::Unpacked)
    }
}
