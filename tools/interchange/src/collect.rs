//! Reading the files, and making one draft of a card's reprints.

use crate::draft::{Draft, Sink};
use crate::{Report, detect};
use cardpress_compiler::Diagnostic;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

struct Collector<'a> {
    drafts: Vec<Draft>,
    keys: HashSet<String>,
    report: &'a mut Report,
}

impl Sink for Collector<'_> {
    fn card(&mut self, draft: Draft) {
        if self.keys.contains(&draft.key) {
            self.report.merged += 1;
        } else {
            self.keys.insert(draft.key.clone());
            self.drafts.push(draft);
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
        for path in within(file.as_ref())? {
            known.push((detect::format(game, &path)?, path));
        }
    }
    let mut collector = Collector { drafts: Vec::new(), keys: HashSet::new(), report };
    let seen = |all: &Collector<'_>| all.drafts.len() + all.report.merged + all.report.skipped;
    for (format, path) in known {
        let before = seen(&collector);
        (format.read)(&path, &mut collector)?;
        if seen(&collector) == before {
            let (shown, name) = (path.display(), format.name);
            return Err(Diagnostic::error(format!("`{shown}` ({name}) holds no cards")));
        }
    }
    Ok(collector.drafts)
}

/// A folder stands for its `set` file, or else for all its files.
fn within(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    if path.join("set").is_file() {
        return Ok(vec![path.join("set")]);
    }
    let entries = path.read_dir().map_err(|error| Diagnostic::io("read", path, &error))?;
    let visible = entries.flatten().filter(|e| !e.file_name().to_string_lossy().starts_with('.'));
    let mut files: Vec<_> = visible.map(|entry| entry.path()).filter(|p| p.is_file()).collect();
    files.sort();
    match files.is_empty() {
        true => Err(Diagnostic::error(format!("the folder `{}` holds no files", path.display()))),
        false => Ok(files),
    }
}
