//! `/api/symbol`: one of the layout's symbols, for the button that types it.

use crate::Context;
use crate::http::{Params, Refusal, Reply, reply};
use crate::painter::{small_renderer, to_png};

/// This is twice a button's picture, so that it is sharp on a dense screen.
const HEIGHT: u32 = 36;

pub(crate) fn get(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let image = small_renderer().render_symbol(game.database()?, params.text("name"), HEIGHT)?;
    Ok(reply("image/png", to_png(&image, png::Compression::Fastest)?))
}
