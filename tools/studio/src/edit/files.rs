//! A game's YAML files as trees. They are remembered, as each keystroke wants the same ones.

use super::nodes::card_id;
use cardpress_compiler::Diagnostic;
use cardpress_frontend::memo::lock;
use cardpress_frontend::read::Sources;
use cardpress_source::files::{File, Folder};
use cardpress_source::text::Source;
use cardpress_source::yaml::{Document, Node};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

/// The strip of cards that fit worst may need a dozen files at once.
const MAX_REMEMBERED: usize = 24;

/// One of a game's two folders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Top {
    Cards,
    Assets,
}

/// A file of a game, which need not exist.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct FileName {
    pub top: Top,
    /// Its path from that folder.
    pub name: String,
}

impl FileName {
    /// The file with a name, as the folder spells it if it has one.
    pub fn new(sources: &Sources, top: Top, name: &str) -> Self {
        let mut file = Self { top, name: name.into() };
        if let Ok((spelled, _)) = file.folder(sources).find("", name) {
            file.name = spelled.into();
        }
        file
    }

    /// The name of a file that the game's folder of cards lists.
    pub fn of_cards(sources: &Sources, file: &File) -> Self {
        Self { top: Top::Cards, name: file.shown[sources.cards.shown.len() + 1..].into() }
    }

    pub fn folder<'a>(&self, sources: &'a Sources) -> &'a Folder {
        if self.top == Top::Cards { &sources.cards } else { &sources.assets }
    }

    pub fn listed<'a>(&self, sources: &'a Sources) -> Option<&'a File> {
        self.folder(sources).files.get(&self.name)
    }

    /// Its path from the project's folder.
    pub fn shown(&self, sources: &Sources) -> String {
        format!("{}/{}", self.folder(sources).shown, self.name)
    }

    /// Has the sources hold these bytes for it. Nothing is written.
    pub fn lay_over(&self, sources: &mut Sources, bytes: &[u8]) {
        let folder = if self.top == Top::Cards { &mut sources.cards } else { &mut sources.assets };
        folder.lay_over(&self.name, bytes);
    }
}

/// A YAML file as it was read.
pub(super) struct ParsedFile {
    pub bytes: Vec<u8>,
    pub document: Document,
}

impl ParsedFile {
    fn new(file: &File, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let document = Document::parse(Source::decode(&file.shown, &file.path, bytes.clone())?)?;
        Ok(Self { bytes, document })
    }

    pub fn cards(&self) -> impl Iterator<Item = &Node<'static>> {
        self.document.roots().iter().flat_map(Node::items)
    }
}

/// The ids that a file had, when it had this [`File::identity`].
struct FileIds {
    identity: u64,
    ids: Result<Vec<u32>, Diagnostic>,
}

/// Each map is by the file's path from the project's folder.
#[derive(Default)]
pub(super) struct FileCache {
    parsed: Mutex<BTreeMap<String, Arc<ParsedFile>>>,
    ids: Mutex<BTreeMap<String, Arc<FileIds>>>,
}

impl FileCache {
    /// Reads a file as it is now. It is parsed again only if its bytes have changed.
    pub fn parse(&self, file: &File) -> Result<Arc<ParsedFile>, Diagnostic> {
        let bytes = file.bytes()?;
        if let Some(known) =
            lock(&self.parsed).get(&file.shown).filter(|known| known.bytes == bytes)
        {
            return Ok(known.clone());
        }
        let parsed = Arc::new(ParsedFile::new(file, bytes)?);
        let mut all = lock(&self.parsed);
        if all.len() >= MAX_REMEMBERED {
            all.clear();
        }
        all.insert(file.shown.clone(), parsed.clone());
        Ok(parsed)
    }

    /// The one of some files that has the card with an id. If none has, but one of them cannot be
    /// read, the card may be in that, so its error is given.
    pub fn file_with<'a>(
        &self,
        files: &[&'a File],
        id: u32,
    ) -> Result<Option<&'a File>, Diagnostic> {
        let known = |file: &File| {
            lock(&self.ids)
                .get(&file.shown)
                .filter(|known| known.identity == file.identity())
                .cloned()
        };
        let unknown = Vec::from_iter(files.iter().filter(|file| known(file).is_none()));
        unknown.par_iter().for_each(|file| {
            // A file that has just been saved is likely to be wanted next, so its tree is kept.
            let parsed = match unknown.len() {
                1 => self.parse(file),
                _ => file.bytes().and_then(|bytes| ParsedFile::new(file, bytes).map(Arc::new)),
            };
            let ids = parsed.map(|parsed| parsed.cards().filter_map(card_id).collect());
            lock(&self.ids)
                .insert(file.shown.clone(), FileIds { identity: file.identity(), ids }.into());
        });
        let mut first_error = None;
        for file in files {
            match known(file).as_ref().map(|known| &known.ids) {
                Some(Ok(ids)) if ids.contains(&id) => return Ok(Some(file)),
                Some(Err(error)) => first_error = first_error.or(Some(error.clone())),
                _ => {}
            }
        }
        first_error.map_or(Ok(None), Err)
    }
}
