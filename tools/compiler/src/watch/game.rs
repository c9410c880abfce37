//! One game's live blob.

use super::Rebuild;
use super::events::SLOW_SAVE;
use crate::cache::key;
use crate::compiler::{Compiler, Scope};
use crate::emit::{self, Compiled, Pack, TableSection};
use cardpress_core::blob::Blob;
use cardpress_core::format::container;
use cardpress_frontend::cards::CardFile;
use cardpress_runtime::{Changes, Database, Error};
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use cardpress_source::files::{open_plain, publish_with, remove_abandoned};
use rkyv::util::AlignedVec;
use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(super) struct LiveGame {
    pub compiler: Compiler,
    path: PathBuf,
    pack: Option<Pack>,
    last: Rebuild,
    /// The fingerprint of the sources at the last rebuild.
    fingerprint: u64,
    /// A hash of all that the last rebuild had to say.
    said: Option<u64>,
    /// The sources are good, but the blob could not be written.
    unwritten: bool,
    has_built: bool,
}

impl LiveGame {
    pub fn new(compiler: Compiler) -> Self {
        let path = compiler.project.build_folder().join(format!("live/{}.cards", compiler.game()));
        let last = Rebuild { game: compiler.game().into(), ..Rebuild::default() };
        Self {
            compiler,
            path,
            pack: None,
            last,
            fingerprint: 0,
            said: None,
            unwritten: false,
            has_built: false,
        }
    }

    pub fn is_stale(&self) -> bool {
        self.compiler.read(&mut Vec::new()).fingerprint() != self.fingerprint
            || self.unwritten
            || self.last.succeeded()
                && !(self.path.exists() && self.pack.as_ref().is_some_and(Pack::is_whole))
    }

    /// `None` if there is nothing new to say.
    pub fn rebuild(&mut self) -> Option<Rebuild> {
        let start = Instant::now();
        let (mut built, mut elapsed) = (None, None);
        self.unwritten = false;
        let mut is_half_saved = false;
        let outcome = self.compiler.run(Scope::default(), |compiler, compiled, so_far| {
            self.unwritten = true;
            is_half_saved = loses_a_file(&self.last.files, &compiled.files)
                && changes_soon(compiler, so_far.fingerprint);
            if is_half_saved {
                return Ok(());
            }
            let head = write(compiler, compiled, &mut self.pack, &self.path)?;
            elapsed = Some(start.elapsed());
            let database =
                load(&self.path).map_err(|error| Diagnostic::error(error.to_string()))?;
            self.unwritten = false;
            self.last.needs = compiled.needs.clone();
            built = Some((head, Arc::new(database), compiled.files.clone()));
            Ok(())
        });
        self.fingerprint = outcome.fingerprint;
        if is_half_saved {
            return None;
        }
        let diagnostics: Vec<_> = outcome
            .diagnostics()
            .iter()
            .map(|found| (found.message(), found.place().map(ToString::to_string)))
            .collect();
        let sources = built
            .as_ref()
            .map(|(head, _, files)| (head, files.iter().map(|file| file.key).collect::<Vec<_>>()));
        let said = Some(key((diagnostics, sources)));
        if std::mem::replace(&mut self.said, said) == said {
            return None;
        }
        let last = &mut self.last;
        (last.diagnostics, last.changes) = (outcome.diagnostics().into(), None);
        last.elapsed = elapsed.unwrap_or_else(|| start.elapsed());
        if let Some((_, database, files)) = built {
            let is_first = !std::mem::replace(&mut self.has_built, true);
            last.changes = last
                .database
                .as_ref()
                .filter(|_| !is_first)
                .map(|old| Changes::between(old, &database).into());
            (last.database, last.files) = (Some(database), files.into());
        } else if last.database.is_none()
            && self.compiler.project.may_build_in(&self.path).is_ok()
            && open_plain(&self.path).is_ok()
        {
            // An earlier run's blob is the last good one.
            last.database = load(&self.path).ok().map(Arc::new);
        }
        Some(last.clone())
    }
}

/// Whether a file that had cards is now away, or has none.
fn loses_a_file(before: &[Arc<CardFile>], now: &[Arc<CardFile>]) -> bool {
    fn with_cards(files: &[Arc<CardFile>]) -> BTreeSet<&str> {
        files.iter().filter(|file| !file.cards.is_empty()).map(|file| &*file.source.path).collect()
    }
    !with_cards(before).is_subset(&with_cards(now))
}

/// Whether the sources change within the time of a slow save. An editor may start one just as a
/// build reads the file, when no wait before the build can help.
fn changes_soon(compiler: &Compiler, fingerprint: u64) -> bool {
    const LOOK_EVERY: Duration = Duration::from_millis(10);
    let start = Instant::now();
    while compiler.read(&mut Vec::new()).fingerprint() == fingerprint {
        if start.elapsed() > SLOW_SAVE {
            return false;
        }
        std::thread::sleep(LOOK_EVERY);
    }
    true
}

fn load(path: &Path) -> Result<Database, Error> {
    Blob::load(path, None).map(Database::from)
}

/// Publishes the blob, unless it is there already, and gives its head.
fn write(
    compiler: &Compiler,
    compiled: &Compiled,
    slot: &mut Option<Pack>,
    path: &Path,
) -> Result<Vec<u8>, Diagnostic> {
    let failed = |error| Diagnostic::io("write", path, &error);
    path.parent().map_or(Ok(()), |folder| compiler.project.may_build_in(folder))?;
    let pack = match slot.take().filter(|pack| pack.suits(&compiled.pixels)) {
        Some(pack) => slot.insert(pack),
        None => {
            path.parent().into_iter().for_each(remove_abandoned);
            slot.insert(Pack::create(path).map_err(failed)?)
        }
    };
    let mut tables =
        compiled.tables(&pack.place(&compiled.pixels, &compiler.baker).map_err(failed)?)?;
    let mut link = AlignedVec::new();
    link.extend_from_slice(pack.name().as_bytes());
    tables.push(TableSection { tag: container::LINK, bytes: link });
    let directory = emit::directory(&tables, None);
    let head = directory.to_bytes();
    let mut found = vec![0; head.len()];
    if open_plain(path).and_then(|mut file| file.read_exact(&mut found)).is_err() || found != head {
        publish_with(path, pack.unfinished(), |file| emit::write_tables(file, &directory, &tables))
            .map_err(failed)?;
    }
    pack.replace_others(path);
    Ok(head)
}
