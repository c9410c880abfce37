//! `cardpress import`.

use crate::terminal::Terminal;
use crate::{Stop, translate};
use cardpress_compiler::{Diagnostic, Project};
use cardpress_interchange::{import, import_sheets, is_sheet};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The game that the cards join. A spreadsheet drafts one that does not exist
    pub game: String,
    /// Spreadsheets, other tools' card files, or folders of those
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The tab to read, of a workbook that has several
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// Say what would change, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Also bring in this language, from files that have it; give it again for more
    #[arg(long, value_name = "TAG")]
    pub lang: Vec<String>,
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    if translate::import_sheets(arguments, terminal)? {
        return Ok(());
    }
    cards(arguments, terminal)?;
    translate::import_languages(arguments, terminal)
}

fn cards(
    Arguments { game, files, sheet, dry_run, .. }: &Arguments,
    terminal: &Terminal,
) -> Result<(), Stop> {
    let project = Project::open(".").and_then(|project| project.compiler(game).map(|_| project));
    let project = project.map_err(|error| match crate::init::is_built_in(game) {
        true => error.with_hint(format!("run `cardpress init {game} --empty` first")),
        false => error,
    });
    let report = match files.iter().find(|file| !is_sheet(file)) {
        // A built-in game has a better definition than any draft.
        None if project.is_ok() || !crate::init::is_built_in(game) => {
            import_sheets(".", game, files, sheet.as_deref(), *dry_run)?
        }
        Some(other) if sheet.is_some() || files.iter().any(is_sheet) => {
            let error = Diagnostic::error(format!("`{}` is not a spreadsheet", other.display()));
            return Err(error.with_hint("import it on its own, with no `--sheet`").into());
        }
        _ => import(&project?, game, files, *dry_run)?,
    };
    let warnings = report.warnings();
    warnings.iter().for_each(|warning| terminal.show(warning));
    write!(std::io::stdout(), "{report}")?;
    if terminal.deny_warnings && !warnings.is_empty() { Err(Stop::Reported) } else { Ok(()) }
}
