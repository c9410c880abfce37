//! The keywords, symbols, card names and tagged words of a draw list.

use super::draw_list::{DrawList, Element};
use crate::card::CardId;
use cardpress_core::model::geometry::{Point, Rect, RectExt};
use cardpress_core::text::styled::{self, Subject};

/// What a [`Span`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SpanKind {
    /// A keyword with its parameters, and without its reminder.
    Keyword,
    /// A `{symbol}`.
    Symbol,
    /// The name of another card, from `[[…]]` or from a field that refers to one.
    Card,
    /// Words in one of the tags that the layout declares.
    Tag,
}

/// Some words of a text, or a symbol, that stand for something.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    element: Element<'a>,
    span: &'a styled::Span,
}

impl DrawList<'_> {
    /// The span that lies under a point, in card units. Of two that do, it is the inner one.
    pub fn span_at(&self, x: f32, y: f32) -> Option<Span<'_>> {
        let point = Point { x, y };
        self.elements().rev().filter(|element| self.scene.is_shown(element.group, point)).find_map(
            |element| {
                let Point { x, y } = element.group.transform.inverse().apply(point);
                let holds =
                    |span: &Span<'_>| span.upright_rects().iter().any(|rect| rect.contains(x, y));
                element.spans().rfind(holds)
            },
        )
    }
}

impl<'a> Element<'a> {
    /// A text's spans, in the order of reading. One comes before those that lie inside it.
    pub fn spans(&self) -> impl DoubleEndedIterator<Item = Span<'a>> + use<'a> {
        let element = *self;
        let spans =
            self.text().map_or(&[][..], |text| &element.list.scene.content(text).styled.spans);
        let spans = spans.iter().map(move |span| Span { element, span });
        spans.filter(|span| !span.upright_rects().is_empty())
    }
}

impl<'a> Span<'a> {
    /// What it is.
    pub fn kind(&self) -> SpanKind {
        match self.span.subject {
            Subject::Keyword(_) => SpanKind::Keyword,
            Subject::Symbol(_) => SpanKind::Symbol,
            Subject::Card(_) => SpanKind::Card,
            Subject::Tag(_) => SpanKind::Tag,
        }
    }

    /// The name of its keyword, its symbol or its tag, which is the same in every language. That of
    /// a card is in the database's language.
    pub fn name(&self) -> &'a str {
        let DrawList { db, prepared, scene } = self.element.list;
        let name = match self.span.subject {
            Subject::Keyword(index) => db.keywords().nth(index).map(|keyword| keyword.name()),
            Subject::Symbol(index) => Some(&*prepared.layout.symbols[index].name),
            Subject::Card(id) => db.card(id).map(|card| card.name()),
            Subject::Tag(index) => Some(&*prepared.layout.tags[index].name),
        };
        // A blob that holds only some cards may lack the one that is named.
        let words =
            || Some(&scene.content(self.element.text()?).styled.text[self.span.range.clone()]);
        name.or_else(words).unwrap_or_default()
    }

    /// The card that it names, if it is of that kind.
    pub fn card(&self) -> Option<CardId> {
        if let Subject::Card(id) = self.span.subject { Some(id.into()) } else { None }
    }

    /// The text that it is part of.
    pub fn element(&self) -> Element<'a> {
        self.element
    }

    /// The rectangles that cover its glyphs, from the top. There is one for each line that it is on,
    /// or more where a line runs both ways.
    pub fn rects(&self) -> Vec<Rect> {
        let transform = self.element.group.transform;
        self.upright_rects().into_iter().map(|rect| transform.bounds_of(rect)).collect()
    }

    /// The one rectangle that holds all of those.
    pub fn bounds(&self) -> Rect {
        self.rects().into_iter().reduce(Rect::union).unwrap_or_default()
    }

    fn upright_rects(&self) -> Vec<Rect> {
        let Element { list, group } = self.element;
        list.prepared.rects_of_span(&list.scene, group, self.span)
    }
}

/// Two spans are equal if they are the same words of the same draw list.
impl PartialEq for Span<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.span, other.span)
    }
}

impl std::fmt::Debug for Span<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut out = f.debug_struct("Span");
        out.field("kind", &self.kind()).field("name", &self.name());
        out.field("rects", &self.rects()).finish()
    }
}
