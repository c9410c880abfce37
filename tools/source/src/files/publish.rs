//! Writing a file so that a reader sees the old one or the new one, whole.

use super::confine::{MAX_FILE_BYTES, open_plain, read_all};
use super::system::{is_unused, mark_in_use, replace};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, Metadata};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What the name of a file still being written starts with. The dot hides it from builds.
const TEMPORARY_PREFIX: &str = ".cardpress-";
/// Where folders cannot be marked, a temporary file this old belongs to a run that was killed.
const ABANDONED: Duration = Duration::from_secs(3600);

/// The path of each [`Unfinished`] of this process.
fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static PATHS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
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

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a folder, and marks it as in use, which tells [`remove_abandoned`] that the
/// temporary files there have a writer. The system drops the mark of a process that is killed.
fn claim(folder: &Path) -> io::Result<Option<File>> {
    std::fs::create_dir_all(folder)?;
    Ok(mark_in_use(folder))
}

/// Deletes the temporary files that killed runs left in a folder.
pub fn remove_abandoned(folder: &Path) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let found = Vec::from_iter(
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)),
    );
    if found.is_empty() {
        return;
    }
    // This is asked after the listing, so a file that a writer starts later is not listed.
    let has_no_writer = is_unused(folder);
    for entry in found {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if has_no_writer || age() > Some(ABANDONED) {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

/// A file that is deleted unless it is kept.
pub struct Unfinished {
    path: PathBuf,
    claim: Option<File>,
}

impl Unfinished {
    /// A hidden file in the folder of `path`, which is made if need be.
    pub fn beside(path: &Path) -> io::Result<(File, Self)> {
        let claim = claim(folder_of(path))?;
        let own = path
            .with_file_name(format!("{TEMPORARY_PREFIX}{:016x}", RandomState::new().hash_one(0)));
        let mut paths = unfinished();
        let file = File::create_new(&own)?;
        paths.insert(own.clone());
        Ok((file, Self { path: own, claim }))
    }

    /// What `write` makes, with the permissions of the file that it is to replace.
    fn filled(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<Self> {
        let (mut file, temporary) = Self::beside(path)?;
        if let Some(old) = path.symlink_metadata().ok().filter(Metadata::is_file) {
            inherit(&file, &old);
        }
        write(&mut file)?;
        Ok(temporary)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn renamed(mut self, path: &Path) -> io::Result<Self> {
        let mut paths = unfinished();
        let renamed = replace(&self.path, path);
        if renamed.is_ok() {
            paths.remove(&self.path);
            paths.insert(path.into());
            (self.path, self.claim) = (path.into(), None);
        }
        drop(paths);
        renamed.map(|()| self)
    }

    pub fn keep(self) {
        unfinished().remove(&self.path);
    }

    fn finish(self, path: &Path) -> io::Result<()> {
        replace(&self.path, path).map(|()| self.keep())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        let mut paths = unfinished();
        if paths.remove(&self.path) {
            let _ = std::fs::remove_file(&self.path);
        }
    }
}

/// Only root may give a file away, and some file systems have no permissions, so this may fail.
fn inherit(file: &File, old: &Metadata) {
    #[cfg(unix)]
    let permissions = {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
        let _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
        std::fs::Permissions::from_mode(old.mode() & 0o777)
    };
    #[cfg(not(unix))]
    let permissions = old.permissions();
    let _ = file.set_permissions(permissions);
}

/// Has `write` fill a temporary file, then renames it to `path`. Makes the folder if need be.
/// A link at `path` is replaced, and never followed.
pub fn publish(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    publish_with(path, None, write)
}

/// Publishes a file that names another, which is kept from that same moment. An interruption then
/// leaves both or neither.
pub fn publish_with(
    path: &Path,
    named: Option<&Unfinished>,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    tidy_once(folder_of(path));
    let temporary = Unfinished::filled(path, write)?;
    let mut paths = unfinished();
    replace(&temporary.path, path)?;
    for kept in named.into_iter().chain([&temporary]) {
        paths.remove(&kept.path);
    }
    Ok(())
}

/// Listing a folder for each of its thousands of files would take longer than writing them.
fn tidy_once(folder: &Path) {
    static TIDY: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut tidy = TIDY.lock().unwrap_or_else(PoisonError::into_inner);
    if tidy.insert(folder.into()) {
        remove_abandoned(folder);
    }
}

/// Publishes a text, unless the file holds it already.
pub fn refresh(path: &Path, text: &str) -> io::Result<()> {
    let old = open_plain(path).and_then(|file| read_all(file, MAX_FILE_BYTES));
    if old.is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    publish(path, |file| file.write_all(text.as_bytes()))
}

/// Writes source files. Many can be staged before any is put in place, so that a full disk
/// changes none of them.
#[derive(Default)]
pub struct Stage {
    /// One mark for each folder, as one for each file would use up the process's handles.
    claims: BTreeMap<PathBuf, Option<File>>,
}

/// A source file that is written, and not yet in place.
pub struct Staged(Unfinished, PathBuf);

impl Stage {
    /// `path` has its links resolved, so that a link stays a link.
    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<Staged> {
        let (folder, old) = (folder_of(path), path.metadata().ok());
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        if !self.claims.contains_key(folder) {
            remove_abandoned(folder);
            self.claims.insert(folder.into(), claim(folder)?);
        }
        let mut temporary = Unfinished::filled(path, |file| {
            file.write_all(bytes)?;
            // A power cut can lose a new file, which is made again, but must not empty an old one.
            old.map_or(Ok(()), |_| file.sync_all())
        })?;
        temporary.claim = None;
        Ok(Staged(temporary, path.into()))
    }
}

impl Staged {
    /// Renames it into place.
    pub fn commit(self) -> io::Result<()> {
        self.0.finish(&self.1)
    }
}
