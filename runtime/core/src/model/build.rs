//! Telling one build of a game from another, which a patch needs.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Build {
    /// A hash of the build's tables. They name each chunk by its hash, so this covers the pixels too,
    /// and is the same whichever files hold those.
    pub id: u64,
    // The rest is for people to read.
    pub game: String,
    pub version: String,
    pub card_count: usize,
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "build {:08x} of {}", self.id >> 32, self.game.escape_debug())?;
        if !self.version.is_empty() {
            write!(f, " {}", self.version.escape_debug())?;
        }
        write!(f, " ({} card{})", self.card_count, if self.card_count == 1 { "" } else { "s" })
    }
}
