//! One compilation, phase by phase.

use super::{Compiler, Outcome};
use crate::bake::{Subset, Wanted};
use crate::emit::Compiled;
use cardpress_frontend::read::{self, Sources};
use cardpress_frontend::{cards, resolve};
use cardpress_source::diagnostic::{self, Diagnostic, DiagnosticExt};
use cardpress_source::files::remove_abandoned;

/// How much of a game is compiled, and how large. By default it is all of it, as its layout says.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a> {
    /// This outranks the layout's `max_width`.
    pub width: Option<u32>,
    pub subset: Option<Subset<'a>>,
}

impl Compiler {
    /// Each phase goes as far as it can past an error, so that one run reports them all.
    fn compile(
        &self,
        sources: &Sources,
        scope: Scope<'_>,
        outcome: &mut Outcome,
    ) -> Option<Compiled> {
        let Scope { width, subset } = scope;
        let (report, listener) = (&mut outcome.diagnostics, &*self.listener);

        outcome.fingerprint = sources.fingerprint();
        self.prepare_build_folder().map_err(|error| report.push(error)).ok()?;

        let game = resolve::game_with_languages(sources, report)?;
        // A save waits for both the layout and the cards, and neither needs the other.
        let mut of_cards = Vec::new();
        let (designs, written) = rayon::join(
            || {
                self.write_editor_schemas(&game);
                resolve::designs(sources, &game, width, report)
            },
            || self.card_reader.read_cards(sources, &game, listener, &mut of_cards),
        );
        report.append(&mut of_cards);

        let mut checked = self.card_reader.check(sources, game, designs, written, None, report);
        outcome.cards = checked.card_count;

        let baked =
            self.baker.bake(&mut checked, &sources.assets, Wanted::of(subset), listener, report)?;
        if subset.is_none() {
            self.prove_fit(&mut checked, &baked, &self.fit_prover, report);
        }
        if report.iter().any(Diagnostic::is_error) {
            return None;
        }

        self.emitter.emit(checked, baked, subset).map_err(|error| report.push(error)).ok()
    }

    pub(crate) fn read(&self, report: &mut Vec<Diagnostic>) -> Sources {
        read::sources(self.project.root(), &self.game, report)
    }

    /// Compiles the game. If there is no error, `finish` gets the result and the outcome so far.
    pub(crate) fn run(
        &mut self,
        scope: Scope<'_>,
        finish: impl FnOnce(&Self, &Compiled, &mut Outcome) -> Result<(), Diagnostic>,
    ) -> Outcome {
        let mut diagnostics = Vec::new();
        let sources = self.read(&mut diagnostics);
        self.run_on(&sources, diagnostics, scope, finish)
    }

    /// The same for files that are listed already. `diagnostics` are those of listing them.
    pub(super) fn run_on(
        &mut self,
        sources: &Sources,
        diagnostics: Vec<Diagnostic>,
        scope: Scope<'_>,
        finish: impl FnOnce(&Self, &Compiled, &mut Outcome) -> Result<(), Diagnostic>,
    ) -> Outcome {
        let mut outcome = Outcome { diagnostics, cards: 0, fingerprint: 0 };
        let compiled = self.compile(sources, scope, &mut outcome);
        if let Some(compiled) = &compiled {
            let failure = finish(self, compiled, &mut outcome).err();
            outcome.diagnostics.extend(failure);
        }
        self.card_reader.sweep();
        self.fit_prover.sweep();
        self.baker.sweep(compiled.is_some());
        cards::free(compiled.map(|compiled| compiled.files).unwrap_or_default());
        diagnostic::arrange(&mut outcome.diagnostics);
        outcome
    }

    fn prepare_build_folder(&self) -> Result<(), Diagnostic> {
        self.check_folders()?;
        // A killed build's blob may be what fills the disk, so it goes before anything is written.
        remove_abandoned(&self.project.build_folder());
        Ok(())
    }
}
