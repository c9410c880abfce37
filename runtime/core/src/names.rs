//! Comparing the names that people type, and finding the one that a slip was meant to be.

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
