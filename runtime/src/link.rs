//! Live blobs, whose bulk pixels lie in a pack beside them.

use crate::format::container::LINK;
use crate::storage::Storage;
use crate::{Database, Error};
use std::path::Path;

impl Database {
    /// The file name of the pack, if the blob has one.
    pub(crate) fn link(&self) -> Result<Option<&str>, Error> {
        let Some(section) = self.sections.iter().find(|section| section.tag == LINK) else {
            return Ok(None);
        };
        let name = std::str::from_utf8(section.checked(self.bytes())?).ok();
        let beside = |name: &&str| name.ends_with(".pixels") && !name.contains(['/', '\\', ':']);
        name.filter(beside).map(Some).ok_or_else(|| section.damaged())
    }

    /// Opens the blob at `path` from what `read` gives, and maps its pack. The map keeps the
    /// pixels for as long as the database lives, even once the pack is deleted.
    pub(crate) fn with_pack(
        path: &Path,
        read: impl Fn(&Path) -> std::io::Result<Storage>,
    ) -> Result<Self, Error> {
        let mut missing = None;
        loop {
            let mut db = Self::new(read(path).map_err(Error::io(path))?)?;
            let Some(pack) = db.link()?.map(|name| path.with_file_name(name)) else {
                return Ok(db);
            };
            // A link could lead anywhere, and a pipe would never open.
            let mapped = pack.symlink_metadata().and_then(|found| match found.is_file() {
                true => Storage::map(&pack),
                false => Err(std::io::Error::other("it is not a plain file")),
            });
            match mapped {
                Ok(storage) => {
                    db.pack = Some(storage);
                    return Ok(db);
                }
                Err(error) if missing.as_ref() == Some(&pack) => {
                    return Err(Error::io(&pack)(error));
                }
                // The watcher may have just moved on to a new blob and a new pack.
                Err(_) => missing = Some(pack),
            }
        }
    }
}

/// Reads a blob into memory, so that any system lets it be replaced, and checks all of it that
/// `previous` does not vouch for.
pub fn load(path: &Path, previous: Option<&Database>) -> Result<Database, Error> {
    let db = Database::with_pack(path, |path| std::fs::read(path).map(Storage::adopt))?;
    db.verify_tables()?;
    // At the start, reading a whole pack would hold up a game for as long as its art is large.
    if let Some(previous) = previous.filter(|_| db.pack.is_some()) {
        let same_pack = previous.link()? == db.link()?;
        let known =
            previous.pack.as_ref().filter(|_| same_pack).map_or(0, |pack| pack.bytes().len());
        db.verify_pack(known as u64)?;
    }
    Ok(db)
}
