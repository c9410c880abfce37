//! Your cards are in another tool's files, and nobody retypes their cards.
//!
//! This is `cardpress import`, as a library. Only this crate knows any game's fields.
//!
//! ```no_run
//! # fn main() -> Result<(), cardpress_compiler::Diagnostic> {
//! let project = cardpress_compiler::Project::open(".")?;
//! print!("{}", cardpress_interchange::import(&project, "ygo", &["cards.cdb"], false)?);
//! # Ok(()) }
//! ```

mod card;
mod collect;
#[doc(hidden)]
pub mod deck;
mod detect;
mod draft;
mod edit;
#[doc(hidden)]
pub mod export;
mod ids;
mod json;
mod mtg;
mod pictures;
mod plan;
mod report;
mod sheet;
#[doc(hidden)]
pub mod translation;
mod write;
mod yaml;
mod ygo;

pub use report::Report;
pub use sheet::{export_csv, import_sheets, is_sheet};

use cardpress_compiler::internal::Judge;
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
    let (judge, written) = Judge::open(&project.compiler(game)?)?;
    let mut report = Report::new(dry_run);
    let drafts = collect::drafts(game, files, &mut report)?;
    let mut entries = ids::assign(drafts, &written, &mut report);
    pictures::name(&mut entries, &judge, &mut report);
    let plans = plan::all(entries, &judge, &mut report);
    let stem = write::stem(files);
    let outputs = write::outputs(project, game, &stem, plans, &written, &judge, &mut report);
    if !dry_run {
        write::publish_all(&outputs)?;
    }
    Ok(report)
}
