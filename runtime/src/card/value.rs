//! Typed values of a card's fields.

use super::{Cost, Flags};
use crate::database::{Field, Variant};
use cardpress_core::model::color::Color;
use cardpress_core::model::record::Cell;
use cardpress_core::model::schema::{FieldDef, FieldKind};
use cardpress_core::names::same_name;
use std::fmt;

/// The value of one field. `Display` gives it as people read it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A whole number.
    Integer(i64),
    /// A number or a printed form.
    Stat(Stat<'a>),
    /// True or false.
    Boolean(bool),
    /// Text, or rich text with its markup.
    Text(&'a str),
    /// One of an enum's values.
    Enum(Variant<'a>),
    /// A list, a set, or the file names of artworks.
    List(List<'a>),
    /// A set of flags.
    Flags(Flags<'a>),
    /// A cost.
    Cost(Cost<'a>),
}

impl<'a> Value<'a> {
    pub(crate) fn new(field: Field<'a>, cell: Cell<'a>) -> Option<Self> {
        if cell.is_empty() {
            return None;
        }
        Some(match field.kind() {
            FieldKind::Integer => Self::Integer(cell.number?),
            FieldKind::Stat => Self::Stat(Stat(cell)),
            FieldKind::Boolean => Self::Boolean(cell.number? != 0),
            FieldKind::Enum => Self::Enum(field.variant_at(cell.number?.try_into().ok()?)?),
            FieldKind::Flags => Self::Flags(Flags { bits: cell.number? as u64, field }),
            FieldKind::Cost => Self::Cost(Cost { text: cell.text, def: field.def }),
            FieldKind::List | FieldKind::Set | FieldKind::Art => {
                Self::List(List { cell, def: field.def })
            }
            _ => Self::Text(cell.text),
        })
    }

    /// An integer, or what a stat counts as.
    pub fn as_number(&self) -> Option<i64> {
        match self {
            Self::Integer(number) => Some(*number),
            Self::Stat(stat) => stat.number(),
            _ => None,
        }
    }

    /// A boolean.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Boolean(yes) = *self { Some(yes) } else { None }
    }

    /// An enum's value.
    pub fn as_variant(&self) -> Option<Variant<'a>> {
        if let Self::Enum(variant) = *self { Some(variant) } else { None }
    }

    /// A list, a set, or the file names of artworks.
    pub fn as_list(&self) -> Option<List<'a>> {
        if let Self::List(list) = *self { Some(list) } else { None }
    }

    /// A set of flags.
    pub fn as_flags(&self) -> Option<Flags<'a>> {
        if let Self::Flags(flags) = *self { Some(flags) } else { None }
    }

    /// A cost.
    pub fn as_cost(&self) -> Option<Cost<'a>> {
        if let Self::Cost(cost) = *self { Some(cost) } else { None }
    }

    /// A text that is a colour, as its red, green, blue and alpha.
    pub fn as_color(&self) -> Option<[u8; 4]> {
        if let Self::Text(text) = self { Color::parse(text).map(Color::to_bytes) } else { None }
    }

    /// Text, a cost in braces, or the name of an enum's value.
    pub fn as_str(&self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Cost(cost) => Some(cost.as_str()),
            Self::Enum(variant) => Some(variant.name()),
            _ => None,
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Stat(stat) => match stat.symbolic() {
                Some(printed) => f.pad(printed),
                None => stat.number().unwrap_or_default().fmt(f),
            },
            Self::Boolean(yes) => f.pad(if *yes { "yes" } else { "no" }),
            Self::Text(text) => f.pad(text),
            Self::Enum(variant) => f.pad(variant.label()),
            Self::Cost(cost) => f.pad(cost.as_str()),
            Self::Flags(flags) if flags.bits() == 0 => f.pad(flags.name().unwrap_or("none")),
            Self::Flags(flags) => {
                f.pad(&flags.iter().map(|flag| flag.label()).collect::<Vec<_>>().join(", "))
            }
            Self::List(list) => f.pad(&list.labels().collect::<Vec<_>>().join(", ")),
        }
    }
}

/// A number that a card may print as something else, such as `?`, `*` or `1+*`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stat<'a>(Cell<'a>);

impl<'a> Stat<'a> {
    /// The number, or the constant part of a form with `*`: `*` is 0 and `1+*` is 1.
    /// An unknown such as `?` has none.
    pub fn number(&self) -> Option<i64> {
        self.0.number
    }

    /// The printed form, if the stat is not a plain number.
    pub fn symbolic(&self) -> Option<&'a str> {
        Some(self.0.text).filter(|printed| !printed.is_empty())
    }
}

/// The items of a list or a set.
#[derive(Clone, Copy, PartialEq)]
pub struct List<'a> {
    cell: Cell<'a>,
    def: &'a FieldDef,
}

impl<'a> List<'a> {
    /// The items in order, spelled as `game.yaml` spells them.
    pub fn iter(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.cell.items()
    }

    /// The items in order, as a card prints them.
    pub fn labels(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let def = self.def;
        self.iter().map(|item| def.item_label(item))
    }

    /// Whether an item is there, however it is cased or spaced.
    pub fn contains(&self, item: &str) -> bool {
        self.iter().any(|held| same_name(held, item))
    }
}

impl fmt::Debug for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
