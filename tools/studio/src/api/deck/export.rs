//! `/api/deck/list` and `/api/deck/export`: a deck as another program's list, or as a download.

use super::{refused, sent};
use crate::Context;
use crate::http::{Params, Refusal, Reply, json_reply, reply};
use cardpress_compiler::Diagnostic;
use cardpress_interchange::export::{Copies, Job, cdb, cockatrice, pdf, print, tts};
use cardpress_runtime::{Database, DrawOptions};
use cardpress_source::diagnostic::DiagnosticExt;
use hyper::header::HeaderValue;
use serde::Serialize;
use serde_json::Value;
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Browsers refuse a reply with a huge head.
const MAX_WARNINGS: usize = 10;
/// What most print shops ask for.
const PRINT_SIZE: print::Size = print::Size::Own { bleed: 3.0, dpi: 300 };

/// The exports that suit a game.
pub(super) fn offered(database: &Database) -> Vec<&'static str> {
    let mut names = vec!["pdf-a4", "pdf-letter", "print", "tts"];
    names.extend(cockatrice::suits(database).then_some("cockatrice"));
    names.extend(cdb::suits(database).then_some("cdb"));
    names
}

#[derive(Serialize)]
struct List<'a> {
    text: String,
    warnings: Vec<&'a str>,
}

pub(crate) fn list(context: &Context, params: &Params, body: &Value) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let database = game.database()?;
    let (text, warnings) =
        cardpress_interchange::deck::write(database, &sent(database, body)?, params.text("as"))
            .map_err(refused)?;
    let warnings = warnings.iter().map(Diagnostic::message).collect();
    Ok(json_reply(&List { text, warnings }))
}

/// The reply's `cardpress-warnings` is a query string, with a `warning` for each.
pub(crate) fn post(context: &Context, params: &Params, body: &Value) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let (deck, database) = (sent(game.database()?, body)?, game.translated(params)?);
    let format = params.text("as");
    if !offered(database).contains(&format) {
        return Err(Refusal::bad(format!("`{format}` is not an export of this game")));
    }
    // An export bakes from the sources, so with an error there it would be blurred, or out of date.
    if let Some(error) = game.rebuild.diagnostics().iter().find(|found| found.is_error()) {
        return Err(refused(error.clone()).with_hint("mend this error, and export again"));
    }
    let mut job = Job::new(database, Copies::of_deck(database, &deck).map_err(refused)?);
    if job.cards.is_empty() {
        return Err(Refusal::bad("the deck has no card to export"));
    }
    if !deck.name.is_empty() {
        job.name = deck.name;
    }
    if let Some(style) = params.all("style").last() {
        job.options = DrawOptions::new().style(style);
    }
    job.compiler = Mutex::new(context.project.compiler(game.name()).ok());

    let _turn = context.exporting.lock().unwrap_or_else(PoisonError::into_inner);
    // In the global pool, a rebuild would queue behind this.
    let pool = rayon::ThreadPoolBuilder::new().build().map_err(Refusal::failed)?;
    let mut reply = pool.install(|| match format {
        "pdf-a4" => sheets(&job, pdf::Paper::A4),
        "pdf-letter" => sheets(&job, pdf::Paper::Letter),
        "print" => zipped(|out| print::write(&job, PRINT_SIZE, out)),
        "tts" => zipped(|out| table(&job, params.text("home").trim(), out)),
        "cockatrice" => zipped(|out| cockatrice::write(&job, out)),
        _ => zipped(|out| cdb::write(&mut job, out)),
    })?;
    let mut warnings = form_urlencoded::Serializer::new(String::new());
    for warning in job.warnings().iter().take(MAX_WARNINGS) {
        warnings.append_pair("warning", warning.message());
    }
    let warnings = HeaderValue::try_from(warnings.finish()).map_err(Refusal::failed)?;
    reply.headers_mut().insert("cardpress-warnings", warnings);
    Ok(reply)
}

fn sheets(job: &Job<'_>, paper: pdf::Paper) -> Result<Reply, Refusal> {
    let (mut options, mut bytes) = (pdf::Options::default(), Vec::new());
    options.paper = paper;
    pdf::write(job, &options, &mut bytes).map_err(refused)?;
    Ok(reply("application/pdf", bytes))
}

/// The saved object names its sheets in full, so it must know `home`, where they will be unpacked.
fn table(job: &Job<'_>, home: &str, out: &Path) -> Result<String, Diagnostic> {
    let mut options = tts::Options::default();
    if home.starts_with("https://") || home.starts_with("http://") {
        options.base_url = Some(home.into());
    } else if Path::new(home).is_absolute() {
        options.moved_to = Some(home.into());
    } else {
        return Err(Diagnostic::error("Tabletop Simulator must know where its sheets will be")
            .with_hint("under Export, give the full path or web address that you will unzip to"));
    }
    tts::write(job, &options, out)
}

/// What `write` puts in a temporary folder, as one archive.
fn zipped<T>(write: impl FnOnce(&Path) -> Result<T, Diagnostic>) -> Result<Reply, Refusal> {
    let folder = tempfile::tempdir().map_err(Refusal::failed)?;
    write(folder.path()).map_err(refused)?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    pack(&mut zip, folder.path(), "").map_err(Refusal::failed)?;
    Ok(reply("application/zip", zip.finish().map_err(Refusal::failed)?.into_inner()))
}

fn pack(zip: &mut ZipWriter<Cursor<Vec<u8>>>, folder: &Path, prefix: &str) -> io::Result<()> {
    // Nearly every byte is of a picture, which is compressed already.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for entry in entries {
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            pack(zip, &entry.path(), &format!("{name}/"))?;
        } else {
            zip.start_file(name, options)?;
            io::copy(&mut std::fs::File::open(entry.path())?, zip)?;
        }
    }
    Ok(())
}
