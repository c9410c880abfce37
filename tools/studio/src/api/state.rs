//! `/api/state`: the games, their fields and their diagnostics, as soon as they change.

use super::art;
use super::fields::{self, FieldJson};
use crate::http::{Params, Refusal, Reply, json_reply, off_thread};
use crate::library::Game;
use crate::{Context, zoom_bake};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::Database;
use cardpress_source::diagnostic::{DiagnosticExt, DiagnosticJson};
use serde::Serialize;

use std::sync::Arc;
use std::time::{Duration, Instant};

/// Well under the time after which a browser gives up on a request.
const PATIENCE: Duration = Duration::from_secs(25);
/// How often the files of art choices are looked at. No rebuild tells of them.
const LOOK_EVERY: Duration = Duration::from_millis(500);

#[derive(Serialize)]
struct State<'a> {
    revision: u64,
    games: Vec<GameState<'a>>,
}

#[derive(Serialize)]
struct GameState<'a> {
    name: &'a str,
    title: &'a str,
    revision: u64,
    edit: Option<LastEdit>,
    errors: usize,
    warnings: usize,
    diagnostics: Vec<DiagnosticJson<'a>>,
    /// A game that has never built has none.
    built: Option<Built<'a>>,
}

/// The card that was last edited, which the page can follow.
#[derive(Serialize)]
struct LastEdit {
    id: u32,
    revision: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Built<'a> {
    count: usize,
    size: [f32; 2],
    max_width: u32,
    sharp_widths: Vec<u32>,
    styles: Vec<&'a str>,
    finishes: Vec<&'a str>,
    languages: Vec<Language<'a>>,
    fields: Vec<FieldJson<'a>>,
}

#[derive(Serialize)]
struct Language<'a> {
    tag: &'a str,
    /// The fields with their translated labels. The source's language has none of its own.
    fields: Option<Vec<FieldJson<'a>>>,
}

pub(crate) async fn get(context: Arc<Context>, params: &Params) -> Result<Reply, Refusal> {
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
        let games = snapshot.games.values().map(|game| (game, unread_choices(&context, game)));
        let games = Vec::from_iter(games);
        let games = games.iter().map(|(each, unread)| game(each, unread.as_ref())).collect();
        Ok(json_reply(&State { revision: snapshot.revision, games }))
    })
    .await
}

/// Why a game's art choices cannot be read, if they cannot.
fn unread_choices(context: &Context, game: &Game) -> Option<Diagnostic> {
    art::read(context, game).err().map(Diagnostic::warning)
}

fn game<'a>(game: &'a Game, unread: Option<&'a Diagnostic>) -> GameState<'a> {
    let diagnostics: Vec<_> = game.rebuild.diagnostics().iter().chain(unread).collect();
    let database = game.rebuild.database();
    let errors = diagnostics.iter().filter(|diagnostic| super::is_error(diagnostic)).count();
    GameState {
        name: game.name(),
        title: database.map_or(game.name(), |database| database.title()),
        revision: game.revision,
        edit: game.edit.map(|(id, revision)| LastEdit { id: id.get(), revision }),
        errors,
        warnings: diagnostics.len() - errors,
        diagnostics: super::diagnostics(diagnostics.iter().copied()),
        built: database.and_then(|database| built(database)),
    }
}

fn built(database: &Database) -> Option<Built<'_>> {
    Some(Built {
        count: database.len(),
        size: database.card_size().ok()?,
        max_width: database.max_width().ok()?,
        sharp_widths: zoom_bake::widths(database),
        styles: database.styles().ok()?.collect(),
        finishes: database.finishes().ok()?.collect(),
        languages: database.languages().filter_map(|tag| language(database, tag)).collect(),
        fields: fields::all(database),
    })
}

fn language<'a>(database: &'a Database, tag: &'a str) -> Option<Language<'a>> {
    let translated = database.in_language(tag).ok()?;
    let is_source = tag == database.language();
    Some(Language { tag, fields: (!is_source).then(|| fields::all(translated)) })
}
