//! The rows of the fields panel: each value as it is now, and as it is printed if that differs.

use super::fields;
use cardpress_core::markup::{Ruby, Token, tokens};
use cardpress_runtime::{Card, Database, Field, FieldKind, Operation};
use serde_json::{Value, json};

pub(super) fn rows(database: &Database, side: Card<'_>) -> Value {
    let card = side.whole();
    // Faces that share a side are listed one after the other.
    let faces: Vec<_> = if card.sides().len() == 1 && card.faces().len() > 0 {
        card.faces().collect()
    } else {
        vec![side]
    };
    let rows = faces.iter().enumerate().flat_map(|(index, face)| {
        database.fields().filter_map(move |field| row(field, face, index))
    });
    rows.collect()
}

fn row(field: Field<'_>, face: &Card<'_>, index: usize) -> Option<Value> {
    let values = [face, &face.printed()].map(|card| card.get(field.id()));
    values.iter().flatten().next()?;
    let [now, printed] = values.map(|value| value.map(|value| value.to_string()));
    let [number, printed_number] = values.map(|value| value?.as_number());
    let kind = fields::kind(field);
    Some(json!({
        "name": field.name(),
        "label": field.label(),
        "kind": kind,
        "face": index,
        "value": runs(field, now.as_deref()),
        "printed": (now != printed).then(|| runs(field, printed.as_deref())),
        "trend": number.zip(printed_number).map_or(0, |(now, printed)| now.cmp(&printed) as i8),
        "adds": kind == "number" && now.is_some() && field.allows(Operation::Add),
    }))
}

/// A value in pieces of one style each, so that the page reads no markup.
fn runs(field: Field<'_>, text: Option<&str>) -> Vec<Value> {
    if !matches!(field.kind(), FieldKind::RichText | FieldKind::Cost) {
        return text.iter().map(|text| json!({ "text": text })).collect();
    }
    let (mut runs, mut italic, mut bold) = (Vec::new(), false, false);
    let mut is_reading = false;
    for token in tokens(text.unwrap_or_default()) {
        match token {
            Token::Italic(on) => italic = on,
            Token::Bold(on) => bold = on,
            Token::Ruby(part) => is_reading = part == Ruby::Reading,
            Token::Text(_) if is_reading => {}
            Token::Text(text) => runs.push(json!({ "text": text, "italic": italic, "bold": bold })),
            Token::Symbol(text) => runs.push(json!({ "text": text, "symbol": true })),
        }
    }
    runs
}
