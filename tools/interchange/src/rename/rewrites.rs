//! The new texts of a rename's files, and putting them in place.
//!
//! No system replaces several files at one moment, and a game that is half renamed has errors. So the
//! texts are saved in a journal before the first file is replaced, and a second run finishes from that.

use super::edits::Edits;
use cardpress_compiler::Diagnostic;
use cardpress_core::hash;
use cardpress_frontend::read::{Sources, YAML};
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::files::{File, Stage, confine, open_plain, publish, read_all};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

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

    /// The journal of a rename of this game that was stopped part way, if there is one.
    pub fn unfinished(root: &Path, game: &str) -> Option<Self> {
        let file = open_plain(&journal_path(root, game).ok()?).ok()?;
        serde_json::from_slice(&read_all(file, MAX_JOURNAL_BYTES).ok()?).ok()
    }

    pub fn paths(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    /// Notes some edits, and has the sources read as if those were saved.
    pub fn add(&mut self, files: Vec<Edits>, sources: &mut Sources) {
        for edits in files.into_iter().filter(|edits| !edits.is_empty()) {
            let (source, after) = (&edits.source, edits.text());
            for folder in [&mut sources.cards, &mut sources.assets] {
                if let Some(name) = source.path.strip_prefix(&format!("{}/", folder.shown)) {
                    folder.lay_over(name, &source.encode(&after));
                }
            }
            let earlier = self.files.get(&source.path).map(|earlier| earlier.before);
            let before = earlier.unwrap_or_else(|| hash(source.text.as_bytes()));
            self.files.insert(source.path.clone(), Rewrite { before, after });
        }
    }

    /// All the files are written before any is put in place, so a full disk changes none. Only YAML
    /// files that `sources` lists are written, whatever a journal names.
    pub fn write(
        &self,
        root: &Path,
        sources: &Sources,
        if_changed: IfChanged,
    ) -> Result<(), Diagnostic> {
        let (mut stage, mut ready) = (Stage::default(), Vec::new());
        let listed = sources.cards.files.values().chain(sources.assets.files.values());
        for file in listed.filter(|file| file.has_extension(&YAML)) {
            let Some(rewrite) = self.files.get(&file.shown) else { continue };
            let source = file.source()?;
            if hash(source.text.as_bytes()) == rewrite.before {
                let staged = confine(root, &file.path)
                    .and_then(|path| stage.write(&path, &source.encode(&rewrite.after)));
                ready.push((file, staged.map_err(|error| cannot_write(file, &error))?));
            } else if if_changed == IfChanged::Refuse {
                let error = io::Error::other("it was saved meanwhile; run `rename` again");
                return Err(cannot_write(file, &error));
            }
        }
        self.save_journal(root, &sources.game).map_err(|error| {
            Diagnostic::io("write", format!("build/{}", journal_name(&sources.game)), &error)
        })?;
        for (file, staged) in ready {
            staged.commit().map_err(|error| {
                cannot_write(file, &error).with_hint("mend that, and run this again to finish")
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

    /// Deletes the journal. One that stays does no harm, as no file has the texts that it replaces.
    pub fn forget(root: &Path, game: &str) {
        let _ = journal_path(root, game).and_then(std::fs::remove_file);
    }
}

fn cannot_write(file: &File, error: &io::Error) -> Diagnostic {
    Diagnostic::io("write", &file.shown, error)
}

fn journal_name(game: &str) -> String {
    format!("{game}.rename.json")
}

/// A link in the journal's own place is replaced, so only its folder is resolved.
fn journal_path(root: &Path, game: &str) -> io::Result<PathBuf> {
    Ok(confine(root, &root.join("build"))?.join(journal_name(game)))
}
