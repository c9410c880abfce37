//! From files to YAML trees that know where each value was written.

mod files;
mod mistakes;
mod quote;
mod reader;
mod syntax;
mod text;
mod yaml;

pub(crate) use files::{File, Folder};
pub(crate) use reader::{Reader, Table};
pub(crate) use text::Source;
pub(crate) use yaml::{Entry, Kind, Node, parse};
