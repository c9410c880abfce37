//! Rich text: `{symbols}`, tags, and the marks that the build adds. Anything else is text.

use std::borrow::Cow;
use std::fmt;

/// A piece of rich text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// Plain characters.
    Text(&'a str),
    /// A symbol, with its braces.
    Symbol(&'a str),
    /// `<i>`, or `</i>` if false.
    Italic(bool),
    /// `<b>`, or `</b>` if false.
    Bold(bool),
    /// A tag of `<ruby>base<rt>reading</rt></ruby>`, by what follows it.
    Ruby(Ruby),
    /// Anything else that has the form of a tag. It is text unless the layout has such a tag.
    Tag(TagToken<'a>),
    /// The start of some marked words.
    Mark(Mark),
    /// The end of the words that were marked last.
    EndMark,
}

/// The parts of text with ruby.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ruby {
    /// Plain text.
    #[default]
    Outside,
    /// What the reading stands over.
    Base,
    /// The small text.
    Reading,
}

/// `<name>` or `</name>`, as it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TagToken<'a>(pub &'a str);

impl<'a> TagToken<'a> {
    pub fn name(self) -> &'a str {
        self.0.trim_matches(['<', '/', '>'])
    }

    pub fn opens(self) -> bool {
        !self.0.starts_with("</")
    }
}

/// Says what some words of a drawn text stand for. Marks are written with control characters, which
/// no source may hold, and a game never sees them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// They are the keyword with this index.
    Keyword(u32),
    /// They are the name of the card with this id.
    Card(u32),
    /// They are a number that a game has made greater than the printed one.
    Raised,
    /// They are a number that a game has made less.
    Lowered,
}

/// Every mark starts with this, and so does [`END_MARK`].
pub const MARK_START: char = '\u{2}';
const MARK_STOP: char = '\u{3}';
pub const END_MARK: &str = "\u{2}\u{3}";

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keyword(index) => write!(f, "{MARK_START}k{index}{MARK_STOP}"),
            Self::Card(id) => write!(f, "{MARK_START}c{id}{MARK_STOP}"),
            Self::Raised => write!(f, "{MARK_START}r{MARK_STOP}"),
            Self::Lowered => write!(f, "{MARK_START}l{MARK_STOP}"),
        }
    }
}

/// Keeps a stray `{` or `<` from swallowing a sentence.
pub const MAX_NAME_LEN: usize = 40;

const TAGS: [(&str, Token<'static>); 8] = [
    ("<i>", Token::Italic(true)),
    ("</i>", Token::Italic(false)),
    ("<b>", Token::Bold(true)),
    ("</b>", Token::Bold(false)),
    ("<ruby>", Token::Ruby(Ruby::Base)),
    ("<rt>", Token::Ruby(Ruby::Reading)),
    ("</rt>", Token::Ruby(Ruby::Base)),
    ("</ruby>", Token::Ruby(Ruby::Outside)),
];

/// A token, and the characters that it is written with.
#[derive(Clone, Copy)]
pub struct Spelled<'a> {
    pub token: Token<'a>,
    pub source: &'a str,
}

/// Splits rich text.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    spelled_tokens(text).map(|spelled| spelled.token)
}

pub fn spelled_tokens(mut rest: &str) -> impl Iterator<Item = Spelled<'_>> {
    std::iter::from_fn(move || {
        let mut starts = memchr::memchr3_iter(b'<', b'{', MARK_START as u8, rest.as_bytes());
        let words = |source| Spelled { token: Token::Text(source), source };
        let next = match starts.find_map(|at| Some((at, markup(&rest[at..])?))) {
            Some((0, found)) => found,
            Some((at, _)) => words(&rest[..at]),
            None if rest.is_empty() => return None,
            None => words(rest),
        };
        rest = &rest[next.source.len()..];
        Some(next)
    })
}

/// Splits plain text, in which ruby is the only markup, and only if it has a `<ruby>`.
pub fn ruby_tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let has_ruby = memchr::memchr(b'<', text.as_bytes()).is_some() && text.contains("<ruby>");
    let whole = (!has_ruby).then_some(Token::Text(text));
    let parts =
        spelled_tokens(if has_ruby { text } else { "" }).map(|spelled| match spelled.token {
            Token::Ruby(_) => spelled.token,
            _ => Token::Text(spelled.source),
        });
    whole.into_iter().chain(parts)
}

/// Splits rich text for a reader that has no layout to ask which tags there are. A tag that the text
/// closes is taken for one, and any other is text, as `<P>` is in a name.
pub fn tokens_without_layout(text: &str) -> impl Iterator<Item = Token<'_>> {
    /// A text with more closing tags than this is not searched for each opening one.
    const MAX_SEARCHED: usize = 200;
    let is_closed = |name: &str| {
        let mut closing = text.split("</").skip(1).take(MAX_SEARCHED);
        closing.any(|rest| rest.strip_prefix(name).is_some_and(|rest| rest.starts_with('>')))
    };
    tokens(text).map(move |token| match token {
        Token::Tag(tag) if tag.opens() && !is_closed(tag.name()) => Token::Text(tag.0),
        _ => token,
    })
}

/// Leaves out ruby's tags and readings.
fn skip_readings<'a>(tokens: impl Iterator<Item = Token<'a>>) -> impl Iterator<Item = Token<'a>> {
    let mut part = Ruby::Outside;
    tokens.filter(move |token| match token {
        Token::Ruby(next) => {
            part = *next;
            false
        }
        _ => part != Ruby::Reading,
    })
}

/// The stretches of a plain text that are not ruby's tags or readings.
pub fn without_ruby(text: &str) -> impl Iterator<Item = &str> {
    skip_readings(ruby_tokens(text))
        .filter_map(|token| if let Token::Text(text) = token { Some(text) } else { None })
}

/// The words and the symbols of a rich text, with no tag, mark or reading.
pub fn without_tags(text: &str) -> impl Iterator<Item = &str> {
    skip_readings(tokens_without_layout(text)).filter_map(|token| match token {
        Token::Text(text) | Token::Symbol(text) => Some(text),
        _ => None,
    })
}

/// A rich text as a game reads it.
pub fn without_marks(text: &str) -> Cow<'_, str> {
    if !text.contains(MARK_START) {
        return text.into();
    }
    let mut parts = text.split(MARK_START);
    let first = parts.next();
    let others = parts.map(|part| part.split_once(MARK_STOP).map_or(part, |(_, rest)| rest));
    first.into_iter().chain(others).collect()
}

/// Whether `<name>` has the form of a tag, and is none of those that every text has.
pub fn is_tag_name(name: &str) -> bool {
    let tag = format!("<{name}>");
    tokens(&tag).eq([Token::Tag(TagToken(&tag))]) && !name.starts_with('/')
}

/// Reads the markup that a text starts with.
fn markup(text: &str) -> Option<Spelled<'_>> {
    let inside = || text.bytes().skip(1).take(MAX_NAME_LEN);
    let token = match text.as_bytes()[0] {
        b'<' => match TAGS.iter().find(|(tag, _)| text.starts_with(tag)) {
            Some(&(source, token)) => Spelled { token, source },
            None => {
                let source = &text[..inside().position(|byte| byte == b'>')? + 2];
                let name = source[1..source.len() - 1].strip_prefix('/');
                let name = name.unwrap_or(&source[1..source.len() - 1]);
                let is_name = name.starts_with(char::is_alphabetic)
                    && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
                is_name.then_some(Spelled { token: Token::Tag(TagToken(source)), source })?
            }
        },
        b'{' => {
            let ends = |byte| matches!(byte, b'{' | b'}' | b' ' | b'\n');
            let source = &text[..inside().position(ends)? + 2];
            let is_symbol = source.len() > 2 && source.ends_with('}');
            is_symbol.then_some(Spelled { token: Token::Symbol(source), source })?
        }
        _ => {
            let source = &text[..inside().position(|byte| byte == MARK_STOP as u8)? + 2];
            let number = || source.get(2..source.len() - 1)?.parse().ok();
            let token = match source.as_bytes()[1] {
                b'k' => Token::Mark(Mark::Keyword(number()?)),
                b'c' => Token::Mark(Mark::Card(number()?)),
                b'r' => Token::Mark(Mark::Raised),
                b'l' => Token::Mark(Mark::Lowered),
                _ => (source == END_MARK).then_some(Token::EndMark)?,
            };
            Spelled { token, source }
        }
    };
    Some(token)
}
