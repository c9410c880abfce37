//! YAML that owns its text, for the crates that edit files in place.

use super::first_error;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use cardpress_source::files::{MAX_FILE_BYTES, open_plain, read_all};
use cardpress_source::text::Source;
use cardpress_source::yaml::{Kind, Node, parse};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// A YAML value, and the bytes that it was written in.
#[derive(Debug)]
pub struct Tree {
    /// An alias has the span of its anchor's value.
    pub span: Range<usize>,
    /// The value.
    pub shape: Shape,
}

/// The kinds of YAML value.
#[derive(Debug)]
pub enum Shape {
    /// Nothing is written.
    Empty,
    /// Any scalar.
    Text(String),
    /// A list.
    List(Vec<Tree>),
    /// Its own pairs, then those that `<<` merges in.
    Map(Vec<Pair>),
}

/// A key and its value.
#[derive(Debug)]
pub struct Pair {
    /// The key's text.
    pub key: String,
    /// Where the key is written.
    pub span: Range<usize>,
    /// The value.
    pub value: Tree,
    /// Whether `<<` brought it in.
    pub merged: bool,
}

impl Tree {
    /// The documents of a YAML file of any shape.
    pub fn read(path: &Path) -> Result<Vec<Self>, Diagnostic> {
        Self::parse(&open(path)?)
    }

    /// What some text has at its top: the items of each document that is a list, and the others.
    pub fn items(text: &str) -> Result<Vec<Self>, Diagnostic> {
        Self::items_of(&Source::decode("", Path::new(""), text.into())?)
    }

    pub(super) fn items_of(source: &Arc<Source>) -> Result<Vec<Self>, Diagnostic> {
        let items = |document: Self| match document.shape {
            Shape::List(items) => items,
            _ => vec![document],
        };
        Ok(Self::parse(source)?.into_iter().flat_map(items).collect())
    }

    fn parse(source: &Arc<Source>) -> Result<Vec<Self>, Diagnostic> {
        let mut report = Vec::new();
        let documents = parse(source, &|_| false, &mut report).unwrap_or_default();
        first_error(report)?;
        Ok(documents.iter().map(Self::new).collect())
    }

    fn new(node: &Node<'_>) -> Self {
        let shape = match &node.kind {
            Kind::Empty => Shape::Empty,
            Kind::Scalar { text, .. } => Shape::Text(text.to_string()),
            Kind::List(items) => Shape::List(items.iter().map(Self::new).collect()),
            Kind::Map { entries, .. } => {
                let pairs = entries.iter().map(|entry| Pair {
                    key: entry.key.as_str().unwrap_or_default().into(),
                    span: entry.key.span.clone(),
                    value: Self::new(&entry.value),
                    merged: entry.merged,
                });
                Shape::Map(pairs.collect())
            }
        };
        Self { span: node.span.clone(), shape }
    }

    /// A map's pairs. Anything else has none.
    pub fn pairs(&self) -> &[Pair] {
        if let Shape::Map(pairs) = &self.shape { pairs } else { &[] }
    }
}

pub(super) fn open(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let file = path.canonicalize().and_then(|real| open_plain(&real));
    let bytes = file
        .and_then(|file| read_all(file, MAX_FILE_BYTES))
        .map_err(|error| Diagnostic::io("read", path, &error))?;
    Source::decode(&path.to_string_lossy(), path, bytes)
}
