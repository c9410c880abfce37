//! The bulk pixels of a live blob: a file that is only added to, so a save writes only new pixels.

use super::Pixels;
use crate::bake::{Baker, ChunkInfo};
use cardpress_core::format::chunks::ChunkIndex;
use cardpress_core::format::container::SECTION_ALIGN;
use cardpress_core::model::ids::ChunkId;
use cardpress_source::files::{Unfinished, is_unused, mark_in_use, open_plain};
use std::collections::BTreeMap;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// A pack is written afresh once it is twice what its blob needs, and this much more.
const SLACK: u64 = 16 << 20;
const EXTENSION: &str = ".pixels";

pub(crate) struct Pack {
    file: File,
    /// This tells another watcher not to delete it.
    _mark: Option<File>,
    path: PathBuf,
    /// Where each chunk that it holds starts.
    offsets: BTreeMap<ChunkId, u64>,
    end: u64,
    /// Until a blob names it, it is deleted on the way out.
    unfinished: Option<Unfinished>,
}

impl Pack {
    /// A new pack beside a blob: `<game>.<random>.pixels`.
    pub fn create(blob: &Path) -> io::Result<Self> {
        let path =
            blob.with_extension(format!("{:016x}{EXTENSION}", RandomState::new().hash_one(0)));
        // It gets its name only once it is marked as in use.
        let (file, unfinished) = Unfinished::beside(&path)?;
        // A file system that cannot do that only risks a second watcher's pack.
        let _mark = mark_in_use(unfinished.path());
        let unfinished = unfinished.renamed(&path)?;
        Ok(Self {
            file,
            _mark,
            path,
            offsets: BTreeMap::new(),
            end: 0,
            unfinished: Some(unfinished),
        })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Its file, while no blob names it.
    pub fn unfinished(&self) -> Option<&Unfinished> {
        self.unfinished.as_ref()
    }

    /// Whether it is still there, and mostly of use to these pixels.
    pub fn suits(&self, pixels: &Pixels) -> bool {
        let needed: u64 = pixels.chunks().map(|chunk| chunk.info.len).sum();
        self.is_whole() && self.end <= needed * 2 + SLACK
    }

    pub fn is_whole(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| metadata.len() == self.end)
    }

    /// Adds the chunks that it lacks, and says where each one lies.
    pub fn place(&mut self, pixels: &Pixels, baker: &Baker) -> io::Result<ChunkIndex> {
        let mut chunks = Vec::new();
        for chunk in pixels.chunks() {
            let ChunkInfo { id, len } = chunk.info;
            if len > 0 && !self.offsets.contains_key(&id) {
                let offset = self.end.next_multiple_of(SECTION_ALIGN);
                self.file.seek(SeekFrom::Start(offset))?;
                self.file.write_all(&chunk.bytes(baker)?)?;
                self.offsets.insert(id, offset);
                self.end = offset + len;
            }
            chunks.push(chunk.at(self.offsets.get(&id).copied().unwrap_or(0)));
        }
        Ok(ChunkIndex::new(chunks))
    }

    /// Once a blob names this pack, deletes the others that no watcher holds. A reader that has one
    /// mapped keeps its pixels: the system frees them after the map, or else refuses.
    pub fn replace_others(&mut self, blob: &Path) {
        let Some(unfinished) = self.unfinished.take() else { return };
        unfinished.keep();
        for entry in
            blob.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten()
        {
            let path = entry.path();
            let is_pack = path.to_string_lossy().ends_with(EXTENSION)
                && path.with_extension("").file_stem() == blob.file_stem();
            if is_pack && path != self.path && open_plain(&path).is_ok() && is_unused(&path) {
                let _ = std::fs::remove_file(path);
            }
        }
    }
}
