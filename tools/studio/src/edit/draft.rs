//! A game's files while an edit is made to them in memory.

use super::aliases;
use super::change::Aliases;
use super::error::{EditError, Theirs};
use super::files::{FileCache, FileName, ParsedFile};
use cardpress_compiler::Diagnostic;
use cardpress_frontend::game::Game;
use cardpress_frontend::read::Sources;
use cardpress_frontend::{lang, resolve};
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::files::File;
use cardpress_source::yaml::{Document, Node, Shared, write};
use std::sync::Arc;

pub(super) struct Draft<'a> {
    pub sources: Sources,
    pub game: Game,
    pub cache: &'a FileCache,
    /// The index of the change that is being made, or `None` if conflicts are not looked for.
    pub checked_change: Option<usize>,
    opened: Vec<OpenFile>,
}

struct OpenFile {
    name: FileName,
    /// It is `None` for a file that does not exist yet.
    old: Option<Arc<ParsedFile>>,
    roots: Vec<Node<'static>>,
}

/// A file that an edit changes or makes.
pub(super) struct Rewritten {
    pub name: FileName,
    pub before: Option<Vec<u8>>,
    pub after: Vec<u8>,
}

impl<'a> Draft<'a> {
    /// It fails if `game.yaml` has an error, as no value can be judged then.
    pub fn new(sources: Sources, cache: &'a FileCache) -> Result<Self, Diagnostic> {
        let mut report = Vec::new();
        let Some(game) = resolve::game_with_languages(&sources, &mut report) else {
            let first = report.into_iter().find(Diagnostic::is_error);
            return Err(first.unwrap_or_else(|| Diagnostic::error("game.yaml cannot be read")));
        };
        Ok(Self { sources, game, cache, checked_change: None, opened: Vec::new() })
    }

    /// The files of a translation's cards, or with no language those of the cards themselves.
    pub fn card_files(&self, language: Option<&str>) -> Vec<&File> {
        let Some(tag) = language else { return self.sources.card_files().collect() };
        let mut all = lang::list(&self.sources.cards, &self.game.schema.language, &mut Vec::new());
        all.remove(tag).unwrap_or_default().cards
    }

    /// The file that has a card, or its translation.
    pub fn file_with(&self, id: u32, language: Option<&str>) -> Result<Option<&File>, Diagnostic> {
        self.cache.file_with(&self.card_files(language), id)
    }

    /// A file's values, to change. One that does not exist has none.
    pub fn roots(&mut self, name: &FileName) -> Result<&mut Vec<Node<'static>>, Diagnostic> {
        let index = match self.opened.iter().position(|open| open.name == *name) {
            Some(index) => index,
            None => {
                let old =
                    name.listed(&self.sources).map(|file| self.cache.parse(file)).transpose()?;
                let roots =
                    old.as_ref().map(|old| old.document.roots().to_vec()).unwrap_or_default();
                self.opened.push(OpenFile { name: name.clone(), old, roots });
                self.opened.len() - 1
            }
        };
        Ok(&mut self.opened[index].roots)
    }

    /// The one value of a file of settings.
    pub fn root(&mut self, name: &FileName) -> Result<&mut Node<'static>, Diagnostic> {
        let roots = self.roots(name)?;
        if roots.is_empty() {
            roots.push(Node::default());
        }
        let index = roots.iter().position(|root| !root.is_empty()).unwrap_or(0);
        Ok(&mut roots[index])
    }

    /// The new bytes of each file that has changed. The file that was opened first is last.
    pub fn rewritten(&self, aliases: Aliases) -> Result<Vec<Rewritten>, EditError> {
        let (mut all, mut shared) = (Vec::new(), Vec::new());
        for OpenFile { name, old, roots } in self.opened.iter().rev() {
            let after = match old.as_ref().map(|old| &old.document) {
                None if roots.iter().all(Node::is_empty) => continue,
                None => String::from_iter(roots.iter().map(write::document)).into_bytes(),
                Some(document) => {
                    let text = new_text(document, roots, aliases, &mut shared)?;
                    if text == document.source().text {
                        continue;
                    }
                    document.source().encode(&text)
                }
            };
            let before = old.as_ref().map(|old| old.bytes.clone());
            all.push(Rewritten { name: name.clone(), before, after });
        }
        if aliases == Aliases::Ask && !shared.is_empty() {
            return Err(EditError::Shared(shared));
        }
        Ok(all)
    }
}

/// A file's text with new values. Each other value that changes as an alias is added to `shared`.
fn new_text(
    document: &Document,
    roots: &[Node<'static>],
    aliases: Aliases,
    shared: &mut Vec<String>,
) -> Result<String, Diagnostic> {
    if let Ok(text) = document.rewrite(roots, Shared::Refuse) {
        return Ok(text);
    }
    // If an anchor is deleted, its aliases keep their values, so there is nothing to ask.
    let Ok(followed) = document.rewrite_through_aliases(roots) else {
        return document.rewrite(roots, Shared::WriteOut);
    };
    let others = aliases::differences(followed.roots(), roots);
    if aliases == Aliases::Keep || others.is_empty() {
        let mut roots = roots.to_vec();
        for (followed, root) in followed.roots().iter().zip(&mut roots) {
            aliases::block_inherited(followed, root);
        }
        return document.rewrite(&roots, Shared::WriteOut);
    }
    shared.extend(others);
    Ok(followed.source().text.clone())
}

/// Refuses a change if the file has neither the value that the page saw, nor the one that it wants.
pub(super) fn expect<T: PartialEq>(
    change: Option<usize>,
    found: T,
    acceptable: [&T; 2],
    theirs: impl FnOnce(T) -> Theirs,
) -> Result<(), EditError> {
    match change.filter(|_| !acceptable.contains(&&found)) {
        Some(change) => Err(EditError::Conflict { change, theirs: theirs(found) }),
        None => Ok(()),
    }
}
