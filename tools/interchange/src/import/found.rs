//! A card as a reader of some format found it, before it is compared with the project.

use crate::cards::Values;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::Location;
use std::path::Path;

pub(crate) const SHARED_NAME: &str = "a different card has the same name, and both are kept";

/// One card.
#[derive(Clone, Debug, Default)]
pub(crate) struct FoundCard {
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

/// A card, and the file that it was found in.
pub(crate) struct Collected {
    pub card: FoundCard,
    pub location: Location,
}

/// Takes what a reader finds, as it finds it.
pub(crate) trait Sink {
    /// A card. A later one with the same key is merged into it, as a reprint.
    fn card(&mut self, found: FoundCard);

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
