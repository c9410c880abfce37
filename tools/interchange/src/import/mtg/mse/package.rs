//! The files of a set, in a zip archive or a folder.

use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::files::confine;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use zip::ZipArchive;
use zip::result::ZipError;

/// Keeps a small archive from filling the memory. A set's pictures are a few hundred KB each.
const MAX_FILE: u64 = 64 << 20;
const MAX_TOTAL: u64 = 1 << 30;

pub(super) const ZIP_MARK: &[u8] = b"PK\x03\x04";

pub(super) struct Package {
    /// The archive or the folder.
    path: PathBuf,
    archive: Option<ZipArchive<File>>,
    /// The file that lists the cards.
    main: String,
    total: u64,
}

impl Package {
    /// Opens an archive, or the `set` file in a folder.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let mut package = Self { path: path.into(), archive: None, main: "set".into(), total: 0 };
        let failed = |error| Diagnostic::io("read", path, &error);
        let (file, mut mark) = (File::open(path).map_err(failed)?, Vec::new());
        (&file).take(ZIP_MARK.len() as u64).read_to_end(&mut mark).map_err(failed)?;
        if mark == ZIP_MARK {
            let archive = ZipArchive::new(file).map_err(|error| {
                Diagnostic::error(format!("cannot unzip `{}`: {error}", path.display()))
            })?;
            if archive.decompressed_size().is_some_and(|size| size > MAX_TOTAL.into()) {
                return Err(too_large(path));
            }
            package.archive = Some(archive);
        } else {
            package.main = path.file_name().unwrap_or_default().to_string_lossy().into();
            package.path.pop();
        }
        Ok(package)
    }

    pub fn main(&self) -> String {
        self.main.clone()
    }

    /// A file as UTF-8.
    pub fn text(&mut self, name: &str) -> Result<String, Diagnostic> {
        let Some(bytes) = self.file(name)? else {
            let path = self.path.display();
            let message = format!("`{path}` has no file `{name}`, so it is no whole set");
            return Err(Diagnostic::error(message).with_hint("save it in Magic Set Editor again"));
        };
        let mut text = String::new();
        let read = cardpress_source::text::stream(&bytes[..])
            .and_then(|mut t| t.read_to_string(&mut text));
        read.map_err(|error| Diagnostic::io("read", self.path.join(name), &error))?;
        Ok(text)
    }

    /// The bytes of a file, if the set has it. A name cannot lead out of the set.
    pub fn file(&mut self, name: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        if Path::new(name).file_name().is_none_or(|file| file != name) {
            return Ok(None);
        }
        let path = self.path.join(name);
        let mut bytes = Vec::new();
        let mut take = |file: &mut dyn Read| file.take(MAX_FILE + 1).read_to_end(&mut bytes);
        let read = match self.archive.as_mut().map(|archive| archive.by_name(name)) {
            Some(Ok(mut file)) => take(&mut file),
            Some(Err(ZipError::FileNotFound)) => return Ok(None),
            Some(Err(error)) => Err(io::Error::other(error)),
            None if path.is_file() => {
                // The file that was named may lie anywhere.
                let real =
                    if name == self.main { Ok(path.clone()) } else { confine(&self.path, &path) };
                real.and_then(File::open).and_then(|mut file| take(&mut file))
            }
            None => return Ok(None),
        };
        let size = read.map_err(|error| Diagnostic::io("read", &path, &error))? as u64;
        self.total += size;
        if size > MAX_FILE || self.total > MAX_TOTAL {
            return Err(too_large(&path));
        }
        Ok(Some(bytes))
    }
}

fn too_large(path: &Path) -> Diagnostic {
    let (path, file, total) = (path.display(), MAX_FILE >> 20, MAX_TOTAL >> 30);
    let hint = format!("a file may unzip to {file} MiB, and a whole set to {total} GiB");
    Diagnostic::error(format!("`{path}` is too large")).with_hint(hint)
}
