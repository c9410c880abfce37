//! A game, a card and a layout as JSON. `js/types.js` describes each shape.

use crate::failure::Outcome;
use cardpress_runtime::{
    Card, Database, DeckFormat, DrawList, DrawOptions, Element, Field, FieldKind, Keyword, Rect,
    Span, SpanKind, Value as FieldValue,
};
use serde_json::{Map, Value, json};

pub fn game(db: &Database) -> Outcome<Value> {
    Ok(json!({
        "game": db.game(),
        "title": db.title(),
        "count": db.len(),
        "language": db.language(),
        "languages": Value::from_iter(db.languages()),
        "fields": Value::from_iter(db.fields().map(field)),
        "keywords": Value::from_iter(db.keywords().map(keyword)),
        "styles": Value::from_iter(db.styles()?),
        "finishes": Value::from_iter(db.finishes()?),
        "deckFormats": Value::from_iter(db.deck_formats().map(deck_format)),
        "boosters": Value::from_iter(db.boosters()),
        "maxWidth": db.max_width()?,
    }))
}

fn field(field: Field<'_>) -> Value {
    let kind = match field.kind() {
        _ if field.is_color() => "color",
        FieldKind::Integer => "integer",
        FieldKind::Stat => "stat",
        FieldKind::Boolean => "boolean",
        FieldKind::RichText => "rich text",
        FieldKind::Enum => "enum",
        FieldKind::List => "list",
        FieldKind::Set => "set",
        FieldKind::Art => "art",
        FieldKind::Flags => "flags",
        FieldKind::Cost => "cost",
        _ => "text",
    };
    let variants =
        field.variants().map(|variant| json!({ "name": variant.name(), "label": variant.label() }));
    json!({
        "name": field.name(),
        "label": field.label(),
        "kind": kind,
        "min": field.min(),
        "max": field.max(),
        "variants": Value::from_iter(variants),
    })
}

fn keyword(keyword: Keyword<'_>) -> Value {
    json!({
        "name": keyword.name(),
        "label": keyword.label(),
        "parameters": Value::from_iter(keyword.parameters()),
        "reminder": keyword.reminder(),
    })
}

fn deck_format(format: DeckFormat<'_>) -> Value {
    let zones = format.zones().map(|zone| {
        let (min, max) = zone.size().into_inner();
        json!({ "name": zone.name(), "label": zone.label(), "min": min, "max": upper_limit(max) })
    });
    json!({ "name": format.name(), "label": format.label(), "zones": Value::from_iter(zones) })
}

/// The runtime says "no limit" with the largest number, and JavaScript with `null`.
pub fn upper_limit(max: u32) -> Option<u32> {
    (max < u32::MAX).then_some(max)
}

pub fn sequence(db: &Database, name: &str) -> Value {
    let Some(stages) = db.sequence(name) else { return Value::Null };
    stages
        .map(|stage| json!({ "name": stage.name(), "steps": Value::from_iter(stage.steps()) }))
        .collect()
}

pub fn card(shown: Card<'_>, options: &DrawOptions) -> Outcome<Value> {
    let values = shown.values().map(|(field, own)| (field.name().to_owned(), value(own)));
    let texts =
        shown.values().map(|(field, own)| (field.name().to_owned(), own.to_string().into()));
    let keywords = shown.keywords().into_iter().map(|keyword| {
        json!({ "name": keyword.name(), "text": keyword.text(), "values": keyword.values(), "reminder": keyword.reminder() })
    });
    let size = shown.size_with(options)?;
    Ok(json!({
        "id": shown.id().get(),
        "name": shown.name(),
        "values": Map::from_iter(values),
        "texts": Map::from_iter(texts),
        "keywords": Value::from_iter(keywords),
        "faces": shown.faces().map(|face| card(face, options)).collect::<Outcome<Value>>()?,
        "sideCount": shown.sides().len(),
        "artCount": shown.art_count(),
        "style": shown.style()?,
        "finish": shown.finish()?,
        "width": size.width,
        "height": size.height,
    }))
}

fn value(value: FieldValue<'_>) -> Value {
    match value {
        FieldValue::Boolean(yes) => yes.into(),
        FieldValue::Stat(stat) if stat.symbolic().is_some() => stat.symbolic().into(),
        FieldValue::List(list) => list.iter().collect(),
        FieldValue::Flags(flags) => flags.iter().map(|flag| flag.name()).collect(),
        other => other.as_number().map_or_else(|| other.as_str().into(), Value::from),
    }
}

pub fn layout(list: &DrawList<'_>) -> Value {
    let elements = Value::from_iter(list.elements().map(element));
    json!({ "width": list.size().width, "height": list.size().height, "elements": elements })
}

pub fn hit(list: &DrawList<'_>, x: f32, y: f32) -> Value {
    json!({ "element": list.element_at(x, y).map(element), "span": list.span_at(x, y).map(span) })
}

fn element(element: Element<'_>) -> Value {
    let lines = element.lines().map(|line| json!({ "text": line.text(), "ink": rect(line.ink()) }));
    json!({
        "name": element.name(),
        "bounds": rect(element.bounds()),
        "lines": Value::from_iter(lines),
        "spans": Value::from_iter(element.spans().map(span)),
    })
}

fn span(span: Span<'_>) -> Value {
    let kind = match span.kind() {
        SpanKind::Keyword => "keyword",
        SpanKind::Symbol => "symbol",
        SpanKind::Card => "card",
        _ => "tag",
    };
    json!({
        "kind": kind,
        "name": span.name(),
        "card": span.card().map(|id| id.get()),
        "bounds": rect(span.bounds()),
        "rects": Value::from_iter(span.rects().into_iter().map(rect)),
    })
}

fn rect(Rect { x, y, width, height }: Rect) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}
