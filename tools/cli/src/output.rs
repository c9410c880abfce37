//! A command's results: standard output, and the file of an `--out`.

use crate::Stop;
use cardpress_compiler::{Diagnostic, Project};
use cardpress_frontend::read::{ASSETS, CARDS};
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::files::{publish, real_path};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Prints what a command is run for. It ends the command if nobody reads on.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> Result<(), Stop>) -> Result<(), Stop> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Prints a report of work. If nobody reads it, the rest of the work and the exit status still count.
pub fn say(report: impl Display) -> Result<(), Stop> {
    let report = report.to_string();
    match stream(|out| Ok(report.lines().try_for_each(|line| writeln!(out, "{line}"))?)) {
        Err(Stop::OutputClosed) => Ok(()),
        other => other,
    }
}

/// Fills a file by rename. A pipe or a device, such as `/dev/stdout`, is written to instead.
pub fn deliver(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    match path.metadata() {
        Ok(found) if !found.is_file() && !found.is_dir() => {
            let is_stdout = path == Path::new("/dev/stdout");
            match write(&mut File::options().write(true).open(path)?) {
                Err(error) if is_stdout && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                other => other,
            }
        }
        _ => publish(&real_path(path).unwrap_or_else(|_| path.into()), write),
    }
}

/// Writes a whole file.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    deliver(path, |file| file.write_all(bytes))
        .map_err(|error| Diagnostic::io("write", path, &error))
}

/// Writes a text to the file if there is one, or else to standard output.
pub fn save_or_print(path: Option<&Path>, text: &str) -> Result<(), Stop> {
    let holds_it =
        |path: &Path| path.is_file() && std::fs::read(path).is_ok_and(|old| old == text.as_bytes());
    match path {
        // A file that is left alone makes nothing compile again.
        Some(path) if holds_it(path) => Ok(()),
        Some(path) => Ok(save(path, text.as_bytes())?),
        None => stream(|out| Ok(out.write_all(text.as_bytes())?)),
    }
}

/// Refuses an `--out` that would replace one of the command's own inputs, a game's source, a deck or
/// a workbook. A command that writes a deck gives the kind of its file, and may replace one of those.
pub fn spare<'a>(
    out: &Path,
    deck_kind: Option<&str>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Diagnostic> {
    const WORKBOOKS: [&str; 5] = ["xlsx", "xlsm", "xls", "ods", "numbers"];
    const DECKS: [&str; 4] = ["deck", "ydk", "dek", "cod"];
    let extension = &*out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let refuse = |what: &str, hint: &str| {
        Err(Diagnostic::error(format!("`--out` names {what}")).with_hint(hint))
    };
    if WORKBOOKS.contains(&extension) {
        return refuse(
            "a workbook, which no command writes",
            "name another; a spreadsheet opens a .csv file",
        );
    }
    let Some(out) = real_path(out).ok().filter(|out| out.is_file()) else { return Ok(()) };
    let is_out = |path: &Path| real_path(path).is_ok_and(|path| path == out);
    let is_in = |top: &str| {
        let folder =
            Project::open(".").ok().and_then(|project| real_path(project.root().join(top)).ok());
        folder.is_some_and(|folder| out.starts_with(folder))
    };
    // No command's result is YAML, so such a file is a source wherever it lies.
    let is_source = ["yaml", "yml"].contains(&extension)
        || is_in(ASSETS)
        || extension == "conf" && is_in(CARDS);
    if inputs.into_iter().any(is_out) || is_source {
        refuse("a file that this command reads", "name another")
    } else if DECKS.contains(&extension) && deck_kind != Some(extension) {
        refuse("a deck, which would be lost", "name another")
    } else {
        Ok(())
    }
}

/// Keeps the error of a writer that is lent to code which does not know the file's name.
pub struct Watched<W> {
    pub out: W,
    pub error: Option<io::Error>,
}

impl<W> Watched<W> {
    fn note<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.map_err(|error| self.error.insert(error).kind().into())
    }
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.out.write_all(bytes);
        self.note(result).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.out.flush();
        self.note(result)
    }
}

/// Writes a value as one line of JSON.
pub fn json_line(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
