//! Asking dictionaries where a game's words may break: for hyphens, and between the words of Thai,
//! Lao, Khmer and Burmese. A blob holds the answers, and no dictionary.

use crate::cards::Card;
use crate::check::Localization;
use crate::hyphenation::{hyphenation_of, is_long_word, syllable_ends};
use cardpress_core::markup::{Token, tokens};
use cardpress_core::model::break_hints::BreakHints;
use cardpress_core::text::stretches::{Stretch, StretchKind, stretches};
use icu_segmenter::LineSegmenter;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// Finds the breaks in all that a language's cards may print.
pub fn break_hints(localization: &Localization) -> BreakHints {
    let Localization { schema, design, files, .. } = localization;
    let cases = design.layout.elements.iter().flat_map(|element| &element.cases);
    let texts = cases.filter_map(|case| case.content.as_text());
    let hyphenates = texts.clone().any(|text| text.style.hyphenate);
    let hyphenation = hyphenation_of(&schema.language).filter(|_| hyphenates);
    let characters = files.iter().map(|file| &file.characters).chain([&design.characters]);
    if hyphenation.is_none()
        && !characters.into_iter().any(|characters| characters.need_dictionary())
    {
        return BreakHints::default();
    }

    let is_wanted = |stretch: &Stretch<'_>| match stretch.kind {
        StretchKind::Phrase => true,
        StretchKind::Word => hyphenation.is_some() && is_long_word(stretch.text),
    };
    let literals = texts.flat_map(|text| text.segments()).map(|segment| &*segment.literal);
    let variants = schema.fields.iter().flat_map(|field| &field.variants);
    let labels = variants
        .map(|variant| &*variant.label)
        .chain(schema.fields.iter().map(|field| &*field.label));
    let of_game = literals.chain(labels).chain(schema.keywords.wordings()).chain([&*schema.title]);
    let of_files: Vec<Vec<_>> = (files.par_iter())
        .map(|file| {
            let cells = file.cards.iter().flat_map(Card::rows).flat_map(|row| &row.cells);
            let mut seen = HashSet::new();
            let own = cells.flat_map(|cell| stretches_of(&cell.text)).filter(is_wanted);
            own.filter(|stretch| seen.insert(stretch.text)).collect()
        })
        .collect();
    let all =
        of_game.flat_map(stretches_of).filter(is_wanted).chain(of_files.into_iter().flatten());
    let all = BTreeMap::from_iter(all.map(|stretch| (stretch.text, stretch.kind)));

    let segmenter = LineSegmenter::new_dictionary(Default::default());
    BreakHints::new(all.into_iter().map(|(text, kind)| {
        let offsets: BTreeSet<_> = match (kind, hyphenation) {
            (StretchKind::Word, Some(language)) => syllable_ends(text, language).collect(),
            _ => segmenter.segment_str(text).collect(),
        };
        (text, offsets.range(1..text.len()).copied().collect())
    }))
}

fn stretches_of(rich_text: &str) -> impl Iterator<Item = Stretch<'_>> {
    tokens(rich_text)
        .flat_map(|token| stretches(if let Token::Text(text) = token { text } else { "" }))
}
