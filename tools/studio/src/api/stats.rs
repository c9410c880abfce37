//! `/api/stats`: the charts of the cards that match a search.

use super::search::matching;
use crate::Context;
use crate::http::{Params, Refusal, Reply, json_reply};
use cardpress_reports::counts::Tally;

pub(crate) fn get(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let database = game.translated(params)?;
    let cards = matching(database, params)?;
    Ok(json_reply(&Tally::of_every_field(database, &cards)))
}
