//! A database in its other languages.

use crate::fold::same_name;
use crate::{Database, Error};

impl Database {
    /// The tag of the language that this database reads, searches and draws in.
    pub fn language(&self) -> &str {
        &self.schema.language
    }

    /// The tags of all the blob's languages, with the source's first.
    pub fn languages(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.schema.languages.iter().map(String::as_str)
    }

    /// The same cards in another language. What is not translated is in the source's.
    ///
    /// `pt-BR` finds `pt` if the blob has no closer one. After the first call this costs nothing,
    /// so a game can keep the tag and ask at each frame.
    pub fn in_language(&self, tag: &str) -> Result<&Database, Error> {
        let unknown = || Error::Unknown {
            what: "language",
            name: tag.into(),
            known: self.schema.languages.clone(),
        };
        let mut shorter =
            std::iter::successors(Some(tag), |tag| Some(tag.rsplit_once(['-', '_'])?.0));
        let index = shorter
            .find_map(|tag| self.languages().position(|own| same_name(own, tag)))
            .ok_or_else(unknown)?;
        if index == self.language {
            return Ok(self);
        }
        if let Some(known) = self.translations[index].get() {
            return Ok(known);
        }
        let mut other = Self::nth_language(self.storage().clone(), index)?;
        other.pack.clone_from(&self.pack);
        Ok(self.translations[index].get_or_init(|| other))
    }
}
