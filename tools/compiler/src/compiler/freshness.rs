//! Telling whether a blob was built from the sources as they are now.

use crate::cache::{key, make_way};
use cardpress_source::files::{open_plain, read_all};
use std::io::{Read, Write};
use std::path::Path;

/// The receipt of some sources, this program and a blob, whose header holds a checksum of all of it.
fn text(sources: u64, blob: &Path) -> Option<String> {
    let (mut file, mut header) = (open_plain(blob).ok()?, [0; 32]);
    file.read_exact(&mut header).ok()?;
    let program = std::env::current_exe().and_then(std::fs::metadata).ok();
    let program = program.map(|metadata| (metadata.len(), metadata.modified().ok()));
    Some(format!("{:016x}\n", key((sources, program, header, file.metadata().ok()?.len()))))
}

/// A receipt that cannot be written, or is cut short, only means another build.
pub(super) fn record(cache: &Path, sources: u64, blob: &Path) {
    if let Some(text) = text(sources, blob) {
        let path = cache.join("receipt");
        make_way(&path);
        let _ =
            std::fs::File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    }
}

pub(super) fn holds(cache: &Path, sources: u64, blob: &Path) -> bool {
    text(sources, blob).is_some_and(|text| {
        let read = |file| read_all(file, text.len() as u64);
        open_plain(&cache.join("receipt"))
            .and_then(read)
            .is_ok_and(|found| found == text.as_bytes())
    })
}
