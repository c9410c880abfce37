//! Reading a file as text, with an error that points at what cannot be read.

use super::system::real_path;
use super::{MAX_FILE_BYTES, open_plain, read_all};
use crate::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt};
use crate::text::{Encoding, Source};
use std::path::Path;
use std::sync::Arc;

impl Source {
    /// Reads a file that may lie anywhere. Diagnostics call it `path`.
    pub fn read(path: &str, file: &Path) -> Result<Arc<Self>, Diagnostic> {
        let opened = real_path(file).and_then(|real| open_plain(&real));
        let bytes = opened.and_then(|opened| read_all(opened, MAX_FILE_BYTES));
        Self::decode(path, file, bytes.map_err(|error| Diagnostic::io("read", path, &error))?)
    }

    /// Says which encoding was guessed, at the first letter by which a person can judge the guess.
    pub fn guess_warning(self: &Arc<Self>, encoding: &'static Encoding) -> Diagnostic {
        let at = self.text.find(|c: char| !c.is_ascii()).unwrap_or(0);
        let message =
            format!("`{}` is not Unicode, so it is read as {}", self.path, encoding.name());
        let hint = "if its letters are wrong, name its encoding, as in `--encoding windows-1250`, or save it as UTF-8";
        Place::new(self, at..self.text.ceil_char_boundary(at + 1)).warning(message).with_hint(hint)
    }

    /// Decodes the bytes of `file`, which diagnostics call `path`.
    pub fn decode(path: &str, file: &Path, bytes: Vec<u8>) -> Result<Arc<Self>, Diagnostic> {
        let (source, fault) = Self::from_bytes(path, file, &bytes);
        let nul = memchr::memchr(0, source.text.as_bytes());
        let at = |at: usize| Place::new(&source, at..at + '\u{fffd}'.len_utf8());
        match (fault, nul) {
            (_, Some(nul)) => Err(at(nul)
                .error("this file is not text: it holds a zero byte")
                .with_hint("save it again as plain text, in UTF-8")),
            (Some(fault), _) => Err(at(fault)
                .error("this file is not saved as UTF-8, so this character cannot be read")
                .with_hint("in your editor, choose Save As, and the encoding UTF-8")),
            _ => Ok(source),
        }
    }
}
