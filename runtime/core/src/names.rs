//! Comparing the names that people type, and finding the one that a slip was meant to be.

use std::sync::OnceLock;

/// Gives a name's letters in lower case, without its spaces, hyphens and underscores. A minus sign
/// before a digit is kept, and so is a name that has nothing but those.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let spacing = |c: char| matches!(c, ' ' | '-' | '_');
    let keep = name.chars().all(spacing);
    let sign = name.strip_prefix('-').filter(|r| r.starts_with(|c: char| c.is_ascii_digit()));
    let rest = name.chars().filter(move |&c| keep || !spacing(c)).flat_map(char::to_lowercase);
    sign.map(|_| '-').into_iter().chain(rest)
}

/// Whether two names differ only in case, spaces, hyphens and underscores.
pub fn same_name(a: &str, b: &str) -> bool {
    // Most pairs differ in their first letter.
    if let (Some(a), Some(b)) = (a.bytes().next(), b.bytes().next())
        && a.is_ascii_alphanumeric()
        && b.is_ascii_alphanumeric()
        && !a.eq_ignore_ascii_case(&b)
    {
        return false;
    }
    a == b || letters(a).eq(letters(b))
}

/// A number that is the same for any two names that [`same_name`] takes for one.
pub fn name_hash(name: &str) -> u64 {
    // These are the constants of FNV-1a.
    letters(name)
        .fold(0xcbf2_9ce4_8422_2325, |hash, c| (hash ^ u64::from(c)).wrapping_mul(0x100_0000_01b3))
}

/// Finds the items of a list by their names, without reading the whole list.
///
/// It is filled at its first use, after which the names must not change. A copy starts empty, so a
/// copy's names may.
#[derive(Default)]
pub struct NameIndex(OnceLock<Vec<IndexedName>>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct IndexedName {
    hash: u64,
    item: usize,
}

impl NameIndex {
    /// The indexes of the items that may have a name, in order. `names_of` gives all of an item's.
    pub fn candidates<'a, T, const N: usize>(
        &'a self,
        items: &[T],
        names_of: fn(&T) -> [&String; N],
        name: &str,
    ) -> impl Iterator<Item = usize> + Clone + use<'a, T, N> {
        let all = self.0.get_or_init(|| {
            let named = items.iter().enumerate().flat_map(|(item, own)| {
                names_of(own).map(|name| IndexedName { hash: name_hash(name), item })
            });
            let mut all = Vec::from_iter(named);
            all.sort();
            all.dedup();
            all
        });
        let hash = name_hash(name);
        let rest = &all[all.partition_point(|entry| entry.hash < hash)..];
        rest.iter().take_while(move |entry| entry.hash == hash).map(|entry| entry.item)
    }
}

impl Clone for NameIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// An index says nothing that its list does not, so it counts for nothing in comparisons and keys.
impl PartialEq for NameIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for NameIndex {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("NameIndex")
    }
}

/// The name that a mistyped one most likely means, if any is near.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Longer names are no slips of the finger, and comparing them is quadratic.
    const MAX_LETTERS: usize = 200;
    let typed: Vec<char> = letters(typed).take(MAX_LETTERS).collect();
    let scored = names.into_iter().filter_map(|name| {
        let known: Vec<char> = letters(name).take(MAX_LETTERS).collect();
        let limit = (typed.len().max(known.len()) * 2 / 5).max(1);
        let shared = typed.len().min(known.len());
        let prefix = (shared >= 3 && typed[..shared] == known[..shared]).then_some(limit + 1);
        let near = (typed.len().abs_diff(known.len()) <= limit).then(|| distance(&typed, &known));
        Some((near.filter(|&edits| edits <= limit).or(prefix)?, name))
    });
    scored.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

/// Counts the edits that turn one name into another. Swapping two neighbours is one edit.
fn distance(a: &[char], b: &[char]) -> usize {
    let mut last: Vec<usize> = (0..=b.len()).collect();
    let (mut before, mut row) = (last.clone(), last.clone());
    for i in 0..a.len() {
        row[0] = i + 1;
        for j in 0..b.len() {
            row[j + 1] = (last[j] + usize::from(a[i] != b[j])).min(last[j + 1].min(row[j]) + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                row[j + 1] = row[j + 1].min(before[j - 1] + 1);
            }
        }
        (before, last, row) = (last, row, before);
    }
    last[b.len()]
}
