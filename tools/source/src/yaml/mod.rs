//! A YAML tree in which every node knows where it was written.

mod lines;
mod mistakes;
mod outline;
mod prose;
mod quote;
mod reader;
mod recover;
mod shortcut;
mod syntax;
mod tree;

pub use reader::{Reader, Table};
pub use tree::{Entry, Kind, Node, check_card_count, parse};

/// Says whether a key's value is text, so that brackets in it are text too.
pub type IsText<'a> = &'a dyn Fn(&str) -> bool;
