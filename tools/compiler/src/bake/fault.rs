//! What is wrong with a picture or a font, before it is known which line asked for it.

use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt};

#[derive(Clone, Debug)]
pub(super) struct Fault {
    /// The rest of a sentence that starts with the file's name.
    pub why: String,
    hint: &'static str,
}

impl Fault {
    pub fn new(why: impl Into<String>, hint: &'static str) -> Self {
        Self { why: why.into(), hint }
    }

    /// Makes an error of it, at the place that names the file.
    pub fn at(&self, place: &Place, file: &str) -> Diagnostic {
        place.error(format!("`{file}` {}", self.why)).with_hint(self.hint)
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::new(format!("cannot be read: {error}"), "check the file, and build again")
    }
}
