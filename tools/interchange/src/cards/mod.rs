//! A card's fields, whether they come from another tool's file or from the project.

mod validator;
mod yaml;

pub use validator::picture_extension;
pub(crate) use validator::{CardValidator, Written, WrittenFile, game_file, sources};
pub(crate) use yaml::CardWriter;

use cardpress_source::yaml::{Kind, Node};
use unicode_normalization::UnicodeNormalization;

pub(crate) const FACES: &str = "faces";
/// The field that holds each card's place, in a game that follows a sheet's order.
pub(crate) const SHEET_ORDER: &str = "sheet_order";

/// A field's value, as it is to be written in YAML.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// A whole number.
    Number(i64),
    /// Text, an enum's value, a printed stat or a cost.
    Text(String),
    /// The items of a list, a set or flags.
    List(Vec<String>),
    /// True or false.
    Boolean(bool),
}

/// Fields in the order to write them. One that the format has, and this card lacks, is `None`, so
/// that importing again removes it. A field that the game derives is given as the source has it,
/// and is written only if the derivation differs.
pub(crate) type Values = Vec<(&'static str, Option<Value>)>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Card {
    /// `None` for a field that the source could give, and does not.
    pub fields: Vec<(String, Option<Value>)>,
    pub faces: Vec<Card>,
}

impl Card {
    pub fn from_values(values: Values, faces: Vec<Values>) -> Self {
        let tidy = |value| match value {
            Value::Text(text) => Some(clean(&text)).filter(|t| !t.is_empty()).map(Value::Text),
            Value::List(items) => {
                let items = items.iter().map(|item| line(item)).filter(|item| !item.is_empty());
                Some(Value::List(items.collect()))
            }
            other => Some(other),
        };
        let fields = values.into_iter().map(|(field, value)| (field.into(), value.and_then(tidy)));
        let faces = faces.into_iter().map(|face| Self::from_values(face, Vec::new()));
        Self { fields: fields.collect(), faces: faces.collect() }
    }

    pub fn from_node(node: &Node<'_>) -> Self {
        let text = |node: &Node<'_>| node.as_str().map(|text| text.trim().to_owned());
        let mut card = Self { fields: Vec::with_capacity(node.entries().len()), faces: Vec::new() };
        for entry in node.entries() {
            let value = match &entry.value.kind {
                _ if card.knows(entry.name()) => continue,
                Kind::List(faces) if entry.name() == FACES => {
                    card.faces = faces.iter().map(Self::from_node).collect();
                    continue;
                }
                Kind::List(items) => Some(Value::List(items.iter().filter_map(text).collect())),
                _ => text(&entry.value).map(Value::Text),
            };
            card.fields.push((entry.name().into(), value));
        }
        card
    }

    pub fn knows(&self, field: &str) -> bool {
        self.fields.iter().any(|(name, _)| name == field)
    }

    pub fn get(&self, field: &str) -> Option<&Value> {
        self.fields.iter().find(|(name, _)| name == field)?.1.as_ref()
    }

    pub fn text(&self, field: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(field)? { Some(text) } else { None }
    }

    pub fn name(&self) -> String {
        let of_faces = || self.faces.iter().map(Self::name).collect::<Vec<_>>().join(" // ");
        self.text("name").map_or_else(of_faces, String::from)
    }

    /// Part 0 is the card itself, and the rest are its faces.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.faces)
    }

    /// Puts a value in a part's field, and gives back the one that was there.
    pub fn swap(&mut self, (part, field): (usize, usize), value: Option<Value>) -> Option<Value> {
        let part = if part == 0 { self } else { &mut self.faces[part - 1] };
        std::mem::replace(&mut part.fields[field].1, value)
    }
}

/// Whether two values are written alike.
pub(crate) fn same(a: Option<&Value>, b: Option<&Value>) -> bool {
    match (a, b) {
        (Some(Value::Number(number)), Some(Value::Text(text))) => text.parse() == Ok(*number),
        (Some(Value::Boolean(yes)), Some(Value::Text(text))) => text.parse() == Ok(*yes),
        _ => a == b,
    }
}

/// Text with line feeds only, no control characters, and no space at the ends of its lines.
pub fn clean(text: &str) -> String {
    let kept = |c: char| match c {
        '\r' | '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\t' => Some(' '),
        '\u{feff}' | '\u{fffe}' | '\u{ffff}' | '\u{200e}' | '\u{200f}' => None,
        _ => (!c.is_control()).then_some(c),
    };
    let text: String = text.replace("\r\n", "\n").chars().filter_map(kept).collect();
    text.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// Clean text on one line.
pub(crate) fn line(text: &str) -> String {
    clean(text).replace(['\n', '\u{a0}'], " ").nfc().collect()
}
