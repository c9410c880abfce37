//! Laying several things end to end in one entry of the cache. The last that is pushed is the first
//! to be popped. Pixels go first, so that they are never copied.
//!
//! A cache may come with a project, so an entry with a good checksum can still be nonsense.

use cardpress_core::format::{Stored, read_table, write_table};

/// Appends a table, and then its length.
pub(super) fn push_table(bytes: &mut Vec<u8>, value: &impl Stored) {
    let table = write_table(value).unwrap_or_default();
    bytes.extend_from_slice(&table);
    bytes.extend((table.len() as u32).to_le_bytes());
}

pub(super) fn pop_table<T: Stored>(bytes: &mut Vec<u8>) -> Option<T> {
    let (rest, len) = bytes.split_last_chunk()?;
    let start = rest.len().checked_sub(u32::from_le_bytes(*len) as usize)?;
    let mut aligned = rkyv::util::AlignedVec::<16>::new();
    aligned.extend_from_slice(&rest[start..]);
    bytes.truncate(start);
    read_table(&aligned).ok()
}

/// Starts an entry with some runs of bytes.
pub(super) fn join_runs(runs: Vec<Vec<u8>>) -> Vec<u8> {
    let lens = Vec::from_iter(runs.iter().map(|run| run.len() as u64));
    let mut runs = runs.into_iter();
    let mut bytes = runs.next().unwrap_or_default();
    runs.for_each(|run| bytes.extend(run));
    push_table(&mut bytes, &lens);
    bytes
}

/// Gives back the runs of [`join_runs`], once all that came after them has been popped.
pub(super) fn split_runs(mut bytes: Vec<u8>) -> Option<Vec<Vec<u8>>> {
    let lens: Vec<u64> = pop_table(&mut bytes)?;
    let mut runs = Vec::new();
    for &len in lens.iter().skip(1).rev() {
        runs.push(bytes.split_off(bytes.len().checked_sub(len.try_into().ok()?)?));
    }
    (bytes.len() as u64 == lens.first().copied().unwrap_or(0)).then_some(())?;
    runs.extend((!lens.is_empty()).then_some(bytes));
    runs.reverse();
    Some(runs)
}
