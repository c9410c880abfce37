//! `/api/start`: giving a folder that has no game its first one.

use super::located_message;
use crate::http::{Params, Refusal, Reply, json_reply, reply};
use crate::{BuiltInGame, Context};
use cardpress_compiler::Diagnostic;
use cardpress_frontend::memo::lock;
use cardpress_interchange::export::slug;
use cardpress_interchange::{Look, SheetOptions, import_sheets};
use serde::Serialize;

const SHEETS: [&str; 6] = ["csv", "tsv", "xlsx", "xlsm", "xls", "ods"];

#[derive(Serialize)]
struct Started {
    game: String,
    warnings: Vec<String>,
}

fn built_in<'a>(context: &'a Context, params: &Params) -> Result<&'a BuiltInGame, Refusal> {
    let found = context.options.built_in_games.iter().find(|game| game.name == params.text("game"));
    found.ok_or_else(|| Refusal::missing("there is no such built-in game"))
}

/// Runs `start`, unless the folder has a game already.
fn once(
    context: &Context,
    start: impl FnOnce() -> Result<Started, Diagnostic>,
) -> Result<Reply, Refusal> {
    let _saving = lock(&context.saving);
    if context.project.games().is_ok_and(|games| !games.is_empty()) {
        return Err(Refusal::conflict("this folder has a game already"));
    }
    let started =
        start().map_err(|error| Refusal::bad(located_message(&error)).with_hint(error.hint()))?;
    Ok(json_reply(&started))
}

pub(crate) fn cover(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    Ok(reply("image/webp", built_in(context, params)?.cover))
}

pub(crate) fn copy(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    let game = built_in(context, params)?;
    once(context, || {
        (game.copy_to)(game.name, context.project.root())?;
        Ok(Started { game: game.name.into(), warnings: Vec::new() })
    })
}

/// Drafts a game from a spreadsheet, and names it after that. The sheet itself is not kept.
pub(crate) fn sheet(context: &Context, params: &Params, bytes: &[u8]) -> Result<Reply, Refusal> {
    let (stem, extension) = params.text("name").rsplit_once('.').unwrap_or_default();
    let Some(extension) = SHEETS.into_iter().find(|known| known.eq_ignore_ascii_case(extension))
    else {
        return Err(
            Refusal::bad("this file is not a spreadsheet").with_hint("use CSV, TSV, Excel or ODS")
        );
    };
    let (game, folder) = (slug(stem), tempfile::tempdir().map_err(Refusal::failed)?);
    let file = folder.path().join(format!("{game}.{extension}"));
    std::fs::write(&file, bytes).map_err(Refusal::failed)?;
    let look = match params.text("look") {
        "bold" => Look::Bold,
        "light" => Look::Light,
        _ => Look::Classic,
    };
    let options = SheetOptions { look: Some(look), ..SheetOptions::default() };
    let hidden = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    let started = once(context, || {
        let report = import_sheets(context.project.root(), &game, &[file], &options)?;
        let warnings = report
            .warnings()
            .iter()
            .map(|found| located_message(found).replace(&hidden, ""))
            .collect();
        Ok(Started { game, warnings })
    });
    started.map_err(|refusal| refusal.without(&hidden))
}
