//! A game's keywords, and those that one card has.

use super::Card;
use crate::database::Database;
use cardpress_core::markup::without_marks;
use cardpress_core::model::schema::KeywordDef;
use cardpress_core::wording::{Expander, KeywordUse, keyword_uses};
use std::fmt;

/// One of a game's keywords, in its database's language.
#[derive(Clone, Copy)]
pub struct Keyword<'a> {
    def: &'a KeywordDef,
}

impl Database {
    /// The game's keywords, in the order of `game.yaml`.
    pub fn keywords(&self) -> impl ExactSizeIterator<Item = Keyword<'_>> + Clone {
        self.schema().keywords.list.iter().map(|def| Keyword { def })
    }

    /// One keyword, by its name or its label.
    pub fn keyword(&self, name: &str) -> Option<Keyword<'_>> {
        self.keywords().nth(self.schema().keywords.find(name)?)
    }
}

impl<'a> Keyword<'a> {
    /// Its name in `game.yaml`, which is the same in every language.
    pub fn name(&self) -> &'a str {
        &self.def.name
    }

    /// Its name for people.
    pub fn label(&self) -> &'a str {
        &self.def.shown
    }

    /// The names of its parameters, in order.
    pub fn parameters(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.def.takes.iter().map(String::as_str)
    }

    /// Its reminder as rich text, with `${…}` where a parameter or a card's value goes. It is empty
    /// if there is none. [`CardKeyword::reminder`] has those filled in.
    pub fn reminder(&self) -> String {
        without_marks(&self.def.reminder).into()
    }
}

impl fmt::Debug for Keyword<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// A keyword as one card has it.
#[derive(Clone, Copy)]
pub struct CardKeyword<'a> {
    /// The card, or the face, whose text has it.
    card: Card<'a>,
    used: KeywordUse<'a>,
}

impl<'a> Card<'a> {
    /// The keywords in the card's rich texts, in order, and each once. They include those that were
    /// granted in play, and those that a text only speaks of. A whole card has those of its faces.
    pub fn keywords(&self) -> Vec<CardKeyword<'a>> {
        let (keywords, mut found) = (&self.db.schema().keywords, Vec::<CardKeyword<'a>>::new());
        for view in self.view.faces().chain([self.view]) {
            for field in self.db.fields().filter(|field| field.def.takes_keywords) {
                let uses_in =
                    |text: Option<&'a str>| keyword_uses(keywords, text.unwrap_or_default());
                let mut uses = uses_in(view.written(field.index));
                // A translation may word a keyword in its own way.
                let mut of_source = uses_in(view.in_source().written(field.index));
                of_source.retain(|used| uses.iter().all(|other| other.index != used.index));
                uses.append(&mut of_source);
                for used in uses {
                    if found.iter().all(|known| known.used != used) {
                        found.push(CardKeyword { card: Card { view, ..*self }, used });
                    }
                }
            }
        }
        found
    }
}

impl<'a> CardKeyword<'a> {
    /// The game's keyword that this is.
    pub fn keyword(&self) -> Keyword<'a> {
        Keyword { def: &self.card.db.schema().keywords.list[self.used.index] }
    }

    /// The keyword's name in `game.yaml`.
    pub fn name(&self) -> &'a str {
        self.keyword().name()
    }

    /// What the card gives for each of the keyword's parameters, such as the `2` of `Shelter 2`.
    pub fn values(&self) -> Vec<String> {
        self.used.values(&self.card.db.schema().keywords).map(|value| self.filled(value)).collect()
    }

    /// Its words as the card prints them, such as `Shelter 2`, as rich text.
    pub fn text(&self) -> String {
        self.filled(&self.expander().words_of(self.used))
    }

    /// Its reminder for this card, as rich text. It is there even if the card does not print it.
    pub fn reminder(&self) -> String {
        self.filled(&self.expander().reminder_of(self.used))
    }

    fn expander(&self) -> Expander<'_> {
        let Card { db, view } = &self.card;
        Expander { schema: db.schema(), card: Some(view), names: &*db.blob }
    }

    fn filled(&self, wording: &str) -> String {
        without_marks(&self.expander().expand_wording(wording).drawn).into()
    }
}

impl fmt::Debug for CardKeyword<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}
