//! Live blobs, whose bulk pixels lie in a second file beside them, called a pack.

use super::Blob;
use super::storage::Storage;
use crate::error::{self, Error};
use crate::format::container::{Directory, LINK};
use std::path::Path;

impl Blob {
    /// Reads a blob into memory, so that any system lets its file be replaced. It checks all of it
    /// that `previous`, which is an earlier build at the same path, does not vouch for.
    pub fn load(path: &Path, previous: Option<&Self>) -> Result<Self, Error> {
        let blob = Self::with_pack(path, |path| std::fs::read(path).map(Storage::adopt))?;
        let blob = blob.unless_patch()?;
        blob.verify_sections()?;
        blob.verify_tables()?;
        // At the start, reading a whole pack would hold up a game for as long as its art is large.
        if let Some(previous) = previous.filter(|_| blob.pack.is_some()) {
            let is_same_pack = previous.pack_name()? == blob.pack_name()?;
            let known = previous.pack.as_ref().filter(|_| is_same_pack);
            blob.verify_pack(known.map_or(0, |pack| pack.bytes().len() as u64))?;
        }
        Ok(blob)
    }

    /// Whether these are the bytes of a live blob.
    pub fn is_live(bytes: &[u8]) -> bool {
        Directory::read(bytes).is_ok_and(|directory| directory.get(LINK, 0).is_some())
    }

    /// The file name of the pack, if the blob has one.
    pub fn pack_name(&self) -> Result<Option<&str>, Error> {
        let Some(section) = self.directory.get(LINK, 0) else { return Ok(None) };
        let name = std::str::from_utf8(section.checked(self.bytes())?).ok();
        let is_beside = |name: &&str| name.ends_with(".pixels") && !name.contains(['/', '\\', ':']);
        name.filter(is_beside).map(Some).ok_or_else(|| section.damaged())
    }

    /// Opens the blob at `path` from what `read` gives, and maps its pack. The map keeps the
    /// pixels for as long as the blob lives, even once the pack is deleted.
    pub(super) fn with_pack(
        path: &Path,
        read: impl Fn(&Path) -> std::io::Result<Storage>,
    ) -> Result<Self, Error> {
        let mut missing = None;
        loop {
            let mut blob = Self::new(read(path).map_err(error::io(path))?)?;
            blob.path = Some(path.into());
            let Some(pack) = blob.pack_name()?.map(|name| path.with_file_name(name)) else {
                return Ok(blob);
            };
            // A link could lead anywhere, and a pipe would never open.
            let mapped = pack.symlink_metadata().and_then(|found| match found.is_file() {
                true => Storage::map(&pack),
                false => Err(std::io::Error::other("it is not a plain file")),
            });
            match mapped {
                Ok(storage) => {
                    blob.pack = Some(storage);
                    return Ok(blob);
                }
                Err(cause) if missing.as_ref() == Some(&pack) => {
                    return Err(error::io(&pack)(cause));
                }
                // The watcher may have just moved on to a new blob and a new pack.
                Err(_) => missing = Some(pack),
            }
        }
    }
}
