//! Which chunks hold a game's frames, symbols and artworks.

use super::ids::ChunkId;
use super::string_pool::StringPool;
use std::cmp::Ordering;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pictures {
    /// The frames and the symbols.
    pub regions: Vec<Region>,
    /// The file names that cards give for their art, sorted.
    pub art_names: StringPool,
    /// The chunk of each of `art_names`.
    pub art_chunks: Vec<ChunkId>,
}

/// A picture on an atlas page of premultiplied RGBA.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    /// A hash of the picture's own pixels, which caches use as a key.
    pub hash: u64,
    pub page: ChunkId,
    pub page_width: u32,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Pictures {
    /// The chunk that holds the artwork with this file name.
    pub fn artwork(&self, name: &str) -> Option<ChunkId> {
        let (mut low, mut high) = (0, self.art_chunks.len());
        while low < high {
            let middle = low.midpoint(high);
            match self.art_names.get(middle)?.cmp(name) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Some(self.art_chunks[middle]),
            }
        }
        None
    }

    /// Each artwork's file name and its chunk, in the order of the names.
    pub fn artworks(&self) -> impl Iterator<Item = (&str, ChunkId)> {
        let chunks = self.art_chunks.iter().enumerate();
        chunks.filter_map(|(index, chunk)| Some((self.art_names.get(index)?, *chunk)))
    }
}
