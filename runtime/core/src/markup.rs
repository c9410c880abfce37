//! Rich text: `{symbols}` and a few tags. Anything else is text.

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

/// Keeps a stray `{` from swallowing a sentence.
const MAX_SYMBOL_LEN: usize = 40;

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

/// Splits rich text.
pub fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let starts = memchr::memchr2_iter(b'<', b'{', rest.as_bytes());
        let next = starts.into_iter().find_map(|at| Some((at, markup(&rest[at..])?)));
        let (token, len) = match next {
            Some((0, found)) => found,
            Some((at, _)) => (Token::Text(&rest[..at]), at),
            None if rest.is_empty() => return None,
            None => (Token::Text(rest), rest.len()),
        };
        rest = &rest[len..];
        Some(token)
    })
}

/// Splits plain text, in which ruby is the only markup, and only if it has a `<ruby>`.
pub fn ruby_tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let has_ruby = memchr::memchr(b'<', text.as_bytes()).is_some() && text.contains("<ruby>");
    let literal = |token| match token {
        Token::Ruby(_) => token,
        Token::Text(text) | Token::Symbol(text) => Token::Text(text),
        _ => Token::Text(TAGS.iter().find(|(_, own)| *own == token).map_or("", |(tag, _)| tag)),
    };
    let whole = (!has_ruby).then_some(Token::Text(text));
    whole.into_iter().chain(tokens(if has_ruby { text } else { "" }).map(literal))
}

/// Leaves out ruby's tags and readings.
pub fn skip_readings<'a>(
    tokens: impl Iterator<Item = Token<'a>>,
) -> impl Iterator<Item = Token<'a>> {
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

fn markup(text: &str) -> Option<(Token<'_>, usize)> {
    if text.starts_with('<') {
        return TAGS.iter().find(|(tag, _)| text.starts_with(tag)).map(|(tag, t)| (*t, tag.len()));
    }
    let mut name = text.bytes().skip(1).take(MAX_SYMBOL_LEN);
    let len = name.position(|byte| matches!(byte, b'{' | b'}' | b' ' | b'\n'))? + 2;
    (len > 2 && text.as_bytes()[len - 1] == b'}').then(|| (Token::Symbol(&text[..len]), len))
}
