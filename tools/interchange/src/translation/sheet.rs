//! A translator's sheet: one row a phrase.

use super::store::Store;
use super::{Offer, Report, changes, is_unchanged, mark_key};
use crate::cards::{CardValidator, clean};
use crate::sheet::grid::{self, Detail, GridRow};
use cardpress_compiler::{Diagnostic, Project};
use cardpress_frontend::phrases::{Key, Phrase};
use cardpress_source::diagnostic::{DiagnosticExt, Location};
use cardpress_source::files::lock_sources;
use cardpress_source::text::Encoding;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

const STALE: &str = "stale";
/// Before a mark, so that a spreadsheet does not take `12345e67` for a number.
const MARK_SIGN: char = '#';

/// What tells, when a sheet comes back, whether a translation is still the one that was exported.
fn check(translation: &str) -> String {
    format!("{MARK_SIGN}{:08x}", xxh3_64(clean(translation).as_bytes()) as u32)
}

/// The `where` of a row.
pub(super) fn place(key: &Key) -> String {
    match key {
        Key::Glossary(path) => path.join("/"),
        Key::Card { id, face: None, field } => format!("{id}/{field}"),
        Key::Card { id, face: Some(face), field } => format!("{id}/face {}/{field}", face + 1),
    }
}

/// The CSV, and its numbers of rows, of missing ones and of stale ones. With `ids`, it has only
/// those cards.
pub fn export(
    project: &Project,
    game: &str,
    tag: &str,
    ids: Option<&BTreeSet<u32>>,
) -> Result<(Vec<u8>, [usize; 3]), Diagnostic> {
    let Store { tag, mut phrases, .. } = Store::open(project, game, tag)?;
    if let Some(ids) = ids {
        phrases.retain(|phrase| matches!(phrase.key, Key::Card { id, .. } if ids.contains(&id)));
    }
    let header = ["where", "source", &format!("translation ({tag})"), "status", "mark", "check"];
    let is_stale = |phrase: &Phrase| phrase.is_stale && phrase.translation.is_some();
    let row = |phrase: &Phrase| {
        let status = match phrase.is_missing {
            true => "missing",
            false if is_stale(phrase) => STALE,
            false => "",
        };
        vec![
            place(&phrase.key),
            phrase.source.clone(),
            phrase.translation.clone().unwrap_or_default(),
            status.into(),
            phrase.stamp.as_ref().map(|mark| format!("{MARK_SIGN}{mark}")).unwrap_or_default(),
            phrase.translation.as_deref().map(check).unwrap_or_default(),
        ]
    };
    let mut rows = vec![header.map(String::from).to_vec()];
    rows.extend(phrases.iter().map(row));
    let missing = phrases.iter().filter(|phrase| phrase.is_missing).count();
    let stale = phrases.iter().filter(|phrase| is_stale(phrase)).count();
    Ok((grid::write_csv(&rows), [phrases.len(), missing, stale]))
}

/// A translator's sheet that has come back.
#[derive(Debug)]
pub struct Sheet {
    tag: String,
    rows: Vec<SheetRow>,
    warnings: Vec<Diagnostic>,
}

#[derive(Debug)]
pub(super) struct SheetRow {
    /// Its `where` cell.
    pub key: String,
    translation: String,
    status: String,
    mark: String,
    /// This is empty in a sheet that has no such column.
    check: String,
    /// Its translation is a formula that has no result.
    is_unread: bool,
    pub location: Location,
}

impl Sheet {
    /// `None` for any other file, whose faults are for its own reader to tell.
    pub fn read(
        path: &Path,
        encoding: Option<&'static Encoding>,
    ) -> Result<Option<Self>, Diagnostic> {
        let Ok(head) = crate::import::detect::head(path) else { return Ok(None) };
        let is_workbook = head.starts_with(b"PK") || head.starts_with(&[0xd0, 0xcf]);
        let start = String::from_utf8_lossy(&head).to_lowercase();
        let is_header = |line: &str| {
            line.contains("where")
                && (line.contains("translation")
                    || line.contains("status") && line.contains("mark"))
        };
        if !is_workbook && (start.starts_with(['{', '[']) || !start.lines().take(5).any(is_header))
        {
            return Ok(None);
        }
        let grid = match grid::read(path, None, encoding) {
            Err(_) if is_workbook => return Ok(None),
            grid => grid?,
        };
        let mut rows = grid
            .rows
            .into_iter()
            .skip_while(|row| row.cells.iter().all(|c| !c.trim().eq_ignore_ascii_case("where")));
        let Some(GridRow { cells: header, location, .. }) = rows.next() else { return Ok(None) };
        let column = |name: &str| header.iter().position(|c| c.trim().eq_ignore_ascii_case(name));
        let tagged = header.iter().enumerate().filter_map(|(at, cell)| {
            let (name, tag) = cell.trim().strip_suffix(')')?.split_once('(')?;
            name.trim().eq_ignore_ascii_case("translation").then(|| (at, tag.trim()))
        });
        let tagged = Vec::from_iter(tagged);
        let (Some(place), Some(&(text, tag))) = (column("where"), tagged.first()) else {
            if ["where", "source", "status", "mark"].iter().all(|name| column(name).is_some()) {
                let error = Diagnostic::error(format!(
                    "the translator's sheet `{}` does not say its language",
                    path.display()
                ));
                return Err(error
                    .with_hint("name the translation's column as in `translation (fr)`")
                    .located(&location));
            }
            return Ok(None);
        };
        let shown = path.display();
        if tagged.len() > 1 {
            return Err(Diagnostic::error(format!("`{shown}` has several translation columns"))
                .with_hint("keep one: each language has a sheet of its own")
                .located(&location));
        }
        let needed = |name: &str| {
            column(name).ok_or_else(|| {
                Diagnostic::error(format!(
                    "the translator's sheet `{shown}` has no `{name}` column"
                ))
                .with_hint("copy it back from the sheet that was exported")
                .located(&location)
            })
        };
        let (status, mark) = (needed("status")?, needed("mark")?);
        let row = |GridRow { cells, details, location }| SheetRow {
            check: column("check").map(|at| cells[at].trim().to_lowercase()).unwrap_or_default(),
            is_unread: matches!(details.get(&text), Some(Detail::Error | Detail::Unsaved)),
            key: cells[place].clone(),
            translation: cells[text].clone(),
            status: cells[status].clone(),
            mark: cells[mark].clone(),
            location,
        };
        Ok(Some(Self { tag: tag.into(), rows: rows.map(row).collect(), warnings: grid.warnings }))
    }

    /// The language that its header names.
    pub fn tag(&self) -> &str {
        &self.tag
    }
}

/// Writes what the sheets hold into their languages' folders.
pub fn import_sheets(
    project: &Project,
    game: &str,
    sheets: &[Sheet],
    dry_run: bool,
) -> Result<Report, Diagnostic> {
    let _turn = (!dry_run).then(|| lock_sources(project.root()));
    let (validator, _) = CardValidator::open(project, game)?;
    let warnings = sheets.iter().flat_map(|sheet| sheet.warnings.clone()).collect();
    let mut report = Report { dry_run, warnings, ..Report::default() };
    let mut languages = BTreeMap::<_, Vec<_>>::new();
    for sheet in sheets {
        languages.entry(sheet.tag.to_lowercase().replace('_', "-")).or_default().push(sheet);
    }
    for sheets in languages.values() {
        let store = Store::open(project, game, &sheets[0].tag)?;
        let offers = offers(&store.phrases, sheets, &mut report);
        store.accept(&offers, &validator, &mut report)?;
        note_stale(&store.phrases, sheets, &offers, &mut report);
    }
    report.finish(project)
}

fn offers(phrases: &[Phrase], sheets: &[&Sheet], report: &mut Report) -> BTreeMap<Key, Offer> {
    let places = phrases.iter().map(|phrase| (place(&phrase.key), phrase));
    let trimmed = places.clone().map(|(place, phrase)| (place.trim().to_owned(), phrase));
    let known: HashMap<_, _> = trimmed.chain(places).collect();
    let mut offers = BTreeMap::<Key, Offer>::new();
    for row in sheets.iter().flat_map(|sheet| &sheet.rows) {
        let SheetRow { key: place, translation: cell, status, mark, .. } = row;
        let mut text = clean(cell);
        if text.is_empty() && !row.is_unread {
            continue;
        }
        let Some(phrase) = known.get(place).or_else(|| known.get(place.trim())) else {
            let hint = "it may have been removed since the export; if not, mend the `where` cell";
            report.remark(row, "skipped, as the game has no such card or text", hint);
            continue;
        };
        if row.is_unread {
            let hint = "type ' before a text that starts with =, + or -";
            report.remark(row, "skipped, as the spreadsheet took the text for a formula", hint);
            continue;
        }
        // The translator left this row alone, so an edit that was made since the export stays.
        if row.check == check(&text) && phrase.translation.is_some() && !is_unchanged(phrase, &text)
        {
            continue;
        }
        if lost_letters(phrase, &text) {
            let hint = "save the sheet as CSV UTF-8 or as XLSX";
            report.remark(row, "skipped, as letters were saved as `?`", hint);
            continue;
        }
        if matches!(&phrase.key, Key::Glossary(path) if path[0] == "words") && cell.trim() == text {
            text = cell.trim_matches(['\r', '\n']).into();
        }
        let is_new = !is_unchanged(phrase, &text);
        let mark = mark.trim().strip_prefix(MARK_SIGN).filter(|mark| {
            phrase.stamp.as_ref().is_some_and(|stamp| stamp.len() == mark.len())
                && mark.bytes().all(|byte| byte.is_ascii_hexdigit())
        });
        if is_new && mark.is_none() && phrase.stamp.is_some() {
            let hint = "check it against the source, then run `cardpress fix`";
            report.remark(row, "imported with no mark, as its `mark` cell is damaged", hint);
        }
        match offers.get(&phrase.key) {
            Some(first) if !is_unchanged(phrase, &first.text) => {
                if is_new && first.text != text {
                    let remark = "skipped, as an earlier row translates it otherwise";
                    report.remark(row, remark, "remove one of the two");
                }
            }
            _ => {
                let is_confirmed = is_new || !status.trim().eq_ignore_ascii_case(STALE);
                let mark = mark.map(str::to_lowercase);
                offers.insert(phrase.key.clone(), Offer { text, is_confirmed, mark });
            }
        }
    }
    offers
}

/// Excel's plain CSV has `?` for each letter that its code page lacks.
fn lost_letters(phrase: &Phrase, text: &str) -> bool {
    let old = clean(phrase.translation.as_deref().unwrap_or_default());
    let is_lost = |(old, new): (char, char)| old == new || new == '?' && old.is_alphabetic();
    let is_old =
        old.chars().count() == text.chars().count() && old.chars().zip(text.chars()).all(is_lost);
    let has_run = text.contains("??") && !phrase.source.contains('?');
    old != text && (is_old || has_run)
}

fn note_stale(
    phrases: &[Phrase],
    sheets: &[&Sheet],
    offers: &BTreeMap<Key, Offer>,
    report: &mut Report,
) {
    let written = BTreeMap::from_iter(changes(phrases, offers));
    let rows = sheets.iter().flat_map(|sheet| &sheet.rows);
    let rows: HashMap<_, _> = rows.map(|row| (row.key.trim(), row)).collect();
    for phrase in phrases {
        let Some(offer) = offers.get(&phrase.key) else { continue };
        let Some(row) = rows.get(place(&phrase.key).trim()) else { continue };
        let is_stale = match written.get(&mark_key(&phrase.key)) {
            Some(mark) => Some(mark) != phrase.stamp.as_ref(),
            None => phrase.is_stale,
        };
        if is_stale && !offer.is_confirmed {
            let hint = "change the translation, or clear its status if it is still right";
            report.remark(row, "came back untouched, and still stale", hint);
        } else if is_stale && offer.mark.is_some() && offer.mark != phrase.stamp {
            let remark = "stale, as the source changed after the export";
            report.remark(row, remark, "export the sheet again");
        }
    }
}
