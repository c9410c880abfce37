//! Reading a line as a person meant it, where YAML reads it otherwise.

use super::parse::events;

pub(super) fn line_at(text: &str, start: usize) -> &str {
    text[start..].split_inclusive('\n').next().unwrap_or_default()
}

pub(super) fn parses(yaml: &str) -> bool {
    events(yaml).all(|event| event.is_ok())
}

/// The length of a leading name with no space in it.
pub(super) fn word_len(text: &str) -> Option<usize> {
    let len = text.find(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | '-')));
    len.filter(|_| text.starts_with(char::is_alphabetic))
}

/// The length of a leading `key:`.
pub(super) fn key_len(text: &str) -> Option<usize> {
    let name = match text.chars().next()? {
        quote @ ('"' | '\'') => text[1..].find(quote)? + 2,
        first if first.is_alphanumeric() || matches!(first, '_' | '<') => {
            text.find([':', '#', '\n', '{', '}', '[', ']'])?
        }
        _ => return None,
    };
    let after = text[name..].strip_prefix(':')?;
    after.chars().next().is_none_or(|c| c.is_ascii_whitespace()).then_some(name + 1)
}

/// `#1` is text, where `# note` is a comment.
pub(super) fn without_comment(text: &str) -> &str {
    let mut comments = text.match_indices(" #").map(|(at, _)| at);
    let comment = comments.find(|&at| !is_words(&text[at + 2..]));
    text[..comment.unwrap_or(text.len())].trim_end()
}

/// Whether what follows a `#` reads as text: `#1`, or "the # of cards".
pub(super) fn is_words(after: &str) -> bool {
    after.starts_with(|c: char| !c.is_whitespace()) || after.starts_with(" of ")
}

/// Where a value that YAML ends at `end` was meant to end: after the words of a `#…`, if any.
pub(super) fn meant_end(text: &str, end: usize) -> usize {
    let rest = text.get(end..).unwrap_or_default();
    match rest.trim_start_matches([' ', '\t']).strip_prefix('#') {
        Some(after) if is_words(after) => {
            text.len() - after.len() + without_comment(line_at(after, 0)).len()
        }
        _ => end,
    }
}

/// Drops quotes that were meant to wrap the value: `'It's'` and `"a "b" c"`, but not `"a" + "b"`.
pub(super) fn unwrapped(typed: &str) -> &str {
    for quote in ['"', '\''] {
        let Some(inner) = typed.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote))
        else {
            continue;
        };
        let opens = |(_, after): (&str, &str)| after.starts_with(char::is_alphanumeric);
        if inner.split_once(quote).is_none_or(opens) {
            return inner;
        }
    }
    typed
}

/// Joins lines as YAML does: with a space, or with a line end for each blank line.
pub(super) fn fold_lines(text: &str) -> String {
    let mut folded = String::new();
    for line in text.lines().map(str::trim) {
        match line {
            "" => folded.push('\n'),
            _ if folded.is_empty() || folded.ends_with('\n') => folded.push_str(line),
            _ => folded.extend([" ", line]),
        }
    }
    folded
}
