//! Finding, in a file that does not parse, each value that only lacks its quotes.
//!
//! Each value is tried on its own, so the time is linear however many are wrong.

use super::yaml::events;
use super::{Source, quote};
use crate::{Diagnostic, Place};
use std::ops::Range;
use std::sync::Arc;

pub(super) struct Mistake {
    pub span: Range<usize>,
    pub meant: String,
}

struct Finder<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    report: &'a mut Vec<Diagnostic>,
    found: Vec<Mistake>,
}

/// Reports the mistakes, and gives them in order. Fails at one that hides the file's shape.
pub(super) fn find(
    source: &Arc<Source>,
    report: &mut Vec<Diagnostic>,
) -> Result<Vec<Mistake>, Diagnostic> {
    let mut finder = Finder { source, text: &source.text, report, found: Vec::new() };
    let mut at = 0;
    while at < source.text.len() {
        at = finder.line(at)?;
    }
    Ok(finder.found)
}

/// The text with each mistake turned into a word of the same length, so that places stay true.
pub(super) fn mask(text: &str, mistakes: &[Mistake]) -> String {
    let mut masked = String::with_capacity(text.len());
    for Mistake { span, .. } in mistakes {
        masked.push_str(&text[masked.len()..span.start]);
        masked.extend(std::iter::repeat_n('x', span.len()));
    }
    masked.push_str(&text[masked.len()..]);
    masked
}

impl Finder<'_> {
    fn place(&self, span: Range<usize>) -> Place {
        Place::new(self.source, span)
    }

    /// Checks the line at `start` and those that carry on its value. Gives where the next begins.
    fn line(&mut self, start: usize) -> Result<usize, Diagnostic> {
        let line = line_at(self.text, start);
        let (next, mut rest) = (start + line.len(), line.trim());
        if rest.is_empty() || rest.starts_with('#') || rest.starts_with("---") {
            return Ok(next);
        }
        self.check_indentation(start, line)?;
        let column = |rest: &str| line.trim_end().len() - rest.len();
        let mut parent = None;
        while let Some(item) = rest.strip_prefix("- ") {
            (parent, rest) = (Some(column(rest)), item.trim_start());
        }
        if let Some(len) = key_len(rest) {
            (parent, rest) = (Some(column(rest)), rest[len..].trim_start());
        } else if let Some(len) = word_len(rest).filter(|&len| rest[len..].starts_with([':', '：']))
        {
            let colon = start + column(rest) + len;
            return Err(self
                .place(colon..colon + rest[len..].chars().next().map_or(1, char::len_utf8))
                .error("a field's name ends with `:` and a space")
                .with_hint(format!("write `{}: …`", &rest[..len])));
        }
        let word = without_comment(rest);
        let anchor = word.len() > 1 && word.starts_with('&') && !word.contains(' ');
        if word.is_empty() || word.starts_with('#') || anchor {
            return Ok(next);
        }
        let Some(parent) = parent.or(rest.starts_with('{').then_some(0)) else { return Ok(next) };
        let from = start + column(rest);
        let end = self.value_end(next, parent);
        let block = word.starts_with(['|', '>'])
            && word[1..].chars().all(|c| matches!(c, '+' | '-' | '1'..='9'));
        if !block {
            self.value(from..from + self.text[from..end].trim_end().len(), parent, next)?;
        }
        Ok(end)
    }

    fn check_indentation(&self, start: usize, line: &str) -> Result<(), Diagnostic> {
        let indentation = &line[..line.len() - line.trim_start().len()];
        let Some((at, c)) = indentation.char_indices().find(|&(_, c)| c != ' ') else {
            return Ok(());
        };
        let what = if c == '\t' { "a tab" } else { "a special space, as pasted from a web page" };
        Err(self
            .place(start + at..start + at + c.len_utf8())
            .error(format!("this line is indented with {what}"))
            .with_hint("indent with plain spaces, two to a level"))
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

    fn value(&mut self, span: Range<usize>, parent: usize, next: usize) -> Result<(), Diagnostic> {
        let typed = &self.text[span.clone()];
        if parses(&format!("{}k: {typed}", " ".repeat(parent))) {
            return Ok(());
        }
        let brace = match typed.split_once(' ') {
            Some((anchor, rest)) if anchor.starts_with('&') => rest,
            _ => typed,
        };
        if brace.strip_prefix('{').and_then(|inner| key_len(inner.trim_start())).is_some() {
            self.flow_fields(span.end - brace.len() + 1..span.end);
            return Ok(());
        }
        let second =
            self.text.get(next..span.end).unwrap_or_default().trim_start_matches(['\r', '\n']);
        let field = second.trim_start().trim_start_matches("- ");
        if word_len(field).is_some_and(|len| field[len..].starts_with(':'))
            && !field.starts_with(char::is_uppercase)
        {
            self.check_indentation(span.end - second.len(), second)?;
            let at = span.end - field.len();
            return Err(self
                .place(at..at + word_len(field).unwrap_or_default())
                .error("this line is indented further than the field above it")
                .with_hint("line the two up"));
        }
        let lines = typed.split_inclusive('\n').take_while(|l| !l.trim_start().starts_with("# "));
        let typed = &typed[..lines.map(str::len).sum()];
        let last = typed.trim_end().rfind('\n').map_or(0, |at| at + 1);
        let len = last + without_comment(&typed[last..]).len();
        self.mistake(span.start..span.start + len);
        Ok(())
    }

    /// The inside of `{ a: 1, b: 2 }`, from after its `{`.
    fn flow_fields(&mut self, span: Range<usize>) {
        let Some(len) = self.text[span.clone()].rfind('}') else { return };
        let (mut rest, end) = (&self.text[span.start..span.start + len], span.start + len);
        while let Some(key) = key_len(rest.trim_start()) {
            rest = rest.trim_start()[key..].trim_start();
            let is_field =
                |after: &str| word_len(after).is_some_and(|len| after[len..].starts_with(": "));
            let closed = rest.chars().next().filter(|c| matches!(c, '"' | '\''));
            let skip = closed.and_then(|quote| rest[1..].find(quote)).unwrap_or(0);
            let mut commas = rest.match_indices(',').map(|(at, _)| at).filter(|&at| at >= skip);
            let comma = commas.find(|&at| is_field(rest[at + 1..].trim_start()));
            let value = rest[..comma.unwrap_or(rest.len())].trim_end().trim_end_matches(',');
            if !parses(&format!("{{k: {value}, end: 0}}")) {
                self.mistake(end - rest.len()..end - rest.len() + value.len());
            }
            rest = comma.map_or("", |at| &rest[at + 1..]);
        }
    }

    fn mistake(&mut self, span: Range<usize>) {
        let typed = &self.text[span.clone()];
        let Some(first) = typed.chars().next() else { return };
        let closer = match first {
            '[' => Some(']'),
            '"' | '\'' => Some(first),
            _ => None,
        };
        let place = self.place(span.clone());
        let meant = match closer.filter(|&closer| !typed[1..].contains(closer)) {
            Some(closer) => {
                let error = place.error(format!("this `{first}` is never closed"));
                self.report.push(error.with_hint(format!("add `{closer}` at the end")));
                fold_lines(typed[1..].split(',').next().unwrap_or_default())
            }
            None => {
                let meant = fold_lines(unwrapped(typed));
                self.report.push(quote::needed(&place, &meant));
                meant
            }
        };
        self.found.push(Mistake { span, meant });
    }
}

fn line_at(text: &str, start: usize) -> &str {
    text[start..].split_inclusive('\n').next().unwrap_or_default()
}

fn parses(yaml: &str) -> bool {
    events(yaml).all(|event| event.is_ok())
}

/// The length of a leading name with no space in it.
fn word_len(text: &str) -> Option<usize> {
    let len = text.find(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | '-')));
    len.filter(|_| text.starts_with(char::is_alphabetic))
}

/// The length of a leading `key:`.
fn key_len(text: &str) -> Option<usize> {
    let name = match text.chars().next()? {
        quote @ ('"' | '\'') => text[1..].find(quote)? + 2,
        first if first.is_alphanumeric() || matches!(first, '_' | '<') => {
            text.find([':', '#', '\n'])?
        }
        _ => return None,
    };
    let after = text[name..].strip_prefix(':')?;
    after.chars().next().is_none_or(char::is_whitespace).then_some(name + 1)
}

/// `#1` is text, where `# note` is a comment.
fn without_comment(text: &str) -> &str {
    text.split(" # ").next().unwrap_or_default().trim_end()
}

/// Drops quotes that were meant to wrap the value: `'It's'` and `"a "b" c"`, but not `"a" + "b"`.
fn unwrapped(typed: &str) -> &str {
    for quote in ['"', '\''] {
        let Some(inner) = typed.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote))
        else {
            continue;
        };
        let opens = |(_, after): (&str, &str)| after.starts_with(char::is_alphanumeric);
        if inner.split_once(quote).is_none_or(opens) {
            return inner;
        }
    }
    typed
}

/// Joins lines as YAML does: with a space, or with a line end for each blank line.
fn fold_lines(text: &str) -> String {
    let mut folded = String::new();
    for line in text.lines().map(str::trim) {
        match line {
            "" => folded.push('\n'),
            _ if folded.is_empty() || folded.ends_with('\n') => folded.push_str(line),
            _ => folded.extend([" ", line]),
        }
    }
    folded
}
