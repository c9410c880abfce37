//! All that a game has to translate, for a translator's sheet.

use crate::check::CardReader;
use crate::game::is_language_tag;
use crate::lang::{self, Gaps, Glossary, Language, needs_translating, stamp_of_card, texts};
use crate::read::Sources;
use crate::{cards, resolve};
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};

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
    /// Of a card or a keyword: what a translation that is made now has as its [`lang::STAMP_KEY`].
    pub stamp: Option<String>,
}

/// Lists the glossary's phrases, and then the cards' in id order. The language with this tag need
/// not have a folder yet.
pub fn phrases(sources: &Sources, tag: &str) -> Result<Vec<Phrase>, Diagnostic> {
    let mut report = Vec::new();
    let phrases = list(sources, tag, &mut report);
    report.into_iter().find(Diagnostic::is_error).map_or(Ok(phrases.unwrap_or_default()), Err)
}

fn list(sources: &Sources, tag: &str, report: &mut Vec<Diagnostic>) -> Option<Vec<Phrase>> {
    let game = resolve::game(sources, report)?;
    let own_tag = &game.schema.language;
    if !is_language_tag(tag) || tag.eq_ignore_ascii_case(own_tag) {
        let error = Diagnostic::error(format!("the cards cannot be translated into `{tag}`"));
        let hint = format!("they are in `{own_tag}`; name another language, as in `fr` or `pt-BR`");
        report.push(error.with_hint(hint));
        return None;
    }
    let words = resolve::layout(sources, &game, None, report)?.words;
    let files = lang::list(&sources.cards, own_tag, report).remove(tag).unwrap_or_default();
    let reader = CardReader::default();
    let glossary = Glossary::read(&game, tag, &words, &files, &mut Gaps::default(), report);
    let language = Language { glossary, files: reader.read_translations(&files, &game, report) };

    let terms = language.glossary.terms.iter();
    let terms = terms.filter(|term| !term.source.is_empty() || term.translation.is_some());
    let mut phrases = Vec::from_iter(terms.map(|term| Phrase {
        key: Key::Glossary(term.path.clone()),
        source: term.source.clone(),
        translation: term.translation.clone().map(|wording| wording.text),
        is_missing: term.is_missing(),
        is_stale: matches!(&term.stamps, Some((wanted, Some(own))) if own.is_stale(wanted)),
        stamp: term.stamps.clone().map(|(wanted, _)| wanted),
    }));

    let files = reader.read_cards(sources, &game, &|_| (), report);
    let translations = language.by_id(report);
    cards::check_ids(&files, report);
    for cards::FiledCard { id, card, .. } in cards::sorted(&files) {
        let (own, stamp) = (translations.get(&id).map(|(own, _)| own), stamp_of_card(&game, card));
        let is_stale = own
            .and_then(|translation| translation.stamp.as_ref())
            .is_some_and(|mark| mark.is_stale(&stamp));
        for (row, field, source) in texts(&game, card) {
            let translation =
                own.and_then(|translation| translation.text(row, field)).map(String::from);
            let field = game.schema.fields[field].name.clone();
            phrases.push(Phrase {
                key: Key::Card { id, face: row.checked_sub(1), field },
                source: source.into(),
                is_missing: translation.is_none() && needs_translating(&game, source),
                is_stale: translation.is_some() && is_stale,
                translation,
                stamp: Some(stamp.clone()),
            });
        }
    }
    Some(phrases)
}
