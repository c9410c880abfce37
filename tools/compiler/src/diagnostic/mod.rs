//! What a build has to say: the place, the problem and the next step.

mod show;
mod words;

pub(crate) use words::{brief, suggest_symbol};
pub use words::{count, suggest};

use crate::source::Source;
use cardpress_runtime::{CardId, QueryError};
use std::ops::Range;
use std::sync::Arc;

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// A stretch of a source file.
#[derive(Clone, Debug)]
pub struct Place {
    pub(crate) source: Arc<Source>,
    pub(crate) span: Range<usize>,
}

impl Place {
    pub(crate) fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
        let within = |at: usize| source.text.floor_char_boundary(at);
        Self { source: source.clone(), span: within(span.start)..within(span.end.max(span.start)) }
    }

    /// The file, from the project's folder, with `/` between folders.
    pub fn path(&self) -> &str {
        &self.source.path
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.source.line_of(self.span.start).0
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        let (_, line) = self.source.line_of(self.span.start);
        self.source.text[line.start..self.span.start].chars().count() + 1
    }

    /// The first `text` inside this place, if it is written there as it is.
    pub(crate) fn narrowed(self, text: &str) -> Self {
        match self.source.text[self.span.clone()].find(text).map(|at| self.span.start + at) {
            Some(start) => Self { span: start..start + text.len(), ..self },
            None => self,
        }
    }

    pub(crate) fn error(&self, message: impl Into<String>) -> Diagnostic {
        let mut diagnostic = Diagnostic::error(message);
        diagnostic.0.place = Some(self.clone());
        diagnostic
    }

    pub(crate) fn warning(&self, message: impl Into<String>) -> Diagnostic {
        let mut diagnostic = Diagnostic::warning(message);
        diagnostic.0.place = Some(self.clone());
        diagnostic
    }

    pub(crate) fn query_error(&self, error: &QueryError) -> Diagnostic {
        error.hint().into_iter().fold(self.error(error.message()), Diagnostic::with_hint)
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.path(), self.line(), self.column())
    }
}

/// A change to a diagnostic's file that is safe to make unasked.
#[derive(Clone, Debug)]
pub(crate) enum Fix {
    Replace(Range<usize>, String),
    /// Inserts the mark of a translation's source.
    Stamp(usize, String),
    /// Writes a new id, between two texts, over a span that is most often empty.
    NewId {
        span: Range<usize>,
        before: &'static str,
        after: String,
    },
}

/// An error or a warning. `Display` shows it with its source lines.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    severity: Severity,
    message: String,
    place: Option<Place>,
    hint: Option<String>,
    /// Another place that has a part in it, and what to say there.
    related: Option<(Place, String)>,
    fix: Option<Fix>,
    card: Option<CardId>,
}

impl Diagnostic {
    /// An error that has no place in a source file.
    #[doc(hidden)]
    pub fn error(message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        let (place, hint, related, fix, card) = Default::default();
        Self(Box::new(Details { severity, message, place, hint, related, fix, card }))
    }

    /// A warning that has no place in a source file.
    #[doc(hidden)]
    pub fn warning(message: impl Into<String>) -> Self {
        let mut diagnostic = Self::error(message);
        diagnostic.0.severity = Severity::Warning;
        diagnostic
    }

    /// An error in a query that was typed, shown as if `name` were its file.
    #[doc(hidden)]
    pub fn in_text(name: &str, text: &str, error: &QueryError) -> Self {
        match Source::decode(name, "".as_ref(), text.into()) {
            Ok(source) => Place::new(&source, error.span()).query_error(error),
            Err(_) => Self::error(error.to_string()),
        }
    }

    /// An error about a file that could not be read or written.
    #[doc(hidden)]
    pub fn io(verb: &str, path: impl AsRef<std::path::Path>, error: &std::io::Error) -> Self {
        let path = path.as_ref();
        let shown = path.strip_prefix(".").unwrap_or(path).display();
        // The temporary file's name and the error's number mean nothing to a designer.
        let reason = error.to_string();
        let reason = reason.split(" (os error").next().unwrap_or_default();
        Self::error(format!("cannot {verb} `{shown}`: {reason}"))
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub(crate) fn with_related(mut self, place: &Place, label: impl Into<String>) -> Self {
        self.0.related = Some((place.clone(), label.into()));
        self
    }

    pub(crate) fn with_fix(mut self, fix: Fix) -> Self {
        self.0.fix = Some(fix);
        self
    }

    pub(crate) fn in_language(mut self, tag: &str) -> Self {
        self.0.message = format!("in `{tag}`, {}", self.0.message);
        self
    }

    pub(crate) fn set_card(&mut self, id: Option<u32>) {
        self.0.card = id.map(CardId::from);
    }

    pub(crate) fn fix(&self) -> Option<&Fix> {
        self.0.fix.as_ref()
    }

    /// Whether it stops the build.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// Where it is, unless it is about no line of a file.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The card that it is about.
    pub fn card(&self) -> Option<CardId> {
        self.0.card
    }

    /// Whether `cardpress fix` mends it.
    pub fn is_fixable(&self) -> bool {
        self.0.fix.is_some()
    }

    pub(crate) fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }
}

impl std::error::Error for Diagnostic {}

/// Puts diagnostics in the order of their files and lines, each once.
pub(crate) fn arrange(diagnostics: &mut Vec<Diagnostic>) {
    fn key(diagnostic: &Diagnostic) -> (Option<(&str, usize)>, &str, Option<CardId>) {
        let place = diagnostic.place().map(|place| (place.path(), place.span.start));
        (place, diagnostic.message(), diagnostic.card())
    }
    diagnostics.sort_by(|a, b| key(a).cmp(&key(b)));
    diagnostics.dedup_by(|a, b| key(a) == key(b));
}
