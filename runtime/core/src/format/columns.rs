//! The `CARD` section: one column for each field, and one row for each card, in id order. The rows
//! of the cards' faces follow those of the cards. It is the same in every format.
//!
//! Columns are plain arrays, so checking the archive costs the same for any number of cards.
//! Offsets and UTF-8 are checked as each value is read. A translation's section has only the
//! columns of text.

use crate::model::string_pool::string_at;
use rkyv::{Archive, Serialize};

/// Marks a row that has no number.
pub const NO_NUMBER: i64 = i64::MIN;

#[derive(Archive, Serialize, Debug, Default)]
pub struct Cards {
    /// There is one for each field. That of the id is empty, as `ids` holds its values.
    pub columns: Vec<Column>,
    /// The rows, in the order of their folded names.
    pub by_name: Vec<u32>,
    /// For each card, how many faces it and the cards before it have. It is empty if none has any.
    pub face_ends: Vec<u32>,
    /// The rows of the cards whose faces each have a side.
    pub sided: Vec<u32>,
    /// This comes last, so that a look-up reads the pages that opening has touched.
    pub ids: Vec<u32>,
}

/// The values of one field. A part that no row uses is empty.
#[derive(Archive, Serialize, Debug, Default)]
pub struct Column {
    pub numbers: Vec<i64>,
    pub texts: Pool,
    /// The texts as queries see them.
    pub folded: Pool,
    /// The texts as they are drawn, where that is not as `texts` has them. A plain text has the
    /// tags of its ruby here. A rich text has marks round its keywords and names, and is followed
    /// by a [separator](crate::wording::WRITTEN_SEPARATOR) and the text as it is written.
    pub marked: Pool,
}

/// Strings laid end to end.
#[derive(Archive, Serialize, Debug, Default)]
pub struct Pool {
    pub bytes: Vec<u8>,
    /// Where each string ends in `bytes`.
    pub ends: Vec<u32>,
}

impl Pool {
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
        self.ends.push(self.bytes.len() as u32);
    }
}

impl ArchivedPool {
    #[inline]
    pub fn get(&self, index: usize) -> Option<&str> {
        string_at(&self.bytes, index, |at| self.ends.get(at).map(|end| end.to_native()))
    }

    /// A string that has not been checked to be UTF-8.
    fn bytes_at(&self, index: usize) -> Option<&[u8]> {
        let end = |at: usize| self.ends.get(at).map(|end| end.to_native() as usize);
        self.bytes.get(index.checked_sub(1).map_or(Some(0), end)?..end(index)?)
    }
}

impl ArchivedColumn {
    /// The rows that may have other values in `other`, which has as many. They are in no order.
    pub fn changed_rows(&self, other: &Self) -> Vec<usize> {
        let mut rows = Vec::new();
        if self.numbers != other.numbers {
            let len = self.numbers.len().max(other.numbers.len());
            rows.extend((0..len).filter(|&row| self.numbers.get(row) != other.numbers.get(row)));
        }
        for (a, b) in [(&self.texts, &other.texts), (&self.marked, &other.marked)] {
            if a.ends != b.ends || a.bytes != b.bytes {
                let len = a.ends.len().max(b.ends.len());
                rows.extend((0..len).filter(|&row| a.bytes_at(row) != b.bytes_at(row)));
            }
        }
        rows
    }
}
