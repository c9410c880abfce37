//! Spreadsheets, in and out.

mod cell;
mod columns;
mod design;
mod displayed;
mod export;
pub(crate) mod grid;
mod infer;
mod pairing;
mod rows;
mod table;

pub use export::export_csv;

use crate::cards::CardValidator;
use crate::import;
use crate::import::{Report, write};
use cardpress_compiler::{Diagnostic, Project};
use std::path::Path;
use table::Table;

/// Whether a file is one for [`import_sheets`].
pub fn is_sheet(path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    let has_tabs = |head: Vec<u8>| head.iter().take_while(|&&b| b != b'\n').any(|&b| b == b'\t');
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv" | "tsv" | "tab" | "xlsx" | "xlsm" | "xls" | "ods") => true,
        Some("txt") => crate::import::detect::head(path).is_ok_and(has_tabs),
        _ => false,
    }
}

/// Makes a card of each row of some spreadsheets, and updates those that the game has already.
///
/// A game that does not exist is drafted from the columns, in the project that holds `folder`, or
/// else in `folder` itself. `tab` picks a tab of a workbook.
pub fn import_sheets(
    folder: impl AsRef<Path>,
    game: &str,
    files: &[impl AsRef<Path>],
    tab: Option<&str>,
    dry_run: bool,
) -> Result<Report, Diagnostic> {
    let (folder, mut report) = (folder.as_ref(), Report::new(dry_run));
    let table = Table::read(files, tab, &mut report)?;
    let project = Project::open(folder);
    let root = project.as_ref().map_or(folder, Project::root);
    if !project.as_ref().is_ok_and(|project| project.compiler(game).is_ok()) {
        let outputs = design::game(root, game, &table, &mut report)?;
        if dry_run {
            report.imported = table.rows.len();
            return Ok(report);
        }
        write::publish_all(root, &outputs)?;
    }

    let project = Project::open(folder)?;
    let (validator, written) = CardValidator::open(&project, game)?;
    let columns = columns::bind(&table, &validator, &mut report)?;
    let stem = tab.map_or_else(|| write::stem(files), |tab| write::slug(tab, "imported"));
    let entries = rows::entries(&table, &columns, &written, &validator, &mut report);
    import::finish(&project, game, &stem, entries, &written, &validator, report)
}
