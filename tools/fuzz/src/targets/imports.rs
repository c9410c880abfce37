//! Other tools' files. A game has its seeds' cards already, so that inputs update them too.

use super::project::Scratch;
use super::{Harness, seeds, show, shown};
use cardpress_compiler::Diagnostic;
use cardpress_interchange::translation::{self, Sheet};
use cardpress_interchange::{Report, SheetOptions, import, import_sheets};
use rusqlite::{Connection, params_from_iter};
use std::hint::black_box;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;

/// Starts each file of an input that stands for an archive, and is followed by the file's name.
const PART: &str = "=== ";

pub fn ygo(root: &Path) -> Harness {
    let (scratch, tags) = (Scratch::fields_of(root, "ygo"), ["fr", "ja"].map(String::from));
    started(seeds(root, "ygo", &[]), move |input, dry_run| {
        let (project, files) = (scratch.project(), [scratch.write("in", input)]);
        let accepted = told(import(&project, "ygo", &files, dry_run));
        if accepted {
            shown(translation::import_languages(&project, "ygo", &files, &tags, dry_run));
        }
        accepted
    })
}

pub fn cdb(root: &Path) -> Harness {
    let scratch = Scratch::fields_of(root, "ygo");
    let mut seeds = seeds(root, "cdb", &[]);
    seeds.push(std::fs::read(database(&scratch, &seeds[0])).unwrap());
    started(seeds, move |input, dry_run| {
        let is_whole = input.starts_with(b"SQLite");
        let file = if is_whole { scratch.write("in", input) } else { database(&scratch, input) };
        told(import(&scratch.project(), "ygo", &[file], dry_run))
    })
}

pub fn mtg(root: &Path) -> Harness {
    let scratch = Scratch::fields_of(root, "mtg");
    started(seeds(root, "mtg", &[]), move |input, dry_run| {
        told(import(&scratch.project(), "mtg", &[scratch.write("in", packed(input))], dry_run))
    })
}

/// Each sheet goes into a game that exists, and drafts one that does not.
pub fn sheet(root: &Path) -> Harness {
    let scratch = Scratch::tiny(root);
    Harness::new(
        seeds(root, "sheet", &["tests/suite/interchange/sheets/formats.xlsx"]),
        move |input| {
            let files = [scratch.write("in.csv", packed(input))];
            let trial = SheetOptions {
                dry_run: true,
                prune: true,
                extend: true,
                ..SheetOptions::default()
            };
            let is_updated = told(import_sheets(scratch.root(), "tiny", &files, &trial));
            let new = Scratch::empty();
            told(import_sheets(new.root(), "new", &files, &SheetOptions::default())) || is_updated
        },
    )
}

pub fn translator(root: &Path) -> Harness {
    let scratch = Scratch::tiny(root);
    let export = |tag| translation::export(&scratch.project(), "tiny", tag, None).unwrap().0;
    let filled = |tag| String::from_utf8(export(tag)).unwrap().replace(",,missing", ",Mot,missing");
    Harness::new(vec![filled("fr").into(), filled("de").into()], move |input| {
        let sheet = shown(Sheet::read(&scratch.write("in.csv", packed(input)), None)).flatten();
        let import = |sheet| translation::import_sheets(&scratch.project(), "tiny", &[sheet], true);
        let report = sheet.map(import).and_then(shown);
        report.inspect(|report| report.warnings().iter().for_each(show)).is_some()
    })
}

/// Imports the seeds in earnest. Each input is then a dry run, and leaves the project as it was.
fn started(seeds: Vec<Vec<u8>>, import: impl Fn(&[u8], bool) -> bool + Send + 'static) -> Harness {
    seeds.iter().for_each(|seed| assert!(import(seed, false), "{}", seed.escape_ascii()));
    Harness::new(seeds, move |input| import(input, true))
}

fn told(result: Result<Report, Diagnostic>) -> bool {
    let Some(report) = shown(result) else { return false };
    report.warnings().iter().for_each(show);
    black_box(report.to_string());
    true
}

/// A zip archive of an input's parts, if it has any. A change to an archive's own bytes seldom
/// gets past its checksums.
fn packed(input: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(input);
    let Some(parts) = text.strip_prefix(PART) else { return input.into() };
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, body) in parts.split(&format!("\n{PART}")).filter_map(|part| part.split_once('\n')) {
        if archive.start_file(name, options).is_ok() {
            archive.write_all(body.as_bytes()).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}

/// A `.cdb` with a card for each line. `|` parts its columns, and `¶` stands for a line's end.
fn database(scratch: &Scratch, input: &[u8]) -> PathBuf {
    const TABLES: &str = "
        PRAGMA journal_mode = OFF;
        PRAGMA synchronous = OFF;
        PRAGMA page_size = 512;
        CREATE TABLE datas (id INT, alias INT, type, atk, def, level, race, attribute);
        CREATE TABLE texts (id INT, name, desc);";
    let path = scratch.write("in", "");
    let connection = Connection::open(&path).unwrap();
    connection.execute_batch(TABLES).unwrap();
    for line in String::from_utf8_lossy(input).lines() {
        let line = line.replace('¶', "\r\n");
        let cell = |at| line.split('|').nth(at);
        let numbers = params_from_iter((0..8).map(cell));
        connection.execute("INSERT INTO datas VALUES (?, ?, ?, ?, ?, ?, ?, ?)", numbers).unwrap();
        connection.execute("INSERT INTO texts VALUES (?, ?, ?)", [0, 8, 9].map(cell)).unwrap();
    }
    path
}
