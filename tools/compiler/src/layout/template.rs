//! Text with `${field}` and `${field|filter}` in it.

use super::Resolver;
use crate::Place;
use crate::diagnostic::suggest;
use crate::source::{Node, Reader};
use cardpress_runtime::format::layout::Span;
use std::ops::Range;

const FILTERS: [&str; 6] = ["pad", "join", "upper", "symbol", "aside", "lead"];

impl Resolver<'_, '_> {
    pub(super) fn template(&mut self, node: &Node<'_>) -> Option<Vec<Span>> {
        let text = self.reader.text(node)?;
        self.reader.check_comment(node, false);
        self.spans(&text, |reader, span| reader.within(node, &text, span))
    }

    /// A template that is drawn as text, and so may be translated.
    pub(super) fn worded(&mut self, node: &Node<'_>) -> Option<Vec<Span>> {
        let (spans, text) = (self.template(node)?, self.reader.text(node)?);
        let has_words = spans.iter().any(|span| !span.literal.trim().is_empty());
        if has_words && !self.design.words.iter().any(|known| *known == text) {
            self.design.words.push(text.to_string());
        }
        match self.translations.get(&*text) {
            Some((own, place)) => self.spans(own, |_, span| place.clone().narrowed(&own[span])),
            None => Some(spans),
        }
    }

    fn spans(
        &mut self,
        text: &str,
        place_of: impl Fn(&Reader<'_>, Range<usize>) -> Place,
    ) -> Option<Vec<Span>> {
        let (mut spans, mut rest, mut sound) = (Vec::new(), text, true);
        while let Some((literal, after)) = rest.split_once("${") {
            let start = text.len() - after.len() - 2;
            let Some((inside, after)) = after.split_once('}') else {
                let error =
                    place_of(&self.reader, start..start + 2).error("this `${` is never closed");
                self.reader.report.push(error.with_hint("add `}` after the field's name"));
                return None;
            };
            let place = place_of(&self.reader, start..text.len() - after.len());
            match self.reference(inside, &place) {
                Some(span) => spans.push(Span { literal: literal.into(), ..span }),
                None => sound = false,
            }
            rest = after;
        }
        spans.extend((!rest.is_empty()).then(|| Span { literal: rest.into(), ..Span::default() }));
        sound.then_some(spans)
    }

    fn reference(&mut self, inside: &str, place: &Place) -> Option<Span> {
        let mut pieces = inside.split('|');
        let field = self.field(pieces.next()?.trim(), place)? as u32;
        let mut span = Span { field: Some(field), join: ", ".into(), ..Span::default() };
        for filter in pieces {
            let (name, argument) = filter.split_once(':').unwrap_or((filter, ""));
            match (name.trim(), argument.trim().parse()) {
                ("pad", Ok(digits @ 1..=20)) => span.pad = digits,
                ("join", _) => span.join = argument.into(),
                ("upper", _) => span.upper = true,
                ("symbol", _) => (span.symbol, span.join) = (true, String::new()),
                ("lead", _) => span.lead = argument.into(),
                ("aside", _) => {
                    span.aside = argument.chars().collect::<Vec<_>>().try_into().ok();
                    if span.aside.is_none() {
                        self.reader.report.push(
                            place.error("`aside` needs two brackets").with_hint("write `aside:()`"),
                        );
                    }
                }
                ("pad", _) => {
                    let error = place.error("`pad` needs a number of digits, from 1 to 20");
                    self.reader.report.push(error.with_hint("write `pad:8`"));
                    return None;
                }
                (name, _) => {
                    let error = place.error(format!("`{name}` is not a filter"));
                    self.reader.report.push(error.with_hint(suggest(name, FILTERS)));
                    return None;
                }
            }
        }
        Some(span)
    }
}
