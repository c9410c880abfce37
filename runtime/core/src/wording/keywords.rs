//! Finding the keywords in a written text.

use crate::markup::{MARK_START, Mark, Token, tokens};
use crate::model::schema::Keywords;

pub(super) const SEPARATORS: [char; 6] = [',', ';', '、', '，', '،', '؛'];

/// A keyword, as one text has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeywordUse<'a> {
    /// Its index among the game's keywords.
    pub index: usize,
    /// What follows its name.
    pub given: &'a str,
}

impl<'a> KeywordUse<'a> {
    /// The value of each parameter that is given. The last takes all the words that are left.
    pub fn values(self, keywords: &Keywords) -> impl Iterator<Item = &'a str> + use<'a> {
        let count = keywords.list[self.index].takes.len();
        self.given.splitn(count, ' ').filter(|value| !value.is_empty())
    }
}

/// What stands between `[[` and `]]`.
#[derive(Clone, Copy)]
pub(super) struct Bracketed<'a> {
    pub words: &'a str,
    /// It ends in `|brief`, which asks for no reminder.
    pub is_brief: bool,
    /// The rest of the text.
    pub after: &'a str,
}

impl<'a> Bracketed<'a> {
    /// Reads the brackets that a text starts with.
    pub fn at_start_of(text: &'a str) -> Option<Self> {
        let rest = text.strip_prefix("[[").filter(|inside| !inside.starts_with('['))?;
        let (inside, after) = rest.split_once("]]")?;
        let brief = inside.strip_suffix("|brief");
        Some(Self { words: brief.unwrap_or(inside).trim(), is_brief: brief.is_some(), after })
    }
}

/// Whether a text needs no translation of its own.
pub fn is_only_keywords(keywords: &Keywords, text: &str) -> bool {
    text.lines().all(|line| line_of_keywords(keywords, line).is_some())
}

/// The keyword with the longest name that some words start with.
pub fn find<'a>(keywords: &Keywords, words: &'a str) -> Option<KeywordUse<'a>> {
    /// A name is tried at this many places at most, so that a long sentence is soon passed over.
    const MAX_ENDS: usize = 24;
    if keywords.list.is_empty() {
        return None;
    }
    let ends = words.char_indices().filter(|(_, c)| !c.is_alphabetic()).map(|(at, _)| at);
    let ending_at = |end: usize| {
        let (start, given) = (&words[..end], words[end..].trim());
        let is_start = |name: &str| lowercase(name).eq(lowercase(start));
        let index = keywords.candidates(start).find(|&index| {
            let own = &keywords.list[index];
            (is_start(&own.name) || is_start(&own.shown))
                && (given.is_empty() || !own.takes.is_empty())
        })?;
        Some(KeywordUse { index, given })
    };
    ends.take(MAX_ENDS).chain([words.len()]).filter_map(ending_at).last()
}

fn lowercase(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

/// Without brackets, a parameter is a number, a capital letter, a field or symbols, so that a sentence
/// which starts with a keyword stays a sentence.
pub(super) fn bare_keyword<'a>(keywords: &Keywords, item: &'a str) -> Option<KeywordUse<'a>> {
    let is_plain = |word: &str| {
        let symbols = word.strip_prefix('$').filter(|rest| rest.starts_with('{')).unwrap_or(word);
        let digits = word.trim_start_matches(['+', '-']);
        !digits.is_empty() && digits.chars().all(char::is_numeric)
            || word.len() == 1 && word.starts_with(char::is_uppercase)
            || word != "${name}" && tokens(symbols).all(|token| matches!(token, Token::Symbol(_)))
    };
    find(keywords, item.trim()).filter(|found| {
        found.given.split_whitespace().count() == keywords.list[found.index].takes.len()
            && found.given.split_whitespace().all(is_plain)
    })
}

/// The keywords of a line that has nothing else, and no brackets.
pub(super) fn line_of_keywords<'a>(
    keywords: &Keywords,
    line: &'a str,
) -> Option<Vec<KeywordUse<'a>>> {
    line.split(SEPARATORS).map(|item| bare_keyword(keywords, item)).collect()
}

/// Each keyword of a written text, in order.
pub fn keyword_uses<'a>(keywords: &Keywords, text: &'a str) -> Vec<KeywordUse<'a>> {
    let mut uses = Vec::new();
    for line in text.lines().filter(|_| !keywords.list.is_empty()) {
        if let Some(listed) = line_of_keywords(keywords, line) {
            uses.extend(listed);
            continue;
        }
        let starts = line.match_indices('[').filter(|(at, _)| !line[..*at].ends_with('\\'));
        let bracketed = starts.filter_map(|(at, _)| Bracketed::at_start_of(&line[at..]));
        uses.extend(bracketed.filter_map(|brackets| find(keywords, brackets.words)));
    }
    uses
}

/// Whether a text has the keyword with an index. It may be as it is written, or as it is drawn.
pub fn has_keyword(keywords: &Keywords, text: &str, index: usize) -> bool {
    match text.contains(MARK_START) {
        true => tokens(text).any(|token| token == Token::Mark(Mark::Keyword(index as u32))),
        false => keyword_uses(keywords, text).iter().any(|used| used.index == index),
    }
}
