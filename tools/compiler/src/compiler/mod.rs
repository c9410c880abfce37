//! The compiler of one game, and the things that it can be asked to do.

mod build;
mod driver;
mod freshness;
mod preview;

pub use build::BuildOptions;
pub(crate) use driver::Scope;

use crate::bake::{Baked, Baker, Purpose, Subset};
use crate::cache::{Cache, key};
use crate::emit::{self, Compiled, Contents, Emitter};
use crate::project::Project;
use cardpress_frontend::check::{CardReader, Checked};
use cardpress_frontend::editor;
use cardpress_frontend::fit::{FitProver, ProofFonts};
use cardpress_frontend::game::Game;
use cardpress_frontend::progress::{Listener, Progress};
use cardpress_frontend::read::{CARDS, Sources};
use cardpress_frontend::requests::{
    CompilerExt, Preview, PreviewRequest, PrintBake, PrintRequest, ZoomRequest,
};
use cardpress_runtime::{CardId, Database};
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, suggest};
use cardpress_source::files::refresh;
use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::PathBuf;

/// Compiles one game. Keep it between builds, and it redoes only what has changed.
pub struct Compiler {
    pub(crate) project: Project,
    game: String,
    pub(crate) baker: Baker,
    /// This is swapped in for [`Self::bake_at`], so that neither cache pushes out the other.
    subset_baker: Baker,
    pub(crate) card_reader: CardReader,
    fit_prover: FitProver,
    emitter: Emitter,
    listener: Box<Listener>,
}

/// What a check or a build found.
#[derive(Debug)]
#[must_use]
pub struct Outcome {
    diagnostics: Vec<Diagnostic>,
    cards: usize,
    /// The fingerprint of the sources as they were listed.
    pub(crate) fingerprint: u64,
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
    fn new(project: Project, game: &str) -> Self {
        let cache = project.build_folder().join("cache").join(game);
        Self {
            project,
            game: game.into(),
            subset_baker: Baker::new(Cache::new(cache.with_file_name(format!("{game}.proofs")))),
            baker: Baker::new(Cache::new(cache)),
            card_reader: CardReader::default(),
            fit_prover: FitProver::default(),
            emitter: Emitter::default(),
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
            && freshness::holds(
                self.baker.cache.folder(),
                self.read(&mut Vec::new()).fingerprint(),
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
        self.run(Scope::default(), |_, _, _| Ok(()))
    }

    /// Writes the blob to [`Self::blob_path`], by rename. After an error the old blob stays.
    pub fn build(&mut self) -> Outcome {
        self.build_with(&BuildOptions::new())
    }

    /// As [`Self::build`], but a warning keeps the old blob too.
    pub fn build_without_warnings(&mut self) -> Outcome {
        self.build_with(&BuildOptions::new().deny_warnings(true))
    }

    /// Bakes these cards alone for a width in pixels, in memory, and leaves the blob as it is.
    /// Lines break on the same words as they do in the blob.
    pub fn bake_at(
        &mut self,
        width: u32,
        cards: impl IntoIterator<Item = CardId>,
    ) -> (Outcome, Option<Database>) {
        let (ids, mut database) = (&cards.into_iter().map(CardId::get).collect(), None);
        let outcome =
            self.bake_subset(Subset { width, ids, purpose: Purpose::AnyDrawing }, |bytes, _| {
                let opened = Database::from_bytes(bytes);
                database = Some(opened.map_err(|error| Diagnostic::error(error.to_string()))?);
                Ok(())
            });
        (outcome, database)
    }

    /// If there is no error, `take` gets the bytes of the subset's blob.
    fn bake_subset(
        &mut self,
        subset: Subset<'_>,
        take: impl FnOnce(Vec<u8>, &Compiled) -> Result<(), Diagnostic>,
    ) -> Outcome {
        std::mem::swap(&mut self.baker, &mut self.subset_baker);
        let outcome = self.run(
            Scope { width: Some(subset.width), subset: Some(subset) },
            |compiler, compiled, _| {
                let mut bytes = Cursor::new(Vec::new());
                emit::write(&mut bytes, compiled, Contents::WHOLE, &compiler.baker)
                    .map_err(|error| Diagnostic::io("write", compiler.blob_path(), &error))?;
                take(bytes.into_inner(), compiled)
            },
        );
        std::mem::swap(&mut self.baker, &mut self.subset_baker);
        outcome
    }

    /// Has these files, or all of them, read again even if their sizes and times are the same.
    pub(crate) fn forget(&mut self, paths: Option<&BTreeSet<PathBuf>>) {
        self.baker.cache.forget(paths);
    }

    /// Completion helps most while cards have errors, so this does not wait for a good build.
    fn write_editor_schemas(&self, game: &Game) {
        for file in editor::schema_files(game) {
            // `check` works in a folder that cannot be written, and `build` fails at the blob.
            let _ = refresh(&self.project.build_folder().join(file.name), &file.text);
        }
    }

    /// Lays out every card with the baked fonts, in each language that has all of its fonts.
    fn prove_fit(
        &self,
        checked: &mut Checked,
        baked: &Baked,
        prover: &FitProver,
        report: &mut Vec<Diagnostic>,
    ) {
        for (localization, fonts) in checked.localizations.iter_mut().zip(&baked.fonts) {
            if fonts.faces.len() == localization.design.fonts.len() {
                let fonts = ProofFonts {
                    fonts: fonts.table(),
                    key: key(Vec::from_iter(fonts.faces.iter().map(|font| font.key))),
                    advances: fonts.faces.iter().map(|font| &*font.advances).collect(),
                };
                prover.prove(localization, fonts, &self.listener, report);
            }
        }
    }
}

/// Cardpress's own tools use this. The trait has no stable API.
impl CompilerExt for Compiler {
    fn bake_for_print(&mut self, request: PrintRequest<'_>) -> Result<PrintBake, Diagnostic> {
        let subset =
            Subset { width: request.width, ids: request.cards, purpose: Purpose::Print(request) };
        let mut baked = PrintBake { blob: Vec::new(), font_files: Vec::new() };
        let outcome = self.bake_subset(subset, |blob, compiled| {
            baked = PrintBake { blob, font_files: compiled.font_files.clone() };
            Ok(())
        });
        outcome.into_result().map(|_| baked)
    }

    fn bake_for_zoom(&mut self, request: ZoomRequest<'_>) -> Result<Vec<u8>, Diagnostic> {
        let subset =
            Subset { width: request.width, ids: request.cards, purpose: Purpose::Zoom(request) };
        let mut baked = Vec::new();
        let outcome = self.bake_subset(subset, |blob, _| {
            baked = blob;
            Ok(())
        });
        outcome.into_result().map(|_| baked)
    }

    fn errors_in(&mut self, sources: &Sources) -> Vec<Diagnostic> {
        let outcome = self.run_on(sources, Vec::new(), Scope::default(), |_, _, _| Ok(()));
        outcome.diagnostics.into_iter().filter(Diagnostic::is_error).collect()
    }

    fn preview(
        &mut self,
        request: PreviewRequest<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Preview> {
        let preview = self.compile_preview(request, report).map_err(|error| report.push(error));
        // A preview that failed has baked little, and the next will want all that is remembered.
        preview.ok().flatten().inspect(|_| self.baker.sweep(false))
    }
}

impl Project {
    /// A compiler for one of its games.
    pub fn compiler(&self, game: &str) -> Result<Compiler, Diagnostic> {
        let games = self.games()?;
        if games.iter().any(|name| name == game) {
            return Ok(Compiler::new(self.clone(), game));
        }
        let hint = match self.root().join(CARDS).join(game).is_dir() {
            true => format!("a game's folder needs a file {CARDS}/{game}/game.yaml"),
            false => suggest(game, games.iter().map(String::as_str)),
        };
        Err(Diagnostic::error(format!("this project has no game `{game}`")).with_hint(hint))
    }
}

impl std::fmt::Debug for Compiler {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Compiler")
            .field("project", &self.project)
            .field("game", &self.game)
            .finish()
    }
}
