//! The compiler of one game, and the things that it can be asked to do.

mod phases;
mod reading;

use crate::bake::{Baker, FONT_NOTICES};
use crate::cache::Cache;
use crate::emit::{self, Compiled};
use crate::progress::Listener;
use crate::publish::{publish, refresh, remove_abandoned};
use crate::{Diagnostic, Progress, Project, diagnostic, stamp, validate};
use cardpress_runtime::{Card, CardId, Chain, Database, FieldKind};
use phases::{Memory, Proof, Sources};
use std::collections::BTreeSet;
use std::io::{Cursor, Seek, Write};
use std::path::{Path, PathBuf};

/// Compiles one game. Keep it between builds, and it redoes only what has changed.
pub struct Compiler {
    pub(crate) project: Project,
    game: String,
    pub(crate) baker: Baker,
    /// Swapped in for [`Self::bake_at`], so that neither cache pushes out the other.
    proof_baker: Baker,
    memory: Memory,
    listener: Box<Listener>,
}

/// What a check or a build found.
#[derive(Debug)]
#[must_use]
pub struct Outcome {
    diagnostics: Vec<Diagnostic>,
    cards: usize,
    /// Of the sources as they were listed.
    pub(crate) stamp: u64,
}

impl Outcome {
    /// Whether there is no error. There may be warnings.
    pub fn succeeded(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The errors and warnings, in the order of their files and lines.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The warnings of a success, or else the first error.
    pub fn into_result(self) -> Result<Vec<Diagnostic>, Diagnostic> {
        let error = self.diagnostics.iter().find(|diagnostic| diagnostic.is_error()).cloned();
        error.map_or(Ok(self.diagnostics), Err)
    }

    /// How many cards were read.
    pub fn card_count(&self) -> usize {
        self.cards
    }
}

impl Compiler {
    pub(crate) fn new(project: Project, game: &str) -> Self {
        let cache = project.build_folder().join("cache").join(game);
        Self {
            project,
            game: game.into(),
            proof_baker: Baker::new(Cache::new(cache.with_file_name(format!("{game}.proofs")))),
            baker: Baker::new(Cache::new(cache)),
            memory: Memory::default(),
            listener: Box::new(|_| ()),
        }
    }

    /// Has `listener` called, from any thread, as a build goes on.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Box::new(listener), ..self }
    }

    /// The game's name.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Where [`Self::build`] puts the blob: `build/<game>.cards`.
    pub fn blob_path(&self) -> PathBuf {
        self.project.build_folder().join(format!("{}.cards", self.game))
    }

    /// Whether the blob was built from the sources as they are now.
    pub fn is_fresh(&self) -> bool {
        self.check_folders().is_ok()
            && stamp::holds(
                self.baker.cache.folder(),
                self.list(&mut Vec::new()).stamp(),
                &self.blob_path(),
            )
    }

    /// Refuses a link that leads the build folder, or the cache in it, out of the project.
    fn check_folders(&self) -> Result<(), Diagnostic> {
        self.project.may_build_in(&self.project.build_folder())?;
        self.project.may_build_in(self.baker.cache.folder())
    }

    /// Finds all that a build would, and writes no blob.
    pub fn check(&mut self) -> Outcome {
        self.run(None, |_, _, _, _| Ok(()))
    }

    /// Writes the blob to [`Self::blob_path`], by rename. After an error the old blob stays.
    pub fn build(&mut self) -> Outcome {
        self.build_if(|_| true)
    }

    /// As [`Self::build`], but a warning keeps the old blob too.
    pub fn build_without_warnings(&mut self) -> Outcome {
        self.build_if(<[Diagnostic]>::is_empty)
    }

    fn build_if(&mut self, allowed: fn(&[Diagnostic]) -> bool) -> Outcome {
        self.run(None, |compiler, compiled, sources, warnings| {
            if allowed(warnings) {
                let path = compiler.blob_path();
                compiler.write(compiled, |fill| publish(&path, |file| fill(file)), &path)?;
                stamp::record(compiler.baker.cache.folder(), sources.stamp(), &path);
                let notices = compiler.project.build_folder().join("font-licenses.txt");
                refresh(&notices, FONT_NOTICES)
                    .map_err(|e| Diagnostic::io("write", notices, &e))?;
            }
            Ok(())
        })
    }

    /// Bakes these cards alone for a width in pixels, in memory, and leaves the blob as it is.
    /// Lines break on the same words as they do in the blob.
    pub fn bake_at(
        &mut self,
        width: u32,
        cards: impl IntoIterator<Item = CardId>,
    ) -> (Outcome, Option<Database>) {
        let (ids, mut database) = (&cards.into_iter().map(CardId::get).collect(), None);
        std::mem::swap(&mut self.baker, &mut self.proof_baker);
        let outcome = self.run(Some(Proof { width, ids }), |compiler, compiled, _, _| {
            let mut bytes = Cursor::new(Vec::new());
            compiler.write(compiled, |fill| fill(&mut bytes), &compiler.blob_path())?;
            let opened = Database::from_bytes(bytes.into_inner());
            database = Some(opened.map_err(|error| Diagnostic::error(error.to_string()))?);
            Ok(())
        });
        std::mem::swap(&mut self.baker, &mut self.proof_baker);
        (outcome, database)
    }

    /// Has these files, or all of them, read again even if their sizes and times are the same.
    pub(crate) fn forget(&mut self, paths: Option<&BTreeSet<PathBuf>>) {
        self.baker.cache.forget(paths);
    }

    /// Gives `sink` a function that fills a file with the blob.
    fn write<W: Write + Seek>(
        &self,
        compiled: &Compiled,
        sink: impl FnOnce(&dyn Fn(&mut W) -> std::io::Result<()>) -> std::io::Result<()>,
        path: &Path,
    ) -> Result<(), Diagnostic> {
        let chunks = compiled.pixels.packed();
        let tables = compiled.tables(chunks.clone())?;
        sink(&|out| emit::write(out, &tables, (&compiled.pixels, &chunks), &self.baker))
            .map_err(|error| Diagnostic::io("write", path, &error))
    }

    /// Compiles, and hands the result to `finish` with the warnings, if there is no error.
    pub(crate) fn run(
        &mut self,
        proof: Option<Proof<'_>>,
        finish: impl FnOnce(&Self, &Compiled, &Sources, &[Diagnostic]) -> Result<(), Diagnostic>,
    ) -> Outcome {
        let mut diagnostics = Vec::new();
        let sources = self.list(&mut diagnostics);
        let mut outcome = Outcome { diagnostics, cards: 0, stamp: sources.stamp() };
        if let Err(error) = self.check_folders() {
            outcome.diagnostics.push(error);
            return outcome;
        }
        // First, as a killed build's blob may be what fills the disk.
        remove_abandoned(&self.project.build_folder());
        let compiled = self.compile(&sources, proof, &mut outcome);
        if let Some(compiled) = &compiled {
            let failure = finish(self, compiled, &sources, &outcome.diagnostics).err();
            outcome.diagnostics.extend(failure);
        }
        self.memory.sweep();
        self.baker.sweep(compiled.is_some());
        validate::free(compiled.map(|compiled| compiled.files).unwrap_or_default());
        diagnostic::arrange(&mut outcome.diagnostics);
        outcome
    }
}

/// [`Compiler::bake_at`] bakes only its cards' art, and a chain may give them that of these others.
pub fn art_lenders<'a>(db: &'a Database, chain: &'a Chain) -> impl Iterator<Item = CardId> + 'a {
    let is_art = |name: &str| db.field(name).is_some_and(|field| field.kind() == FieldKind::Art);
    let changes =
        chain.iter().map(|(_, change)| change).filter(move |change| is_art(change.field()));
    changes.flat_map(|change| {
        let files = change.operand().to_string();
        let has = |card: &Card<'_>, file: &str| {
            let own = card.get(change.field()).and_then(|value| value.as_list());
            own.is_some_and(|own| own.iter().any(|name| name == file.trim()))
        };
        let rows = || db.cards().flat_map(|card| card.faces().chain([card]));
        let files = files.trim_matches(['[', ']']).split(',');
        Vec::from_iter(files.filter_map(|file| Some(rows().find(|row| has(row, file))?.id())))
    })
}

impl std::fmt::Debug for Compiler {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Compiler")
            .field("project", &self.project)
            .field("game", &self.game)
            .finish()
    }
}
