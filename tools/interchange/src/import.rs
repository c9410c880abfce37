//! The phases of an import.

use crate::ids::{self, Entry};
use crate::judge::{Judge, WrittenFile};
use crate::{Report, collect, pictures, plan, write};
use cardpress_compiler::{Diagnostic, Project};
use std::path::Path;

/// Adds the cards of some files to a game, and updates those that it has already.
///
/// Nothing is written on a dry run, or if a file cannot be read.
pub fn import(
    project: &Project,
    game: &str,
    files: &[impl AsRef<Path>],
    dry_run: bool,
) -> Result<Report, Diagnostic> {
    let (judge, written) = Judge::open(project, game)?;
    let mut report = Report::new(dry_run);
    let drafts = collect::drafts(game, files, &mut report)?;
    let entries = ids::assign(drafts, &written, &mut report);
    finish(project, game, &write::stem(files), entries, &written, &judge, report)
}

/// The phases that follow ids, which sheets share. New files are named after `stem`.
pub(crate) fn finish(
    project: &Project,
    game: &str,
    stem: &str,
    mut entries: Vec<Entry<'_>>,
    written: &[WrittenFile],
    judge: &Judge,
    mut report: Report,
) -> Result<Report, Diagnostic> {
    pictures::name(&mut entries, judge, &mut report);
    let plans = plan::all(entries, judge, &mut report);
    let outputs = write::outputs(project, game, stem, plans, written, judge, &mut report);
    if !report.dry_run {
        write::publish_all(project.root(), &outputs)?;
    }
    Ok(report)
}
