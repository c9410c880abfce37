//! Filling a text's `${field}`s with a card's values.

use crate::FieldKind;
use crate::format::layout::{Part, Span};
use crate::format::schema::Schema;
use crate::record::Record;
use crate::text::shape::Shaper;
use std::fmt::Write;

pub(super) fn write<R: Record + ?Sized>(
    part: &Part,
    schema: &Schema,
    card: &R,
    shaper: &mut Shaper<'_>,
    scratch: &mut String,
) {
    for span in &part.spans {
        shaper.rich(&span.literal);
        let Some(index) = span.field else { continue };
        let (field, cell) = (&schema.fields[index as usize], card.cell(index as usize));
        match field.kind() {
            FieldKind::Enum => {
                if let Some(variant) = field.variant(cell.number) {
                    word(span, &variant.name, &variant.label, shaper);
                }
            }
            FieldKind::List | FieldKind::Set | FieldKind::Art => {
                for (position, item) in cell.items().enumerate() {
                    shaper.rich(if position > 0 { &span.join } else { "" });
                    word(span, item, field.item_label(item), shaper);
                }
            }
            FieldKind::RichText => shaper.value(cell.text, span.upper),
            FieldKind::Boolean if cell.number == Some(1) => {
                word(span, &field.name, &field.label, shaper)
            }
            FieldKind::Boolean => {}
            _ if !cell.text.is_empty() => word(span, cell.text, cell.text, shaper),
            _ => {
                if let Some(number) = cell.number {
                    scratch.clear();
                    // Writing to a string cannot fail.
                    let _ = write!(scratch, "{number:0width$}", width = usize::from(span.pad));
                    word(span, scratch, scratch, shaper);
                }
            }
        }
    }
}

/// A value is never markup, unless its field is rich text.
fn word(span: &Span, name: &str, label: &str, shaper: &mut Shaper<'_>) {
    if span.symbol {
        shaper.symbol(name);
    } else if span.upper {
        shaper.capitals(label);
    } else {
        shaper.plain(label);
    }
}
