//! `/api/state`: the games, their fields and their diagnostics, as soon as they change.

use super::{art, fields};
use crate::http::{Params, Refusal, off_thread};
use crate::library::Game;
use crate::{Context, sharp};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::Database;
use cardpress_source::diagnostic::DiagnosticExt;
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Well under the time after which a browser gives up on a request.
const PATIENCE: Duration = Duration::from_secs(25);
/// How often the files of art choices are looked at. No rebuild tells of them.
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub(crate) async fn get(context: Arc<Context>, params: &Params) -> Result<Value, Refusal> {
    let (seen, start) = (params.number_or("after", 0)?, Instant::now());
    let snapshot = loop {
        let snapshot = context.library.after(seen, LOOK_EVERY).await;
        let versions = snapshot.games.values().map(|game| (game, art::version(&context, game)));
        match versions.into_iter().find(|(game, version)| game.choices != *version) {
            Some((game, version)) => context.library.touch(game.name(), version),
            None if snapshot.revision != seen || start.elapsed() > PATIENCE => break snapshot,
            None => {}
        }
    };
    off_thread(move || {
        let games: Value = snapshot.games.values().map(|each| game(&context, each)).collect();
        Ok(json!({ "revision": snapshot.revision, "games": games }))
    })
    .await
}

fn game(context: &Context, game: &Game) -> Value {
    let unread = art::read(context, game).err().map(Diagnostic::warning);
    let diagnostics: Vec<_> = game.rebuild.diagnostics().iter().chain(&unread).collect();
    let database = game.rebuild.database();
    let errors = diagnostics.iter().filter(|diagnostic| super::is_error(diagnostic)).count();
    json!({
        "name": game.name(),
        "title": database.map_or(game.name(), |database| database.title()),
        "revision": game.revision,
        "edit": game.edit.map(|(id, revision)| json!({ "id": id.get(), "revision": revision })),
        "errors": errors,
        "warnings": diagnostics.len() - errors,
        "diagnostics": super::diagnostics(diagnostics.iter().copied()),
        "built": database.and_then(|database| built(database)),
    })
}

fn built(database: &Database) -> Option<Value> {
    Some(json!({
        "count": database.len(),
        "size": database.card_size().ok()?,
        "maxWidth": database.max_width().ok()?,
        "sharpWidths": sharp::widths(database),
        "styles": database.styles().ok()?.collect::<Value>(),
        "finishes": database.finishes().ok()?.collect::<Value>(),
        "languages": database.languages().filter_map(|tag| language(database, tag)).collect::<Value>(),
        "fields": fields::all(database),
    }))
}

fn language(database: &Database, tag: &str) -> Option<Value> {
    let translated = database.in_language(tag).ok()?;
    let is_source = tag == database.language();
    Some(json!({ "tag": tag, "fields": (!is_source).then(|| fields::all(translated)) }))
}
