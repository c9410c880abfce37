//! Changing a written card's values, and no byte around them.

use crate::card::{Card, FACES, same};
use crate::judge::{Judge, Pair, Shape, Tree};
use crate::yaml::{self, Within};
use std::ops::Range;

pub(crate) struct Editor<'a> {
    text: &'a str,
    judge: &'a Judge,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Editor<'a> {
    pub fn new(text: &'a str, judge: &'a Judge) -> Self {
        Self { text, judge, edits: Vec::new() }
    }

    /// Makes `tree` say what `card` does, and names the fields that change.
    pub fn update(&mut self, tree: &Tree, card: &Card) -> Vec<String> {
        let (old, mut changed) = (Card::from_tree(tree), Vec::new());
        let own = |field: &str| tree.pairs().iter().find(|pair| pair.key == field && !pair.merged);
        let stays = |pair: &&Pair| !pair.merged && card.get(&pair.key).is_some();
        let Some(mut last) = tree.pairs().iter().find(stays) else { return changed };
        let within = match self.text[tree.span.start..].starts_with('{') {
            true => Within::Flow,
            false => Within::Block(last.span.start - self.line_start(last.span.start)),
        };
        for (field, value) in &card.fields {
            if !same(value.as_ref(), old.get(field)) {
                let new = value.as_ref().map(|value| yaml::field(field, value, within, self.judge));
                self.set(own(field), new, last, within);
                changed.push(field.clone());
            }
            last = own(field).filter(stays).unwrap_or(last);
        }
        match own(FACES).map(|pair| &pair.value.shape) {
            Some(Shape::List(faces)) if faces.len() == card.faces.len() => {
                for (number, (tree, face)) in (1..).zip(faces.iter().zip(&card.faces)) {
                    let fields = self.update(tree, face).into_iter();
                    changed.extend(fields.map(|field| format!("{field} of face {number}")));
                }
            }
            None if card.faces.is_empty() => {}
            _ => {
                let new = || yaml::faces(&card.faces, within, self.judge);
                self.set(own(FACES), (!card.faces.is_empty()).then(new), last, within);
                changed.push(FACES.into());
            }
        }
        changed
    }

    /// Replaces, removes or adds a field. A new one goes after `last`.
    pub fn set(&mut self, old: Option<&Pair>, new: Option<String>, last: &Pair, within: Within) {
        let edit = match (old, new, within) {
            (None, None, _) => return,
            (None, Some(new), _) => {
                let at = match within {
                    Within::Block(_) => self.line_end(self.end(last)),
                    Within::Flow => self.end(last),
                };
                (at..at, yaml::separator(within) + &new)
            }
            (Some(old), Some(new), Within::Flow) => (old.span.start..self.end(old), new),
            (Some(old), None, Within::Flow) => {
                let end = self.end(old);
                match self.text[..old.span.start].trim_end().strip_suffix(',') {
                    Some(before) => (before.len()..end, String::new()),
                    None => {
                        let after = self.text[end..].trim_start_matches([' ', ',']);
                        (old.span.start..self.text.len() - after.len(), String::new())
                    }
                }
            }
            (Some(old), new, Within::Block(_)) => {
                let (start, end) = (old.span.start, self.line_end(self.end(old)));
                let (comment, line) = (self.comment(old), self.line_start(start));
                match new {
                    Some(mut new) => {
                        new.insert_str(new.find('\n').unwrap_or(new.len()), comment);
                        (start..end, new)
                    }
                    None if comment.is_empty() && self.text[line..start].trim().is_empty() => {
                        let before = self.text[..line].strip_suffix('\n').unwrap_or_default();
                        (before.trim_end_matches('\r').len()..end, String::new())
                    }
                    None => (start..end, comment.trim_start().into()),
                }
            }
        };
        self.edits.push(edit);
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(['\r', '\n']).map_or(self.text.len(), |len| at + len)
    }

    /// Where a pair's value ends.
    fn end(&self, pair: &Pair) -> usize {
        if pair.value.span.start >= pair.span.end {
            return self.text[..pair.value.span.end].trim_end().len();
        }
        let alias = self.text[pair.span.end..].trim_start_matches([':', ' ']);
        let len = alias.find([' ', ',', '}', '\r', '\n']).unwrap_or(alias.len());
        self.text.len() - alias.len() + len
    }

    /// The comment after a value, or after its `|`, with the spaces before it.
    fn comment(&self, pair: &Pair) -> &'a str {
        let (end, first_end) = (self.end(pair), self.line_end(pair.span.end));
        let first = self.text[pair.span.end..first_end].trim_start_matches(':');
        let opens = first.trim_start().starts_with(['|', '>', '#']);
        let rest = if opens { first } else { &self.text[end..self.line_end(end)] };
        rest.find('#').map_or("", |at| &rest[rest[..at].trim_end().len()..])
    }

    /// `None` if edits overlap, as they do where two cards share one value.
    pub fn finish(mut self) -> Option<String> {
        let newline = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        self.edits.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut text, mut done) = (String::with_capacity(self.text.len()), 0);
        for (span, new) in self.edits {
            text += self.text.get(done..span.start)?;
            text += &new.replace('\n', newline);
            done = span.end;
        }
        Some(text + &self.text[done..])
    }
}
