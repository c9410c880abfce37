//! Reading the files, and making one draft of a card's reprints.

use crate::draft::{Draft, SHARED_NAME, Sink};
use crate::{Report, detect};
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::files::confine;
use cardpress_source::yaml::check_card_count;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

struct Collector<'a> {
    drafts: Vec<Draft>,
    /// Each key, and its card's traits.
    keys: HashMap<String, String>,
    report: &'a mut Report,
}

impl Sink for Collector<'_> {
    fn card(&mut self, mut draft: Draft) {
        if check_card_count(self.drafts.len()).is_err() {
            return;
        }
        let differs = |traits: &String| *traits != draft.traits;
        if self.keys.get(&draft.key).is_some_and(differs) {
            let key = format!("{} ({:08x})", draft.key, xxh3_64(draft.traits.as_bytes()) as u32);
            if !self.keys.contains_key(&key) {
                self.report.note(&draft.key, SHARED_NAME);
            }
            draft.key = key;
        }
        match self.keys.insert(draft.key.clone(), draft.traits.clone()) {
            Some(_) => self.report.merged += 1,
            None => self.drafts.push(draft),
        }
    }

    fn skip(&mut self, name: &str, reason: &str) {
        self.report.skip(name, reason, None);
    }

    fn note(&mut self, name: &str, remark: &str) {
        self.report.note(name, remark);
    }
}

/// In the order of the files. The first printing of a card stands for them all.
pub(crate) fn drafts(
    game: &str,
    files: &[impl AsRef<Path>],
    report: &mut Report,
) -> Result<Vec<Draft>, Diagnostic> {
    let mut known = Vec::new();
    for file in files {
        for path in within(file.as_ref(), report)? {
            known.push((detect::format(game, &path)?, path));
        }
    }
    let mut collector = Collector { drafts: Vec::new(), keys: HashMap::new(), report };
    let seen = |all: &Collector<'_>| all.drafts.len() + all.report.merged + all.report.skipped;
    for (format, path) in known {
        let before = seen(&collector);
        (format.read)(&path, &mut collector)?;
        check_card_count(collector.drafts.len())?;
        if seen(&collector) == before {
            let (shown, name) = (path.display(), format.name);
            return Err(Diagnostic::error(format!("`{shown}` ({name}) holds no cards")));
        }
    }
    Ok(collector.drafts)
}

/// A folder stands for its `set` file, or else for all its files and the sets in its folders.
pub(crate) fn within(path: &Path, report: &mut Report) -> Result<Vec<PathBuf>, Diagnostic> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let inside = |file: PathBuf| match confine(path, &file) {
        Ok(_) => Ok(file),
        Err(error) => Err(Diagnostic::io("read", &file, &error)),
    };
    if path.join("set").is_file() {
        return Ok(vec![inside(path.join("set"))?]);
    }
    let entries = path.read_dir().map_err(|error| Diagnostic::io("read", path, &error))?;
    let visible = entries.flatten().filter(|e| !e.file_name().to_string_lossy().starts_with('.'));
    let mut files = Vec::new();
    for path in visible.map(|entry| entry.path()) {
        match path.is_dir() {
            true if path.join("set").is_file() => files.push(path.join("set")),
            true => report.passed_over.push(path),
            false => files.push(path),
        }
    }
    files.sort();
    match files.is_empty() {
        true => Err(Diagnostic::error(format!("the folder `{}` holds no files", path.display()))),
        false => files.into_iter().map(inside).collect(),
    }
}
