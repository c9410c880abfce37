//! The routes by which the page edits cards and layouts.

mod case_sources;
pub(crate) mod form;
pub(crate) mod outline;
pub(crate) mod preview;
mod problems;
mod properties;
pub(crate) mod reach;
pub(crate) mod save;

use crate::Context;
use crate::edit::{Edit, EditError, PreviewOf, Previewed};
use crate::http::{Params, Refusal};
use crate::library::Game;
use cardpress_core::blob::CardView;
use cardpress_core::layout::{SceneBuilder, SceneRequest};
use cardpress_core::model::layout::CardStyle;
use cardpress_core::names::same_name;
use cardpress_frontend::requests::RebuildExt;
use cardpress_runtime::{Database, Error};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Room for a long text in each field of a page of the table.
pub(crate) const MAX_BYTES: usize = 1 << 20;

fn parsed<T: DeserializeOwned>(body: &Value) -> Result<T, Refusal> {
    T::deserialize(body)
        .map_err(|error| Refusal::bad(format!("the request cannot be read: {error}")))
}

/// Compiles some cards with an edit. The database has just those, and is `None` if they have an error.
fn compile(
    context: &Context,
    game: &Game,
    edit: &Edit,
    cards: &[u32],
) -> Result<(Previewed, Option<Database>), Refusal> {
    let whole: &Database = game.database()?;
    let of = PreviewOf { cards, whole: whole.as_ref(), needs: game.rebuild.baked_needs() };
    let mut previewed =
        context.editors.of(game.name())?.preview(edit, of).map_err(problems::refusal)?;
    let patch = previewed.preview.as_mut().map(|preview| std::mem::take(&mut preview.patch));
    Ok((previewed, patch.map(|patch| whole.patched_from_bytes(patch)).transpose()?))
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        problems::refusal(error)
    }
}

/// The card style that a request names, or else the card's own.
fn style_of<'a>(card: CardView<'a>, params: &Params) -> Result<&'a CardStyle, Error> {
    let styles = &card.blob().prepared_layout()?.layout.card_styles;
    let named = styles.iter().find(|style| same_name(&style.name, params.text("style")));
    named.map_or_else(|| card.own_style(), Ok)
}

/// Lays out one side of a card, or the card back.
fn lay_out(
    card: CardView<'_>,
    params: &Params,
    is_back: bool,
    builder: &mut SceneBuilder,
) -> Result<(), Error> {
    let style = style_of(card, params)?;
    let request = SceneRequest::new(style.canvas, if is_back { &style.back } else { &style.front });
    card.lay_out(SceneRequest { art: params.number_or("art", 0).unwrap_or(0), ..request }, builder)
}
