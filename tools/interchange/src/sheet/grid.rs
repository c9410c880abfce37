//! A spreadsheet file as rows of text, in and out.

mod bounds;
mod delimited;
mod displayed;
mod ods;
mod records;
mod runs;
mod workbook;
mod xlsx;
mod xml;

pub(super) use records::has_records_extension;

use super::numbers::NumberStyle;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::{DiagnosticExt, Location};
use cardpress_source::text::{Encoding, Source, decode};
use std::collections::BTreeMap;
use std::path::Path;

/// What Excel, LibreOffice and Google Sheets show for a formula that failed, in their main languages.
const ERROR_VALUES: &str = "#NAME? #VALUE! #REF! #ERROR! #N/A #DIV/0! #NUM! #NULL! #SPILL! #CALC! \
    #NOM? #VALEUR! #NOMBRE! #NUL! #WERT! #BEZUG! #NV #ZAHL! #¿NOMBRE? #¡VALOR! #¡REF! #N/D #¡DIV/0! \
    #¡NUM! #NOME? #VALOR! #VALORE! #RIF! #NÚM! #NAAM? #WAARDE! #VERW! #N/B #DEEL/0! #NAZWA? #ARG! \
    #ADR! #DZIEL/0! #ИМЯ? #ЗНАЧ! #ССЫЛКА! #Н/Д #ДЕЛ/0! #ЧИСЛО!";

/// The rows of a sheet that are not empty. All are as long as the longest.
#[derive(Default)]
pub(crate) struct Grid {
    pub rows: Vec<GridRow>,
    /// The format itself says that the first row is the header.
    pub starts_with_header: bool,
    /// Some rows may have been read as the lines of one cell.
    pub may_lack_rows: bool,
    pub number_style: NumberStyle,
    pub warnings: Vec<Diagnostic>,
}

/// A row of a sheet, and where it is.
#[derive(Clone)]
pub(crate) struct GridRow {
    pub cells: Vec<String>,
    /// What there is to know of a few cells besides their text, by column.
    pub details: BTreeMap<usize, Detail>,
    pub location: Location,
}

#[derive(Clone)]
pub(crate) enum Detail {
    /// The cell is a formula that failed.
    Error,
    /// The cell is a formula whose result the file does not hold.
    Unsaved,
    /// The spreadsheet holds the cell as a date.
    Date,
    /// Some of the cell's words have a style of their own.
    Styled(runs::Styled),
}

/// `tab` picks a tab of a workbook, and `encoding` is that of a text that is not Unicode.
pub(crate) fn read(
    path: &Path,
    tab: Option<&str>,
    encoding: Option<&'static Encoding>,
) -> Result<Grid, Diagnostic> {
    let mut grid = read_file(path, tab, encoding).map_err(|e| e.located(&Location::file(path)))?;
    let used = |row: &GridRow| {
        let last_detail = row.details.keys().next_back().copied();
        row.cells.iter().rposition(|cell| !cell.is_empty()).max(last_detail)
    };
    grid.rows.retain(|row| used(row).is_some());
    let width = grid.rows.iter().filter_map(used).max().map_or(0, |last| last + 1);
    bounds::check(path, [grid.rows.len(), width].map(|side| side as u64))
        .map_err(|error| error.located(&Location::file(path)))?;
    for GridRow { cells, details, .. } in &mut grid.rows {
        cells.resize(width, String::new());
        for (column, cell) in cells.iter_mut().enumerate() {
            if is_error_value(cell.trim()) {
                details.insert(column, Detail::Error);
            } else if cell.starts_with('\'') && needs_guard(cell) {
                cell.remove(0);
            }
        }
    }
    Ok(grid)
}

fn read_file(
    path: &Path,
    tab: Option<&str>,
    encoding: Option<&'static Encoding>,
) -> Result<Grid, Diagnostic> {
    let bytes = crate::import::detect::whole(path)?;
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        let rows = workbook::read(path, &bytes, tab)?;
        return Ok(Grid { rows, number_style: NumberStyle::Typed, ..Grid::default() });
    }
    if tab.is_some() {
        let message = format!("`{}` is not a workbook, so it has no tabs", path.display());
        return Err(Diagnostic::error(message).with_hint("leave out `--sheet`"));
    }
    let decoded = decode(&bytes, encoding);
    let source = Source::from_text(Location::file(path).path(), decoded.text);
    delimited::check_text(&source)?;
    let mut grid = match has_records_extension(path) {
        true => records::read(path, &source)?,
        false => delimited::read(path, &source)?,
    };
    grid.warnings.extend(decoded.guess.map(|guess| source.guess_warning(guess)));
    Ok(grid)
}

/// CSV for Excel. Text that it would take for a formula or an error gets a `'` before it, which [`read`] drops.
pub(crate) fn write_csv(rows: &[Vec<String>]) -> Vec<u8> {
    let cell = |text: &String| {
        let negative = text.parse::<i64>().is_ok_and(|number| number.to_string() == *text);
        let guard = if needs_guard(text) && !negative { "'" } else { "" };
        match text.contains([',', ';', '|', '\t', '"', '\r', '\n']) {
            true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
            false => format!("{guard}{text}"),
        }
    };
    let lines = rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(","));
    lines.fold(String::from('\u{feff}'), |text, line| text + &line + "\r\n").into()
}

/// Text that only looks guarded is guarded again, so that no `'` of its own is lost.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) || is_error_value(text)
}

fn is_error_value(text: &str) -> bool {
    // LibreOffice also has numbered errors, such as `Err:502`.
    let is_code = |code: &str| code.len() == 3 && code.parse::<u16>().is_ok();
    text.starts_with('#') && ERROR_VALUES.split(' ').any(|value| value == text)
        || text.strip_prefix("Err:").is_some_and(is_code)
}
