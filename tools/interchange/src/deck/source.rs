//! A file's text however it was saved, and errors that point into it.

use cardpress_compiler::Diagnostic;
use cardpress_core::model::schema::MAX_COPIES;
use cardpress_runtime::{Deck, DeckEntry};
use cardpress_source::diagnostic::{Location, Place, PlaceExt};
use cardpress_source::text::{Decoded, Encoding, Source, decode};
use std::sync::Arc;

const MAX_ENTRIES: usize = 10_000;

/// The text of a deck or of a ban list.
pub struct DeckText {
    source: Arc<Source>,
    /// It says which encoding was guessed, if one was.
    pub warning: Option<Diagnostic>,
}

impl DeckText {
    /// Errors call the file `shown`. If it is not Unicode, it has the `encoding` that is given.
    pub fn decode(
        bytes: &[u8],
        shown: &str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Diagnostic> {
        let Decoded { text, guess } = decode(bytes, encoding);
        let source = Source::from_text(shown, text);
        let file = Self { warning: guess.map(|guess| source.guess_warning(guess)), source };
        match file.text().find(|c: char| c.is_ascii_control() && !c.is_whitespace()) {
            Some(at) => Err(file.error_at(at, "this is not text; save it as plain text")),
            None => Ok(file),
        }
    }

    /// Its lines end with a line feed alone.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Every line, trimmed.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text().lines().map(str::trim)
    }

    /// An error at the start of `part`, which is a slice of the text.
    pub fn error(&self, part: &str, message: &str) -> Diagnostic {
        self.error_at(part.as_ptr().addr().saturating_sub(self.text().as_ptr().addr()), message)
    }

    pub fn error_at(&self, offset: usize, message: &str) -> Diagnostic {
        Place::new(&self.source, offset..self.source.line_of(offset).range.end).error(message)
    }

    /// The first line that names an entry's card. For no entry, it is the file as a whole.
    pub fn locate(&self, entry: Option<&DeckEntry>) -> Location {
        let line = entry.and_then(|entry| {
            let id = entry.id.map(|id| id.to_string());
            let has_id =
                |line: &&str| line.split([' ', '/']).any(|word| Some(word) == id.as_deref());
            let has_name = |line: &&str| !entry.name.is_empty() && line.contains(&entry.name);
            self.lines().find(has_id).or_else(|| self.lines().find(has_name))
        });
        match line {
            Some(line) => {
                let start = line.as_ptr().addr() - self.text().as_ptr().addr();
                Location::Place(Place::new(&self.source, start..start + line.len()))
            }
            None => Location::File(self.source.path.clone()),
        }
    }

    pub fn count(&self, text: &str, at: &str) -> Result<u32, Diagnostic> {
        text.parse().ok().filter(|count| *count <= MAX_COPIES).ok_or_else(|| {
            self.error(at, &format!("`{text}` is not a count; write a number up to {MAX_COPIES}"))
        })
    }

    pub fn add(&self, deck: &mut Deck, entry: DeckEntry, at: &str) -> Result<(), Diagnostic> {
        deck.add(entry);
        if deck.entries.len() > MAX_ENTRIES {
            return Err(self.error(at, &format!("a deck has at most {MAX_ENTRIES} lines of cards")));
        }
        Ok(())
    }
}
