//! `/api/preview`: some cards as they would be after an edit that is not saved.

use super::problems::{self, Problem};
use super::{compile, parsed, reach};
use crate::Context;
use crate::census::{CardFit, CaseId};
use crate::edit::Edit;
use crate::http::{Params, Refusal, Reply, json_reply};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The strip of cards that fit worst chooses among this many.
pub(super) const MAX_CARDS: usize = 12;

#[derive(Deserialize)]
struct Request {
    #[serde(flatten)]
    edit: Edit,
    cards: Vec<u32>,
    /// With this, the reply says how well each card fits in these texts, or in all if none is listed.
    texts: Option<Vec<CaseId>>,
}

#[derive(Serialize)]
struct PreviewJson<'a> {
    /// What `/api/picture` takes to draw the cards. There is none if they have an error.
    preview: Option<u64>,
    problems: Vec<Problem<'a>>,
    fits: Vec<CardFit>,
}

pub(crate) fn post(context: &Context, params: &Params, body: &Value) -> Result<Reply, Refusal> {
    let (game, Request { edit, cards, texts }) = (context.library.game(params)?, parsed(body)?);
    if cards.len() > MAX_CARDS {
        return Err(Refusal::bad(format!("a preview has at most {MAX_CARDS} cards")));
    }
    let (previewed, database) = compile(context, &game, &edit, &cards)?;
    let mut fits = Vec::new();
    if let Some((database, texts)) = database.as_ref().zip(texts) {
        let translated =
            edit.language.as_deref().map_or(Ok(database), |tag| database.in_language(tag))?;
        fits = reach::census(translated, params)?.worst(&texts, MAX_CARDS);
    }
    let preview = database.map(|database| context.previews.keep(database));
    Ok(json_reply(&PreviewJson {
        preview,
        problems: problems::listed(&previewed.diagnostics),
        fits,
    }))
}
