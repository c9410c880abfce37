//! Keywords, whose wording and reminders are written once for all cards.

use crate::names::{NameIndex, same_name};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keywords {
    pub list: Vec<KeywordDef>,
    pub index: NameIndex,
    /// How a keyword is set, around `${keyword}`.
    pub keyword_style: String,
    /// How its reminder is set, around `${reminder}`. If this is empty, cards print no reminders.
    pub reminder_style: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeywordDef {
    pub name: String,
    /// The same, or its translation. A card may use either.
    pub shown: String,
    /// The names of its parameters.
    pub takes: Vec<String>,
    /// Its wording. It is empty for its name and then its parameters.
    pub text: String,
    pub reminder: String,
}

impl Keywords {
    /// The index of the keyword with this name, or with this translation of one.
    pub fn find(&self, name: &str) -> Option<usize> {
        let by_name = self.candidates(name).find(|&at| same_name(&self.list[at].name, name));
        by_name.or_else(|| self.candidates(name).find(|&at| same_name(&self.list[at].shown, name)))
    }

    /// The indexes of the few keywords that may have this name, or this translation of one.
    pub fn candidates(&self, name: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.index.candidates(&self.list, |keyword| [&keyword.name, &keyword.shown], name)
    }

    /// Every text of theirs that a card may print.
    pub fn wordings(&self) -> impl Iterator<Item = &str> {
        let own =
            self.list.iter().flat_map(|keyword| [&keyword.shown, &keyword.text, &keyword.reminder]);
        own.chain([&self.keyword_style, &self.reminder_style]).map(String::as_str)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.list.iter().map(|keyword| &*keyword.name)
    }
}
