//! Looking through a game's YAML files for what `cardpress fix` can mend.

use crate::check::CardReader;
use crate::lang::{self, Gaps, Glossary, Language};
use crate::read::Sources;
use crate::resolve;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Survey {
    /// All that is wrong with the files. Some of these have a fix.
    pub diagnostics: Vec<Diagnostic>,
    /// The ids that the cards have.
    pub ids: BTreeSet<u32>,
}

/// Unlike a build, this reads the translations even if the layout has an error.
pub fn survey(sources: &Sources, reader: &CardReader) -> Survey {
    let mut survey = Survey::default();
    let report = &mut survey.diagnostics;
    let Some(game) = resolve::game(sources, report) else { return survey };
    let design = resolve::layout(sources, &game, None, report);
    let files = reader.read_cards(sources, &game, &|_| (), report);
    // A translation's mark is made from the source's text, so that must be read rightly first.
    let is_sound = !report.iter().any(Diagnostic::is_error);
    let words = design.map(|design| design.words).unwrap_or_default();
    for (tag, own) in lang::list(&sources.cards, &game.schema.language, report) {
        let mut gaps = Gaps::default();
        let glossary = Glossary::read(&game, tag, &words, &own, &mut gaps, report);
        let language = Language { glossary, files: reader.read_translations(&own, &game, report) };
        lang::translate(&language, &game, &files, &mut gaps, report);
        report.extend(gaps.unstamped.into_iter().filter(|_| is_sound));
    }
    survey.ids.extend(files.iter().flat_map(|file| &file.cards).filter_map(|card| card.id()));
    survey
}
