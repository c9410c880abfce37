//! The YAML parser's errors, in a designer's words.

use super::parse::MAX_DEPTH;
use crate::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt};
use crate::text::Source;
use granit_parser::{ErrorKind, ScanError};
use std::sync::Arc;

pub(super) fn position(source: &Source, error: &ScanError) -> usize {
    let at = error.marker().byte_offset().unwrap_or_default().min(source.text.trim_end().len());
    source.text.floor_char_boundary(at)
}

pub(super) fn explain(source: &Arc<Source>, error: &ScanError) -> Diagnostic {
    let at = position(source, error);
    let line = source.line_of(at).range;
    let (message, hint) = match error.kind() {
        ErrorKind::RecursionLimitExceeded => {
            (format!("this is nested more than {MAX_DEPTH} deep"), "close the brackets before it")
        }
        ErrorKind::TabNotAllowed
        | ErrorKind::TabInBlockIndentation
        | ErrorKind::TabAtBlockScalarStart
        | ErrorKind::TabInIndentation
        | ErrorKind::TabInPlainScalar
        | ErrorKind::InvalidBlockEntryWhitespace
        | ErrorKind::InvalidMappingValueWhitespace => {
            ("a tab cannot stand here".into(), "use plain spaces, two to a level")
        }
        ErrorKind::UnclosedQuotedScalar
        | ErrorKind::InvalidQuotedScalarIndent
        | ErrorKind::DocumentIndicatorInQuotedScalar => {
            ("a quote is never closed".into(), "close it, or indent the lines that it runs on to")
        }
        ErrorKind::UnclosedFlowCollection { open, .. }
        | ErrorKind::MismatchedFlowCollectionEnd { open, .. } => {
            (format!("a `{open}` is never closed"), "close it, or quote the value if it is text")
        }
        ErrorKind::ExpectedFlowMappingSeparator | ErrorKind::ExpectedFlowSequenceSeparator => (
            "a comma or a closing bracket is missing here".into(),
            "add it, or quote the value if it is text",
        ),
        ErrorKind::BomInsideDocument => (
            "an invisible byte order mark is here, as where two files were joined".into(),
            "delete the line, and type it again",
        ),
        ErrorKind::UnexpectedCharacter { character, .. } => (
            format!("`{}` cannot stand here", character.escape_debug()),
            "remove it, or quote the value",
        ),
        _ => (
            "this line does not fit the lines above it".into(),
            "line it up with them; the lines of a text under `|` are all indented alike",
        ),
    };
    Place::new(source, at..line.end).error(message).with_hint(hint)
}
