//! Why an edit is not saved.

use super::change::Crop;
use super::change::Value;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use serde::Serialize;

#[derive(Debug)]
pub enum EditError {
    /// With the edit, the game would have these errors. There is at least one.
    Invalid(Vec<Diagnostic>),
    /// Someone else has changed the value that the change with this index is for.
    Conflict { change: usize, theirs: Theirs },
    /// These other values would change with it, as they are its aliases.
    Shared(Vec<String>),
    /// This file has changed just where a step is to be undone or redone.
    Overwritten(String),
    /// The files are not as the edit needs them, or cannot be written.
    Failed(Diagnostic),
}

/// What a file has, where the page expected something else.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Theirs {
    Value(Option<Value>),
    Crop(Crop),
}

impl EditError {
    pub(super) fn failed(message: impl Into<String>, hint: &str) -> Self {
        Self::Failed(Diagnostic::error(message).with_hint(hint))
    }
}

impl From<Diagnostic> for EditError {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(error)
    }
}
