//! Checking every byte of a blob.

use super::Blob;
use crate::error::{self, Error};
use crate::format::container::head_len;
use crate::model::ids::ChunkId;

impl Blob {
    /// Reads the whole blob and checks it, with its pack and with what it patches.
    pub fn verify(&self) -> Result<(), Error> {
        for layer in self.layers() {
            layer.verify_sections()?;
            if layer.pack.is_some() {
                layer.verify_pack(0)?;
            }
        }
        self.verify_tables()
    }

    pub(super) fn verify_sections(&self) -> Result<(), Error> {
        let mut end = head_len(self.directory.sections.len());
        for section in &self.directory.sections {
            if self.bytes()[end..section.range().start].iter().any(|&byte| byte != 0) {
                return Err(error::damaged("the padding between sections"));
            }
            section.checked(self.bytes())?;
            end = section.range().end;
        }
        Ok(())
    }

    /// Checks that the tables of each language can be read, and that the chunks which they name are there.
    pub(super) fn verify_tables(&self) -> Result<(), Error> {
        if !self.cards().ids.is_sorted_by(|a, b| a < b) {
            return Err(error::damaged("the order of its cards"));
        }
        let named = self.named_chunks()?;
        if !self.has_pixels() {
            return Ok(());
        }
        named.into_iter().try_for_each(|id| self.chunk(id).map(drop))
    }

    /// Checks the hash of each chunk of the pack that ends past its first `known` bytes.
    pub(super) fn verify_pack(&self, known: u64) -> Result<(), Error> {
        for chunk in &self.chunk_index()?.chunks {
            let is_new = chunk.offset.saturating_add(chunk.len) > known;
            if is_new && ChunkId::of(self.chunk(chunk.id)?.bytes) != chunk.id {
                return Err(error::damaged("its pack of pixels"));
            }
        }
        Ok(())
    }
}
