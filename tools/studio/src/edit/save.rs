//! Putting an edit's files on the disk.

use super::error::EditError;
use cardpress_compiler::Diagnostic;
use cardpress_frontend::read::YAML;
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::files::{Stage, confine, read_within};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// One file, before and after. `None` stands for a file that does not exist.
#[derive(Clone)]
pub(super) struct FileChange {
    pub path: PathBuf,
    /// Its path from the project's folder.
    pub shown: String,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

impl FileChange {
    /// How many bytes it holds.
    pub fn len(&self) -> usize {
        self.before.iter().chain(&self.after).map(Vec::len).sum()
    }

    pub fn is_yaml(&self) -> bool {
        self.shown
            .rsplit_once('.')
            .is_some_and(|(_, extension)| YAML.contains(&&*extension.to_lowercase()))
    }
}

/// The file's bytes as they are now.
pub(super) fn read(root: &Path, file: &FileChange) -> Result<Option<Vec<u8>>, Diagnostic> {
    match read_within(root, &file.path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| Diagnostic::io("read", &file.shown, &error)),
    }
}

/// Writes every file before it puts any in place, so that a full disk changes nothing. It refuses if
/// one of them is no longer as it was `before`.
pub(super) fn write(root: &Path, files: &[FileChange]) -> Result<(), EditError> {
    let failed = |file: &FileChange, error| Diagnostic::io("write", &file.shown, &error);
    let (mut stage, mut staged) = (Stage::default(), Vec::new());
    for file in files.iter().filter(|file| file.before != file.after) {
        let real = confine(root, &file.path).map_err(|error| failed(file, error))?;
        let written = file.after.as_ref().map(|bytes| stage.write(&real, bytes)).transpose();
        staged.push((file, real, written.map_err(|error| failed(file, error))?));
    }
    for file in files {
        if read(root, file)? != file.before {
            return Err(EditError::Overwritten(file.shown.clone()));
        }
    }
    for (file, real, written) in staged {
        let done = written.map_or_else(|| std::fs::remove_file(real), |written| written.commit());
        done.map_err(|error| failed(file, error))?;
    }
    Ok(())
}
