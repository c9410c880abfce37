//! From files to YAML trees that know where each value was written.

mod files;
mod mistakes;
mod outline;
mod prose;
mod quote;
mod reader;
mod recover;
mod shortcut;
mod syntax;
mod text;
mod typed;
mod yaml;

pub(crate) use files::{File, Folder, is_scratch};
pub(crate) use reader::{Reader, Table};
pub(crate) use text::Source;
pub use yaml::check_card_count;
pub(crate) use yaml::{Entry, Kind, Node, parse};

/// Whether a key's value is text, so that brackets in it are text too.
pub(crate) type IsText<'a> = &'a dyn Fn(&str) -> bool;
