//! Writing a file so that a reader sees the old one or the new one, whole.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What the name of a file still being written starts with. The dot hides it from builds.
pub(crate) const TEMPORARY_PREFIX: &str = ".cardpress-";

/// The path of each [`Unfinished`] of this process.
fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process from any thread, and leaves no file half written.
pub fn exit_cleanly(status: i32) -> ! {
    let paths = unfinished();
    for path in paths.iter() {
        let _ = std::fs::remove_file(path);
    }
    std::process::exit(status)
}

/// A file that is deleted unless it is kept.
pub(crate) struct Unfinished(PathBuf);

impl Unfinished {
    /// A hidden file in the folder of `path`, which is made if need be.
    pub fn beside(path: &Path) -> io::Result<(File, Self)> {
        let own = path
            .with_file_name(format!("{TEMPORARY_PREFIX}{:016x}", RandomState::new().hash_one(0)));
        own.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut paths = unfinished();
        let file = File::create_new(&own)?;
        paths.push(own.clone());
        Ok((file, Self(own)))
    }

    pub fn renamed(mut self, path: &Path) -> io::Result<Self> {
        let mut paths = unfinished();
        let renamed = std::fs::rename(&self.0, path);
        if renamed.is_ok() {
            paths.retain(|own| *own != self.0);
            paths.push(path.into());
            self.0 = path.into();
        }
        drop(paths);
        renamed.map(|()| self)
    }

    pub fn keep(self) {
        unfinished().retain(|own| *own != self.0);
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        let mut paths = unfinished();
        if let Some(index) = paths.iter().position(|own| *own == self.0) {
            let _ = std::fs::remove_file(paths.swap_remove(index));
        }
    }
}

/// Has `write` fill a temporary file, then renames it to `path`. Makes the folder if need be.
pub fn publish(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let (mut file, temporary) = Unfinished::beside(path)?;
    write(&mut file)?;
    drop(file);
    std::fs::rename(&temporary.0, path)?;
    temporary.keep();
    Ok(())
}

/// Publishes a text, unless the file holds it already.
pub(crate) fn refresh(path: &Path, text: &str) -> io::Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    publish(path, |file| file.write_all(text.as_bytes()))
}
