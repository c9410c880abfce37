//! Checking every byte of a blob.

use crate::format::container::head_len;
use crate::{Database, Error};

impl Database {
    /// Reads the whole blob and checks it, which opening does not. Use it after a download.
    pub fn verify(&self) -> Result<(), Error> {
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
        for index in 0..self.drawing()?.images.chunks.len() {
            self.chunk(index as u32)?;
        }
        Ok(())
    }
}
