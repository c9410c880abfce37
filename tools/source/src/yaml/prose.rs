//! Text that is valid YAML, but does not mean what was typed.

use super::lines::meant_end;
use super::{Kind, Node, Reader, quote};
use crate::diagnostic::{DiagnosticExt, Place, PlaceExt, brief};
use std::borrow::Cow;
use std::ops::Range;

impl Reader<'_> {
    /// As [`Self::text`], where brackets can only be text: `[Quick]`, `{T: tap}`.
    pub fn prose<'n>(&mut self, node: &'n Node<'_>) -> Option<Cow<'n, str>> {
        let text = &self.source.text;
        let typed = &text[node.span.clone()];
        let bracketed = matches!(node.kind, Kind::List(_) | Kind::Map { flow: true, .. })
            && typed.starts_with(['{', '[']);
        if !bracketed || typed.contains('\n') || typed.starts_with("[\"") && typed.contains("\", ")
        {
            return self.text(node);
        }
        // YAML takes a `!word` before the bracket for a tag.
        let line = &text[self.source.line_of(node.span.start).range.start..node.span.start];
        let tag = line.rsplit_once(": ").map(|(_, tag)| tag).filter(|tag| tag.starts_with('!'));
        self.quote(node.span.start - tag.map_or(0, str::len)..meant_end(text, node.span.end));
        None
    }

    /// Reports that a stretch of the file is one text, which lacks its quotes.
    pub fn quote(&mut self, span: Range<usize>) {
        let place = Place::new(self.source, span);
        self.report.push(quote::needed(&place, &self.source.text[place.span.clone()]));
    }

    /// Whether a `#…` after a value looks more like its text than like a comment.
    pub(super) fn drops_words(&self, node: &Node<'_>) -> bool {
        let single = node.is_empty() || node.as_str().is_some();
        let end = node.span.end;
        single
            && meant_end(&self.source.text, end) > end
            && !self.source.text[node.span.clone()].trim_end_matches(' ').ends_with('\n')
    }

    /// Warns of `name: Gate #1`, which YAML reads as `Gate`.
    pub fn check_comment(&mut self, node: &Node<'_>, is_error: bool) {
        if !self.drops_words(node) {
            return;
        }
        let end = meant_end(&self.source.text, node.span.end);
        let after = &self.source.text[node.span.end..end];
        let dropped = after.trim_start();
        let start = if node.is_empty() { end - dropped.len() } else { node.span.start };
        let place = Place::new(self.source, start..end);
        let meant = format!("{}{after}", node.as_str().unwrap_or_default());
        let message = format!("YAML drops `{}` as a comment", brief(dropped));
        let diagnostic = if is_error { place.error(message) } else { place.warning(message) };
        // `#1` is surely text, where `#todo` may be a note.
        let numbered = dropped[1..].starts_with(|c: char| c.is_ascii_digit());
        let bare = node.is_plain() || node.is_empty();
        if is_error || numbered && bare {
            self.report.push(quote::offer(diagnostic, &place, meant.trim()));
        } else if numbered || bare {
            let quoted = super::write::quoted(meant.trim());
            let hint = format!("write {quoted}; or for a comment, start it as `# note`");
            self.report.push(diagnostic.with_hint(hint));
        }
    }

    /// Warns of `a, b` where a list belongs, which YAML reads as one item.
    pub fn check_commas(&mut self, node: &Node<'_>) {
        if let Some(text) = node.as_str().filter(|text| node.is_plain() && text.contains(',')) {
            let hint = format!("for several, write `[{}]`; for one, quote it", brief(text));
            self.report.push(self.place(node).warning("this is read as one item").with_hint(hint));
        }
    }
}
