//! `/api/card`: all that the card view shows beside the picture.

use super::{art, diagnostics, stamp, state};
use crate::Context;
use crate::http::{Params, Refusal};
use cardpress_runtime::{Card, Element, FieldKind};
use serde_json::{Value, json};

pub(crate) fn get(context: &Context, params: &Params) -> Result<Value, Refusal> {
    let game = context.library.game(params)?;
    let card = game.card(params.number("id")?)?;
    let place = game.rebuild.place_of(card.id());
    let own = game.rebuild.diagnostics().iter().filter(|found| found.card() == Some(card.id()));
    let side = params.number_or("side", 0)? % card.sides().len();
    let shown = card.sides().nth(side).unwrap_or(card);
    // Faces that share a side are listed one after the other.
    let faces: Vec<_> = if card.sides().len() == 1 && card.faces().len() > 0 {
        card.faces().collect()
    } else {
        vec![shown]
    };
    let values = faces.iter().flat_map(Card::values).map(|(field, value)| {
        let (name, label, kind) = (field.name(), field.label(), state::kind(field));
        json!({ "name": name, "label": label, "kind": kind, "text": value.to_string() })
    });
    Ok(json!({
        "id": card.id().get(),
        "name": card.name(),
        "stamp": stamp(&card),
        "place": place.map(|place| format!("{}:{}", place.path(), place.line())),
        "values": values.collect::<Value>(),
        "side": side,
        "sides": card.sides().len(),
        "artworks": artworks(&shown),
        "art": art::chosen(&art::load(context, &game).unwrap_or_default(), &card),
        "elements": shown.layout()?.elements().map(element).collect::<Value>(),
        "diagnostics": diagnostics(own),
    }))
}

/// The file names in the art field that has the most.
fn artworks<'a>(card: &Card<'a>) -> Vec<&'a str> {
    let art = card.values().filter(|(field, _)| field.kind() == FieldKind::Art);
    let lists = art.filter_map(|(_, value)| Some(value.as_list()?.iter().collect()));
    lists.max_by_key(Vec::len).unwrap_or_default()
}

fn element(element: Element<'_>) -> Value {
    let bounds = element.bounds();
    json!({
        "name": element.name(),
        "box": [bounds.x, bounds.y, bounds.width, bounds.height],
        "size": element.size(),
    })
}
