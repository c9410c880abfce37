//! What an importer needs: a game's card files as they are written, and a verdict on any card.

use crate::schema::Game;
use crate::source::{Folder, Kind, Node, Source, parse};
use crate::validate::{ART_FOLDER, CardFile};
use crate::{Compiler, Diagnostic};
use cardpress_runtime::FieldKind;
use std::ops::Range;
use std::path::{Path, PathBuf};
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
        let bytes = std::fs::read(path).map_err(|error| Diagnostic::io("read", path, &error))?;
        Self::parse(&Source::decode(&path.to_string_lossy(), path, bytes)?)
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

/// A card that is in the project.
#[derive(Debug)]
pub struct Written {
    /// Its id.
    pub id: u32,
    /// The same for two cards if all their values are, however those are spelled or derived.
    pub meaning: u64,
    /// Its fields.
    pub tree: Tree,
}

/// A card file that is in the project.
#[derive(Debug)]
pub struct WrittenFile {
    source: Arc<Source>,
    /// In the file's order.
    pub cards: Vec<Written>,
}

impl WrittenFile {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.source.file
    }

    /// What it holds.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// New text for it, in the encoding that it had.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.source.encode(text)
    }
}

/// Validates cards as a build does, but lets them name pictures that are not there yet.
#[derive(Debug)]
pub struct Judge {
    game: Game,
    assets: Folder,
}

impl Judge {
    /// Also gives the game's card files. One with an error may hide an id, so that is an error.
    pub fn open(compiler: &Compiler) -> Result<(Self, Vec<WrittenFile>), Diagnostic> {
        let mut report = Vec::new();
        let sources = compiler.list(&mut report);
        let game = compiler.read_game(&sources, &mut report);
        first_error(std::mem::take(&mut report))?;
        let game = game.ok_or_else(|| Diagnostic::error("game.yaml cannot be read"))?;
        let files = compiler.read_cards(&sources, &game, &mut report);
        report.retain(|diagnostic| diagnostic.card().is_none());
        crate::validate::sorted(&files, &mut report);
        first_error(report)?;
        let files = files.iter().map(|file| written(file)).collect::<Result<_, _>>()?;
        Ok((Self { game, assets: sources.assets }, files))
    }

    /// The [`Written::meaning`] of each card of a file's text, or its first error.
    pub fn meanings(&self, text: String) -> Result<Vec<u64>, Diagnostic> {
        let source = Source::decode("", Path::new(""), text.into())?;
        let file = CardFile::read(&self.game, source, &self.assets, 0);
        check(&file)?;
        Ok(file.cards.iter().map(|card| card.hash).collect())
    }

    /// Each field's name and label, in the game's order.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.game.schema.fields.iter().map(|field| (&*field.name, &*field.label))
    }

    /// Whether some words begin with the name of one of the game's keywords.
    pub fn starts_with_keyword(&self, words: &str) -> bool {
        let words = words.to_lowercase();
        self.game.keywords.list.iter().any(|own| words.starts_with(&own.name.to_lowercase()))
    }

    /// A field's type.
    pub fn kind(&self, field: &str) -> Option<FieldKind> {
        self.game.schema.find(field).map(|field| self.game.schema.fields[field].kind())
    }

    /// Whether a field has a default.
    pub fn has_default(&self, field: &str) -> bool {
        self.game.schema.find(field).is_some_and(|field| self.game.fields[field].default.is_some())
    }

    /// Whether a field follows from others.
    pub fn is_derived(&self, field: &str) -> bool {
        let schema = &self.game.schema;
        schema.find(field).is_some_and(|field| schema.fields[field].derivation.is_some())
    }

    /// The file in the art folder that a name finds.
    pub fn art(&self, name: &str) -> Option<PathBuf> {
        self.assets.find(ART_FOLDER, name).ok().map(|(_, file)| file.path.clone())
    }

    /// The usual extension of a whole picture that a build can read.
    pub fn picture_extension(bytes: &[u8]) -> Option<&'static str> {
        image::load_from_memory(bytes).ok()?;
        image::guess_format(bytes).ok()?.extensions_str().first().copied()
    }
}

fn first_error(report: Vec<Diagnostic>) -> Result<(), Diagnostic> {
    report.into_iter().find(Diagnostic::is_error).map_or(Ok(()), Err)
}

fn check(file: &CardFile) -> Result<(), Diagnostic> {
    let about_art = |error: &Diagnostic| {
        error.place().is_some_and(|place| file.art.iter().any(|art| art.span == place.span))
    };
    let mut errors = file.diagnostics.iter().filter(|found| found.is_error() && !about_art(found));
    errors.next().cloned().map_or(Ok(()), Err)
}

fn written(file: &CardFile) -> Result<WrittenFile, Diagnostic> {
    check(file)?;
    let items = |document: Tree| match document.shape {
        Shape::List(items) => items,
        _ => vec![document],
    };
    let trees = Tree::parse(&file.source)?.into_iter().flat_map(items);
    let cards = trees
        .filter(|tree| matches!(tree.shape, Shape::Map(_)))
        .zip(&file.cards)
        .filter_map(|(tree, card)| Some(Written { id: card.id()?, meaning: card.hash, tree }));
    Ok(WrittenFile { source: file.source.clone(), cards: cards.collect() })
}
