//! Finding the header and the cards among a sheet's rows.

use super::grid::{self, GridRow};
use crate::cards::{clean, line};
use crate::import::Report;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::{DiagnosticExt, Location};
use std::path::Path;

/// A title and a few lines of notes may stand above the header.
const MAX_HEADER_ROW: usize = 8;

/// The rows of one or more sheets, under the headers of them all.
#[derive(Default)]
pub(super) struct Table<'a> {
    pub headers: Vec<String>,
    /// The row that first had each header.
    pub header_locations: Vec<Location>,
    pub rows: Vec<Row<'a>>,
}

pub(super) struct Row<'a> {
    /// Where its sheet is, and so its pictures.
    pub folder: &'a Path,
    pub location: Location,
    /// `None` under a header that its own sheet lacks.
    cells: Vec<Option<String>>,
}

impl Row<'_> {
    pub fn cell(&self, column: usize) -> Option<&str> {
        self.cells.get(column)?.as_deref()
    }

    pub fn filled(&self, column: usize) -> Option<&str> {
        self.cell(column).filter(|cell| !cell.is_empty())
    }
}

impl<'a> Table<'a> {
    pub fn read(
        files: &'a [impl AsRef<Path>],
        tab: Option<&str>,
        report: &mut Report,
    ) -> Result<Self, Diagnostic> {
        let mut table = Self::default();
        files.iter().try_for_each(|file| table.add(file.as_ref(), tab, report))?;
        Ok(table)
    }

    fn add(
        &mut self,
        path: &'a Path,
        tab: Option<&str>,
        report: &mut Report,
    ) -> Result<(), Diagnostic> {
        let tidy = |row: GridRow| GridRow {
            cells: row.cells.iter().map(|cell| clean(cell)).collect(),
            ..row
        };
        let mut rows: Vec<_> = grid::read(path, tab)?.into_iter().map(tidy).collect();
        rows.retain(|row| filled(row) > 0);
        let Some((header, cards)) =
            rows[header_row(&rows)..].split_first().filter(|(_, cards)| !cards.is_empty())
        else {
            return Err(Diagnostic::error(format!("`{}` holds no cards", path.display()))
                .with_hint("a sheet has a row of headers, and under it a row for each card")
                .located(&Location::file(path)));
        };
        for title in &rows[..header_row(&rows)] {
            report.say(format!("passed over `{}`, above the header", line(&title.cells.join(" "))));
        }
        let mut cards: Vec<_> = cards.iter().filter(|row| row.cells != header.cells).collect();
        if cards.len() > 1 && cards.last().is_some_and(|row| is_total(&row.cells)) {
            cards.pop();
            report.say("passed over the last row, which is a total".into());
        }

        let mut places = Vec::<(usize, usize)>::new();
        let header_location = &header.location;
        for (from, header) in header.cells.iter().map(|header| line(header)).enumerate() {
            if header.is_empty() && cards.iter().all(|row| row.cells[from].is_empty()) {
                continue;
            }
            let fits = |&to: &usize| {
                self.headers[to].eq_ignore_ascii_case(&header) && places.iter().all(|p| p.1 != to)
            };
            let known = (0..self.headers.len()).find(fits);
            places.push((from, known.unwrap_or(self.headers.len())));
            if known.is_none() {
                self.headers.push(header);
                self.header_locations.push(header_location.clone());
            }
        }
        for row in cards {
            let mut cells = vec![None; self.headers.len()];
            places.iter().for_each(|&(from, to)| cells[to] = Some(row.cells[from].clone()));
            let folder = path.parent().unwrap_or(Path::new(""));
            self.rows.push(Row { folder, location: row.location.clone(), cells });
        }
        Ok(())
    }

    /// The cells of a column that are not empty.
    pub fn values(&self, column: usize) -> Vec<&str> {
        self.rows.iter().filter_map(|row| row.filled(column)).collect()
    }
}

fn is_total(row: &[String]) -> bool {
    let mut cells = row.iter().filter(|cell| !cell.is_empty());
    let word = cells.next().map(|cell| cell.trim_end_matches([':', 's']).to_lowercase());
    word.is_some_and(|word| word == "total") && cells.all(|cell| cell.parse::<f64>().is_ok())
}

fn filled(row: &GridRow) -> usize {
    row.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// The first row as full as one that says `name`, or else the first that is over half as full as any near it.
fn header_row(rows: &[GridRow]) -> usize {
    let top = || rows.iter().take(MAX_HEADER_ROW);
    let most = top().map(filled).max().unwrap_or_default();
    let names = |row: &GridRow| {
        filled(row) >= most.min(2) && row.cells.iter().any(|cell| cell.eq_ignore_ascii_case("name"))
    };
    let least = top().find(|row| names(row)).map_or(most / 2 + 1, filled);
    let is_header = |row: &GridRow| filled(row) >= least && (names(row) || filled(row) * 2 > most);
    top().position(is_header).unwrap_or(0)
}
