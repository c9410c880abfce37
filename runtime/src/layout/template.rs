//! Filling a text's `${field}`s with a card's values.

use crate::FieldKind;
use crate::format::layout::{Part, Span};
use crate::format::schema::Schema;
use crate::record::Record;
use crate::text::shape::Sink;
use std::fmt::Write;

pub(super) fn write<R: Record + ?Sized>(
    part: &Part,
    schema: &Schema,
    card: &R,
    sink: &mut impl Sink,
    scratch: &mut String,
) {
    for span in &part.spans {
        sink.rich(&span.literal);
        let Some(index) = span.field else { continue };
        let (field, cell) = (&schema.fields[index as usize], card.shown(index as usize));
        if field.kind().is_number() {
            sink.mark(card.against_printed(index as usize));
        }
        match field.kind() {
            FieldKind::Enum => {
                if let Some(variant) = field.variant(cell.number) {
                    word(span, &variant.name, &variant.label, sink);
                }
            }
            FieldKind::List | FieldKind::Set | FieldKind::Art => {
                for (position, item) in cell.items().enumerate() {
                    sink.rich(if position > 0 { &span.join } else { "" });
                    word(span, item, field.item_label(item), sink);
                }
            }
            FieldKind::Flags => {
                let set = (0..64)
                    .zip(&field.variants)
                    .filter(|(bit, _)| cell.number.unwrap_or(0) >> bit & 1 == 1);
                for (position, (_, variant)) in set.enumerate() {
                    sink.rich(if position > 0 { &span.join } else { "" });
                    word(span, &variant.name, &variant.label, sink);
                }
            }
            FieldKind::RichText | FieldKind::Cost => {
                sink.value(emphasised(span, cell.text, scratch), span.upper)
            }
            FieldKind::Boolean if cell.number == Some(1) => {
                word(span, &field.name, &field.label, sink)
            }
            FieldKind::Boolean => {}
            _ if !cell.text.is_empty() => word(span, cell.text, cell.text, sink),
            _ => {
                if let Some(number) = cell.number {
                    scratch.clear();
                    // Writing to a string cannot fail.
                    let _ = write!(scratch, "{number:0width$}", width = usize::from(span.pad));
                    word(span, scratch, scratch, sink);
                }
            }
        }
        sink.mark(std::cmp::Ordering::Equal);
    }
}

/// Rich text with the tags that a span's `aside` and `lead` stand for.
pub fn emphasised<'a>(span: &Span, text: &'a str, out: &'a mut String) -> &'a str {
    /// A separator further into a paragraph is part of a sentence.
    const MAX_LEAD_CHARS: usize = 14;
    let opens = span.aside.is_some_and(|[open, _]| text.contains(open));
    if !opens && span.lead.is_empty() {
        return text;
    }
    out.clear();
    for mut rest in text.split_inclusive('\n') {
        let is_lead = |start: &str| !start.is_empty() && start.chars().count() <= MAX_LEAD_CHARS;
        if let Some((start, _)) = rest.split_once(&*span.lead).filter(|(start, _)| is_lead(start)) {
            out.extend(["<b>", start, "</b>"]);
            rest = &rest[start.len()..];
        }
        while let Some([open, close]) = span.aside
            && let Some((before, inside)) = rest.split_once(open)
            && let Some((_, after)) = inside.split_once(close)
        {
            out.extend([before, "<i>", &rest[before.len()..rest.len() - after.len()], "</i>"]);
            rest = after;
        }
        out.push_str(rest);
    }
    out
}

/// A value is never markup, unless its field is rich text.
fn word(span: &Span, name: &str, label: &str, sink: &mut impl Sink) {
    if span.symbol {
        sink.symbol(name);
    } else {
        sink.words(label, span.upper);
    }
}
