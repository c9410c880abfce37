//! Many strings in one allocation.

/// Strings laid end to end. One that is read from a blob may be damaged, so each is checked as it
/// is read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StringPool {
    pub bytes: Vec<u8>,
    /// Where each string ends in `bytes`.
    pub ends: Vec<u32>,
}

impl StringPool {
    pub fn push(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
        self.ends.push(self.bytes.len() as u32);
    }

    pub fn get(&self, index: usize) -> Option<&str> {
        string_at(&self.bytes, index, |at| self.ends.get(at).copied())
    }
}

/// Cuts one string out of a pool's bytes. `end_of` says where the string with an index ends.
#[inline]
pub fn string_at(
    bytes: &[u8],
    index: usize,
    end_of: impl Fn(usize) -> Option<u32>,
) -> Option<&str> {
    let end = end_of(index)?;
    let start = index.checked_sub(1).map_or(Some(0), end_of)?;
    std::str::from_utf8(bytes.get(start as usize..end as usize)?).ok()
}
