//! The value in a modification, and reading it as a field's type says.

use super::Operation;
use crate::database::Database;
use cardpress_core::model::color::Color;
use cardpress_core::model::record::OwnedCell;
use cardpress_core::model::schema::{FieldDef, FieldKind, Keywords, MAX_STAT_CHARS, stat_number};
use cardpress_core::names::{nearest, same_name};
use cardpress_core::wording::{keyword_uses, parse_keywords};
use std::fmt;
use unicode_normalization::UnicodeNormalization;

/// As much as one value of a source may be.
const MAX_BYTES: usize = 32 << 10;

/// What a [`super::Modification`] sets, adds or subtracts. It is made from a number, a boolean, a
/// string or a list of strings, and is read as the field's type says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Operand {
    /// A number, or that much of a cost's generic part.
    Number(i64),
    /// Any value, as a card's source spells it. Commas part the items of a list. Empty for none.
    Text(String),
    /// The items of a list or a set, or the names of flags.
    Items(Vec<String>),
}

macro_rules! from {
    ($($type:ty: |$value:ident| $operand:expr;)*) => {$(
        impl From<$type> for Operand {
            fn from($value: $type) -> Self {
                $operand
            }
        }
    )*};
}

from! {
    i64: |number| Self::Number(number);
    i32: |number| Self::Number(number.into());
    u32: |number| Self::Number(number.into());
    bool: |yes| Self::Text(yes.to_string());
    &str: |text| Self::Text(text.into());
    String: |text| Self::Text(text);
    Vec<String>: |items| Self::Items(items);
    &[&str]: |items| Self::Items(items.iter().map(|&item| item.into()).collect());
}

impl<const N: usize> From<[&str; N]> for Operand {
    fn from(items: [&str; N]) -> Self {
        items[..].into()
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Items(items) => f.write_str(&items.join(", ")),
        }
    }
}

impl Operand {
    /// Reads it as a value of a field. The error is the rest of a sentence that starts with the
    /// field's name.
    pub(super) fn read(
        &self,
        db: &Database,
        def: &FieldDef,
        operation: Operation,
    ) -> Result<OwnedCell, String> {
        let text: String = self.to_string().replace("\r\n", "\n").trim().nfc().collect();
        if text.len() > MAX_BYTES {
            return Err(format!("takes at most {MAX_BYTES} bytes"));
        }
        if text.contains(|c: char| c.is_control() && c != '\n' && c != '\t') {
            return Err("takes no control characters".into());
        }
        let overrides = operation == Operation::Override;
        let items: Vec<String> = match self {
            Self::Items(items) => items.iter().map(|item| item.trim().nfc().collect()).collect(),
            _ => text.trim_matches(['[', ']']).split(',').map(|item| item.trim().into()).collect(),
        };
        let items = items.iter().map(String::as_str).filter(|item| !item.is_empty());
        let has_items = matches!(self, Self::Items(_)) || !text.is_empty();
        match def.kind {
            FieldKind::Flags if has_items => flags(def, items),
            FieldKind::List | FieldKind::Set if has_items => list(def, items),
            _ if text.is_empty() && overrides && !def.required => Ok(OwnedCell::default()),
            _ if text.is_empty() => Err("needs a value here".into()),
            FieldKind::RichText if !overrides => keywords(&db.schema().keywords, &text, operation),
            _ if def.is_reference => {
                let card = text.parse::<u32>().ok().and_then(|id| db.card(id));
                let card = card.ok_or_else(|| format!("takes the id of a card, not `{text}`"))?;
                Ok(OwnedCell { number: Some(card.id().get().into()), text: card.name().into() })
            }
            FieldKind::Integer | FieldKind::Stat => number(def, &text, overrides),
            FieldKind::Boolean => match &*text.to_lowercase() {
                "true" | "yes" => Ok(OwnedCell::of_number(1)),
                "false" | "no" => Ok(OwnedCell::of_number(0)),
                _ => Err(format!("is `yes` or `no`, not `{text}`")),
            },
            FieldKind::Enum => Ok(OwnedCell::of_number(variant(def, &text)? as i64)),
            FieldKind::Cost => {
                def.parse_cost(&text).map_err(|part| format!("has no symbol `{part}`"))
            }
            FieldKind::Art => {
                let has = |name: &&str| db.blob.artwork(name).is_some();
                match items.clone().find(|name| !has(name)) {
                    Some(name) => Err(format!("cannot be `{name}`, as no card has that artwork")),
                    None => Ok(OwnedCell::of_items(&items.collect::<Vec<_>>())),
                }
            }
            _ if def.is_color && Color::parse(&text).is_none() => {
                Err(format!("is a colour, such as `#b03a80` or `white`, not `{text}`"))
            }
            _ => Ok(OwnedCell { number: None, text: text.into() }),
        }
    }
}

/// Gives a cell with a line for each keyword.
fn keywords(keywords: &Keywords, text: &str, operation: Operation) -> Result<OwnedCell, String> {
    let lines = parse_keywords(keywords, text).map_err(|words| {
        let first_word = words.split(' ').next().unwrap_or(&words);
        let fix = match nearest(&words, keywords.names()).or(nearest(first_word, keywords.names()))
        {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the keywords are {}", Vec::from_iter(keywords.names()).join(", ")),
        };
        format!("gains and loses only keywords, and `{words}` is not one; {fix}")
    })?;
    let text = lines.join("\n");
    for used in keyword_uses(keywords, &text) {
        let def = &keywords.list[used.index];
        if operation == Operation::Add && used.values(keywords).count() < def.takes.len() {
            let (name, takes) = (&def.name, def.takes.join(" and "));
            let example = def.takes.join(" ").to_uppercase();
            return Err(format!(
                "cannot gain `{name}` without its {takes}; write `[[{name} {example}]]`"
            ));
        }
    }
    Ok(OwnedCell { number: None, text: text.into() })
}

fn number(def: &FieldDef, text: &str, overrides: bool) -> Result<OwnedCell, String> {
    let is_stat = overrides && def.kind == FieldKind::Stat;
    let short = |form: &&str| is_stat && form.chars().count() <= MAX_STAT_CHARS;
    if let Some(form) = def.printed_form(text).filter(short) {
        return Ok(OwnedCell { number: stat_number(form), text: form.into() });
    }
    match text.parse() {
        Ok(number) if overrides && !def.allows(number) => {
            Err(format!("is {}, so it cannot be {number}", def.range()))
        }
        // The least number marks no value in a blob.
        Ok(number) => Ok(OwnedCell::of_number(i64::max(number, -i64::MAX))),
        Err(_) => Err(format!("takes a whole number here, not `{text}`")),
    }
}

fn variant(def: &FieldDef, name: &str) -> Result<usize, String> {
    def.find_variant(name).ok_or_else(|| {
        let names = def.variants.iter().map(|variant| &*variant.name);
        match nearest(name, names.clone()) {
            Some(near) => format!("has no value `{name}`; did you mean `{near}`?"),
            None => format!("has no value `{name}`; it takes {}", Vec::from_iter(names).join(", ")),
        }
    })
}

fn flags<'a>(def: &FieldDef, names: impl Iterator<Item = &'a str>) -> Result<OwnedCell, String> {
    let mut bits = 0;
    for name in names {
        bits |= match def.parse_flags(name).or(same_name(name, "none").then_some(0)) {
            Some(own) => own,
            None => variant(def, name).map(|_| 0)?,
        };
    }
    Ok(OwnedCell::of_number(bits as i64))
}

fn list<'a>(def: &'a FieldDef, names: impl Iterator<Item = &'a str>) -> Result<OwnedCell, String> {
    let mut items = Vec::<&str>::new();
    for name in names {
        let free = def.variants.is_empty();
        let item = if free { name } else { &def.variants[variant(def, name)?].name };
        if def.kind == FieldKind::List || !items.iter().any(|held| same_name(held, item)) {
            items.push(item);
        }
    }
    Ok(OwnedCell::of_items(&items))
}
