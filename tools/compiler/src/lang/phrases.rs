//! All that a game has to translate, for a translator's sheet.

use super::cards::{needs_translating, stamp, texts};
use super::{Gaps, Glossary, Language, is_tag};
use crate::{Compiler, Diagnostic, validate};

/// Where a translation is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// In the language's `game.yaml`, under these keys.
    Glossary(Vec<String>),
    /// In any other file of the language's folder.
    Card {
        /// The card's id.
        id: u32,
        /// Its place in `faces`, from 0.
        face: Option<usize>,
        /// The field's name.
        field: String,
    },
}

/// One text of a game, and what one language has for it.
#[derive(Clone, Debug)]
pub struct Phrase {
    /// Which text.
    pub key: Key,
    /// As it is written, with its keywords and references not filled in.
    pub source: String,
    /// Likewise.
    pub translation: Option<String>,
    /// It has no translation, and a card would be the better for one.
    pub is_missing: bool,
    /// Its card or its keyword has changed since it was translated.
    pub is_stale: bool,
    /// Of a card or a keyword: what a translation that is made now has as its [`super::STAMP_KEY`].
    pub stamp: Option<String>,
}

impl Compiler {
    /// The glossary's phrases, then the cards' in id order. The language need not have a folder yet.
    #[doc(hidden)]
    pub fn phrases(&self, tag: &str) -> Result<Vec<Phrase>, Diagnostic> {
        let mut report = Vec::new();
        let phrases = self.list_phrases(tag, &mut report);
        report.into_iter().find(Diagnostic::is_error).map_or(Ok(phrases.unwrap_or_default()), Err)
    }

    fn list_phrases(&self, tag: &str, report: &mut Vec<Diagnostic>) -> Option<Vec<Phrase>> {
        let sources = self.list(report);
        let game = self.read_game(&sources, report)?;
        if !is_tag(tag) || tag.eq_ignore_ascii_case(&game.schema.language) {
            let error = Diagnostic::error(format!("the cards cannot be translated into `{tag}`"));
            report.push(error.with_hint(format!(
                "they are in `{}`; name another language, as in `fr` or `pt-BR`",
                game.schema.language
            )));
            return None;
        }
        let words = self.read_layout(&sources, &game, None, report)?.words;
        let files = super::list(&sources.cards, &game.schema.language, report)
            .remove(tag)
            .unwrap_or_default();
        let language = self.read_language(&game, tag, &files, &words, &mut Gaps::default(), report);
        let Language { glossary: Glossary { terms, .. }, .. } = &language;
        let terms =
            terms.iter().filter(|term| !term.source.is_empty() || term.translation.is_some());
        let mut phrases = Vec::from_iter(terms.map(|term| Phrase {
            key: Key::Glossary(term.path.clone()),
            source: term.source.clone(),
            translation: term.translation.clone().map(|(text, _)| text),
            is_missing: term.is_missing(),
            is_stale: matches!(&term.stamps, Some((wanted, Some(own))) if own.is_stale(wanted)),
            stamp: term.stamps.clone().map(|(wanted, _)| wanted),
        }));
        let (cards, translations) =
            (self.read_cards(&sources, &game, report), language.by_id(report));
        for (id, card, _) in validate::sorted(&cards, report) {
            let (own, wanted) = (translations.get(&id).map(|(own, _)| own), stamp(&game, card));
            for (row, field, source) in texts(&game, card) {
                let translation = own.and_then(|own| own.text(row, field)).map(String::from);
                phrases.push(Phrase {
                    key: Key::Card {
                        id,
                        face: row.checked_sub(1),
                        field: game.schema.fields[field].name.clone(),
                    },
                    source: source.into(),
                    is_missing: translation.is_none() && needs_translating(&game, source),
                    is_stale: translation.is_some()
                        && own
                            .and_then(|own| own.stamp.as_ref())
                            .is_some_and(|own| own.is_stale(&wanted)),
                    translation,
                    stamp: Some(wanted.clone()),
                });
            }
        }
        Some(phrases)
    }
}
