//! The `IMGS` section: where atlas pages and art lie among the bulk pixels.

use super::cards::Pool;
use rkyv::{Archive, Deserialize, Serialize};

#[derive(Archive, Serialize, Deserialize, Debug, Default)]
pub struct Images {
    /// Every other table names bulk pixels by an index into this.
    pub chunks: Vec<Chunk>,
    /// Frames and symbols.
    pub regions: Vec<Region>,
    /// Sorted file names, as cards give them.
    pub art_names: Pool,
    /// The chunk of each name.
    pub art_chunks: Vec<u32>,
}

/// A run of the bulk pixels.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug)]
pub struct Chunk {
    pub hash: u64,
    pub offset: u64,
    pub len: u64,
}

/// A picture on an atlas page of raw, premultiplied RGBA.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub struct Region {
    /// Of the picture's own pixels.
    pub hash: u64,
    pub page: u32,
    pub page_width: u32,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Images {
    /// The chunk that holds the artwork with this file name.
    pub fn art(&self, name: &str) -> Option<u32> {
        let (mut low, mut high) = (0, self.art_chunks.len());
        while low < high {
            let middle = low.midpoint(high);
            match self.art_names.get(middle)?.cmp(name) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(self.art_chunks[middle]),
            }
        }
        None
    }
}
