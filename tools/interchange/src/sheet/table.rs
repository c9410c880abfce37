//! The cards among the rows of some sheets, under their headers.

use super::columns::{is_name_header, words};
use super::grid::{self, Detail, GridRow};
use super::header::{self, filled};
use super::numbers::NumberStyle;
use super::{SheetOptions, vocabulary};
use crate::cards::{clean, line};
use crate::import::Report;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::{DiagnosticExt, Location, count};
use std::collections::BTreeMap;
use std::path::Path;

/// The rows of one or more sheets, under the headers of them all.
#[derive(Default)]
pub(super) struct Table<'a> {
    pub headers: Vec<String>,
    /// The row that first had each header.
    pub header_locations: Vec<Location>,
    pub rows: Vec<Row<'a>>,
    pub number_style: NumberStyle,
    /// Some rows may have been read as the lines of one cell, so no card counts as gone.
    pub may_lack_rows: bool,
}

pub(super) struct Row<'a> {
    /// Where its sheet is, and so its pictures.
    pub folder: &'a Path,
    pub location: Location,
    /// `None` under a header that its own sheet lacks, and for a formula that has no result.
    cells: Vec<Option<Box<str>>>,
    pub details: BTreeMap<usize, Detail>,
}

impl Row<'_> {
    pub fn cell(&self, column: usize) -> Option<&str> {
        self.cells.get(column)?.as_deref()
    }

    /// All that it says. This is equal for equal rows, even of sheets with different counts of columns.
    pub fn contents(&self) -> &[Option<Box<str>>] {
        &self.cells[..self.cells.iter().rposition(Option::is_some).map_or(0, |last| last + 1)]
    }

    pub fn filled(&self, column: usize) -> Option<&str> {
        self.cell(column).filter(|cell| !cell.is_empty())
    }

    /// A cell's text, with tags for the words that the workbook has in bold or italics.
    pub fn styled(&self, column: usize) -> Option<&str> {
        match self.details.get(&column) {
            Some(Detail::Styled(styled)) => Some(&styled.markup),
            _ => self.cell(column),
        }
    }

    /// Whether a cell is a formula that has no result.
    pub fn is_unread(&self, column: usize) -> bool {
        matches!(self.details.get(&column), Some(Detail::Error | Detail::Unsaved))
    }
}

impl<'a> Table<'a> {
    pub fn read(
        files: &'a [impl AsRef<Path>],
        options: &SheetOptions,
        report: &mut Report,
    ) -> Result<Self, Diagnostic> {
        let mut table = Self::default();
        files.iter().try_for_each(|file| table.add_file(file.as_ref(), options, report))?;
        Ok(table)
    }

    fn add_file(
        &mut self,
        path: &'a Path,
        options: &SheetOptions,
        report: &mut Report,
    ) -> Result<(), Diagnostic> {
        let grid = grid::read(path, options.tab.as_deref(), options.encoding)?;
        if self.number_style != NumberStyle::Typed {
            self.number_style = grid.number_style;
        }
        self.may_lack_rows |= grid.may_lack_rows;
        grid.warnings.into_iter().for_each(|warning| report.warn(warning));
        let tidy = |row: GridRow| GridRow {
            cells: row.cells.iter().map(|cell| clean(cell)).collect(),
            ..row
        };
        let mut rows: Vec<_> = grid.rows.into_iter().map(tidy).collect();
        // A sheet that was copied from a chat or a page may have Markdown's fences around it.
        let is_fence = |row: &GridRow| filled(row) == 1 && row.cells[0].starts_with("```");
        rows.retain(|row| (filled(row) > 0 || !row.details.is_empty()) && !is_fence(row));
        let found = if grid.starts_with_header { Some(0) } else { header::find(&rows) };
        if found.is_none() {
            let location = rows[0].location.clone();
            let warning =
                Diagnostic::warning("the sheet has no headers, so its columns are numbered")
                    .with_hint("add a first row that names each column, as in `Name,Cost,Text`");
            report.warn(warning.located(&location));
            let cells = vec![String::new(); rows[0].cells.len()];
            rows.insert(0, GridRow { cells, details: BTreeMap::new(), location });
        }
        let (titles, rows) = rows.split_at_mut(found.unwrap_or(0));
        let [header, _, ..] = &*rows else {
            return Err(Diagnostic::error(format!("`{}` holds no cards", path.display()))
                .with_hint("a sheet has a row of headers, and under it a row for each card")
                .located(&Location::file(path)));
        };
        for title in titles {
            report.say(format!("passed over `{}`, above the header", line(&title.cells.join(" "))));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let first_header = header.clone();
        for rows in rows.chunk_by_mut(|_, next| !header::starts_another_table(next, &first_header))
        {
            let Some((header, rows)) = rows.split_first_mut() else { continue };
            let mut cards: Vec<_> =
                rows.iter_mut().filter(|row| !header::repeats(row, header)).collect();
            if cards.len() > 1 && cards.last().is_some_and(|row| is_total(&row.cells)) {
                cards.pop();
                report.say("passed over the last row, which is a total".into());
            }
            warn_of_long_rows(header, &cards, report);
            self.add_rows(header, cards, folder);
        }
        Ok(())
    }

    /// It takes the cells out of `cards`, so that a large sheet is never in memory twice.
    fn add_rows(&mut self, header: &GridRow, cards: Vec<&mut GridRow>, folder: &'a Path) {
        // The table's column for each of this sheet's.
        let mut places = BTreeMap::<usize, usize>::new();
        let earlier = self.headers.len();
        for (from, text) in header.cells.iter().map(|text| line(text)).enumerate() {
            if text.is_empty() && cards.iter().all(|row| row.cells[from].is_empty()) {
                continue;
            }
            let free = || (0..earlier).filter(|to| places.values().all(|taken| taken != to));
            let same = free().find(|&to| self.headers[to].eq_ignore_ascii_case(&text));
            // Tables may each have their own words for the column of names.
            let is_name = |&to: &usize| to == from && is_name_header(&self.headers[to]);
            let known = same.or_else(|| free().find(is_name).filter(|_| is_name_header(&text)));
            places.insert(from, known.unwrap_or(self.headers.len()));
            if known.is_none() {
                self.headers.push(text);
                self.header_locations.push(header.location.clone());
            }
        }
        for row in cards {
            let (mut cells, mut details) = (vec![None; self.headers.len()], BTreeMap::new());
            let mut texts = std::mem::take(&mut row.cells);
            for (from, &to) in &places {
                let detail = row.details.get(from);
                let is_unread = matches!(detail, Some(Detail::Error | Detail::Unsaved));
                cells[to] = (!is_unread).then(|| std::mem::take(&mut texts[*from]).into());
                let is_meant = matches!(detail, Some(Detail::Date))
                    && words(&self.headers[to]).iter().any(|word| vocabulary::DATES.has(word));
                details.extend(detail.filter(|_| !is_meant).map(|detail| (to, detail.clone())));
            }
            self.rows.push(Row { folder, location: row.location.clone(), cells, details });
        }
    }

    /// The cells of a column that are not empty.
    pub fn values(&self, column: usize) -> Vec<&str> {
        self.rows.iter().filter_map(|row| row.filled(column)).collect()
    }
}

/// A few rows that reach past the last header have most often a comma in a cell with no quotes.
fn warn_of_long_rows(header: &GridRow, cards: &[&mut GridRow], report: &mut Report) {
    let length = |row: &GridRow| row.cells.iter().rposition(|cell| !cell.is_empty());
    let long = Vec::from_iter(cards.iter().filter(|row| length(row) > length(header)));
    if let Some(first) =
        long.first().filter(|_| length(header).is_some() && long.len() < cards.len())
    {
        let message = format!("there are more cells than headers in {}", count(long.len(), "row"));
        let hint = "put quotes around a cell that holds a comma, or give the last column a header";
        report.warn(Diagnostic::warning(message).with_hint(hint).located(&first.location));
    }
}

fn is_total(row: &[String]) -> bool {
    const TOTALS: vocabulary::Words =
        vocabulary::Words("total totale totaal summe gesamt razem итого 合计 合計 합계");
    let mut cells = row.iter().filter(|cell| !cell.is_empty());
    let word = cells.next().map(|cell| cell.trim_end_matches([':', 's']).to_lowercase());
    word.is_some_and(|word| TOTALS.has(&word)) && cells.all(|cell| cell.parse::<f64>().is_ok())
}
