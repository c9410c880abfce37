//! The new texts of a rename's files, and putting them in place.
//!
//! No system replaces several files at one moment, and a game that is half renamed has errors. So the
//! texts are saved in a journal before the first file is replaced, and a second run finishes from that.

use super::edits::Edits;
use cardpress_compiler::Diagnostic;
use cardpress_core::hash;
use cardpress_frontend::read::{Sources, YAML};
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::files::{Stage, confine, open_plain, publish, read_all};
use cardpress_source::text::Source;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The sources of a game with the most cards that it may have are smaller.
const MAX_JOURNAL_BYTES: u64 = 2 << 30;

/// All that one rename changes. This is also what its journal holds.
#[derive(Deserialize, Serialize)]
pub(super) struct Rewrites {
    pub old: String,
    pub new: String,
    /// They are kept by their paths from the project's folder.
    files: BTreeMap<String, Rewrite>,
}

#[derive(Deserialize, Serialize)]
struct Rewrite {
    /// The hash of the text that is replaced.
    before: u64,
    after: String,
    /// The hash of `after`, which tells a journal that is damaged.
    checksum: u64,
}

/// What an earlier rename of a game has left behind.
pub(super) enum Journal {
    None,
    Damaged,
    Whole(Rewrites),
}

/// A file that has its old text still.
struct Pending<'a> {
    source: Arc<Source>,
    after: &'a str,
}

/// What to do with a file that no longer has the text that was edited.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IfChanged {
    Refuse,
    Skip,
}

impl Rewrites {
    pub fn new(old: &str, new: &str) -> Self {
        Self { old: old.into(), new: new.into(), files: BTreeMap::new() }
    }

    /// Reads the journal of a rename of this game that was stopped part way.
    pub fn unfinished(root: &Path, game: &str) -> Journal {
        let Ok(file) = journal_path(root, game).and_then(|path| open_plain(&path)) else {
            return Journal::None;
        };
        let bytes = read_all(file, MAX_JOURNAL_BYTES).unwrap_or_default();
        let is_whole = |rewrite: &Rewrite| hash(rewrite.after.as_bytes()) == rewrite.checksum;
        match serde_json::from_slice::<Self>(&bytes) {
            Ok(rewrites) if rewrites.files.values().all(is_whole) => Journal::Whole(rewrites),
            _ => Journal::Damaged,
        }
    }

    pub fn paths(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    /// Notes some edits, and has the sources read as if those were saved.
    pub fn add(&mut self, files: Vec<Edits>, sources: &mut Sources) {
        for edits in files.into_iter().filter(|edits| !edits.is_empty()) {
            let (source, after) = (&edits.source, edits.text());
            lay_over(source, &after, sources);
            let earlier = self.files.get(&source.path).map(|earlier| earlier.before);
            let before = earlier.unwrap_or_else(|| hash(source.text.as_bytes()));
            let checksum = hash(after.as_bytes());
            self.files.insert(source.path.clone(), Rewrite { before, after, checksum });
        }
    }

    /// Has the sources read as they would once [`Self::write`] had finished.
    pub fn lay_over(&self, sources: &mut Sources) -> Result<(), Diagnostic> {
        for pending in self.pending(sources, IfChanged::Skip)? {
            lay_over(&pending.source, pending.after, sources);
        }
        Ok(())
    }

    /// The files that are still to be replaced. Only YAML files that `sources` lists are among them,
    /// whatever a journal names.
    fn pending(
        &self,
        sources: &Sources,
        if_changed: IfChanged,
    ) -> Result<Vec<Pending<'_>>, Diagnostic> {
        let mut pending = Vec::new();
        let listed = sources.cards.files.values().chain(sources.assets.files.values());
        for file in listed.filter(|file| file.has_extension(&YAML)) {
            let Some(rewrite) = self.files.get(&file.shown) else { continue };
            let source = file.source()?;
            if hash(source.text.as_bytes()) == rewrite.before {
                pending.push(Pending { source, after: &rewrite.after });
            } else if if_changed == IfChanged::Refuse {
                let error = io::Error::other("it was saved meanwhile; run `rename` again");
                return Err(cannot_write(&source, &error));
            }
        }
        Ok(pending)
    }

    /// All the files are written before any is put in place, so a full disk changes none.
    pub fn write(
        &self,
        root: &Path,
        sources: &Sources,
        if_changed: IfChanged,
    ) -> Result<(), Diagnostic> {
        let (mut stage, mut ready) = (Stage::default(), Vec::new());
        for Pending { source, after } in self.pending(sources, if_changed)? {
            let staged = confine(root, &source.file)
                .and_then(|path| stage.write(&path, &source.encode(after)));
            ready.push((staged.map_err(|error| cannot_write(&source, &error))?, source));
        }
        self.save_journal(root, &sources.game).map_err(|error| {
            Diagnostic::io("write", format!("build/{}", journal_name(&sources.game)), &error)
        })?;
        for (staged, source) in ready {
            staged.commit().map_err(|error| {
                cannot_write(&source, &error).with_hint("mend that, and run this again to finish")
            })?;
        }
        Ok(())
    }

    fn save_journal(&self, root: &Path, game: &str) -> io::Result<()> {
        publish(&journal_path(root, game)?, |file| {
            let mut writer = BufWriter::new(file);
            serde_json::to_writer(&mut writer, self)?;
            writer.flush()
        })
    }

    /// Deletes the journal. One that stays is used only if it makes a broken game sound.
    pub fn forget(root: &Path, game: &str) {
        let _ = journal_path(root, game).and_then(std::fs::remove_file);
    }
}

fn lay_over(source: &Source, text: &str, sources: &mut Sources) {
    for folder in [&mut sources.cards, &mut sources.assets] {
        if let Some(name) = source.path.strip_prefix(&format!("{}/", folder.shown)) {
            folder.lay_over(name, &source.encode(text));
        }
    }
}

fn cannot_write(source: &Source, error: &io::Error) -> Diagnostic {
    Diagnostic::io("write", &source.path, error)
}

fn journal_name(game: &str) -> String {
    format!("{game}.rename.json")
}

/// A link in the journal's own place is replaced, so only its folder is resolved.
fn journal_path(root: &Path, game: &str) -> io::Result<PathBuf> {
    Ok(confine(root, &root.join("build"))?.join(journal_name(game)))
}
