//! `/api/stats`: the charts of the cards that match a search.

use super::search::matching;
use crate::Context;
use crate::http::{Params, Refusal};
use cardpress_reports::counts::Tally;
use serde_json::Value;

pub(crate) fn get(context: &Context, params: &Params) -> Result<Value, Refusal> {
    let game = context.library.game(params)?;
    let database = game.translated(params)?;
    let cards = matching(database, params)?;
    Ok(Tally::of_every_field(database, &cards).iter().map(Tally::to_json).collect())
}
