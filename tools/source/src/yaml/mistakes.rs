//! Finding, in a file that does not parse, each value that only lacks its quotes, and each line
//! that is out of place.
//!
//! Each value is tried on its own, so the time is linear however many are wrong.

use super::lines::{fold_lines, key_len, line_at, parses, unwrapped, without_comment, word_len};
use super::outline::{Advice, Lead, Outline, line_up, stray};
use super::recover::entry_around;
use super::{IsText, quote};
use crate::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt};
use crate::text::Source;
use std::ops::Range;
use std::sync::Arc;

pub(super) struct Mistake {
    pub span: Range<usize>,
    pub meant: String,
    pub diagnostic: Diagnostic,
}

/// A line that hides the shape of its card.
pub(super) struct Misfit {
    pub at: usize,
    pub diagnostic: Diagnostic,
}

struct Finder<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    is_text: IsText<'a>,
    outline: Outline,
    found: Vec<Mistake>,
}

/// Both are in order. A card has at most one misfit.
pub(super) fn find(source: &Arc<Source>, is_text: IsText<'_>) -> (Vec<Mistake>, Vec<Misfit>) {
    let (text, outline) = (&*source.text, Outline::default());
    let mut finder = Finder { source, text, is_text, outline, found: Vec::new() };
    let (mut at, mut misfits) = (0, Vec::new());
    while at < text.len() {
        at = finder.line(at).unwrap_or_else(|misfit| {
            let end = entry_around(text, misfit.at).end;
            finder.outline = Outline::default();
            misfits.push(misfit);
            end
        });
    }
    (finder.found, misfits)
}

impl Finder<'_> {
    fn misfit(&self, at: usize, (message, hint): Advice) -> Misfit {
        let place = Place::new(self.source, at..at + line_at(self.text, at).trim_end().len());
        Misfit { at, diagnostic: place.error(message).with_hint(hint) }
    }

    fn refuse(&self, at: usize, message: &str, hint: &str) -> Result<(), Misfit> {
        Err(self.misfit(at, (message.into(), hint.into())))
    }

    fn enter(&mut self, start: usize, column: usize, lead: Lead) -> Result<(), Misfit> {
        self.outline.enter(column, lead).map_err(|advice| self.misfit(start + column, advice))
    }

    /// Checks the line at `start` and those that carry on its value. Gives where the next begins.
    fn line(&mut self, start: usize) -> Result<usize, Misfit> {
        let line = line_at(self.text, start);
        let (next, mut rest) = (start + line.len(), line.trim());
        if line.starts_with("---") || rest == "..." || line.starts_with("%YAML") {
            self.outline = Outline::default();
            return Ok(next);
        }
        if rest.is_empty() || rest.starts_with('#') {
            return Ok(next);
        }
        self.check_indentation(start, line)?;
        let column = |rest: &str| line.trim_end().len() - rest.len();
        while let Some(item) = rest.strip_prefix("- ").or((rest == "-").then_some("")) {
            self.enter(start, column(rest), Lead::Dash)?;
            rest = item.trim_start();
        }
        let mut is_text = false;
        if let Some(len) = key_len(rest) {
            self.enter(start, column(rest), Lead::Key)?;
            is_text = (self.is_text)(rest[..len - 1].trim_matches(['"', '\'', ' ']));
            rest = rest[len..].trim_start();
        } else if self.outline.column().is_none() && rest.starts_with(['[', '{']) {
            // JSON has no lines to follow.
            return Ok(self.text.len());
        } else if !self.outline.awaiting
            || self.outline.column() >= Some(column(rest))
            || word_len(rest).is_some_and(|len| rest[len..].starts_with([':', '：']))
        {
            return Err(self.misfit(start + column(rest), stray(rest)));
        }
        let (word, parent) = (without_comment(rest), self.outline.column().unwrap_or(0));
        let (mut from, anchor) = (start + column(rest), word.strip_prefix('&'));
        if word.is_empty() || word.starts_with('#') {
            from = self.text.len() - self.text[next..].trim_start().len();
            let below = is_text && from < self.value_end(next, parent);
            if !below || self.text[from..].starts_with(['-', '#']) {
                return Ok(next);
            }
        } else if !is_text && anchor.is_some_and(|name| !name.is_empty() && !name.contains(' ')) {
            return Ok(next);
        }
        self.outline.awaiting = false;
        let end = self.value_end(next, parent);
        let block = word.starts_with(['|', '>'])
            && word[1..].chars().all(|c| matches!(c, '+' | '-' | '1'..='9'));
        if !block {
            self.value(from..from + self.text[from..end].trim_end().len(), parent, is_text)?;
        }
        Ok(end)
    }

    fn check_indentation(&self, start: usize, line: &str) -> Result<(), Misfit> {
        let indentation = &line[..line.len() - line.trim_start().len()];
        let Some((at, c)) = indentation.char_indices().find(|&(_, c)| c != ' ') else {
            return Ok(());
        };
        let what = if c == '\t' { "a tab" } else { "a special space, as pasted from a web page" };
        let message = format!("this line is indented with {what}");
        self.refuse(start + at, &message, "indent with plain spaces, two to a level")
    }

    /// The end of the lines from `at` on that belong to a value whose key is in column `parent`.
    fn value_end(&self, mut at: usize, parent: usize) -> usize {
        loop {
            let line = line_at(self.text, at);
            let content = line.trim_start_matches(' ');
            let inside = line.len() - content.len() > parent || content.starts_with([']', '}']);
            if line.is_empty() || !(inside || content.trim().is_empty()) {
                return at;
            }
            at += line.len();
        }
    }

    fn value(&mut self, span: Range<usize>, parent: usize, is_text: bool) -> Result<(), Misfit> {
        let fits = |typed: &str| parses(&format!("{}k: {typed}", " ".repeat(parent)));
        let whole = &self.text[span.clone()];
        if fits(whole) {
            return Ok(());
        }
        let lines = whole.split_inclusive('\n').take_while(|l| !l.trim_start().starts_with("# "));
        let typed = whole[..lines.map(str::len).sum()].trim_end();
        let last = typed.rfind('\n').map_or(0, |at| at + 1);
        let typed = &typed[..last + without_comment(&typed[last..]).len()];
        let (start, end) = (span.start, span.start + typed.len());
        if fits(typed) {
            return Ok(());
        }
        if let Some(at) = typed.replace("\r\n", " \n").find(is_invisible) {
            return self.refuse(start + at, "an invisible control character is here", "delete it");
        }
        let bare = typed.strip_prefix('&').and_then(|rest| rest.split_once(' '));
        let bare = bare.map_or(typed, |(_, rest)| rest);
        let fields = bare.strip_prefix('{').and_then(|inner| key_len(inner.trim_start()));
        if fields.is_some() && !is_text {
            if bare.ends_with("},") {
                return self.refuse(end - 1, "no comma goes between entries", "remove it");
            } else if !bare.ends_with('}') {
                return self.refuse(start, "this `{` is never closed", "add `}` at the end");
            }
            return self.flow_fields(end - bare.len() + 1..end);
        }
        self.check_later_lines(start, typed, parent)?;
        if typed.starts_with("| ") && last > 0 {
            return self.refuse(start, "a text starts on the line after its `|`", "move it down");
        }
        self.mistakes(start..end, is_text);
        Ok(())
    }

    /// A field that is indented too far looks like more of the value above it.
    fn check_later_lines(&self, mut at: usize, typed: &str, parent: usize) -> Result<(), Misfit> {
        for (index, line) in typed.split_inclusive('\n').enumerate() {
            let field = line.trim_start().trim_start_matches("- ");
            let named = word_len(field).is_some_and(|len| field[len..].starts_with(':'));
            if index > 0 && named && !field.starts_with(char::is_uppercase) {
                self.check_indentation(at, line)?;
                let message = "this line is indented further than the field above it";
                self.refuse(at + line.len() - field.len(), message, &line_up(parent))?;
            }
            at += line.len();
        }
        Ok(())
    }

    /// The inside of `{ a: 1, b: 2 }`, from after its `{`.
    fn flow_fields(&mut self, span: Range<usize>) -> Result<(), Misfit> {
        let Some(len) = self.text[span.clone()].rfind('}') else { return Ok(()) };
        let (mut rest, end) = (&self.text[span.start..span.start + len], span.start + len);
        while let Some(key) = key_len(rest.trim_start()) {
            let is_text = (self.is_text)(&rest.trim_start()[..key - 1]);
            rest = rest.trim_start()[key..].trim_start();
            let is_field =
                |after: &str| word_len(after).is_some_and(|len| after[len..].starts_with(": "));
            let closed = rest.chars().next().filter(|c| matches!(c, '"' | '\''));
            let skip = closed.and_then(|quote| rest[1..].find(quote)).unwrap_or(0);
            let mut commas = rest.match_indices(',').map(|(at, _)| at).filter(|&at| at >= skip);
            let comma = commas.find(|&at| is_field(rest[at + 1..].trim_start()));
            let value = rest[..comma.unwrap_or(rest.len())].trim_end().trim_end_matches(',');
            if !parses(&format!("{{k: {value} , end: 0}}")) {
                if let Some(at) = self.next_field(value, is_text) {
                    let message = "a comma is missing before this field";
                    self.refuse(end - rest.len() + at, message, "add it, or quote the value")?;
                }
                self.mistakes(end - rest.len()..end - rest.len() + value.len(), is_text);
            }
            rest = comma.map_or("", |at| &rest[at + 1..]);
        }
        Ok(())
    }

    /// Where a second field seems to start inside a value: `1 name: A`, or `A atk: 5`.
    fn next_field(&self, value: &str, in_text: bool) -> Option<usize> {
        let (before, after) = value.split_once(": ")?;
        let word = before.rsplit_once(' ')?.1;
        let likely = !in_text || (self.is_text)(word) || after.parse::<i64>().is_ok();
        (likely && word.starts_with(char::is_lowercase)).then(|| before.len() - word.len())
    }

    /// In `[?, *]` it is the items that lack quotes, unless the whole is a text in brackets.
    fn mistakes(&mut self, span: Range<usize>, is_text: bool) {
        let typed = &self.text[span.clone()];
        let template = typed.contains("${") && !typed.contains(',');
        let items = typed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let Some(items) = items.filter(|_| !is_text && !template) else {
            return self.mistake(span, is_text);
        };
        if items.contains(": ") {
            return;
        }
        let mut at = span.start + 1;
        for item in items.split(',') {
            if item.trim() == "?" || !parses(&format!("[{}, end]", item.trim())) {
                let start = at + item.len() - item.trim_start().len();
                self.mistake(start..start + item.trim().len(), false);
            }
            at += item.len() + 1;
        }
    }

    fn mistake(&mut self, span: Range<usize>, is_text: bool) {
        let typed = &self.text[span.clone()];
        let Some(first) = typed.chars().next() else { return };
        let closer = match first {
            '[' if !is_text => Some(']'),
            '"' | '\'' => Some(first),
            _ => None,
        };
        let place = Place::new(self.source, span.clone());
        let (diagnostic, meant) = match closer.filter(|&closer| !typed[1..].contains(closer)) {
            Some(closer) => {
                let mut hint = format!("add `{closer}` at the end");
                if is_text {
                    hint += &format!(", or to print it, write {}", super::write::quoted(typed));
                }
                let error = place.error(format!("this `{first}` is never closed")).with_hint(hint);
                (error, fold_lines(typed[1..].split(',').next().unwrap_or_default()))
            }
            None => {
                let meant = fold_lines(unwrapped(typed));
                (quote::needed(&place, &meant), meant)
            }
        };
        self.found.push(Mistake { span, meant, diagnostic });
    }
}

fn is_invisible(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t')
}
