//! The second phase: making the model from `game.yaml`, `layout.yaml` and each language's glossary.

use crate::game::{self, Game};
use crate::lang::{self, Gaps, Glossary};
use crate::layout::{self, Design, LayoutLanguage};
use crate::read::Sources;
use cardpress_source::diagnostic::Diagnostic;
use std::collections::BTreeMap;

/// A game's layout, in all its languages.
pub struct Designs {
    /// The layout in the language that the cards are written in. It is `None` if it has an error,
    /// and the cards can then still be checked.
    pub design: Option<Design>,
    pub translations: Vec<ResolvedTranslation>,
}

/// A game's settings in one of the languages that it is translated into.
pub struct ResolvedTranslation {
    pub(crate) glossary: Glossary,
    pub(crate) design: Option<Design>,
    pub(crate) gaps: Gaps,
}

/// Resolves `game.yaml`, and lists the game's languages. It gives `None` if that file has an error,
/// as nothing can be judged by half a schema.
pub fn game_with_languages(sources: &Sources, report: &mut Vec<Diagnostic>) -> Option<Game> {
    let mut game = self::game(sources, report)?;
    let languages = lang::list(&sources.cards, &game.schema.language, report);
    game.schema.languages.extend(languages.keys().map(|tag| tag.to_string()));
    Some(game)
}

/// With a `width`, pictures are sized for that many pixels, and not for the layout's `max_width`.
pub fn designs(
    sources: &Sources,
    game: &Game,
    width: Option<u32>,
    report: &mut Vec<Diagnostic>,
) -> Designs {
    let languages = lang::list(&sources.cards, &game.schema.language, &mut Vec::new());
    let design = self::layout(sources, game, width, report);
    let mut translations = Vec::new();
    if let Some(design) = &design {
        // All languages share one atlas, so each adds its pictures to those of the one before.
        let mut pictures = design.pictures.clone();
        for (tag, files) in languages {
            let mut gaps = Gaps::default();
            let glossary = Glossary::read(game, tag, &design.words, &files, &mut gaps, report);
            let language = LayoutLanguage {
                schema: &glossary.schema,
                translations: &glossary.words,
                pictures: pictures.clone(),
            };
            let own = layout_in(sources, language, width, report);
            if let Some(own) = &own {
                pictures.clone_from(&own.pictures);
            }
            translations.push(ResolvedTranslation { glossary, design: own, gaps });
        }
    }
    Designs { design, translations }
}

/// Resolves `game.yaml` alone.
pub fn game(sources: &Sources, report: &mut Vec<Diagnostic>) -> Option<Game> {
    game::resolve(&sources.game, &sources.game_file(report)?, report)
}

/// Resolves `layout.yaml` in the language that the cards are written in.
pub(crate) fn layout(
    sources: &Sources,
    game: &Game,
    width: Option<u32>,
    report: &mut Vec<Diagnostic>,
) -> Option<Design> {
    let translations = &BTreeMap::new();
    let language = LayoutLanguage { schema: &game.schema, translations, pictures: Vec::new() };
    layout_in(sources, language, width, report)
}

fn layout_in(
    sources: &Sources,
    language: LayoutLanguage<'_>,
    width: Option<u32>,
    report: &mut Vec<Diagnostic>,
) -> Option<Design> {
    layout::resolve(&sources.layout_file(report)?, language, &sources.assets, width, report)
}
