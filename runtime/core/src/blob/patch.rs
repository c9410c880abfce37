//! Patches. A patch has all the tables of a later build, and only the chunks that its base lacks.

use super::Blob;
use super::storage::Storage;
use crate::error::{self, Error};
use crate::format::container::{self, SectionTag};
use crate::format::read_table;
use crate::model::build::Build;
use std::path::Path;
use std::sync::Arc;

/// These sections say what a build is. The others say only where its pixels lie.
const TABLES: [SectionTag; 5] =
    [container::SCHEMA, container::CARDS, container::LAYOUT, container::FONTS, container::PICTURES];

impl Blob {
    /// Maps a file by itself, which may be a patch. Its tables are whole, but its pixels may not be.
    pub fn open_alone(path: &Path) -> Result<Self, Error> {
        Self::with_pack(path, Storage::map)
    }

    /// Reads a file by itself from memory, as [`Self::open_alone`] does from a path.
    pub fn alone_from_bytes(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let blob = Self::new(Storage::adopt(bytes))?;
        if blob.pack_name()?.is_some() { Err(Error::Linked) } else { Ok(blob) }
    }

    /// Lays this patch over the build that it was made for.
    pub fn over(self, base: Arc<Self>) -> Result<Self, Error> {
        let wanted = self.wanted_base()?.ok_or(Error::NotAPatch)?;
        if wanted.id == base.build().id {
            return Ok(Self { base: Some(base), ..self });
        }
        Err(Error::WrongBase {
            patch: self.path.as_deref().map(Into::into),
            wanted: wanted.to_string(),
            found: Some(match &base.path {
                _ if base.build().id == self.build().id => "a build that has it already".into(),
                Some(path) => format!("{}, which is {}", path.display(), base.build()),
                None => base.build().to_string(),
            }),
        })
    }

    /// Refuses a patch, which is no use without its base.
    pub fn unless_patch(self) -> Result<Self, Error> {
        match self.wanted_base()? {
            None => Ok(self),
            Some(wanted) => Err(Error::WrongBase {
                patch: self.path.as_deref().map(Into::into),
                wanted: wanted.to_string(),
                found: None,
            }),
        }
    }

    /// The build that this blob is, or that it makes if it is a patch.
    pub fn build(&self) -> Build {
        let tables = self.directory.sections.iter().filter(|section| TABLES.contains(&section.tag));
        let checksums: Vec<u8> =
            tables.flat_map(|section| section.checksum.to_le_bytes()).collect();
        Build {
            id: crate::hash(&checksums),
            game: self.schema.game.clone(),
            version: self.schema.version.clone(),
            card_count: self.card_count(),
        }
    }

    /// This blob, then its base, then the base of that, and so on.
    pub(super) fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |layer| layer.base.as_deref())
    }

    /// It gives `None` for a blob that is no patch.
    fn wanted_base(&self) -> Result<Option<Build>, Error> {
        let Some(section) = self.directory.get(container::BASE, 0) else { return Ok(None) };
        read_table(section.checked(self.bytes())?).map(Some).map_err(|error| match error {
            Error::TooNew => error,
            _ => error::damaged("the name of its base"),
        })
    }
}
