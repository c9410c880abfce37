//! The chunks of a blob: its fonts' atlases, its pages of frames, and its artworks.

use crate::bake::{Artwork, Baked, Baker, ChunkInfo, Page};
use cardpress_core::format::chunks::{Chunk, Codec};
use cardpress_core::model::pictures::{Crop, Pictures};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;

pub(crate) struct Pixels(Baked);

/// A chunk that is to be written.
pub(crate) struct PendingChunk<'a> {
    pub info: ChunkInfo,
    content: Content<'a>,
}

enum Content<'a> {
    Page(&'a Page),
    /// Its bytes are on disk until they are wanted, so memory does not grow with a game's art.
    Artwork(&'a Artwork),
}

impl<'a> PendingChunk<'a> {
    pub fn bytes(&self, baker: &Baker) -> io::Result<Cow<'a, [u8]>> {
        match self.content {
            Content::Page(page) => Ok(page.bytes.as_slice().into()),
            Content::Artwork(artwork) => baker.artwork_bytes(artwork).map(Cow::Owned),
        }
    }

    /// Its entry in the index of chunks, if it is written at this offset.
    pub fn at(&self, offset: u64) -> Chunk {
        let codec = match self.content {
            Content::Page(page) => page.codec,
            Content::Artwork(_) => Codec::JpegLevels,
        };
        Chunk { id: self.info.id, codec, offset, len: self.info.len }
    }
}

impl Pixels {
    pub fn new(baked: Baked) -> Self {
        Self(baked)
    }

    /// Each distinct chunk, in the order in which a blob stores them.
    pub fn chunks(&self) -> impl Iterator<Item = PendingChunk<'_>> {
        let Baked { fonts, atlases, artworks, .. } = &self.0;
        let faces = fonts.iter().flat_map(|fonts| &fonts.faces);
        let pages = faces.flat_map(|font| &font.pages).chain(&atlases.pages);
        let pages = pages.map(|page| (page.chunk, Content::Page(page)));
        let artworks = artworks.iter().map(|artwork| (artwork.chunk, Content::Artwork(artwork)));
        let mut seen = BTreeSet::new();
        let all = pages.chain(artworks).map(|(info, content)| PendingChunk { info, content });
        all.filter(move |chunk| seen.insert(chunk.info.id))
    }

    pub fn pictures(&self) -> Pictures {
        let (regions, halves) = (self.0.atlases.regions.clone(), self.0.atlases.halves.clone());
        let mut pictures = Pictures { regions, halves, ..Pictures::default() };
        for artwork in &self.0.artworks {
            pictures.art_names.push(&artwork.name);
            pictures.art_chunks.push(artwork.chunk.id);
        }
        if self.0.artworks.iter().any(|artwork| artwork.crop != Crop::default()) {
            pictures.art_crops = self.0.artworks.iter().map(|artwork| artwork.crop).collect();
        }
        pictures
    }
}
