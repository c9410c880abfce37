//! Where in a file a diagnostic points.

use super::{Diagnostic, DiagnosticExt};
use crate::text::Source;
use cardpress_core::query::QueryError;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// As much as is known of where something lies.
#[derive(Clone, Debug)]
pub enum Location {
    /// Only its file is known, or the file has no lines.
    File(String),
    Place(Place),
}

impl Location {
    pub fn file(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let inside = path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty());
        Self::File(inside.unwrap_or(path).to_string_lossy().into())
    }

    pub fn path(&self) -> &str {
        match self {
            Self::File(path) => path,
            Self::Place(place) => place.path(),
        }
    }
}

/// A stretch of a source file.
#[derive(Clone, Debug)]
pub struct Place {
    pub(crate) source: Arc<Source>,
    pub(crate) span: Range<usize>,
}

// `Place` is part of the compiler's stable API. What only our crates need is in `PlaceExt`.
impl Place {
    /// The file, from the project's folder, with `/` between folders.
    pub fn path(&self) -> &str {
        &self.source.path
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.source.line_of(self.span.start).number
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        let line = self.source.line_of(self.span.start).range;
        self.source.text[line.start..self.span.start].chars().count() + self.source.start.column
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.path(), self.line(), self.column())
    }
}

/// The ways to make and to use a [`Place`], which are not part of the stable API.
pub trait PlaceExt: Sized {
    /// `span` is a range of the bytes of the file's text.
    fn new(source: &Arc<Source>, span: Range<usize>) -> Self;

    fn source(&self) -> &Arc<Source>;

    fn span(&self) -> Range<usize>;

    /// The first `text` inside this place, if it is written there as it is, and otherwise all of it.
    #[must_use]
    fn narrowed(self, text: &str) -> Self;

    fn error(&self, message: impl Into<String>) -> Diagnostic;

    fn warning(&self, message: impl Into<String>) -> Diagnostic;

    fn query_error(&self, error: &QueryError) -> Diagnostic {
        error.hint().into_iter().fold(self.error(error.message()), Diagnostic::with_hint)
    }
}

impl PlaceExt for Place {
    fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
        let within = |at: usize| source.text.floor_char_boundary(at);
        Self { source: source.clone(), span: within(span.start)..within(span.end.max(span.start)) }
    }

    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    fn narrowed(self, text: &str) -> Self {
        match self.source.text[self.span()].find(text).map(|at| self.span.start + at) {
            Some(start) => Self { span: start..start + text.len(), ..self },
            None => self,
        }
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.clone())
    }

    fn warning(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(message).at(self.clone())
    }
}
