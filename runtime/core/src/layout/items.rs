//! Taking a value apart for an `each`: into its items, flags, symbols or paragraphs.

use super::pattern::matches_any;
use super::scope::Scope;
use crate::markup::{Spelled, Token, spelled_tokens, tokens};
use crate::model::cost::symbol_names;
use crate::model::layout::Each;
use crate::model::record::{Cell, OwnedCell, Record};
use crate::model::schema::{FieldDef, FieldKind, NAME};
use std::ops::Range;

/// One of the things that an `each` draws its element for.
pub(super) struct Item {
    /// The game's field that it is a part of.
    pub field: usize,
    /// Its number, from 1.
    pub index: i64,
    /// It is in the language that the cards are written in, as queries and file names read it.
    pub source: Parts,
    pub shown: Parts,
}

/// An item, parted at its separator. Without one, all of it is the rest.
#[derive(Clone, Default)]
pub(super) struct Parts {
    pub lead: OwnedCell,
    pub rest: OwnedCell,
}

impl Item {
    /// The item of a face is its name.
    pub fn of_face(face: &impl Record, index: usize) -> Self {
        let whole = |cell: Cell<'_>| Parts { rest: cell.into(), ..Parts::default() };
        let (source, shown) = (whole(face.cell(NAME)), whole(face.shown(NAME)));
        Self { field: NAME, index: index as i64 + 1, source, shown }
    }
}

/// The items of a field, or of the item that an outer `each` is at. It gives one more than
/// [`Each::MAX_ITEMS`] at the most.
pub(super) fn of_field<R: Record>(scope: &Scope<'_, R>, field: usize, each: &Each) -> Vec<Item> {
    let Some(def) = scope.schema().fields.get(field) else { return Vec::new() };
    let is_own = field < scope.prepared.own_fields;
    let Some(item_field) = is_own.then_some(field).or(scope.item.map(|outer| outer.field)) else {
        return Vec::new();
    };
    let parted = |cell| {
        let counted = each.count.map(|count| Cell { number: Some(count.into()), text: "" });
        of_value(def, counted.unwrap_or(cell), each).into_iter()
    };
    // A translation may have more paragraphs than its source, or fewer.
    let mut sources = parted(scope.cell(field));
    let item = |(index, shown): (i64, Parts)| {
        let source = sources.next().unwrap_or_else(|| shown.clone());
        Item { field: item_field, index, source, shown }
    };
    (1..).zip(parted(scope.shown(field))).map(item).collect()
}

/// Each part of an item is a value of the field that holds one thing alone.
fn of_value(def: &FieldDef, cell: Cell<'_>, each: &Each) -> Vec<Parts> {
    let (most, number) = (Each::MAX_ITEMS + 1, cell.number.unwrap_or(0));
    let pieces: Vec<OwnedCell> = match def.kind {
        FieldKind::List | FieldKind::Set => cell.items().take(most).map(of_text).collect(),
        FieldKind::Flags => {
            let bits = (0..64).map(|bit| 1 << bit).filter(|bit| number & bit != 0);
            bits.map(OwnedCell::of_number).collect()
        }
        FieldKind::Cost => {
            let symbol = |name| OwnedCell {
                number: Some(def.symbol_value(name)),
                text: format!("{{{name}}}").into(),
            };
            symbol_names(cell.text).take(most).map(symbol).collect()
        }
        FieldKind::Integer | FieldKind::Stat => {
            (1..=number).take(most).map(OwnedCell::of_number).collect()
        }
        kind if !each.headings.is_empty() => return sections(kind, cell.text, each),
        kind => {
            let mut cutter = Cutter::new(kind, cell.text);
            paragraphs(kind, cell.text, each)
                .take(most)
                .map(|paragraph| cutter.cut(paragraph))
                .collect()
        }
    };
    pieces.into_iter().map(|piece| part(piece, def.kind, each)).collect()
}

fn of_text(text: &str) -> OwnedCell {
    OwnedCell { number: None, text: text.into() }
}

/// Where a slice of a text lies in it.
fn range_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

/// Finds the first of some separators. One in a tag or a symbol does not count.
fn find_separator(kind: FieldKind, text: &str, separators: &[String]) -> Option<Range<usize>> {
    let first_in = |words: &str| {
        let separators = separators.iter().filter(|separator| !separator.is_empty());
        let found =
            separators.filter_map(|separator| Some((words.find(&**separator)?, separator.len())));
        found.min().map(|(at, len)| range_in(text, &words[at..at + len]))
    };
    let in_token = |token| if let Token::Text(words) = token { first_in(words) } else { None };
    match separators {
        [] => None,
        _ if kind == FieldKind::RichText => tokens(text).find_map(in_token),
        _ => first_in(text),
    }
}

/// Where a text's paragraphs lie. With `separated_by`, each is parted further.
fn paragraphs(kind: FieldKind, text: &str, each: &Each) -> impl Iterator<Item = Range<usize>> {
    let pieces = text.lines().flat_map(move |line| {
        let mut unread = Some(line);
        std::iter::from_fn(move || {
            let rest = unread?;
            let separator = find_separator(kind, rest, &each.separated_by);
            unread = separator.as_ref().map(|separator| &rest[separator.end..]);
            Some(separator.map_or(rest, |separator| &rest[..separator.start]))
        })
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).map(move |piece| range_in(text, piece))
}

/// Gives each heading with the paragraphs under it. Those above the first are an item with no lead.
fn sections(kind: FieldKind, text: &str, each: &Each) -> Vec<Parts> {
    let is_heading =
        |paragraph: &Range<usize>| matches_any(&each.headings, kind, &text[paragraph.clone()]);
    let mut paragraphs = paragraphs(kind, text, each).peekable();
    let (mut cutter, mut sections) = (Cutter::new(kind, text), Vec::new());
    while paragraphs.peek().is_some() && sections.len() <= Each::MAX_ITEMS {
        let lead = paragraphs.next_if(is_heading).map(|heading| cutter.cut(heading));
        let body = std::iter::from_fn(|| paragraphs.next_if(|paragraph| !is_heading(paragraph)));
        let rest = body.reduce(|first, last| first.start..last.end).map(|all| cutter.cut(all));
        sections.push(Parts { lead: lead.unwrap_or_default(), rest: rest.unwrap_or_default() });
    }
    sections
}

/// Parts an item at its first separator, if what stands before that is a lead.
fn part(item: OwnedCell, kind: FieldKind, each: &Each) -> Parts {
    let text = &*item.text;
    let follows_lead = |separator: &Range<usize>| {
        each.leads.is_empty() || matches_any(&each.leads, kind, &text[..separator.start])
    };
    let Some(separator) = find_separator(kind, text, &each.split).filter(follows_lead) else {
        return Parts { rest: item, ..Parts::default() };
    };
    let (lead, mut rest) = (text[..separator.start].trim(), text[separator.end..].trim());
    let mut tags = OpenTags::default();
    if kind == FieldKind::RichText {
        tags.pass(lead, text);
        // In `<b>Lead:</b> rest`, the space follows the tag.
        while let Some(first) = spelled_tokens(rest).next().filter(|first| tags.close(first.token))
        {
            rest = rest[first.source.len()..].trim_start();
        }
    }
    Parts { lead: of_text(lead), rest: tags.before(rest) }
}

/// Cuts stretches out of a text, from its start to its end, and keeps the tags that span them.
struct Cutter<'a> {
    text: &'a str,
    is_rich: bool,
    /// The tags that are open at `passed`, which is a place in the text.
    tags: OpenTags<'a>,
    passed: usize,
}

impl<'a> Cutter<'a> {
    fn new(kind: FieldKind, text: &'a str) -> Self {
        Self { text, is_rich: kind == FieldKind::RichText, tags: OpenTags::default(), passed: 0 }
    }

    fn cut(&mut self, stretch: Range<usize>) -> OwnedCell {
        if self.is_rich {
            self.tags.pass(&self.text[self.passed..stretch.start], self.text);
            self.passed = stretch.start;
        }
        self.tags.before(&self.text[stretch])
    }
}

/// The tags that are open at some point of a rich text. What is cut off there must open them again.
#[derive(Default)]
struct OpenTags<'a>(Vec<Spelled<'a>>);

impl<'a> OpenTags<'a> {
    /// No more than this many are kept open.
    const MAX_DEPTH: usize = 32;

    /// Goes past the `part` of a `whole` text.
    fn pass(&mut self, part: &'a str, whole: &str) {
        for spelled in spelled_tokens(part) {
            let opens = match spelled.token {
                Token::Italic(true) | Token::Bold(true) => {
                    self.0.iter().all(|open| open.token != spelled.token)
                }
                // One that is never closed may be no tag at all, and would be printed again.
                Token::Tag(tag) => tag.opens() && whole.contains(&format!("</{}>", tag.name())),
                token => matches!(token, Token::Mark(_)),
            };
            if !self.close(spelled.token) && opens && self.0.len() < Self::MAX_DEPTH {
                self.0.push(spelled);
            }
        }
    }

    /// Says whether a token closes one of them.
    fn close(&mut self, token: Token<'_>) -> bool {
        let is_closed = |open: &Spelled<'_>| match (open.token, token) {
            (Token::Tag(open), Token::Tag(own)) => !own.opens() && own.name() == open.name(),
            (Token::Italic(_), Token::Italic(false))
            | (Token::Bold(_), Token::Bold(false))
            | (Token::Mark(_), Token::EndMark) => true,
            _ => false,
        };
        self.0.iter().rposition(is_closed).map(|index| self.0.remove(index)).is_some()
    }

    fn before(&self, text: &str) -> OwnedCell {
        let tags = self.0.iter().filter(|_| !text.is_empty()).map(|open| open.source);
        OwnedCell { number: None, text: String::from_iter(tags.chain([text])).into() }
    }
}
