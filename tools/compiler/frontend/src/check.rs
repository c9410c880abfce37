//! The third phase: reading the cards and their translations, and holding them to the game's rules.

use crate::cards::{self, CardFile, whole};
use crate::expand;
use crate::game::Game;
use crate::lang::{self, Gaps, Language, LanguageFiles, TranslationFile};
use crate::layout::Design;
use crate::memo::{Memo, key};
use crate::progress::{self, Listener};
use crate::read::{Sources, successes};
use crate::resolve::{Designs, ResolvedTranslation};
use cardpress_core::blob::Blob;
use cardpress_core::hash;
use cardpress_core::model::schema::Schema;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use cardpress_source::files::File;
use cardpress_source::text::Source;
use cardpress_source::yaml::check_card_count;
use rayon::prelude::*;
use std::sync::Arc;

/// A game whose cards have been read. They may have errors, which are in the report.
pub struct Checked {
    pub game: Game,
    pub card_count: usize,
    /// The language that the cards are written in is first. There are none if the layout has an
    /// error, or if there are too many cards.
    pub localizations: Vec<Localization>,
}

/// A game in one of its languages.
pub struct Localization {
    pub schema: Schema,
    pub design: Design,
    /// The cards as they are printed in this language, with their keywords and names filled in.
    pub files: Vec<Arc<CardFile>>,
    /// A translation's warnings are held here, until the last of them has been found.
    pub(crate) gaps: Option<Gaps>,
}

/// Reads files of cards. It remembers each one, so a file that has not changed is not parsed again.
#[derive(Default)]
pub struct CardReader {
    cards: Memo<Arc<CardFile>>,
    translations: Memo<Arc<TranslationFile>>,
}

impl CardReader {
    /// Checks the cards that [`Self::read_cards`] gave. It goes as far as it can past an error, so
    /// that one run reports them all. If the sources are only a part of the game, `whole` is the
    /// last build of all of it.
    pub fn check(
        &self,
        sources: &Sources,
        game: Game,
        Designs { design, translations }: Designs,
        written: Vec<Arc<CardFile>>,
        whole: Option<&Blob>,
        report: &mut Vec<Diagnostic>,
    ) -> Checked {
        let mut schema = game.schema.clone();
        let files = expand::files(&written, &game, &mut schema, whole, report);
        let card_count = files.iter().map(|file| file.cards.len()).sum();
        if let Err(error) = check_card_count(card_count) {
            report.push(error);
            return Checked { game, card_count, localizations: Vec::new() };
        }
        cards::check_ids(&files, report);
        // A new game has no cards yet, and a card with an error may be the one that a slot needs.
        if whole.is_none() && card_count > 0 && !report.iter().any(Diagnostic::is_error) {
            game.check_boosters(|query| whole::any_matches(&files, &schema, query), report);
        }
        let source = design.map(|design| Localization { schema, design, files, gaps: None });
        let mut localizations = Vec::from_iter(source);
        let languages = lang::list(&sources.cards, &game.schema.language, &mut Vec::new());
        for (translation, own) in translations.into_iter().zip(languages.values()) {
            let ResolvedTranslation { glossary, design, mut gaps } = translation;
            let language = Language { glossary, files: self.read_translations(own, &game, report) };
            let files = lang::translate(&language, &game, &written, &mut gaps, report);
            let (mut schema, gaps) = (language.glossary.schema, Some(gaps));
            let others = whole.map(|whole| in_language(whole, &schema.language));
            let files = expand::files(&files, &game, &mut schema, others, report);
            localizations.extend(design.map(|design| Localization { schema, design, files, gaps }));
        }
        for Localization { schema, design, files, .. } in &mut localizations {
            // A game may grant any keyword to any card.
            schema.keywords.wordings().for_each(|text| design.characters.add(text));
            if design.numbers_cards {
                let known = whole.and_then(|whole| whole.prepared_layout().ok());
                let known = known.map(|prepared| &prepared.layout.card_order);
                design.layout.card_order = match known.filter(|order| !order.is_empty()) {
                    Some(order) => order.clone(),
                    None => cards::ids_in_order(files, schema),
                };
            }
        }
        Checked { game, card_count, localizations }
    }

    /// Reads the cards as they are written, with their keywords and names not filled in.
    pub fn read_cards(
        &self,
        sources: &Sources,
        game: &Game,
        listener: &Listener,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<Arc<CardFile>> {
        let files: Vec<_> = sources.card_files().collect();
        let step = progress::stage(listener, "reading cards", files.len());
        let read = |file: &File| -> Result<_, Diagnostic> {
            let bytes = file.bytes()?;
            let key = key((&file.shown, hash(&bytes), game.hash));
            if let Some(known) = self.cards.get(key)
                && known.finds_same_art(&sources.assets)
            {
                return Ok(known);
            }
            let source = Source::decode(&file.shown, &file.path, bytes)?;
            Ok(self.cards.insert(key, Arc::new(CardFile::read(game, source, &sources.assets, key))))
        };
        let results = files.par_iter().with_max_len(1).map(|file| read(file)).inspect(|_| step());
        let files = successes(results.collect(), report);
        report.extend(files.iter().flat_map(|file| file.diagnostics.iter().cloned()));
        files
    }

    pub(crate) fn read_translations(
        &self,
        files: &LanguageFiles<'_>,
        game: &Game,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<Arc<TranslationFile>> {
        let read = |file: &&File| {
            let bytes = file.bytes()?;
            let key = key((&file.shown, hash(&bytes), game.hash));
            self.translations.get_or_make(key, || {
                let source = Source::decode(&file.shown, &file.path, bytes)?;
                Ok(Arc::new(TranslationFile::read(game, source, key)))
            })
        };
        let files = successes(files.cards.par_iter().with_max_len(1).map(read).collect(), report);
        report.extend(files.iter().flat_map(|file| file.diagnostics.iter().cloned()));
        files
    }

    /// Forgets the files that were not read since the last call.
    pub fn sweep(&mut self) {
        self.cards.sweep();
        self.translations.sweep();
    }
}

/// A blob in a language, or else as it is.
fn in_language<'a>(blob: &'a Blob, tag: &str) -> &'a Blob {
    let index = blob.schema.languages.iter().position(|language| language == tag);
    index.and_then(|index| blob.translation(index).ok()?).map_or(blob, Arc::as_ref)
}

impl Drop for CardReader {
    fn drop(&mut self) {
        cards::free(self.cards.take_all());
    }
}
