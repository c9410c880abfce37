//! Cutting a game's files down to a few cards, which compile in a moment.

use super::draft::Draft;
use super::error::EditError;
use cardpress_source::yaml::{Node, write};

/// No real file has this name, so the cache never takes one for the other.
const EXCERPT: &str = ".excerpt.yaml";

impl Draft<'_> {
    /// The game's settings and its layout, with only these cards, and only this translation.
    pub fn into_excerpt(mut self, ids: &[u32], language: Option<&str>) -> Result<Self, EditError> {
        let text_of = |language| -> Result<String, EditError> {
            let cards = ids.iter().filter_map(|&id| self.saved_card(id, language).transpose());
            Ok(write::document(&Node::list(cards.collect::<Result<Vec<_>, _>>()?)))
        };
        let mut files = vec![(EXCERPT.to_owned(), text_of(None)?)];
        let mut settings = vec!["game.yaml".to_owned()];
        if let Some(tag) = language {
            files.push((format!("lang/{tag}/{EXCERPT}"), text_of(language)?));
            settings.push(format!("lang/{tag}/game.yaml"));
        }
        let sources = &mut self.sources;
        sources.cards.files.retain(|name, _| settings.contains(name));
        for (name, text) in files {
            sources.cards.lay_over(&name, text.as_bytes());
        }
        Ok(self)
    }
}
