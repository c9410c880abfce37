//! `cardpress watch`.

use crate::Stop;
use crate::import::{self, SheetArguments};
use crate::init::OFFERS;
use crate::output::stream;
use crate::terminal::Terminal;
use crate::text::printable;
use cardpress_compiler::{Diagnostic, Project, Rebuild, Severity, Watcher};
use cardpress_frontend::requests::ProjectExt;
use cardpress_runtime::{CardId, Database};
use cardpress_source::diagnostic::count;
use cardpress_studio::{Options, Studio};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// A longer list of cards is cut short.
const MAX_NAMED: usize = 3;
/// How often a sheet is looked at. It is read once two looks find it the same, as it is then whole.
const SHEET_POLL: Duration = Duration::from_millis(80);
/// A sheet that has become shorter may be half written, so it must stay the same for this long.
const SHORTER_SHEET_WAIT: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(mut_group("SheetArguments", |group| group.requires("import")))]
pub struct Arguments {
    /// A game's name; every game if left out
    game: Option<String>,
    /// The studio's port on 127.0.0.1; 0 for any free one [default: the first free one from 4417]
    #[arg(long, value_name = "N", conflicts_with = "no_serve")]
    port: Option<u16>,
    /// Only rebuild build/live/<game>.cards, and serve no studio
    #[arg(long)]
    no_serve: bool,
    /// Let the studio show the cards, but write no source file
    #[arg(long, conflicts_with = "import")]
    read_only: bool,
    /// Import this spreadsheet now, and again at each save; give it again for more
    #[arg(long, value_name = "FILE", requires = "game")]
    import: Vec<PathBuf>,
    #[command(flatten)]
    sheets: SheetArguments,
}

/// What tells one save of a file from the next.
#[derive(Clone, PartialEq)]
struct Save {
    len: u64,
    modified: SystemTime,
}

/// Notices saves of some sheets by looking at their paths. It thus follows a file that is replaced
/// by a rename, and never sees the lock files beside it.
struct SheetSaves<'a> {
    files: &'a [PathBuf],
    imported: Option<Vec<Save>>,
    seen: Option<Vec<Save>>,
    seen_since: Instant,
}

impl<'a> SheetSaves<'a> {
    fn new(files: &'a [PathBuf]) -> Self {
        Self { files, imported: Self::look(files), seen: None, seen_since: Instant::now() }
    }

    /// `None` while any file is absent or empty, as it is in the middle of a save.
    fn look(files: &[PathBuf]) -> Option<Vec<Save>> {
        let save = |file: &PathBuf| {
            let found = file.metadata().ok().filter(|found| found.len() > 0)?;
            Some(Save { len: found.len(), modified: found.modified().ok()? })
        };
        files.iter().map(save).collect()
    }

    fn has_new_save(&mut self) -> bool {
        let now = Self::look(self.files);
        if now != self.seen {
            (self.seen, self.seen_since) = (now, Instant::now());
            return false;
        }
        let len =
            |saves: &Option<Vec<Save>>| saves.iter().flatten().map(|save| save.len).sum::<u64>();
        let is_whole =
            len(&now) >= len(&self.imported) || self.seen_since.elapsed() >= SHORTER_SHEET_WAIT;
        let is_new = now.is_some() && now != self.imported && is_whole;
        if is_new {
            self.imported = now;
        }
        is_new
    }
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let import = || {
        let game = arguments.game.as_deref().unwrap_or_default();
        import::cards(game, &arguments.import, &arguments.sheets.options(), terminal)
    };
    let mut saves = SheetSaves::new(&arguments.import);
    if !arguments.import.is_empty() {
        import()?;
    }
    let project = open_project(arguments)?;
    let show = terminal.progress();
    let mut watcher = Watcher::new(&project, arguments.game.as_deref())?
        .on_progress(move |progress| show(progress.stage, progress.done, progress.total));
    let options = Options {
        port: arguments.port,
        is_read_only: arguments.read_only,
        follows_sheet: !arguments.import.is_empty(),
        built_in_games: &OFFERS,
    };
    let studio = (!arguments.no_serve).then(|| Studio::start(project, options)).transpose()?;
    if let Some(studio) = &studio {
        stream(|out| Ok(writeln!(out, "studio: {}", studio.url())?))?;
    }
    terminal.note("watching for saves; Ctrl-C stops");
    let mut warned = BTreeMap::new();
    let patience = if arguments.import.is_empty() { Duration::MAX } else { SHEET_POLL };
    let mut has_failed = false;
    loop {
        let Some(rebuild) = watcher.next_within(patience) else {
            // A save that cannot be imported leaves the cards as they are, until the next.
            match saves.has_new_save().then(import) {
                Some(Err(Stop::Error(error))) => {
                    terminal.show(&error);
                    has_failed = true;
                }
                Some(Err(Stop::OutputClosed)) => return Err(Stop::OutputClosed),
                _ => {}
            }
            continue;
        };
        // The fault may have been the game's, and may be mended now.
        if rebuild.succeeded() && std::mem::take(&mut has_failed) {
            saves.imported = None;
        }
        if let Some(studio) = &studio {
            studio.update(rebuild.clone());
        }
        terminal.clear_progress();
        show_diagnostics(&rebuild, warned.entry(rebuild.game().to_owned()).or_default(), terminal);
        stream(|out| Ok(writeln!(out, "{}: {}", rebuild.game(), summary(&rebuild))?))?;
    }
}

/// In an empty folder there is no project yet, and the studio offers to start one. Loose files,
/// such as a spreadsheet, may lie there. A folder with other folders in it is more likely a mistake.
fn open_project(arguments: &Arguments) -> Result<Project, Diagnostic> {
    let here = Path::new(".");
    let is_in_the_way = |entry: std::fs::DirEntry| {
        let name = entry.file_name();
        entry.path().is_dir() && name != "build" && !name.to_string_lossy().starts_with('.')
    };
    let is_empty = || here.read_dir().is_ok_and(|entries| !entries.flatten().any(is_in_the_way));
    let may_start = arguments.game.is_none() && !arguments.no_serve && !arguments.read_only;
    match Project::open(here) {
        Err(_) if may_start && is_empty() => Ok(Project::not_yet_started(here)),
        opened => opened,
    }
}

/// Shows each error, and each warning that the last good build did not have.
fn show_diagnostics(
    rebuild: &Rebuild,
    warned: &mut BTreeSet<(Option<CardId>, String)>,
    terminal: &Terminal,
) {
    let mut current = if rebuild.succeeded() { BTreeSet::new() } else { warned.clone() };
    for diagnostic in rebuild.diagnostics() {
        let identity = (diagnostic.card(), diagnostic.message().to_owned());
        if !warned.contains(&identity) {
            terminal.show(diagnostic);
        }
        current.extend((diagnostic.severity() == Severity::Warning).then_some(identity));
    }
    *warned = current;
}

fn summary(rebuild: &Rebuild) -> String {
    let errors =
        rebuild.diagnostics().iter().filter(|found| found.severity() == Severity::Error).count();
    let database = match rebuild.database() {
        _ if rebuild.is_removed() => return "its folder is gone".into(),
        None => return format!("{}; waiting for a save", count(errors, "error")),
        Some(_) if errors > 0 => {
            return format!("{}; keeping the last good cards", count(errors, "error"));
        }
        Some(database) => database,
    };
    let what = match rebuild.changes() {
        None => {
            format!("built build/live/{}.cards, {}", rebuild.game(), count(database.len(), "card"))
        }
        Some(changes) if changes.is_empty() => "no card changed".into(),
        Some(changes) => {
            let lists = [
                ("changed", changes.changed()),
                ("added", changes.added()),
                ("removed", changes.removed()),
            ];
            let lists = lists
                .iter()
                .filter(|(_, ids)| !ids.is_empty())
                .map(|(verb, ids)| format!("{verb} {}", names(ids, database)));
            let restyled = changes
                .is_restyled()
                .then(|| format!("restyled {}", count(database.len(), "card")));
            restyled.into_iter().chain(lists).collect::<Vec<_>>().join("; ")
        }
    };
    let warnings = match rebuild.diagnostics().len() {
        0 => String::new(),
        warnings => format!(", with {}", count(warnings, "warning")),
    };
    format!("{what} in {} ms{warnings}", rebuild.elapsed().as_millis())
}

fn names(ids: &[CardId], database: &Database) -> String {
    let name = |&id: &CardId| {
        database
            .card(id)
            .map_or(id.to_string(), |card| format!("{id} \"{}\"", printable(card.name())))
    };
    let named = ids.iter().take(MAX_NAMED).map(name).collect::<Vec<_>>().join(", ");
    match ids.len().saturating_sub(MAX_NAMED) {
        0 => named,
        more => format!("{named} and {}", count(more, "other")),
    }
}
