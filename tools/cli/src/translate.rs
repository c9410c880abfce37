//! A translator's sheet, out and back, and the languages of other tools' files.

use crate::Stop;
use crate::terminal::Terminal;

pub fn export(_: &crate::export::Arguments, _tag: &str, _: &Terminal) -> Result<(), Stop> {
    todo!()
}

/// Imports the files if they are translators' sheets, and says whether they were.
pub fn import_sheets(_: &crate::import::Arguments, _: &Terminal) -> Result<bool, Stop> {
    Ok(false)
}

/// Brings in the languages that `--lang` names, once the cards are imported.
pub fn import_languages(_: &crate::import::Arguments, _: &Terminal) -> Result<(), Stop> {
    Ok(())
}
