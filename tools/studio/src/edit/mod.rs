//! Changing a game's source files, with YAML as the only truth.
//!
//! An edit is first made to the files' trees in memory. The compiler then checks the game as if those
//! were saved, and only if it finds no new error are the few changed bytes written. A preview makes
//! the same changes to an excerpt of the game, and compiles that.

mod address;
mod aliases;
mod apply;
mod cards;
mod change;
mod draft;
mod error;
mod excerpt;
mod files;
mod history;
mod layout;
mod merge;
mod nodes;
mod save;
mod upload;
mod values;
mod written;

pub(crate) use address::{Address, Step, fingerprint};
pub use apply::Made;
pub use change::{Aliases, Edit};
pub(crate) use change::{Crop, Value};
pub use error::EditError;
pub use history::Direction;
pub(crate) use layout::property;
pub use upload::{MAX_UPLOAD_BYTES, Upload};
pub(crate) use written::WrittenCard;

use cardpress_compiler::{Compiler, Diagnostic, Project};
use cardpress_core::blob::Blob;
use cardpress_frontend::baked_needs::BakedNeeds;
use cardpress_frontend::game::Game;
use cardpress_frontend::memo::lock;
use cardpress_frontend::read::{self, Sources};
use cardpress_frontend::requests::{CompilerExt, Preview, PreviewRequest};
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::files::lock_sources;
use cardpress_source::yaml::Node;
use draft::{Draft, Rewritten};
use files::{FileCache, FileName, ParsedFile, Top};
use history::History;
use save::FileChange;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

/// How often an edit starts again, if an editor saves one of its files while it is checked.
const MAX_TRIES: usize = 3;

/// Edits one game of a project. Any thread may use it.
pub struct Editor {
    project: Project,
    game: String,
    cache: FileCache,
    compiler: Mutex<Compiler>,
    history: Mutex<History>,
}

/// A few cards, compiled with an edit that is not saved.
pub struct Previewed {
    /// It is `None` if they have an error.
    pub preview: Option<Preview>,
    pub diagnostics: Vec<Diagnostic>,
    sources: Sources,
    layout: Arc<ParsedFile>,
}

/// The cards that a preview is of, and the build that it takes all else from.
#[derive(Clone, Copy)]
pub struct PreviewOf<'a> {
    pub cards: &'a [u32],
    pub whole: &'a Blob,
    pub needs: &'a BakedNeeds,
}

impl Editor {
    /// It fails if the project has no such game.
    pub fn new(project: &Project, game: &str) -> Result<Self, Diagnostic> {
        Ok(Self {
            compiler: project.compiler(game)?.into(),
            project: project.clone(),
            game: game.into(),
            cache: FileCache::default(),
            history: Mutex::default(),
        })
    }

    fn sources(&self) -> Sources {
        // The watcher reports a folder that cannot be listed.
        read::sources(self.project.root(), &self.game, &mut Vec::new())
    }

    fn draft(&self) -> Result<Draft<'_>, Diagnostic> {
        Draft::new(self.sources(), &self.cache)
    }

    /// Saves an edit, unless that would give the game an error.
    pub fn save(&self, edit: &Edit, upload: Option<&Upload<'_>>) -> Result<Made, EditError> {
        let _turn = lock_sources(self.project.root());
        let mut tries = 1;
        loop {
            let (files, made) = self.checked(edit.clone(), upload)?;
            match save::write(self.project.root(), &files) {
                Err(EditError::Overwritten(_)) if tries < MAX_TRIES => tries += 1,
                Err(error) => return Err(error),
                Ok(()) if files.is_empty() => return Ok(made),
                Ok(()) => {
                    lock(&self.history).record(history::Step { label: apply::label(edit), files });
                    return Ok(made);
                }
            }
        }
    }

    /// The files that an edit changes, once the compiler has found no new error in them.
    fn checked(
        &self,
        mut edit: Edit,
        upload: Option<&Upload<'_>>,
    ) -> Result<(Vec<FileChange>, Made), EditError> {
        let mut draft = self.draft()?;
        let mut picture = None;
        if let Some(upload) = upload {
            let name = upload.name_in(&mut edit, &draft.sources)?;
            picture = name.listed(&draft.sources).is_none().then_some((name, upload.bytes));
        }
        let made = draft.apply(&edit, true)?;
        // The picture is written first, so that no card ever names one that is not there.
        let files_of = |draft: &Draft<'_>| -> Result<Vec<Rewritten>, EditError> {
            let picture = picture.clone().map(|(name, bytes)| Rewritten {
                name,
                before: None,
                after: bytes.into(),
            });
            Ok(picture.into_iter().chain(draft.rewritten(edit.aliases)?).collect())
        };
        let mut files = files_of(&draft)?;
        let mut errors = self.new_errors(&files);
        // With no error, either no text mentions an old name, or another card still has it.
        if !errors.is_empty() && draft.follow_renames(&edit)? {
            files = files_of(&draft)?;
            errors = self.new_errors(&files);
        }
        if !errors.is_empty() {
            return Err(EditError::Invalid(errors));
        }
        Ok((files.into_iter().map(|file| self.on_disk(&draft.sources, file)).collect(), made))
    }

    fn on_disk(
        &self,
        sources: &Sources,
        Rewritten { name, before, after }: Rewritten,
    ) -> FileChange {
        let shown = name.shown(sources);
        let path =
            name.listed(sources).map_or(self.project.root().join(&shown), |file| file.path.clone());
        FileChange { path, shown, before, after: Some(after) }
    }

    /// The errors that the game would have with these files, and does not have now. So a mistake in
    /// one card does not stop the work on another.
    fn new_errors(&self, files: &[Rewritten]) -> Vec<Diagnostic> {
        if files.is_empty() {
            return Vec::new();
        }
        let (mut compiler, mut sources) = (lock(&self.compiler), self.sources());
        files.iter().for_each(|file| file.name.lay_over(&mut sources, &file.after));
        let mut errors = compiler.errors_in(&sources);
        if !errors.is_empty() {
            let identity = |error: &Diagnostic| (error.card(), error.message().to_owned());
            let known =
                BTreeSet::from_iter(compiler.errors_in(&self.sources()).iter().map(identity));
            errors.retain(|error| !known.contains(&identity(error)));
        }
        errors
    }

    /// Undoes or redoes one edit. With `overwrites`, it does so even where a file has changed since.
    pub fn go(&self, direction: Direction, overwrites: bool) -> Result<(), EditError> {
        let _turn = lock_sources(self.project.root());
        lock(&self.history).go(self.project.root(), &self.sources(), direction, overwrites)
    }

    /// What [`Self::go`] would undo or redo, in words.
    pub fn next_label(&self, direction: Direction) -> Option<String> {
        lock(&self.history).next_label(direction).map(String::from)
    }

    /// Compiles some cards as they would be after an edit. Nothing is saved.
    pub fn preview(&self, edit: &Edit, of: PreviewOf<'_>) -> Result<Previewed, EditError> {
        let whole = self.draft()?;
        let language = whole.translation_tag(edit.language.as_deref())?;
        let mut draft = whole.into_excerpt(of.cards, language)?;
        draft.apply(edit, false)?;
        let files = draft.rewritten(Aliases::Follow)?;
        let mut sources = draft.sources;
        // The layout's tree and the compiler's places in it must come from the same bytes.
        let name = FileName::new(&sources, Top::Assets, layout::LAYOUT);
        let file = name
            .listed(&sources)
            .ok_or_else(|| Diagnostic::error("the game has no layout.yaml"))?;
        let layout = self.cache.parse(file)?;
        name.lay_over(&mut sources, &layout.bytes);
        files.iter().for_each(|file| file.name.lay_over(&mut sources, &file.after));

        let mut diagnostics = Vec::new();
        let request = PreviewRequest { sources: &sources, whole: of.whole, needs: of.needs };
        let preview = lock(&self.compiler).preview(request, &mut diagnostics);
        Ok(Previewed { preview, diagnostics, sources, layout })
    }

    /// The values that some cards have in their files. One that is in no file is left out.
    pub(crate) fn written_cards(
        &self,
        ids: &[u32],
        language: Option<&str>,
    ) -> Result<Vec<WrittenCard>, EditError> {
        let draft = self.draft()?;
        let language = draft.translation_tag(language)?;
        ids.iter().filter_map(|&id| draft.written_card(id, language).transpose()).collect()
    }

    /// The game's settings and its files, as they are now.
    pub(crate) fn settings(&self) -> Result<(Game, Sources), Diagnostic> {
        self.draft().map(|draft| (draft.game, draft.sources))
    }
}

impl Previewed {
    /// The layout's tree, as it is saved.
    pub(crate) fn saved_layout(&self) -> Option<&Node<'static>> {
        self.layout.document.roots().iter().find(|root| !root.is_empty())
    }

    /// What `crops.yaml` says of a picture of the art folder.
    pub(crate) fn crop_of(&self, picture: &str) -> Crop {
        let name = FileName::new(&self.sources, Top::Assets, layout::CROPS);
        let parsed =
            name.listed(&self.sources).and_then(|file| FileCache::default().parse(file).ok());
        let root = parsed
            .as_ref()
            .and_then(|parsed| parsed.document.roots().iter().find(|root| !root.is_empty()));
        root.map(|root| layout::crop_of(root, &self.sources.assets, picture)).unwrap_or_default()
    }
}
