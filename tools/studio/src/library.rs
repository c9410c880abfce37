//! The latest rebuild of each game, and waiting for the next.

use crate::http::{Params, Refusal};
use cardpress_compiler::Rebuild;
use cardpress_runtime::{Card, CardId, Database};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use tokio::sync::watch;

pub(crate) struct Library(watch::Sender<Snapshot>);

/// The games at one moment.
#[derive(Clone)]
pub(crate) struct Snapshot {
    /// Rises with each change. It starts from the clock, so that two runs share no revision.
    pub revision: u64,
    pub games: BTreeMap<String, Game>,
}

#[derive(Clone)]
pub(crate) struct Game {
    pub rebuild: Arc<Rebuild>,
    /// The revision at which its cards, diagnostics or other files last changed.
    pub revision: u64,
    /// The revision of its last rebuild.
    pub rebuilt: u64,
    /// The card last edited, and when. It outlasts later rebuilds, which a page may see first.
    pub edit: Option<(CardId, u64)>,
    /// The version of the files that no build reads, as pages last heard.
    pub side_files: u64,
}

impl Library {
    pub fn new() -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let revision = now.as_micros() as u64;
        Self(watch::Sender::new(Snapshot { revision, games: BTreeMap::new() }))
    }

    pub fn update(&self, rebuild: Rebuild) {
        self.0.send_modify(|snapshot| {
            snapshot.revision += 1;
            let (name, revision) = (rebuild.game().to_owned(), snapshot.revision);
            let old = snapshot.games.remove(&name);
            let (earlier, side_files) =
                old.as_ref().map(|game| (game.edit, game.side_files)).unwrap_or_default();
            if !rebuild.is_removed() {
                let edit = old.and_then(|old| edited_card(&old.rebuild, &rebuild));
                let edit = edit.map(|id| (id, revision)).or(earlier);
                snapshot.games.insert(
                    name,
                    Game {
                        rebuild: Arc::new(rebuild),
                        revision,
                        rebuilt: revision,
                        edit,
                        side_files,
                    },
                );
            }
        });
    }

    /// Has every page read a game again.
    pub fn touch(&self, game: &str) {
        self.change(game, |_| ());
    }

    /// The same, as the files that no build reads now have this version.
    pub fn note_side_files(&self, game: &str, version: u64) {
        self.change(game, |game| game.side_files = version);
    }

    fn change(&self, game: &str, change: impl FnOnce(&mut Game)) {
        self.0.send_modify(|snapshot| {
            snapshot.revision += 1;
            if let Some(game) = snapshot.games.get_mut(game) {
                game.revision = snapshot.revision;
                change(game);
            }
        });
    }

    /// The games once their revision is not `seen`, or as they are when `patience` runs out.
    pub async fn after(&self, seen: u64, patience: Duration) -> Snapshot {
        let mut receiver = self.0.subscribe();
        let changed = receiver.wait_for(|snapshot| snapshot.revision != seen);
        drop(tokio::time::timeout(patience, changed).await);
        self.0.borrow().clone()
    }

    /// The game that a request names.
    pub fn game(&self, params: &Params) -> Result<Game, Refusal> {
        let name = params.text("game");
        let game = self.0.borrow().games.get(name).cloned();
        game.ok_or_else(|| Refusal::missing(format!("`{name}` is not a game that is watched")))
    }
}

impl Game {
    pub fn name(&self) -> &str {
        self.rebuild.game()
    }

    /// The last good cards.
    pub fn database(&self) -> Result<&Arc<Database>, Refusal> {
        self.rebuild.database().ok_or_else(|| Refusal::conflict("the game has not built yet"))
    }

    /// The same, in the language that a request names.
    pub fn translated(&self, params: &Params) -> Result<&Database, Refusal> {
        in_language(self.database()?, params)
    }

    /// The card that a request names, in its language.
    pub fn card(&self, params: &Params) -> Result<Card<'_>, Refusal> {
        card_in(self.translated(params)?, params)
    }
}

/// A database in the language that a request names.
pub(crate) fn in_language<'a>(
    database: &'a Database,
    params: &Params,
) -> Result<&'a Database, Refusal> {
    Ok(params.all("lang").last().map_or(Ok(database), |tag| database.in_language(tag))?)
}

/// The card that a request names.
pub(crate) fn card_in<'a>(database: &'a Database, params: &Params) -> Result<Card<'a>, Refusal> {
    let id: u32 = params.number("id")?;
    database.card(id).ok_or_else(|| Refusal::missing(format!("there is no card {id}")))
}

/// A new name also changes each card that mentions it, so a card that was renamed is preferred.
fn edited_card(before: &Rebuild, rebuild: &Rebuild) -> Option<CardId> {
    let changes = rebuild.changes()?;
    let (old, new) = (before.database()?, rebuild.database()?);
    let is_renamed = |id: &&CardId| {
        let name = |database: &Database, tag| {
            Some(database.in_language(tag).ok()?.card(**id)?.name().to_owned())
        };
        new.languages().any(|tag| name(old, tag).is_some_and(|was| Some(was) != name(new, tag)))
    };
    let renamed = || changes.changed().iter().find(is_renamed);
    changes.added().first().or_else(renamed).or(changes.changed().first()).copied()
}
