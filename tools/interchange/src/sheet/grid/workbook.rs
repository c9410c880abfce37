//! One tab of an XLSX, XLS or ODS file.

use super::bounds::{self, Book};
use super::{Detail, GridRow, displayed, ods, xlsx};
use calamine::{Data, Dimensions, Reader, SheetVisible, Sheets};
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::{DiagnosticExt, Location, Place, PlaceExt, brief, suggest};
use cardpress_source::text::Source;
use std::collections::BTreeMap;
use std::path::Path;

/// What a spreadsheet shows as a date: up to the end of the year 9999.
const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;
/// A spreadsheet keeps this many digits of a number, and the rest is noise.
const DIGITS: usize = 15;

/// A cell's place in its tab, counted from 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Address {
    pub row: usize,
    pub column: usize,
}

/// A cell that is merged with those below it.
pub(super) struct Merge {
    pub top: Address,
    pub rows: usize,
}

/// What a tab holds that the library for workbooks does not give.
#[derive(Default)]
pub(super) struct Extras {
    pub details: Vec<(Address, Detail)>,
    pub merges: Vec<Merge>,
}

pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    tab: Option<&str>,
) -> Result<Vec<GridRow>, Diagnostic> {
    let mut book = bounds::open(path, bytes)?;
    let Some(tab) = choose_tab(path, &mut book, tab)? else { return Ok(Vec::new()) };
    let range = bounds::range(path, &mut book, &tab)?;
    let (top, left) = range.start().unwrap_or_default();
    let formats = displayed::formats(bytes, &tab).unwrap_or_default();
    let empty = || GridRow {
        cells: vec![String::new(); left as usize + range.width()],
        details: BTreeMap::new(),
        location: Location::File(String::new()),
    };
    let mut rows = Vec::from_iter((0..top as usize + range.height()).map(|_| empty()));
    for (row, column, cell) in range.used_cells() {
        let at = Address { row: top as usize + row, column: left as usize + column };
        let shown = match (cell, formats.get(&at)) {
            (Data::Float(number), Some(code)) => displayed::show(*number, code),
            _ => None,
        };
        rows[at.row].cells[at.column] = shown.unwrap_or_else(|| text(cell));
        rows[at.row].details.extend(detail(cell).map(|detail| (at.column, detail)));
    }

    let extras = extras(&mut book, bytes, &tab);
    for (at, detail) in extras.details {
        // A formula with no result may lie beyond every cell that has a value.
        let Some(row) = rows.get_mut(at.row).filter(|row| at.column < row.cells.len()) else {
            continue;
        };
        if let Detail::Styled(styled) = &detail {
            row.cells[at.column].clone_from(&styled.plain);
        }
        row.details.insert(at.column, detail);
    }
    fill_merged(path, &mut rows, &extras.merges)?;
    locate(path, &mut rows);
    Ok(rows)
}

/// With no tab named, it is the only one that is visible and has cells. `None` if none has any.
fn choose_tab(
    path: &Path,
    book: &mut Book<'_>,
    wanted: Option<&str>,
) -> Result<Option<String>, Diagnostic> {
    let (shown, mut tabs) = (path.display(), book.sheet_names());
    if let Some(wanted) = wanted {
        let alike = |tab: &&String| tab.trim().to_lowercase() == wanted.trim().to_lowercase();
        let found = tabs.iter().find(|tab| *tab == wanted).or(tabs.iter().find(alike));
        return found.cloned().map(Some).ok_or_else(|| {
            Diagnostic::error(format!("`{shown}` has no tab `{wanted}`"))
                .with_hint(suggest(wanted, tabs.iter().map(String::as_str)))
        });
    }
    tabs.retain(|tab| !bounds::range(path, book, tab).is_ok_and(|range| range.is_empty()));
    let is_visible = |tab: &String| {
        let mut all = book.sheets_metadata().iter();
        all.any(|sheet| sheet.name == *tab && sheet.visible == SheetVisible::Visible)
    };
    if tabs.iter().any(is_visible) {
        tabs.retain(is_visible);
    }
    if tabs.len() > 1 {
        let message = format!("`{shown}` has {} tabs: `{}`", tabs.len(), tabs.join("`, `"));
        return Err(Diagnostic::error(message).with_hint("pick one with `--sheet NAME`"));
    }
    Ok(tabs.pop())
}

fn extras(book: &mut Book<'_>, bytes: &[u8], tab: &str) -> Extras {
    let (merged, details) = match book {
        Sheets::Ods(_) => return ods::extras(bytes, tab).unwrap_or_default(),
        Sheets::Xlsx(book) => {
            (book.worksheet_merge_cells(tab).and_then(Result::ok), xlsx::details(bytes, tab))
        }
        Sheets::Xls(book) => (book.worksheet_merge_cells(tab), None),
        Sheets::Xlsb(_) => (None, None),
    };
    let merge = |Dimensions { start: (top, left), end: (bottom, _) }| Merge {
        top: Address { row: top as usize, column: left as usize },
        rows: bottom.saturating_sub(top) as usize + 1,
    };
    let merges = merged.unwrap_or_default().into_iter().map(merge).collect();
    Extras { details: details.unwrap_or_default(), merges }
}

/// Copies each merged cell into those of its rows that hold anything else.
fn fill_merged(path: &Path, rows: &mut [GridRow], merges: &[Merge]) -> Result<(), Diagnostic> {
    let is_used = Vec::from_iter(rows.iter().map(|row| row.cells.iter().any(|c| !c.is_empty())));
    let mut bytes = 0;
    for &Merge { top: Address { row, column }, rows: count } in merges {
        let Some(text) = rows.get(row).and_then(|cells| cells.cells.get(column)).cloned() else {
            continue;
        };
        let detail = rows[row].details.get(&column).cloned();
        let below = row + 1..row.saturating_add(count).min(rows.len());
        bytes += (below.len() * (text.len() + size_of::<String>())) as u64;
        bounds::check_bytes(path, bytes)?;
        for row in below.filter(|&row| is_used[row]) {
            rows[row].cells[column].clone_from(&text);
            rows[row].details.extend(detail.clone().map(|detail| (column, detail)));
        }
    }
    Ok(())
}

/// A workbook has no lines, so its rows are shown as a text that has a line for each.
fn locate(path: &Path, rows: &mut [GridRow]) {
    /// This many of a row's cells are enough to know it by.
    const SHOWN_CELLS: usize = 4;
    let line = |row: &GridRow| {
        let shown = row.cells.iter().filter(|cell| !cell.is_empty()).take(SHOWN_CELLS);
        Vec::from_iter(shown.map(|cell| brief(cell))).join(" | ") + "\n"
    };
    let source = Source::from_text(Location::file(path).path(), rows.iter().map(line).collect());
    for (index, row) in rows.iter_mut().enumerate() {
        row.location = Location::Place(Place::new(&source, source.line_range(index)));
    }
}

fn detail(cell: &Data) -> Option<Detail> {
    match cell {
        Data::Error(_) => Some(Detail::Error),
        Data::DateTime(moment) if moment.is_datetime() => Some(Detail::Date),
        Data::DateTimeIso(_) => Some(Detail::Date),
        _ => None,
    }
}

fn text(cell: &Data) -> String {
    match cell {
        Data::Float(number) => {
            format!("{number:.*e}", DIGITS - 1).parse().unwrap_or(*number).to_string()
        }
        Data::DateTime(moment) if moment.is_datetime() && DAYS.contains(&moment.as_f64()) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            match (moment.as_f64() < 1.0, hour, minute) {
                (true, ..) => format!("{hour}:{minute:02}"),
                (_, 0, 0) => format!("{year}-{month:02}-{day:02}"),
                _ => format!("{year}-{month:02}-{day:02} {hour}:{minute:02}"),
            }
        }
        _ => cell.to_string().replace("\r\n", "\n"),
    }
}
