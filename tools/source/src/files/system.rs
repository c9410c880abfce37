//! The three things that Windows does in its own way: real paths, renames, and telling whether a
//! file is in use.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// Where a path leads, once its links are followed. Use this in place of `canonicalize`, so that all
/// real paths are spelled alike, and as a person would type them.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let path = path.as_ref();
    match path.canonicalize() {
        Ok(real) if cfg!(windows) => Ok(without_verbatim_prefix(real)),
        // Some virtual drives cannot say where a file lies. With no link on the way, it lies where it seems to.
        Err(error) if cfg!(windows) => {
            let whole = std::path::absolute(path)?;
            let is_plain =
                |part: &Path| part.symlink_metadata().is_ok_and(|found| !found.is_symlink());
            if whole.ancestors().all(is_plain) { Ok(whole) } else { Err(error) }
        }
        other => other,
    }
}

/// Turns `\\?\C:\a` into `C:\a`, and `\\?\UNC\server\a` into `\\server\a`. The standard library puts
/// the prefix back when it opens a path that is too long without it.
fn without_verbatim_prefix(path: PathBuf) -> PathBuf {
    let Some(rest) = path.to_str().and_then(|text| text.strip_prefix(r"\\?\")) else { return path };
    match rest.strip_prefix(r"UNC\") {
        Some(share) => format!(r"\\{share}").into(),
        None if rest.get(1..2) == Some(":") => rest.into(),
        None => path,
    }
}

/// Renames a file over another.
#[cfg(not(windows))]
pub fn replace(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::rename(from, to)
}

/// Renames a file over another. Windows refuses that while a program has either open, which a virus
/// scanner or a game's reader does for a moment. So it is tried again for a while.
#[cfg(windows)]
pub fn replace(from: &Path, to: &Path) -> io::Result<()> {
    use std::time::Duration;
    const PAUSE: Duration = Duration::from_millis(10);
    const TRIES: u32 = 300;
    /// A file that is held for this many tries is most likely mapped.
    const BRIEF: u32 = 10;
    /// Access denied, a sharing violation, a lock violation, and a file that is mapped.
    const IN_USE: [i32; 4] = [5, 32, 33, 1224];

    let is_blob = to.extension().is_some_and(|extension| extension == "cards");
    for tries in 0..TRIES {
        let Err(error) = std::fs::rename(from, to) else { return Ok(()) };
        let is_locked_out =
            to.metadata().is_ok_and(|old| old.is_dir() || old.permissions().readonly());
        if is_locked_out || !error.raw_os_error().is_some_and(|code| IN_USE.contains(&code)) {
            return Err(error);
        }
        if is_blob && tries >= BRIEF && replace_mapped(from, to).is_ok() {
            return Ok(());
        }
        std::thread::sleep(PAUSE);
    }
    let holder = match to.extension().and_then(|extension| extension.to_str()) {
        Some("cards") => "the game or the editor that loaded it",
        Some("pdf") => "the PDF reader that shows it",
        Some("csv" | "tsv") => "the spreadsheet that shows it",
        _ => "that program",
    };
    Err(io::Error::other(format!("another program has it open; close {holder}, and try again")))
}

/// A mapped file cannot be replaced, but it can be moved aside, and its reader keeps its bytes. For a
/// moment there is no file, so this is only for blobs, which can be built again.
#[cfg(windows)]
fn replace_mapped(from: &Path, to: &Path) -> io::Result<()> {
    let aside = from.with_added_extension("old");
    std::fs::rename(to, &aside)?;
    std::fs::rename(from, to).inspect_err(|_| drop(std::fs::rename(&aside, to)))?;
    // If it cannot go yet, it has the name of a temporary file, which a later run deletes.
    drop(std::fs::remove_file(aside));
    Ok(())
}

/// Opens a file or a folder, and marks it as in use until the result is dropped or the process ends.
/// It gives `None` where the file system cannot do that.
pub fn mark_in_use(path: &Path) -> Option<File> {
    // Windows cannot lock a folder, and its lock on a file would keep readers out. So there the mark
    // is a handle that may write.
    #[cfg(windows)]
    return windows_options().write(true).open(path).ok();
    #[cfg(not(windows))]
    File::open(path).ok().filter(|file| file.try_lock_shared().is_ok())
}

/// Whether it is certain that no process has marked a file or a folder.
pub fn is_unused(path: &Path) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        const SHARE_READ_AND_DELETE: u32 = 1 | 4;
        windows_options().read(true).share_mode(SHARE_READ_AND_DELETE).open(path).is_ok()
    }
    #[cfg(not(windows))]
    File::open(path).is_ok_and(|file| file.try_lock().is_ok())
}

/// Options that open a folder as well as a file.
#[cfg(windows)]
fn windows_options() -> std::fs::OpenOptions {
    use std::os::windows::fs::OpenOptionsExt;
    const BACKUP_SEMANTICS: u32 = 0x0200_0000;
    let mut options = File::options();
    options.custom_flags(BACKUP_SEMANTICS);
    options
}
