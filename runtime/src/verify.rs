//! Checking every byte of a blob.

use crate::format::container::head_len;
use crate::format::hash;
use crate::{Database, Error};

impl Database {
    /// Reads the whole blob and checks it, which opening does not. Use it after a download.
    pub fn verify(&self) -> Result<(), Error> {
        self.verify_tables()?;
        if self.pack.is_some() { self.verify_pack(0) } else { Ok(()) }
    }

    /// All of the blob's own file.
    pub(crate) fn verify_tables(&self) -> Result<(), Error> {
        let mut end = head_len(self.sections.len());
        for section in &self.sections {
            if self.bytes()[end..section.range().start].iter().any(|&byte| byte != 0) {
                return Err(Error::damaged("the padding between sections"));
            }
            section.checked(self.bytes())?;
            end = section.range().end;
        }
        if !self.table().ids.is_sorted_by(|a, b| a < b) {
            return Err(Error::damaged("the order of its cards"));
        }
        self.languages().try_for_each(|tag| self.in_language(tag)?.drawing().map(drop))?;
        (0..self.drawing()?.images.chunks.len())
            .try_for_each(|index| self.chunk(index as u32).map(drop))
    }

    /// The chunks of a pack that end past `known` bytes.
    pub(crate) fn verify_pack(&self, known: u64) -> Result<(), Error> {
        for (index, chunk) in (0..).zip(&self.drawing()?.images.chunks) {
            if chunk.offset + chunk.len > known && hash(self.chunk(index)?.1) != chunk.hash {
                return Err(Error::damaged("its pack of pixels"));
            }
        }
        Ok(())
    }
}
