//! From checked cards and baked pixels to the sections of a blob.

pub(crate) mod columns;
mod pack;
mod write;

pub(crate) use pack::Pack;
pub(crate) use write::{directory, write, write_tables};

use crate::Diagnostic;
use crate::bake::{Artwork, Atlases, BakedFace, Baker, Extent};
use crate::validate::CardFile;
use cardpress_runtime::format::container::{self, Tag};
use cardpress_runtime::format::fonts::{Face, Fonts};
use cardpress_runtime::format::images::{Chunk, Images};
use cardpress_runtime::format::layout::Layout;
use cardpress_runtime::format::schema::Schema;
use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::Arc;

/// The baked pixels of a game. Its chunks are the faces, then the pages, then the artworks.
pub(crate) struct Pixels {
    pub faces: Vec<Arc<BakedFace>>,
    pub atlases: Arc<Atlases>,
    /// Sorted by name.
    pub artworks: Vec<(String, Artwork)>,
}

impl Pixels {
    pub fn extents(&self) -> impl Iterator<Item = Extent> {
        let faces = self.faces.iter().map(|face| face.extent());
        let pages = self.atlases.pages.iter().map(|(extent, _)| *extent);
        faces.chain(pages).chain(self.artworks.iter().map(|(_, artwork)| artwork.extent))
    }

    pub fn chunk(&self, index: usize, baker: &Baker) -> io::Result<Cow<'_, [u8]>> {
        let (faces, pages) = (self.faces.len(), self.atlases.pages.len());
        Ok(match index {
            _ if index < faces => Cow::Borrowed(&self.faces[index].atlas),
            _ if index < faces + pages => Cow::Borrowed(&self.atlases.pages[index - faces].1),
            _ => baker.artwork_bytes(&self.artworks[index - faces - pages].1)?.into(),
        })
    }

    /// The chunks laid end to end, with equal ones stored once.
    pub fn packed(&self) -> Vec<Chunk> {
        let (mut offsets, mut end) = (BTreeMap::new(), 0_u64);
        let place = |Extent { hash, len }| {
            let offset = *offsets.entry((hash, len)).or_insert_with(|| {
                let offset = end.next_multiple_of(container::SECTION_ALIGN);
                end = offset + len;
                offset
            });
            Chunk { hash, offset, len }
        };
        self.extents().map(place).collect()
    }

    pub fn images(&self, chunks: Vec<Chunk>) -> Images {
        let mut images =
            Images { chunks, regions: self.atlases.regions.clone(), ..Images::default() };
        images.regions.iter_mut().for_each(|region| region.page += self.faces.len() as u32);
        let first = self.faces.len() + self.atlases.pages.len();
        for (index, (name, _)) in self.artworks.iter().enumerate() {
            images.art_names.push(name);
            images.art_chunks.push((first + index) as u32);
        }
        images
    }
}

/// `first` is the chunk of the first face's atlas.
pub(crate) fn fonts(faces: &[Arc<BakedFace>], first: usize) -> Fonts {
    let face = |(atlas, baked): (u32, &Arc<BakedFace>)| Face { atlas, ..baked.face.clone() };
    Fonts { faces: (first as u32..).zip(faces).map(face).collect() }
}

/// A game that has passed every check.
pub(crate) struct Compiled {
    /// The source's is first.
    pub languages: Vec<Tables>,
    pub pixels: Pixels,
    pub files: Vec<Arc<CardFile>>,
}

/// What each language has of its own.
pub(crate) struct Tables {
    pub schema: Schema,
    pub layout: Layout,
    pub table: Arc<columns::Table>,
    /// Its part of [`Pixels::faces`].
    pub faces: Range<usize>,
}

impl Compiled {
    /// Every section but the bulk pixels, given where the chunks lie among those.
    pub fn tables(&self, chunks: Vec<Chunk>) -> Result<Vec<(Tag, AlignedVec)>, Diagnostic> {
        let mut tables = Vec::new();
        for Tables { schema, layout, table, faces } in &self.languages {
            tables.extend([
                (container::SCHEMA, rkyv::to_bytes::<Failure>(schema)),
                (container::LAYOUT, rkyv::to_bytes(layout)),
                (
                    container::FONTS,
                    rkyv::to_bytes(&fonts(&self.pixels.faces[faces.clone()], faces.start)),
                ),
                (container::CARDS, columns::archive(&table.cards)),
            ]);
        }
        tables.push((container::IMAGES, rkyv::to_bytes(&self.pixels.images(chunks))));
        let tables = tables.into_iter().map(|(tag, bytes)| Ok((tag, bytes?)));
        tables.collect::<Result<_, Failure>>().map_err(|_| columns::too_large())
    }
}
