//! Filling the `${field}`s of a text, a colour or a file's name with a card's values.

use crate::markup::without_ruby;
use crate::model::cost::symbol_names;
use crate::model::layout::{Part, Segment};
use crate::model::record::Record;
use crate::model::schema::{FieldKind, Schema};
use crate::text::values::write_field;
use crate::text::writer::Sink;
use std::fmt::Write;

pub(super) fn write(
    part: &Part,
    schema: &Schema,
    card: &impl Record,
    sink: &mut impl Sink,
    scratch: &mut String,
) {
    for segment in &part.segments {
        sink.rich(&segment.literal);
        let Some(index) = segment.field else { continue };
        write_field(segment, schema, card, index, sink, scratch);
    }
}

/// Fills in a colour or a file's name, which are the same in every language. The error is the index
/// of a field that the card has no value for.
pub(super) fn spell(
    segments: &[Segment],
    schema: &Schema,
    card: &impl Record,
    out: &mut String,
) -> Result<(), usize> {
    out.clear();
    for segment in segments {
        out.push_str(&segment.literal);
        let Some(index) = segment.field else { continue };
        let (field, cell) = (schema.fields.get(index).ok_or(index)?, card.cell(index));
        let start = out.len();
        match (field.kind, cell.number) {
            (FieldKind::Enum, _) => {
                out.extend(field.variant(cell.number).map(|variant| &*variant.name))
            }
            (FieldKind::Boolean, Some(number)) => {
                out.push_str(if number == 1 { "true" } else { "false" })
            }
            (FieldKind::List | FieldKind::Set | FieldKind::Art, _) => join(cell.items(), out),
            (FieldKind::Flags, _) => join(field.flags_in(cell.number).map(|flag| &*flag.name), out),
            (FieldKind::Cost, _) => {
                join(symbol_names(cell.text).flat_map(|symbol| symbol.split('/')), out)
            }
            (_, Some(number)) if cell.text.is_empty() || field.is_reference => {
                // Writing to a string cannot fail.
                let _ = write!(out, "{number:0width$}", width = usize::from(segment.pad));
            }
            _ => out.extend(without_ruby(cell.text)),
        }
        if out.len() == start {
            return Err(index);
        }
    }
    Ok(())
}

/// A file's name has hyphens between the items of a value.
fn join<'a>(names: impl Iterator<Item = &'a str>, out: &mut String) {
    for (position, name) in names.enumerate() {
        out.extend([if position > 0 { "-" } else { "" }, name]);
    }
}
