//! Laying translations over the source's cards.

use super::file::{Translation, TranslationFile};
use super::{Gaps, Language, stamp_of};
use crate::cards::{Card, CardFile};
use crate::game::Game;
use cardpress_core::model::schema::NAME;
use cardpress_core::wording::is_only_keywords;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt, brief, count};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Each value that a translation may give, after its row (0 for the whole card) and its field.
pub(crate) fn texts<'a>(
    game: &'a Game,
    card: &'a Card,
) -> impl Iterator<Item = (usize, usize, &'a str)> {
    card.rows().enumerate().flat_map(move |(index, row)| {
        // A face shares a value by having its span, and a name made of the faces' has none.
        let is_own = move |&field: &usize| match index {
            0 => !row.spans[field].is_empty() || card.faces.is_empty(),
            _ => card.spans[field].is_empty() || row.spans[field] != card.spans[field],
        };
        let fields =
            (0..row.cells.len()).filter(move |&field| game.translates(field)).filter(is_own);
        fields
            .map(move |field| (index, field, &*row.cells[field].text))
            .filter(|(.., text)| !text.is_empty())
    })
}

/// The mark of a card's texts, which a translation that is up to date has too.
pub fn stamp_of_card(game: &Game, card: &Card) -> String {
    stamp_of(
        texts(game, card)
            .map(|(row, field, text)| (format!("{row} {}", game.schema.fields[field].name), text)),
    )
}

/// Text with no letters, or with only keywords, reads rightly in any language.
pub(crate) fn needs_translating(game: &Game, text: &str) -> bool {
    text.contains(char::is_alphabetic) && !is_only_keywords(&game.schema.keywords, text)
}

impl Translation {
    pub fn text(&self, row: usize, field: usize) -> Option<&str> {
        self.rows.get(row)?.iter().find(|value| value.field == field).map(|value| &*value.cell.text)
    }
}

impl Language {
    /// Each card's translation. A second one is an error.
    pub(crate) fn by_id(
        &self,
        report: &mut Vec<Diagnostic>,
    ) -> BTreeMap<u32, (&Translation, &TranslationFile)> {
        let mut all = BTreeMap::new();
        for file in &self.files {
            for translation in &file.cards {
                if let Some((first, other)) = all.insert(translation.id, (translation, &**file)) {
                    let error = Place::new(&file.source, translation.head.clone())
                        .error(format!("the card {} is translated twice", translation.id));
                    report.push(error.with_hint("remove one").with_related(
                        &Place::new(&other.source, first.head.clone()),
                        "the other is here",
                    ));
                }
            }
        }
        all
    }
}

/// Every card in one language, in the file that translates it or else in its own.
pub(crate) fn translate(
    language: &Language,
    game: &Game,
    sources: &[Arc<CardFile>],
    gaps: &mut Gaps,
    report: &mut Vec<Diagnostic>,
) -> Vec<Arc<CardFile>> {
    let (translations, mut originals) = (language.by_id(report), BTreeMap::new());
    for (card, file) in
        sources.iter().flat_map(|file| file.cards.iter().map(move |card| (card, file)))
    {
        let Some(id) = card.id() else { continue };
        originals.insert(id, card);
        let (own, name) =
            (translations.get(&id).map(|(own, _)| own), || brief(&card.cells[NAME].text));
        let lacks = |&(row, field, text): &(_, _, &str)| {
            own.is_none_or(|translation| translation.text(row, field).is_none())
                && needs_translating(game, text)
        };
        let mut fields: Vec<_> =
            texts(game, card).filter(lacks).map(|(_, field, _)| field).collect();
        fields.sort();
        fields.dedup();
        if let Some(&first) = fields.first() {
            let names =
                Vec::from_iter(fields.iter().map(|&field| &*game.schema.fields[field].name))
                    .join(", ");
            let mut warning = card
                .place(&file.source, Some(first))
                .warning(format!("\"{}\" has no translation of its {names}", name()));
            warning.set_card(Some(id));
            gaps.missing.push(warning.with_hint(format!(
                "add it in lang/{}/, under `- id: {id}`",
                language.glossary.schema.language
            )));
        }
        if let Some(stamp) = own.and_then(|translation| translation.stamp.as_ref()) {
            stamp.check(
                &stamp_of_card(game, card),
                || format!("the translation of \"{}\"", name()),
                gaps,
            );
        }
    }
    for (own, file) in translations.values() {
        let place = Place::new(&file.source, own.head.clone());
        match originals.get(&own.id) {
            None => report.push(
                place
                    .warning(format!("no card has the id {}", own.id))
                    .with_hint("mend the id, or remove this translation"),
            ),
            Some(card) if own.rows.len() > card.faces.len() + 1 => {
                let message = format!(
                    "this card has {}, and its translation more",
                    count(card.faces.len(), "face")
                );
                report.push(place.error(message).with_hint("list its `faces` as the card does"));
            }
            Some(_) => {}
        }
    }
    let translated = language.files.par_iter().map(|file| {
        let is_chosen = |translation: &&Translation| {
            std::ptr::eq(translations[&translation.id].0, *translation)
        };
        let cards =
            file.cards.iter().filter(is_chosen).filter_map(|translation| {
                Some(overlay(originals.get(&translation.id)?, translation))
            });
        CardFile::of(game, file.source.clone(), cards.collect(), Vec::new(), file.key)
    });
    let others = sources.par_iter().map(|file| {
        let cards = file
            .cards
            .iter()
            .filter(|card| card.id().is_some_and(|id| !translations.contains_key(&id)));
        CardFile::of(game, file.source.clone(), cards.cloned().collect(), Vec::new(), file.key)
    });
    translated.chain(others).map(Arc::new).collect()
}

fn overlay(original: &Card, translation: &Translation) -> Card {
    let row = |index: usize, from: &Card| {
        let (original_cells, head) = (Some(from.cells.clone()), translation.head.clone());
        let mut row = from.clone();
        (row.original, row.head) = (original_cells, head);
        row.spans.fill(0..0);
        let is_shared =
            |field: usize| index > 0 && field != NAME && from.cells[field] == original.cells[field];
        let shared = translation.rows[0].iter().filter(|value| is_shared(value.field));
        for value in shared.chain(translation.rows.get(index).into_iter().flatten()) {
            (row.cells[value.field], row.spans[value.field]) =
                (value.cell.clone(), value.span.clone());
        }
        row
    };
    let mut card = row(0, original);
    card.faces =
        original.faces.iter().enumerate().map(|(index, face)| row(index + 1, face)).collect();
    if !card.faces.is_empty() && original.spans[NAME].is_empty() && card.spans[NAME].is_empty() {
        card.cells[NAME].text =
            Vec::from_iter(card.faces.iter().map(|face| &*face.cells[NAME].text))
                .join(" // ")
                .into();
    }
    card.reseal();
    card
}
