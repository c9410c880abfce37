//! One YAML tree, in which every node knows where it was written, with its reader, its writer and
//! an editor that keeps comments.

mod document;
mod editor;
mod lines;
mod mistakes;
mod node;
mod outline;
mod parse;
mod places;
mod prose;
mod quote;
mod reader;
mod recover;
mod syntax;
pub mod write;

pub use document::{Document, Shared};
pub use node::{Entry, Kind, Node, Style};
pub use parse::{check_card_count, parse};
pub use reader::{Reader, Table};

/// Says whether a key's value is text, so that brackets in it are text too.
pub type IsText<'a> = &'a dyn Fn(&str) -> bool;
