//! `/api/state`: the games, their fields and their diagnostics, as soon as they change.

use super::art;
use crate::http::{Params, Refusal, off_thread};
use crate::library::Game;
use crate::{Context, sharp};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::{ArtChoices, Database, Field, FieldKind};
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
    let choices = ArtChoices::load(context.project.root().join(art::file(game)));
    let unread = choices.err().map(|error| Diagnostic::warning(error.to_string()));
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
        "fields": fields(database),
    }))
}

fn language(database: &Database, tag: &str) -> Option<Value> {
    let translated = database.in_language(tag).ok()?;
    let is_source = tag == database.language();
    Some(json!({ "tag": tag, "fields": (!is_source).then(|| fields(translated)) }))
}

fn fields(database: &Database) -> Value {
    database.fields().map(|each| field(database, each)).collect()
}

fn field(database: &Database, field: Field<'_>) -> Value {
    let kind = kind(field);
    let numbers = if kind == "number" { numbers(database, field) } else { Vec::new() };
    let choices =
        field.variants().map(|variant| json!({ "name": variant.name(), "label": variant.label() }));
    json!({
        "name": field.name(),
        "label": field.label(),
        "kind": kind,
        "choices": choices.collect::<Value>(),
        "range": numbers.iter().min().zip(numbers.iter().max()),
        "step": step(&numbers),
    })
}

/// As much of a field's type as the page needs.
pub(super) fn kind(field: Field<'_>) -> &'static str {
    match field.kind() {
        FieldKind::Integer | FieldKind::Stat => "number",
        FieldKind::Boolean => "boolean",
        FieldKind::Enum => "enum",
        FieldKind::List | FieldKind::Set | FieldKind::Flags => "list",
        FieldKind::RichText => "prose",
        FieldKind::Art => "art",
        _ => "text",
    }
}

fn numbers(database: &Database, field: Field<'_>) -> Vec<i64> {
    let rows = database.cards().flat_map(|card| card.faces().chain([card]));
    rows.filter_map(|card| card.get(field.id())?.as_number()).collect()
}

/// What a plus button adds: the greatest power of ten that divides most of the cards' numbers.
fn step(numbers: &[i64]) -> i64 {
    let counted = || numbers.iter().filter(|&&number| number != 0);
    let most = counted().count() * 2 / 3;
    let fits = |step: &i64| counted().filter(|&number| number % step == 0).count() > most;
    [1000, 100, 10].into_iter().find(fits).unwrap_or(1)
}
