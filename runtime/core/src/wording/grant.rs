//! Giving a written text a keyword, and taking one from it, as a designer would edit it.

use super::keywords::{Bracketed, KeywordUse, SEPARATORS, bare_keyword, find, line_of_keywords};
use crate::model::schema::Keywords;
use std::ops::Range;

const FULL_STOPS: [char; 3] = ['.', '。', '।'];

/// A keyword that a card has, as against one that its text only speaks of.
struct Held<'a> {
    keyword: KeywordUse<'a>,
    is_brief: bool,
    /// Its place in its line, with the separator that follows it.
    range: Range<usize>,
}

/// The keywords that a line starts with, and that are no part of a sentence.
fn held_in<'a>(keywords: &Keywords, line: &'a str) -> Vec<Held<'a>> {
    let mut held = Vec::new();
    if line_of_keywords(keywords, line).is_some() {
        let mut start = 0;
        for item in line.split_inclusive(SEPARATORS) {
            let range = start..start + item.len();
            start = range.end;
            let keyword = bare_keyword(keywords, item.trim_end_matches(SEPARATORS));
            held.extend(keyword.map(|keyword| Held { keyword, is_brief: false, range }));
        }
        return held;
    }
    let mut rest = line.trim_start();
    while let Some(bracketed) = Bracketed::at_start_of(rest)
        && let Some(keyword) = find(keywords, bracketed.words)
    {
        let listed = bracketed.after.trim_start().trim_start_matches(SEPARATORS).trim_start();
        let after = listed.trim_start_matches(FULL_STOPS).trim_start();
        // `[[Soar]] allies get +1.` only speaks of it.
        if !listed.is_empty() && !listed.starts_with(FULL_STOPS) && !listed.starts_with("[[") {
            return Vec::new();
        }
        let range = line.len() - rest.len()..line.len() - after.len();
        held.push(Held { keyword, is_brief: bracketed.is_brief, range });
        rest = after;
        if listed.starts_with(FULL_STOPS) {
            break;
        }
    }
    held
}

/// Reads some keywords with commas between them, and gives each as a line that a text could have. It
/// names them in the source's language, so that it serves in every other.
///
/// The error is the words that are no keyword.
pub fn parse_keywords(keywords: &Keywords, typed: &str) -> Result<Vec<String>, String> {
    let as_line = |keyword: KeywordUse<'_>, is_brief: bool| {
        let words = format!("{} {}", keywords.list[keyword.index].name, keyword.given);
        format!("[[{}{}]]", words.trim_end(), if is_brief { "|brief" } else { "" })
    };
    let held = held_in(keywords, typed);
    if held.last().is_some_and(|last| last.range.end == typed.len()) {
        return Ok(held.iter().map(|held| as_line(held.keyword, held.is_brief)).collect());
    }
    let parse = |item: &str| {
        let words = item.trim().trim_matches(['[', ']']);
        let keyword = find(keywords, words).filter(|_| !words.contains("]]"));
        keyword.map(|keyword| as_line(keyword, false)).ok_or(words.to_owned())
    };
    typed.split(SEPARATORS).map(parse).collect()
}

/// The keyword of a line that [`parse_keywords`] gave.
fn keyword_of<'a>(keywords: &Keywords, line: &'a str) -> Option<KeywordUse<'a>> {
    find(keywords, Bracketed::at_start_of(line)?.words)
}

/// Adds a line of [`parse_keywords`] to the end of a text, unless the text has that keyword already
/// with the same parameters.
pub fn grant(keywords: &Keywords, text: &str, line: &str) -> String {
    let wanted = keyword_of(keywords, line);
    let mut held = text.lines().flat_map(|line| held_in(keywords, line));
    match text {
        _ if held.any(|held| Some(held.keyword) == wanted) => text.into(),
        "" => line.into(),
        _ => format!("{text}\n{line}"),
    }
}

/// Takes the keyword of a line of [`parse_keywords`] out of a text. If the line gives no parameters,
/// the keyword goes whatever its own are.
pub fn revoke(keywords: &Keywords, text: &str, line: &str) -> String {
    let Some(unwanted) = keyword_of(keywords, line) else { return text.into() };
    let goes = |held: &Held<'_>| {
        held.keyword.index == unwanted.index
            && (unwanted.given.is_empty() || held.keyword.given == unwanted.given)
    };
    let edit = |line: &str| {
        let (mut edited, held) = (line.to_owned(), held_in(keywords, line));
        if !held.iter().any(goes) {
            return Some(edited);
        }
        for found in held.into_iter().rev().filter(goes) {
            edited.replace_range(found.range, "");
        }
        let rest = edited.trim().trim_end_matches(SEPARATORS);
        (!rest.is_empty()).then(|| rest.to_owned())
    };
    Vec::from_iter(text.split('\n').filter_map(edit)).join("\n").trim().into()
}
