//! Comparing text as people mean it: without case, accents or spacing.

use crate::FieldKind;
use crate::text::markup::{Token, skip_readings, tokens, without_ruby};
use memchr::memmem::Finder;
use std::sync::LazyLock;
use unicode_normalization::char::decompose_compatible;

/// Appends text in lower case, without accents, with plain quotes, dashes and spaces.
pub fn fold_into(text: &str, out: &mut String) {
    let is_plain = |byte: &u8| (b' '..0x80).contains(byte);
    let mut rest = text;
    while !rest.is_empty() {
        // Whole blocks are tested without a branch, and so in vectors.
        let blocks = rest.as_bytes().as_chunks::<16>().0.iter();
        let skipped =
            blocks.take_while(|block| block.iter().fold(true, |all, b| all & is_plain(b)));
        let skipped = skipped.count() * 16;
        let plain = rest.as_bytes()[skipped..].iter().take_while(|byte| is_plain(byte)).count();
        let (ascii, other) = rest.split_at(skipped + plain);
        let start = out.len();
        out.push_str(ascii);
        out[start..].make_ascii_lowercase();
        let mut chars = other.chars();
        if let Some(c) = chars.next() {
            decompose_compatible(c, |part| part.to_lowercase().for_each(|c| push_plain(c, out)));
        }
        rest = chars.as_str();
    }
}

fn push_plain(c: char, out: &mut String) {
    match c {
        '\u{300}'..='\u{36f}' | '\u{ad}' | '\u{200b}'..='\u{200f}' => {}
        '\n' | '\t' => out.push(' '),
        '‘' | '’' => out.push('\''),
        '“' | '”' => out.push('"'),
        '‐'..='—' | '−' => out.push('-'),
        // Letters whose mark Unicode does not split off.
        'ø' => out.push('o'),
        'ł' => out.push('l'),
        'đ' => out.push('d'),
        'ı' => out.push('i'),
        'ς' => out.push('σ'),
        'æ' => out.push_str("ae"),
        'œ' => out.push_str("oe"),
        'ß' => out.push_str("ss"),
        _ => out.push(c),
    }
}

pub(crate) fn fold(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    fold_value_into(FieldKind::Text, text, &mut out);
    out
}

/// Appends a field's text as queries see it. Rich text loses its tags, and spaces come singly.
pub fn fold_value_into(kind: FieldKind, text: &str, out: &mut String) {
    static TWO_SPACES: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("  "));
    let start = out.len();
    if kind == FieldKind::RichText {
        for token in skip_readings(tokens(text)) {
            if let Token::Text(text) | Token::Symbol(text) = token {
                fold_into(text, out);
            }
        }
    } else {
        without_ruby(text).for_each(|text| fold_into(text, out));
    }
    if let Some(at) = TWO_SPACES.find(&out.as_bytes()[start..]) {
        for c in out.split_off(start + at + 1).chars() {
            out.extend((c != ' ' || !out.ends_with(' ')).then_some(c));
        }
    }
}

/// A name's letters, without what may vary. A name of nothing but dashes keeps them.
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

/// Edits between two names, where swapping neighbours is one.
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
