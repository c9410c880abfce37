//! Reading the plainest card files a line at a time, several times as fast as the YAML parser.
//!
//! It takes a list of maps whose values are one line, a `|` block, a `[…]` on one line, or such a
//! list again. That is what `import` writes and most people type. At anything else it gives up, and
//! never reports: the parser has the last word. Debug builds check that both give the same tree.

use super::{Entry, Kind, Node, Style};
use std::borrow::Cow;

/// Cards, and their faces.
const MAX_LISTS: usize = 2;
/// Far under the length at which YAML stops taking a word for a key.
const MAX_KEY_BYTES: usize = 100;

pub(super) fn parse(text: &str) -> Option<Node<'_>> {
    let is_odd = |byte: u8| (byte < b' ') & (byte != b'\n') | (byte == 0x7f);
    if !text.ends_with('\n') || text.bytes().fold(false, |any, byte| any | is_odd(byte)) {
        return None;
    }
    // The first bytes of the characters that YAML forbids, or has taken for line ends.
    let mut rare = memchr::memchr3_iter(0xc2, 0xe2, 0xef, text.as_bytes()).map(|at| &text[at..]);
    let is_special = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    if rare.any(|rest| rest.starts_with(is_special)) {
        return None;
    }
    let mut lines = Lines { text, at: 0 };
    lines.next_indent().filter(|&indent| indent == 0)?;
    lines.list(0, 1).filter(|_| lines.at == text.len())
}

struct Lines<'a> {
    text: &'a str,
    /// The start of a line, between values.
    at: usize,
}

impl<'a> Lines<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn indent(&self) -> usize {
        self.rest().iter().take_while(|&&byte| byte == b' ').count()
    }

    /// Takes the rest of the line, and gives it without its end.
    fn take_line(&mut self) -> Option<&'a str> {
        let line = &self.text[self.at..][..memchr::memchr(b'\n', self.rest())?];
        self.at += line.len() + 1;
        Some(line)
    }

    /// Skips blank lines and comments. `None` at the end of the file.
    fn next_indent(&mut self) -> Option<usize> {
        loop {
            let indent = self.indent();
            match self.rest().get(indent)? {
                b'\n' | b'#' => self.take_line()?,
                _ => return Some(indent),
            };
        }
    }

    fn list(&mut self, indent: usize, depth: usize) -> Option<Node<'a>> {
        let (start, mut items) = (self.at + indent, Vec::new());
        while self.next_indent() == Some(indent) {
            self.rest()[indent..].starts_with(b"- ").then_some(())?;
            items.push(self.map(indent + 2, depth)?);
        }
        Some(Node { span: start..items.last()?.span.end, kind: Kind::List(items) })
    }

    fn map(&mut self, indent: usize, depth: usize) -> Option<Node<'a>> {
        let (start, mut entries) = (self.at + indent, Vec::with_capacity(12));
        loop {
            self.at += indent;
            let key = self.key()?;
            entries.push(Entry { key, value: self.value(indent, depth)?, merged: false });
            match self.next_indent() {
                Some(next) if next > indent => return None,
                Some(next) if next == indent => {}
                _ => break,
            }
        }
        let span = start..entries.last()?.value.span.end;
        Some(Node { span, kind: Kind::Map { entries, flow: false } })
    }

    fn key(&mut self) -> Option<Node<'a>> {
        let (start, rest) = (self.at, self.rest());
        let len = rest.iter().position(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_')?;
        ((1..MAX_KEY_BYTES).contains(&len) && rest[len] == b':').then_some(())?;
        self.at += len + 1;
        Some(scalar(start, len, self.text[start..start + len].into(), Style::Plain))
    }

    fn value(&mut self, indent: usize, depth: usize) -> Option<Node<'a>> {
        let (start, line) = (self.at + 1, self.take_line()?);
        if line.is_empty() {
            let inner = self.next_indent().filter(|&inner| inner > indent && depth < MAX_LISTS)?;
            return self.list(inner, depth + 1);
        }
        match line.strip_prefix(' ')? {
            "|" => self.block(indent, true),
            "|-" => self.block(indent, false),
            line if line.starts_with('[') => flow(start, line),
            line if line.starts_with('"') => {
                quoted(start, line).filter(|n| n.span.len() == line.len())
            }
            line => plain(start, line),
        }
    }

    fn block(&mut self, outer: usize, ends_line: bool) -> Option<Node<'a>> {
        let indent = Some(self.indent()).filter(|&indent| indent > outer)?;
        let (start, mut text, mut blanks) = (self.at + indent, Cow::Borrowed(""), 0);
        loop {
            let own = self.indent();
            match self.rest().get(own) {
                Some(b'\n') if own == 0 => (self.at, blanks) = (self.at + 1, blanks + 1),
                Some(b'\n') => return None,
                Some(_) if own >= indent => {
                    let from = self.at + indent;
                    self.take_line()?;
                    match &self.text[from..self.at] {
                        line if text.is_empty() => text = line.into(),
                        line => {
                            text.to_mut().extend(std::iter::repeat_n('\n', blanks));
                            text.to_mut().push_str(line);
                        }
                    }
                    blanks = 0;
                }
                _ => break,
            }
        }
        if !ends_line {
            text.to_mut().pop();
        }
        Some(scalar(start, self.at + self.indent() - start, text, Style::Block))
    }
}

fn scalar(start: usize, len: usize, text: Cow<'_, str>, style: Style) -> Node<'_> {
    Node { span: start..start + len, kind: Kind::Scalar { text, style } }
}

fn plain(start: usize, text: &str) -> Option<Node<'_>> {
    let bytes = text.as_bytes();
    let starts_well =
        |first: &u8| first.is_ascii_alphanumeric() || *first >= 0x80 || b"(+".contains(first);
    let is_mark = |pair: &[u8]| (pair[0] == b':') & (pair[1] == b' ') | (pair[1] == b'#');
    let is_plain = bytes.first().is_some_and(starts_well)
        && !text.ends_with([':', ' '])
        && !bytes.windows(2).fold(false, |any, pair| any | is_mark(pair));
    is_plain.then(|| scalar(start, text.len(), text.into(), Style::Plain))
}

/// The quoted value that `line` starts with.
fn quoted(start: usize, line: &str) -> Option<Node<'_>> {
    let (mut text, mut rest) = (Cow::Borrowed(""), &line[1..]);
    loop {
        let (part, after) = rest.split_at(memchr::memchr2(b'"', b'\\', rest.as_bytes())?);
        text += part;
        match after.as_bytes() {
            [b'"', after @ ..] => {
                return Some(scalar(start, line.len() - after.len(), text, Style::Quoted));
            }
            [_, escaped @ (b'"' | b'\\'), ..] => text.to_mut().push((*escaped).into()),
            [_, b'n', ..] => text.to_mut().push('\n'),
            _ => return None,
        }
        rest = &after[2..];
    }
}

fn flow(start: usize, line: &str) -> Option<Node<'_>> {
    let (mut items, mut at) = (Vec::new(), 1);
    while &line[at..] != "]" {
        if !items.is_empty() {
            at += line[at..].starts_with(", ").then_some(2)?;
        }
        let rest = &line[at..];
        let item = match rest.starts_with('"') {
            true => quoted(start + at, rest)?,
            false => {
                let word = &rest[..rest.find([',', '[', ']', '{', '}', ':', '?'])?];
                plain(start + at, word).filter(|_| !word.contains(" -"))?
            }
        };
        at += item.span.len();
        items.push(item);
    }
    Some(Node { span: start..start + line.len(), kind: Kind::List(items) })
}
