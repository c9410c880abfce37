//! A file's text however it was saved, and errors that point into it.

use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Deck, DeckEntry};
use cardpress_source::diagnostic::DiagnosticExt;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The limits of our own format, so that any deck that is read can be saved.
const MAX_COUNT: u32 = 9999;
const MAX_ENTRIES: usize = 10_000;

pub struct Source<'a> {
    shown: &'a str,
    /// Its lines end in `\n`.
    pub text: String,
}

impl<'a> Source<'a> {
    pub fn decode(bytes: &[u8], shown: &'a str) -> Result<Self, Diagnostic> {
        let encoding = match bytes {
            [1..=0x7f, 0, ..] => UTF_16LE,
            [0, 1..=0x7f, ..] => UTF_16BE,
            _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
            _ => WINDOWS_1252,
        };
        // A byte order mark outranks the guess.
        let text = encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        let source = Self { shown, text };
        match source.text.find(|c: char| c.is_ascii_control() && !c.is_whitespace()) {
            Some(at) => Err(source.error_at(at, "this is not text; save it as plain text")),
            None => Ok(source),
        }
    }

    /// Every line, trimmed.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines().map(str::trim)
    }

    /// An error at the start of `part`, which is a slice of the text.
    pub fn error(&self, part: &str, message: &str) -> Diagnostic {
        self.error_at(part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()), message)
    }

    pub fn error_at(&self, offset: usize, message: &str) -> Diagnostic {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Diagnostic::error(format!("{}:{line}:{column}: {message}", self.shown))
    }

    pub fn count(&self, text: &str, at: &str) -> Result<u32, Diagnostic> {
        text.parse().ok().filter(|count| *count <= MAX_COUNT).ok_or_else(|| {
            self.error(at, &format!("`{text}` is not a count; write a number up to {MAX_COUNT}"))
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
