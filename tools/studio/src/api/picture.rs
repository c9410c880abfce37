//! `/api/picture`: one card as a PNG.

use super::look;
use crate::http::{Params, Refusal, Reply, cache_for_ever, reply};
use crate::library::{card_in, in_language};
use crate::painter::Order;
use crate::{Context, zoom_bake};
use cardpress_runtime::Chain;
use png::Compression;

pub(crate) async fn get(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let preview = match params.number_or("preview", 0)? {
        0 => None,
        number => Some(
            context.previews.get(number).ok_or_else(|| Refusal::missing("the preview is gone"))?,
        ),
    };
    let database = preview.as_ref().map_or_else(|| game.database(), Ok)?;
    let translated = in_language(database, params)?;
    let card = card_in(translated, params)?;
    let (width, baked) = (params.number("width")?, translated.max_width()?);
    let chain: Result<Chain, _> = look::modifications(translated, params).collect();
    let (chain, options) = (chain.map_err(Refusal::bad)?, look::options(params)?);
    // A moving light would fill the browser's cache, and the stamp covers no modification.
    let lasts = chain.is_empty() && params.number_or("tilt", 0)? == 0;
    let (side, language) = (params.number_or("side", 0)?, translated.language().to_owned());
    let has_own_style = params.all("style").last().is_none();
    // No browser keeps a preview, and compressing one takes longer than sending it on loopback.
    let compression =
        if preview.is_some() { Compression::NoCompression } else { Compression::Fastest };
    let order =
        Order { id: card.id(), language, side, width, options, has_own_style, chain, compression };

    if (1..=baked).contains(&width) {
        let mut reply = reply("image/png", context.painter.draw(database.clone(), order).await?);
        // A page that is a rebuild behind must not keep new pixels under an old address.
        if lasts && params.text("stamp") == super::picture_version(&card) {
            cache_for_ever(&mut reply);
        }
        return Ok(reply);
    }
    let wider = zoom_bake::widths(database);
    if preview.is_some() || !wider.contains(&width) {
        return Err(Refusal::bad(format!("`width` is from 1 to {baked}, or one of {wider:?}")));
    }
    // This is never cached, as the sources may be ahead of the stamp.
    let png =
        context.zoom_bake.draw(&context.project, game.name(), database.clone(), order).await?;
    Ok(reply("image/png", png))
}
