//! Expanding one rich text.

use super::keywords::{Bracketed, KeywordUse, SEPARATORS, find, line_of_keywords};
use crate::markup::{END_MARK, MARK_START, MAX_NAME_LEN, Mark};
use crate::model::record::Record;
use crate::model::schema::{FieldDef, FieldKind, Schema};
use crate::names::same_name;
use crate::text::script::is_wide;
use crate::text::values::write_printed;

/// An expanded text may be twice as long as a value may be as it is written.
pub const MAX_BYTES: usize = 64 << 10;

/// A card or a face that a text names.
#[derive(Clone, Copy)]
pub struct NamedCard<'a> {
    pub id: u32,
    /// Its name as it is printed in the text's language.
    pub name: &'a str,
}

/// Finds the cards that a text names.
pub trait CardNames {
    fn by_id(&self, id: u32) -> Option<NamedCard<'_>>;
    /// A card is found by its name in the source, or in the text's language.
    fn by_name(&self, name: &str) -> Option<NamedCard<'_>>;
}

/// Something in a text that cannot be filled in.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// `[[#id]]` has these words, and no card has such an id.
    NoSuchId(String),
    /// `[[…]]` has these words, which are no card and no keyword.
    NoSuchName(String),
    /// The keyword with this index is given too few parameters.
    LacksParameter(usize),
    /// The card has no value for the field with this index, so nothing is printed for it.
    LacksValue(usize),
    /// `${…}` has these words, which are nearly the name of the field with this index.
    NearField {
        words: String,
        field: usize,
    },
    TooLong,
}

#[derive(Debug, Default)]
pub struct Expanded {
    /// The text as it is drawn, with marks round its keywords and names.
    pub drawn: String,
    /// The text as it is written, but with the cards that it names filled in. Expanding this again
    /// needs no other card, which a blob that holds only some would lack.
    pub written: String,
    /// What is at fault is printed as it is written.
    pub faults: Vec<Fault>,
}

/// Whether `${field}` may print this field in a rich text. No rich text holds another.
pub fn is_printable(field: &FieldDef) -> bool {
    field.kind != FieldKind::RichText
}

/// Expands the texts of one card or face, in one language.
pub struct Expander<'a> {
    pub schema: &'a Schema,
    /// With no card, each `${field}` prints the field's label.
    pub card: Option<&'a dyn Record>,
    pub names: &'a dyn CardNames,
}

impl Expander<'_> {
    pub fn expand(&self, text: &str) -> Expanded {
        let mut out = Expanded::default();
        for line in text.split_inclusive('\n') {
            let Some(uses) = line_of_keywords(&self.schema.keywords, line) else {
                self.fill(line, true, &mut out);
                continue;
            };
            let mut separators = line.matches(SEPARATORS);
            for &keyword in &uses {
                self.keyword(keyword, uses.len() == 1, &mut out);
                if let Some(separator) = separators.next() {
                    out.drawn
                        .extend([separator, if separator.contains(is_wide) { "" } else { " " }]);
                }
            }
            out.drawn.extend(line.ends_with('\n').then_some('\n'));
            out.written.push_str(line);
        }
        if out.drawn.len() > MAX_BYTES {
            return Expanded {
                drawn: text.into(),
                written: text.into(),
                faults: vec![Fault::TooLong],
            };
        }
        out
    }

    /// Expands some wording of a keyword's own, which may name cards and fields, and no keyword.
    pub fn expand_wording(&self, wording: &str) -> Expanded {
        let mut out = Expanded::default();
        self.fill(wording, false, &mut out);
        out
    }

    /// A keyword's words, with its parameters in their places.
    pub fn words_of(&self, keyword: KeywordUse<'_>) -> String {
        let def = &self.schema.keywords.list[keyword.index];
        match &*def.text {
            "" => format!("{} {}", def.shown, keyword.given).trim_end().into(),
            wording => self.with_parameters(keyword, wording),
        }
    }

    /// A keyword's reminder, with its parameters in their places.
    pub fn reminder_of(&self, keyword: KeywordUse<'_>) -> String {
        self.with_parameters(keyword, &self.schema.keywords.list[keyword.index].reminder)
    }

    fn with_parameters(&self, keyword: KeywordUse<'_>, wording: &str) -> String {
        let keywords = &self.schema.keywords;
        let parameters = keywords.list[keyword.index].takes.iter().zip(keyword.values(keywords));
        parameters.fold(wording.into(), |text, (blank, value)| replace(&text, blank, value))
    }

    fn fill(&self, mut rest: &str, has_keywords: bool, out: &mut Expanded) {
        while let Some(at) = rest.find(['[', '$', '\\', MARK_START])
            && out.drawn.len() <= MAX_BYTES
        {
            out.push_as_it_is(&rest[..at]);
            rest = &rest[at..];
            if let Some((field, after)) = self.field_at_start_of(rest) {
                self.field(field, out);
                out.written.push_str(&rest[..rest.len() - after.len()]);
                rest = after;
            } else if let Some(bracketed) = Bracketed::at_start_of(rest) {
                let source = &rest[..rest.len() - bracketed.after.len()];
                self.bracketed(bracketed, source, has_keywords, out);
                rest = bracketed.after;
            } else if let Some(escaped) = rest.strip_prefix('\\')
                && (escaped.starts_with("[[") || self.field_at_start_of(escaped).is_some())
            {
                out.written.push('\\');
                out.push_as_it_is(&escaped[..2]);
                rest = &escaped[2..];
            } else {
                out.faults.extend(self.near_field_at_start_of(rest));
                // A card's name that is filled in already may itself have brackets.
                let is_name = rest.starts_with(MARK_START);
                let end = is_name.then(|| rest.find(END_MARK)).flatten();
                let (literal, after) = rest.split_at(end.map_or(1, |at| at + END_MARK.len()));
                out.push_as_it_is(literal);
                rest = after;
            }
        }
        out.push_as_it_is(rest);
    }

    /// The index of the field of the `${field}` that a text starts with, and the rest of the text.
    fn field_at_start_of<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        let inside = text.strip_prefix("${")?;
        let len = inside.bytes().take(2 * MAX_NAME_LEN).position(|byte| byte == b'}')?;
        // `${G}` may be a dollar and a symbol, in a game that has a field `g`.
        let is_named = |field: &FieldDef| field.name == inside[..len] && is_printable(field);
        Some((self.schema.fields.iter().position(is_named)?, &inside[len + 1..]))
    }

    /// A fault for a `${…}` that was surely meant to print a field, and does not.
    fn near_field_at_start_of(&self, text: &str) -> Option<Fault> {
        let inside = text.strip_prefix("${")?;
        let words =
            &inside[..inside.bytes().take(2 * MAX_NAME_LEN).position(|byte| byte == b'}')?];
        let name = words.split('|').next().filter(|name| name.chars().count() > 1)?;
        let field = self.schema.fields.iter().position(|field| same_name(&field.name, name))?;
        Some(Fault::NearField { words: words.into(), field })
    }

    fn field(&self, index: usize, out: &mut Expanded) {
        let Some(card) = self.card else {
            return out.drawn.push_str(&self.schema.fields[index].label);
        };
        if card.shown(index).is_empty() {
            out.faults.push(Fault::LacksValue(index));
        }
        write_printed(self.schema, card, index, &mut out.drawn);
    }

    /// `source` is all of it, with its brackets.
    fn bracketed(&self, own: Bracketed<'_>, source: &str, has_keywords: bool, out: &mut Expanded) {
        let card = match own.words.strip_prefix('#') {
            Some(id) => {
                let card = id.parse().ok().and_then(|id| self.names.by_id(id));
                card.ok_or_else(|| Fault::NoSuchId(id.into()))
            }
            None => match find(&self.schema.keywords, own.words).filter(|_| has_keywords) {
                // A card's whole name outranks a keyword that it merely starts with.
                Some(found)
                    if found.given.is_empty() || self.names.by_name(own.words).is_none() =>
                {
                    out.written.push_str(source);
                    return self.keyword(found, !own.is_brief, out);
                }
                _ => {
                    self.names.by_name(own.words).ok_or_else(|| Fault::NoSuchName(own.words.into()))
                }
            },
        };
        match card {
            Ok(NamedCard { id, name }) => {
                out.push_as_it_is(&format!("{}{name}{END_MARK}", Mark::Card(id)))
            }
            Err(fault) => {
                out.faults.push(fault);
                out.push_as_it_is(source);
            }
        }
    }

    fn keyword(&self, keyword: KeywordUse<'_>, has_reminder: bool, out: &mut Expanded) {
        let keywords = &self.schema.keywords;
        let def = &keywords.list[keyword.index];
        if keyword.values(keywords).count() < def.takes.len() {
            out.faults.push(Fault::LacksParameter(keyword.index));
        }
        let words = replace(&keywords.keyword_style, "keyword", &self.words_of(keyword));
        let mut filled = vec![self.expand_wording(&words)];
        filled[0].drawn =
            format!("{}{}{END_MARK}", Mark::Keyword(keyword.index as u32), filled[0].drawn);
        if has_reminder && !def.reminder.is_empty() && !keywords.reminder_style.is_empty() {
            let reminder =
                replace(&keywords.reminder_style, "reminder", &self.reminder_of(keyword));
            filled.push(self.expand_wording(&format!(" {reminder}")));
        }
        for part in filled {
            if out.drawn.len() <= MAX_BYTES {
                out.drawn.push_str(&part.drawn);
                out.faults.extend(part.faults);
            }
        }
    }
}

impl Expanded {
    fn push_as_it_is(&mut self, text: &str) {
        self.drawn.push_str(text);
        self.written.push_str(text);
    }
}

/// Fills each `${blank}` of a text. It stops once the text is too long, as blanks can multiply.
fn replace(text: &str, blank: &str, value: &str) -> String {
    text.replacen(&format!("${{{blank}}}"), value, MAX_BYTES / value.len().max(1) + 1)
}
