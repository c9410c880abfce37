//! `cardpress import`.

use crate::terminal::Terminal;
use crate::{Stop, translate};
use cardpress_compiler::Project;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The game that the cards join
    pub game: String,
    /// Card files, or folders of them. The format is told from the content
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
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
    Arguments { game, files, dry_run, .. }: &Arguments,
    terminal: &Terminal,
) -> Result<(), Stop> {
    let project = Project::open(".").and_then(|project| project.compiler(game).map(|_| project));
    let project = project.map_err(|error| match crate::init::is_built_in(game) {
        true => error.with_hint(format!("run `cardpress init {game} --empty` first")),
        false => error,
    })?;
    let report = cardpress_interchange::import(&project, game, files, *dry_run)?;
    let warnings = report.warnings();
    warnings.iter().for_each(|warning| terminal.show(warning));
    write!(std::io::stdout(), "{report}")?;
    if terminal.deny_warnings && !warnings.is_empty() { Err(Stop::Reported) } else { Ok(()) }
}
