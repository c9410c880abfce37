//! A card as a reader of some format found it, before it is compared with the project.

use cardpress_compiler::Diagnostic;
use std::path::Path;

pub(crate) const SHARED_NAME: &str = "a different card has the same name, and both are kept";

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

/// One card.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    /// Tells it from every other card, and is the same for its reprints and at each import.
    pub key: String,
    /// What no reprint changes. A card of another file that differs here is another card.
    pub traits: String,
    /// The source's own id, if that is to be kept.
    pub id: Option<u32>,
    /// With `name` first. On a card with faces, only what they share.
    pub values: Values,
    /// Each with `name` first. Empty for a plain card.
    pub faces: Vec<Values>,
    /// The file name and the bytes of each picture that its `art` names.
    pub pictures: Vec<(String, Vec<u8>)>,
}

/// Takes what a reader finds, as it finds it.
pub(crate) trait Sink {
    /// A card. A later one with the same key is merged into it, as a reprint.
    fn card(&mut self, draft: Draft);

    /// An entry that is not imported. `reason` is the same for all of its kind, as they are counted.
    fn skip(&mut self, name: &str, reason: &str);

    /// Something to know about a card that is imported. These are counted too.
    fn note(&mut self, name: &str, remark: &str);
}

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    /// For people, such as "Scryfall".
    pub name: &'static str,
    /// The built-in game whose fields it fills.
    pub game: &'static str,
    /// Whether a file that starts with these bytes, of which there are up to 64 KiB, is one.
    /// Text has been turned into UTF-8 with no byte order mark.
    pub recognises: fn(&[u8]) -> bool,
    /// Reads it, a card at a time. An error names the file, and the line if there is one.
    pub read: fn(&Path, &mut dyn Sink) -> Result<(), Diagnostic>,
}
