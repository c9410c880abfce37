//! `/api/reach`: how many cards an edit of the layout touches, and which of them fit worst.

use super::preview::MAX_CARDS;
use super::{lay_out, parsed};
use crate::Context;
use crate::census::{CardFit, CaseId, Census};
use crate::http::{Params, Refusal, Reply, json_reply};
use cardpress_core::blob::Blob;
use cardpress_core::layout::SceneBuilder;
use cardpress_runtime::{Database, Error};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A thread counts this many cards with one builder, which remembers each text that it shapes.
const BATCH: usize = 512;

#[derive(Deserialize)]
struct Request {
    /// For each of these lists, the reply counts the cards that draw any of its cases.
    uses: Vec<Vec<CaseId>>,
    texts: Vec<CaseId>,
}

#[derive(Serialize)]
struct ReachJson {
    counts: Vec<usize>,
    fits: Vec<CardFit>,
}

pub(crate) fn post(context: &Context, params: &Params, body: &Value) -> Result<Reply, Refusal> {
    let (game, Request { uses, texts }) = (context.library.game(params)?, parsed(body)?);
    let database = game.translated(params)?;
    let blob: &Blob = database.as_ref();
    let key = format!("{} {} {}", blob.build().id, database.language(), params.text("style"));
    let census = context.census.get_or_take(key, || {
        // In the global pool, a rebuild or a preview would queue behind this.
        let pool = rayon::ThreadPoolBuilder::new().build().map_err(Refusal::failed)?;
        Ok::<_, Refusal>(pool.install(|| census(database, params))?)
    })?;
    let counts = uses.iter().map(|cases| census.count(cases)).collect();
    Ok(json_reply(&ReachJson { counts, fits: census.worst(&texts, MAX_CARDS) }))
}

/// Lays out every side and the back of every card, in the card style that a request names.
pub(super) fn census(database: &Database, params: &Params) -> Result<Census, Error> {
    let blob: &Blob = database.as_ref();
    let prepared = blob.prepared_layout()?;
    let of_batch = |first: usize| {
        let (mut census, mut builder) = (Census::default(), SceneBuilder::default());
        for card in (first..blob.card_count().min(first + BATCH)).map(|row| blob.card(row)) {
            let mut drawn = Vec::new();
            for (side, view) in card.sides().enumerate() {
                lay_out(view, params, false, &mut builder)?;
                census.add_texts(card.id(), side, builder.scene(), prepared);
                drawn.extend(builder.scene().groups.iter().map(|group| CaseId::from(group.origin)));
            }
            lay_out(card, params, true, &mut builder)?;
            drawn.extend(builder.scene().groups.iter().map(|group| CaseId::from(group.origin)));
            census.add_card(drawn);
        }
        Ok(census)
    };
    let batches = (0..blob.card_count()).into_par_iter().step_by(BATCH).map(of_batch);
    batches.try_reduce(Census::default, |all, more| Ok(all.merged(more)))
}
