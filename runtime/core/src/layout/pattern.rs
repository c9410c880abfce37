//! The patterns that tell a lead or a heading from other words.

use crate::fold::{fold, fold_value_into};
use crate::model::layout::Each;
use crate::model::schema::FieldKind;

/// Whether all of a text matches one of the patterns, in which `#` is a whole number and `*` is any
/// text. As in a search, tags, case, accents and the kind of dash do not count.
pub(super) fn matches_any(patterns: &[String], kind: FieldKind, text: &str) -> bool {
    let mut folded = String::new();
    fold_value_into(kind, text, &mut folded);
    // A damaged blob may hold more, and longer ones, than the compiler allows.
    let patterns = patterns.iter().take(Each::MAX_PATTERNS);
    let mut patterns = patterns.filter(|pattern| pattern.chars().count() <= Each::MAX_PATTERN_LEN);
    patterns.any(|pattern| matches(fold(pattern).trim(), folded.trim()))
}

fn matches(pattern: &str, text: &str) -> bool {
    let text = text.as_bytes();
    // Each entry says whether the pattern so far can match that many bytes of the text.
    let mut reached = vec![false; text.len() + 1];
    reached[0] = true;
    for wanted in pattern.bytes() {
        let mut could_start = reached[0];
        reached[0] &= wanted == b'*';
        for (at, &byte) in text.iter().enumerate() {
            let (goes_on, was_reached) = (reached[at], reached[at + 1]);
            reached[at + 1] = match wanted {
                b'*' => was_reached || goes_on,
                b'#' => byte.is_ascii_digit() && (could_start || goes_on),
                _ => byte == wanted && could_start,
            };
            could_start = was_reached;
        }
        if !reached.contains(&true) {
            return false;
        }
    }
    reached[text.len()]
}
