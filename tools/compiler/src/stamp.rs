//! Telling whether a blob was built from the sources as they are now.

use crate::cache::key;
use crate::publish::publish;
use crate::source::Folder;
use std::io::{Read, Write};
use std::path::Path;

/// A hash of the names, sizes and times of all the sources, and of this program.
pub(crate) fn of_sources(folders: [&Folder; 2]) -> u64 {
    let program = std::env::current_exe()
        .and_then(std::fs::metadata)
        .ok()
        .map(|m| (m.len(), m.modified().ok()));
    let files = folders.iter().flat_map(|folder| folder.files.values()).map(|file| file.identity());
    key((program, files.collect::<Vec<_>>()))
}

/// The stamp of some sources together with a blob. A blob's header holds a checksum of all of it.
fn text(sources: u64, blob: &Path) -> Option<String> {
    let (mut file, mut header) = (std::fs::File::open(blob).ok()?, [0; 32]);
    file.read_exact(&mut header).ok()?;
    Some(format!("{:016x}\n", key((sources, header, file.metadata().ok()?.len()))))
}

/// A stamp that cannot be written only means another build.
pub(crate) fn record(cache: &Path, sources: u64, blob: &Path) {
    if let Some(text) = text(sources, blob) {
        let _ = publish(&cache.join("stamp"), |file| file.write_all(text.as_bytes()));
    }
}

pub(crate) fn holds(cache: &Path, sources: u64, blob: &Path) -> bool {
    std::fs::read_to_string(cache.join("stamp"))
        .is_ok_and(|recorded| Some(recorded) == text(sources, blob))
}
