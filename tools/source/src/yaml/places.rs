//! Where the parts of a node lie in a file's text, which the editor needs to know.

use super::write::Within;
use super::{Entry, Kind, Node, Style};
use std::ops::Range;

/// An entry of a map, or an item of a list, as the file has it.
pub(super) struct Member {
    /// Where its key or its dash starts. An item between brackets starts with its value.
    pub start: usize,
    /// Where its colon or its dash ends.
    pub after_sign: usize,
    /// Where its value ends.
    pub end: usize,
}

/// Finds places in the text that the nodes were read from.
pub(super) struct Places<'a> {
    pub text: &'a str,
}

impl<'a> Places<'a> {
    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    pub fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(['\r', '\n']).map_or(self.text.len(), |len| at + len)
    }

    pub fn column(&self, at: usize) -> usize {
        at - self.line_start(at)
    }

    pub fn is_alias(&self, node: &Node<'_>) -> bool {
        let written = &self.text[node.span.clone()];
        written.starts_with('*')
            && !written.contains(char::is_whitespace)
            && !self.is_block_scalar(node)
    }

    pub fn is_flow(&self, node: &Node<'_>) -> bool {
        match node.kind {
            Kind::Map { flow, .. } => flow,
            _ => self.text[node.span.start..].starts_with('['),
        }
    }

    pub fn is_block_scalar(&self, node: &Node<'_>) -> bool {
        matches!(node.kind, Kind::Scalar { style: Style::Block, .. })
    }

    /// The `|` or the `>` above a text.
    pub fn block_sign(&self, node: &Node<'_>) -> usize {
        self.text[..node.span.start].rfind(['|', '>']).unwrap_or(node.span.start)
    }

    /// How the members of a map or a list are written, given where the first starts.
    pub fn within(&self, node: &Node<'_>, first: usize) -> Within {
        if self.is_flow(node) { Within::Flow } else { Within::Block(self.column(first)) }
    }

    /// Where the last character of a value ends. The span of a text under `|` goes further.
    pub fn end(&self, node: &Node<'_>) -> usize {
        let own_end = self.text[..node.span.end].trim_end().len();
        match &node.kind {
            _ if self.is_alias(node) || self.is_flow(node) => own_end,
            Kind::Map { entries, .. } if entries.iter().all(|entry| !entry.merged) => {
                entries.last().map_or(own_end, |last| self.entry_member(last).end)
            }
            // Under `|+`, the blank lines at a text's end are part of it.
            Kind::Scalar { text, style: Style::Block } if text.ends_with("\n\n") => {
                let blank_lines = text.len() - text.trim_end_matches('\n').len() - 1;
                let last_break = self.text[own_end..].match_indices('\n').nth(blank_lines - 1);
                last_break.map_or(own_end, |(at, _)| own_end + at + 1)
            }
            Kind::List(items) => items.last().map_or(own_end, |last| self.end(last)),
            _ => own_end,
        }
    }

    pub fn entry_member(&self, entry: &Entry<'_>) -> Member {
        let rest = &self.text[entry.key.span.end..];
        let after_colon = rest.trim_start_matches(' ').strip_prefix(':').unwrap_or(rest);
        let after_sign = self.text.len() - after_colon.len();
        Member {
            start: entry.key.span.start,
            after_sign,
            end: self.end(&entry.value).max(after_sign),
        }
    }

    /// The item's dash, if it has one, lies between `from` and its value.
    pub fn item_member(&self, item: &Node<'_>, is_flow: bool, from: usize) -> Member {
        if is_flow {
            return Member {
                start: item.span.start,
                after_sign: item.span.start,
                end: self.end(item),
            };
        }
        let (mut dash, mut at) = (item.span.start, from);
        for line in self.text[from..item.span.start.max(from)].split_inclusive('\n') {
            let signs = line.split('#').next().unwrap_or_default();
            let is_dash = |&at: &usize| !signs[at + 1..].starts_with(|c: char| !c.is_whitespace());
            let found = signs.rmatch_indices('-').map(|(at, _)| at).find(is_dash);
            dash = found.map_or(dash, |found| at + found);
            at += line.len();
        }
        let after_sign = (dash + 1).min(self.text.len());
        let end = if item.is_empty() { after_sign } else { self.end(item) };
        Member { start: dash, after_sign, end }
    }

    /// Whether there are several members, with a blank line between each two.
    pub fn are_parted_by_blank_lines(&self, members: &[Member]) -> bool {
        let has_blank_line = |pair: &[Member]| {
            let between = self.text.get(pair[0].end..pair[1].start).unwrap_or_default();
            between.contains("\n\n") || between.contains("\n\r\n")
        };
        members.len() > 1 && members.windows(2).all(has_blank_line)
    }

    /// A member's lines, with the lines of comments that stand right above it.
    pub fn with_comments(&self, member: &Member) -> Range<usize> {
        let mut start = member.start;
        let column = self.column(start);
        while let Some(above) = self.line_start(start).checked_sub(1).map(|at| self.line_start(at))
            && self.text[above..].trim_start_matches(' ').starts_with('#')
            && self.text[above..].find('#') == Some(column)
        {
            start = above + column;
        }
        start..self.line_end(member.end)
    }

    /// The comment on the line of a member's colon or dash, if its value starts on a later line.
    pub fn heading_comment(&self, member: &Member) -> Option<&'a str> {
        let line_end = self.line_end(member.after_sign);
        let rest = self.text[member.after_sign..line_end].trim_start();
        let rest = rest.trim_start_matches(['|', '>', '+', '-', ' ']);
        (member.end > line_end && rest.starts_with('#')).then_some(rest)
    }

    /// The comment on the line of a member's colon or dash, with the spaces before it. For a value
    /// that starts on that line and runs on, it is the comment after the value.
    pub fn comment(&self, member: &Member, value: &Node<'_>) -> &'a str {
        let first_end = self.line_end(member.after_sign);
        let rest = match value.span.start > first_end {
            true => &self.text[member.after_sign..first_end],
            false => &self.text[member.end..self.line_end(member.end)],
        };
        rest.find('#').map_or("", |at| &rest[rest[..at].trim_end().len()..])
    }
}
