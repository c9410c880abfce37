//! What can go wrong when opening a blob or drawing from it.

use std::fmt;
use std::path::{Path, PathBuf};

/// A failure to open, check or draw.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read.
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        error: std::io::Error,
    },
    /// The bytes are not a Cardpress blob.
    NotABlob,
    /// The blob is shorter than its header says.
    #[non_exhaustive]
    Truncated {
        /// The length that the blob should have.
        expected: u64,
        /// The length that it has.
        found: u64,
    },
    /// A newer Cardpress built the blob, with something that this runtime cannot skip.
    TooNew,
    /// Part of the blob is damaged. The text says which.
    Damaged(String),
    /// The bytes are a live blob, whose pixels lie in a file beside it.
    Linked,
    /// The blob was built with `--data-only`, so it cannot be drawn.
    NoPixels,
    /// A patch was laid over another build than the one that it was made for, or was opened alone.
    #[non_exhaustive]
    WrongBase {
        /// The patch's file, if it came from one.
        patch: Option<Box<Path>>,
        /// The build that it was made for, in words.
        wanted: String,
        /// What it was laid over, in words, if anything.
        found: Option<String>,
    },
    /// A whole blob was given as a patch.
    NotAPatch,
    /// A line of a text file cannot be read.
    #[non_exhaustive]
    Syntax {
        /// The file, if the text came from one.
        path: Option<PathBuf>,
        /// The line, from 1.
        line: usize,
        /// What to do.
        message: String,
    },
    /// A picture's size or buffer cannot be used. The text says why.
    BadTarget(String),
    /// The game has nothing of this name.
    #[non_exhaustive]
    Unknown {
        /// What was asked for, such as `style` or `finish`.
        what: &'static str,
        /// The name that was given.
        name: String,
        /// The names that the game has.
        known: Vec<String>,
    },
    /// A booster cannot be opened, as no card matches a query of one of its slots.
    #[non_exhaustive]
    EmptySlot {
        /// The booster's name.
        booster: String,
        /// The slot, from 1.
        slot: usize,
        /// The query that finds no card.
        query: String,
    },
}

// `Error` is part of the runtime's stable API, so what only our crates need is a function here, and
// not a method.

/// Gives a function that turns a failure to read `path` into an error.
pub fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
    |error| Error::Io { path: path.into(), error }
}

/// `part` follows the words "damaged in", as in "its layout".
pub fn damaged(part: impl Into<String>) -> Error {
    Error::Damaged(part.into())
}

/// An error for a line of a text, which may have come from a file.
pub fn syntax(path: Option<&Path>, line: usize, message: impl Into<String>) -> Error {
    Error::Syntax { path: path.map(Path::to_path_buf), line, message: message.into() }
}

/// An error for a `name` that is none of the `known` ones. `what` says what they are names of.
pub fn unknown<'a>(what: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    Error::Unknown { what, name: name.into(), known: known.map(String::from).collect() }
}

/// An error for a `query` that finds no card. The booster's slots are numbered from 1.
pub fn empty_slot(booster: &str, slot: usize, query: &str) -> Error {
    Error::EmptySlot { booster: booster.into(), slot, query: query.into() }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io { path, error } => write!(f, "cannot open {}: {error}", path.display()),
            Self::NotABlob => f.write_str("this is not a .cards file; `cardpress build` makes one"),
            Self::Truncated { expected, found } => write!(
                f,
                "the file is cut short, at {found} of {expected} bytes; copy or build it again"
            ),
            Self::TooNew => f.write_str("a newer Cardpress built this file; upgrade to read it"),
            Self::Damaged(part) => {
                write!(f, "the file is damaged in {part}; copy or build it again")
            }
            Self::Linked => f.write_str(
                "a live blob opens only by its path; ship the one that `cardpress build` writes",
            ),
            Self::NoPixels => f.write_str(
                "the file was built with `--data-only`, so it cannot be drawn; build it without that",
            ),
            Self::WrongBase { patch, wanted, found } => {
                match patch {
                    Some(path) => write!(f, "{} is a patch for {wanted}", path.display())?,
                    None => write!(f, "the file is a patch for {wanted}")?,
                }
                match found {
                    Some(found) => write!(
                        f,
                        ", and not for {found}; give patches in the order in which they were built"
                    ),
                    None => f.write_str("; open that, and lay the patch over it"),
                }
            }
            Self::NotAPatch => f.write_str(
                "the file is a whole game and not a patch; `cardpress build --since` makes one",
            ),
            Self::Syntax { path: Some(path), line, message } => {
                write!(f, "{}:{line}: {message}", path.display())
            }
            Self::Syntax { path: None, line, message } => write!(f, "line {line}: {message}"),
            Self::BadTarget(why) => f.write_str(why),
            Self::Unknown { what, name, known } => {
                let known = if known.is_empty() { "none".into() } else { known.join(", ") };
                write!(f, "the game has no {what} `{name}`; it has {known}")
            }
            Self::EmptySlot { booster, slot, query } => {
                write!(f, "slot {slot} of the pack `{booster}` cannot be filled, as ")?;
                match &**query {
                    "" => f.write_str("the game has no cards"),
                    query => write!(f, "no card matches `{query}`"),
                }
            }
        }
    }
}

impl std::error::Error for Error {}
