//! `/api/picture`: one card as a PNG.

use crate::http::{Params, Refusal, Reply, cache_for_ever, reply};
use crate::painter::Order;
use crate::{Context, sharp};
use cardpress_runtime::DrawOptions;

pub(crate) async fn get(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let (database, card) = (game.database()?, game.card(params.number("id")?)?);
    let (width, baked) = (params.number("width")?, database.max_width()?);
    let options =
        DrawOptions::new().art(params.number_or("art", 0)?).bounds(params.text("bounds") == "1");
    let order = Order { id: card.id(), side: params.number_or("side", 0)?, width, options };

    if (1..=baked).contains(&width) {
        let mut reply = reply("image/png", context.painter.draw(database.clone(), order).await?);
        // A page that is a rebuild behind must not keep new pixels under an old address.
        if params.text("stamp") == super::stamp(&card) {
            cache_for_ever(&mut reply);
        }
        return Ok(reply);
    }
    let wider = sharp::widths(database);
    if !wider.contains(&width) {
        return Err(Refusal::bad(format!("`width` is from 1 to {baked}, or one of {wider:?}")));
    }
    // This is never cached, as the sources may be ahead of the stamp.
    Ok(reply("image/png", context.sharp.draw(&context.project, game.name(), order).await?))
}
