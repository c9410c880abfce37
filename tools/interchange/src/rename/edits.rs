//! Changing a few words of a YAML file, and no other byte of it.

use cardpress_compiler::{Diagnostic, Place};
use cardpress_source::diagnostic::{DiagnosticExt, PlaceExt};
use cardpress_source::text::Source;
use cardpress_source::yaml::write::quoted;
use cardpress_source::yaml::{Kind, Node, Style, parse};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// Some text to put in the place of other text.
pub(super) struct Replacement {
    pub span: Range<usize>,
    pub text: String,
}

/// A text with some replacements made. They are in order, and do not overlap.
pub(super) fn replaced<'a>(
    text: &str,
    replacements: impl IntoIterator<Item = &'a Replacement>,
) -> String {
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for replacement in replacements {
        // An alias can have one value read in two syntaxes. The check judges what comes of that.
        let Some(kept) = text.get(copied..replacement.span.start) else { continue };
        result.extend([kept, &replacement.text]);
        copied = replacement.span.end;
    }
    result + &text[copied..]
}

pub(super) fn documents(source: &Arc<Source>) -> Result<Vec<Node<'_>>, Diagnostic> {
    let mut report = Vec::new();
    let documents = parse(source, &|_| false, &mut report).unwrap_or_default();
    report.into_iter().find(Diagnostic::is_error).map_or(Ok(documents), Err)
}

/// The changes to make to one file.
pub(super) struct Edits {
    pub source: Arc<Source>,
    /// They are kept by where they start, so a value that aliases repeat is changed once.
    replacements: BTreeMap<usize, Replacement>,
}

impl Edits {
    pub fn new(source: &Arc<Source>) -> Self {
        Self { source: source.clone(), replacements: BTreeMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.replacements.is_empty()
    }

    /// The file's text once it is changed.
    pub fn text(&self) -> String {
        replaced(&self.source.text, self.replacements.values())
    }

    /// Replaces some bytes of the file.
    pub fn replace(&mut self, span: Range<usize>, text: String) {
        self.replacements.insert(span.start, Replacement { span, text });
    }

    /// Replaces parts of a value's text, which the file may have quoted, escaped or folded.
    pub fn replace_within(
        &mut self,
        node: &Node<'_>,
        replacements: &[Replacement],
    ) -> Result<(), Diagnostic> {
        let Kind::Scalar { text, style } = &node.kind else { return Ok(()) };
        let written = &self.source.text[node.span.clone()];
        let starts = replacements
            .iter()
            .map(|replacement| find_written(written, text, replacement.span.clone()));
        match starts.collect::<Option<Vec<_>>>() {
            Some(starts) => {
                for (start, own) in starts.into_iter().zip(replacements) {
                    let start = node.span.start + start;
                    self.replace(start..start + own.span.len(), own.text.clone());
                }
            }
            None if *style == Style::Block => {
                let place = Place::new(&self.source, node.span.clone());
                let error = place.error("a line of this text ends inside the field's name");
                return Err(error.with_hint("put the name on one line, and run this again"));
            }
            None => self.replace(node.span.clone(), quoted(&replaced(text, replacements))),
        }
        Ok(())
    }
}

/// Where a part of a value's text starts in the value as it is written. The third `cost` of the one
/// is the third of the other, unless an escape or a line break hides one or makes one.
fn find_written(written: &str, text: &str, span: Range<usize>) -> Option<usize> {
    let part = &text[span.clone()];
    let is_escaped = written.starts_with('"') && part.contains(['\\', '"']);
    if is_escaped || written.matches(part).count() != text.matches(part).count() {
        return None;
    }
    let index = text.match_indices(part).position(|(at, _)| at == span.start)?;
    written.match_indices(part).nth(index).map(|(at, _)| at)
}
