//! Keeping reads and writes inside a folder that anyone may have made.

use super::system::real_path;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// 300,000 cards in one file take half of this, and no picture or font needs more.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

pub(super) fn escape() -> io::Error {
    io::Error::other("it links to a place outside the project; copy it in, or delete the link")
}

/// Where a path leads, once its links are followed. Its end need not exist.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(Path::new(".").join(path))?;
    let known = path.ancestors().find(|above| above.symlink_metadata().is_ok()).unwrap_or(&path);
    let (mut real, rest) = (real_path(known)?, path.strip_prefix(known).unwrap_or(&path));
    if rest.components().any(|part| part == Component::ParentDir) {
        return Err(io::ErrorKind::NotFound.into());
    }
    real.extend(rest);
    Ok(real)
}

/// Where a path leads, if that is inside `root`.
pub fn confine(root: &Path, path: &Path) -> io::Result<PathBuf> {
    let real = resolve(path)?;
    if real.starts_with(resolve(root)?) { Ok(real) } else { Err(escape()) }
}

/// The bytes of a source file, which may be a link to another inside `root`.
pub fn read_within(root: &Path, path: &Path) -> io::Result<Vec<u8>> {
    read_all(open_plain(&confine(root, path)?)?, MAX_FILE_BYTES)
}

/// Where a path leads, if that is inside `root` and is a plain file or nothing.
pub fn confine_file(root: &Path, path: &Path) -> io::Result<PathBuf> {
    let real = confine(root, path)?;
    if real.exists() { open_plain(&real).map(|_| real) } else { Ok(real) }
}

/// Opens a file that is no link, which may lead anywhere, and no pipe or device, which may never end.
pub fn open_plain(path: &Path) -> io::Result<File> {
    match path.symlink_metadata()?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is not a plain file")),
    }
}

pub fn read_all(file: File, limit: u64) -> io::Result<Vec<u8>> {
    let len = file.metadata()?.len();
    if len > limit {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", limit >> 20)));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len as usize + 1)?;
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
