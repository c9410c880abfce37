//! Taking typed values out of a YAML tree, and reporting those that do not fit.

use super::{Entry, Kind, Node, quote};
use crate::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt, brief, suggest};
use crate::text::Source;
use cardpress_core::model::schema::Schema;
use cardpress_core::names::same_name;
use cardpress_core::query::Condition;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// Thirty times the longest real card text. It bounds the time that one card takes to draw.
const MAX_TEXT_BYTES: usize = 32 << 10;

/// Each method gives `None` only after it has reported why.
pub struct Reader<'a> {
    pub source: &'a Arc<Source>,
    pub report: &'a mut Vec<Diagnostic>,
}

/// A map whose keys come from a fixed list.
#[derive(Clone, Debug, Default)]
pub struct Table<'n> {
    /// The first entry with a key is the one that counts.
    entries: Vec<(&'static str, &'n Entry<'n>)>,
    /// A key that it lacks may be one that was mistyped, and is already reported.
    flawed: bool,
}

impl<'n> Table<'n> {
    pub fn entry(&self, key: &str) -> Option<&'n Entry<'n>> {
        self.entries.iter().find(|(known, _)| *known == key).map(|(_, entry)| *entry)
    }

    pub fn get(&self, key: &str) -> Option<&'n Node<'n>> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// This table, with `parent`'s entries where it has none.
    pub fn over(&self, parent: &Self) -> Self {
        let entries = [&self.entries[..], &parent.entries].concat();
        Self { entries, flawed: self.flawed || parent.flawed }
    }

    pub fn without(mut self, keys: &[&str]) -> Self {
        self.entries.retain(|(key, _)| !keys.contains(key));
        self
    }

    /// Each key, and where it is written. Of two with one name, the first counts.
    pub fn key_starts(&self) -> impl Iterator<Item = (&'static str, usize)> + '_ {
        self.entries.iter().map(|(key, entry)| (*key, entry.key.span.start))
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.entries.iter().map(|(key, _)| *key)
    }
}

impl Reader<'_> {
    pub fn place(&self, node: &Node<'_>) -> Place {
        Place::new(self.source, node.span.clone())
    }

    /// Reports an error at a node.
    pub fn reject(&mut self, node: &Node<'_>, message: impl Into<String>, hint: impl Into<String>) {
        self.report.push(self.place(node).error(message).with_hint(hint));
    }

    /// Reports an error at a node, and gives the `None` that stands for its value.
    pub fn fail<T>(
        &mut self,
        node: &Node<'_>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Option<T> {
        self.reject(node, message, hint);
        None
    }

    /// As [`Self::fail`], for a key that a table lacks.
    pub fn lacks<T>(
        &mut self,
        table: &Table<'_>,
        node: &Node<'_>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Option<T> {
        if table.flawed { None } else { self.fail(node, message, hint) }
    }

    pub fn twice(&mut self, first: &Node<'_>, again: &Node<'_>) {
        let error = self
            .place(again)
            .error(format!("`{}` is given twice", again.as_str().unwrap_or_default()));
        let error = error.with_hint("keep one, or put `- ` before a new entry");
        self.report.push(error.with_related(&self.place(first), "it is first given here"));
    }

    /// A value's text, in NFC.
    pub fn text<'n>(&mut self, node: &'n Node<'_>) -> Option<Cow<'n, str>> {
        let text = match &node.kind {
            Kind::Scalar { text, .. } => text,
            Kind::Empty if self.drops_words(node) => {
                self.check_comment(node, true);
                return None;
            }
            Kind::Empty => {
                return self.fail(node, "a value is missing", "add one, or remove the line");
            }
            _ => return self.not_text(node),
        };
        if text.len() > MAX_TEXT_BYTES {
            let message = format!("this text is over the limit of {} KiB", MAX_TEXT_BYTES >> 10);
            return self.fail(node, message, "is a quote left open, or a line indented too far?");
        }
        let printable =
            |all: bool, byte: u8| all & ((b' '..0x7f).contains(&byte) | (byte == b'\n'));
        if text.bytes().fold(true, printable) {
            return Some(Cow::Borrowed(&**text));
        }
        let text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n");
        if let Some(c) = text.chars().find(|&c| c.is_control() && !matches!(c, '\n' | '\t')) {
            let message = format!("this text holds the control character U+{:04X}", c as u32);
            return self.fail(
                node,
                message,
                "remove it; between double quotes, write `\\` as `\\\\`",
            );
        }
        let normal = is_nfc_quick(text.chars()) == IsNormalized::Yes;
        Some(if normal { text } else { text.nfc().collect() }.into())
    }

    /// As [`Self::text`], with no space at its ends.
    pub fn word(&mut self, node: &Node<'_>) -> Option<String> {
        Some(self.text(node)?.trim().into())
    }

    /// YAML reads `{G}` as a map.
    fn not_text<T>(&mut self, node: &Node<'_>) -> Option<T> {
        let place = self.place(node);
        let typed = &self.source.text[place.span.clone()];
        if typed.starts_with('{') && !typed.contains([':', '\n']) {
            self.report.push(quote::needed(&place, typed));
            return None;
        }
        let hint = match typed.starts_with(['{', '[']) {
            true => "give one, with no brackets; if the brackets are text, quote it all",
            false => "give one; for a text of several lines, put `|` after the colon",
        };
        self.fail(node, "one value belongs here, not a list or fields", hint)
    }

    pub fn integer(&mut self, node: &Node<'_>) -> Option<i64> {
        let text = self.text(node)?;
        let text = text.trim();
        let number = text.replace('−', "-").parse().ok().filter(|&number| number != i64::MIN);
        number.or_else(|| {
            let digits = text.strip_suffix(".0").unwrap_or(text).replace([',', ' ', '_'], "");
            let hint = match digits.parse::<i64>() {
                Ok(number) if number != i64::MIN => format!("did you mean `{number}`?"),
                _ => "write it in digits alone, at most 18 of them".into(),
            };
            self.fail(node, format!("`{}` is not a whole number", brief(text)), hint)
        })
    }

    pub fn number(&mut self, node: &Node<'_>, range: RangeInclusive<f32>) -> Option<f32> {
        let text = self.word(node)?;
        let hint = format!("give a number from {} to {}", range.start(), range.end());
        match text.parse() {
            Ok(number) if range.contains(&number) => Some(number),
            Ok(_) => self.fail(node, format!("{text} is out of range"), hint),
            Err(_) => self.fail(node, format!("`{}` is not a number", brief(&text)), hint),
        }
    }

    /// A list of exactly `N` numbers, shaped as `example` is.
    pub fn numbers<const N: usize>(&mut self, node: &Node<'_>, example: &str) -> Option<[f32; N]> {
        let items = node.items();
        if items.len() != N {
            return self.fail(node, format!("{N} numbers belong here"), format!("write {example}"));
        }
        let numbers: Vec<_> =
            items.iter().filter_map(|item| self.number(item, -1e5..=1e5)).collect();
        numbers.try_into().ok()
    }

    pub fn boolean(&mut self, node: &Node<'_>) -> Option<bool> {
        let text = self.word(node)?;
        as_boolean(&text).or_else(|| {
            self.fail(
                node,
                format!("`{}` is not true or false", brief(&text)),
                "write `true` or `false`",
            )
        })
    }

    /// One of a fixed set of words. `what` names the set, with its article.
    pub fn choice<T: Copy>(
        &mut self,
        node: &Node<'_>,
        what: &str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        let text = self.word(node)?.replace('\u{a0}', " ");
        choices.iter().find(|(name, _)| same_name(name, &text)).map(|(_, value)| *value).or_else(
            || {
                let hint = suggest(&text, choices.iter().map(|(name, _)| *name));
                self.fail(node, format!("`{}` is not {what}", brief(&text)), hint)
            },
        )
    }

    /// A query's text, and what it means.
    pub fn query(&mut self, node: &Node<'_>, schema: &Schema) -> Option<(String, Condition)> {
        let text = self.word(node)?;
        match Condition::parse(schema, &text) {
            Ok(condition) => Some((text, condition)),
            Err(error) => {
                self.report.push(self.within(node, &text, error.span()).query_error(&error));
                None
            }
        }
    }

    /// The place of a stretch of a value's text, or of the value if escapes hide it.
    pub fn within(&self, node: &Node<'_>, text: &str, span: std::ops::Range<usize>) -> Place {
        let whole = self.place(node);
        let start = self.source.text[whole.span.clone()].find(text).map(|at| whole.span.start + at);
        start.map_or(whole, |start| Place::new(self.source, start + span.start..start + span.end))
    }

    fn map<'n>(&mut self, node: &'n Node<'n>) -> &'n [Entry<'n>] {
        match &node.kind {
            Kind::Map { entries, .. } => entries,
            Kind::Empty => &[],
            _ => self
                .fail(node, "keys and values belong here", "write `key: value`, one to a line")
                .unwrap_or_default(),
        }
    }

    /// A map whose keys are the user's own names.
    pub fn entries<'n>(&mut self, node: &'n Node<'n>) -> Vec<(String, &'n Entry<'n>)> {
        let (mut entries, mut seen) = (Vec::new(), BTreeMap::<String, &Node<'_>>::new());
        for entry in self.map(node) {
            let Some(name) = self.text(&entry.key).map(Cow::into_owned) else { continue };
            match seen.get(&name) {
                Some(_) if entry.merged => {}
                Some(first) => self.twice(first, &entry.key),
                None => {
                    seen.insert(name.clone(), &entry.key);
                    entries.push((name, entry));
                }
            }
        }
        entries
    }

    /// A map that may have these keys. `what` names it, with its article.
    pub fn table<'n>(
        &mut self,
        node: &'n Node<'n>,
        what: &str,
        keys: impl Iterator<Item = &'static str> + Clone,
    ) -> Table<'n> {
        let mut table = Table { flawed: !node.is_map() && !node.is_empty(), ..Table::default() };
        for entry in self.map(node) {
            let Some(name) = self.word(&entry.key) else { continue };
            let Some(key) = keys.clone().find(|key| same_name(key, &name)) else {
                table.flawed = true;
                let hint = suggest(&name, keys.clone());
                self.reject(&entry.key, format!("`{}` is not a key of {what}", brief(&name)), hint);
                continue;
            };
            match table.entry(key) {
                Some(_) if entry.merged => {}
                Some(first) => self.twice(&first.key, &entry.key),
                None => table.entries.push((key, entry)),
            }
        }
        table
    }

    /// The one document of a file that holds settings.
    pub fn only<'n>(&mut self, documents: &'n [Node<'n>]) -> &'n Node<'n> {
        static EMPTY: Node<'static> = Node { span: 0..0, kind: Kind::Empty };
        let mut filled = documents.iter().filter(|document| !document.is_empty());
        let first = filled.next().unwrap_or(&EMPTY);
        if let Some(second) = filled.next() {
            self.reject(second, "this file holds one document", "remove the `---` above");
        }
        first
    }
}

fn as_boolean(text: &str) -> Option<bool> {
    match &*text.to_lowercase() {
        "true" | "yes" | "on" | "y" | "1" => Some(true),
        "false" | "no" | "off" | "n" | "0" => Some(false),
        _ => None,
    }
}
