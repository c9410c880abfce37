//! A translator's sheet, out and back, and the languages of other tools' files.

use crate::terminal::{Terminal, shown};
use crate::{Stop, export, import};
use cardpress_compiler::internal::{count, publish};
use cardpress_compiler::{Diagnostic, Project};
use cardpress_interchange::translation::{self, Report, Sheet};
use cardpress_runtime::internal::same_name;
use std::collections::BTreeSet;
use std::io::Write;

pub fn export(arguments: &export::Arguments, tag: &str, terminal: &Terminal) -> Result<(), Stop> {
    let (selection, out) = (&arguments.selection, &arguments.out);
    if selection.game.is_file() {
        let error = Diagnostic::error("a translator's sheet is made from a game's sources");
        return Err(error.with_hint("give the game's name, in its project").into());
    }
    // The query reads the source, as the language may have no text yet.
    let mut ids = None;
    if let Some(query) = &selection.query {
        let opened = selection.open(terminal)?;
        let found = opened.database.search(query);
        let cards = found.map_err(|error| Diagnostic::in_text("query", query, &error))?;
        ids = Some(BTreeSet::from_iter(cards.iter().map(|card| card.id().get())));
    }
    let (project, game) = (Project::open(".")?, selection.game.to_string_lossy());
    let (csv, [rows, missing, stale]) = translation::export(&project, &game, tag, ids.as_ref())?;
    publish(out, |file| file.write_all(&csv))
        .map_err(|error| Diagnostic::io("write", out, &error))?;
    let (rows, out) = (count(rows, "row"), shown(out));
    writeln!(std::io::stdout(), "wrote {rows} to {out}: {missing} missing, {stale} stale")?;
    Ok(())
}

/// Imports the files if they are translators' sheets, and says whether they were.
pub fn import_sheets(arguments: &import::Arguments, terminal: &Terminal) -> Result<bool, Stop> {
    let (mut sheets, mut other) = (Vec::new(), None);
    for file in &arguments.files {
        match Sheet::read(file)? {
            Some(sheet) => sheets.push(sheet),
            None => other = Some(file),
        }
    }
    if sheets.is_empty() {
        return Ok(false);
    }
    if let Some(other) = other {
        let error = Diagnostic::error(format!("`{}` is not a translator's sheet", shown(other)));
        return Err(error.with_hint("import cards first, and translators' sheets after").into());
    }
    let is_absent = |tag: &&String| !sheets.iter().any(|sheet| same_name(sheet.tag(), tag));
    if let Some(tag) = arguments.lang.iter().find(is_absent) {
        let error =
            Diagnostic::error(format!("the sheet is in `{}`, not `{tag}`", sheets[0].tag()));
        return Err(error.with_hint("leave out `--lang`: a sheet names its language").into());
    }
    let (project, game) = (Project::open(".")?, &arguments.game);
    show(&translation::import_sheets(&project, game, &sheets, arguments.dry_run)?, terminal)?;
    Ok(true)
}

/// Brings in the languages that `--lang` names, once the cards are imported.
pub fn import_languages(arguments: &import::Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let import::Arguments { game, files, lang, dry_run, .. } = arguments;
    if lang.is_empty() {
        return Ok(());
    }
    show(
        &translation::import_languages(&Project::open(".")?, game, files, lang, *dry_run)?,
        terminal,
    )
}

fn show(report: &Report, terminal: &Terminal) -> Result<(), Stop> {
    let warnings = report.warnings();
    warnings.iter().for_each(|warning| terminal.show(warning));
    write!(std::io::stdout(), "{report}")?;
    if terminal.deny_warnings && !warnings.is_empty() { Err(Stop::Reported) } else { Ok(()) }
}
