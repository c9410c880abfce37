//! Following a blob as it is rebuilt.

use super::Changes;
use crate::database::Database;
use cardpress_core::blob::Blob;
use cardpress_core::error::{self, Error};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, SystemTime};

/// A look costs microseconds, and this is a fraction of a frame.
const LOOK_EVERY: Duration = Duration::from_millis(3);

/// A database that follows its file. It needs the `reload` feature.
///
/// A thread of its own watches the file, loads and checks each new version, and compares it with
/// the one in use. [`Self::poll`] only swaps them.
///
/// ```no_run
/// use cardpress_runtime::{Live, Renderer};
///
/// let mut live = Live::open("build/live/ygo.cards")?;
/// let mut renderer = Renderer::new();
/// for _frame in 0..60 {
///     match live.poll() {
///         Some(Ok(changes)) => println!("changed: {:?}", changes.changed()),
///         Some(Err(error)) => eprintln!("keeping the old cards: {error}"),
///         None => {}
///     }
///     if let Some(card) = live.database().card(420017) {
///         let image = renderer.render(&card, 401)?;
///     }
/// }
/// # Ok::<(), cardpress_runtime::Error>(())
/// ```
#[derive(Debug)]
pub struct Live {
    database: Arc<Database>,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Debug)]
struct Shared {
    in_use: Arc<Database>,
    /// The newest good database, and how it differs from the one in use.
    ready: Option<(Arc<Database>, Changes)>,
    /// What is wrong with the file now.
    error: Option<Error>,
    /// The database that was swapped out. The watching thread frees it, so that a frame does not pay for it.
    retired: Option<Arc<Database>>,
}

impl Live {
    /// Opens a blob, and starts to watch it. `cardpress watch` keeps `build/live/<game>.cards`
    /// current, and any other blob works too. The file is read into memory.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = std::path::absolute(&path).map_err(error::io(path.as_ref()))?;
        let seen = FileVersion::of(&path);
        let database = Arc::new(Database::from(Blob::load(&path, None)?));
        let shared = Shared { in_use: database.clone(), ready: None, error: None, retired: None };
        let shared = Arc::new(Mutex::new(shared));
        let (weak, failed) = (Arc::downgrade(&shared), error::io(&path));
        let (thread, own) =
            (std::thread::Builder::new().name("cardpress-reload".into()), path.clone());
        thread.spawn(move || watch(own, seen, &weak)).map_err(failed)?;
        Ok(Self { database, shared })
    }

    /// The database in use. Clone the `Arc` to draw on another thread: it stays whole, with all its
    /// pixels, through any number of reloads.
    pub fn database(&self) -> &Arc<Database> {
        &self.database
    }

    /// Swaps in a new database if one is ready, and says how it differs from the last. An error
    /// means that the file is bad and the old database stays; it is given once. It never blocks.
    pub fn poll(&mut self) -> Option<Result<Changes, Error>> {
        let mut shared = self.shared.try_lock().ok()?;
        let Some((database, changes)) = shared.ready.take() else {
            return shared.error.take().map(Err);
        };
        shared.in_use = database.clone();
        shared.retired = Some(std::mem::replace(&mut self.database, database));
        Some(Ok(changes))
    }
}

/// A blob's header holds a checksum of all of it, so this tells versions apart where times cannot.
#[derive(PartialEq)]
struct FileVersion {
    header: Vec<u8>,
    len: u64,
    modified: Option<SystemTime>,
}

impl FileVersion {
    fn of(path: &Path) -> Option<Self> {
        let (file, mut header) = (std::fs::File::open(path).ok()?, Vec::with_capacity(32));
        let metadata = file.metadata().ok()?;
        file.take(32).read_to_end(&mut header).ok()?;
        Some(Self { header, len: metadata.len(), modified: metadata.modified().ok() })
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs until the handle is dropped.
fn watch(path: PathBuf, mut seen: Option<FileVersion>, shared: &Weak<Mutex<Shared>>) {
    while let Some(shared) = shared.upgrade() {
        let retired = lock(&shared).retired.take();
        drop(retired);
        // A file that is away, as while `build/` is deleted, is no news.
        match FileVersion::of(&path) {
            Some(version) if seen.as_ref() != Some(&version) => {
                seen = Some(version);
                offer(&path, &shared);
            }
            _ => std::thread::sleep(LOOK_EVERY),
        }
    }
}

fn offer(path: &Path, shared: &Mutex<Shared>) {
    let mut old = lock(shared).in_use.clone();
    let new = match Blob::load(path, Some(&old.blob)) {
        Ok(new) => Arc::new(Database::from(new)),
        Err(error) => return lock(shared).error = Some(error),
    };
    loop {
        let changes = Changes::between(&old, &new);
        let mut shared = lock(shared);
        if Arc::ptr_eq(&shared.in_use, &old) {
            let unseen = shared.ready.replace((new, changes));
            shared.error = None;
            drop(shared);
            return drop(unseen);
        }
        // The game swapped in an earlier version meanwhile.
        let in_use = shared.in_use.clone();
        drop(shared);
        old = in_use;
    }
}
