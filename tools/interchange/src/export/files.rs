//! Naming an export's files, and writing them.

use super::{Job, View};
use cardpress_compiler::Diagnostic;
use cardpress_core::fold::fold_into;
use cardpress_runtime::Card;
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::files::{is_device_name, publish};
use std::io::Write;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// With the id, this keeps a path well inside the 260 characters that Windows allows.
const MAX_SLUG_CHARS: usize = 48;

/// The id keeps names apart, and keeps them from being `CON` or `NUL` on Windows.
pub fn file_stem(card: &Card<'_>, view: View) -> String {
    let stem = format!("{}-{}", card.id(), words(card.whole().name()));
    match view {
        View::Side(0) => stem,
        View::Side(1) | View::Back => format!("{stem}-back"),
        View::Side(side) => format!("{stem}-side-{}", side + 1),
    }
}

/// Any text, as a file's name with no extension.
pub fn slug(name: &str) -> String {
    let slug = words(name);
    if is_device_name(&slug) { slug + "-1" } else { slug }
}

/// A text's words, with hyphens between them.
fn words(name: &str) -> String {
    let mut folded = String::new();
    fold_into(name, &mut folded);
    // Folding parts a kana from its voicing mark, which is no letter.
    let folded: String = folded.nfc().filter(|&c| c != '\'').collect();
    let words: Vec<_> =
        folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(MAX_SLUG_CHARS).collect();
    if slug.is_empty() { "card".into() } else { slug.trim_end_matches('-').into() }
}

/// A set's file and its folder of pictures, for a path that names either a folder or that file.
pub(super) fn places(job: &Job<'_>, out: &Path, sets: &str, extension: &str) -> (PathBuf, PathBuf) {
    if out.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) {
        return (out.into(), out.with_file_name("pics"));
    }
    (out.join(sets).join(format!("{}.{extension}", slug(&job.name))), out.join("pics"))
}

/// By rename, so that a file is whole or absent.
pub(super) fn save(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    publish(path, |file| file.write_all(bytes)).map_err(|e| Diagnostic::io("write", path, &e))
}
