//! Paths and a user's text, made fit to print.

pub use cardpress_source::diagnostic::printable;
use std::path::{Display, Path};

/// A path as the user would type it.
pub fn shown(path: &Path) -> Display<'_> {
    path.strip_prefix(".")
        .ok()
        .filter(|rest| !rest.as_os_str().is_empty())
        .unwrap_or(path)
        .display()
}

/// The start of a text, with `…` if there is more.
pub fn cut(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
