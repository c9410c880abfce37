//! Writing a file so that a reader sees the old one or the new one, whole.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// What the name of a file still being written starts with. The dot hides it from builds.
pub(crate) const TEMPORARY_PREFIX: &str = ".cardpress-";

/// Has `write` fill a temporary file, then renames it to `path`. Makes the folder if need be.
pub fn publish(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let mut temporary =
        tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)?;
    write(temporary.as_file_mut())?;
    temporary.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Publishes a text, unless the file holds it already.
pub(crate) fn refresh(path: &Path, text: &str) -> io::Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    publish(path, |file| file.write_all(text.as_bytes()))
}
