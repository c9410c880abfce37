//! The `CARD` section: one column a field, one row a card, in id order, then a row a face.
//!
//! Columns are plain arrays, so checking the archive costs the same for any number of cards.
//! A translation's section has only the columns of text.
//! Offsets and UTF-8 are checked on access.

use rkyv::{Archive, Deserialize, Serialize};

/// Marks a row without a number.
pub const NO_NUMBER: i64 = i64::MIN;
/// The most faces of one card.
pub const MAX_FACES: usize = 8;
/// Joins a list's items. Card text cannot hold a control character.
pub const ITEM_SEPARATOR: char = '\u{1f}';

#[derive(Archive, Serialize, Debug, Default)]
pub struct Cards {
    /// One for each field. The id's is empty.
    pub columns: Vec<Column>,
    /// Rows in the order of their folded names.
    pub by_name: Vec<u32>,
    /// How many faces the cards up to and with each one have. Empty if none has any.
    pub face_ends: Vec<u32>,
    /// The rows of the cards whose faces each have a side.
    pub sided: Vec<u32>,
    /// Last, so that a look-up reads the pages that opening has touched.
    pub ids: Vec<u32>,
}

/// Each part is empty where no row uses it.
#[derive(Archive, Serialize, Debug, Default)]
pub struct Column {
    pub numbers: Vec<i64>,
    pub texts: Pool,
    /// The texts as queries see them.
    pub folded: Pool,
    /// Of plain text that has ruby: the text with its tags, which `texts` has without.
    pub marked: Pool,
}

/// Strings laid end to end.
#[derive(Archive, Serialize, Deserialize, Debug, Default)]
pub struct Pool {
    pub bytes: Vec<u8>,
    pub ends: Vec<u32>,
}

impl Pool {
    pub fn push(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
        self.ends.push(self.bytes.len() as u32);
    }

    pub fn get(&self, index: usize) -> Option<&str> {
        string(&self.bytes, index, |at| self.ends.get(at).copied())
    }
}

impl ArchivedPool {
    pub fn get(&self, index: usize) -> Option<&str> {
        string(&self.bytes, index, |at| self.ends.get(at).map(|end| end.to_native()))
    }
}

fn string(bytes: &[u8], index: usize, end_of: impl Fn(usize) -> Option<u32>) -> Option<&str> {
    let end = end_of(index)?;
    let start = index.checked_sub(1).map_or(Some(0), end_of)?;
    std::str::from_utf8(bytes.get(start as usize..end as usize)?).ok()
}
