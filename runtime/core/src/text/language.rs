//! What differs between languages: capitals, quotation marks and direction.

use super::script::{is_combining_mark, is_wide, script_of};
use crate::names::same_name;
use harfrust::Script;
use unicode_normalization::UnicodeNormalization;

/// Whether a tag such as `pt-BR` is of one of some languages, which are parted by spaces.
pub fn is_one_of(tag: &str, languages: &str) -> bool {
    let language = tag.split(['-', '_']).next().unwrap_or_default();
    languages.split(' ').any(|listed| listed.eq_ignore_ascii_case(language))
}

pub(crate) fn runs_right_to_left(tag: &str) -> bool {
    is_one_of(tag, "ar ckb dv fa he ps sd ug ur yi")
}

/// Whether its letters have marks that stack so high and low that lines must lie further apart.
pub fn is_tall(tag: &str) -> bool {
    is_one_of(tag, "ar as bn bo ckb fa gu hi km kn lo ml mr my ne or pa ps sd si ta te th ug ur")
}

/// Whether `i` and `ı` are two letters, each with its own capital.
pub(super) fn has_dotless_i(tag: &str) -> bool {
    is_one_of(tag, "az crh kk tr tt")
}

/// Appends a text in the capitals of a language.
pub fn push_capitals(text: &str, tag: &str, out: &mut String) {
    if is_one_of(tag, "el") {
        return push_greek_capitals(text, out);
    }
    let has_dotless_i = has_dotless_i(tag);
    for c in text.chars() {
        match c {
            'i' if has_dotless_i => out.push('İ'),
            _ => out.extend(c.to_uppercase()),
        }
    }
}

/// Greek capitals have no accents. Where an accent kept two vowels apart, two dots then do.
fn push_greek_capitals(text: &str, out: &mut String) {
    const DOTS: char = '\u{308}';
    const ACCENT: char = '\u{301}';
    let mut capitals = String::new();
    let (mut base, mut was_accented) = (' ', false);
    let mut chars = text.nfd().peekable();
    while let Some(c) = chars.next() {
        if is_combining_mark(c) && script_of(base) == Some(Script::GREEK) {
            // The word `ή`, for "or", keeps its accent, or it would be the word for "the".
            let is_or = c == ACCENT
                && base == 'Η'
                && !capitals.strip_suffix(base).unwrap_or_default().ends_with(char::is_alphabetic)
                && !chars.peek().is_some_and(|next| next.is_alphabetic());
            capitals.extend((c == DOTS || is_or).then_some(c));
            was_accented |= c == ACCENT;
            continue;
        }
        capitals.extend(c.to_uppercase());
        let capital = c.to_uppercase().next().unwrap_or(c);
        let is_diphthong =
            matches!((base, capital), ('Α' | 'Ε' | 'Ο' | 'Υ', 'Ι') | ('Α' | 'Ε' | 'Ο', 'Υ'));
        if was_accented && is_diphthong && chars.peek() != Some(&DOTS) {
            capitals.push(DOTS);
        }
        (base, was_accented) = (capital, false);
    }
    out.extend(capitals.nfc());
}

/// The marks that open and close a quotation.
#[derive(Clone, Copy)]
pub struct QuotePair {
    pub open: char,
    pub close: char,
}

/// The quotation marks of a language.
#[derive(Clone, Copy)]
pub struct Quotes {
    /// These take the place of `"`.
    pub double: QuotePair,
    /// These take the place of `'`, where that is no apostrophe.
    pub single: QuotePair,
    /// A narrow space stands inside the double ones.
    is_spaced: bool,
}

const APOSTROPHE: char = '’';
const NARROW_SPACE: char = '\u{202f}';

impl Quotes {
    pub fn of(tag: &str) -> Self {
        /// Each tag's double marks and then its single ones. A region comes before its language.
        const MARKS: [(&str, [char; 4]); 9] = [
            ("de-CH", ['«', '»', '‹', '›']),
            ("bg cs de et is lt sk sl", ['„', '“', '‚', '‘']),
            ("hr hu pl ro", ['„', '”', '‚', '’']),
            ("ca el es fr it pt-PT", ['«', '»', '“', '”']),
            ("be ru uk", ['«', '»', '„', '“']),
            ("ar fa nb nn no", ['«', '»', '‘', '’']),
            ("fi he sv", ['”', '”', '’', '’']),
            ("da", ['»', '«', '›', '‹']),
            ("ja zh-Hant zh-HK zh-TW", ['「', '」', '『', '』']),
        ];
        let is_for_tag = |tags: &str| {
            is_one_of(tag, tags) || tags.split(' ').any(|listed| same_name(listed, tag))
        };
        let found = MARKS.iter().find(|(tags, _)| is_for_tag(tags));
        let marks = found.map_or(['“', '”', '‘', '’'], |(_, marks)| *marks);
        Self {
            double: QuotePair { open: marks[0], close: marks[1] },
            single: QuotePair { open: marks[2], close: marks[3] },
            is_spaced: is_one_of(tag, "fr"),
        }
    }

    /// Every character that curling may put into a text.
    pub fn characters(self) -> impl Iterator<Item = char> {
        let Self { double, single, is_spaced } = self;
        let marks = [double.open, double.close, single.open, single.close, APOSTROPHE];
        marks.into_iter().chain(is_spaced.then_some(NARROW_SPACE))
    }
}

/// Turns the straight quotes of one text into those of a language.
pub struct Curler {
    quotes: Quotes,
    is_double_open: bool,
    is_single_open: bool,
}

impl Curler {
    pub fn new(tag: &str) -> Self {
        Self { quotes: Quotes::of(tag), is_double_open: false, is_single_open: false }
    }

    /// Appends some more of the text.
    pub fn push(&mut self, mut rest: &str, out: &mut String) {
        while let Some(at) = memchr::memchr2(b'"', b'\'', rest.as_bytes()) {
            out.push_str(&rest[..at]);
            let is_double = rest.as_bytes()[at] == b'"';
            rest = &rest[at + 1..];
            let (before, after) = (out.chars().next_back(), rest.chars().next());
            if !is_double {
                out.push(self.single(before, rest));
            } else if !self.is_double_open && before.is_some_and(|c| c.is_ascii_digit()) {
                // It stands for inches.
                out.push('"');
            } else {
                self.push_double(before, after, out);
            }
        }
        out.push_str(rest);
    }

    fn push_double(&mut self, before: Option<char>, after: Option<char>, out: &mut String) {
        let Quotes { double, is_spaced, .. } = self.quotes;
        self.is_double_open = opens(before, after, self.is_double_open);
        let inside = if self.is_double_open { after } else { before };
        let space = (is_spaced && !inside.is_some_and(char::is_whitespace)).then_some(NARROW_SPACE);
        if self.is_double_open {
            out.push(double.open);
            out.extend(space);
        } else {
            out.extend(space);
            out.push(double.close);
        }
    }

    fn single(&mut self, before: Option<char>, rest: &str) -> char {
        let after = rest.chars().next();
        let is_letter = |c: char| c.is_alphanumeric() && !is_wide(c);
        let follows_word = before.is_some_and(is_letter);
        let is_in_word = follows_word && after.is_some_and(is_letter);
        let may_be_apostrophe = follows_word || starts_with_cut_word(rest);
        if is_in_word || may_be_apostrophe && !self.is_single_open {
            return APOSTROPHE;
        }
        let was_open = self.is_single_open;
        self.is_single_open = opens(before, after, was_open);
        match self.is_single_open {
            true => self.quotes.single.open,
            false if was_open => self.quotes.single.close,
            false => APOSTROPHE,
        }
    }
}

/// Whether a text starts with a word whose first letters an apostrophe stands for, as in `'90s`.
fn starts_with_cut_word(text: &str) -> bool {
    const CUT_WORDS: [&str; 6] = ["em", "tis", "twas", "til", "n", "cause"];
    let (word, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()));
    match word.as_bytes() {
        [b'0'..=b'9', b'0', b's'] => true,
        [b'0'..=b'9', b'0'..=b'9'] => !rest.contains('\''),
        _ => CUT_WORDS.iter().any(|cut_word| cut_word.eq_ignore_ascii_case(word)),
    }
}

/// Whether a quote opens a quotation. `after` is `None` where a tag or a value follows.
fn opens(before: Option<char>, after: Option<char>, is_open: bool) -> bool {
    let has_room_before = before.is_none_or(|c| c.is_whitespace() || "([{".contains(c));
    let has_room_after = after.is_some_and(|c| c.is_whitespace() || ")]},;:!?".contains(c));
    if has_room_before == has_room_after { !is_open } else { has_room_before }
}
