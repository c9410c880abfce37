//! Measuring a sheet before it is held in memory, where each empty cell takes room too.

use calamine::{Data, DataRef, Ods, Range, Reader, Sheets, Xls, Xlsx};
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::yaml::check_card_count;
use quick_xml::events::{BytesStart, Event};
use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;
use zip::ZipArchive;

/// 300,000 cards of 60 columns fit.
const MAX_CELLS: u64 = 20_000_000;
/// Twice the fields of a game. Matching headers takes worse than quadratic time.
const MAX_COLUMNS: u64 = 1000;
/// Of a workbook's files, and again of its cells' text, which they may share or repeat.
const MAX_BYTES: u64 = 1 << 30;

pub(super) type Book<'a> = Sheets<Cursor<&'a [u8]>>;

/// Refuses a sheet of these rows and columns, counted from its first corner, if it is too large.
pub(super) fn check(path: &Path, [rows, columns]: [u64; 2]) -> Result<(), Diagnostic> {
    let limit = match columns {
        0..=MAX_COLUMNS if rows.saturating_mul(columns.max(1)) <= MAX_CELLS => {
            // One row is the header.
            return check_card_count(rows.saturating_sub(1) as usize);
        }
        0..=MAX_COLUMNS => format!("{} million cells", MAX_CELLS / 1_000_000),
        _ => format!("{MAX_COLUMNS} columns"),
    };
    let reach = format!("`{}` reaches row {rows} and column {columns}", path.display());
    Err(Diagnostic::error(format!("{reach}, which is over the limit of {limit}"))
        .with_hint("delete any stray cell far from the cards, or split the sheet"))
}

pub(super) fn check_bytes(path: &Path, bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let (shown, limit) = (path.display(), MAX_BYTES >> 30);
    Err(Diagnostic::error(format!("`{shown}` unpacks to over the limit of {limit} GiB"))
        .with_hint("save the tab of cards alone, as CSV"))
}

fn damaged(path: &Path, error: impl Display) -> Diagnostic {
    Diagnostic::error(format!("`{}` cannot be read as a workbook: {error}", path.display()))
        .with_hint("save it again as XLSX, ODS or CSV, with no password")
}

pub(super) fn open<'a>(path: &Path, bytes: &'a [u8]) -> Result<Book<'a>, Diagnostic> {
    let file = Cursor::new(bytes);
    if !bytes.starts_with(b"PK") {
        return Xls::new(file).map(Sheets::Xls).map_err(|error| damaged(path, error));
    }
    let mut zip = ZipArchive::new(file.clone()).map_err(|error| damaged(path, error))?;
    check_bytes(path, zip.decompressed_size().unwrap_or(0).try_into().unwrap_or(u64::MAX))?;
    // The sizes that an archive states may be false.
    let mut total = 0;
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(|error| damaged(path, error))?;
        let size = io::copy(&mut part.take(MAX_BYTES + 1 - total), &mut io::sink());
        total += size.map_err(|error| damaged(path, error))?;
        check_bytes(path, total)?;
    }
    match zip.by_name("content.xml") {
        Ok(content) => {
            check_ods(path, content)?;
            Ods::new(file).map(Sheets::Ods).map_err(|error| damaged(path, error))
        }
        Err(_) => Xlsx::new(file).map(Sheets::Xlsx).map_err(|error| damaged(path, error)),
    }
}

/// The cells of one tab.
pub(super) fn range(
    path: &Path,
    book: &mut Book<'_>,
    tab: &str,
) -> Result<Range<Data>, Diagnostic> {
    // A tab that holds a chart has no cells to read.
    if let Sheets::Xlsx(book) = book
        && let Ok(mut cells) = book.worksheet_cells_reader(tab)
    {
        let (mut size, mut bytes) = ([0; 2], 0);
        while let Some(cell) = cells.next_cell().map_err(|error| damaged(path, error))? {
            match cell.get_value() {
                DataRef::Empty => continue,
                DataRef::SharedString(text) => bytes += text.len() as u64,
                _ => {}
            }
            let (row, column) = cell.get_position();
            size = [size[0].max(u64::from(row) + 1), size[1].max(u64::from(column) + 1)];
            check(path, size).and(check_bytes(path, bytes))?;
        }
    }
    let range = book.worksheet_range(tab).map_err(|error| damaged(path, error))?;
    let (row, column) = range.end().unwrap_or_default();
    check(path, [row, column].map(|last| u64::from(last) + 1)).map(|()| range)
}

/// ODS gives counts for rows, cells and spaces that repeat, and all its tabs are read at once.
fn check_ods(path: &Path, content: impl Read) -> Result<(), Diagnostic> {
    let repeats = |tag: &BytesStart<'_>, key: &str| {
        let count =
            || std::str::from_utf8(&tag.try_get_attribute(key).ok()??.value).ok()?.parse().ok();
        match tag.try_get_attribute(key) {
            Ok(None) => 1,
            _ => count().unwrap_or(u64::MAX).min(u32::MAX.into()),
        }
    };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    // Where the present row and cell end, and how many each stands for.
    let ([mut row, mut column], [mut rows, mut columns]) = ([0_u64; 2], [1_u64; 2]);
    // The size of this tab, the cells of those before it, and the cells that are read and dropped.
    let (mut size, mut earlier, mut padding) = ([0; 2], 0, 0);
    let (mut buffer, mut bytes, mut depth) = (Vec::new(), 0_u64, 0_usize);
    loop {
        buffer.clear();
        let mut text = 0;
        match reader.read_event_into(&mut buffer).map_err(|error| damaged(path, error))? {
            Event::Start(tag) => {
                depth += 1;
                match tag.name().as_ref() {
                    b"table:table" => {
                        (earlier, size, row) = (earlier + size[0] * size[1], [0; 2], 0)
                    }
                    b"table:table-row" => {
                        rows = repeats(&tag, "table:number-rows-repeated").max(1);
                        (row, column, columns) = (row.saturating_add(rows), 0, 0);
                    }
                    b"table:table-cell" | b"table:covered-table-cell" => {
                        padding += columns;
                        columns = repeats(&tag, "table:number-columns-repeated");
                        column = column.saturating_add(columns);
                        let is_value =
                            |key: &[u8]| key.starts_with(b"office:") || key == b"table:formula";
                        if tag
                            .attributes()
                            .flatten()
                            .any(|attribute| is_value(attribute.key.as_ref()))
                        {
                            (size, text) = ([row, size[1].max(column)], tag.len() as u64);
                            check(path, size)?;
                        }
                    }
                    b"text:s" => text = repeats(&tag, "text:c"),
                    _ => {}
                }
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                if tag.name().as_ref() == b"table:table-row" {
                    (rows, columns) = (1, 1);
                }
            }
            Event::Text(part) => text = part.len() as u64,
            Event::GeneralRef(_) => text = 4,
            Event::Eof if depth > 0 => return Err(damaged(path, "it stops before its end")),
            Event::Eof => return Ok(()),
            _ => {}
        }
        bytes = bytes.saturating_add(text.saturating_mul(rows * columns.max(1)));
        check_bytes(path, bytes)?;
        if padding.max(earlier + size[0] * size[1]) > MAX_CELLS {
            let (shown, limit) = (path.display(), MAX_CELLS / 1_000_000);
            let message = format!("`{shown}` has over the limit of {limit} million cells");
            return Err(Diagnostic::error(message).with_hint("save the tab of cards alone, as CSV"));
        }
    }
}
