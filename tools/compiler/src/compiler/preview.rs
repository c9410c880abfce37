//! Compiling a few cards with edits that are not saved, quickly enough to follow the keyboard.
//!
//! The phases are those of a build. They see only the wanted cards, and take all else from the last
//! build of the whole game, on which the result is a patch.

use super::Compiler;
use crate::bake::Wanted;
use crate::emit::{self, BaseBuild, Contents, Emitter};
use cardpress_core::error::Error;
use cardpress_frontend::check::CardReader;
use cardpress_frontend::requests::{Preview, PreviewRequest};
use cardpress_frontend::resolve;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use std::io::Cursor;

impl Compiler {
    pub(super) fn compile_preview(
        &self,
        PreviewRequest { sources, whole, needs }: PreviewRequest<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Result<Option<Preview>, Diagnostic> {
        self.check_folders()?;
        let unreadable = |error: Error| Diagnostic::error(error.to_string());
        let Some(game) = resolve::game_with_languages(sources, report) else { return Ok(None) };
        let designs = resolve::designs(sources, &game, None, report);
        // The compiler's own reader remembers the whole game, and is left for that.
        let reader = CardReader::default();
        let written = reader.read_cards(sources, &game, &|_| (), report);
        let mut checked = reader.check(sources, game, designs, written, Some(whole), report);
        needs.impose_on(&mut checked);

        let pictures = &whole.prepared_layout().map_err(unreadable)?.resources.pictures;
        let wanted = Wanted { subset: None, baked_art: Some(pictures) };
        let baked = self.baker.bake(&mut checked, &sources.assets, wanted, &|_| (), report);
        let Some(baked) = baked else { return Ok(None) };
        self.prove_fit(&mut checked, &baked, &Default::default(), report);
        let design = checked.localizations.last().map(|last| last.design.clone());
        let Some(design) = design.filter(|_| !report.iter().any(Diagnostic::is_error)) else {
            return Ok(None);
        };

        let compiled = Emitter::default().emit(checked, baked, None)?;
        let base = BaseBuild::of(whole).map_err(unreadable)?;
        let mut patch = Cursor::new(Vec::new());
        let contents = Contents { base: Some(&base), has_pixels: true };
        emit::write(&mut patch, &compiled, contents, &self.baker)
            .map_err(|error| Diagnostic::error(error.to_string()))?;
        Ok(Some(Preview { patch: patch.into_inner(), design }))
    }
}
