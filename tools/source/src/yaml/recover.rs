//! Reading as much as can be read of a file that does not parse, so that one run finds every
//! mistake.

use super::lines::line_at;
use super::mistakes::{self, Mistake};
use super::parse::{Builder, Stop};
use super::{IsText, Node, syntax};
use crate::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt};
use crate::text::Source;
use std::ops::Range;
use std::sync::Arc;

/// The file is parsed again after each card that is left out.
const MAX_LEFT_OUT: usize = 32;

/// A value that lacks its quotes is read as if it had them, and a card with no clear shape is
/// left out.
pub(super) fn parse<'a>(
    source: &'a Arc<Source>,
    is_text: IsText<'_>,
    report: &mut Vec<Diagnostic>,
) -> Option<Vec<Node<'a>>> {
    if let Some(conflict) = merge_conflict(source) {
        report.push(conflict);
        return None;
    }
    let (mut found, misfits) = mistakes::find(source, is_text);
    let (mut text, mut misfits) = (mask(&source.text, &found), misfits.into_iter().peekable());
    let mut documents = None;
    for _ in 0..MAX_LEFT_OUT {
        let mut notes = Vec::new();
        let builder = Builder::new(source, &found, &mut notes);
        let error = match builder.run(&text, |text| text.into_owned().into()) {
            Ok(read) => {
                report.append(&mut notes);
                documents = Some(read);
                break;
            }
            Err(Stop::Refused(diagnostic)) => {
                report.push(diagnostic);
                break;
            }
            Err(Stop::Syntax(error)) => error,
        };
        let at = syntax::position(source, &error);
        let (at, diagnostic) = misfits
            .next_if(|misfit| entry_around(&source.text, misfit.at).start <= at)
            .map_or_else(|| (at, syntax::explain(source, &error)), |m| (m.at, m.diagnostic));
        report.push(diagnostic);
        // Where the shape is unclear, so is the end of a value, and quoting it is no safe fix.
        let entry = entry_around(&source.text, at);
        found.retain(|mistake| !entry.contains(&mistake.span.start));
        // Without an anchor, each of its uses would be an error too.
        let kept = text.get(entry.clone()).filter(|kept| !kept.trim().is_empty());
        if entry.len() == text.len() || kept.is_none_or(has_anchor) {
            break;
        }
        text.replace_range(entry.clone(), &(" ".repeat(entry.len() - 1) + "\n"));
    }
    report.extend(found.into_iter().map(|mistake| mistake.diagnostic));
    documents
}

/// The lines from the outermost `- ` or `---` before a byte, to the next.
pub(super) fn entry_around(text: &str, at: usize) -> Range<usize> {
    let is_start = |&start: &usize| {
        let line = line_at(text, start);
        line.starts_with("- ") || matches!(line.trim_end(), "-" | "---")
    };
    let (before, after) = text.as_bytes().split_at(at);
    let start = memchr::memrchr_iter(b'\n', before).map(|end| end + 1).find(is_start);
    let end = memchr::memchr_iter(b'\n', after).map(|end| at + end + 1).find(is_start);
    // The `---` stays, to part the documents around it.
    let start = start.unwrap_or(0);
    let first = line_at(text, start);
    let marker = first.starts_with("---").then_some(start + first.len()).filter(|&end| end <= at);
    marker.unwrap_or(start)..end.unwrap_or(text.len())
}

fn has_anchor(text: &str) -> bool {
    text.split(" &").skip(1).any(|after| after.starts_with(char::is_alphanumeric))
}

fn merge_conflict(source: &Arc<Source>) -> Option<Diagnostic> {
    let text = &source.text;
    let mut starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let is_mark =
        |at: &usize| ["<<<<<<<", "=======", ">>>>>>>"].map(|m| text[*at..].starts_with(m));
    let at = starts.find(|at| is_mark(at).contains(&true))?;
    let error = Place::new(source, at..at + 7).error("this file has an unresolved merge conflict");
    Some(error.with_hint("keep one side, and delete the lines of `<`, `=` and `>`"))
}

/// The text with each mistake turned into a word of the same length, so that places stay true.
fn mask(text: &str, mistakes: &[Mistake]) -> String {
    let mut masked = String::with_capacity(text.len());
    for Mistake { span, .. } in mistakes {
        masked.push_str(&text[masked.len()..span.start]);
        masked.extend(std::iter::repeat_n('x', span.len()));
    }
    masked.push_str(&text[masked.len()..]);
    masked
}
