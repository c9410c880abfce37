//! Keeping `build/live/<game>.cards` current while a designer works.

mod events;
mod game;
mod rebuild;

pub use rebuild::Rebuild;

use crate::project::Project;
use cardpress_frontend::progress::{Listener, Progress};
use cardpress_frontend::read::CARDS;
use cardpress_source::diagnostic::Diagnostic;
use events::Events;
use game::LiveGame;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Network and container file systems send no events, so the sources are also listed this often.
const POLL_EVERY: Duration = Duration::from_secs(1);
/// Listing a huge project takes at most this part of the time.
const POLL_SHARE: u32 = 50;

/// Rebuilds a project's live blobs as their sources are saved.
///
/// ```no_run
/// use cardpress_compiler::{Project, Watcher};
///
/// let watcher = Watcher::new(&Project::open(".")?, Some("ygo"))?;
/// // The first is the game as it is now. Each later one waits for a save.
/// for rebuild in watcher.take(1) {
///     println!("{}: {:?}", rebuild.game(), rebuild.changes());
/// }
/// # Ok::<(), cardpress_compiler::Diagnostic>(())
/// ```
pub struct Watcher {
    project: Project,
    only: Option<String>,
    events: Events,
    games: BTreeMap<String, LiveGame>,
    /// The games to rebuild next.
    stale: BTreeSet<String>,
    next_poll: Instant,
    listener: Arc<Listener>,
}

impl Watcher {
    /// Watches one game, or every game that the project has or gains. Each is built at the start.
    pub fn new(project: &Project, game: Option<&str>) -> Result<Self, Diagnostic> {
        game.map(|game| project.compiler(game)).transpose()?;
        let mut watcher = Self {
            project: project.clone(),
            only: game.map(String::from),
            events: Events::new(project.root()),
            games: BTreeMap::new(),
            stale: BTreeSet::new(),
            next_poll: Instant::now(),
            listener: Arc::new(|_| ()),
        };
        watcher.poll();
        Ok(watcher)
    }

    /// Has `listener` called, from any thread, as each build goes on.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), ..self }
    }

    /// Waits for a save and rebuilds, or gives `None` once `timeout` has passed with no save.
    /// A save that leaves every source as it was gives no rebuild.
    pub fn next_within(&mut self, timeout: Duration) -> Option<Rebuild> {
        let deadline = Instant::now().checked_add(timeout);
        loop {
            while let Some(name) = self.stale.pop_first() {
                if let Some(rebuild) = self.rebuild(name) {
                    return Some(rebuild);
                }
            }
            match self.events.next(deadline.map_or(self.next_poll, |end| end.min(self.next_poll))) {
                Some(burst) => {
                    for (name, game) in &mut self.games {
                        let named = burst.games.get(name);
                        if burst.overflowed || named.is_some() {
                            game.compiler.forget(named.filter(|_| !burst.overflowed));
                            self.stale.insert(name.clone());
                        }
                    }
                    self.stale.extend(burst.games.into_keys());
                }
                // What only a poll finds, the watches have missed.
                None if Instant::now() >= self.next_poll => {
                    if self.poll() {
                        self.events.restart();
                    }
                }
                None => return None,
            }
        }
    }

    /// Marks the games whose sources differ from their last build's, and says if there are any.
    fn poll(&mut self) -> bool {
        let start = Instant::now();
        let present = self.project.games().unwrap_or_default();
        let new =
            present.into_iter().filter(|name| self.wants(name) && !self.games.contains_key(name));
        let changed =
            self.games.iter().filter(|(_, game)| game.is_stale()).map(|(name, _)| name.clone());
        let found: Vec<_> = new.chain(changed).collect();
        self.next_poll = Instant::now() + POLL_EVERY.max(start.elapsed() * POLL_SHARE);
        self.stale.extend(found);
        !self.stale.is_empty()
    }

    fn wants(&self, game: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only == game)
    }

    fn rebuild(&mut self, name: String) -> Option<Rebuild> {
        if !self.games.contains_key(&name) {
            let (compiler, listener) = (
                self.project.compiler(&name).ok().filter(|_| self.wants(&name))?,
                self.listener.clone(),
            );
            self.games.insert(
                name.clone(),
                LiveGame::new(compiler.on_progress(move |step| listener(step))),
            );
        }
        if self.only.is_none() && !self.project.root().join(CARDS).join(&name).exists() {
            return self.games.remove(&name).map(|_| Rebuild::removal(name));
        }
        self.games.get_mut(&name)?.rebuild()
    }
}

/// Each step waits for the next rebuild. It never ends.
impl Iterator for Watcher {
    type Item = Rebuild;

    fn next(&mut self) -> Option<Rebuild> {
        self.next_within(Duration::MAX)
    }
}

impl std::fmt::Debug for Watcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Watcher")
            .field("project", &self.project)
            .field("games", &self.games.keys())
            .finish()
    }
}
