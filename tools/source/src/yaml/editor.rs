//! Working out the few changes to a file's text that turn one tree into another.

use super::places::{Member, Places};
use super::write::{self, Within};
use super::{Entry, Kind, Node, Style};
use crate::text::Source;
use std::ops::Range;

/// Finding a list's items by what they say is quadratic, so a longer list is paired by position.
const MAX_COMPARED: usize = 1000;

struct Edit {
    range: Range<usize>,
    text: String,
}

/// What stands in one place of a changed map or list.
enum Slot {
    /// The old member with this index.
    Kept(usize),
    /// A new member, as it is to be written.
    Added(String),
}

/// What lies between the members of a map or a list.
#[derive(Clone, Copy)]
struct Separation {
    within: Within,
    /// There is a blank line between each two.
    is_spaced: bool,
}

/// The index of the first of two neighbours, if all that is new is that they have changed places.
fn swapped_pair(olds: &[Node<'_>], news: &[Node<'_>]) -> Option<usize> {
    let first = olds.iter().zip(news).position(|(old, new)| old.span != new.span)?;
    let mut swapped = Vec::from_iter(olds);
    olds.get(first + 1).map(|_| swapped.swap(first, first + 1))?;
    swapped.into_iter().eq(news).then_some(first)
}

pub(super) struct Editor<'a> {
    text: &'a str,
    places: Places<'a>,
    /// The spans of the wanted nodes are those of this text, so they tell which items were kept.
    has_same_spans: bool,
    /// The aliases, each with its `*`, that are written out even where their values stay the same.
    orphans: &'a [String],
    edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    /// It gives `None` if two edits overlap.
    pub fn run(
        source: &'a Source,
        roots: &[Node<'_>],
        wanted: &[Node<'_>],
        has_same_spans: bool,
        orphans: &'a [String],
    ) -> Option<String> {
        let text = &source.text;
        let mut editor =
            Self { text, places: Places { text }, has_same_spans, orphans, edits: Vec::new() };
        for (index, new) in wanted.iter().enumerate() {
            editor.root(roots.get(index), new, index);
        }
        editor.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let newline = source.newline_at(0);
        let (mut edited, mut done) = (String::with_capacity(text.len()), 0);
        for edit in editor.edits {
            edited += text.get(done..edit.range.start)?;
            edited += &edit.text.replace('\n', newline);
            done = edit.range.end;
        }
        Some(edited + &text[done..])
    }

    fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.edits.push(Edit { range, text: text.into() });
    }

    fn root(&mut self, old: Option<&Node<'_>>, new: &Node<'_>, index: usize) {
        match old {
            Some(old) if self.edit_inside(old, new) => {}
            Some(old) if !old.is_empty() => {
                let start = if self.places.is_block_scalar(old) {
                    self.places.block_sign(old)
                } else {
                    old.span.start
                };
                let gap = if self.places.column(start) == 0 { "" } else { "\n" };
                let text = format!("{gap}{}", write::value(new, Within::Block(0)));
                self.replace(start..self.places.end(old), text);
            }
            _ => {
                let is_at_line_start = self.text.is_empty() || self.text.ends_with('\n');
                let gap = if is_at_line_start { "" } else { "\n" };
                let start = if old.is_none() && index > 0 { "---\n" } else { "" };
                let end = self.text.len();
                self.replace(end..end, format!("{gap}{start}{}", write::document(new)));
            }
        }
    }

    /// Edits a map or a list member by member. It gives `false` if the node must be replaced whole.
    fn edit_inside(&mut self, old: &Node<'_>, new: &Node<'_>) -> bool {
        match (&old.kind, &new.kind) {
            _ if old.means(new) && !self.has_orphan(old) => true,
            (Kind::Scalar { .. }, _) if old.means(new) && !self.places.is_alias(old) => true,
            _ if self.places.is_alias(old) => false,
            (Kind::Map { .. }, Kind::Map { .. }) => self.edit_map(old, new),
            (Kind::List(olds), Kind::List(news)) if !olds.is_empty() && !news.is_empty() => {
                self.edit_list(old, olds, news);
                true
            }
            _ => false,
        }
    }

    fn has_orphan(&self, node: &Node<'_>) -> bool {
        self.orphans.iter().any(|alias| self.text[node.span.clone()].contains(alias))
    }

    fn edit_map(&mut self, old: &Node<'_>, new: &Node<'_>) -> bool {
        let olds = Vec::from_iter(old.entries().iter().filter(|entry| !entry.merged));
        let Some(first) = olds.first().filter(|_| !new.entries().is_empty()) else { return false };
        let within = self.places.within(old, first.key.span.start);
        let members = Vec::from_iter(olds.iter().map(|entry| self.places.entry_member(entry)));
        let mut slots = Vec::new();
        for (index, entry) in new.entries().iter().enumerate() {
            let has_key = |listed: &Entry<'_>| listed.key.means(&entry.key);
            let is_inherited =
                || old.get(entry.name()).is_some_and(|inherited| inherited.means(&entry.value));
            // An earlier entry with its key hides this one.
            if new.entries()[..index].iter().any(has_key) {
                continue;
            }
            if let Some(index) = olds.iter().position(|listed| has_key(listed)) {
                if !self.edit_inside(&olds[index].value, &entry.value) {
                    let text = self.in_same_quotes(&olds[index].value, &entry.value);
                    let text = text.unwrap_or_else(|| write::after_key(&entry.value, within));
                    self.replace_value(&members[index], &olds[index].value, text, within);
                }
                slots.push(Slot::Kept(index));
            } else if !is_inherited() && !self.edit_merged(old, entry) {
                slots.push(Slot::Added(write::entry(entry, within)));
            }
        }
        self.add_and_remove(&members, slots, Separation { within, is_spaced: false });
        true
    }

    /// Edits a map or a list that `<<` brings in from a map that is written right there. To give the
    /// outer map a changed copy would repeat all of it, and would cut that off from its anchors.
    fn edit_merged(&mut self, map: &Node<'_>, new: &Entry<'_>) -> bool {
        let is_written_here =
            |old: &&Entry<'_>| old.key.means(&new.key) && map.span.contains(&old.key.span.start);
        let old = map.entries().iter().find(is_written_here);
        old.is_some_and(|old| self.edit_inside(&old.value, &new.value))
    }

    /// What follows the colon, for a text that takes the place of one in quotes.
    fn in_same_quotes(&self, old: &Node<'_>, new: &Node<'_>) -> Option<String> {
        let Kind::Scalar { text, style: Style::Quoted } = &new.kind else { return None };
        match self.text[old.span.clone()].chars().next()? {
            _ if self.places.is_block_scalar(old) => None,
            '"' => Some(format!(" {}", write::quoted(text))),
            '\'' => Some(format!(" {}", write::single_quoted(text))),
            _ => None,
        }
    }

    fn edit_list(&mut self, old: &Node<'_>, olds: &[Node<'_>], news: &[Node<'_>]) {
        let is_flow = self.places.is_flow(old);
        let mut members: Vec<Member> = Vec::new();
        for item in olds {
            let from =
                members.last().map_or(self.places.line_start(old.span.start), |last| last.end);
            members.push(self.places.item_member(item, is_flow, from));
        }
        let within = self.places.within(old, members[0].start);
        if let Some(first) = swapped_pair(olds, news).filter(|_| self.has_same_spans) {
            return self.swap(&members[first], &members[first + 1], within);
        }
        let mut slots = Vec::new();
        for (new, index) in news.iter().zip(self.pair_items(olds, news)) {
            let text = || write::item(new, within);
            let Some(index) = index else {
                slots.push(Slot::Added(text()));
                continue;
            };
            if !self.edit_inside(&olds[index], new) {
                // The dash stays where it is.
                let text = if is_flow { text() } else { text().split_off(1) };
                self.replace_value(&members[index], &olds[index], text, within);
            }
            slots.push(Slot::Kept(index));
        }
        let is_spaced = !is_flow && self.places.are_parted_by_blank_lines(&members);
        self.add_and_remove(&members, slots, Separation { within, is_spaced });
    }

    /// Lets two items change places, each with the comments above it and inside it.
    fn swap(&mut self, first: &Member, second: &Member, within: Within) {
        let [first, second] = [first, second].map(|member| match within {
            Within::Flow => member.start..member.end,
            Within::Block(_) => self.places.with_comments(member),
        });
        for (from, to) in [(first.clone(), second.clone()), (second, first)] {
            self.replace(to, self.text[from].replace("\r\n", "\n"));
        }
    }

    /// For each new item, the index of the old one that it is. A copy of an old item has its span.
    /// An item that a program made is an old one that says the same, or else takes the place of the
    /// next old one, if that is gone.
    fn pair_items(&self, olds: &[Node<'_>], news: &[Node<'_>]) -> Vec<Option<usize>> {
        let mut next = 0;
        let copied = |new: &Node<'_>| {
            let is_copy = self.has_same_spans && !new.span.is_empty();
            let is_same = |old: &Node<'_>| match is_copy {
                true => old.span == new.span,
                false => olds.len() <= MAX_COMPARED && old.means(new),
            };
            let index = next + olds[next..].iter().position(is_same)?;
            next = index + 1;
            Some(index)
        };
        let mut pairs = Vec::from_iter(news.iter().map(copied));
        let mut next = 0;
        for at in 0..pairs.len() {
            let limit = pairs[at..].iter().flatten().next().copied().unwrap_or(olds.len());
            if pairs[at].is_none() && next < limit {
                pairs[at] = Some(next);
            }
            next = pairs[at].map_or(next, |index| index + 1);
        }
        pairs
    }

    /// Writes `text` after a member's colon or dash. The value's anchor and comment stay.
    fn replace_value(&mut self, member: &Member, old: &Node<'_>, text: String, within: Within) {
        let start = member.after_sign;
        if within == Within::Flow {
            let has_anchor = self.text[start..member.end].trim_start().starts_with('&');
            let start = if has_anchor { old.span.start } else { start };
            return self
                .replace(start..member.end, if has_anchor { text.trim_start() } else { &text });
        }
        let first_line = &self.text[start..self.places.line_end(start)];
        let anchor = first_line.split_whitespace().next().filter(|word| word.starts_with('&'));
        let anchor = anchor.map(|anchor| format!(" {anchor}")).unwrap_or_default();
        let mut text = text;
        text.insert_str(text.find('\n').unwrap_or(text.len()), self.places.comment(member, old));
        self.replace(start..self.places.line_end(member.end), anchor + &text);
    }

    /// Writes each added member after the kept one before it, and removes those that are not kept.
    fn add_and_remove(&mut self, members: &[Member], slots: Vec<Slot>, separation: Separation) {
        let Separation { within, is_spaced } = separation;
        let separator = if is_spaced { "\n" } else { "" }.to_owned() + &within.separator();
        let mut is_kept = vec![false; members.len()];
        let (mut leading, mut last_kept) = (Vec::new(), None);
        for slot in slots {
            match (slot, last_kept) {
                (Slot::Kept(index), _) => (is_kept[index], last_kept) = (true, Some(index)),
                (Slot::Added(text), None) => leading.push(text),
                (Slot::Added(text), Some(index)) => {
                    let end = members[index].end;
                    let at = if within == Within::Flow { end } else { self.places.line_end(end) };
                    self.replace(at..at, format!("{separator}{text}"));
                }
            }
        }
        let first_kept = is_kept.iter().position(|is_kept| *is_kept);
        let leading = leading.join(&separator);
        match first_kept {
            _ if leading.is_empty() => {}
            Some(index) => {
                let at = members[index].start;
                self.replace(at..at, leading + &separator);
            }
            None => {
                let end = members[0].end;
                let end = if within == Within::Flow { end } else { self.places.line_end(end) };
                self.replace(members[0].start..end, leading);
                is_kept[0] = true;
            }
        }
        for (index, member) in members.iter().enumerate().filter(|(index, _)| !is_kept[*index]) {
            match within {
                Within::Flow => {
                    self.remove_between_commas(member, !is_kept[..index].contains(&true))
                }
                Within::Block(_) => self.remove_lines(member, is_spaced),
            }
        }
    }

    /// A member takes the comma before it along, unless it is first.
    fn remove_between_commas(&mut self, member: &Member, is_first: bool) {
        let before = self.text[..member.start].trim_end().strip_suffix(',').filter(|_| !is_first);
        match before {
            Some(before) => self.replace(before.len()..member.end, ""),
            None => {
                let after = self.text[member.end..].trim_start_matches([' ', ',']);
                self.replace(member.start..self.text.len() - after.len(), "");
            }
        }
    }

    /// A comment at the end of the member's first or last line stays, on a line of its own. In a
    /// spaced list, the blank line above the member goes with it.
    fn remove_lines(&mut self, member: &Member, is_spaced: bool) {
        let (line_start, line_end) =
            (self.places.line_start(member.start), self.places.line_end(member.end));
        let last =
            Some(self.text[member.end..line_end].trim_start()).filter(|rest| !rest.is_empty());
        let comments = Vec::from_iter(self.places.heading_comment(member).into_iter().chain(last));
        let comment = comments.join(&Within::Block(self.places.column(member.start)).separator());
        let is_alone = self.text[line_start..member.start].trim().is_empty();
        if !is_alone || !comment.is_empty() {
            self.replace(member.start..line_end, comment);
        } else if let Some(before) = self.text[..line_start].strip_suffix('\n') {
            let before = before.trim_end_matches('\r');
            let before = before.strip_suffix('\n').filter(|_| is_spaced).unwrap_or(before);
            self.replace(before.trim_end_matches('\r').len()..line_end, "");
        } else {
            self.replace(0..line_end, "");
        }
    }
}
