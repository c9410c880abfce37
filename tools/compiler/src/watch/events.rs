//! Hearing of saves, and waiting for a burst of them to end.

use cardpress_frontend::read::{ASSETS, CARDS};
use cardpress_source::files::{is_scratch, real_path};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// An editor's truncate, write and rename come closer together than this.
const QUIET: Duration = Duration::from_millis(8);
/// How long a file may be away or empty before its cards count as deleted.
pub(super) const SLOW_SAVE: Duration = Duration::from_millis(300);
/// A stream of changes that never pauses still gets a rebuild this often.
const LONGEST_BURST: Duration = Duration::from_millis(500);

/// What one burst named.
#[derive(Default)]
pub(super) struct Burst {
    /// Paths from the project's folder, by game.
    pub games: BTreeMap<String, BTreeSet<PathBuf>>,
    /// The system lost some events.
    pub overflowed: bool,
}

pub(super) struct Events {
    root: PathBuf,
    /// `None` where the system has no watches to give.
    watcher: Option<RecommendedWatcher>,
    sender: Sender<notify::Result<Event>>,
    receiver: Receiver<notify::Result<Event>>,
}

impl Events {
    pub fn new(root: &Path) -> Self {
        let (sender, receiver) = channel();
        let root = real_path(root).unwrap_or_else(|_| root.into());
        let mut events = Self { root, watcher: None, sender, receiver };
        events.restart();
        events
    }

    /// Watches the source folders as they are now. A watch dies with its folder.
    pub fn restart(&mut self) {
        // Without the mask, a build's own reads would start the next build.
        let config =
            Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let mut watcher = RecommendedWatcher::new(self.sender.clone(), config).ok();
        for (watcher, top) in watcher.iter_mut().zip([[CARDS, ASSETS]]) {
            // What cannot be watched is still polled.
            top.iter()
                .for_each(|top| _ = watcher.watch(&self.root.join(top), RecursiveMode::Recursive));
        }
        self.watcher = watcher;
    }

    /// The next burst that names a source, or `None` at the deadline.
    pub fn next(&mut self, deadline: Instant) -> Option<Burst> {
        let mut burst = Burst::default();
        while !self.note(
            self.receiver.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()?,
            &mut burst,
        ) {}
        let (start, mut last) = (Instant::now(), Instant::now());
        let mut quiet = QUIET;
        while start.elapsed() < LONGEST_BURST {
            match self.receiver.recv_timeout(quiet.saturating_sub(last.elapsed())) {
                Ok(event) => {
                    if self.note(event, &mut burst) {
                        (last, quiet) = (Instant::now(), QUIET);
                    }
                }
                Err(_) if quiet == QUIET && self.is_half_saved(&burst) => quiet = SLOW_SAVE,
                Err(_) => break,
            }
        }
        Some(burst)
    }

    /// Whether a YAML file is away or empty, as some editors leave it for a while as they save.
    fn is_half_saved(&self, burst: &Burst) -> bool {
        let mut files = burst.games.values().flatten().filter(|path| is_yaml(path));
        files.any(|path| {
            self.root.join(path).metadata().map_or(true, |metadata| metadata.len() == 0)
        })
    }

    /// Says whether the event matters.
    fn note(&self, event: notify::Result<Event>, burst: &mut Burst) -> bool {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            burst.overflowed = true;
            return true;
        };
        let sources: Vec<_> = event.paths.iter().filter_map(|path| self.source(path)).collect();
        for (game, path) in &sources {
            burst.games.entry(game.clone()).or_default().insert(path.into());
        }
        !sources.is_empty()
    }

    /// The game that a path belongs to, and the path from the project's folder.
    fn source<'a>(&self, path: &'a Path) -> Option<(String, &'a Path)> {
        let inside = path.strip_prefix(&self.root).ok()?;
        let names: Vec<_> = inside.iter().map(|name| name.to_string_lossy()).collect();
        // A path that is gone may have been a folder.
        let unread = names.first()? == CARDS && !is_yaml(path) && path.is_file();
        let ignored = unread || names.iter().any(|name| is_scratch(name));
        Some((names.get(1).filter(|_| !ignored)?.to_string(), inside))
    }
}

fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml")
    })
}
