//! `/api/state`: the games, their fields and their diagnostics, as soon as they change.

use super::art;
use super::fields::{self, FieldJson};
use crate::edit::Direction;
use crate::http::{Params, Refusal, Reply, json_reply, off_thread};
use crate::library::Game;
use crate::{BuiltInGame, Context, side_files, zoom_bake};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::Database;
use cardpress_source::diagnostic::{DiagnosticExt, DiagnosticJson};
use cardpress_source::files::real_path;
use serde::Serialize;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Well under the time after which a browser gives up on a request.
const PATIENCE: Duration = Duration::from_secs(25);
/// How often art choices, decks and ban lists are looked at. No rebuild tells of them.
const LOOK_EVERY: Duration = Duration::from_millis(500);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct State<'a> {
    revision: u64,
    /// The project's folder, by which the page keeps each project's unsaved work apart.
    folder: String,
    is_read_only: bool,
    follows_sheet: bool,
    /// The games that the folder has, and that have not been built yet.
    unbuilt: Vec<String>,
    /// The games to start from. There are none unless the folder has no game.
    offers: &'a [BuiltInGame],
    games: Vec<GameState<'a>>,
}

#[derive(Serialize)]
struct GameState<'a> {
    name: &'a str,
    title: &'a str,
    revision: u64,
    rebuilt: u64,
    edit: Option<LastEdit>,
    /// What would be undone and redone, in words.
    undo: Option<String>,
    redo: Option<String>,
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
        let versions = snapshot
            .games
            .values()
            .map(|game| (game, side_files::version(&context.project, game.name())));
        match versions.into_iter().find(|(game, version)| game.side_files != *version) {
            Some((game, version)) => context.library.note_side_files(game.name(), version),
            None if snapshot.revision != seen || start.elapsed() > PATIENCE => break snapshot,
            None => {}
        }
    };
    off_thread(move || {
        let games = snapshot.games.values().map(|game| (game, unread_choices(&context, game)));
        let games = Vec::from_iter(games);
        let games =
            games.iter().map(|(each, unread)| game(&context, each, unread.as_ref())).collect();
        let (root, mut unbuilt) =
            (context.project.root(), context.project.games().unwrap_or_default());
        let is_empty = unbuilt.is_empty() && snapshot.games.is_empty();
        unbuilt.retain(|name| !snapshot.games.contains_key(name));
        Ok(json_reply(&State {
            revision: snapshot.revision,
            folder: real_path(root).unwrap_or_else(|_| root.into()).display().to_string(),
            is_read_only: context.options.is_read_only,
            follows_sheet: context.options.follows_sheet,
            unbuilt,
            offers: if is_empty { context.options.built_in_games } else { &[] },
            games,
        }))
    })
    .await
}

/// Why a game's art choices cannot be read, if they cannot.
fn unread_choices(context: &Context, game: &Game) -> Option<Diagnostic> {
    art::read(context, game).err().map(Diagnostic::warning)
}

fn game<'a>(context: &Context, game: &'a Game, unread: Option<&'a Diagnostic>) -> GameState<'a> {
    let diagnostics: Vec<_> = game.rebuild.diagnostics().iter().chain(unread).collect();
    let database = game.rebuild.database();
    let errors = diagnostics.iter().filter(|diagnostic| super::is_error(diagnostic)).count();
    let next_label = |direction| context.editors.of(game.name()).ok()?.next_label(direction);
    GameState {
        name: game.name(),
        title: database.map_or(game.name(), |database| database.title()),
        revision: game.revision,
        rebuilt: game.rebuilt,
        edit: game.edit.map(|(id, revision)| LastEdit { id: id.get(), revision }),
        undo: next_label(Direction::Undo),
        redo: next_label(Direction::Redo),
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
