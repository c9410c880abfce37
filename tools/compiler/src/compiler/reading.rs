//! The phases that read a game's files.

use super::Compiler;
use super::phases::{Sources, successes};
use crate::cache::key;
use crate::lang::{self, Gaps, Glossary, Language, TranslationFile};
use crate::layout::{self, Design, Edition};
use crate::publish::refresh;
use crate::schema::{self, Game};
use crate::source::{File, Folder, Source};
use crate::validate::{self, CardFile};
use crate::{Diagnostic, progress};
use cardpress_runtime::format::hash;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

impl Compiler {
    pub(crate) fn read_game(
        &self,
        sources: &Sources,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Game> {
        schema::resolve(&self.game, &settings(&sources.cards, "game.yaml", report)?, report)
    }

    pub(crate) fn read_layout(
        &self,
        sources: &Sources,
        game: &Game,
        width: Option<u32>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Design> {
        let edition =
            Edition { schema: &game.schema, translations: &BTreeMap::new(), pictures: Vec::new() };
        self.read_edition(sources, edition, width, report)
    }

    pub(super) fn read_edition(
        &self,
        sources: &Sources,
        edition: Edition<'_>,
        width: Option<u32>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Design> {
        let source = settings(&sources.assets, "layout.yaml", report)?;
        layout::resolve(&source, edition, &sources.assets, width, report)
    }

    /// `words` are the layout's.
    pub(crate) fn read_language(
        &self,
        game: &Game,
        tag: &str,
        files: &lang::Files<'_>,
        words: &[String],
        gaps: &mut Gaps,
        report: &mut Vec<Diagnostic>,
    ) -> Language {
        let source =
            files.glossary.and_then(|file| file.source().map_err(|error| report.push(error)).ok());
        let glossary = Glossary::read(game, tag, words, source, gaps, report);
        let read = |file: &&File| {
            let bytes = file.bytes()?;
            let key = key((&file.shown, hash(&bytes), game.hash));
            let parse = || {
                Ok(Arc::new(TranslationFile::read(
                    game,
                    Source::decode(&file.shown, &file.path, bytes)?,
                    key,
                )))
            };
            self.memory.translations.get_or_make(key, parse)
        };
        let files = successes(files.cards.par_iter().with_max_len(1).map(read).collect(), report);
        report.extend(files.iter().flat_map(|file| file.diagnostics.iter().cloned()));
        Language { glossary, files }
    }

    /// Completion helps most while cards have errors, so this does not wait for a good build.
    pub(super) fn write_json_schema(&self, game: &Game) {
        let folder = self.project.build_folder();
        let own = format!("{}.schema.json", self.game);
        let cards = (own.as_str(), schema::json::write(game));
        for (name, text) in schema::settings_json::files().into_iter().chain([cards]) {
            // `check` works in a folder that cannot be written, and `build` fails at the blob.
            let _ = refresh(&folder.join(name), &text);
        }
    }

    pub(crate) fn read_cards(
        &self,
        sources: &Sources,
        game: &Game,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<Arc<CardFile>> {
        let files: Vec<_> = validate::card_files(&sources.cards).collect();
        let step = progress::stage(&self.listener, "reading cards", files.len());
        let read = |file: &&File| -> Result<_, Diagnostic> {
            let bytes = file.bytes()?;
            let key = key((&file.shown, hash(&bytes), game.hash));
            let known =
                self.memory.files.get(key).filter(|known| known.finds_same_art(&sources.assets));
            let parse = || {
                Source::decode(&file.shown, &file.path, bytes)
                    .map(|source| CardFile::read(game, source, &sources.assets, key))
            };
            let file =
                known.map_or_else(|| Ok(self.memory.files.insert(key, Arc::new(parse()?))), Ok);
            step();
            file
        };
        let files = successes(files.par_iter().with_max_len(1).map(read).collect(), report);
        report.extend(files.iter().flat_map(|file| file.diagnostics.iter().cloned()));
        files
    }
}

/// `game.yaml` or `layout.yaml`.
fn settings(folder: &Folder, name: &str, report: &mut Vec<Diagnostic>) -> Option<Arc<Source>> {
    let file = folder.find("", name).map_err(|why| {
        let (message, hint) = folder.explain("", name, why);
        Diagnostic::error(message).with_hint(hint)
    });
    file.and_then(|(_, file)| file.source()).map_err(|error| report.push(error)).ok()
}
