//! The `CHNK` section: where each chunk lies among the bulk pixels, and how it is encoded.
//!
//! The other tables name a chunk by its hash alone. So only this one changes when the same pixels
//! lie in a blob, in the pack of a live blob, or in the base of a patch.

use crate::model::ids::ChunkId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChunkIndex {
    /// Sorted by id, with each id once.
    pub chunks: Vec<Chunk>,
}

/// A run of bulk pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chunk {
    pub id: ChunkId,
    pub codec: Codec,
    /// How many bytes after the start of the bulk pixels it starts.
    pub offset: u64,
    pub len: u64,
}

/// How the bytes of a chunk are to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Codec {
    /// The bytes are rows of pixels, and can be drawn from where they lie.
    #[default]
    Raw,
    /// The bytes are one artwork at several sizes, as [`super::art`] lays them out.
    JpegLevels,
    /// The bytes are rows of pixels, compressed as [`super::deflated`] says.
    Deflated,
}

impl ChunkIndex {
    /// Takes chunks in any order. Those that are listed twice are kept once.
    pub fn new(mut chunks: Vec<Chunk>) -> Self {
        chunks.sort_by_key(|chunk| chunk.id);
        chunks.dedup_by_key(|chunk| chunk.id);
        Self { chunks }
    }

    pub fn get(&self, id: ChunkId) -> Option<&Chunk> {
        let index = self.chunks.binary_search_by_key(&id, |chunk| chunk.id).ok()?;
        Some(&self.chunks[index])
    }
}
