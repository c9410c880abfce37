//! A blob on a web server. Its tables are downloaded whole, and each chunk when a draw asks for it.
//!
//! Nothing here touches a network. A draw that lacks chunks fails, and leaves a list of them. The
//! caller fetches those, hands them over, and draws again.

use super::Blob;
use super::storage::Storage;
use crate::error::{self, Error};
use crate::format::container::{Directory, LINK, PIXELS};
use crate::model::ids::ChunkId;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// The chunks of one file that have arrived, and those that are wanted.
pub(super) struct Downloads {
    /// There is one for each chunk of the file's index.
    arrived: Box<[OnceLock<Box<[u8]>>]>,
    wanted: Mutex<BTreeSet<usize>>,
}

/// A chunk that a draw lacked.
#[derive(Clone, Copy, Debug)]
pub struct WantedChunk {
    /// Which file has it: 0 is the whole game, 1 its first patch, and so on.
    pub file: usize,
    /// Its place in that file's index of chunks.
    pub index: usize,
    /// Where it starts in that file, or in its pack if it is a live blob.
    pub offset: u64,
    pub len: u64,
}

impl Downloads {
    /// The chunk with this place in the index. If it has not arrived, it is wanted from now on.
    pub fn get(&self, index: usize) -> Result<&[u8], Error> {
        self.arrived[index].get().map(Box::as_ref).ok_or_else(|| {
            self.wanted().insert(index);
            Error::NoPixels
        })
    }

    fn wanted(&self) -> MutexGuard<'_, BTreeSet<usize>> {
        self.wanted.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Blob {
    /// How many of a file's first bytes [`Self::from_tables`] needs. `start` must hold its directory.
    pub fn tables_len(start: &[u8]) -> Result<u64, Error> {
        let directory = Directory::read_start(start)?;
        // Format 1 does not name its chunks by their hashes, so only the whole file can be checked.
        let pixels = directory.get(PIXELS, 0).filter(|_| directory.version > 1);
        Ok(pixels.map_or(directory.file_len(), |pixels| pixels.offset))
    }

    /// Opens a blob or a patch from its first [`Self::tables_len`] bytes, and checks them all.
    pub fn from_tables(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        let storage = Storage::adopt(bytes);
        let (expected, found) = (Self::tables_len(storage.bytes())?, storage.bytes().len() as u64);
        if found < expected {
            return Err(Error::Truncated { expected, found });
        }
        let directory = Directory::read_start(storage.bytes())?;
        for section in directory.sections.iter().filter(|section| section.offset < expected) {
            section.checked(storage.bytes())?;
        }
        let is_whole = expected == directory.file_len() && directory.get(LINK, 0).is_none();
        let mut blob = Self::with_directory(storage, directory, 0)?;
        if !is_whole {
            let arrived = blob.chunk_index()?.chunks.iter().map(|_| OnceLock::new()).collect();
            blob.downloads = Some(Arc::new(Downloads { arrived, wanted: Mutex::default() }));
        }
        Ok(blob)
    }

    /// Gives a live blob from [`Self::from_tables`] all of its pack at once.
    pub fn with_pack_bytes(self, bytes: Vec<u8>) -> Self {
        Self { pack: Some(Storage::adopt(bytes)), downloads: None, ..self }
    }

    /// The chunks that draws have lacked since the last call, in this blob and in what it patches.
    pub fn take_wanted_chunks(&self) -> Result<Vec<WantedChunk>, Error> {
        let mut wanted = Vec::new();
        for (file, layer) in self.oldest_first().into_iter().enumerate() {
            let Some(downloads) = &layer.downloads else { continue };
            let start = layer.directory.get(PIXELS, 0).map_or(0, |pixels| pixels.offset);
            for index in std::mem::take(&mut *downloads.wanted()) {
                let chunk = layer.chunk_index()?.chunks[index];
                let offset = start.saturating_add(chunk.offset);
                wanted.push(WantedChunk { file, index, offset, len: chunk.len });
            }
        }
        Ok(wanted)
    }

    /// Takes the bytes of a [`WantedChunk`], if they have its hash.
    pub fn supply_chunk(&self, file: usize, index: usize, bytes: Vec<u8>) -> Result<(), Error> {
        let find = || {
            let layer = *self.oldest_first().get(file)?;
            let chunk = layer.chunk_index().ok()?.chunks.get(index)?;
            layer.downloads.as_ref()?.arrived.get(index).filter(|_| ChunkId::of(&bytes) == chunk.id)
        };
        find().ok_or_else(|| error::damaged("its pixels"))?.get_or_init(|| bytes.into());
        Ok(())
    }

    fn oldest_first(&self) -> Vec<&Self> {
        let mut layers = Vec::from_iter(self.layers());
        layers.reverse();
        layers
    }
}
