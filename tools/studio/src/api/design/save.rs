//! `/api/edit`, `/api/upload`, `/api/undo` and `/api/redo`: the routes that change source files.

use super::parsed;
use crate::Context;
use crate::edit::{Direction, Edit, Upload};
use crate::http::{Params, Refusal, Reply, json_reply};
use serde_json::{Value, json};

pub(crate) fn edit(context: &Context, params: &Params, body: &Value) -> Result<Reply, Refusal> {
    save(context, params, &parsed(body)?, None)
}

/// The body is a picture, so the edit that uses it is in the address.
pub(crate) fn upload(context: &Context, params: &Params, bytes: &[u8]) -> Result<Reply, Refusal> {
    let edit = serde_json::from_str(params.text("edit"))
        .map_err(|_| Refusal::bad("`edit` is not JSON"))?;
    save(context, params, &parsed(&edit)?, Some(&Upload { name: params.text("name"), bytes }))
}

fn save(
    context: &Context,
    params: &Params,
    edit: &Edit,
    upload: Option<&Upload<'_>>,
) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let made = context.editors.of(game.name())?.save(edit, upload)?;
    context.library.touch(game.name());
    Ok(json_reply(&made))
}

pub(crate) fn undo(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    go(context, params, Direction::Undo)
}

pub(crate) fn redo(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    go(context, params, Direction::Redo)
}

fn go(context: &Context, params: &Params, direction: Direction) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let editor = context.editors.of(game.name())?;
    let label = editor.next_label(direction);
    editor.go(direction, params.text("overwrite") == "1")?;
    context.library.touch(game.name());
    Ok(json_reply(&json!({ "label": label })))
}
