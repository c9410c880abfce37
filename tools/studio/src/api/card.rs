//! `/api/card`: all that the card view shows beside the picture.

use super::{art, diagnostics, look, stamp, values};
use crate::Context;
use crate::http::{Params, Refusal};
use cardpress_core::model::layout::NO_FINISH;
use cardpress_runtime::{Card, Chain, DrawOptions, Element, FieldKind, Renderer};
use serde_json::{Value, json};

/// Wide enough to tell a drawing from a flat colour.
const GLANCE_WIDTH: u32 = 32;

pub(crate) fn get(context: &Context, params: &Params) -> Result<Value, Refusal> {
    let game = context.library.game(params)?;
    let card = game.card(params)?;
    let place = game.rebuild.place_of(card.id());
    let own = game.rebuild.diagnostics().iter().filter(|found| found.card() == Some(card.id()));
    // A rebuild can take away what a modification needs. The others still apply.
    let links: Vec<_> = look::modifications(game.translated(params)?, params).collect();
    let chain: Chain = links.iter().flatten().cloned().collect();
    let links = links.iter().zip(params.all("set")).map(|(link, typed)| match link {
        Ok(modification) => json!({ "text": modification.to_string(), "error": null }),
        Err(error) => json!({ "text": typed, "error": error.to_string() }),
    });
    let modified = card.modified(&chain).map_err(Refusal::bad)?;
    let side = params.number_or("side", 0)? % card.sides().len();
    let shown = modified.card().sides().nth(side).unwrap_or(card);
    let options = look::options(params)?;
    let has_back = has_back(&shown, &options)?;
    let back = has_back && params.text("back") == "1";
    let layout = shown.layout_with(&options.back(back))?;
    Ok(json!({
        "id": card.id().get(),
        "name": modified.card().name(),
        "stamp": stamp(&card),
        "place": place.map(|place| format!("{}:{}", place.path(), place.line())),
        "values": values::rows(game.translated(params)?, shown),
        "chain": links.collect::<Value>(),
        "missing": layout.missing_characters().collect::<String>(),
        "finish": shown.finish()?,
        "side": side,
        "sides": card.sides().len(),
        "back": back,
        "hasBack": has_back,
        "artworks": artworks(&shown.printed()),
        "art": art::chosen(&art::load(context, &game).unwrap_or_default(), &card),
        "elements": layout.elements().map(element).collect::<Value>(),
        "diagnostics": diagnostics(own),
    }))
}

/// Whether the back is more than the flat colour that a layout with no `back` is given.
fn has_back(card: &Card<'_>, options: &DrawOptions) -> Result<bool, Refusal> {
    let options = options.clone().back(true).bounds(false).finish(NO_FINISH);
    if card.layout_with(&options)?.elements().count() > 1 {
        return Ok(true);
    }
    let image = Renderer::new().render_with(card, GLANCE_WIDTH, &options)?;
    let colors = image.pixels().chunks(4).filter(|pixel| pixel[3] == u8::MAX);
    Ok(colors.clone().min() != colors.max())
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
