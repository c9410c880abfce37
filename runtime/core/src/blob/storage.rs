//! The bytes behind a blob: a memory map, or memory that the caller gave.

use rkyv::util::AlignedVec;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

/// The strictest alignment of anything in an archive.
const ALIGN: usize = 8;

#[derive(Clone)]
pub(super) struct Storage(pub SharedBytes);

pub(super) type SharedBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

impl Storage {
    #[allow(unsafe_code, reason = "a file cannot be mapped without it")]
    pub fn map(path: &Path) -> io::Result<Self> {
        let file = &File::open(path)?;
        if file.metadata()?.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // SAFETY: a map is sound while nobody rewrites the mapped bytes. Cardpress publishes by
        // rename and only appends to a pack, and `Database::open` asks the same of its callers.
        Ok(Self(Arc::new(unsafe { memmap2::Mmap::map(file)? })))
    }

    /// Takes memory that the caller gave. It copies the bytes only if they are misaligned.
    pub fn adopt(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        let storage = Self(Arc::new(bytes));
        if storage.bytes().as_ptr().addr().is_multiple_of(ALIGN) {
            return storage;
        }
        let mut copy = AlignedVec::<16>::with_capacity(storage.bytes().len());
        copy.extend_from_slice(storage.bytes());
        Self(Arc::new(copy))
    }

    pub fn bytes(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}
