//! A database in its other languages.

use super::Database;
use cardpress_core::error::{self, Error};
use cardpress_core::names::same_name;
use std::sync::Arc;

impl Database {
    /// The tag of the language that this database reads, searches and draws in.
    pub fn language(&self) -> &str {
        &self.schema().language
    }

    /// The tags of all the blob's languages, with the source's first.
    pub fn languages(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.schema().languages.iter().map(String::as_str)
    }

    /// The same cards in another language. What is not translated is in the source's.
    ///
    /// `pt-BR` finds `pt` if the blob has no closer one. After the first call this costs nothing,
    /// so a game can keep the tag and ask at each frame.
    pub fn in_language(&self, tag: &str) -> Result<&Database, Error> {
        Ok(self.translation(tag)?.map_or(self, Arc::as_ref))
    }

    /// As [`Self::in_language`], to keep or to send to another thread.
    pub fn shared_in_language(self: &Arc<Self>, tag: &str) -> Result<Arc<Database>, Error> {
        Ok(self.translation(tag)?.unwrap_or(self).clone())
    }

    /// It gives `None` for this database's own language.
    fn translation(&self, tag: &str) -> Result<Option<&Arc<Database>>, Error> {
        let mut ever_shorter =
            std::iter::successors(Some(tag), |tag| Some(tag.rsplit_once(['-', '_'])?.0));
        let index = ever_shorter
            .find_map(|tag| self.languages().position(|language| same_name(language, tag)))
            .ok_or_else(|| error::unknown("language", tag, self.languages()))?;
        let blob = self.blob.translation(index)?;
        Ok(blob.map(|blob| self.translations[index].get_or_init(|| Self::new(blob.clone()).into())))
    }
}
