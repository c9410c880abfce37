//! The results of slow stages, kept by a hash of all that decides them.

use cardpress_core::hash;
use cardpress_frontend::memo::{self, Memo, lock};
use cardpress_source::files::{File, open_plain, publish, read_all, remove_abandoned};
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

/// Raise this when a baker's output changes.
const RECIPES: u32 = 9;
/// Entries that the last build did not use are kept up to this size, so that undoing an edit or
/// switching branches is quick.
const SPARE_BYTES: u64 = 64 << 20;
/// A tiny entry still takes this much of the disk.
const BLOCK: u64 = 4096;
/// No baker makes a larger entry, so a larger file is not one.
const MAX_ENTRY_BYTES: u64 = 2 << 30;

/// A hash of a recipe's inputs.
pub(crate) fn key(inputs: impl Debug) -> u64 {
    memo::key((env!("CARGO_PKG_VERSION"), RECIPES, inputs))
}

/// Results on disk. A cache that cannot be read or written only makes a build slower.
pub(crate) struct Cache {
    folder: PathBuf,
    /// Each file's path from the project, and the hash of its bytes.
    contents: Memo<(Arc<str>, u64)>,
    /// The bytes added since the last pruning.
    written: AtomicU64,
    used: Mutex<BTreeSet<u64>>,
}

impl Cache {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            contents: Memo::default(),
            written: AtomicU64::new(0),
            used: Mutex::default(),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A hash of a file's bytes. They are read again only if its signature has changed.
    pub fn content(&self, file: &File) -> io::Result<u64> {
        let read = || Ok((file.shown.as_str().into(), hash(&file.read()?)));
        self.contents.get_or_make(file.identity(), read).map(|(_, hash)| hash)
    }

    /// As [`Self::content`], but remembered between runs: a font of ideographs is tens of megabytes.
    pub fn lasting_content(&self, file: &File) -> io::Result<u64> {
        let read = || Ok::<_, io::Error>(self.content(file)?.to_le_bytes().to_vec());
        let bytes = self.bytes(key(("content", file.identity())), read)?;
        Ok(u64::from_le_bytes(bytes.try_into().unwrap_or_default()))
    }

    /// The bytes that [`Self::content`] hashed. Others would be cached under the wrong key.
    pub fn read(&self, file: &File) -> io::Result<Vec<u8>> {
        let (wanted, bytes) = (self.content(file)?, file.read()?);
        if hash(&bytes) == wanted {
            Ok(bytes)
        } else {
            Err(io::Error::other("it is still being written"))
        }
    }

    /// Forgets the hashes of the files at or under these paths, or of all files.
    pub fn forget(&mut self, paths: Option<&BTreeSet<PathBuf>>) {
        let named = |shown: &str| {
            paths
                .is_none_or(|paths| Path::new(shown).ancestors().any(|above| paths.contains(above)))
        };
        self.contents.retain(|(shown, _)| !named(shown));
    }

    /// Marks an entry as one that pruning must keep.
    pub fn keep(&self, key: u64) {
        lock(&self.used).insert(key);
    }

    /// An entry is its bytes, then their hash.
    pub fn load(&self, key: u64) -> Option<Vec<u8>> {
        self.keep(key);
        let file = open_plain(&self.folder.join(format!("{key:016x}"))).ok()?;
        let mut bytes = read_all(file, MAX_ENTRY_BYTES).ok()?;
        let (body, sum) = bytes.split_last_chunk()?;
        let len = (hash(body) ^ key == u64::from_le_bytes(*sum)).then_some(body.len())?;
        bytes.truncate(len);
        Some(bytes)
    }

    pub fn store(&self, key: u64, bytes: &[u8]) {
        self.written.fetch_add((bytes.len() as u64).max(BLOCK), Ordering::Relaxed);
        let (path, sum) =
            (self.folder.join(format!("{key:016x}")), (hash(bytes) ^ key).to_le_bytes());
        make_way(&path);
        let _ = publish(&path, |file| file.write_all(bytes).and_then(|()| file.write_all(&sum)));
    }

    pub fn bytes<E>(
        &self,
        key: u64,
        make: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Vec<u8>, E> {
        self.load(key).map_or_else(|| make().inspect(|bytes| self.store(key, bytes)), Ok)
    }

    /// Deletes the oldest of the entries that were not used since the last call. It frees at most
    /// twice what was added, so a card file that is away for a moment keeps its art.
    pub fn prune(&mut self) {
        self.contents.sweep();
        let used = std::mem::take(&mut *lock(&self.used));
        let mut quota = std::mem::take(self.written.get_mut()) * 2;
        if quota == 0 {
            return;
        }
        let mut spare = Vec::new();
        for entry in self.folder.read_dir().into_iter().flatten().flatten() {
            let key = u64::from_str_radix(&entry.file_name().to_string_lossy(), 16);
            if key.is_ok_and(|key| !used.contains(&key))
                && let Ok(metadata) = entry.metadata()
            {
                spare.push((metadata.modified().ok(), metadata.len().max(BLOCK), entry.path()));
            }
        }
        spare.sort();
        let mut held: u64 = spare.iter().map(|(_, len, _)| len).sum();
        for (_, len, path) in spare {
            if held <= SPARE_BYTES || quota == 0 {
                break;
            }
            let _ = std::fs::remove_file(path);
            (held, quota) = (held - len, quota.saturating_sub(len));
        }
        remove_abandoned(&self.folder);
    }
}

/// Deletes whatever has the name of an entry, and any file that has the name of one of the two
/// folders of the cache above it.
pub(crate) fn make_way(entry: &Path) {
    match entry.symlink_metadata() {
        Ok(found) if found.is_dir() => _ = std::fs::remove_dir_all(entry),
        Ok(_) => _ = std::fs::remove_file(entry),
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => {
            let above = entry.ancestors().skip(1).take(2);
            above.filter(|path| !path.is_dir()).for_each(|path| _ = std::fs::remove_file(path));
        }
        Err(_) => {}
    }
}
