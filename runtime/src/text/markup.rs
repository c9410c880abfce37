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
}

/// Keeps a stray `{` from swallowing a sentence.
const MAX_SYMBOL_LEN: usize = 40;

const TAGS: [(&str, Token<'static>); 4] = [
    ("<i>", Token::Italic(true)),
    ("</i>", Token::Italic(false)),
    ("<b>", Token::Bold(true)),
    ("</b>", Token::Bold(false)),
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

fn markup(text: &str) -> Option<(Token<'_>, usize)> {
    if text.starts_with('<') {
        return TAGS.iter().find(|(tag, _)| text.starts_with(tag)).map(|(tag, t)| (*t, tag.len()));
    }
    let mut name = text.bytes().skip(1).take(MAX_SYMBOL_LEN);
    let len = name.position(|byte| matches!(byte, b'{' | b'}' | b' ' | b'\n'))? + 2;
    (len > 2 && text.as_bytes()[len - 1] == b'}').then(|| (Token::Symbol(&text[..len]), len))
}
